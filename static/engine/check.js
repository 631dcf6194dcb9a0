// Compares the seeds on the checking page with what this browser remembers sending.
import { remembered } from "./seed.js";

const notice = document.getElementById("own-seed");

/** For one commitment and its seeds. A game has another after each restore. */
function finding(section) {
  const words = notice.dataset;
  const kept = remembered();
  const own = kept[section.dataset.commitment];
  const shown = [...section.querySelectorAll("[data-seed-from]")];
  const used = shown.find((seed) => seed.textContent === own);
  if (used) {
    const from = used.dataset.seedFrom;
    if (!section.querySelector("#commitment")) return ["success", words.usedBefore];
    return ["success", from === "1" ? words.used : words.usedFrom.replace("{roll}", from)];
  }
  if (own) return ["error", words.unused.replace("{seed}", own)];
  if (shown.some((seed) => Object.values(kept).includes(seed.textContent))) return ["error", words.changed];
  return ["faint", words.none];
}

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
