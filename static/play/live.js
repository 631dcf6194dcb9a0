// Keeps #game up to date. The stream only says "changed"; the page then fetches itself.
const POLL_MS = 20_000;
const game = document.getElementById("game");
const show = (id, shown) => (document.getElementById(id).hidden = !shown);

let stream = null;
let fetching = false;
let stale = false;

function refresh() {
  stale = fetching;
  if (fetching) return;
  fetching = true;
  htmx.ajax("GET", location.pathname + location.search, { source: game, target: game, swap: "morph" }).catch(() => {});
}

// A browser allows six connections to a site, so a hidden tab gives up its own.
function listen() {
  stream?.close();
  stream = document.hidden ? null : new EventSource(game.dataset.stream);
  stream?.addEventListener("message", refresh);
}

document.addEventListener("visibilitychange", listen);
addEventListener("online", listen);
addEventListener("pageshow", ({ persisted }) => persisted && listen());
addEventListener("pagehide", () => stream?.close());
setInterval(() => {
  if (document.hidden) return;
  if (stream?.readyState === EventSource.CLOSED) listen();
  refresh();
}, POLL_MS);
listen();

// The second click of a double click would land on whatever the first one brought up.
game.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button")?.type === "submit") event.preventDefault();
});

const isMove = ({ requestConfig }) => requestConfig.elt.matches("form");

// A dock is always in view, and shows the answer to a tap or to a move made in it: the page stays where it is.
let dock = null;

game.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { elt } = detail.requestConfig;
  dock = elt.matches("[data-tap]") ? game.querySelector("[data-docked]") : elt.closest("[data-docked]");
  // A form takes the answer to its own post, errors and all.
  if (isMove(detail) && detail.shouldSwap) delete detail.requestConfig.elt.dataset.keep;
});

game.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (!isMove(detail)) return;
  const fault = game.querySelector('[aria-invalid="true"], [role="alert"]');
  fault?.closest("details")?.setAttribute("open", "");
  const form = detail.requestConfig.elt;
  if (!fault) form.reset();
  // A form that is still there has shown its own answer, unless the page says that answers appear elsewhere.
  const answer = game.querySelector('[data-docked] [data-status="always"]') ?? (dock?.isConnected && !form.isConnected ? dock : null);
  const next = fault ?? answer ?? game.querySelector(form.isConnected ? '[data-status="always"]' : "[data-status]");
  next?.focus({ preventScroll: true });
  if (!next?.closest("[data-docked]")) next?.scrollIntoView({ block: "nearest" });
});

// On the request itself, because the form that made it may be gone by the time it ends.
game.addEventListener("htmx:beforeSend", ({ detail }) => {
  const { xhr, requestConfig } = detail;
  const moving = isMove(detail);
  xhr.addEventListener("loadend", () => {
    // Signed out, or signed in afresh elsewhere: no retry will help, and the page itself can say why.
    if (xhr.status === 403 || xhr.status === 404) return location.reload();
    const failed = xhr.status !== 200;
    if (moving) show("unsent", failed);
    if (requestConfig.elt !== game) return;
    show("offline", failed && document.getElementById("unsent").hidden);
    fetching = false;
    if (stale) refresh();
  });
});
