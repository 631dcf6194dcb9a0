// What idiomorph must leave alone as it changes a page: open panels, and what the player has typed or picked.
// An element that carries the same `data-keep` on both sides is not touched at all.

const isTick = (element) => element.matches("[type=checkbox], [type=radio]");

/** The value that the server last sent for a control. */
export function served(control) {
  if (control.matches("select")) return (control.querySelector("[selected]") ?? control.options[0])?.value;
  return isTick(control) ? control.defaultChecked : control.defaultValue;
}

export function reset(control) {
  control[isTick(control) ? "checked" : "value"] = served(control);
}

export function morph(live, fresh) {
  // A control takes the server's value only when that has changed, and never in mid-word.
  const texts = new Set();
  const choices = new Map();
  // Read first: idiomorph moves a control between forms by its id, and ticking one radio clears the others.
  const controls = [...live.querySelectorAll("input, textarea, select")];
  const before = new Map(controls.map((each) => [each, { form: each.closest("form")?.id, checked: each.checked }]));
  const callbacks = {
    beforeNodeMorphed(node, wanted) {
      if (node.nodeType !== Node.ELEMENT_NODE) return true;
      if (node.dataset.keep && node.dataset.keep === wanted.dataset.keep) return false;
      // The Popover polyfill marks an open sheet with this class.
      if (node.classList.contains(":popover-open")) wanted.classList.add(":popover-open");
      if (!node.matches("input, textarea, select") || node.type !== wanted.type) return true;
      // Another form may be another player's, who must not get what was typed in this one.
      if (before.has(node) && before.get(node).form !== wanted.closest("form")?.id) return true;
      const same = served(node) === served(wanted);
      if (isTick(node) || node.matches("select")) {
        if (same) choices.set(node, isTick(node) ? (before.get(node) ?? node).checked : node.value);
      } else if (same || (node === document.activeElement && node.value !== node.defaultValue)) {
        texts.add(node);
        if (!same) node.defaultValue = wanted.defaultValue;
      }
      return true;
    },
    beforeAttributeUpdated: (name, node, change) => !(name === "open" && change === "remove") && !(name === "value" && texts.has(node)),
  };
  Idiomorph.morph(live, fresh, { callbacks });
  for (const [control, choice] of choices) {
    if (isTick(control)) control.checked = choice;
    else if ([...control.options].some((option) => option.value === choice)) control.value = choice;
  }
}
