// Fills an element from its `data-load` address once its fold is open. Until then, or failing that, it holds a link.
import { morph } from "../ui/morph.js";
import { ask, partsOf } from "./outbox.js";

const builder = document.getElementById("builder");
const asked = new Set();

async function load(element) {
  const { load: url } = element.dataset;
  asked.add(element);
  const parts = await ask(url).then((answer) => answer.ok && partsOf(answer)).catch(() => {});
  asked.delete(element);
  // An edit may have given it another address meanwhile.
  if (element.dataset.load !== url) return loadOpen();
  const fresh = parts && parts.getElementById(element.id);
  if (fresh) morph(element, fresh);
}

function loadOpen() {
  for (const element of builder.querySelectorAll("[open] [data-load]")) {
    if (!asked.has(element) && !element.closest("details:not([open])")) load(element);
  }
}

builder.addEventListener("toggle", loadOpen, { capture: true });
builder.addEventListener("redrawn", loadOpen);
loadOpen();
