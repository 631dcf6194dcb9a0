// Keeps the search and the order in the address, so that Back and a reload show the same lists.

const form = document.querySelector("[role=search]");

form?.addEventListener("input", () => {
  history.replaceState(null, "", `${form.action}?${new URLSearchParams(new FormData(form))}`);
});
