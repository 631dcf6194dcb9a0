// The worker's store: pages and their index in one cache, and the static files that they need in another.
const PAGES = "sengoku-pages";
const FILES = "sengoku-files";
const INDEX = "/offline/index.json";
const OFFLINE_PAGE = "/offline/";
const MOST_COPIES = 30;
const GIVE_UP_MS = 20_000;

/** `copies` has the most lately opened first. `era` changes whenever they are cleared. `shelfFiles` are the offline page's. */
async function readIndex() {
  const stored = await caches.match(INDEX, { cacheName: PAGES });
  return stored ? stored.json() : { player: null, era: 0, shelfFiles: [], copies: [] };
}

/** Changes the index, then deletes whatever it no longer names. The lock also holds off an older worker. */
function change(edit) {
  return navigator.locks.request(PAGES, async () => {
    const [index, pages, files] = await Promise.all([readIndex(), caches.open(PAGES), caches.open(FILES)]);
    try {
      await edit(index, pages, files);
      index.copies = index.copies.slice(0, MOST_COPIES);
      // Pages go first, so that a full disk cannot stop them being cleared.
      await prune(pages, [INDEX, OFFLINE_PAGE, ...index.copies.flatMap(pagesOf)]);
      await pages.put(INDEX, new Response(JSON.stringify(index)));
    } finally {
      const { shelfFiles, copies } = await readIndex();
      await prune(files, [...shelfFiles, ...copies.flatMap((copy) => copy.files)]);
    }
  });
}

const pagesOf = (copy) => (copy.secrets ? [copy.url, copy.secretUrl] : [copy.url]);
/** A battle sheet may have been kept when games had other addresses. */
const current = (url) => url?.replace(/^\/pregames\//, "/games/");
const copyIn = (index, url) => index.copies.find((copy) => current(copy.url) === current(url));
const absolute = (url, base = location.origin) => new URL(url, base).href;

async function prune(cache, wanted) {
  const kept = new Set(wanted.map((url) => absolute(url)));
  for (const request of await cache.keys()) if (!kept.has(request.url)) await cache.delete(request);
}

function clear() {
  return change((index) => Object.assign(index, { copies: [], era: index.era + 1 }));
}

/** Clears the copies if the server drew this answer for another player than theirs. */
async function notePlayer(response) {
  const player = response.headers.get("Sengoku-Player");
  if (!player || player === (await readIndex()).player) return;
  await change((index) => {
    if (index.player !== player) Object.assign(index, { player, copies: [], era: index.era + 1 });
  });
}

/** Fetches a copy afresh. `opened` is true when the player has it open, which puts it last in line to be dropped. */
async function keep({ url, secretUrl, name, page, secrets }, opened) {
  [url, secretUrl, page] = [url, secretUrl, page].map(current);
  const before = await readIndex();
  const asked = Date.now();
  const chosen = secrets !== undefined;
  secrets = Boolean(secretUrl && (secrets ?? copyIn(before, url)?.secrets));
  const fetched = await Promise.all(pagesOf({ url, secretUrl, secrets }).map(fetchPage));
  const [{ response }] = fetched;
  const player = response.headers.get("Sengoku-Player");
  if (player && player !== before.player) {
    // Only an answer asked for since the last change of hands can tell of another.
    if ((await readIndex()).era === before.era) await notePlayer(response);
    return;
  }
  if (player && response.status === 404) {
    return change((index) => (index.copies = index.copies.filter((copy) => current(copy.url) !== url)));
  }
  const files = await filesOf(fetched);
  await change(async (index, pages, fileCache) => {
    const old = copyIn(index, url);
    const overtaken = old && !chosen && (old.at > asked || old.secrets !== Boolean(copyIn(before, url)?.secrets));
    if (index.era !== before.era || overtaken || !(old || opened)) return;
    await store(fetched, files, pages, fileCache);
    const copy = { url, secretUrl, name, page, secrets, at: asked, files: [...files.keys()] };
    if (opened) index.copies = [copy, ...index.copies.filter((other) => other !== old)];
    else Object.assign(old, copy);
  });
}

/** Needs no signal. The new era stops a fetch that is under way from bringing them back. */
function forgetSecrets(url) {
  return change((index) => {
    index.era += 1;
    Object.assign(copyIn(index, url) ?? {}, { secrets: false });
  });
}

async function keepOfflinePage() {
  const fetched = [await fetchPage(OFFLINE_PAGE)];
  const files = await filesOf(fetched);
  await notePlayer(fetched[0].response);
  await change(async (index, pages, fileCache) => {
    await store(fetched, files, pages, fileCache);
    index.shelfFiles = [...files.keys()];
  });
}

async function fetchPage(url) {
  const options = { headers: { "Sengoku-Copy": "1" }, redirect: "manual", signal: AbortSignal.timeout(GIVE_UP_MS) };
  const response = await fetch(url, options);
  return { url, response, html: await response.text() };
}

/** The static files that some pages need, with all that those import, by address. */
async function filesOf(fetched) {
  const files = new Map();
  async function add(url) {
    if (files.has(url) || !url.startsWith(absolute("/static/"))) return;
    files.set(url, null);
    const response = (await keptFile(url)) ?? (await fetch(url, { signal: AbortSignal.timeout(GIVE_UP_MS) }));
    if (!response.ok || response.redirected) throw new Error(`${url} answered ${response.status}`);
    const body = await response.blob();
    files.set(url, new Response(body, { headers: { "Content-Type": response.headers.get("Content-Type") } }));
    if (!/\.(css|js)$/.test(url)) return;
    // collectstatic writes each reference in double quotes, with a fingerprint.
    const references = (await body.text()).matchAll(/"([\w./-]+\.[0-9a-f]{12}\.\w+)["#]/g);
    await Promise.all([...references].map(([, reference]) => add(absolute(reference, url))));
  }
  for (const { url, response, html } of fetched) {
    // Neither a wifi's sign-in page nor an error may replace a good copy.
    if (response.status !== 200 || !html.includes('id="offline-copy"')) throw new Error(`${url} is not a copy`);
    const references = html.matchAll(/ (?:href|src)="(\/static\/[^"#]+)/g);
    await Promise.all([...references].map(([, reference]) => add(absolute(reference))));
  }
  return files;
}

async function store(fetched, files, pages, fileCache) {
  for (const [url, file] of files) if (!(await fileCache.match(url))) await fileCache.put(url, file);
  for (const { url, response, html } of fetched) {
    const headers = new Headers(response.headers);
    for (const name of ["Content-Encoding", "Content-Length", "Vary"]) headers.delete(name);
    await pages.put(url, new Response(html, { headers }));
  }
}

const keptFile = (url) => caches.match(url, { cacheName: FILES });
const keptPage = (url) => caches.match(url, { cacheName: PAGES });
