// Marks and the end of a turn show at once, and go by a queue that outlasts a lost signal.
// While there is none, a bar in the dock does what it can without the server. Nothing here needs HTTPS.
import { keep, recall } from "../armies/tab.js";
import { boardOf, drawLine, MARKS } from "./figures.js";
import { add, drop, save, takeBatch, taps, worded } from "./queue.js";

// Poor wifi hangs more often than it fails.
const PATIENCE_MS = 6_000;
const MOST_CASUALTIES = 99;
const game = document.getElementById("game");
const byId = (id) => document.getElementById(id);

// The server's last word, as the dataset of #figures.
let served;
let cut = Boolean(byId("offline-copy"));
// The id of the unit whose name was tapped last.
let chosen = null;
// The batch that each request carries, by its header, or until it leaves the last tap that it may take.
const requests = new Map();
let count = 0;
let drawn = new Set();

const board = () => boardOf(served, taps(served.queue));

function read() {
  served = byId("figures") && { ...byId("figures").dataset };
  const late = byId("too-late");
  if (late && taps(late.dataset.queue).length) {
    // Out of the part that a refresh redraws.
    game.before(Object.assign(late, { hidden: false, id: "said-too-late" }));
    save(late.dataset.queue, []);
  }
  if (!served) return;
  // A copy is fetched a little after each change, so this tab may have seen a later board.
  if (byId("offline-copy")) served = recall(`seen ${served.queue}`)[0] ?? served;
  else keep(`seen ${served.queue}`, [served]);
}

function draw() {
  if (!served) return;
  const [bar, waiting, now] = [byId("no-signal"), taps(served.queue), board()];
  const page = boardOf(byId("figures").dataset, []);
  const differing = [...now.units.values()].filter((unit) => JSON.stringify(unit) !== JSON.stringify(page.units.get(unit.id)));
  for (const id of new Set([...drawn, ...differing.map(({ id }) => id)])) if (now.units.has(id)) drawLine(now.units.get(id), bar);
  drawn = new Set(differing.map(({ id }) => id));
  for (const button of waiting.length ? game.querySelectorAll("[form=tap-mark]") : []) {
    const [id, figure] = button.value.split(" ");
    const on = Boolean(now.units.get(Number(id))?.[figure]);
    button.value = `${id} ${figure} ${on ? "off" : "on"}`;
    button.setAttribute("aria-pressed", on);
  }
  bar.hidden = !cut;
  if (cut) drawBar(bar, now, waiting);
}

function drawBar(bar, now, waiting) {
  const find = (selector) => bar.querySelector(selector);
  for (const line of bar.querySelectorAll("[data-side]")) {
    line.hidden = now.timeUp || Number(line.dataset.side) !== now.active;
    line.textContent = line.dataset.words.replace("{turn}", now.turn);
  }
  find("[data-time-up]").hidden = !now.timeUp;
  const { none, words } = find(".waiting").dataset;
  const said = waiting.length ? words.replace("{count}", waiting.length) : none;
  if (find(".waiting").textContent !== said) find(".waiting").textContent = said;
  find("[data-does=end]").hidden = now.timeUp;
  // One that was sent may have arrived.
  find("[data-does=take-back]").hidden = !waiting.length || Boolean(waiting.at(-1).sent);

  const unit = now.units.get(chosen);
  for (const name of game.querySelectorAll("[name=pick]")) name.setAttribute("aria-pressed", Number(name.value) === unit?.id);
  find(".selected").hidden = !unit;
  if (!unit) return;
  find("h2 span").textContent = byId(`unit-${unit.id}`).querySelector(".name span").textContent;
  for (const profile of bar.querySelectorAll("[data-for]")) profile.hidden = !profile.dataset.for.split(" ").includes(String(unit.id));
  find("[data-does=fewer]").disabled = !unit.casualties;
  for (const mark of MARKS) find(`[data-does=${mark}]`)?.setAttribute("aria-pressed", Boolean(unit[mark]));
}

function lose() {
  if (cut) return;
  cut = true;
  draw();
}

function queue(tap, { turn, active } = board()) {
  const added = add(served.queue, { ...tap, turn, active });
  draw();
  if (!cut) send(added);
}

