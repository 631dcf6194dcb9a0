// Lists the copies that this device keeps, and clears them.
import { ask, when } from "./device.js";

const shelf = document.getElementById("copies");
const [list, template, form] = ["ul", "template", "form"].map((name) => shelf.querySelector(name));

function show(copies) {
  list.replaceChildren(...copies.map(row));
  list.hidden = form.hidden = !copies.length;
  document.getElementById("no-copies").hidden = copies.length > 0;
}

function row(copy) {
  const item = template.content.cloneNode(true);
  item.querySelector("a").href = copy.url;
  item.querySelector("b").textContent = copy.name;
  item.querySelector("small").textContent = `As of ${when(copy.at)}${copy.secrets ? ", with your secrets" : ""}`;
  return item;
}

show(await ask("list"));
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  show(await ask("clear"));
});
