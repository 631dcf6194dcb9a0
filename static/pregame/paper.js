// New terms, or an edit to a stored list, bring a fresh muster form. A list on paper is carried over to it.
let left;
let typed;

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const form = document.querySelector("#paper[open]")?.closest("form");
  // On one device the next form may be the other player's.
  left = form !== detail.requestConfig.elt && !document.getElementById("hands") && form;
  // Read now, since the swap moves the fields into the new form.
  typed = left && [...left.querySelectorAll(".paper [name]")].map(({ name, value }) => [name, value]);
});

document.addEventListener("htmx:afterSwap", () => {
  const paper = document.getElementById("paper");
  if (!left || left.isConnected || !paper) return;
  paper.open = document.getElementById("other-lists").open = true;
  for (const [name, value] of typed) {
    const field = paper.closest("form").elements[name];
    if (field) field.value = value;
  }
});
