// Sends a tap as it was when it was made. Taps queue, and htmx would read its form only when its turn came.
const game = document.getElementById("game");

game.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[data-tap]")) return;
  event.preventDefault();
  submitter?.closest(":popover-open")?.hidePopover();
  const values = Object.fromEntries(new FormData(form, submitter));
  const address = location.pathname + location.search;
  htmx.ajax("POST", address, { source: form, target: game, swap: "morph focus-scroll:false", values }).catch(() => {});
});
