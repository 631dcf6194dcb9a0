// Keeps each folded set of boxes counted, and ticks or clears a whole set at once.
for (const set of document.querySelectorAll(".ticks")) {
  const boxes = [...set.querySelectorAll("fieldset [type=checkbox]")];
  const all = set.querySelector("[data-tick-all]");
  const count = () => (set.querySelector("[data-ticked]").textContent = boxes.filter((box) => box.checked).length);

  all.hidden = false;
  all.addEventListener("click", () => {
    const ticked = !boxes.every((box) => box.checked);
    for (const box of boxes) box.checked = ticked;
    all.dispatchEvent(new Event("input", { bubbles: true }));
  });
  set.addEventListener("input", count);
  addEventListener("pageshow", count);
}
