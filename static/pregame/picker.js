import "./paper.js";

// The picker has many buttons. Enter in a field presses the one that belongs to it, if `data-enter` names one.
document.addEventListener("keydown", (event) => {
  const id = event.target.matches("input") && event.target.closest("[data-enter]")?.dataset.enter;
  if (event.key !== "Enter" || event.isComposing || !id) return;
  event.preventDefault();
  document.getElementById(id).click();
});
