// Has the service worker save this release or repair it, and lets the footer say when it has.
import { downloadsEnded } from "./download.js";

/**
 * Waits until a service worker has been installed, or has failed to be.
 * @param {ServiceWorker | null} worker
 */
async function installed(worker) {
  while (worker?.state === "installing") {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
}

/**
 * Whether the worker, having checked its files, holds the whole of this page's release.
 * @param {ServiceWorker | null} worker
 * @returns {Promise<boolean>}
 */
async function hasThisRelease(worker) {
  if (!worker) return false;
  const { port1, port2 } = new MessageChannel();
  worker.postMessage("check", [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(import.meta.url.includes(`/${data}/`))));
}

/** @param {string} script The service worker's address. */
export async function saveForOffline(script) {
  // On a slow line, what the visitor is waiting for comes first.
  await downloadsEnded(1000);
  const registration = await navigator.serviceWorker.register(script);
  // Registering again does not look for a new release. With no line, the saved one will do.
  if (!registration.installing) await registration.update().catch(() => {});
  await installed(registration.installing);

  const isSaved = await hasThisRelease(registration.waiting ?? registration.active);
  // A tab that no worker serves, as after a forced reload, would still go to the host for its parts.
  const { serviceWorker } = navigator;
  const show = () => document.documentElement.classList.toggle("saved-offline", isSaved && !!serviceWorker.controller);
  serviceWorker.oncontrollerchange = show;
  show();
}
