import { answer, button, download, expect, expectAccessible, openSettings, test, unfold } from "./support/fixtures.js";

const readout = (page) => page.locator(".heat-readout");
const simulated = (page) => page.locator(".heat-table small");

test("the keyboard walks the table to a race", { tag: "@firefox" }, async ({ page }) => {
  await page.goto("#/table");
  await expect(answer(page, "opening")).toHaveAttribute("value", "HTH,HTT,THH,THT");
  await page.getByRole("link", { name: "7/8 , best reply" }).first().focus();
  await page.keyboard.press("ArrowDown");
  await expect(readout(page)).toContainText(/Against HHT, the reply THH wins\D+3\/4/);
  await page.keyboard.press("Enter");
  await expect(answer(page, "win-2")).toHaveAttribute("value", "3/4");
});

test("the largest table reads out exact cells", async ({ page }) => {
  await page.goto("#/table?length=8");
  const map = page.getByRole("link", { name: "Heat map" });
  await map.focus();
  await expect(readout(page)).toContainText(/THHHHHHH wins\D+255\/256/);
  await page.keyboard.press("End");
  await expect(readout(page)).toContainText(/TTTTTTTT wins\D+1\/2/);
  await map.click({ position: { x: 1, y: 1 } });
  await expect(page).toHaveURL(/#\/race\?players=HHHHHHHH,HHHHHHHH/);
});

test("a simulation fills every cell, and its link repeats it", async ({ page }) => {
  await page.goto("#/table");
  await button(await unfold(page, "Check by simulation"), "Simulate").click();
  await expect(page.getByText("how often the reply won in 10,000 games")).toBeVisible();
  await expect(simulated(page).nth(4)).toHaveText(/^8\d\.\d%$/);
  const counts = await simulated(page).allTextContents();
  await expectAccessible(page);
  await page.reload();
  await expect(simulated(page)).toHaveText(counts);
});

test("a long simulation can be stopped", async ({ page }) => {
  await page.goto("#/table?length=4&games=1000000000");
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(page.getByText(/^Stopped\./)).toBeVisible();
});

test("one length against another downloads as CSV and SVG", async ({ page }) => {
  await page.goto("#/table");
  await openSettings(page);
  await page.getByLabel("Replier’s length").selectOption("4");
  for (const [format, expected] of [
    ["CSV", /HHH,TTHH,0\.58\d+,7,12/],
    ["SVG", />7\/12</],
  ]) {
    expect(await download(page, format, "Matchup table")).toMatch(expected);
  }
});

test("a table of dice downloads with its patterns and odds unguarded", async ({ page }) => {
  await page.goto("#/table?length=2&source=d6&coins=own");
  await unfold(page, "Best replies");
  const csv = await download(page, "CSV", "Best replies");
  expect(csv).toMatch(/^11,.*,41,76,41 to 35\r$/m);
  expect(csv).not.toContain("'");
});

test("a larger source shortens the patterns, and too long a length is refused", async ({ page }) => {
  await page.goto("#/table");
  await openSettings(page);
  await page.getByLabel("What is flipped").selectOption("letters");
  await expect(page).toHaveURL(/length=1&source=letters/);
  await expect(page.getByRole("link", { name: "Heat map" })).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel("Opener’s length").selectOption("2");
  await expect(page.getByRole("alert")).toContainText("676 patterns, and the limit is 256");
  await expect(page.locator("[data-answer]")).toHaveCount(0);
});
