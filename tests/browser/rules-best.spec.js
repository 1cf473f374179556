import { readFile } from "node:fs/promises";
import { button, expect, expectAccessible, heading, region, test, unfold } from "./support/fixtures.js";

const bestPlay = (text) => `#/rules?game=${encodeURIComponent(text)}&view=best`;
const picked = (page) => page.locator(".strategy-map").first().getByRole("status");

const NIM = `players Ann, Bob
heaps = [2, 3, 4]
take turns:
  choose heap from 1..3 where heaps[heap] > 0
  choose amount from 1..heaps[heap]
  heaps[heap] -= amount
  if sum(heaps) = 0: win`;

test("a rule waits for the reveal, and every position can be saved", async ({ page }) => {
  await page.goto("#/rules?example=paid-rerolls&view=best&spoilers=off");
  await expect(heading(page, "Best play is hidden")).toBeVisible();
  await expect(page.getByText("87")).toHaveCount(0);
  await button(page, "Show best play").click();
  await expect(page.getByText("Keep when die is 87 or more; otherwise reroll.")).toBeVisible();

  await expect(region(page, "Every position").locator("table")).toHaveCount(0);
  await unfold(page, "Every position");
  const started = page.waitForEvent("download");
  await button(page, "Download CSV: Every position").click();
  expect(await readFile(await (await started).path(), "utf8")).toContain("\r\n100,keep,100,100,1\r\n");
});

test("a map starts where the visitor is, and follows a slider, a tap and a change of axis", async ({ page }) => {
  await page.goto(bestPlay(NIM));
  const map = page.locator(".strategy-map").first();
  await expect(map).toContainText("The dot is where you are.");
  await expect(picked(page)).toContainText("heaps[1] is 2, heaps[2] is 3 and heaps[3] is 4: 3.");
  await expectAccessible(page);

  await map.getByRole("slider").first().press("Home");
  await expect(map).not.toContainText("The dot is where you are.");
  await map.locator("svg").getByText("0", { exact: true }).first().click();
  await expect(picked(page)).toContainText("is 0");
  await map.getByLabel("Up").selectOption({ label: "↑ heaps[2]" });
  await expect(map.getByRole("img")).toHaveAccessibleName("Best play by heaps[1] and heaps[2]");
});

test("Ask maps a best stop that no threshold describes", async ({ page }) => {
  await page.goto("#/ask?source=d4&flips=4&find=highest-lowest-flips/2&stop=best");
  await expect(region(page, "When to stop").getByRole("status").last()).toContainText("Best when the");
});
