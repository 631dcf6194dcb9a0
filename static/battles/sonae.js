// Taps on the table of a sonae battle, and its zoom. They only fill in the page's forms: the server judges.
import { placeLabels } from "./sonae-labels.js";
import { drawTrails, remember } from "./sonae-trails.js";

const byId = (id) => document.getElementById(id);
const game = byId("game");
const map = byId("field-map");
const [width, depth] = [map.dataset.width, map.dataset.depth].map(Number);
const narrow = matchMedia("(max-width: 40rem), (max-height: 30rem)");
const FINGER = 22; // How far from a sonae's middle a tap still finds it, in pixels.
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const pointing = () => game.querySelector(".steer")?.closest("form");
const chosen = () => game.querySelector('[name="choose"]:checked')?.value;
const isTerrain = () => game.dataset.step === "deploy" && !byId(`sonae-${chosen()}`);
const clamp = (value, most) => Math.min(Math.max(value, 0), most);
const middle = ({ dataset }) => [Number(dataset.x), Number(dataset.y)];

let decisions = game.dataset.decisions;
let zoomed = null; // The player's own choice, which lasts until the next move. A phone zooms while a sonae acts.
let ghost = null; // Where the server says that the form's point would put it.
let outline = null; // The same for a piece of terrain, as the points of a polygon.
let carried = null; // What the form of a move held when the front row was changed, which brings a new form.
let warned = false; // That being ready would drop the point.
let looked = null; // The last point tapped, for a zoom with no sonae to follow.
let asked = 0;

function draw() {
  if (chosen()) for (const each of map.querySelectorAll("[data-for]")) each.classList.toggle("on", each.dataset.for === chosen());
  const followed = map.querySelector(".on[data-window]")?.dataset.window;
  const close = zoomed ?? (narrow.matches && game.dataset.step === "act" && Boolean(followed));
  const box = close ? (followed ?? around()) : map.dataset.whole;
  map.setAttribute("viewBox", box);
  // Labels are 10 to 15 pixels high, however small the table or close the zoom.
  const pixels = Math.min(Math.max(map.getBoundingClientRect().width / 56, 10), 15);
  map.style.setProperty("--type", `${pixels / map.getScreenCTM().a}px`);
  byId("zoom").setAttribute("aria-pressed", close);
  placeLabels(map);
  byId("ghost-piece")?.setAttribute("points", outline ?? "");
  if (ghost && byId("ghost")) {
    byId("ghost").setAttribute("transform", `translate(${ghost.x} ${ghost.y}) rotate(${ghost.bearing})`);
    byId("ghost").setAttribute("visibility", isTerrain() ? "hidden" : "visible");
  }
}

function around() {
  const busy = map.querySelector(".token:has(.halo)") ?? byId(`sonae-${chosen()}`);
  const [x, y] = looked ?? (busy ? middle(busy) : [width / 2, depth / 2]);
  const [across, up] = [width / 2 + 1, depth / 2 + 1];
  return [clamp(x + 1 - across / 2, across) - 1, clamp(y + 1 - up / 2, up) - 1, across, up].join(" ");
}

/** Asks where the form, as it stands, would put the sonae. */
async function preview(form) {
  const mine = ++asked;
  const query = new URLSearchParams(new FormData(form));
  query.delete("csrfmiddlewaretoken");
  if (query.get("x")) {
    byId("go").textContent = byId("go").dataset.there;
    byId("go").classList.add("primary");
  }
  const address = `${form.querySelector(".steer").dataset.preview}?${query}`;
  const answer = await fetch(address).then((response) => response.json()).catch(() => null);
  if (!answer || mine !== asked || !form.isConnected) return;
  if (!warned) byId("note").textContent = answer.note;
  if (answer.at) ghost = { x: answer.at[0], y: depth - answer.at[1], bearing: answer.bearing };
  outline = answer.outline?.map(([x, y]) => `${x},${depth - y}`).join(" ");
  draw();
}

function aimAt(form, [x, y]) {
  ghost = { x: clamp(x, width), y: clamp(y, depth), bearing: current().bearing };
  form.elements.x.value = ghost.x.toFixed(2);
  form.elements.y.value = (depth - ghost.y).toFixed(2);
  warned = false;
  draw();
  preview(form);
}

function current() {
  const { x = width / 2, y = depth - 4, bearing = 0 } = ghost ?? byId("ghost").dataset;
  return { x: Number(x), y: Number(y), bearing: Number(bearing) };
}

