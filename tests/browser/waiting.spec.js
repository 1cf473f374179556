// What a visitor sees while code is on its way, or an answer is being worked out.
import { answer, expect, expectSettled, region, test, unfold } from "./support/fixtures.js";

const COSTLY = "#/score?players=HHHHHHHHHH,TTTTTTTTTT&flips=1000&source=coin:511/1023";

/** Runs in the page: lists the jobs that are sent to workers, and whether an answer was on show by then. */
function recordJobs() {
  const post = Worker.prototype.postMessage;
  window.jobs = [];
  Worker.prototype.postMessage = function (message) {
    if (message instanceof Uint8Array) {
      const [name] = new TextDecoder().decode(message.subarray(1, 1 + message[0])).match(/[A-Z_]+$/);
      window.jobs.push({ name, isAnswered: document.querySelector("[data-answer]") !== null });
    }
    post.call(this, message);
  };
}

test("a bar shows how much of the app has come", async ({ page, site }) => {
  site.stalledFiles = [site.find("app_bg.wasm")];
  await page.goto("#/race", { waitUntil: "commit" });
  await expect.poll(() => page.getByRole("progressbar").evaluate((bar) => bar.position)).toBeGreaterThan(0);
});

test("the bar goes on while the page comes, and no other page is fetched", async ({ page, site }) => {
  site.stalledFiles = [site.find("split_nim.wasm")];
  await page.goto("#/nim");
  await expect(page.getByText("Loading…")).toBeVisible();
  const core = site.files.get(site.find("app_bg.wasm")).length;
  await expect.poll(() => page.getByRole("progressbar").evaluate((bar) => bar.value)).toBeGreaterThan(core);
  expect(site.requested.map(({ name }) => name).filter((name) => name.includes("/split_"))).toEqual(site.stalledFiles);
});

test("an estimate stands in for a costly answer, and the working waits for that", async ({ page }) => {
  await page.addInitScript(recordJobs);
  await page.goto(COSTLY);
  await expect(region(page, "Answer")).toContainText(/TTTTTTTTTT wins about 30% of games\s*An estimate/);
  await expect(page.locator("[data-answer]")).toHaveCount(0);
  await expectSettled(page);
  await expect(region(page, "Answer")).toContainText("TTTTTTTTTT wins ≈ 29.68% of games");
  await expect(page.locator(".estimate")).toHaveCount(0);
  expect(await page.evaluate(() => window.jobs)).toEqual([{ name: "SUMMARY", isAnswered: false }, { name: "WHY", isAnswered: true }, { name: "CHART", isAnswered: true }]);
});

test("hiding the answers hides an estimate too", async ({ page }) => {
  await page.goto(COSTLY);
  await expect(page.locator(".estimate")).toBeVisible();
  await page.getByRole("switch", { name: "Hide answers" }).click();
  expect(await page.locator(".estimate").count()).toBe(0);
});

test("a large race's replies are not worked out until their section is opened", async ({ page }) => {
  await page.addInitScript(recordJobs);
  const jobs = () => page.evaluate(() => window.jobs.map(({ name }) => name));
  await page.goto("#/race?players=HTHHTHTTHH,HHTHHTHTTT");
  await expect(answer(page, "length-variance")).toBeAttached();
  await expectSettled(page);
  expect((await jobs()).filter((name) => /REPLIES|BIAS|POINT/.test(name))).toEqual([]);
  await unfold(page, "Best replies");
  await expect.poll(jobs).toContain("REPLIES");
});
