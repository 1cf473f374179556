// Keeps a whole release for offline use; docs/hosting.md explains how one replaces another.
"use strict";

// scripts/hooks/assemble-site fills these in.
const ASSETS = "%ASSETS%";
const FILES = "%FILES%".split(" ");

/** How long a poor connection may hold up the page before the saved copy is shown. */
const PATIENCE_MS = 2500;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;

// Caches belong to a whole origin, which other sites and other copies of this one may share.
const CACHE_PREFIX = `penney-arcade ${scope} `;
const CACHE = CACHE_PREFIX + ASSETS;

async function cachesNewestFirst() {
  const names = await caches.keys();
  return names.filter((name) => name.startsWith(CACHE_PREFIX)).reverse();
}

/** @param {string} file */
async function download(file) {
  const response = await fetch(file, { cache: "no-cache", priority: "low" });
  if (!response.ok) throw new Error(`The host answered ${response.status} for ${file}.`);
  // A saved copy would keep a wrong type after the host was mended.
  const type = file.endsWith(".wasm") ? "application/wasm" : response.headers.get("content-type");
  // A fresh response: some hosts redirect index.html, and a browser will not open a redirected one.
  return new Response(await response.arrayBuffer(), { headers: type ? { "content-type": type } : {} });
}

/** Saves the page after its files, so that a cache which has the page has all that the page needs. */
async function saveRelease() {
  const page = await download("index.html");
  if (!(await page.clone().text()).includes(ASSETS)) throw new Error("The host is between two releases.");

  // One at a time, or on a slow line they would take every connection from the page.
  const files = [];
  for (const file of FILES) files.push({ file, response: await download(file) });

  const cache = await caches.open(CACHE);
  await Promise.all(files.map(({ file, response }) => cache.put(file, response)));
  await cache.put(scope, page);
  // The receipt that offline.js looks for.
  await cache.put(`${ASSETS}/saved`, new Response());
}

/** Runs once no tab uses the previous service worker, and so none needs an older release. */
async function dropOtherReleases() {
  const others = (await cachesNewestFirst()).filter((name) => name !== CACHE);
  // A still newer release may be filling its cache; it will clear up in its turn.
  if (worker.registration.installing) return;
  await Promise.all(others.map((name) => caches.delete(name)));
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
 * The page comes from the host if it can, so that a new release shows at once.
 * @param {Request} request
 */
async function loadPage(request) {
  const saved = await findSaved(scope);
  const fresh = fetch(request, { cache: "no-cache" });
  if (!saved) return fresh;
  return new Promise((resolve) => {
    setTimeout(resolve, PATIENCE_MS, saved);
    fresh.then(
      (response) => resolve(response.status < 500 ? response : saved),
      () => resolve(saved),
    );
  });
}

/** @param {Request} request */
async function loadFile(request) {
  return (await findSaved(request.url)) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(saveRelease()));

worker.addEventListener("activate", (event) => {
  event.waitUntil(Promise.all([dropOtherReleases(), worker.clients.claim()]));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;

  const [path] = request.url.slice(scope.length).split(/[?#]/);
  if (path === "" || path === "index.html") {
    event.respondWith(loadPage(request));
  } else if (path.startsWith("assets-") || FILES.includes(path)) {
    event.respondWith(loadFile(request));
  }
});
