// Sends edits one at a time, in the order that they were made, and keeps each until it is answered.
import { hold, unkeep } from "../ui/morph.js";

const FIRST_WAIT = 2000;
const LONGEST_WAIT = 30000;
const FAILURES = {
  0: "Not saved: the server cannot be reached. Your changes are kept while this page is open.",
  403: "Not saved: this page is out of date. Reload it.",
  404: "Not saved: the list was deleted, or you are signed out.",
  429: "Not saved yet: the server is busy. Keep this page open, and your changes will be sent again.",
  503: "Not saved yet: the server is away for a moment. Keep this page open, and your changes will be sent again.",
};

const form = document.getElementById("edit");
const saving = document.getElementById("saving");
const failure = document.getElementById("failure");
const waiting = [];
let sending = false;
let wait = FIRST_WAIT;
let timer;
let afterwards;

export const pending = () => waiting.length;

/** `touched` is a control that shows the edit already, and that the answer must set right if it is refused. */
export function post(fields, touched) {
  // `crypto.randomUUID` is missing on plain HTTP.
  waiting.push({ values: { ...fields, key: crypto.getRandomValues(new Uint32Array(4)).join("-") }, touched });
  // An edit can be undone before it is answered.
  if (fields.do !== "undo") document.getElementById("undo").removeAttribute("aria-disabled");
  send();
}

/** Runs an action once every edit is saved, unless a save fails first. */
export function whenSaved(action) {
  afterwards = action;
  send();
}

/** Forgets the action that waits for the edits. */
export function stayHere() {
  afterwards = undefined;
}

async function send() {
  if (sending) return;
  clearTimeout(timer);
  sending = true;
  let status = 200;
  while (waiting.length && status === 200) {
    saving.textContent = "Saving…";
    status = await request(waiting[0]);
    if (status === 200) waiting.shift();
  }
  sending = false;
  const action = afterwards;
  stayHere();
  failure.hidden = status === 200;
  if (status === 200) {
    saving.textContent = document.querySelector("[data-refused]") ? "Not saved" : "Saved";
    wait = FIRST_WAIT;
    action?.();
  } else {
    saving.textContent = `${waiting.length} not saved`;
    failure.firstElementChild.textContent = FAILURES[status] ?? "Not saved: the server had a fault.";
    if (status === 0 || status === 429 || status >= 500) timer = setTimeout(send, wait);
    wait = Math.min(wait * 2, LONGEST_WAIT);
  }
}

/** The status of the answer, or 0 if none came. */
async function request({ values }) {
  // Each time, since the answer to an earlier edit may have stamped the parts around them afresh.
  for (const { touched } of waiting) if (touched) unkeep(touched);
  let status = 0;
  const note = ({ detail }) => (status = detail.xhr.status);
  form.addEventListener("htmx:afterRequest", note, { once: true });
  const options = { source: form, target: "#builder", swap: "morph focus-scroll:false", values: { ...values, held: hold(form.parentNode) } };
  await htmx.ajax("post", form.getAttribute("action"), options).catch(() => {});
  return status;
}

failure.querySelector("button").addEventListener("click", send);
addEventListener("online", () => waiting.length && send());
addEventListener("beforeunload", (event) => waiting.length && event.preventDefault());
