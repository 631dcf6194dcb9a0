// Compares the seeds on the checking page with what this browser remembers sending.
import { remembered } from "./seed.js";

function finding() {
  const kept = remembered();
  const own = kept[document.getElementById("commitment").textContent];
  const shown = [...document.querySelectorAll("[data-seed-from]")];
  const used = shown.find((seed) => seed.textContent === own);
  if (used) {
    const from = used.dataset.seedFrom;
    return ["success", `This browser's seed is the one used${from === "1" ? "" : ` from roll ${from} on`}, and the commitment is the one that it saw first.`];
  }
  if (own) return ["error", `This browser made the seed ${own} for this game, but the game does not use it.`];
  if (shown.some((seed) => Object.values(kept).includes(seed.textContent))) {
    return ["error", "The commitment is not the one that this browser saw when it sent its seed."];
  }
  return ["faint", "This browser remembers no seed for this game. To compare yours, use the browser in which you joined."];
}

const notice = document.getElementById("own-seed");
if (notice) {
  const [tone, words] = finding();
  notice.classList.add(tone);
  Object.assign(notice, { textContent: words, hidden: false });
}

// Players and spectators share this page, so only the browser knows the way back.
if (document.referrer.startsWith(`${location.origin}/`) && document.referrer !== location.href) {
  Object.assign(document.getElementById("back"), { href: document.referrer, hidden: false });
}
