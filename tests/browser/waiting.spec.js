// What a visitor sees while code is on its way, or an answer is being worked out.
import { GAME_PATHS } from "./support/cases.js";
import { answer, button, expect, expectAccessible, expectSettled, region, test, unfold } from "./support/fixtures.js";

const COSTLY = "#/score?players=HHHHHHHHHH,TTTTTTTTTT&flips=1000&source=coin:511/1023";

const packsAsked = (site) => site.requested.map(({ name }) => name.match(/page_\w+/)?.[0]).filter(Boolean);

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

for (const path of ["", ...GAME_PATHS]) {
  test(`#/${path} fetches its own pack, once, while the app is still on its way`, async ({ page, site }) => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await page.route("**/app_bg.wasm", (route) => held.then(() => route.continue()));
    await page.goto(`#/${path}`, { waitUntil: "commit" });
    await expect.poll(() => page.getByRole("progressbar").evaluate((bar) => bar.position)).toBeGreaterThan(0);
    release();
    await expectSettled(page);
    expect(packsAsked(site).filter((pack) => pack !== "page_racing")).toHaveLength(1);
  });
}

test("a race gives its answer before its play has arrived, and keeps it in place", async ({ page }) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/page_racing.wasm", (route) => held.then(() => route.continue()));
  await page.setViewportSize({ width: 390, height: 720 });
  await page.goto("#/race?players=HHH,THH");
  await expect(answer(page, "win-2")).toHaveAttribute("value", "7/8");
  await expectAccessible(page);
  const early = await answer(page, "win-2").boundingBox();
  release();
  await expect(button(page, "Flip")).toBeEnabled();
  expect(Math.abs((await answer(page, "win-2").boundingBox()).y - early.y)).toBeLessThan(8);
});

for (const keys of ["spoilers=off", "mode=house", "embed=puzzle"]) {
  test(`with ${keys}, no answer comes ahead of the play`, async ({ page }) => {
    const asked = page.waitForRequest("**/page_racing.wasm");
    await page.route("**/page_racing.wasm", () => {});
    await page.goto(`#/race?players=HHH,THH&${keys}`);
    await asked;
    await expect(page.locator("main > .pending")).toBeVisible();
    await expect(page.locator("[data-answer]")).toHaveCount(0);
  });
}

test("an estimate stands in for a costly answer, and the working waits for that", async ({ page }) => {
  await page.addInitScript(recordJobs);
  await page.goto(COSTLY);
  await expect(region(page, "Answer")).toContainText(/Blue wins about 30% of games\s*An estimate/);
  await expect(page.locator("[data-answer]")).toHaveCount(0);
  await expectSettled(page);
  await expect(region(page, "Answer")).toContainText("Blue wins ≈ 29.68% of games");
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
  expect((await jobs()).filter((name) => /REPLIES|BIAS/.test(name))).toEqual([]);
  await unfold(page, "Best replies");
  await expect.poll(jobs).toContain("REPLIES");
});
