import {
  answer,
  button,
  clipboard,
  expect,
  expectAccessible,
  expectLink,
  expectSettled,
  heading,
  openSettings,
  test,
} from "./support/fixtures.js";
import { board, expectHeaps, hintButton, take, winByHints } from "./support/nim.js";

test.use({ viewport: { width: 320, height: 640 } });

const talk = (page) => page.locator(".talk");
const expectNoOverflow = async (page) =>
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);

/** Opens a link, and returns a way to skip the computer's pause. */
async function openWithClock(page, link, time = "2027-01-04T12:00") {
  await page.clock.install({ time: new Date(time) });
  await page.goto(link);
  await expectSettled(page);
  return () => page.clock.runFor(1_300);
}

test("every level is cleared by its own hints, and stays cleared", async ({ page }) => {
  test.slow();
  const hurry = await openWithClock(page, "#/nim?mode=learn");
  for (let level = 1; level <= 10; level += 1) {
    await expectLink(page, `#/nim?mode=learn&level=${level}`);
    if (level > 1) {
      await winByHints(page, hurry);
      await button(page, "Next position").press("Enter");
    }
    await expectNoOverflow(page);
    await winByHints(page, hurry);
    if (level < 10) await button(page, "Next level").press("Enter");
  }
  await expect(heading(page, "You know how to win at Nim")).toBeVisible();
  await expectAccessible(page);
  const later = await page.context().newPage();
  await later.goto("#/nim?mode=learn");
  await expect(later.getByRole("button", { name: /, cleared$/ })).toHaveCount(10);
});

test("a slip shows its punishment, and a level is won by keyboard alone @firefox", async ({ page }) => {
  await page.goto("#/nim?level=1");
  const size = await answer(page, "heaps").getAttribute("value");
  await board(page).press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(talk(page)).toContainText(`The computer would take ${size - 1} from heap 1`);
  await expect(page.locator(".picked")).toHaveCount(size - 1);
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expectHeaps(page, size);
  for (const key of ["ArrowDown", "Home", "Enter", "Enter"]) await page.keyboard.press(key);
  await expect(button(page, "Next position")).toBeFocused();
  for (const key of ["Enter", "ArrowDown", "Home", "Enter"]) await page.keyboard.press(key);
  await expect(heading(page, "Level 1 cleared")).toBeVisible();
});

test("each stage of a hint is on the first screen, with the board", async ({ page }) => {
  await page.goto("#/nim?heaps=3,4,5");
  for (const [words, marks] of [
    ["You can win.", [0, 0, 0]],
    ["Look at heap 1.", [1, 0, 0]],
    ["a two has no partner", [1, 2, 0]],
    ["Take 2 from heap 1.", [1, 2, 2]],
  ]) {
    await hintButton(page).click();
    await expect(talk(page).getByText(words).first()).toBeInViewport({ ratio: 1 });
    expect(await Promise.all([".pointed", ".alone", ".advised"].map((mark) => page.locator(mark).count()))).toEqual(marks);
    await expect(heading(page, "Nim")).toBeInViewport();
  }
  await expectAccessible(page);
  await page.locator(".advised").first().click();
  await expect(page.locator(".alone")).toHaveCount(0);
});

test("on the shortest phone, the words of a hint or a slip hide no heap", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 568 });
  const expectAllInSight = async () => {
    const gap = async () => {
      const [heaps, words] = await Promise.all([board(page).boundingBox(), talk(page).boundingBox()]);
      return words.y - heaps.y - heaps.height;
    };
    await expect.poll(gap).toBeGreaterThanOrEqual(0);
    for (const part of [board(page), page.locator(".nim-buttons .lead")]) await expect(part).toBeInViewport({ ratio: 1 });
  };
  await page.goto("#/nim?level=7");
  // The key, since giving the button the focus would scroll the page before the hint does.
  for (let stage = 0; stage < 3; stage += 1) await board(page).press("h");
  await expectAllInSight();
  await page.goto("#/nim?day=2027-01-03");
  await take(page, 1, 1);
  await expect(heading(page, "That move loses")).toBeVisible();
  await expectAllInSight();
});

test("the daily puzzle takes today's date, and its result is pasted with its link", async ({ page, context, site }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const hurry = await openWithClock(page, "#/nim", "2027-01-04T23:30");
  await button(page, "Daily").click();
  await expectLink(page, "#/nim?mode=daily&day=2027-01-04");
  await expectHeaps(page, "2,7,9");
  await winByHints(page, hurry);
  await page.reload();
  await button(page, "Copy result").click();
  const [title, marks, , link] = (await clipboard(page)).split("\n");
  expect([title, link]).toEqual(["Daily Nim, 4 January 2027", `${site.url}#/nim?mode=daily&day=2027-01-04`]);
  expect(marks).toMatch(/^🟨+$/u);
  await expectNoOverflow(page);
  await page.goBack();
  await expectHeaps(page, "3,4,5");
});

test("a daily tab moves on overnight, and Daily leads back to today", async ({ page }) => {
  await openWithClock(page, "#/nim?heaps=7,8&moves=1-1,2-2", "2027-01-04T23:30");
  await button(page, "Daily").click();
  await expectLink(page, "#/nim?mode=daily&day=2027-01-04");
  await page.clock.fastForward("08:00:00");
  await expectLink(page, "#/nim?mode=daily&day=2027-01-05");
  await page.goBack();
  await expect(button(page, "Go to today’s puzzle")).toBeVisible();
  await button(page, "Daily").click();
  await expectLink(page, "#/nim?mode=daily&day=2027-01-05");
  await button(page, "Play").click();
  await expectHeaps(page, "6,6");
});

test("a challenge opens at the start of the same game", async ({ page }) => {
  await page.goto("#/nim?heaps=5&take=squares&opponent=easy&moves=1-1,1-4");
  await button(page, "Challenge a friend").click();
  await page.goto(await page.locator(".copy-row code").innerText());
  await expectLink(page, "#/nim?heaps=5&take=squares&opponent=easy");
});

test("a rule is picked in plain words, and the opponent on the board", async ({ page }) => {
  await page.goto("#/nim");
  await page.getByRole("combobox", { name: "Opponent" }).selectOption({ label: "Two players" });
  await openSettings(page);
  await page.getByRole("combobox", { name: "What a move may take" }).selectOption({ label: "Take up to twice the last move" });
  await take(page, 2, 1);
  await expectLink(page, "#/nim?heaps=20&take=double&opponent=human&moves=1-2");
  await expect(button(board(page), "Take 4 from heap 1")).toBeVisible();
  await expect(button(board(page), "Take 5 from heap 1")).toHaveCount(0);
  await expectNoOverflow(page);
});

test("the record and the best streak of the first release are still shown", async ({ page }) => {
  await page.addInitScript(() => localStorage.setItem("penney-arcade.nim.v1", "1,2,3,4,5,6,7"));
  await page.goto("#/nim");
  await expect(page.getByText("1 won, 2 lost")).toBeVisible();
  await button(page, "Practice").click();
  await expect(page.getByText("Your best is 7.")).toBeVisible();
});
