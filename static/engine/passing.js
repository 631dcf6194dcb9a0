// A browser may keep a page whole and bring it back unasked, when the device is in other hands.
let removed = null;
let sent = null;

addEventListener("submit", ({ target }) => (sent = target));

addEventListener("pagehide", () => {
  // A form that starts a game is private only once it has been sent.
  removed = document.querySelector("[data-passed], #cover")?.closest("#game") ?? sent?.closest("[data-private]");
  removed?.remove();
});

// Not a reload, which would send a refused post again.
addEventListener("pageshow", ({ persisted }) => persisted && removed && location.replace(location.pathname + location.search));
