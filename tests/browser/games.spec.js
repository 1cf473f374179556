import { answer, button, expect, expectLink, field, test } from "./support/fixtures.js";

test("a puzzle is found, guessed under its own title, and leads to the next", async ({ page }) => {
  const heading = page.getByRole("heading", { level: 1 });
  await page.goto("#/games");
  await button(page, "Coins").click();
  await field(page, "Search the games").fill("tortoise");
  await page.getByRole("link", { name: /^The tortoise and the hare/ }).click();
  await expect(heading).toHaveText("The tortoise and the hare");
  await expect(page).toHaveTitle(/^The tortoise and the hare/);
  await expect(page.getByText("Told by Martin Gardner")).toBeVisible();
  await expect(page.locator("header a[href*=spoilers], [data-answer]")).toHaveCount(0);

  await button(page, "Guess").click();
  await expect(field(page, "Your guess")).toBeFocused();
  await page.keyboard.type("40%\n");
  await expect(answer(page, "win-1")).toHaveAttribute("value", "9/14");
  await expect(page.getByRole("link", { name: "Next: Six in a row" })).toBeVisible();

  await page.getByRole("textbox", { name: /pattern/ }).first().fill("THTT");
  await expect(heading).toHaveText("Coin race");
  await expect(page.getByText("Told by Martin Gardner")).toBeHidden();
  await expect(answer(page, "win-1")).toBeVisible();

  await page.goBack();
  await expectLink(page, "#/games?search=tortoise&only=coins");
  await expect(field(page, "Search the games")).toHaveValue("tortoise");
});
