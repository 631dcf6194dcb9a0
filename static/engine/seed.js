// Adds this browser's seed to a game's dice, and remembers it under the commitment that the server showed first.
const STORE = "sengoku-seeds";
const MOST_KEPT = 200;

/** Seeds by commitment, oldest first. */
export function remembered() {
  try {
    return JSON.parse(localStorage.getItem(STORE)) ?? {};
  } catch {
    return {};
  }
}

function fill(form) {
  const commitment = form.elements.commitment.value;
  const kept = remembered();
  // Unlike crypto.subtle, this is there on plain HTTP.
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  kept[commitment] ??= Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  form.elements.seed.value = kept[commitment];
  try {
    localStorage.setItem(STORE, JSON.stringify(Object.fromEntries(Object.entries(kept).slice(-MOST_KEPT))));
  } catch {
    // With no storage the seed still counts. It just cannot be compared later.
  }
}

document.addEventListener("submit", ({ target }) => target.elements.commitment && target.elements.seed && fill(target), true);

let sentFor;

/** For a seat that has no seed yet. A refresh may bring the form, as after a restore. */
function sendLate() {
  const form = document.getElementById("late-seed");
  if (!form || sentFor === form.elements.commitment.value) return;
  sentFor = form.elements.commitment.value;
  fill(form);
  fetch(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)) }).catch(() => (sentFor = undefined));
}

sendLate();
document.addEventListener("htmx:afterSwap", sendLate);
