// Has the worker keep the copy that this page declares with `keep_offline`, and keeps it up to date.
import { ask, ready, when } from "./device.js";

const QUIET_MS = 1500;
// Safari clears a site's storage, but not a home-screen app's.
const LAPSES = navigator.vendor.startsWith("Apple") && !navigator.standalone;
const main = document.getElementById("main");
let timer;
let text;
let choosing = 0;

const declared = () => document.getElementById("keep-offline")?.dataset;

async function keep(secrets) {
  clearTimeout(timer);
  timer = undefined;
  text = pageText();
  if (declared()) show(await ask("keep", { ...declared(), secrets }));
}

function keepSoon() {
  if (!declared()) return;
  clearTimeout(timer);
  if (document.hidden) keep();
  else timer = setTimeout(keep, QUIET_MS);
}

function show(copies) {
  const panel = document.getElementById("offline-switch");
  const copy = copies.find(({ url }) => url === declared()?.url);
  if (!panel || choosing) return;
  panel.hidden = !copy;
  if (!copy) return;
  panel.querySelector("input").checked = copy.secrets;
  const kept = panel.dataset.kept.replace("{time}", when(copy.at));
  panel.querySelector("p").textContent = LAPSES ? `${kept} ${panel.dataset.safari}` : kept;
}

function pageText() {
  const own = document.getElementById("offline-switch")?.textContent ?? "";
  return main.textContent.replace(own, "");
}

ready.then(() => {
  if (declared()) ask("list").then(show);
  keep();
  // An errand is lost if a new release replaces the worker just then.
  navigator.serviceWorker.addEventListener("controllerchange", () => keep());

  // A game's page fetches itself every so often, mostly to find that nothing has changed.
  document.addEventListener("htmx:afterSwap", ({ detail }) => (detail.requestConfig?.verb === "get" && pageText() === text) || keepSoon());
  // The builder's own event for an edit.
  document.addEventListener("answered", keepSoon);
  document.addEventListener("visibilitychange", () => timer && keep());
  addEventListener("pagehide", () => timer && keep());

  // Caught on its way down, so that the page's own scripts do not take it for an edit.
  document.addEventListener("change", (event) => event.target.closest("#offline-switch") && choose(event), true);
});

async function choose(event) {
  event.stopPropagation();
  const secrets = event.target.checked;
  choosing += 1;
  const copies = await ask("keep", { ...declared(), secrets });
  choosing -= 1;
  show(copies);
  if (secrets && !event.target.checked && !choosing) {
    const panel = document.getElementById("offline-switch");
    panel.querySelector("p").textContent = panel.dataset.failed;
  }
}
