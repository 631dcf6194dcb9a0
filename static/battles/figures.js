// The marks and the turn as they will be once the server has the taps that wait, and how a line shows them.
export const MARKS = ["disordered", "shaken", "destroyed", "death-bound"];
// As battles/companion/presenters/offline.py writes a unit.
const PARTS = ["id", "side", "stamina", "casualties", ...MARKS, "engaged"];
const MOST_PIPS = 5;

/** `served` is the dataset of #figures. */
export function boardOf(served, taps) {
  const units = served.units.split(",").filter(Boolean).map((unit) => Object.fromEntries(unit.split(" ").map((part, at) => [PARTS[at], Number(part)])));
  const board = { turn: Number(served.turn), active: Number(served.active), timeUp: "timeUp" in served, units: new Map(units.map((unit) => [unit.id, unit])) };
  for (const tap of taps) (tap.ends ? endTurn : mark)(board, tap, served);
  return board;
}

function mark(board, { unit: id, figure, now }, served) {
  const unit = board.units.get(id);
  if (!unit) return;
  const crosses = figure === "casualties" && unit.casualties >= unit.stamina !== now >= unit.stamina;
  if (crosses && "companion" in served) unit.shaken = Number(now >= unit.stamina);
  unit[figure] = now;
}

function endTurn(board, { turn, active }, served) {
  if (turn !== board.turn || active !== board.active) return;
  for (const unit of board.units.values()) if ("companion" in served && unit.side === active && !unit.engaged) unit.disordered = 0;
  const isSecond = active !== Number(served.first);
  if (isSecond && served.lastTurn && turn >= Number(served.lastTurn)) board.timeUp = true;
  else Object.assign(board, { turn: turn + isSecond, active: 1 - active });
}

/** `words` is the element whose data names each mark. */
export function drawLine(unit, words) {
  const line = document.getElementById(`unit-${unit.id}`);
  if (!line) return;
  delete line.dataset.keep;
  const shown = unit.destroyed ? ["destroyed"] : ["shaken", "disordered", "death-bound"].filter((mark) => unit[mark]);
  for (const mark of MARKS) line.classList.toggle(mark, shown.includes(mark));
  line.querySelector(".state").textContent = shown.map((mark) => words.getAttribute(`data-${mark}`)).join(" ");
  if (unit.destroyed) return line.querySelector(".hits")?.remove();
  const hits = line.querySelector(".hits") ?? line.appendChild(element("button", { className: "hits", name: "tap" }));
  const named = { ...unit, unit: line.querySelector(".name span").textContent };
  hits.setAttribute("aria-label", words.dataset.label.replace(/\{(\w+)\}/g, (_, part) => named[part]));
  hits.setAttribute("form", "tap-casualties");
  hits.dataset.counts = 1;
  hits.value = `${unit.id} ${unit.casualties + 1}`;
  const pips = element("span", unit.stamina > MOST_PIPS ? { className: "of", textContent: `/${unit.stamina}` } : { className: "pips" });
  if (!pips.textContent) pips.append(...Array.from({ length: unit.stamina }, (_, at) => element("i", { className: at < unit.casualties ? "on" : "" })));
  hits.replaceChildren(element("b", { textContent: unit.casualties }), pips);
}

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
