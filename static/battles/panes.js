// Each part of the page is found again where it was left.
const game = document.getElementById("game");
const places = new Map();
game.addEventListener("pointerdown", ({ target }) => {
  if (!target.closest(".tabs")) return;
  places.set(game.querySelector("[name=pane]:checked").value, scrollY);
});
game.addEventListener("change", ({ target }) => {
  if (target.name === "pane") scrollTo(0, places.get(target.value) ?? 0);
});
