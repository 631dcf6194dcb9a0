// The service worker. It answers only for pages and static files, and a page always tries the server first.
const SHORT_WAIT_MS = 4_000;
const LONG_WAIT_MS = 12_000;
const STALE_MS = 60 * 60 * 1000;
const SERVER_AWAY = [502, 503, 504];
const STARTS = ["/", "/app/", OFFLINE_PAGE];
// The server leads a browser through here when its player changes.
const CLEAR = "/offline/clear/";

const postedTo = new Set();
let patient = false;
let sweeping = false;

addEventListener("install", (event) => event.waitUntil(keepOfflinePage().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  if (url.origin !== location.origin) return;
  if (request.method !== "GET") {
    postedTo.add(url.pathname);
  } else if (url.pathname.startsWith("/static/")) {
    // Their names are fingerprints, so a kept file is never out of date.
    event.respondWith(keptFile(request.url).catch(() => null).then((file) => file ?? fetch(request)));
  } else if (request.mode === "navigate" && !isDownload(url)) {
    event.respondWith(navigate(event, url));
  }
});

const isDownload = (url) => /\.\w+$/.test(url.pathname);
const standsFor = (copy, path) => [copy.url.split("?")[0], copy.page].map(current).includes(current(path));

async function navigate(event, url) {
  const waitOn = patient;
  patient = false;
  if (url.pathname === CLEAR) await clear().catch(console.warn);
  const live = fetch(event.request).then(async (response) => {
    await notePlayer(response).catch(console.warn);
    return response;
  });
  event.waitUntil(live.then((response) => sweep(response, url)).catch(() => {}));
  // A browser that refuses its storage must still get the live page.
  const { copies } = await readIndex().catch(() => ({ copies: [] }));
  const kept = copies.some((copy) => standsFor(copy, url.pathname));
  const wait = kept || STARTS.includes(url.pathname) ? SHORT_WAIT_MS : LONG_WAIT_MS;
  const answer = await (copies.length && !waitOn ? within(wait, live.then(whole)) : live).catch(() => null);
  if (answer && !(copies.length && SERVER_AWAY.includes(answer.status))) return answer;
  return (await standIn(url).catch(() => null)) ?? live;
}

const within = (ms, promise) => Promise.race([promise, new Promise((resolve) => setTimeout(resolve, ms))]);

/** Poor wifi can also stall half way through a page. */
async function whole(response) {
  if (response.headers.has("Sengoku-Player")) await response.clone().blob();
  return response;
}

/** Secrets are shown only at the address that asks for them, as on the live site. */
async function standIn(url) {
  const found = (await readIndex()).copies.filter((copy) => standsFor(copy, url.pathname));
  // A battle shares its address with its pregame, which a query asks for.
  const copy = found.find((copy) => copy.url.endsWith("/copy/") !== url.searchParams.has("pregame")) ?? found[0];
  if (!copy) return keptPage(OFFLINE_PAGE);
  const query = copy.secrets ? [...new URL(copy.secretUrl, url).searchParams] : [];
  const secret = query.length && query.every(([name, value]) => url.searchParams.get(name) === value);
  return (await keptPage(secret ? copy.secretUrl : copy.url)) ?? keptPage(OFFLINE_PAGE);
}

/** While the server answers, fetches again each copy that is old, or may just have been changed or deleted. */
async function sweep(response, url) {
  if (!response.headers.has("Sengoku-Player")) return;
  const doubted = [...postedTo, ...(response.status === 404 ? [url.pathname] : [])];
  postedTo.clear();
  const { copies } = await readIndex();
  const inDoubt = (copy) => doubted.some((path) => current(path).startsWith(current(copy.page || copy.url)));
  for (const copy of copies.filter(inDoubt)) await refresh(copy);
  if (sweeping) return;
  sweeping = true;
  for (const copy of copies) if (!inDoubt(copy) && Date.now() - copy.at > STALE_MS) await refresh(copy);
  sweeping = false;
}

const refresh = (copy) => keep({ ...copy, secrets: undefined }, false).catch(() => {});

const ERRANDS = {
  async keep(copy) {
    if (copy.secrets === false) await forgetSecrets(copy.url);
    // The page may be the first that a new player opens, and have come without passing through here.
    const { player } = await readIndex();
    await keep(copy, true);
    if ((await readIndex()).player !== player) await keep({ ...copy, secrets: undefined }, true);
  },
  clear,
  list() {},
  /** The player has asked to try again, so the next page gets as long as it takes. */
  wait() {
    patient = true;
  },
};

// Every errand is answered with what is kept, whether or not it could be done.
addEventListener("message", (event) => {
  const run = async () => ERRANDS[event.data.errand](event.data.copy);
  const answer = async () => event.ports[0].postMessage((await readIndex()).copies);
  event.waitUntil(run().catch(console.warn).then(answer));
});
