// Sends a tap as it was when it was made. Taps queue, and htmx would read its form only when its turn came.
// Each tap on a button with data-counts is a move of its own. If that holds a step, such as 1 or -1,
// the button's value ends in the number to be set, and taps ahead of their answers count on from it.
const game = document.getElementById("game");
let run = null;
let presses = 0;

function count(form, button, values) {
  values.nonce += `-${++presses}`;
  const step = Number(button.dataset.counts);
  if (!step) return;
  const [, subject, number] = values.tap.match(/^(.*?)(-?\d+)$/);
  const what = `${form.id} ${subject}`;
  run = { what, press: presses, number: run?.what === what ? run.number + step : Number(number) };
  values.tap = subject + run.number;
}

game.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[data-tap]")) return;
  event.preventDefault();
  submitter?.closest("[popover]")?.togglePopover?.(false);
  const values = Object.fromEntries(new FormData(form));
  if (submitter?.name) values[submitter.name] = submitter.value;
  if (submitter?.matches("[data-counts]")) count(form, submitter, values);
  else run = null;
  const address = location.pathname + location.search;
  htmx.ajax("POST", address, { source: form, target: game, swap: "morph focus-scroll:false", values }).catch(() => {});
});

// Once the last tap of a run is answered, the button itself holds the next number.
game.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  const nonce = requestConfig.formData.get("nonce");
  xhr.addEventListener("loadend", () => nonce?.endsWith(`-${run?.press}`) && (run = null));
});
