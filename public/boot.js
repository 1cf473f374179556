// Starts the app, and speaks for it when it cannot load or has crashed.
// A classic script in old syntax, so that it still runs where the app does not: in an old browser,
// or when opened from a disk.
"use strict";

/** Long enough that saving the site for offline use never competes with the first answer. */
const OFFLINE_DELAY_MS = 2000;

/** A module that declares one function type, whose parameter is an `externref`. */
const WASM_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 111, 0];

/** The features that set the oldest browsers in docs/hosting.md. */
function isSupported() {
  try {
    // This also throws where the policy's 'wasm-unsafe-eval' is unknown, as in Safari 15.
    new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(WASM_PROBE)));
  } catch {
    return false;
  }
  return "MathMLElement" in window && "HTMLDialogElement" in window;
}

/**
 * A full address, since in a sandboxed frame this script may not import a relative one.
 * @param {string} name
 */
function asset(name) {
  return new URL(name, /** @type {HTMLLinkElement} */ (document.getElementById("app-script")).href);
}

function goHome() {
  // A new history entry, so that Back still leads to the visitor's link.
  history.pushState(null, "", "#/");
  location.reload();
}

/**
 * Replaces the page with one of the templates in index.html. Only the first failure is shown.
 * @param {"unsupported" | "load-failed" | "crashed"} name
 */
function showFailure(name) {
  const template = document.getElementById(name);
  if (!(template instanceof HTMLTemplateElement)) return;
  template.remove();
  document.body.textContent = "";
  document.body.append(template.content);

  /** @param {string} selector */
  const all = (selector) => document.querySelectorAll(selector);
  for (const link of all("[data-link]")) link.append(location.href);
  for (const button of all("[data-reload]")) button.addEventListener("click", () => location.reload());
  for (const button of all("[data-home]")) button.addEventListener("click", goHome);
  document.getElementsByTagName("h1")[0].focus();
}

/**
 * A Rust panic reaches JavaScript as a WebAssembly trap.
 * @param {unknown} error
 */
function isPanic(error) {
  return error instanceof WebAssembly.RuntimeError;
}

async function keepOfflineCopy() {
  const script = document.querySelector("meta[name=service-worker]");
  // Someone who only scrolls past an embedded game has not asked to keep the site.
  if (!(script instanceof HTMLMetaElement) || window.top !== window) return;
  try {
    const { saveForOffline } = await import("./offline.js");
    await saveForOffline(script.content);
  } catch {
    // Plain HTTP and some private windows have no service workers, and the site needs none.
  }
}

/**
 * Shows how much of the app has come, until it has started and its first page has come too.
 * @param {typeof import("./download.js")} downloads
 * @param {Promise<unknown>} started
 */
async function showProgress(downloads, started) {
  const arrival = /** @type {HTMLElement} */ (document.getElementById("arrival"));
  const bar = arrival.getElementsByTagName("progress")[0];
  const watch = setInterval(() => (bar.value = downloads.bytesReceived), 100);
  await Promise.allSettled([started]);
  await downloads.downloadsEnded(0);
  clearInterval(watch);
  arrival.remove();
}

/** @param {typeof import("./download.js")} downloads */
async function startApp({ fetchWasm, prefetchWasm }) {
  // The splitter's loader has no setting for how a page's pieces are fetched.
  const fetchOther = fetch;
  window.fetch = (url, options) => (url instanceof URL && url.pathname.endsWith(".wasm") ? fetchWasm(url) : fetchOther(url, options));

  const [app, wasm] = await Promise.all([import(asset("app.js").href), fetchWasm(asset("app_bg.wasm"))]);
  // This keeps the line busy while the app starts, and finds which other pieces its page needs.
  const commonPiece = document.querySelector("meta[name=common-piece]");
  if (commonPiece instanceof HTMLMetaElement) prefetchWasm(asset(commonPiece.content));
  await app.default({ module_or_path: wasm });
}

async function start() {
  addEventListener("error", ({ error }) => {
    if (isPanic(error)) showFailure("crashed");
  });
  addEventListener("unhandledrejection", ({ reason }) => {
    if (isPanic(reason)) showFailure("crashed");
  });

  try {
    /** @type {typeof import("./download.js")} */
    const downloads = await import(asset("download.js").href);
    const started = startApp(downloads);
    showProgress(downloads, started);
    await started;
  } catch (error) {
    console.error(error);
    showFailure(isPanic(error) ? "crashed" : "load-failed");
  }
  // After a failure too, since a checked copy replaces any damaged file that the browser has kept.
  setTimeout(() => {
    keepOfflineCopy();
    addEventListener("online", keepOfflineCopy);
  }, OFFLINE_DELAY_MS);
}

if (isSupported()) {
  start();
} else {
  showFailure("unsupported");
}
