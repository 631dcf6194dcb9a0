// Keeps a button under the finger when a broken rule comes or goes above it, in browsers with no scroll anchoring.

const builder = document.getElementById("builder");
let pressed;
let top;

builder.addEventListener("submit", ({ submitter }) => {
  pressed = submitter?.closest("#roster, #aside") && !submitter.closest("[popover]") ? submitter : undefined;
});

builder.addEventListener("redrawing", () => (top = pressed?.getBoundingClientRect().top));

builder.addEventListener("redrawn", () => {
  if (getComputedStyle(document.documentElement).overflowAnchor === "auto") return;
  if (pressed?.offsetParent && top > 0 && top < innerHeight) scrollBy(0, pressed.getBoundingClientRect().top - top);
});

// A card that opens near the foot of the screen comes into view, as does a line whose neighbour has shut above it.
builder.addEventListener("click", ({ target }) => {
  const fold = target.closest(".fold > summary")?.parentElement;
  if (fold && !fold.open) requestAnimationFrame(() => fold.scrollIntoView({ block: "nearest" }));
});
