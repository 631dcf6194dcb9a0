// On the host's page: one figure for the points, and only the armies that can be brought to it.
const form = document.querySelector(".hosting");
const { limit, points, opponent, scenario } = form.elements;
const factionsByScenario = JSON.parse(scenario.dataset.factions);

function offerWhatFits() {
  const factions = factionsByScenario[scenario.value];
  for (const note of form.querySelectorAll("[data-scenario]")) note.hidden = note.dataset.scenario !== scenario.value;
  for (const button of form.querySelectorAll("[data-ready]")) {
    button.hidden = !factions[button.dataset.ready];
    button.lastChild.textContent = factions[button.dataset.ready] ?? "";
  }
  // On one device the friend may be looking on, and a list's total counts its stratagems.
  const most = (opponent.value !== "device" && Number(limit.value.replace(/\D/g, "") || points.value)) || Infinity;
  for (const list of form.querySelectorAll("[data-points]")) {
    list.disabled = list.dataset.points > most || (scenario.value !== "" && !factions[list.dataset.faction]);
  }
}

form.addEventListener("click", ({ target }) => {
  if (target.name !== "points") return;
  limit.value = "";
  offerWhatFits();
});
form.addEventListener("input", offerWhatFits);
// The armies are under the phone's keyboard, which Enter puts away.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("input")) return;
  if (event.target.closest("[data-enter]")) return;
  event.preventDefault();
  form.querySelector(".army").focus();
});
addEventListener("pageshow", offerWhatFits);
