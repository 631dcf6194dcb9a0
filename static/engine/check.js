// Compares the seeds on the checking page with what this browser remembers sending.
import { remembered } from "./seed.js";

const NO_SEED =
  "This browser holds no seed for this game, so it has none to compare. That says nothing against the dice. " +
  "A seed stays in the browser or home-screen app that sent it, and Safari drops it after seven days without a visit.";

/** For one commitment and its seeds. A game has another after each restore. */
function finding(section) {
  const kept = remembered();
  const own = kept[section.dataset.commitment];
  const shown = [...section.querySelectorAll("[data-seed-from]")];
  const used = shown.find((seed) => seed.textContent === own);
  if (used) {
    const from = used.dataset.seedFrom;
    const span = section.querySelector("#commitment") ? (from === "1" ? "" : ` from roll ${from} on`) : " before the restore";
    return ["success", `This browser's seed is the one used${span}, and the commitment is the one that it saw first.`];
  }
  if (own) {
    const excuse = "That is in order only if it came too late: your seat had a seed already, or somebody else took the seat.";
    return ["error", `This browser made the seed ${own} for this game, but the game does not use it. ${excuse}`];
  }
  if (shown.some((seed) => Object.values(kept).includes(seed.textContent))) {
    return ["error", "The commitment is not the one that this browser saw when it sent its seed."];
  }
  return ["faint", NO_SEED];
}

const notice = document.getElementById("own-seed");
if (notice) {
  const findings = [...document.querySelectorAll("[data-commitment]")].map(finding);
  const last = (wanted) => findings.findLast(([tone]) => tone === wanted);
  const [tone, words] = last("error") ?? last("success") ?? last("faint");
  notice.classList.add(tone);
  Object.assign(notice, { textContent: words, hidden: false });
}

// Players and spectators share this page, so only the browser knows the way back.
if (document.referrer.startsWith(`${location.origin}/`) && document.referrer !== location.href) {
  Object.assign(document.getElementById("back"), { href: document.referrer, hidden: false });
}
