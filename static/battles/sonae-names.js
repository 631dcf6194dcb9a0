// Writes each lord's name where it hides least. Only the browser knows how large the names are drawn.

const HALF = 2; // Of a sonae's side, in inches.
const NAME_COST = 6; // A hidden name is worse than a hidden base.
const STRAY_COST = 0.25; // Each later place must be this much better, so that names do not hop about.

const boxAt = (x, y, across, up) => ({ left: x - across, right: x + across, top: y - up, bottom: y + up });
const area = (box) => Math.max(0, box.right - box.left) * Math.max(0, box.bottom - box.top);
const shared = (one, other) =>
  area({
    left: Math.max(one.left, other.left),
    right: Math.min(one.right, other.right),
    top: Math.max(one.top, other.top),
    bottom: Math.min(one.bottom, other.bottom),
  });
const hidden = (box, others) => others.reduce((sum, other) => sum + shared(box, other), 0);

export function placeNames(map) {
  const [left, top, width, depth] = map.dataset.whole.split(" ").map(Number);
  const frame = { left, top, right: left + width, bottom: top + depth };
  const names = [...map.querySelectorAll(".token")].map(({ dataset }) => {
    const text = map.querySelector(`#name-${dataset.id} > text`);
    const [x, y, size] = [Number(dataset.x), Number(dataset.y), text.getBBox()];
    const [across, up] = [size.width / 2 + 0.2, size.height * 0.45];
    const [dx, dy] = text.dataset.usual.split(" ").map(Number);
    const [slide, beside] = [Math.max(across - HALF, 0.6), HALF + across + 0.2];
    const row = (level) => [dx, dx - slide, dx + slide].map((along) => [along, level]);
    const places = [...row(dy), ...row(-dy), [-beside, 0], [beside, 0], [0, Math.sign(dy) * (HALF - up)], [0, 0]];
    const boxes = places.map(([east, south]) => boxAt(x + east, y + south, across, up));
    return { text, places, boxes, body: boxAt(x, y, HALF, HALF), best: 0 };
  });
  // The second round lets the first names use what the later ones left free.
  for (const name of [...names, ...names]) {
    const others = names.filter((other) => other !== name);
    const [written, bodies] = [others.map((other) => other.boxes[other.best]), others.map((other) => other.body)];
    const costs = name.boxes.map(
      (box, rank) =>
        NAME_COST * (hidden(box, written) + area(box) - shared(box, frame)) +
        2 * hidden(box, bodies) +
        shared(box, name.body) / 2 +
        STRAY_COST * rank,
    );
    name.best = costs.indexOf(Math.min(...costs));
  }
  for (const { text, places, best } of names) {
    text.setAttribute("x", places[best][0]);
    text.setAttribute("y", places[best][1]);
  }
}
