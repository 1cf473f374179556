// Starts the workers of src/ui/browser/pool.rs, which share one download of their WebAssembly.
import { fetchModule, unlessStalled } from "./download.js";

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
  worker.postMessage(await fetchModule(new URL("worker_bg.wasm", import.meta.url)));
  await unlessStalled(heardFrom);
}
