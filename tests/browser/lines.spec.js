// Hosts that are set up wrongly, and lines that are slow, stall or fail.
import { answer, expect, expectAccessible, expectAnswer, expectSettled, test } from "./support/fixtures.js";

/** Its heat map needs the app, its page and the worker. */
const TABLE = "#/table?length=7";

/** As in public/download.js. */
const STALL_SECONDS = 8;

const tryAgain = (page) => page.getByRole("button", { name: "Try again" });
const heatMap = (page) => page.getByRole("link", { name: "Heat map" });
const timesAsked = (site, file) => site.requested.filter(({ name }) => name === site.find(file)).length;

async function expectWhole(page) {
  await expect(heatMap(page)).toBeVisible();
  await expectSettled(page);
  await expect(page.getByRole("alert")).toHaveCount(0);
}

/** Each spoils one of the host's files, and returns what restores it. */
const FAULTS = {
  missing(site, name) {
    const published = new Map(site.files);
    site.files.delete(site.find(name));
    return () => (site.files = published);
  },
  stalled(site, name) {
    site.stalledFiles = [site.find(name)];
    return () => (site.stalledFiles = []);
  },
};

test("a wrong type for .wasm does no harm", { tag: "@firefox" }, async ({ page, site }) => {
  site.contentTypes[".wasm"] = "text/plain";
  await page.goto(TABLE);
  await expectWhole(page);
});

test("a download that keeps coming is not given up, though it outlasts the wait for a stalled one", async ({ page, site }) => {
  await page.addInitScript(() => delete Navigator.prototype.serviceWorker);
  await page.goto("#/");
  await expectSettled(page);
  site.bytesPerSecond = site.files.get(site.find("worker_bg.wasm")).length / (1.25 * STALL_SECONDS);
  await page.goto(TABLE);
  await expect(heatMap(page).or(page.getByRole("alert")).first()).toBeAttached({ timeout: 100_000 });
  await expectWhole(page);
});

test("all the workers share one download", async ({ page, site }) => {
  await page.addInitScript(() => {
    Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 });
    delete Navigator.prototype.serviceWorker;
  });
  await page.goto("#/race?games=1000000000");
  await expect.poll(() => page.workers().length).toBeGreaterThan(1);
  await expect(page.getByText(/of 1,000,000,000 games|Played 1,000,000,000/).first()).toBeVisible();
  expect(timesAsked(site, "worker_bg.wasm")).toBe(1);
  expect(timesAsked(site, "app_bg.wasm"), "the app's own preload is used").toBe(1);
});

test("a stalled app is reported, and Reload recovers", async ({ page, site, allowErrors }) => {
  allowErrors(/stalled/);
  const restore = FAULTS.stalled(site, "app_bg.wasm");
  await page.goto(TABLE, { waitUntil: "commit" });
  await expect(page.getByRole("alert")).toContainText("could not load");
  restore();
  await page.getByRole("button", { name: "Reload" }).click();
  await expectWhole(page);
});

test("a stalled script leaves a note on the loading screen", async ({ page, site }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  FAULTS.stalled(site, "app.js");
  await page.goto(TABLE, { waitUntil: "commit" });
  await expect(page.getByText("Still loading")).toBeVisible();
});

for (const [fault, spoil] of Object.entries(FAULTS)) {
  for (const file of ["split_more.wasm", "worker.js", "worker_loader.js", "worker_bg.wasm"]) {
    test(`one press recovers from a ${fault} ${file}`, async ({ page, site, allowErrors }) => {
      allowErrors(/404|stalled|importScripts/);
      const restore = spoil(site, file);
      await page.goto(TABLE);
      await expect(tryAgain(page).first()).toBeVisible();
      await expect(page.locator(".pending")).toHaveCount(0);
      if (file === "worker_bg.wasm") await expectAccessible(page);
      restore();
      await tryAgain(page).last().click();
      await expectWhole(page);
    });
  }
}

test("a worker's missing wasm is reported without waiting for a stall", async ({ page, site, allowErrors }) => {
  allowErrors(/404/);
  // Only the watch for stalls sets an interval.
  await page.addInitScript(() => (window.setInterval = () => 0));
  FAULTS.missing(site, "worker_bg.wasm");
  await page.goto(TABLE);
  await expect(page.getByRole("alert").first()).toContainText("The background worker failed");
});

test("a stalled page holds up no other, and is fetched afresh on return", async ({ page, site, allowErrors }) => {
  allowErrors(/stalled/);
  const restore = FAULTS.stalled(site, "split_race.wasm");
  await page.goto("#/");
  await expect(page.getByRole("heading", { name: "Six bets with the house" })).toBeVisible();
  await page.goto("#/race");
  await expect(page.getByText("Loading…")).toBeVisible();
  await page.goto("#/nim");
  await expectAnswer(page);

  await page.goBack();
  await expect(tryAgain(page)).toBeVisible();
  restore();
  await page.goForward();
  await expect(answer(page, "heaps")).toBeAttached();
  await page.goBack();
  await expect(answer(page, "win-1")).toBeAttached();
});