/** Shows the attacks on an enemy, or else says what the sonae is. */
function inspect(token) {
  const { id } = token.dataset;
  const openings = [...game.querySelectorAll(".opening")];
  for (const each of openings) each.classList.toggle("marked", each.dataset.target === id);
  const attack = game.querySelector(".opening.marked button");
  attack?.focus();
  const roster = byId(`roster-${id}`);
  const about = `${roster.querySelector("b").textContent}. ${roster.querySelector(".block").getAttribute("aria-label")}`;
  byId("tapped").textContent = attack ? about : (token.dataset.whyNot ?? about);
  return attack;
}

map.addEventListener("click", ({ clientX, clientY }) => {
  const screen = map.getScreenCTM();
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(screen.inverse());
  const gap = (token) => Math.hypot(middle(token)[0] - x, middle(token)[1] - y);
  const form = pointing();
  const [nearest] = [...map.querySelectorAll(".token")].sort((one, other) => gap(one) - gap(other));
  const token = nearest && gap(nearest) < (form ? 2.3 : Math.max(2.8, FINGER / screen.a)) ? nearest : null;
  const radio = token && game.querySelector(`[name="choose"][value="${token.dataset.id}"]`);
  byId("tapped").textContent = "";
  if (!form) looked = [x, y];
  if (radio) radio.click();
  else if (form && token?.querySelector(".halo")) aimAt(form, gap(token) < 1 ? middle(token) : [x, y]);
  else if (!(token && inspect(token)) && form) aimAt(form, [x, y]);
  draw();
});

map.addEventListener("keydown", (event) => {
  const [form, step] = [pointing(), ARROWS[event.key]];
  if (!form || !(step || event.key === "Enter")) return;
  event.preventDefault();
  if (step) aimAt(form, [current().x + step[0], current().y + step[1]]);
  else form.requestSubmit();
});

game.addEventListener("click", (event) => {
  const { target } = event;
  // Until there is a point, the server could only refuse, and its error would raise a phone's keyboard.
  if (target.closest("#go") && game.dataset.step === "deploy" && !pointing().querySelector(".measures[open]") && !pointing().elements.x.value) {
    event.preventDefault();
    byId("note").textContent = byId("note").dataset.noPoint;
  }
  if (target.closest('[form="tap-ready"]') && pointing().elements.x.value && !warned) {
    event.preventDefault();
    warned = true;
    byId("note").textContent = byId("note").dataset.unplaced;
  }
  if (target.closest('[form="tap-rearrange"]')) carried = new FormData(pointing() ?? undefined);
  if (target.closest("#zoom")) {
    zoomed = byId("zoom").getAttribute("aria-pressed") !== "true";
    draw();
  }
  if (target.closest('[href="#how"]')) byId("how-card").open = true;
  const by = Number(target.closest("[data-turn]")?.dataset.turn);
  if (!by) return;
  const [form, now] = [pointing(), current()];
  ghost = { ...now, bearing: (Math.round(now.bearing / 45) * 45 + by + 360) % 360 };
  form.elements.bearing.value = ghost.bearing;
  aimAt(form, [now.x, now.y]);
});

game.addEventListener("change", ({ target }) => {
  const form = pointing();
  warned = false;
  if (form && target.form === form && (target.name !== "choose" || form.elements.x.value)) preview(form);
  draw();
});

game.addEventListener("htmx:beforeSend", ({ detail }) => detail.requestConfig.verb === "post" && remember(map));

game.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (decisions !== game.dataset.decisions || detail.requestConfig.verb === "post") {
    decisions = game.dataset.decisions;
    if (game.dataset.step !== "deploy") zoomed = null;
    byId("recent").scrollTop = 0;
  }
  const form = pointing();
  if (form && carried && detail.requestConfig.elt.id === "tap-rearrange") {
    for (const name of ["x", "y", "bearing"]) form.elements[name].value = carried.get(name);
  }
  // The ghost lasts as long as the form's point, and the table may have changed under it.
  if (!form?.elements.x.value) ghost = outline = warned = null;
  else if (!form.querySelector(".errorlist, .error")) preview(form);
  drawTrails(map, byId("losses"));
  draw();
  // A long list of orders may have scrolled the answer up behind the table.
  const [table, recent] = ["field-side", "recent"].map((id) => byId(id).getBoundingClientRect());
  const ordered = detail.requestConfig.verb === "post" && detail.requestConfig.elt.id !== "tap-automatic";
  if (ordered && recent.height && recent.top < (recent.left < table.right ? table.bottom : 0)) byId("fight").scrollIntoView();
});

addEventListener("resize", draw);
remember(map);
draw();
// The table and the orders together fill a phone's screen.
if (narrow.matches && !location.hash && !scrollY) game.scrollIntoView();
