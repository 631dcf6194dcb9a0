// Shows the rulings behind a "Why?" over the game, so that nobody leaves a half-made move to read them.
const words = document.getElementById("menu-scripts").dataset;
const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};
let rules;

async function explain(link) {
  rules ??= new DOMParser().parseFromString(await (await fetch(link.pathname)).text(), "text/html");
  const lines = link.dataset.rulings.split(" ").map((number) => {
    const ruling = rules.getElementById(number).cloneNode(true);
    ruling.querySelector("b").remove();
    return make("p", {}, ruling.textContent);
  });
  const done = make("button", { className: "button quiet" }, words.close);
  const head = make("form", { className: "row apart", method: "dialog" }, make("h2", {}, words.title), done);
  const more = make("a", { className: "button", href: link.href }, words.rules);
  const sheet = make("dialog", { className: "sheet", id: "why" }, make("div", { className: "stack" }, head, ...lines, more));
  sheet.setAttribute("aria-label", words.title);
  sheet.addEventListener("click", ({ target }) => target === sheet && sheet.close());
  sheet.addEventListener("close", () => sheet.remove());
  document.getElementById("why")?.remove();
  document.body.append(sheet);
  sheet.showModal();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-rulings]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  explain(link).catch(() => location.assign(link.href));
});
