// Sends edits one at a time, in the order that they were made, and keeps each until it is answered.
import { keep, newKey, recall } from "./tab.js";

const FIRST_WAIT = 2000;
const LONGEST_WAIT = 30000;
const PATIENCE = 15000;

const form = document.getElementById("edit");
const texts = document.getElementById("save-status").dataset;
const saving = document.getElementById("saving");
const failure = document.getElementById("failure");
const signIn = document.getElementById("sign-in");
const retry = failure.querySelector("button");
const path = form.getAttribute("action");
const waiting = recall(path);
// Whether the tab's storage holds the edits that wait, so that they outlast a visit to the sign-in page.
let stored = waiting.length > 0;
let signingIn = false;
let sending = false;
let wait = FIRST_WAIT;
let timer;
let afterwards;

export const pending = () => waiting.length;

/** Returns the edit as it will be sent. The form's `answered` event names it again. */
export function post(fields) {
  const values = { ...fields, key: newKey() };
  waiting.push({ values });
  if (stored) store();
  // An edit can be undone before it is answered.
  if (fields.do !== "undo") document.getElementById("undo").removeAttribute("aria-disabled");
  send();
  return values;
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
    saving.textContent = texts.saving;
    status = await request(waiting[0]);
    if (status === 403 || status === 404) status = await lookAgain();
    if (status === 200) waiting.shift();
    if (stored || status !== 200) store();
  }
  sending = false;
  const action = afterwards;
  stayHere();
  failure.hidden = status === 200;
  signIn.hidden = status !== 401;
  retry.hidden = status === 401;
  if (status === 200) {
    saving.textContent = document.querySelector("[data-refused]") ? texts.unsavedValue : texts.saved;
    wait = FIRST_WAIT;
    action?.();
  } else {
    saving.textContent = texts.waiting.replace("{count}", waiting.length);
    failure.firstElementChild.textContent = texts[status] ?? texts.fault;
    if (status === 0 || status === 429 || status >= 500) timer = setTimeout(send, wait);
    wait = Math.min(wait * 2, LONGEST_WAIT);
  }
}

/** Returns the status of the answer, or 0 if none came. */
async function request({ values }) {
  // Read each time, since the answer to an earlier edit brings a new one.
  const { version = "" } = document.getElementById("tally").dataset;
  const body = new URLSearchParams({ ...Object.fromEntries(new FormData(form)), ...values, version });
  let parts;
  try {
    const answer = await ask(path, { method: "POST", body });
    if (answer.status !== 200) return answer.headers.has("Sengoku-Disk") ? 507 : answer.status;
    parts = await partsOf(answer);
  } catch {
    return 0;
  }
  // A network that wants a sign-in of its own may have answered in the server's place.
  if (!parts.getElementById("tally")) return 0;
  form.dispatchEvent(new CustomEvent("answered", { bubbles: true, detail: { edit: values, parts } }));
  return 200;
}

/** Asks for parts of the page. The builder does without htmx, which would be the largest file of a first visit. */
export const ask = (url, options) => fetch(url, { ...options, headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(PATIENCE) });

export async function partsOf(answer) {
  return Object.assign(document.createElement("template"), { innerHTML: await answer.text() }).content;
}

/** After a refusal, the list's own page tells why, or has the token that a new sign-in calls for. */
async function lookAgain() {
  const answer = await fetch(path).catch(() => {});
  if (answer?.status !== 200 && answer?.status !== 404) return answer?.status ?? 0;
  const page = new DOMParser().parseFromString(await answer.text().catch(() => ""), "text/html");
  const token = page.querySelector("#edit [name=csrfmiddlewaretoken]");
  if (!token) return page.getElementById("gone") ? 410 : 401;
  for (const field of document.getElementsByName(token.name)) field.value = token.value;
  return request(waiting[0]);
}

function store() {
  stored = keep(path, waiting);
}

const resume = () => waiting.length && !document.hidden && send();

retry.addEventListener("click", send);
signIn.addEventListener("click", () => {
  store();
  signingIn = stored;
  signIn.target = stored ? "" : "_blank";
});
addEventListener("online", () => waiting.length && send());
addEventListener("focus", resume);
document.addEventListener("visibilitychange", resume);
addEventListener("pageshow", () => {
  signingIn = false;
  if (waiting.length) send();
});
// Safari on a phone gives no warning.
addEventListener("pagehide", store);
addEventListener("beforeunload", (event) => waiting.length && !signingIn && event.preventDefault());
