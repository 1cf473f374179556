import { answer, button, expect, expectAccessible, openSettings, region, test, unfold } from "./support/fixtures.js";

const playArea = (page) => region(page, "Play");
const press = (page, name) => playArea(page).getByRole("button", { name, exact: true }).click();

test("a streak follows its flips, and says where it passes one half @firefox", async ({ page }) => {
  await page.goto("#/streak");
  await openSettings(page);
  await page.getByLabel("Flips", { exact: true }).fill("20");
  await expect(answer(page, "appears")).toHaveAttribute("value", "32751/131072");
  await expect(page.getByText("more likely than not from 44 flips on")).toBeVisible();
  await expect(page).toHaveURL(/#\/streak\?patterns=HHHHH&flips=20$/);
  await press(page, "Play 100");
  await expect(playArea(page)).toContainText(/A match in \d+ of 100 games/);
  await expectAccessible(page);
});

test("too many flips are refused with the limit, and the longest game plays", async ({ page }) => {
  await page.goto("#/streak?patterns=T&source=coin:1&flips=10001");
  await expect(page.getByRole("alert")).toContainText("“10001” is past the limit of 10,000");
  await expect(page.locator("[data-answer]")).toHaveCount(0);
  await page.getByLabel("Flips", { exact: true }).fill("10000");
  await press(page, "Finish");
  await expect(playArea(page).getByRole("status")).toContainText("No match in 10,000 flips.");
});

test("a game for points is watched by keyboard", async ({ page }) => {
  await page.goto("#/score?players=HH,HT&flips=3&source=coin:1");
  const flip = playArea(page).getByRole("button", { name: "Flip" });
  await flip.focus();
  for (const said of ["Flip 1 of 3: H.", "A point to HH.", "HH won by 2 points to 0."]) {
    await page.keyboard.press("Enter");
    await expect(playArea(page).getByRole("status")).toContainText(said);
  }
  await expect(playArea(page).getByRole("button", { name: "New game" })).toBeFocused();
});

test("the reason that HT wins waits until the answer is shown", async ({ page }) => {
  await page.goto("#/score?players=HH,HT&flips=10&spoilers=off");
  await press(page, "Finish");
  await expect(page.getByRole("heading", { name: "Why" })).toHaveCount(0);
  await page.getByRole("button", { name: "Show the answer" }).click();
  await expect(answer(page, "win-2")).toHaveAttribute("value", "29/64");
  await expect(page.getByText("cannot overlap itself")).toBeVisible();
  await expectAccessible(page);
});

test("cards are turned over, dealt and simulated", async ({ page }) => {
  await page.goto("#/cards?players=BRB,BBB&deck=5,7");
  await page.getByRole("button", { name: "B, place 3 of Player 2: turn over" }).click();
  await expect(answer(page, "win-2")).toHaveAttribute("value", "235/396");
  await press(page, "Finish");
  await expect(playArea(page).locator(".flips .playing-card")).toHaveCount(12);
  await expect(playArea(page).locator(".flips .playing-card.red")).toHaveCount(5);
  await button(await unfold(page, "Check by simulation"), "Simulate").click();
  await expect(page.getByText("Played 1,000,000 games")).toBeVisible();
  await expectAccessible(page);
});

test("each of the three pages follows another", async ({ page }) => {
  for (const [link, name] of [
    ["#/streak", "appears"],
    ["#/score", "tie"],
    ["#/cards", "win-1"],
    ["#/streak", "appears"],
  ]) {
    await page.goto(link);
    await expect(answer(page, name)).toBeVisible();
    await press(page, "Finish");
  }
});
