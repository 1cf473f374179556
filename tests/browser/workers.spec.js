import { answer, expect, expectLink, test, unfold } from "./support/fixtures.js";

const COSTLY = `#/race?players=${"HTHHTHTT".repeat(4)},${"HHTHHHTT".repeat(4)}&coins=own`;

const counts = (page) => page.getByRole("group", { name: "Simulated games" }).locator("tbody td:nth-of-type(1)");

test("new input takes an old answer away at once, and cancels a costly job", async ({ page }) => {
  await page.goto(COSTLY);
  await expect(answer(page, "win-1")).toBeAttached();
  const red = page.getByRole("textbox", { name: "Player 1’s pattern" });
  const staleAnswers = await red.evaluate(async (field) => {
    field.value += "H";
    field.dispatchEvent(new Event("input", { bubbles: true }));
    // Whatever is queued ahead of this message runs before the browser paints, or a worker replies.
    for (let turn = 0; turn < 100; turn += 1) await Promise.resolve();
    return document.querySelectorAll("[data-answer]").length;
  });
  expect(staleAnswers).toBe(0);
  await red.fill("HT");
  await page.getByRole("textbox", { name: "Player 2’s pattern" }).fill("HH");
  await expect(answer(page, "win-1")).toHaveAttribute("value", "5/8");
});

test("the house says so when its worker fails, and picks after a retry", async ({ page, site, allowErrors }) => {
  allowErrors(/404/);
  const files = new Map(site.files);
  site.files.delete(site.find("worker_loader.js"));
  await page.goto("#/race?players=HTH&mode=house");
  await expect(page.getByRole("alert")).toContainText("The background worker failed");
  site.files = files;
  await page.getByRole("button", { name: "Try again" }).click();
  await expectLink(page, "#/race?players=HTH,HHT&mode=house");
});

test("a job waits for a busy worker when no other can start", async ({ page, site, allowErrors }) => {
  allowErrors(/404/);
  await page.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 4 }));
  await page.goto("#/race?players=HTH&mode=house");
  await expectLink(page, "#/race?players=HTH,HHT&mode=house");
  site.files.delete(site.find("worker_loader.js"));
  await page.goto("#/race?players=THTH,HTHH&games=2000000&seed=7");
  await expect(counts(page)).toHaveText(["1,286,466", "713,534"]);
});

for (const cores of [1, 4]) {
  test(`a seed gives its native counts with ${cores} workers`, { tag: "@firefox" }, async ({ page }) => {
    await page.addInitScript((value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }), cores);
    await page.goto("#/race?players=THTH,HTHH&games=2000000&seed=7");
    // The race's native tests hold the same figures.
    await expect(counts(page)).toHaveText(["1,286,466", "713,534"]);
  });
}

test("a billion games can be stopped, and the page answers meanwhile", async ({ page }) => {
  await page.goto("#/race?players=HTHHTHTTHH,HHTHHTHTTT");
  await unfold(page, "Check by simulation");
  await page.getByRole("combobox", { name: "How many games" }).selectOption("1000000000");
  await page.getByRole("button", { name: "Simulate", exact: true }).click();
  await expect(page.getByText(/of 1,000,000,000 games, at .* a second/)).toBeVisible();
  await page.getByRole("button", { name: "Finish" }).click();
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(page.getByText(/^Stopped after/)).toBeVisible();
  await expect(counts(page)).toHaveCount(2);
});

test("the counts of a billion games fit a phone", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 700 });
  await page.goto("#/race?players=THTH,HTHH&games=1000000000&seed=7");
  await expect(page.getByText("Played 1,000,000,000 games")).toBeVisible({ timeout: 60_000 });
  const table = page.getByRole("group", { name: "Simulated games" });
  expect(await table.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
});

test("a race that is too long, or may never end, says so instead of spinning", async ({ page }) => {
  await page.goto("#/race?players=ABRACADABRA&source=letters&games=1000");
  await expect(page.getByText("This is too long to simulate")).toBeVisible();
  await page.goto("#/race?players=H,TH,HH&ties=continue&games=1000");
  await expect(page.getByText("may never end, so it cannot be simulated")).toBeVisible();
  await expect(page.getByRole("button", { name: "Simulate", exact: true })).toBeDisabled();
});

test("a visitor's own result is judged against the exact chance", async ({ page }) => {
  await page.goto("#/race?players=HT,HH");
  await unfold(page, "Check by simulation");
  await page.getByText("Is my own result plausible?").click();
  await page.getByRole("textbox", { name: "out of" }).fill("100");
  for (const [wins, ruling] of [["60", "about 6% of runs"], ["90", "Not plausible."], ["101", "more than the 100 played"]]) {
    await page.getByRole("textbox", { name: "Wins" }).fill(wins);
    await expect(page.getByText(ruling)).toBeVisible();
  }
});
