// Shares the war chest among the areas that are backed, as allocation.shared does when they are sealed.
// A figure in an area's box is exact. An empty box that is backed shows its share as a placeholder.

/** When each tick was made, so that the oldest can give way. */
const made = new WeakMap();
let clock = 0;
const oldest = (ticks) => ticks.reduce((old, each) => ((made.get(each) ?? 0) <= (made.get(old) ?? 0) ? each : old));

/** Reads a figure as the server does, with wide digits or a thousands mark. What it cannot read is nothing. */
function figure(box) {
  const text = box.value.normalize("NFKC").trim();
  return /^(\d+|[1-9]\d{0,2}([,. '’]\d{3})+)$/.test(text) ? Number(text.replace(/\D/g, "")) : 0;
}

function read(list) {
  const [chest, least, unit, stride] = ["chest", "least", "unit", "stride"].map((name) => Number(list.dataset[name]));
  const areas = [...list.children].map((row) => ({ row, tick: row.querySelector("[type=checkbox]"), box: row.querySelector(".number") }));
  const sharing = areas.filter(({ tick, box }) => tick.checked && !box.value.trim());
  const rest = chest - areas.reduce((sum, { box }) => sum + figure(box), 0);
  return { chest, least, unit, stride, areas, sharing, rest, spare: rest - sharing.length * least };
}

function draw(list, note) {
  const { chest, least, unit, areas, sharing, rest, spare } = read(list);
  const units = Math.floor(rest / unit);
  for (const { tick, box } of areas) {
    if (box.value.trim()) tick.checked = !/^0+$/.test(box.value.trim());
    box.placeholder = 0;
  }
  sharing.forEach(({ box }, n) => (box.placeholder = Math.max((Math.floor(units / sharing.length) + (n < units % sharing.length)) * unit, least)));
  const left = sharing.length ? Math.min(spare, 0) : rest;
  const output = list.closest("form").querySelector(".purse");
  const words = output.dataset[note ?? (left < 0 ? "over" : left === chest ? "whole" : left ? "left" : "spent")];
  const text = words.replace("{number}", Math.abs(left));
  // Or a screen reader would say it again at every refresh.
  if (output.textContent !== text) output.textContent = text;
  output.classList.toggle("over", left < 0 || Boolean(note));
}

/** Where the chest cannot back one more area, the oldest share gives way. Returns what to say of that. */
function back(list, tick) {
  const { sharing, spare } = read(list);
  if (spare >= 0) return;
  const others = sharing.map((each) => each.tick).filter((each) => each !== tick);
  (others.length && spare + Number(list.dataset.least) >= 0 ? oldest(others) : tick).checked = false;
  return "short";
}

function step(list, row, up) {
  const { least, stride, areas, sharing, spare } = read(list);
  const area = areas.find((each) => each.row === row);
  const shares = sharing.includes(area);
  const now = shares ? Number(area.box.placeholder) : figure(area.box);
  const most = spare + (shares ? least : now);
  const wanted = up ? Math.min(Math.max(now + stride, least), most) : now > least ? Math.max(now - stride, least) : 0;
  if (up && (wanted <= now || wanted < least)) return draw(list, now ? undefined : "short");
  area.box.value = wanted || "";
  area.tick.checked = wanted > 0;
  area.box.dispatchEvent(new Event("input", { bubbles: true }));
}

// Captured, so that whoever else listens to the form finds it settled.
document.addEventListener("input", ({ target }) => {
  if (target.checked) made.set(target, ++clock);
  const tiles = target.closest("[data-ticks]");
  const ticked = [...(tiles?.querySelectorAll(":checked") ?? [])];
  if (ticked.length > tiles?.dataset.ticks) oldest(ticked).checked = false;
  const list = target.closest(".bids");
  if (!list) return;
  // The question about unspent koku was asked of other bids.
  for (const stale of target.form.querySelectorAll('.send .notice, [name="unspent"]')) stale.remove();
  const isTick = target.type === "checkbox";
  if (isTick) target.closest(".bids > *").querySelector(".number").value = "";
  draw(list, isTick && target.checked ? back(list, target) : undefined);
}, true);

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".bids .stepper button");
  if (button) step(button.closest(".bids"), button.closest(".bids > *"), button.value > 0);
});

const drawAll = () => document.querySelectorAll(".bids").forEach((list) => draw(list));
for (const type of ["htmx:afterSwap", "draft"]) document.addEventListener(type, drawAll);
drawAll();
