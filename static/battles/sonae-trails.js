// Marks on the table what has changed since the player's last move: who went where, and who lost bases.

let before = new Map();

const standing = (map) => new Map([...map.querySelectorAll(".token")].map(({ dataset }) => [dataset.id, { ...dataset }]));

export function remember(map) {
  before = standing(map);
}

/** `report` gets the losses in words, from the sentences in its own data attributes. */
export function drawTrails(map, report) {
  const say = (sentence, token) => report.dataset[sentence].replace(/\{(\w+)\}/g, (_, field) => token[field]);
  const shape = (name, attributes, text = "") => {
    const made = document.createElementNS(map.namespaceURI, name);
    for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
    made.textContent = text;
    return made;
  };
  const [now, trails, wounds, losses] = [standing(map), [], [], []];
  for (const [id, was] of before) {
    const is = now.get(id);
    if (!is) {
      wounds.push(shape("text", { x: was.x, y: was.y }, "✕"));
      losses.unshift(say("eliminated", was));
      continue;
    }
    if (is.x !== was.x || is.y !== was.y) {
      trails.push(shape("line", { x1: was.x, y1: was.y, x2: is.x, y2: is.y }), shape("circle", { cx: was.x, cy: was.y, r: 0.4 }));
    }
    const lost = was.bases - is.bases;
    if (lost > 0) {
      wounds.push(shape("text", { x: is.x - 1, y: is.y - 1 }, `−${lost}`));
      losses.push(say(`lost-${lost}`, is));
    }
  }
  for (const [id, is] of now) if (!before.has(id)) losses.unshift(say("joined", is));
  map.querySelector("#trails").replaceChildren(...trails);
  map.querySelector("#wounds").replaceChildren(...wounds);
  report.textContent = losses.join(" ");
}
