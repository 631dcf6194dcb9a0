// Keeps the search and the order in the address, so that Back and a reload show the same lists.
// Says so when a search fails.

const form = document.querySelector("[role=search]");

form?.addEventListener("input", () => {
  history.replaceState(null, "", `${form.action}?${new URLSearchParams(new FormData(form))}`);
});

// A search that a later one replaces is no failure.
for (const type of ["responseError", "sendError", "timeout", "beforeRequest"]) {
  form?.addEventListener(`htmx:${type}`, () => (document.getElementById("unsearched").hidden = type === "beforeRequest"));
}
