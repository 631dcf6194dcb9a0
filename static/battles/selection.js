// The form #pick holds what is selected, and the chips that go with it. Every request takes them along.
const game = document.getElementById("game");

function redraw(values = {}) {
  htmx.ajax("GET", location.pathname + location.search, { source: game, target: game, swap: "morph focus-scroll:false", values }).catch(() => {});
}

// Read as a request leaves the queue, so that quick taps build on each other's answers.
game.addEventListener("htmx:configRequest", ({ detail }) => {
  const form = document.getElementById("pick");
  if (!form || detail.target !== game) return;
  const query = new URLSearchParams(new FormData(form));
  if (new URLSearchParams(location.search).has("log")) query.set("log", "");
  detail.path = `${location.pathname}?${query}`;
  detail.headers["Sengoku-Clans"] = [...game.querySelectorAll(".clan")].map(({ dataset }) => dataset.keep).join(" ");
});

// A clan that has not changed is not sent again, so its lines learn of the selection here.
game.addEventListener("htmx:afterSwap", () => {
  const ids = document.getElementById("pick")?.elements.selected.value.split(" ") ?? [];
  for (const name of game.querySelectorAll(".army [name=pick]")) name.setAttribute("aria-pressed", ids.includes(name.value));
});

game.addEventListener("submit", (event) => {
  const { target, submitter } = event;
  if (target.getAttribute("id") !== "pick" || event.defaultPrevented) return;
  event.preventDefault();
  if (submitter?.name === "pick") submitter.setAttribute("aria-pressed", submitter.getAttribute("aria-pressed") !== "true");
  redraw(submitter?.name ? { [submitter.name]: submitter.value } : {});
});

game.addEventListener("change", ({ target }) => target.getAttribute("form") === "pick" && redraw());

// A question that was left unanswered is not found open, one tap from final.
game.addEventListener("click", ({ target }) => {
  if (!target.closest("button, summary")) return;
  for (const asked of game.querySelectorAll(".confirmed[open]")) asked.open = asked.contains(target);
});
