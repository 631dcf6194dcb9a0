// Shows what an edit will do, before the server answers. It only adds up the prices on the page, and judges nothing.

const builder = document.getElementById("builder");
const words = document.getElementById("save-status").dataset;
const byId = (id) => document.getElementById(id);
const all = (selector, within = builder) => [...within.querySelectorAll(selector)];
const showing = (what) => all(`[data-shows="${what}"]`);
const button = (start, end = "") => all(`button[value^="${start} "]`).find(({ value }) => value.endsWith(end));
// How to reverse each change, so that an answer meets the page that the server drew.
const reversals = [];

export const commands = () => all("[data-command]:not([hidden])");
export const rowsOf = (command) => all("[data-type]:not([hidden])", command);
export const commandOf = (part) => part.closest("[data-command]");

/** Takes the words of a button's value. An edit of something that has gone is left to the server to refuse. */
export function guess(edit) {
  const [verb, ...given] = edit.split(" ");
  const part = /^\d+$/.test(given[0]) ? byId(`part-${given[0]}`) : builder;
  if (part && !part.closest("[hidden]")) GUESSES[verb]?.(part, ...given);
  // A clan is removed only with as many units as the player has seen in it.
  for (const clan of commands().slice(1)) {
    const { command } = clan.dataset;
    set(byId(`drop-${command}`), "value", `remove-clan ${command} ${rowsOf(clan).reduce((sum, row) => sum + Number(row.dataset.count), 0)}`);
  }
  set(builder, "data-guessed", "");
  write(byId("verdict"), words.checking);
}

export function takeBack() {
  while (reversals.length) reversals.pop()();
}

const GUESSES = {
  count: (row, id, way) => recount(row, Math.max(1, Number(row.dataset.count) + (way === "more" ? 1 : -1))),
  option(row, id, option, state) {
    const box = tick(`option ${id} ${option}`, state);
    if (!box) return;
    const taken = all("[role=checkbox][aria-checked=true]", row);
    for (const line of showing(`options ${id}`)) write(line, taken.map(({ dataset }) => dataset.name).join(", "));
    set(row, "data-plain", taken.some((each) => !each.disabled) || row.querySelector("summary q") ? null : "");
    recount(row, Number(row.dataset.count), Number(row.dataset.each) + box.dataset.each * (state === "on" ? 1 : -1));
  },
  "add-unit"(command, id, type) {
    const offer = button("add-unit", ` ${type}`);
    const like = rowsOf(command).find(({ dataset }) => dataset.type === type && "plain" in dataset);
    if (!offer) return;
    if (like) return recount(like, Number(like.dataset.count) + 1);
    const row = newRow(type, offer.dataset.name);
    row.dataset.plain = "";
    put(row, byId(`units-${id}`));
    recount(row, 1, Number(offer.dataset.each));
  },
  "copy-unit"(row) {
    const copy = newRow(row.dataset.type, row.querySelector(".name").textContent);
    copy.toggleAttribute("data-plain", "plain" in row.dataset);
    put(copy, row.parentNode, row.nextSibling);
    recount(copy, Number(row.dataset.count), Number(row.dataset.each));
  },
  "remove-unit"(row) {
    recount(row, 0);
    set(row, "hidden", "");
  },
  "remove-clan"(clan, id) {
    for (const row of rowsOf(clan)) recount(row, 0);
    spend(-showing(`points ${id}`)[0].textContent);
    set(clan, "hidden", "");
  },
  "move-unit"(row, id, to, before) {
    const from = commandOf(row);
    if (to === "up" || to === "down") return shift(row, rowsOf(from), to);
    const [list, next] = [byId(`units-${to}`), before && byId(`part-${before}`)];
    if (!list || (before && next?.parentNode !== list)) return;
    put(row, list, next);
    add(`points ${from.dataset.command}`, -cost(row));
    add(`points ${to}`, cost(row));
  },
  "move-clan"(clan, id, before) {
    if (before === "up" || before === "down") return shift(clan, commands().slice(1), before);
    const next = byId(before === "last" ? "add-clan" : `part-${before}`);
    if (next) put(clan, clan.parentNode, next);
  },
  stratagem(_, id, way) {
    const [step, fewer] = [way === "more" ? 1 : -1, button(`stratagem ${id}`, "fewer")];
    const count = Number(showing(`stratagem ${id}`)[0]?.textContent) + step;
    if (!(count >= 0)) return;
    add(`stratagem ${id}`, step);
    set(fewer, "aria-disabled", count ? null : "true");
    add("stratagem-points", step * fewer.dataset.each);
    spend(step * fewer.dataset.each);
  },
  "house-rule": (_, id, state) => tick(`house-rule ${id}`, state),
};

const cost = ({ dataset }) => dataset.count * dataset.each;

function recount(row, count, each = Number(row.dataset.each)) {
  const [more, dearer] = [count - row.dataset.count, count * each - cost(row)];
  set(row, "data-count", count);
  set(row, "data-each", each);
  for (const [what, number] of Object.entries({ count, each, points: count * each })) {
    for (const figure of all(`[data-shows^=${what}]`, row)) write(figure, number);
  }
  for (const fewer of all("[value$=' fewer']", row)) set(fewer, "aria-disabled", count > 1 ? null : "true");
  add(`held ${row.dataset.type}`, more);
  add(`points ${commandOf(row).dataset.command}`, dearer);
  spend(dearer);
}

function spend(points) {
  const [tally, total] = [byId("tally"), Number(byId("total").textContent) + points];
  const fill = (text, number) => text.replace("{points}", number);
  write(byId("total"), total);
  set(tally, "data-running", fill(words.running, total));
  if (byId("spent")) set(byId("spent"), "value", total);
  if (!tally.dataset.limit) return;
  const left = tally.dataset.limit - total;
  const over = Object.assign(document.createElement("b"), { className: "over", textContent: fill(words.over, -left) });
  write(byId("left"), left < 0 ? over : fill(words.left, left));
}

/** Returns the box if that changed it. Its next tap then does the opposite, even before this one is answered. */
function tick(edit, state) {
  const box = button(edit, ` ${state}`);
  if (!box) return;
  set(box, "aria-checked", state === "on");
  set(box, "value", `${edit} ${state === "on" ? "off" : "on"}`);
  return box;
}

function newRow(type, name) {
  const row = byId("new-row").content.firstElementChild.cloneNode(true);
  Object.assign(row.dataset, { type, count: 0, each: 0 });
  row.querySelector("[data-shows=name]").textContent = name;
  return row;
}

function shift(part, among, way) {
  const other = among[among.indexOf(part) + (way === "up" ? -1 : 1)];
  if (other) put(part, part.parentNode, way === "up" ? other : other.nextSibling);
}

function add(what, more) {
  for (const figure of showing(what)) {
    write(figure, Number(figure.textContent) + more);
    const note = figure.closest("[data-unless-none]");
    if (note) set(note, "hidden", Number(figure.textContent) ? null : "");
  }
}

function set(element, name, value) {
  const apply = (to) => (to === null ? element.removeAttribute(name) : element.setAttribute(name, to));
  const was = element.getAttribute(name);
  reversals.push(() => apply(was));
  apply(value);
}

function write(element, content) {
  const was = [...element.childNodes];
  reversals.push(() => element.replaceChildren(...was));
  element.replaceChildren(content);
}

function put(element, parent, next) {
  const { parentNode, nextSibling } = element;
  reversals.push(() => (parentNode ? parentNode.insertBefore(element, nextSibling) : element.remove()));
  parent.insertBefore(element, next ?? null);
}
