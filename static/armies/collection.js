// Typing a collection: a number replaces the one that was there, and Enter goes down the column, then saves.

const form = document.getElementById("owned");
const find = document.getElementById("find");
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

form.addEventListener("focusin", ({ target }) => target.matches(".line input") && target.select());

form.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key !== "Enter" || !target.matches(".line input, #find")) return;
  const column = target === find ? "#types [name^=owned-]" : `[name^=${target.name.split("-")[0]}-]`;
  const boxes = [...form.querySelectorAll(column)].filter((box) => !box.closest("[hidden], details:not([open])"));
  const next = boxes[boxes.indexOf(target) + 1];
  if (next || target === find) event.preventDefault();
  next?.focus();
});

form.addEventListener("input", ({ target }) => {
  const units = target.closest(".line")?.querySelector("small");
  if (!units) return;
  const [owned, , size] = target.closest(".line").querySelectorAll("input");
  const count = Math.floor(owned.value / (size.value || size.placeholder));
  units.hidden = !owned.value || !Number.isFinite(count);
  units.lastElementChild.textContent = count;
});

if (find) {
  find.hidden = false;
  find.addEventListener("input", (event) => {
    // Searching is not a change to be saved.
    event.stopPropagation();
    for (const label of form.querySelectorAll("#types label")) {
      label.closest(".line").hidden = !plain(label.textContent).includes(plain(find.value.trim()));
    }
  });
}
