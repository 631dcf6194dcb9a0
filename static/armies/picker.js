// Aims the one catalogue at a clan. Without this, a clan's Add button loads the page with its catalogue open.

const builder = document.getElementById("builder");
const byId = (id) => document.getElementById(id);
const clans = () => [...(byId("target")?.options ?? [])].map((option) => option.value);
let known = clans();
let aim = byId("target")?.value;

function showAim() {
  const now = clans();
  // A new clan is the one that needs units.
  aim = now.find((id) => !known.includes(id)) ?? (now.includes(aim) ? aim : now.at(-1));
  known = now;
  if (aim) byId("target").value = aim;
  for (const clan of builder.querySelectorAll("[data-command]")) clan.classList.toggle("aimed", clan.dataset.command === aim);
}

function open() {
  showAim();
  // On a wide screen it has a column of its own.
  if (getComputedStyle(byId("picker")).position !== "sticky") byId("picker").showPopover();
  byId("picker").focus({ preventScroll: true });
}

builder.addEventListener("submit", (event) => {
  if (event.target.id !== "aim") return;
  event.preventDefault();
  aim = event.submitter.value;
  open();
});

builder.addEventListener("change", ({ target }) => {
  if (target.id !== "target") return;
  aim = target.value;
  showAim();
});

builder.addEventListener(
  "click",
  ({ target }) => {
    const add = target.closest(".offer > .add");
    if (add) add.value = add.value.replace(/ \d+ /, ` ${aim} `);
  },
  { capture: true },
);

// An answer may add or remove a clan, and knows nothing of the aim.
new MutationObserver(showAim).observe(builder, { subtree: true, childList: true, attributeFilter: ["data-version"] });
showAim();

// The button was tapped before this script had come.
if (byId("picker").matches(".asked")) {
  byId("picker").classList.remove("asked");
  history.replaceState(null, "", location.pathname);
  open();
}
