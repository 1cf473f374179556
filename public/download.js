// Fetches all of the site's WebAssembly: the app, its pages and its worker.

/** How long the line may be silent before whatever waits on it has stalled. */
const STALL_SECONDS = 8;

/**
 * WebKit uses what index.html has preloaded only for such a request, and otherwise fetches it twice.
 * A sandboxed frame could not read the answer, since to it even the site is another origin.
 * @type {RequestInit}
 */
const AS_PRELOADED = { mode: "no-cors", credentials: "include" };

/** The browser's own, since boot.js puts `fetchWasm` in its place. */
const { fetch } = window;

/**
 * Every download that has been begun.
 * @type {Promise<unknown>[]}
 */
const downloads = [];

/**
 * What was fetched before it was asked for, by address.
 * @type {Map<string, Promise<Response>>}
 */
const prefetched = new Map();

/** Counted over all downloads, since one may be waiting its turn behind the others. */
export let bytesReceived = 0;

/**
 * Settles as `work` does, however long that takes, unless the line falls silent first.
 * @template T
 * @param {Promise<T>} work
 * @returns {Promise<T>}
 */
export function unlessStalled(work) {
  return new Promise((resolve, reject) => {
    let bytesSeen = bytesReceived;
    let silentSeconds = 0;
    // Ticks and not the clock, so that a phone's sleep does not count as silence.
    const watch = setInterval(() => {
      silentSeconds = bytesReceived === bytesSeen ? silentSeconds + 1 : 0;
      bytesSeen = bytesReceived;
      if (silentSeconds < STALL_SECONDS) return;
      clearInterval(watch);
      reject(new Error("A download has stalled."));
    }, 1000);
    work.then(resolve, reject).finally(() => clearInterval(watch));
  });
}

/**
 * @param {URL} url
 * @param {AbortSignal} signal
 */
async function fetchBytes(url, signal) {
  const response = await fetch(url, { signal, ...(url.origin === self.origin && AS_PRELOADED) });
  const progress = response.ok && response.clone().body?.getReader();
  if (!progress) throw new Error(`The host answered ${response.status} for ${url}.`);
  for (let part = await progress.read(); !part.done; part = await progress.read()) {
    bytesReceived += part.value.length;
  }
  return response.arrayBuffer();
}

/**
 * Fetches a file whole, as a response that can be compiled whatever type the host gave it.
 * @param {URL} url
 */
export async function fetchWasm(url) {
  const early = prefetched.get(url.href);
  prefetched.delete(url.href);
  if (early) return early;

  const request = new AbortController();
  const download = unlessStalled(fetchBytes(url, request.signal));
  downloads.push(download);
  try {
    return new Response(await download, { headers: { "content-type": "application/wasm" } });
  } finally {
    // A stalled request would keep one of the browser's few connections.
    request.abort();
  }
}

/**
 * Begins a download that `fetchWasm` will soon be asked for. A failure is forgotten.
 * @param {URL} url
 */
export function prefetchWasm(url) {
  const response = fetchWasm(url);
  prefetched.set(url.href, response);
  response.catch(() => prefetched.delete(url.href));
}

/**
 * Waits until the downloads have ended, well or badly, and this long has passed without another.
 * @param {number} milliseconds
 */
export async function downloadsEnded(milliseconds) {
  for (let begun = -1; begun < downloads.length; ) {
    begun = downloads.length;
    await Promise.allSettled(downloads);
    await new Promise((resolve) => setTimeout(resolve, milliseconds));
  }
}
