// A browser may keep a page whole and bring it back unasked, when the device is in other hands.
let emptied = false;
let sent = null;

addEventListener("submit", ({ target }) => (sent = target));

addEventListener("pagehide", () => {
  // A form that starts a game is private only once it has been sent.
  emptied = Boolean(document.querySelector("[data-passed], #cover") || sent?.matches("[data-private]"));
  if (emptied) document.getElementById("main").replaceChildren();
});

// Not a reload, which would send a refused post again.
addEventListener("pageshow", ({ persisted }) => persisted && emptied && location.replace(location.pathname + location.search));
