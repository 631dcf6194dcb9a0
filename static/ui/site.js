// What every page has: copy and print buttons, the morphing swap for htmx, and offline copies.
import { morph } from "./morph.js";

// Safari before 17 and Chrome before 114.
if (!("popover" in HTMLElement.prototype)) import("../vendor/popover-polyfill/popover.js");

// The builder has no htmx.
window.htmx?.defineExtension("morph", {
  isInlineSwap: (style) => style === "morph",
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    morph(target, fragment.firstElementChild);
    return [target];
  },
});

document.addEventListener("click", async ({ target }) => {
  if (target.closest("[data-print]")) print();
  const button = target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // The clipboard API is missing on plain HTTP, which is how a club's own network is served.
  const copied = await (navigator.clipboard?.writeText(field.value).then(() => true, () => false) ?? false);
  if (copied || document.execCommand("copy")) {
    button.dataset.label ??= button.textContent;
    button.textContent = document.body.dataset.copied;
    setTimeout(() => (button.textContent = button.dataset.label), 2000);
  }
});

// Only once the page has all that it needs. Plain HTTP has no workers.
if ("serviceWorker" in navigator) addEventListener("load", () => import("../offline/sync.js").catch(() => {}));
