// The taps that the server has not answered, for one player in one battle. They outlast the page.
import { keep, newKey, recall } from "../armies/tab.js";

const STORAGE = "localStorage";
const MOST_AT_ONCE = 200;
// For a browser that refuses storage.
const unstored = new Map();
// Each page numbers its own taps, so that two tabs cannot give two taps one number.
const device = `d${newKey("x")}`;
let number = 0;

/** Read afresh each time, since another tab may have added to them or sent them. */
export const taps = (queue) => unstored.get(queue) ?? recall(`taps ${queue}`, STORAGE);

export function save(queue, list) {
  unstored.delete(queue);
  if (!keep(`taps ${queue}`, list, STORAGE) && list.length) unstored.set(queue, list);
}

export function add(queue, tap) {
  const added = { ...tap, device, number: ++number };
  save(queue, [...taps(queue), added]);
  return added;
}

const isAmong = (list, tap) => list.some((each) => each.device === tap.device && each.number === tap.number);

export const drop = (queue, gone) => save(queue, taps(queue).filter((tap) => !isAmong(gone, tap)));

/** The oldest taps that can go together, and none after `last`: the end of a turn, or one turn's marks. */
export function takeBatch(queue, last) {
  const all = taps(queue);
  if (last && !isAmong(all, last)) return [];
  const batch = [];
  for (const tap of all.slice(0, MOST_AT_ONCE)) {
    if (batch.length && (tap.ends || all[0].ends || ["device", "turn", "active"].some((part) => tap[part] !== all[0][part]))) break;
    batch.push(Object.assign(tap, { sent: true }));
    if (last && isAmong([last], tap)) break;
  }
  save(queue, all);
  return batch;
}

/** As battles/companion/forms/queued.py reads it. */
export function worded(queue, batch) {
  const [{ device, turn, active, ends, number }] = batch;
  const rest = ends ? ["end", number] : ["marks", ...batch.flatMap((tap) => [tap.number, tap.unit, tap.figure, tap.was, tap.now])];
  return [queue.split(" ")[1], device, turn, active, ...rest].join(" ");
}
