// Makes the builder's forms save in place. Without it they are plain posts, and do the same.
import { morph } from "../ui/morph.js";
import { guess, takeBack } from "./guesses.js";
import { pending, post, stayHere, whenSaved } from "./outbox.js";
import { saveDrafts, saveValue, showSaved } from "./values.js";

const builder = document.getElementById("builder");
const byId = (id) => document.getElementById(id);
// What the server refused, by id. It is put back after each later answer, which knows nothing of it.
const refused = new Map();
// The taps that are shown as made, and not yet answered.
const unanswered = new Set();
const unshown = [];
let dismissing = false;
let fading;

builder.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.matches(".value")) saveValue(form);
  else if (form.matches("#edit")) press(submitter);
  else return;
  event.preventDefault();
});
builder.addEventListener("moved", ({ detail }) => make(detail));

function press(button) {
  // "Filled" or "restored" is no longer true. Other edits leave it, or the page would move under the finger.
  if (button.value === "undo") document.querySelector(".messages")?.remove();
  if (!button.matches("[role=checkbox]")) button.closest(".menu")?.hidePopover();
  make(button.value);
}

function make(edit) {
  hideRefusal();
  saveDrafts();
  unanswered.add(post({ do: edit }));
  redraw(() => guess(edit));
  builder.dispatchEvent(new CustomEvent("guessed", { detail: edit }));
}

builder.addEventListener("answered", ({ detail: { edit, parts } }) => {
  unanswered.delete(edit);
  const [verb, id] = edit.do.split(" ");
  if (verb === "set" || verb === "keep") refused.delete(`set-${id}`);
  // A refused text may have been worked on since.
  for (const [id, shown] of refused) {
    const typed = byId(id)?.querySelector("input[name=value], textarea[name=value]");
    if (typed) shown.elements.value.value = shown.elements.value.defaultValue = typed.value;
  }
  if (parts.getElementById("builder")) unshown.length = 0;
  unshown.push(parts);
  if (parts.querySelector("[data-refused]")) stayHere();
  else if (pending() > 1) {
    // An answer that later edits have overtaken would undo them on the screen for a moment, so it waits for theirs.
    byId("tally").dataset.version = parts.getElementById("tally").dataset.version;
    return;
  }
  redraw(() => {
    takeBack();
    for (const { children } of unshown.splice(0)) showParts([...children]);
    showRefused();
    for (const later of unanswered) guess(later.do);
  });
  if (pending() === 1) showSaved(["undo", "redo"].includes(edit.do));
  document.title = byId("heading").dataset.title;
  clearTimeout(fading);
  fading = setTimeout(() => byId("stepped").classList.add("old"), 4000);
});

// An answer is the elements that an edit changed, or else the whole builder. Each takes the place of its id.
function showParts(parts) {
  const placed = (way) => parts.filter((part) => part.getAttribute("hx-swap-oob")?.startsWith(way));
  const target = (part) => document.querySelector(part.getAttribute("hx-swap-oob").replace(/^\w+:/, ""));
  for (const part of placed("before")) {
    const [row, [where]] = [part.firstElementChild, part.getAttribute("hx-swap-oob").split(":")];
    // A unit that moves stays the same element, with whatever is typed in it.
    const live = byId(row.id);
    target(part).insertAdjacentElement(where, live ?? row);
    if (live) morph(live, row);
  }
  for (const part of placed("delete")) target(part)?.remove();
  for (const part of parts) if (part.id) morph(byId(part.id), part);
}

function showRefused() {
  for (const [id, shown] of refused) {
    const live = byId(id);
    if (!live) refused.delete(id);
    else if (!live.dataset.refused) morph(live, shown.cloneNode(true));
  }
  for (const live of builder.querySelectorAll("[data-refused]")) refused.set(live.id, live.cloneNode(true));
}

function hideRefusal() {
  refused.delete("refusal");
  byId("refusal").hidden = true;
}

/** Changes the page, and keeps the player's place in it: the open card, and the focus or its nearest heir. */
function redraw(change) {
  const [element, card] = [document.activeElement, builder.querySelector("[name=chosen][open]")];
  const { unit } = element.closest("[data-unit]")?.dataset ?? {};
  const { command } = element.closest("[data-command]")?.dataset ?? {};
  const heirs = [element.id, `line-${unit}`, `add-to-${command}`, `line-${command}`, command && "add-clan", "broken", "play"];
  builder.dispatchEvent(new Event("redrawing"));
  change();
  if (card && !builder.querySelector("[name=chosen][open]")) byId(card.id)?.setAttribute("open", "");
  // One that is hidden or gone does not take the focus.
  for (const heir of element === document.body ? [] : [element, ...heirs.map(byId)]) {
    if (heir?.closest("[hidden]")) continue;
    heir?.focus({ preventScroll: true });
    if (document.activeElement === heir) break;
  }
  showRunningTotal();
  builder.dispatchEvent(new Event("redrawn"));
}

// The catalogue hides the tally on a phone, so it repeats it.
function showRunningTotal() {
  const [tally, left] = ["tally", "left"].map(byId);
  for (const line of builder.querySelectorAll(".running")) line.replaceChildren(`${tally.dataset.running} `, ...left.cloneNode(true).childNodes);
}
showRunningTotal();

// The page is drawn and saves its edits without these, so they wait until it has all that it needs.
addEventListener("load", () => {
  document.head.append(byId("later-styles").content);
  import("./dragging.js");
  import("./folded.js");
  import("./steady.js");
});

// In a field these keys belong to the typing.
document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.target.matches("input, textarea")) return;
  const way = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
  if (!way) return;
  event.preventDefault();
  press(byId(way));
});

// Tab must not lead on behind a sheet that is still open.
document.addEventListener("keyup", ({ key, target }) => {
  if (key !== "Tab" || target.closest(":popover-open")) return;
  for (const sheet of document.querySelectorAll(":popover-open")) sheet.togglePopover(false);
});

// A tap that closes a sheet must not also press whatever lay behind it.
document.addEventListener("pointerdown", ({ target }) => {
  dismissing = Boolean(document.querySelector(":popover-open")) && !target.closest(":popover-open");
});

document.addEventListener(
  "click",
  (event) => {
    hideRefusal();
    const control = event.target.closest("a[href], #whole button:not([popovertarget]), button[name=do]");
    if (!control || control.matches("#sign-in") || event.ctrlKey || event.metaKey) return;
    if (control.matches("[name=do]")) {
      if (dismissing && event.detail) event.preventDefault();
    } else if (control.matches("[href^='#']")) {
      control.closest(":popover-open")?.hidePopover();
    } else {
      // Playing, printing, exporting and copying all need the list as it is about to be.
      saveDrafts();
      if (!pending()) return;
      event.preventDefault();
      event.stopPropagation();
      whenSaved(() => control.isConnected && control.click());
    }
  },
  { capture: true },
);
