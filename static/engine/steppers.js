// The minus and plus beside a number, and a running tally of a form's numbers.
// A stepper has data-step, and may have data-most.
// A tally has data-budget, and its words in data-left and data-over, where {number} is filled in.

const amount = (input) => (/^\s*\d+\s*$/.test(input.value) ? Number(input.value) : 0);
const sum = (form) => [...form.querySelectorAll(".stepper input")].reduce((total, input) => total + amount(input), 0);

function tally() {
  for (const output of document.querySelectorAll("[data-budget]")) {
    const { budget, left: within, over } = output.dataset;
    const left = budget - sum(output.closest("form"));
    output.textContent = (left < 0 ? over : within).replace("{number}", Math.abs(left));
    output.classList.toggle("over", left < 0);
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".stepper[data-step] button");
  if (!button) return;
  const stepper = button.closest(".stepper");
  const input = stepper.querySelector("input");
  const [step, most] = [stepper.dataset.step, stepper.dataset.most ?? Infinity].map(Number);
  const now = amount(input);
  const left = (input.form.querySelector("[data-budget]")?.dataset.budget ?? Infinity) - sum(input.form);
  const wanted = button.value > 0 ? Math.min(now + step, now + Math.max(left, 0), most) : now - step;
  input.value = wanted > 0 ? wanted : "";
  input.dispatchEvent(new Event("input", { bubbles: true }));
});
document.addEventListener("input", tally);
document.addEventListener("htmx:afterSwap", tally);
tally();
