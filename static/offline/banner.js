// The banner over a page that came from the device's store.
import { ask, when } from "./device.js";

const banner = document.getElementById("offline-copy");
const time = banner.querySelector("time");
if (time) time.textContent = when(time.dateTime);

banner.querySelector("[data-retry]")?.addEventListener("click", async ({ target }) => {
  target.textContent = target.dataset.retry;
  await ask("wait");
  location.reload();
});

const link = document.getElementById("offline-secrets");
const copy = link && (await ask("list")).find(({ url, secretUrl }) => [url, secretUrl].includes(link.dataset.url));
if (copy?.secrets) {
  const showing = link.dataset.url === copy.secretUrl;
  link.href = showing ? copy.url : copy.secretUrl;
  link.textContent = showing ? link.dataset.hide : link.dataset.show;
  link.hidden = false;
}
