// Pans and zooms the map, and turns a tap on a city into a press of the march form's button.
// The map's window is a scrolling box, and every listener is on the document, so a refresh disturbs neither.
const TAPPABLE = 0.85; // The scale at which a city's target is over 44 px across.
const LEGIBLE = 0.55;
const FURTHEST = 0.45; // For a map that opens on an army.
const CLOSEST = 2.5;
const STEP = 1.5;
const PANS = { ArrowLeft: [-60, 0], ArrowRight: [60, 0], ArrowUp: [0, -60], ArrowDown: [0, 60] };
const ZOOMS = { "+": "in", "=": "in", "-": "out", 0: "whole" };

const pane = () => document.getElementById("map-window");
const picture = () => document.getElementById("map-picture");
const onMap = ({ target }) => pane()?.contains(target);
const scale = () => picture().getScreenCTM().a;
const mapPoint = ({ x, y }) => new DOMPoint(x, y).matrixTransform(picture().getScreenCTM().inverse());
const view = () => ({ size: scale(), point: mapPoint(middle()) });

function middle() {
  const { x, y, width, height } = pane().getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

function whole() {
  const { width, height } = picture().viewBox.baseVal;
  return Math.min(pane().clientWidth / width, pane().clientHeight / height);
}

/** Draws the map at a scale, with a point of it under a spot on the screen. */
function show({ size, point }, spot = middle()) {
  const { width, height } = picture().viewBox.baseVal;
  const { style } = document.documentElement;
  const fitted = size <= whole() * 1.01;
  style.setProperty("--map-width", fitted ? "" : `${width * Math.min(size, CLOSEST)}px`);
  style.setProperty("--map-height", fitted ? "" : `${height * Math.min(size, CLOSEST)}px`);
  const now = new DOMPoint(point.x, point.y).matrixTransform(picture().getScreenCTM());
  pane().scrollBy(Math.round(now.x - spot.x), Math.round(now.y - spot.y));
}

function zoom(way) {
  show({ ...view(), size: scale() * { in: STEP, out: 1 / STEP, whole: 0 }[way] });
}

function open() {
  if (!pane()) return;
  const [x, y] = pane().dataset.focus.split(" ").map(Number);
  const fits = whole() >= (matchMedia("(pointer: coarse)").matches ? TAPPABLE : LEGIBLE);
  // Further out if that is what it takes to show the cities that the army can reach.
  const [width, height] = pane().dataset.span.split(" ").map(Number);
  const size = Math.max(FURTHEST, Math.min(TAPPABLE, pane().clientWidth / width, pane().clientHeight / height));
  show(remembered() ?? { size: fits ? 0 : size, point: { x, y } });
}

// The chronicle keeps its view from one turn's page to the next. A browser may refuse to store it.
function remembered() {
  try {
    return pane().dataset.remember ? JSON.parse(sessionStorage.getItem(pane().dataset.remember)) : null;
  } catch {
    return null;
  }
}

let handled = false;
addEventListener("pagehide", () => {
  if (handled && pane()?.dataset.remember) sessionStorage.setItem(pane().dataset.remember, JSON.stringify(view()));
});
for (const type of ["pointerdown", "keydown", "wheel"]) {
  const note = ({ target }) => (handled ||= Boolean(target.closest?.("#map-frame")));
  document.addEventListener(type, note, { passive: true });
}

// A box loses its scroll when a refresh moves it in the page.
let before = null;
document.addEventListener("htmx:beforeSwap", () => {
  before = pane() && { left: pane().scrollLeft, top: pane().scrollTop, focus: pane().dataset.focus };
});
document.addEventListener("htmx:afterSwap", () => {
  // The view follows the army, until its player has chosen one.
  if (!before || (!handled && before.focus !== pane()?.dataset.focus)) open();
  else if (pane() && !pane().scrollLeft && !pane().scrollTop) pane().scrollTo(before);
});

// With scripts off a march sends the whole order. Here it goes by the form around it, which no answer replaces.
document.addEventListener("click", ({ target }) => target.closest("[data-march-form] button")?.removeAttribute("form"), true);

// While the table is open the address says so, and every refresh brings it.
document.addEventListener("toggle", ({ target }) => {
  if (target.id !== "position") return;
  history.replaceState(null, "", target.open ? "?table" : location.pathname);
  if (target.querySelector("table") || !target.open) return;
  htmx.ajax("GET", location.href, { source: "#game", target: "#game", swap: "morph" }).catch(() => {});
}, true);

function order(city) {
  const buttons = document.querySelectorAll("[data-march-form] button[name=city]");
  [...buttons].find(({ value }) => value === city.dataset.city)?.click();
}

let drag = null;
let dragged = false;

document.addEventListener("pointerdown", (event) => {
  dragged = false;
  if (!onMap(event) || event.pointerType !== "mouse" || event.button) return;
  drag = { from: { x: event.x, y: event.y }, point: mapPoint(event), size: scale() };
});
document.addEventListener("pointermove", (event) => {
  if (!event.buttons || !pane()) drag = null;
  if (!drag) return;
  dragged ||= Math.hypot(event.x - drag.from.x, event.y - drag.from.y) > 4;
  if (dragged) show(drag, event);
});
document.addEventListener("pointerup", () => (drag = null));

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-zoom]");
  const city = event.target.closest("#map-window [data-city]");
  if (button) zoom(button.dataset.zoom);
  else if (city && !dragged) order(city);
});

document.addEventListener("dblclick", (event) => {
  if (onMap(event) && !event.target.closest("[data-city]")) show({ size: scale() * STEP, point: mapPoint(event) }, event);
});

document.addEventListener("keydown", (event) => {
  if (!onMap(event) || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in PANS) pane().scrollBy(...PANS[event.key]);
  else if (event.key in ZOOMS) zoom(ZOOMS[event.key]);
  else if (event.target.dataset.city && ["Enter", " "].includes(event.key)) order(event.target);
  else return;
  event.preventDefault();
});

// The bare wheel belongs to the page. A pinch on a trackpad arrives as the wheel with Ctrl.
document.addEventListener("wheel", (event) => {
  if (!onMap(event)) return;
  const pixels = event.deltaMode ? 30 : 1;
  if (event.ctrlKey || event.metaKey) {
    const turn = Math.max(-40, Math.min(event.deltaY * pixels, 40));
    show({ size: scale() * Math.exp(-turn / 130), point: mapPoint(event) }, event);
  } else if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) pane().scrollBy(event.deltaX * pixels, 0);
  else return;
  event.preventDefault();
}, { passive: false });

let pinch = null;

function fingers({ touches: [one, other] }) {
  const spot = { x: (one.clientX + other.clientX) / 2, y: (one.clientY + other.clientY) / 2 };
  return { spot, span: Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1 };
}

function pinching(event) {
  if (!pinch || event.touches.length !== 2) return;
  if (event.cancelable) event.preventDefault();
  const { spot, span } = fingers(event);
  show({ size: pinch.ratio * span, point: pinch.point }, spot);
}

document.addEventListener("touchstart", (event) => {
  pinch = null;
  if (!onMap(event)) return;
  // A touch goes on reporting to the shape that it began on, even if a refresh removes that.
  event.target.addEventListener("touchmove", pinching, { passive: false });
  if (event.touches.length !== 2) return;
  const { spot, span } = fingers(event);
  pinch = { ratio: scale() / span, point: mapPoint(spot) };
});

open();
