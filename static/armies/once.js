// A second tap, while the answer to the first is on its way, must not make a second list or catalogue.

// After this long the first may have been stopped or lost, so the button works again.
const PATIENCE = 5000;
let last;

document.addEventListener("submit", (event) => {
  const { target: form, submitter, timeStamp } = event;
  if (event.defaultPrevented || form.method !== "post") return;
  const pressed = submitter ?? form;
  if (last?.pressed === pressed && timeStamp - last.timeStamp < PATIENCE) event.preventDefault();
  else last = { pressed, timeStamp };
});

addEventListener("pageshow", () => (last = undefined));
