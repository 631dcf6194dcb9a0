// Saves a typed or chosen value by itself: on a pause in typing, on Enter, or on leaving the field.
import { reset, served } from "../ui/morph.js";
import { post } from "./outbox.js";
import { keep, recall } from "./tab.js";

const PAUSE = 800;
// More than any value may hold, so that a huge paste is refused in words and not by the server's size limit.
const LONGEST = 50_000;

// For each form in mid-edit, the value that the player saw on starting, and the timer that will save it.
const drafts = new Map();
// The forms whose fields still show what was typed, which may not be what the list holds.
const sent = new Set();

export function saveValue(form) {
  const { was, value } = form.elements;
  const draft = drafts.get(form);
  clearTimeout(draft?.timer);
  drafts.delete(form);
  const fields = new FormData(form);
  fields.set("value", value.value.slice(0, LONGEST));
  sent.add(form);
  post({ do: fields.get("do"), value: fields.get("value"), was: draft?.was ?? was.value });
  // The next edit replaces this one, even if it is made before this one is answered.
  was.value = fields.get("value");
}

/** Resets the fields once every edit is answered: a value that was typed and then undone never changes in the server's HTML. */
export function showSaved(evenInFocus) {
  for (const form of sent) {
    const { value } = form.elements;
    if (drafts.has(form) || (value === document.activeElement && !evenInFocus)) continue;
    reset(value);
    sent.delete(form);
  }
}

export function saveDrafts() {
  for (const form of [...drafts.keys()]) saveUnasked(form);
}

function saveUnasked(form) {
  // Only a deliberate Save overrules another tab.
  if (drafts.has(form) && form.dataset.refused !== "conflict") saveValue(form);
}

function noteDraft(control) {
  const form = control.closest("form.value");
  if (!form) return;
  const draft = drafts.get(form) ?? { was: form.elements.was.value };
  drafts.set(form, draft);
  clearTimeout(draft.timer);
  // An emptied field is most often about to be filled again, unless it has been left.
  if (control.value || control !== document.activeElement) draft.timer = setTimeout(saveUnasked, PAUSE, form);
}

// On a slow line the page can be typed in before this script has come.
for (const control of document.querySelectorAll("form.value [name=value]")) if (control.value !== served(control)) noteDraft(control);
document.addEventListener("input", ({ target }) => noteDraft(target));
for (const type of ["change", "focusout"]) document.addEventListener(type, ({ target }) => saveUnasked(target.form));
document.addEventListener("visibilitychange", saveDrafts);
addEventListener("beforeunload", saveDrafts, { capture: true });
// What was refused is nowhere but in its field.
addEventListener("beforeunload", (event) => document.querySelector("form.value[data-refused]") && event.preventDefault());

// Safari on a phone gives no such warning, so a text in conflict comes back with the page, still in conflict.
const CONFLICTS = `${location.pathname} conflicts`;
const NO_VALUE = "\0";
addEventListener("pagehide", () => {
  const forms = [...document.querySelectorAll('form.value[data-refused="conflict"]')];
  keep(CONFLICTS, forms.map(({ elements }) => ({ do: elements.do.value, value: elements.value.value.slice(0, LONGEST), was: NO_VALUE })));
});
addEventListener("pageshow", ({ persisted }) => persisted || recall(CONFLICTS).forEach((fields) => post(fields)));
