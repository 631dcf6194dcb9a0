// Typing a collection: a number replaces the one that was there, and Enter goes on to the next, then saves.

const form = document.getElementById("owned");
const boxes = [...form.querySelectorAll(".stepper input")];

form.addEventListener("focusin", ({ target }) => boxes.includes(target) && target.select());
form.addEventListener("keydown", (event) => {
  const next = boxes.includes(event.target) && boxes[boxes.indexOf(event.target) + 1];
  if (event.key !== "Enter" || !next) return;
  event.preventDefault();
  next.focus();
});
