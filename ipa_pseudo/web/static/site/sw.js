// The static site's service worker. It keeps a copy of every file, so that the site works offline, and so that a tab
// goes on working when the files of its release have left the host. `site` puts `self.RELEASE` before this text.

/** @typedef {{ id: string, snapshot: string, page: string[], engine: string[], onDemand: string[] }} Release */

const worker = /** @type {ServiceWorkerGlobalScope & { RELEASE: Release }} */ (/** @type {unknown} */ (self));
const { RELEASE, registration } = worker;
const PATIENCE_MILLISECONDS = 2500; // with a signal too weak to answer in this time, the copy is better

/** @param {string} name */
const address = (name) => new URL(name, registration.scope).href;
const PAGE = RELEASE.page.map(address);
const EVERYTHING = [...PAGE, ...RELEASE.engine.map(address)];
// What only teachers use is never fetched unasked, but is kept once a page has fetched it.
const WORTH_KEEPING = [...EVERYTHING, ...RELEASE.onDemand.map(address)];
const LATEST = address("latest.json");
// All releases share it, as a name never has two contents. Sites in other folders of the host have their own.
const openCache = () => caches.open(`ipa-run-files ${registration.scope}`);

worker.addEventListener("install", (event) => {
  // An update must be whole before it replaces what works offline. The first worker starts at once instead, so that
  // the page downloads the engine through it.
  event.waitUntil(keepAll(registration.active ? EVERYTHING : []).then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

// A page asks for the copy to be filled in, and is answered if that completes it.
worker.addEventListener("message", (event) => {
  const { release, hasEngine } = event.data;
  if (release !== RELEASE.id) return;
  const tell = (/** @type {number} */ added) => added > 0 && event.source?.postMessage("kept");
  event.waitUntil(hasEngine ? keepAll(EVERYTHING).then(tell).then(dropOldReleases) : keepAll(PAGE));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const [path] = request.url.split(/[?#]/);
  if (request.method !== "GET") return;
  if (request.mode === "navigate") {
    if (path === registration.scope || path === address("index.html")) event.respondWith(newestPage(request));
  } else if (path === LATEST) event.respondWith(latestKnown(event));
  else event.respondWith(copyOrDownload(event));
});

/** @param {Request} request */
async function newestPage(request) {
  const download = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS));
  const response = await Promise.race([download.catch(() => undefined), late]);
  if (response instanceof Response && response.status < 500) return response;
  const copy = await (await openCache()).match(address(RELEASE.snapshot));
  // Made anew, because a navigation refuses a response that was redirected, as hosts that drop `.html` do.
  return copy ? new Response(copy.body, { headers: { "Content-Type": "text/html; charset=utf-8" } }) : download;
}

/** Once a key is known to have changed, going offline does not make it good again. @param {FetchEvent} event */
async function latestKnown(event) {
  const cache = await openCache();
  const response = await fetch(event.request).catch(() => undefined);
  if (!response || !isSound(LATEST, response)) return (await cache.match(LATEST)) ?? Response.json(null);
  event.waitUntil(cache.put(LATEST, response.clone()));
  return response;
}

/** @param {FetchEvent} event */
async function copyOrDownload(event) {
  const { request } = event;
  const cache = await openCache();
  const copy = await cache.match(request.url, { ignoreVary: true });
  if (copy && request.cache !== "reload") return copy; // a reload suspects the copy, which is then only the last resort
  const response = await fetch(request).catch(() => Response.error());
  if (!isSound(request.url, response)) return copy ?? response;
  if (WORTH_KEEPING.includes(request.url)) event.waitUntil(cache.put(request.url, response.clone()));
  return response;
}

/** Resolves to how many were missing. @param {string[]} urls */
async function keepAll(urls) {
  const cache = await openCache();
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  const missing = urls.filter((url) => !kept.has(url));
  await Promise.all(
    missing.map(async (url) => {
      const response = await fetch(url);
      if (!isSound(url, response)) throw new Error(`${response.status} ${url}`);
      await cache.put(url, response);
    }),
  );
  return missing.length;
}

/** Some hosts answer for a missing file with their home page. @param {string} url @param {Response} response */
function isSound(url, response) {
  return response.ok && (url.endsWith(".html") || !response.headers.get("Content-Type")?.startsWith("text/html"));
}

/** Only when the tab that asked is the only one, as another may be of an old release. */
async function dropOldReleases() {
  const cache = await openCache();
  const old = (await cache.keys()).filter(({ url }) => url !== LATEST && !WORTH_KEEPING.includes(url));
  const tabs = await worker.clients.matchAll({ type: "window" });
  if (tabs.length > 1 || registration.installing || registration.waiting) return;
  await Promise.all(old.map((request) => cache.delete(request)));
}
