// Lists that last as long as this tab, or in `localStorage` for longer. A browser may forbid storage, or have none left.

/** Says whether the tab now holds any. */
export function keep(name, items, storage = "sessionStorage") {
  try {
    if (items.length) window[storage].setItem(name, JSON.stringify(items));
    else window[storage].removeItem(name);
    return items.length > 0;
  } catch {
    return false;
  }
}

export function recall(name, storage = "sessionStorage") {
  try {
    return JSON.parse(window[storage].getItem(name)) ?? [];
  } catch {
    return [];
  }
}

// `crypto.randomUUID` is missing on plain HTTP.
export const newKey = (joint = "-") => crypto.getRandomValues(new Uint32Array(3)).join(joint);
