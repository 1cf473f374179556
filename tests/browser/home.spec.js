import { button, expect, expectAccessible, expectLink, heading, region, test } from "./support/fixtures.js";

const link = (page, name) => page.getByRole("link", { name });

test.beforeEach(({ page }) => page.setViewportSize({ width: 390, height: 720 }));

/** Taps something that a phone's first screen must hold. */
async function tap(target) {
  await expect(target).toBeInViewport({ ratio: 1 });
  await target.click();
}

test("a newcomer loses at Penney's game, sees why, and wins as the house @firefox", async ({ page }) => {
  await page.goto("#/");
  await expect(page.locator("[data-answer]")).toHaveCount(0);
  await expect(link(page, /^Today’s bet/)).toBeInViewport({ ratio: 1 });
  await tap(link(page, "Bet on HTH"));
  const table = region(page, "Play");
  await expect(table.getByRole("img", { name: /^HHT/ })).toBeVisible();
  await tap(button(page, "Flip"));
  await expectAccessible(page);
  await page.reload();
  await expect(button(page, "Choose again")).toBeHidden();
  await tap(button(page, "Play 20 fast"));
  await expect(table).toContainText("HHT, wins two games in three");
  await expectAccessible(page);
  await button(page, "Now you be the house").click();

  for (const customer of [1, 2, 3]) {
    await expect(heading(page, `As the house, ${customer} of 3`)).toBeVisible();
    const [first, second] = await table.getByRole("img").first().getAttribute("aria-label");
    await tap(table.getByRole("button", { name: `${second === "H" ? "T" : "H"}${first}${second}:` }));
    await expect(table).toContainText("The best choice");
    if (customer < 3) await tap(button(page, "Next customer"));
  }
  await tap(link(page, "Next: A coin each"));
  await expectLink(page, "#/bets?bet=2");
  await link(page, "Penney Arcade").click();
  await expect(page.getByText("Bet 2 of six")).toBeVisible();
  await page.goto("#/bets?bet=score");
  await expect(region(page, "Score")).toContainText("16 out of 100");
});

test("the house answers each move at Nim and at Pig", async ({ page }) => {
  await page.goto("#/bets?bet=4");
  await tap(button(page, "Going first"));
  await tap(button(page, "Take 2 from heap 1"));
  await tap(page.locator(".play-controls .primary"));
  await expect(region(page, "Play").getByRole("status")).toContainText("The house took");

  await page.goto("#/bets?bet=6");
  await tap(button(page, "A goal of 40"));
  await expect(region(page, "Play")).toContainText(/The house (banked|rolled a 1|reached)/, { timeout: 30_000 });
});

test("the footer leads to the manual, and the manual to its chapters", async ({ page }) => {
  await page.goto("#/");
  await page.getByRole("contentinfo").getByRole("link", { name: "Manual" }).click();
  await expect(heading(page, "Run a class")).toBeVisible();
  await page.getByRole("link", { name: "Mathematics", exact: true }).click();
  await expect(heading(page, "Pattern races")).toBeInViewport();
});