function mark(id, figure, change) {
  const was = board().units.get(id)?.[figure];
  const now = change(was);
  if (now !== was && now >= 0 && now <= MOST_CASUALTIES && was !== undefined) queue({ unit: id, figure, was, now });
}

/** It takes its place among the page's other requests, and is filled as it leaves. */
function send(last) {
  // There is no form while real dice are awaited.
  const source = byId("tap-catch-up");
  if (!source) return;
  const name = String(++count);
  requests.set(name, { queue: served.queue, last, source });
  htmx.ajax("POST", location.pathname + location.search, { source, target: game, swap: "morph focus-scroll:false", headers: { "Sengoku-Queued": name } }).catch(() => {});
}

game.addEventListener("htmx:configRequest", (event) => {
  const { headers, formData } = event.detail;
  headers["Sengoku-Bar"] = byId("no-signal")?.dataset.keep ?? "none";
  const request = requests.get(headers["Sengoku-Queued"]);
  if (!request) return;
  request.batch = cut ? [] : takeBatch(request.queue, request.last);
  if (!request.batch.length) {
    requests.delete(headers["Sengoku-Queued"]);
    return event.preventDefault();
  }
  formData.set("tap", worded(request.queue, request.batch));
});

game.addEventListener("htmx:beforeSend", ({ detail: { xhr, target, requestConfig } }) => {
  if (target !== game) return;
  const name = requestConfig.headers["Sengoku-Queued"];
  const patience = setTimeout(lose, PATIENCE_MS);
  xhr.addEventListener("loadend", () => {
    clearTimeout(patience);
    requests.delete(name);
    if (xhr.status === 0 || xhr.status >= 500) lose();
  });
});

game.addEventListener("htmx:afterSwap", ({ detail: { target, requestConfig } }) => {
  if (target !== game) return;
  byId("offline-copy")?.remove();
  const name = requestConfig.headers["Sengoku-Queued"];
  const request = requests.get(name);
  // They wait on if the page has passed to another player, or takes no marks just now.
  if (request && byId("tap-catch-up") && byId("figures").dataset.queue === request.queue) drop(request.queue, request.batch);
  cut = false;
  chosen = Number(game.querySelector("#pick [name=selected]")?.value.split(" ").at(-1));
  read();
  draw();
  // htmx forgets a request whose form has gone.
  for (const [each, { source }] of requests) if (each === name || !source.isConnected) requests.delete(each);
  // Online, each tap has a request of its own on the way.
  if (served && taps(served.queue).length && !requests.size) send();
});

const BAR = {
  close: () => (chosen = null),
  fewer: () => mark(chosen, "casualties", (was) => was - 1),
  end: () => queue({ ends: true }),
  "take-back": () => drop(served.queue, taps(served.queue).slice(-1).filter((tap) => !tap.sent)),
  ...Object.fromEntries(MARKS.map((each) => [each, () => mark(chosen, each, (was) => 1 - was)])),
};

/** Says whether it has dealt with the button. */
function press(button) {
  const [id, figure, on] = button.value.split(" ");
  const form = button.getAttribute("form");
  if (button.name === "pick" || button.name === "select") {
    chosen = button.name === "select" || (cut && chosen === Number(id)) ? null : Number(id);
    return cut;
  }
  if (button.dataset.does && button.closest("#no-signal")) BAR[button.dataset.does]();
  else if (form === "tap-casualties" && button.dataset.counts) mark(Number(id), "casualties", (was) => was + Number(button.dataset.counts));
  else if (form === "tap-mark") mark(Number(id), figure, () => Number(on === "on"));
  // The turn that the button was drawn for, so that a second tap does not end the next.
  else if (form === "tap-end-turn") queue({ ends: true }, boardOf(served, []));
  else if (cut && button.type === "submit" && button.form) byId("no-signal").querySelector(".advice").focus();
  else return false;
  return true;
}

// On the document, so that the second click of a double click has been turned away first.
document.addEventListener("click", (event) => {
  const button = event.target.closest("#game button");
  if (!served || !button || event.defaultPrevented || !press(button)) return;
  event.preventDefault();
  draw();
});

addEventListener("storage", draw);

read();
draw();
if (served && !cut && taps(served.queue).length) send();
