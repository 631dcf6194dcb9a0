// Warns before a form's typing is left behind. Its data-unsaved is set from the start if the server refused it.
const form = document.querySelector("form[data-unsaved]");
let meant = false;

form?.addEventListener("input", () => (form.dataset.unsaved = "yes"));
form?.addEventListener("submit", () => (meant = true));
// A link asks for itself, since Safari on a phone ignores `beforeunload`.
addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([href^='#'])");
  if (!link || !form?.dataset.unsaved || event.ctrlKey || event.metaKey) return;
  meant = link.matches("[data-discards]") || confirm(form.dataset.confirm);
  if (!meant) event.preventDefault();
});
addEventListener("pageshow", () => (meant = false));
addEventListener("beforeunload", (event) => form?.dataset.unsaved && !meant && event.preventDefault());
