// The import page: previews a file once it is chosen, and selects a line that is to be mended.

const form = document.getElementById("import");
const { text, file, preview, previewed } = form.elements;

// A zip or XML may be a roster, which may be larger than a list. So may New Recruit's JSON, which the server names.
const ROSTER = /^(PK|\W*<|\W*(roster|gameSystem|catalogue)")/;
let fileStart = "<";

// An oversized import is refused before it is sent, so that the paste stays and nobody waits for an upload.
form.addEventListener("submit", (event) => {
  const sent = [[text, new Blob([text.value]).size, text.value], [file, file.files[0]?.size, fileStart]];
  for (const [field, size, start] of sent) {
    const { largest, tooLarge, largestRoster, rosterTooLarge } = form.dataset;
    const [most, refusal] = ROSTER.test(start.slice(0, 100)) ? [largestRoster, rosterTooLarge] : [largest, tooLarge];
    if (!(size > most)) continue;
    event.preventDefault();
    const id = `${field.id}_error`;
    document.getElementById(id)?.remove();
    const error = Object.assign(document.createElement("p"), { id, className: "errorlist", role: "alert" });
    error.textContent = refusal;
    field.after(error);
    field.setAttribute("aria-invalid", "true");
    field.setAttribute("aria-describedby", id);
  }
});

file.addEventListener("change", async () => {
  fileStart = (await file.files[0]?.slice(0, 100).text()) ?? "";
  if (file.files.length && !text.value.trim()) form.requestSubmit(preview);
});

// A change is shown again before it is saved.
form.addEventListener("input", () => {
  if (previewed) previewed.textContent = form.dataset.changed;
  preview.classList.add("primary");
});

form.addEventListener("click", (event) => {
  const link = event.target.closest("[data-edit]");
  if (!link) return;
  event.preventDefault();
  select(link.dataset.edit);
});

if (form.dataset.line) select(form.dataset.line);

function select(line) {
  const lines = text.value.split("\n").slice(0, Number(line));
  const end = lines.join("\n").length;
  // A browser scrolls to the caret on focus, but not to a selection.
  text.blur();
  text.setSelectionRange(end, end);
  text.focus();
  text.setSelectionRange(end - lines.at(-1).trimStart().length, end);
}
