// Shares what is filled into a form with the player's teammates, and fills in what they have changed.
// An edit is posted in the queue of refreshes and moves, so no answer that follows it can be older than it.
import { served } from "../ui/morph.js";

const SEND_MS = 250;
const TYPING_MS = 1_500;
const HEADER = "Sengoku-Draft";
const game = document.getElementById("game");

// By a form's id, what each of its fields held when it last agreed with the server.
const agreed = new Map();
let sending = null;
let queued = false;
let typedAt = 0;
let timer;

const isTick = (control) => control.matches("[type=checkbox], [type=radio]");
const same = (one, other) => JSON.stringify([...one].sort()) === JSON.stringify([...other].sort());
const controls = (form) => [...form.querySelectorAll('input[name]:not([type="hidden"]), select[name], textarea[name]')];

function valuesIn(form, read = (control) => (isTick(control) ? control.checked : control.value)) {
  const values = {};
  for (const control of controls(form)) {
    const [list, value] = [(values[control.name] ??= []), read(control)];
    if (!isTick(control)) list.push(value ?? "");
    else if (value) list.push(control.value);
  }
  return values;
}

/** Each form that has a draft, with the names of the fields that have been changed here since. */
function shared() {
  return [...game.querySelectorAll("[data-draft]")].map((note) => {
    const form = document.getElementById(note.dataset.form);
    if (!agreed.has(form.id)) agreed.set(form.id, valuesIn(form, served));
    const [known, now] = [agreed.get(form.id), valuesIn(form)];
    return { note, form, known, now, changed: Object.keys(now).filter((name) => !same(now[name], (known[name] ??= []))) };
  });
}

function fillIn() {
  for (const { note, form, known, now, changed } of shared()) {
    const theirs = Object.entries(JSON.parse(note.dataset.values));
    const news = theirs.filter(([name, values]) => name in now && !changed.includes(name) && !same(values, now[name]));
    for (const [name, values] of news) {
      const named = controls(form).filter((control) => control.name === name);
      const inMidWord = named.includes(document.activeElement) && !isTick(named[0]) && Date.now() - typedAt < TYPING_MS;
      if (inMidWord) {
        setTimeout(fillIn, TYPING_MS);
        continue;
      }
      for (const control of named) {
        if (isTick(control)) control.checked = values.includes(control.value);
        else control.value = values[0] ?? "";
      }
      known[name] = valuesIn(form)[name];
    }
    if (news.length) form.dispatchEvent(new Event("draft", { bubbles: true }));
  }
}

function sendSoon() {
  clearTimeout(timer);
  timer = setTimeout(() => {
    if (queued || !shared().some(({ changed }) => changed.length)) return;
    queued = true;
    const options = { source: game, target: game, swap: "morph", headers: { [HEADER]: "true" } };
    htmx.ajax("POST", location.pathname + location.search, options).catch(() => {});
  }, SEND_MS);
}

for (const type of ["input", "change"]) {
  game.addEventListener(type, () => {
    typedAt = Date.now();
    sendSoon();
  });
}

// What it carries is read only as it leaves the queue.
game.addEventListener("htmx:configRequest", (event) => {
  const { headers, formData } = event.detail;
  if (!(HEADER in headers)) return;
  queued = false;
  sending = shared().find(({ changed }) => changed.length);
  if (!sending) return event.preventDefault();
  const { note, form, known, now, changed } = sending;
  formData.set("draft", note.dataset.draft);
  for (const name of ["csrfmiddlewaretoken", "move"]) formData.set(name, form.elements[name].value);
  for (const name of changed) {
    formData.append("changed", name);
    for (const value of now[name]) formData.append(name, value);
    for (const value of known[name]) formData.append(`was-${name}`, value);
  }
});

game.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (sending && HEADER in detail.requestConfig.headers) {
    for (const name of sending.changed) sending.known[name] = sending.now[name];
    sending = null;
  }
  for (const id of agreed.keys()) if (!document.getElementById(id)) agreed.delete(id);
  fillIn();
  // Also what was typed before the partner came, or while the server could not be reached.
  sendSoon();
});
