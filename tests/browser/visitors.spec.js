import { IS_THOROUGH, MISTAKES, SHOWCASE } from "./support/cases.js";
import { expect, expectAccessible, expectSettled, test } from "./support/fixtures.js";

/** 320 px is the narrowest phone, and 640 px is a 1280 px screen at 200% zoom. */
const WIDTHS = [320, 640];

// Every page shows its mistakes in the same alert.
for (const link of [...SHOWCASE, ...MISTAKES.filter((_, place) => IS_THOROUGH || place % 3 === 0)]) {
  test(`${link} is accessible and fits every screen`, async ({ page }) => {
    await page.goto(link);
    await expectSettled(page);
    await page.locator("details:not(.menu)").evaluateAll((folds) => folds.forEach((fold) => (fold.open = true)));
    await expectSettled(page);
    await expectAccessible(page);
    for (const width of WIDTHS) {
      await page.setViewportSize({ width, height: 640 });
      const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
      await expect.poll(overflow, `overflow at ${width} px`).toBeLessThanOrEqual(0);
    }
  });
}

test("the menu on a phone leads to six pages", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto("#/");
  const links = page.getByRole("navigation", { name: "Games" }).getByRole("link");
  await page.getByRole("button", { name: "Menu" }).click();
  await expect(links).toHaveCount(6);
  await expectAccessible(page);
  for (const link of await links.all()) {
    await link.click();
    await expect(links).toHaveCount(0);
    await page.getByRole("button", { name: "Menu" }).click();
    await expect(link).toHaveAttribute("aria-current", "page");
  }
});

test("the menu on a phone closes on Back", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto("#/");
  await page.getByRole("button", { name: "Menu" }).click();
  await page.getByRole("navigation").getByRole("link", { name: "Coin race" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Coin race");
  await page.getByRole("button", { name: "Menu" }).click();
  await page.goBack();
  await expect(page.getByRole("button", { name: "Menu" })).toHaveAttribute("aria-expanded", "false");
});
