// Puts units and clans in order by their grips: dragged with a finger or a mouse, or stepped with the arrow keys.
// A drag draws only outside the builder, so an answer that comes meanwhile cannot disturb it.
import { commandOf, commands, rowsOf } from "./guesses.js";

const SLACK = 6;
// Held this near the top or the bottom of the screen, a drag scrolls the page, and the faster the nearer.
const EDGE = 110;
const FASTEST = 0.9;

const builder = document.getElementById("builder");
const byId = (id) => document.getElementById(id);
const idOf = (part) => part.id.slice("part-".length);
const [ghost, marker] = ["ghost", "marker"].map((name) => byId(`drag-${name}`));
let drag;
let dragged = false;

const make = (edit) => builder.dispatchEvent(new CustomEvent("moved", { detail: edit }));

/** Everywhere that a part may go, from the top of the page down. `here` marks where it is. */
function placesFor(part) {
  const id = idOf(part);
  const clans = commands().slice(1);
  if (!part.dataset.unit) return placesAmong(part, clans, byId("clans"), (next) => `move-clan ${id} ${next ?? "last"}`);
  return clans.flatMap((clan) => {
    // A line that the server has not yet made has no id to go ahead of.
    const rows = rowsOf(clan).filter((row) => row.id);
    return placesAmong(part, rows, byId(`units-${idOf(clan)}`), (next) => `move-unit ${id} ${idOf(clan)} ${next ?? ""}`.trim());
  });
}

function placesAmong(part, parts, holder, edit) {
  const at = parts.indexOf(part);
  return [...parts.filter((other) => other !== part), undefined].map((next, place) => ({
    edit: edit(next && idOf(next)),
    here: place === at,
    // Where it is, it reaches from its top to its bottom. Any other place is a line.
    box() {
      if (place === at) return part.getBoundingClientRect();
      const { left, width, top, bottom } = (next ?? parts.at(-1) ?? holder).getBoundingClientRect();
      return new DOMRect(left, next ? top : bottom, width, 0);
    },
  }));
}

function nearest(part, y) {
  const places = placesFor(part).map((place) => ({ ...place, box: place.box() }));
  const distance = ({ box }) => Math.max(box.top - y, y - box.bottom, 0);
  return places.reduce((best, place) => (distance(place) < distance(best) ? place : best), places[0]);
}

builder.addEventListener("pointerdown", (event) => {
  const grip = event.target.closest("[data-grip]");
  dragged = false;
  if (!grip || event.button || !event.isPrimary) return;
  drag = { id: grip.closest("[data-unit], [data-command]").id, pointer: event.pointerId, start: event.clientY, y: event.clientY };
});

document.addEventListener("pointermove", ({ pointerId, clientY }) => {
  if (pointerId !== drag?.pointer) return;
  drag.y = clientY;
  if (dragged || Math.abs(clientY - drag.start) < SLACK) return;
  dragged = true;
  document.documentElement.classList.add("dragging");
  drag.frame = requestAnimationFrame(follow);
});

function follow(now) {
  const part = byId(drag.id);
  const place = part && nearest(part, drag.y);
  if (!place) return end();
  const { y, start, then = now } = drag;
  // Only towards where the finger has gone, so that a grip near an edge can be picked up in peace.
  const depth = y < start ? Math.min(0, y - EDGE) : Math.max(0, y - innerHeight + EDGE);
  const { left, top, width } = place.box;
  part.dataset.lifted = "";
  ghost.textContent = part.querySelector(".name").textContent;
  ghost.style.translate = `calc(${left + width}px - 100%) calc(${y}px - 50%)`;
  Object.assign(marker.style, { translate: `${left}px ${top}px`, width: `${width}px` });
  [ghost.hidden, marker.hidden] = [false, place.here];
  scrollBy(0, (depth / EDGE) * FASTEST * Math.min(now - then, 50));
  Object.assign(drag, { then: now, frame: requestAnimationFrame(follow) });
}

function end() {
  cancelAnimationFrame(drag.frame);
  byId(drag.id)?.removeAttribute("data-lifted");
  document.documentElement.classList.remove("dragging");
  ghost.hidden = marker.hidden = true;
  drag = undefined;
}

document.addEventListener("pointerup", ({ pointerId, clientY }) => {
  if (pointerId !== drag?.pointer) return;
  const part = byId(drag.id);
  const place = dragged && part && nearest(part, clientY);
  end();
  if (place && !place.here) make(place.edit);
});
document.addEventListener("pointercancel", ({ pointerId }) => pointerId === drag?.pointer && end());
document.addEventListener("keydown", ({ key }) => key === "Escape" && drag && end());

// A grip that is only pressed opens its line, whose card has buttons that move it.
builder.addEventListener("click", ({ target, detail }) => {
  if (target.matches("[data-grip]") && !(dragged && detail)) target.parentNode.querySelector("summary").click();
});

builder.addEventListener("keydown", (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step || !event.target.matches("[data-grip]")) return;
  event.preventDefault();
  const places = placesFor(event.target.closest("[data-unit], [data-command]"));
  const place = places[places.findIndex(({ here }) => here) + step];
  if (place) make(place.edit);
  event.target.scrollIntoView({ block: "nearest" });
});

// Any move is said aloud, also one by a card's buttons.
builder.addEventListener("guessed", ({ detail: edit }) => {
  const [verb, id] = edit.split(" ");
  const part = verb.startsWith("move-") && byId(`part-${id}`);
  if (!part) return;
  const [said, command] = [byId("moved"), commandOf(part)];
  const among = part === command ? commands().slice(1) : rowsOf(command);
  const [name, clan] = [part, command].map((each) => each.querySelector(".name").textContent);
  const values = { name, clan, place: among.indexOf(part) + 1, count: among.length };
  said.textContent = said.dataset[part === command ? "ofClan" : "ofUnit"].replace(/\{(\w+)\}/g, (_, key) => values[key]);
});
