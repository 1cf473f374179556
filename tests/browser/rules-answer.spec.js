import { answer, button, clipboard, expect, expectLink, field, region, test } from "./support/fixtures.js";

const linkTo = (rules, keys = "") => `#/rules?game=${encodeURIComponent(rules)}&${keys}`;

test("a setting keeps its field and the old answer while it is wrong", async ({ page }) => {
  await page.goto(linkTo("let sides = 6 from 4 to 8\nfind d(sides) > 3", "view=best"));
  await expect(answer(page, "find-1@8")).toHaveAttribute("value", "5/8");
  await expect(region(page, "Why").getByRole("slider")).toBeVisible();
  await field(page, "sides").fill("");
  await expect(field(page, "sides")).toHaveAttribute("aria-invalid", "true");
  await expect(page.locator(".old")).toContainText("one game in two");
  await expect(page.locator("[data-answer]")).toHaveCount(0);
  await page.keyboard.type("12");
  await expect(answer(page, "find-1")).toHaveAttribute("value", "3/4");
});

test("long work shows its progress, stops when cancelled, and starts again", async ({ page }) => {
  await page.goto("#/rules?example=pig&goal=400&view=rules");
  await expect(region(page, "Answer")).toContainText(/[\d,]+ positions so far/);
  await button(page, "Cancel").click();
  await expect.poll(() => page.workers().length).toBe(0);
  await button(page, "Start again").click();
  await expect(button(page, "Cancel")).toBeVisible();
  await field(page, "goal").fill("2");
  await expect(answer(page, "win-1")).toHaveAttribute("value", "6/7");
});

test("broken rules lead to their text, and any text survives being shared", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const rules = "# 🎲 A+B & 100% #1\nfind d6 > 4 # Is it?";
  await page.goto(linkTo("find score"));
  await button(page, "Open the rules").click();
  await expectLink(page, "#/rules?game=find%20score&view=rules");
  await page.locator("textarea").fill(rules);
  await button(page, "Share").click();
  await expect(page.getByText("Copied")).toBeVisible();
  const friend = await context.newPage();
  await friend.goto(await clipboard(page));
  await expect(button(friend, "Play")).toHaveAttribute("aria-pressed", "true");
  await button(friend, "Rules").click();
  await expect(friend.locator("textarea")).toHaveValue(rules);
});

test("a hidden answer is guessed, and then checked by simulation", async ({ page }) => {
  await page.goto(linkTo("if d6 > 4: win", "spoilers=off&games=1000&seed=1"));
  await expect(region(page, "Answer")).toContainText("What is the chance that you win?");
  await expect(page.locator("[data-answer]")).toHaveCount(0);
  await field(page, "Your guess").fill("1/3");
  await button(page, "Show the answer").click();
  await expect(page.getByText("Exactly right!")).toBeVisible();
  await expect(page.getByText("Over 1,000 games, the share was")).toBeVisible();
});
