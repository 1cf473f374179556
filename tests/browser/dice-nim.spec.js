import { answer, expect, expectAccessible, openSettings, test, unfold } from "./support/fixtures.js";

test("the fair stake follows the dice and the rules", { tag: "@firefox" }, async ({ page }) => {
  await page.goto("#/dice-nim");
  await expect(answer(page, "stake")).toHaveText("40¢");

  await openSettings(page);
  await page.getByRole("button", { name: "Last counter loses" }).click();
  await expect(answer(page, "stake")).toHaveText("38.2¢");
  await expect(page.getByRole("link", { name: "{1, 1, 1}" })).toHaveAttribute("href", "#/nim?heaps=1,1,1&last=loses");

  await page.getByRole("button", { name: "Three pairs" }).click();
  await expect(answer(page, "stake")).toHaveText("$1.57");
  await expect(page.getByText("three heaps, each the sum of two six-sided dice")).toBeVisible();
  await expect(page.getByRole("link", { name: "Roll and play" })).toHaveAttribute(
    "href",
    "#/nim?dice=3x2d6&stake=0.05&last=loses",
  );
});

test("another stake shows who gains, and survives a reload", async ({ page }) => {
  await page.goto("#/dice-nim");
  await openSettings(page);
  await page.getByLabel("Second player’s stake").fill("0,50 €");
  await unfold(page, "At any other stake");
  await page.getByLabel("First player’s stake").fill("13");
  await expect(page).toHaveURL(/offer=13/);
  await page.reload();
  await expect(page.getByText("the second player gains €1 a game on average")).toBeVisible();
  await expect(page.getByRole("img", { name: "Map of the losing rolls" })).toBeVisible();
  await expectAccessible(page);
});

test("dice that read two ways are refused, and kept as typed", async ({ page }) => {
  await page.goto("#/dice-nim");
  await openSettings(page);
  await page.getByLabel("Dice for the heaps").fill("2 d6");
  await expect(page.getByRole("alert")).toContainText("Write 2d6 for one heap, or 2xd6");
  await expect(page.getByLabel("Dice for the heaps")).toHaveValue("2 d6");
  await expect(page.locator("[data-answer]")).toHaveCount(0);
  await expectAccessible(page);
});

test("a warning shows while its field is folded away", async ({ page }) => {
  await page.goto("#/dice-nim?heaps=4d6");
  await page.getByRole("button", { name: "A heap from each die: 4xd6" }).click();
  await expect(page).toHaveURL(/heaps=4xd6$/);
  await expect(page.locator(".trouble")).toHaveCount(0);
});

test("a challenge hides the working until it is revealed", async ({ page }) => {
  await page.goto("#/dice-nim?spoilers=off");
  await expect(page.getByRole("heading", { name: /^What is the chance/ })).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText(/40¢|8\/9|losing rolls/);
  await page.getByRole("button", { name: "Show the answer" }).click();
  await expect(page.getByRole("link", { name: "{1, 2, 3}" })).toBeVisible();
});

test("a new question is covered again", async ({ page }) => {
  await page.goto("#/dice-nim?spoilers=off");
  await page.getByRole("button", { name: "Show the answer" }).click();
  await expect(page.locator('[data-answer="stake"]')).toBeVisible();
  await page.getByRole("button", { name: "Three pairs" }).click();
  await expect(page.getByRole("button", { name: "Show the answer" })).toBeVisible();
  await expect(page.locator("[data-answer]")).toHaveCount(0);
});

test("a mistake in the other stake replaces only the gain", async ({ page }) => {
  await page.goto("#/dice-nim");
  await unfold(page, "At any other stake");
  await page.getByLabel("First player’s stake").fill("€3");
  await expect(page.getByRole("alert")).toContainText("Use one currency");
  await expect(page.getByText("a game on average")).toHaveCount(0);
  await expect(page.locator('[data-answer="stake"]')).toHaveAttribute("value", "2/5");
  await expectAccessible(page);
});
