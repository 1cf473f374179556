// Varying a number. What each point means, and what is said of it, is tested natively.
import { answer, button, expect, expectAccessible, expectLink, field, openSettings, region, test, unfold } from "./support/fixtures.js";

test("a race's bias has its fair point and its formula, and a tap goes to a point", async ({ page }) => {
  await page.goto("#/race?players=HT,HH&coins=own&section=bias");
  const section = region(page, "Vary a number");
  await expect(answer(page, "crossing-1")).toHaveAttribute("value", "0.586648");
  await expect(section).toContainText("So the game is even at");

  await field(section, "by").fill("0.49");
  await expect(answer(page, "win-1@0.99")).toBeAttached();
  await expect(answer(page, "win-1@0.98")).toHaveCount(0);
  await expect(answer(page, "crossing-1")).toBeVisible();
  const chart = section.locator(".sweep svg");
  await chart.click({ position: { x: (await chart.boundingBox()).width - 40, y: 60 } });
  await expectLink(page, "#/race?players=HT,HH&source=coin:99/100&coins=own&vary=source.1:0.01..0.99:0.49");
  await expect(button(section, "This game")).toBeDisabled();
  await page.goBack();
  await expect(answer(page, "win-1")).toHaveAttribute("value", "5/8");
});

test("a wrong range keeps the answer, and a range waits for its number", async ({ page }) => {
  await page.goto("#/dice-nim");
  const section = await unfold(page, "Vary a number");
  await button(section, "Vary sides: 6").press("Enter");
  await expect(answer(page, "win-1@7")).toHaveAttribute("value", "43/49");
  await expectLink(page, "#/dice-nim?heaps=3xd6&vary=heaps.2:2..20");
  await field(section, "to").fill("1");
  await expect(section.getByRole("alert")).toContainText("from low to high");
  await expect(answer(page, "win-1")).toHaveAttribute("value", "8/9");
  await expectAccessible(page);

  await openSettings(page);
  await field(page, "Dice for the heaps").fill("d6");
  await expectLink(page, "#/dice-nim?heaps=d6");
  await field(page, "Dice for the heaps").fill("2xd6");
  await expect(answer(page, "win-1@7")).toHaveAttribute("value", "6/7");
});
