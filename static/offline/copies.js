// Lists the copies that this device keeps, and clears them.
import { ask, when } from "./device.js";

const section = document.getElementById("copies");
const [list, template, form] = ["ul", "template", "form"].map((name) => section.querySelector(name));

function show(copies) {
  list.replaceChildren(...copies.map(row));
  list.hidden = form.hidden = !copies.length;
  document.getElementById("no-copies").hidden = copies.length > 0;
}

function row(copy) {
  const item = template.content.cloneNode(true);
  item.querySelector("a").href = copy.url;
  item.querySelector("b").textContent = copy.name;
  const asOf = copy.secrets ? section.dataset.asOfWithSecrets : section.dataset.asOf;
  item.querySelector("small").textContent = asOf.replace("{time}", when(copy.at));
  return item;
}

show(await ask("list"));
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  show(await ask("clear"));
});
