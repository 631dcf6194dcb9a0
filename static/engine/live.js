// Keeps #game up to date. The stream only says "changed"; the page then fetches itself.
const POLL_MS = 20_000;
const RETRY_MS = 5_000;
const game = document.getElementById("game");
// The server does not signal a page about its own moves, since it answers each with the new game.
const page = crypto.getRandomValues(new Uint32Array(2)).join("-");

let stream = null;
let fetching = false;
let stale = false;
let retry;
let heard = 0;
let saying = false;
let leaving = false;
let typed = false;
// The posts of moves that got no answer.
let lost = [];

/** Shows one of the notices in engine/live.html, or none. */
function say(id) {
  saying = id;
  for (const notice of document.querySelectorAll("[data-connection]")) notice.hidden = notice.id !== id;
}

/** A move whose answer was lost may have been made after all, and then there is nothing to warn of. */
async function askAfterLost() {
  const id = game.dataset.stream.match(/([^/.]+)\./)[1];
  const ask = async (body) => (await (await fetch(`/games/${id}/arrived/`, { method: "POST", body })).json()).arrived;
  for (const post of lost) {
    // An answer to a request to abandon leaves no receipt, but takes its form away.
    if (!(post.body.has("nonce") ? await ask(post.body) : !post.form.isConnected)) continue;
    lost = lost.filter((each) => each !== post);
    if (!lost.length && ["unsent", "back"].includes(saying)) say(false);
  }
}

function refresh() {
  stale = fetching;
  if (fetching) return;
  fetching = true;
  htmx.ajax("GET", location.pathname + location.search, { source: game, target: game, swap: "morph" }).catch(() => {});
}

// A browser allows six connections to a site, so a hidden tab gives up its own.
function listen() {
  stream?.close();
  stream = document.hidden ? null : new EventSource(`${game.dataset.stream}?${page}`);
  stream?.addEventListener("message", refresh);
  for (const type of ["message", "heartbeat"]) stream?.addEventListener(type, () => (heard = Date.now()));
  // The browser reconnects by itself, but not after an error page, which a proxy gives while the server is down.
  stream?.addEventListener("error", ({ target }) => target.readyState === EventSource.CLOSED && catchUpSoon());
}

function catchUp() {
  if (document.hidden) return;
  if (stream?.readyState === EventSource.CLOSED) listen();
  refresh();
}

function catchUpSoon() {
  clearTimeout(retry);
  retry = setTimeout(catchUp, RETRY_MS);
}

document.addEventListener("visibilitychange", listen);
addEventListener("online", listen);
// The server may be on this very machine, so only a request can tell.
addEventListener("offline", catchUp);
addEventListener("pageshow", ({ persisted }) => persisted && listen());
addEventListener("pagehide", () => stream?.close());
// Only while the stream is silent, as behind a proxy that holds it back: a thousand pages polling would fill a server.
setInterval(() => Date.now() - heard > POLL_MS && catchUp(), POLL_MS);
listen();

// The second click of a double click would land on whatever the first one brought up.
// Only a button that counts its taps takes it, and only if it is still the one that took the first.
let counting = null;

game.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  const counted = button?.matches("[data-counts]") && `${button.getAttribute("form")} ${button.value.replace(/\S+$/, "")}`;
  if (event.detail <= 1) counting = counted;
  else if (button?.type === "submit" && !(counted && counted === counting)) event.preventDefault();
});

game.addEventListener("input", () => (typed = true));

// A plain post, such as the one that deletes the game, leads to a page of its own. A reload would cut it short.
addEventListener("submit", (event) => (leaving = !event.defaultPrevented));
addEventListener("pageshow", () => (leaving = false));

const isMove = ({ requestConfig }) => requestConfig.elt.matches("form");

game.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.target === game) detail.headers["Sengoku-Page"] = page;
});

// A dock is always in view, and shows the answer to a tap or to a move made in it: the page stays where it is.
let dock = null;
// A new step is read from its top, even if the form that led to it is still on the page.
const step = () => game.querySelector("[data-from-top]")?.id;
let stepBefore;
let wasAtTop;

game.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { elt } = detail.requestConfig;
  stepBefore = step();
  wasAtTop = scrollY === 0;
  dock = elt.matches("[data-tap]") ? game.querySelector("[data-docked]") : elt.closest("[data-docked]");
  // A form takes the answer to its own post, errors and all.
  if (isMove(detail) && detail.shouldSwap) delete detail.requestConfig.elt.dataset.keep;
});

game.addEventListener("htmx:afterSwap", ({ detail }) => {
  // The browser follows the focus to wherever the other side's move has put it.
  if (wasAtTop && step() !== stepBefore) scrollTo(0, 0);
  if (!isMove(detail)) return;
  const fault = game.querySelector('[aria-invalid="true"], [role="alert"]');
  fault?.closest("details")?.setAttribute("open", "");
  const form = detail.requestConfig.elt;
  if (!fault) form.reset();
  // A form that is still there has shown its own answer, unless the page says that answers appear elsewhere.
  const answer = game.querySelector('[data-docked] [data-status="always"]') ?? (dock?.isConnected && !form.isConnected ? dock : null);
  const stays = form.isConnected && step() === stepBefore;
  const next = fault ?? answer ?? game.querySelector(stays ? '[data-status="always"]' : "[data-status]");
  next?.focus({ preventScroll: true });
  if (!next || next.closest("[data-docked]")) return;
  if (!fault && step()) scrollTo(0, 0);
  next.scrollIntoView({ block: "nearest" });
});

// On the request itself, because the form that made it may be gone by the time it ends.
game.addEventListener("htmx:beforeSend", ({ detail }) => {
  const { xhr, requestConfig } = detail;
  const moving = isMove(detail);
  // A page that queues a move sends it again by itself.
  const queued = "Sengoku-Queued" in requestConfig.headers;
  xhr.addEventListener("loadend", () => {
    // Signing in again, in another tab, lets this one send what was typed.
    const signedOut = xhr.getResponseHeader("Sengoku-Signed-Out") !== null && (moving || typed || saying === "signed-out");
    // Otherwise no retry will help, and the page itself can say why.
    if (!signedOut && (xhr.status === 403 || xhr.status === 404)) return leaving || location.reload();
    const failed = xhr.status !== 200;
    const away = xhr.status === 503 && (xhr.getResponseHeader("Sengoku-Disk") ? "full" : "away");
    // A move whose answer was lost may have been made, and a signal that was not followed will not come again.
    if (failed) catchUpSoon();
    if (moving && !queued) lost = failed && !signedOut ? [...lost, { form: requestConfig.elt, body: new URLSearchParams([...requestConfig.formData]) }] : [];
    if (signedOut) say("signed-out");
    else if (queued) say(away === "full" && away);
    else if (moving) say(away || (failed && "unsent"));
    if (requestConfig.elt !== game) return;
    // Word of a move that did not arrive stays until the next move.
    if (!failed && saying === "away") say("back");
    else if (!saying || saying === "offline" || (saying === "signed-out" && !failed)) say(failed && "offline");
    if (!failed) askAfterLost().catch(catchUpSoon);
    fetching = false;
    if (stale) refresh();
  });
});
