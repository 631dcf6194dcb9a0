// A refresh draws the menu and the costly folds only while they are open. See engine/menu.html.
const game = document.getElementById("game");
const menu = () => document.getElementById("menu");
const contentsOf = (fold) => document.getElementById(`${fold.id}-contents`);
// The folds that the last answer left out, whose contents may be out of date.
let behind = new Set();

function catchUp() {
  if (![...game.querySelectorAll("[data-lazy][open]")].some(({ id }) => behind.has(id))) return;
  behind.clear();
  htmx.ajax("GET", location.pathname + location.search, { source: game, target: game, swap: "morph" }).catch(() => {});
}

function close() {
  if (menu()?.contains(document.activeElement)) menu().firstElementChild.focus({ preventScroll: true });
  menu()?.removeAttribute("open");
}

game.addEventListener("htmx:configRequest", ({ detail }) => {
  const open = [...game.querySelectorAll("[data-lazy][open]")].map(({ id }) => id);
  if (open.length) detail.headers["Sengoku-Open"] = open.join(" ");
});

// The panel of the menu that the answered move was made in, if any.
let panel;

game.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target !== game || !detail.shouldSwap) return;
  panel = detail.requestConfig.elt.closest("#menu-contents > details");
  for (const fold of game.querySelectorAll("[data-lazy]")) if (drawnIn(detail).includes(fold.id)) delete contentsOf(fold).dataset.keep;
});

game.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.target !== game) return;
  behind = new Set([...game.querySelectorAll("[data-lazy]")].map(({ id }) => id).filter((id) => !drawnIn(detail).includes(id)));
  // A result shows on the page beneath, and so does whatever took its panel away.
  if (panel && (panel.id === "report" || !panel.isConnected) && !menu()?.querySelector('[aria-invalid="true"], [role="alert"]')) close();
  catchUp();
});

const drawnIn = ({ requestConfig }) => requestConfig.headers["Sengoku-Open"]?.split(" ") ?? [];

game.addEventListener("toggle", catchUp, true);
game.addEventListener("submit", ({ submitter, target }) => menu()?.contains(submitter) && !menu().contains(target) && close());
addEventListener("keydown", ({ key }) => key === "Escape" && !document.querySelector("dialog[open]") && close());
// It covers the page, so it must not hide what has the focus.
game.addEventListener("focusin", ({ target }) => target.tabIndex >= 0 && !menu()?.contains(target) && !target.closest("[popover]") && close());
