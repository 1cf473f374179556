import { answer, button, expect, region, test } from "./support/fixtures.js";

test("today's bet is watched and guessed, and the guess and the streak last", async ({ page }) => {
  await page.clock.setFixedTime(new Date("2026-12-31T12:00"));
  await page.goto("#/daily");
  await button(page, "Watch a game").press("Enter");
  await expect(region(page, "The bet")).toContainText(/I have won [01] of 1\./);
  await page.getByRole("slider", { name: "How often do I win?" }).fill("61");
  await button(page, "One point more").press("Enter");
  await expect(page.locator("[data-answer]")).toHaveCount(0);
  await button(page, "Lock it in").press("Enter");
  await expect(answer(page, "chance")).toHaveAttribute("value", "671/1296");

  await page.reload();
  await expect(region(page, "Answer")).toContainText("You were 10 points over");
  await expect(page.getByText("31 December 2026 · streak 1")).toBeVisible();
  await expect(button(page, "Lock it in")).toBeHidden();
  await expect(page.getByRole("link", { name: "Change the bet" })).toHaveAttribute("href", /example=de-mere/);
});
