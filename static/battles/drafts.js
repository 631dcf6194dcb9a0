// A form is replaced when the game moves on, and is away while a roll waits. What was typed goes into its successor.
import { served } from "../ui/morph.js";

const game = document.getElementById("game");
const drafts = new Map();
let holder = game.dataset.holder;

const moveOf = (form) => form.querySelector('[name="move"]')?.value;
const forms = () => [...game.querySelectorAll("form[hx-post]")].filter(moveOf);
const controls = (form) => [...form.querySelectorAll('input:not([type="hidden"]), select, textarea')];
const isTick = (control) => control.matches("[type=checkbox], [type=radio]");
const isChanged = (control) => served(control) !== (isTick(control) ? control.checked : control.value);

// A copy, since a morph may move the controls themselves into the successor and reset them.
function draftOf(form) {
  // A form that was refused came back with the typing as its defaults.
  const refused = form.querySelector('.errorlist, [role="alert"]');
  const fields = controls(form).map((control) => {
    const { name, value, checked } = control;
    return { name, value, checked, typed: refused || isChanged(control), focused: control === document.activeElement };
  });
  return { form, fields, open: form.closest("details")?.open };
}

function carry(draft, form) {
  if (draft.open) form.closest("details")?.setAttribute("open", "");
  for (const from of draft.fields) {
    const to = controls(form).find((each) => each.name === from.name && (!isTick(each) || each.value === from.value));
    const isOffered = to?.matches("select") ? [...to.options].some(({ value }) => value === from.value) : to;
    if (isOffered && from.typed) {
      if (isTick(to)) to.checked = from.checked;
      else to.value = from.value;
    }
    if (from.focused) to?.focus({ preventScroll: true });
  }
}

game.addEventListener("htmx:beforeSwap", () => {
  // The focus is given back only at once, not when a form returns after a roll.
  for (const { fields } of drafts.values()) for (const field of fields) field.focused = false;
  for (const form of forms()) drafts.set(moveOf(form), draftOf(form));
});

game.addEventListener("htmx:afterSwap", ({ detail }) => {
  const { elt } = detail.requestConfig;
  // Another tab may have passed the device on, or signed out. What one player typed is not the other's to read.
  if (game.dataset.holder && game.dataset.holder !== holder) drafts.clear();
  holder = game.dataset.holder || holder;
  // With no refusal on the page, the move stands, or its form has come back with the typing in it.
  if (elt.matches("form") && !game.querySelector("#refusal")) drafts.delete(moveOf(elt));
  for (const form of forms()) {
    const draft = drafts.get(moveOf(form));
    if (draft && draft.form !== form) carry(draft, form);
  }
});
