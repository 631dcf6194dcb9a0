// Shows only the fields that a choice needs, and opens a form from a commander's card.
const game = document.getElementById("game");

// data-when="field value value": shown while the field has one of the values, or while it holds an error.
// Two fields, and their values, are joined with "+".
function showWhatApplies() {
  for (const part of game.querySelectorAll("[data-when]")) {
    const [names, ...values] = part.dataset.when.trim().split(" ");
    const now = names.split("+").map((name) => part.closest("form").elements[name].value).join("+");
    part.hidden = !values.includes(now) && !part.querySelector(".errorlist");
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

// A form folds away once its move stands, and a question that the move raised is brought into view.
const questions = () => [...game.querySelectorAll(".summons")];
let sentFrom = null;
let asked = [];
game.addEventListener("htmx:beforeSwap", ({ detail }) => {
  sentFrom = detail.requestConfig.elt.closest("form");
  asked = questions();
});
game.addEventListener("htmx:afterSwap", () => {
  const form = sentFrom;
  // After the page's own handler, which resets the form.
  queueMicrotask(() => {
    const panel = form?.closest("[data-folds]");
    if (panel && !panel.querySelector('.errorlist, [role="alert"]')) panel.open = false;
    showWhatApplies();
    if (form) questions().find((each) => !asked.includes(each))?.scrollIntoView();
  });
});
