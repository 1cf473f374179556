import { button, clipboard, expect, expectLink, field, heading, region, test, unfold } from "./support/fixtures.js";

test.use({ viewport: { width: 390, height: 720 } });

const linkTo = (rules, keys = "") => `#/rules?game=${encodeURIComponent(rules)}&${keys}`;
const moves = (page) => page.evaluate(() => new URLSearchParams(location.hash.split("?")[1]).get("moves"));

const COUNTERS = `players Ann, Bob
counters = 6
take turns:
  choose taken from 1..min(counters, 3)
  counters -= taken
  if counters = 0: win`;

test("Pig is played to its end from a link, and a new goal begins a new game @firefox", async ({ page }) => {
  await page.goto("#/rules?example=pig&goal=8");
  const play = region(page, "Play");
  await expect(button(play, "Roll")).toBeInViewport();
  const next = play.getByRole("button", { name: /^(Roll|Play again)$/ });
  while ((await next.innerText()) === "Roll") {
    const before = await moves(page);
    await next.press("Enter");
    await expect.poll(() => moves(page)).not.toBe(before);
  }
  await expect(play).toContainText(/Games won: (You 1, Computer 0|You 0, Computer 1)\./);
  await page.reload();
  await expect(play.getByRole("heading")).toHaveText(/wins?/);
  await field(page, "goal").fill("12");
  await expectLink(page, "#/rules?goal=12");
  await expect(button(play, "Roll")).toBeVisible();
});

test("a slip is punished, reviewed and undone, and the hint then wins", async ({ page }) => {
  await page.goto(linkTo(COUNTERS));
  await button(page, "1").click();
  await expect(page.getByText("Your chance from here: 0%")).toBeVisible();
  await button(page, "3").click();
  await expect(heading(page, "Computer wins")).toBeVisible();
  await expect(await unfold(page, "Review of this game")).toContainText("“1” in place of “2”, which cost 100%");
  await button(page, "Undo").click();
  await expect.poll(() => moves(page)).toBe("1-1");
  await button(page, "Undo").click();
  await button(page, "Hint").click();
  await expect(page.locator(".hinted")).toHaveText("2");
});

test("a handful is chosen by tapping its dice", async ({ page }) => {
  await page.goto(linkTo("dice = roll 3d6\nchoose kept from subsets(dice)\nmaximise sum(kept)", "moves=5.2.5"));
  await button(page, "5").last().click();
  await button(page, "2").click();
  await button(page, "Kept: 2 5").click();
  await expect(region(page, "Play")).toContainText("sum(kept): 7.");
});

test("a friend is sent the game in their own seat", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(linkTo(COUNTERS, "opponent=link"));
  await button(page, "3").click();
  await button(region(page, "Play"), "Copy link").click();
  await expect(page.getByText("Copied")).toBeVisible();
  await page.goto(await clipboard(page));
  await button(page, "3").press("Enter");
  await expect(heading(page, "You win!")).toBeVisible();
});

test("a game with no choices is watched, or played a hundred times", async ({ page }) => {
  await page.goto("#/rules?example=craps&moves=2.3");
  await expect(page.getByText("Your chance from here: 40%")).toBeVisible();
  await button(page, "Finish").click();
  await expect(button(page, "New game")).toBeVisible();
  await button(page, "Play 100").click();
  await expect(page.getByText(/You won \d+ of 101 games/)).toBeVisible();
});
