// Makes the builder's forms save in place. Without it they are plain posts, and do the same.
import { morph } from "../ui/morph.js";
import { pending, post, stayHere, whenSaved } from "./outbox.js";
import { saveDrafts, saveValue, showSaved } from "./values.js";

const builder = document.getElementById("builder");
// What the server refused, by id. It is put back after each later answer, which knows nothing of it.
const refused = new Map();
let focused = [];
let dismissing = false;
let fading;

// An answer is the elements that an edit changed, or else the whole builder. Each takes the place of its id.
htmx.defineExtension("parts", {
  handleSwap(style, target, answer) {
    if (style !== "parts") return false;
    for (const part of [...answer.children]) morph(document.getElementById(part.id), part);
    return [target];
  },
});

builder.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.matches(".value")) {
    saveValue(form);
    form.closest(".menu")?.hidePopover();
  } else if (form.matches("#edit")) press(submitter);
  else return;
  event.preventDefault();
});

function press(button) {
  saveDrafts();
  const tick = button.matches("[role=checkbox]");
  post({ do: button.value });
  // "Filled" or "restored" is no longer true. Other edits leave it, or the page would move under the finger.
  if (button.value === "undo") document.querySelector(".messages")?.remove();
  button.closest(".menu")?.hidePopover();
  if (tick) {
    // Ticked at once, so that a second tap unticks it even before the first is answered.
    const ticked = button.value.endsWith(" on");
    button.setAttribute("aria-checked", ticked);
    button.value = button.value.replace(/\w+$/, ticked ? "off" : "on");
  }
}

builder.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.status !== 200) return;
  const [verb, id] = detail.requestConfig.parameters.do.split(" ");
  if (verb === "set" || verb === "keep") refused.delete(`set-${id}`);
  // A refused text may have been worked on since.
  for (const [id, shown] of refused) {
    const typed = document.getElementById(id)?.querySelector("input[name=value], textarea[name=value]");
    if (typed) shown.elements.value.value = shown.elements.value.defaultValue = typed.value;
  }
  const refusal = / data-refused="/.test(detail.serverResponse);
  if (refusal) stayHere();
  // An answer that later edits have overtaken would only undo them on the screen for a moment.
  detail.shouldSwap = refusal || pending() === 1;
  // The page then shows no version that the server knows, so the next answer will be the whole builder.
  if (!detail.shouldSwap) delete document.getElementById("tally").dataset.version;
  const element = document.activeElement;
  const heirs = element.closest("#clans") ? ["add-clan"] : ["broken", "play"];
  focused = [element, element.id, element.closest(".command")?.querySelector("footer > button")?.id, ...heirs];
});

builder.addEventListener("htmx:afterSwap", ({ detail }) => {
  for (const [id, shown] of refused) {
    const live = document.getElementById(id);
    if (!live) refused.delete(id);
    else if (!live.dataset.refused) morph(live, shown.cloneNode(true));
  }
  for (const live of builder.querySelectorAll("[data-refused]")) refused.set(live.id, live.cloneNode(true));
  if (pending() === 1) showSaved(["undo", "redo"].includes(detail.requestConfig.parameters.do));
  document.title = document.getElementById("heading").dataset.title;
  clearTimeout(fading);
  fading = setTimeout(() => document.getElementById("stepped").classList.add("old"), 4000);
  keepFocus();
  showRunningTotal();
});

// A picker hides the tally, so it repeats it. The server leaves that out, or every clan would change with it.
function showRunningTotal() {
  const [tally, left] = ["tally", "left"].map((id) => document.getElementById(id));
  for (const line of builder.querySelectorAll(".running")) line.replaceChildren(`${tally.dataset.running} `, ...left.cloneNode(true).childNodes);
}
showRunningTotal();

// A unit that moves is a new element, and one that is removed hands its focus to its clan. A repair hands it to the tally.
function keepFocus() {
  const [element, ...ids] = focused;
  if (element === document.body || document.activeElement !== document.body) return;
  ids.map((id) => document.getElementById(id)).find(Boolean).focus({ preventScroll: true });
}

// In a field these keys belong to the typing.
document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.target.matches("input, textarea")) return;
  const way = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
  if (!way) return;
  event.preventDefault();
  press(document.getElementById(way));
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
    refused.delete("refusal");
    document.getElementById("refusal").hidden = true;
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
