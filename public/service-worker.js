// Keeps a whole release for offline use; docs/hosting.md explains how one replaces another.
//
// Each release has a cache, which takes a file only if it has the hash that the release lists.
// Only the cache of the latest whole release holds the page. The others serve tabs that are still open.
"use strict";

// scripts/hooks/assemble-site fills this in. A release is named by the folder that holds its code.
const RELEASE = "%RELEASE%";
const ANY_RELEASE = /assets-[0-9a-f]{12}/g;

/** How long the host may hold up the page: once to send it, and once to prove a new release whole. */
const PATIENCE_MS = 2500;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const PAGE = `${scope}index.html`;

// Caches belong to a whole origin, which other sites and other copies of this one may share.
const CACHE_PREFIX = `penney-arcade ${scope} `;

async function cachesNewestFirst() {
  const names = await caches.keys();
  return names.filter((name) => name.startsWith(CACHE_PREFIX)).reverse();
}

/** @param {string} url */
async function findSaved(url) {
  for (const cacheName of await cachesNewestFirst()) {
    const response = await caches.match(url, { cacheName, ignoreVary: true });
    if (response) return response;
  }
  return undefined;
}

/**
 * @param {string} url
 * @param {AbortSignal} [signal]
 */
async function download(url, signal) {
  const response = await fetch(url, { cache: "no-cache", priority: "low", signal });
  if (!response.ok) throw new Error(`The host answered ${response.status} for ${url}.`);
  // A saved copy would keep a wrong type after the host was mended.
  const type = url.endsWith(".wasm") ? "application/wasm" : response.headers.get("content-type");
  // A fresh response: some hosts redirect index.html, and a browser will not open a redirected one.
  return new Response(await response.arrayBuffer(), { headers: type ? { "content-type": type } : {} });
}

/** @param {Blob} contents */
async function sha256(contents) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await contents.arrayBuffer()));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * The hash of each of a release's files, by address.
 * @param {string} release
 * @param {AbortSignal} [signal]
 * @returns {Promise<Map<string, string>>}
 */
async function listFiles(release, signal) {
  const url = `${scope}${release}/hashes.json`;
  const response = (await findSaved(url)) ?? (await download(url, signal));
  const hashes = Object.entries(await response.clone().json());
  await (await caches.open(CACHE_PREFIX + release)).put(url, response);
  return new Map(hashes.map(([file, hash]) => [new URL(file, url).href, hash]));
}

/**
 * Downloads a file unless it is saved and sound.
 * @param {string} release
 * @param {[string, string]} file Its address and its hash.
 * @param {AbortSignal} [signal]
 */
async function saveFile(release, [url, hash], signal) {
  const cache = await caches.open(CACHE_PREFIX + release);
  // The page is kept under the site's own address. It is hashed without the release's name, which
  // is itself a hash of the page.
  const key = url === PAGE ? scope : url;
  /** @param {Response} response */
  const isSound = async (response) => {
    const contents = await response.blob();
    return hash === (await sha256(url === PAGE ? new Blob([(await contents.text()).replaceAll(release, "")]) : contents));
  };
  const saved = await cache.match(key);
  if (saved && (await isSound(saved))) return;
  if (saved) await cache.delete(key);
  const fresh = await download(url, signal);
  if (!(await isSound(fresh.clone()))) throw new Error(`${url} is not the file that ${release} lists.`);
  await cache.put(key, fresh);
}

/**
 * Makes this the release that opens offline, fetching whatever it lacks, or else fails.
 * @param {string} release
 */
async function saveRelease(release) {
  const files = await listFiles(release);
  const others = [...files].filter(([url]) => url !== PAGE);
  // One at a time, or on a slow line they would take every connection from the page.
  for (const file of others) await saveFile(release, file);

  const cacheName = CACHE_PREFIX + release;
  const saved = await Promise.all(others.map(([url]) => caches.match(url, { cacheName })));
  if (saved.includes(undefined)) throw new Error("The cache was deleted while it was being filled.");
  await saveFile(release, [PAGE, String(files.get(PAGE))]);
  for (const name of await cachesNewestFirst()) {
    if (name !== cacheName) await (await caches.open(name)).delete(scope);
  }
}

/**
 * Whether some of a release's code turns out to be missing or damaged, in the time that there is.
 * @param {string} release
 */
async function isBroken(release) {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  try {
    const code = [...(await listFiles(release, signal))].filter(([url]) => url.startsWith(scope + release));
    await Promise.all(code.map((file) => saveFile(release, file, signal)));
    return false;
  } catch {
    return !signal.aborted;
  }
}

/** Runs once no tab uses the previous service worker, and so none needs an older release. */
async function dropOtherReleases() {
  // A still newer release may be filling its cache; it will clear up in its turn.
  if (worker.registration.installing) return;
  for (const cacheName of await cachesNewestFirst()) {
    const isNeeded = cacheName === CACHE_PREFIX + RELEASE || (await caches.match(scope, { cacheName }));
    if (!isNeeded) await caches.delete(cacheName);
  }
}

/**
 * The release that a page belongs to, unless it is cut short or is some other page.
 * @param {Response} page
 */
async function releaseOf(page) {
  const text = page.ok ? await page.clone().text() : "";
  return text.includes("</html>") ? text.match(ANY_RELEASE)?.[0] : undefined;
}

/**
 * The page comes from the host if that has a new release which works, so that it shows at once.
 * @param {Request} request
 */
async function loadPage(request) {
  const saved = await findSaved(scope);
  const fresh = fetch(request, { cache: "no-cache" });
  if (!saved) return fresh;

  const arrival = fresh.then(async (page) => ({ page, release: await releaseOf(page) })).catch(() => undefined);
  /** @type {Promise<undefined>} */
  const timeout = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const { page, release } = (await Promise.race([arrival, timeout])) ?? {};
  // The site has moved, or wants the visitor to sign in.
  if (page?.type === "opaqueredirect" || page?.status === 401) return page;
  if (!page || !release || release === (await releaseOf(saved))) return saved;
  return (await isBroken(release)) ? saved : page;
}

/** @param {Request} request */
async function loadFile(request) {
  return (await findSaved(request.url)) ?? fetch(request);
}

/** Repairs the saved release and takes on any tab that a forced reload has left out. Gives its name. */
async function checkOver() {
  await saveRelease(RELEASE);
  if (!worker.registration.waiting) await worker.clients.claim();
  return RELEASE;
}

worker.addEventListener("install", (event) => event.waitUntil(saveRelease(RELEASE)));

worker.addEventListener("activate", (event) => {
  event.waitUntil(Promise.all([dropOtherReleases(), worker.clients.claim()]));
});

worker.addEventListener("message", (event) => {
  const outcome = checkOver().catch(() => undefined);
  event.waitUntil(outcome.then((release) => event.ports[0].postMessage(release)));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;

  const [path] = request.url.slice(scope.length).split(/[?#]/);
  if (path === "" || path === "index.html") {
    event.respondWith(loadPage(request));
  } else if (/^(assets-|icon|manifest\.)/.test(path)) {
    event.respondWith(loadFile(request));
  }
});
