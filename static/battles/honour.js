// Shows only the fields that a choice needs, and opens a form from a commander's card.
const game = document.getElementById("game");

// data-when="field value value": shown while the field has one of the values, or while it holds an error.
function showWhatApplies() {
  for (const part of game.querySelectorAll("[data-when]")) {
    const [name, ...values] = part.dataset.when.trim().split(" ");
    part.hidden = !values.includes(part.closest("form").elements[name].value) && !part.querySelector(".errorlist");
  }
}

game.addEventListener("change", showWhatApplies);
showWhatApplies();

game.addEventListener("click", (event) => {
  const link = event.target.closest("[data-pick]");
  if (!link) return;
  event.preventDefault();
  const panel = document.getElementById(link.hash.slice(1));
  const [name, value] = link.dataset.pick.split(" ");
  const field = panel.querySelector(`[name="${name}"]`);
  if (field) field.value = value;
  panel.open = true;
  showWhatApplies();
  panel.querySelector("summary").focus({ preventScroll: true });
  panel.scrollIntoView();
});

// A form folds away once its move stands.
let sentFrom = null;
game.addEventListener("htmx:beforeSwap", ({ detail }) => {
  sentFrom = detail.requestConfig.elt.closest("[data-folds]");
});
game.addEventListener("htmx:afterSwap", () => {
  const panel = sentFrom;
  // After the page's own handler, which resets the form.
  queueMicrotask(() => {
    if (panel && !panel.querySelector('.errorlist, [role="alert"]')) panel.open = false;
    showWhatApplies();
  });
});
