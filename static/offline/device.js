// How pages talk to the service worker.
let registration;

/** Never settles where the browser allows no worker, so nothing that waits on it is promised. */
export const ready = new Promise((resolve) => {
  navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
  navigator.serviceWorker?.ready.then((found) => resolve((registration = found)));
});

/** Sends an errand, at once if it can, since the page may be closing. The answer is the list of copies. */
export async function ask(errand, copy) {
  if (!registration) await ready;
  const { port1, port2 } = new MessageChannel();
  registration.active.postMessage({ errand, copy }, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

// Our English is British.
const locale = document.documentElement.lang.replace(/^en$/, "en-GB");

export const when = (time) =>
  new Date(time).toLocaleString(locale, { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });
