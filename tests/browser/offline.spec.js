import { expect, expectAnswer, expectSettled, test } from "./support/fixtures.js";

const NEXT_RELEASE = "assets-000000000000";

const offlineNote = (page) => page.getByRole("contentinfo").getByText("ready to work offline");

/** The folder that holds the code of the release which a tab runs. */
async function releaseOf(page) {
  const script = await page.locator("#app-script").getAttribute("href");
  return script.split("/")[0];
}

/** Replaces the host's files with a release that has none of the old one's code. */
function publishNextRelease(site) {
  const rename = (text) => String(text).replaceAll(/assets-[0-9a-f]+/g, NEXT_RELEASE);
  const renamed = [...site.files].map(([name, body]) => [
    rename(name),
    ["index.html", "service-worker.js"].includes(name) ? rename(body) : body,
  ]);
  site.files = new Map(renamed);
}

async function openRace(page) {
  await page.goto("#/race");
  await expectAnswer(page);
  return page;
}

async function visitUntilSaved(page) {
  await openRace(page);
  await expect(offlineNote(page)).toBeVisible();
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
}

/** Looks for a new release, and gives the state in which installing it ends. */
function update(page) {
  return page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting;
    while (worker.state === "installing") {
      await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
    }
    return worker.state;
  });
}

/** Starts the worker of the tab's release, which speaks first once its wasm is running. */
async function expectWorkerStarts(page) {
  const started = await page.evaluate(async () => {
    const { spawnWorker } = await import(new URL("spawn.js", document.getElementById("app-script").href));
    const worker = spawnWorker();
    return new Promise((resolve) => {
      worker.onmessage = () => resolve(true);
      worker.onerror = () => resolve(false);
    }).finally(() => worker.terminate());
  });
  expect(started, "the worker started").toBe(true);
}

async function expectReloadGives(page, release) {
  await page.reload();
  await expectAnswer(page);
  expect(await releaseOf(page)).toBe(release);
  await expectWorkerStarts(page);
}

async function savedReleases(page) {
  const names = await page.evaluate(() => caches.keys());
  return names.map((name) => name.split(" ").at(-1));
}

test("the site and its worker run offline after one visit", { tag: "@firefox" }, async ({ page, site }) => {
  await visitUntilSaved(page);
  site.network = "down";

  await page.goto("index.html?from=lesson#/race");
  await expectAnswer(page);
  await expectWorkerStarts(page);
  await expect(offlineNote(page)).toBeVisible();
  await page.goto("index.html?from=lesson#/rules?example=craps");
  await expect(page.locator('[data-answer="win-1"]')).toHaveAttribute("value", "244/495");
});

test("a browser that is never idle still saves the site", async ({ page }) => {
  await page.addInitScript(() => (window.requestIdleCallback = () => 0));
  await visitUntilSaved(page);
});

test("the footer promises nothing until the copy is whole, which a returning line completes", async ({ page, site }) => {
  const published = new Map(site.files);
  const missing = site.find("split_nim.wasm");
  site.files.delete(missing);
  await openRace(page);
  await expect.poll(() => site.requested.map(({ name }) => name)).toContain(missing);
  await expect.poll(() => page.evaluate(async () => (await navigator.serviceWorker.getRegistration())?.installing)).toBeFalsy();
  await expect(offlineNote(page)).toBeHidden();

  site.files = published;
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await expect(offlineNote(page)).toBeVisible();
});

test("the saved copy does not keep a host's wrong type for .wasm", async ({ page, site }) => {
  site.contentTypes[".wasm"] = "text/plain";
  await visitUntilSaved(page);
  const savedType = async (file) => (await caches.match(file)).headers.get("content-type");
  expect(await page.evaluate(savedType, site.find("worker_bg.wasm"))).toBe("application/wasm");
});

test("the saved copy stands in for a host that refuses or does not answer", async ({ page, site }) => {
  await visitUntilSaved(page);
  for (const network of ["overloaded", "stalled"]) {
    site.network = network;
    await page.reload();
    await expectAnswer(page);
  }
});

test("the manifest has what installing as an app needs", async ({ page, context, site }) => {
  await openRace(page);
  const devtools = await context.newCDPSession(page);
  const { errors, data } = await devtools.send("Page.getAppManifest");
  expect(errors).toEqual([]);

  const { display, icons } = JSON.parse(data);
  expect(display).toBe("standalone");
  expect(icons.map(({ sizes }) => sizes)).toEqual(expect.arrayContaining(["192x192", "512x512"]));
  for (const { src, sizes } of icons) {
    const png = site.files.get(src);
    expect(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`).toBe(sizes);
  }
});

test("a new release replaces the old without mixing their files", async ({ page: oldTab, context, site }) => {
  await visitUntilSaved(oldTab);
  const oldRelease = await releaseOf(oldTab);
  publishNextRelease(site);

  const newTab = await test.step("a new tab gets the new release at once", async () => {
    const tab = await openRace(await context.newPage());
    expect(await releaseOf(tab)).toBe(NEXT_RELEASE);
    await expect(offlineNote(tab)).toBeVisible();
    return tab;
  });

  await test.step("each tab has its own release's worker, even offline", async () => {
    site.network = "down";
    await newTab.reload();
    await expectAnswer(newTab);
    expect(await releaseOf(newTab)).toBe(NEXT_RELEASE);
    await expectWorkerStarts(newTab);
    await expectWorkerStarts(oldTab);
    expect(await savedReleases(oldTab)).toEqual([oldRelease, NEXT_RELEASE]);
  });

  await test.step("the old release is dropped once its tabs have closed", async () => {
    await oldTab.close();
    // A page outside the site's folder sees the same caches, and keeps no release in use.
    await newTab.route("/elsewhere", (route) => route.fulfill({ contentType: "text/html", body: '<link rel="icon" href="data:,">' }));
    await newTab.goto("/elsewhere");
    await expect.poll(() => savedReleases(newTab), { timeout: 40_000 }).toEqual([NEXT_RELEASE]);
    await openRace(newTab);
  });
});

const cutShort = (site, name) => site.files.set(name, site.files.get(name).slice(0, -200));

for (const [fault, spoil] of Object.entries({
  "lacks a file": (site) => site.files.delete(site.find("worker_bg.wasm")),
  "has a file cut short": (site) => cutShort(site, site.find("split_nim.wasm")),
  "has its page cut short": (site) => cutShort(site, "index.html"),
  "sends its page for a missing file": (site) => site.files.set(site.find("app.js"), site.files.get("index.html")),
  "still has the old page": (site, oldPage) => site.files.set("index.html", oldPage),
})) {
  test(`a release that ${fault} leaves the saved one working, until it is whole`, async ({ page, site }) => {
    await visitUntilSaved(page);
    const oldRelease = await releaseOf(page);
    const oldPage = site.files.get("index.html");
    publishNextRelease(site);
    const whole = new Map(site.files);
    spoil(site, oldPage);
    expect(await update(page)).toBe("redundant");

    for (const network of ["up", "down"]) {
      site.network = network;
      await expectReloadGives(page, oldRelease);
    }
    Object.assign(site, { files: whole, network: "up" });
    await expectReloadGives(page, NEXT_RELEASE);
  });
}

test("a release that is withdrawn does not stay the offline page", async ({ page, site }) => {
  await visitUntilSaved(page);
  const [oldRelease, oldFiles] = [await releaseOf(page), site.files];
  publishNextRelease(site);
  await expectReloadGives(page, NEXT_RELEASE);
  await expect(offlineNote(page)).toBeVisible();

  site.files = oldFiles;
  await expectReloadGives(page, oldRelease);
  await expect(offlineNote(page)).toBeVisible();
  site.network = "down";
  await expectReloadGives(page, oldRelease);
});

test("a saved copy that is deleted or damaged is repaired, even after a forced reload", async ({ page, context, site }) => {
  await visitUntilSaved(page);
  await page.evaluate(async (damaged) => {
    const [name] = await caches.keys();
    await caches.delete(name);
    await (await caches.open(name)).put(damaged, new Response("damaged"));
  }, site.find("worker_bg.wasm"));
  const devtools = await context.newCDPSession(page);
  await Promise.all([page.waitForEvent("load"), devtools.send("Page.reload", { ignoreCache: true })]);
  await expect(offlineNote(page)).toBeVisible();

  site.network = "down";
  await page.goto("#/nim");
  await expectAnswer(page);
  await expectReloadGives(page, await releaseOf(page));
});

test("a browser without service workers sees no error", async ({ page }) => {
  await page.clock.install();
  await page.addInitScript(() => delete Navigator.prototype.serviceWorker);
  await openRace(page);
  await expectSettled(page);
  await page.clock.runFor(60_000);
  await expectAnswer(page);
  await expect(offlineNote(page)).toBeHidden();
});

test("an embedded game installs nothing", async ({ page, site }) => {
  site.files.set("blog.html", '<link rel="icon" href="icon.svg"><iframe src="./#/race"></iframe>');
  await page.clock.install();
  await page.addInitScript(() => {
    navigator.serviceWorker.register = async () => (window.top.registered = true);
  });
  await page.goto("blog.html");
  await expectSettled(page.frameLocator("iframe"));
  await page.clock.runFor(60_000);
  expect(await page.evaluate(() => "registered" in window)).toBe(false);
});
