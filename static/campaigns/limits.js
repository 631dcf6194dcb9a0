// Shows how an army stands against each limit while its elements are being counted out.
const TWELVE = 12;

function check() {
  for (const list of document.querySelectorAll(".limits")) {
    const { elements } = list.closest("form");
    const bought = (types) => types.reduce((sum, type) => sum + (Math.max(0, parseInt(elements[type]?.value)) || 0), 0);
    const all = [...list.closest("form").querySelectorAll(".stepper input")].map((input) => input.name);
    const held = Number(list.dataset.held);
    // Maximums count once for each twelve that a veteran army has begun. A new one is always twelve.
    const twelves = held ? Math.ceil((held + bought(all)) / TWELVE) : 1;
    for (const limit of list.children) {
      const adding = bought(limit.dataset.types.split(" "));
      const count = Number(limit.dataset.held) + adding;
      const least = Number(limit.dataset.least);
      const most = limit.dataset.most * twelves || Infinity;
      const words = list.dataset[most === Infinity ? "atLeast" : least ? "between" : "atMost"];
      limit.querySelector("b").textContent = words.replace(/{(\w+)}/g, (field, name) => ({ count, least, most })[name]);
      limit.classList.toggle("broken", count < least || (adding > 0 && count > most));
    }
  }
}

document.addEventListener("input", check);
document.addEventListener("htmx:afterSwap", check);
check();
