// Starts the workers of src/ui/browser/pool.rs, which share one download of their WebAssembly.
import { fetchWasm, unlessStalled } from "./download.js";

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** Fetches and compiles once. After a failure, the next call tries afresh. */
function workerModule() {
  compiled ??= WebAssembly.compileStreaming(fetchWasm(new URL("worker_bg.wasm", import.meta.url)));
  compiled.catch(() => (compiled = undefined));
  return compiled;
}

/** A worker that posts a message once it is ready, or fires `error` if it cannot start. */
export function spawnWorker() {
  const worker = new Worker(new URL("worker_loader.js", import.meta.url));
  start(worker).catch(() => worker.dispatchEvent(new Event("error")));
  return worker;
}

/** @param {Worker} worker */
async function start(worker) {
  const heardFrom = new Promise((resolve) => {
    worker.addEventListener("message", resolve, { once: true });
    worker.addEventListener("error", resolve, { once: true });
  });
  worker.postMessage(await workerModule());
  await unlessStalled(heardFrom);
}
