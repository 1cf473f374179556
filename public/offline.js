// Has the service worker save this release, and lets the footer say when it has.
import { downloadsEnded } from "./download.js";

/** The service worker puts this in its cache after all the files of a release. */
const RECEIPT = new URL("saved", import.meta.url);

async function isSaved() {
  return (await caches.match(RECEIPT)) !== undefined;
}

/** @param {ServiceWorkerRegistration} registration */
async function install(registration) {
  // Registering again does not look for a new release.
  if (!registration.installing) await registration.update();
  const worker = registration.installing;
  while (worker?.state === "installing") {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
}

/** @param {string} script The service worker's address. */
export async function saveForOffline(script) {
  // On a slow line, what the visitor is waiting for comes first.
  await downloadsEnded();
  const registration = await navigator.serviceWorker.register(script);
  if (!(await isSaved())) await install(registration);
  if (!(await isSaved())) return;
  await navigator.serviceWorker.ready;
  document.documentElement.classList.add("saved-offline");
}
