// A roll's button holds the attack as it was last drawn, so it waits for the answer to a chip or a new unit.
const game = document.getElementById("game");

function holdRolls() {
  for (const button of game.querySelectorAll(".attack [name=tap]")) button.disabled = true;
}

game.addEventListener("change", ({ target }) => target.getAttribute("form") === "pick" && holdRolls());
game.addEventListener("submit", ({ target }) => target.getAttribute("id") === "pick" && holdRolls());
