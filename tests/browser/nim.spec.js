import { answer, button, expect, expectAccessible, expectSettled, heading, openSettings, test } from "./support/fixtures.js";
import { board, expectHeaps, take, winByHints } from "./support/nim.js";

test("the hints beat the perfect opponent, and the win is remembered @firefox", async ({ page }) => {
  await page.goto("#/nim?heaps=1,2,2");
  await winByHints(page);
  await expectAccessible(page);
  await expect(heading(page, "You win")).toBeVisible();
  await page.reload();
  await expect(heading(page, "You win")).toBeVisible();
  await expect(page.getByText("1 won, 0 lost")).toBeVisible();
});

test("a game is lost by keyboard, reviewed, and played on from the mistake", async ({ page }) => {
  await page.goto("#/nim?heaps=0,3");
  await board(page).press("ArrowDown");
  await page.keyboard.press("ArrowLeft");
  await expect(page.getByRole("status").filter({ hasText: "Take 2 from heap 2, leaving 1?" })).toBeAttached();
  await page.keyboard.press("Enter");
  await expect(heading(page, "The computer wins")).toBeVisible();
  await expect(board(page)).toBeFocused();
  await expect(page.locator(".talk")).toContainText("turned on move 1");
  await button(page, "Review").press("Enter");
  await expect(answer(page, "winning-moves")).toHaveAttribute("value", "2-3");
  await expectAccessible(page);
  for (const key of ["Enter", "Home", "Home", "Enter"]) await page.keyboard.press(key);
  await expect(heading(page, "You win")).toBeVisible();
});

test("Undo calls off a reply that is on its way", async ({ page }) => {
  await page.clock.install({ time: 0 });
  await page.goto("#/nim?heaps=3,4,5");
  await expectSettled(page);
  await page.clock.pauseAt(3_600_000);
  await take(page, 2, 1);
  await expectHeaps(page, "1,4,5");
  await button(page, "Undo").click();
  await page.clock.runFor(60_000);
  await expectHeaps(page, "3,4,5");
  await expect(heading(page, "Your move")).toBeVisible();
});

test("a setting changed in mid-game is undone by Undo and by Back", async ({ page }) => {
  await page.goto("#/nim?opponent=human");
  await take(page, 2, 1);
  await openSettings(page);
  for (const undo of [() => button(page, "Undo").click(), () => page.goBack()]) {
    await button(page, "Last counter loses").click();
    await expectHeaps(page, "3,4,5");
    await undo();
    await expectHeaps(page, "1,4,5");
  }
  await page.getByLabel("Heaps", { exact: true }).fill("3,-4");
  await expect(page.getByRole("alert")).toContainText("negative");
  await expect(page.locator("[data-answer]")).toHaveCount(0);
  await expectAccessible(page);
  await button(page, "Undo").click();
  await expectHeaps(page, "1,4,5");
});

test("dice roll on opening, survive a reload, and pay into the purse", async ({ page }) => {
  await page.goto("#/nim?dice=3x2d6&stake=0.05");
  await expect(page).toHaveURL(/heaps=.*rolled=\d-\d,\d-\d,\d-\d/);
  await expect(page.getByText("$1.57")).toBeVisible();
  const heaps = await answer(page, "heaps").getAttribute("value");
  await page.reload();
  await expectHeaps(page, heaps);
  await expectAccessible(page);

  await page.goto("#/nim?dice=d4-1&rolled=3&stake=1");
  for (let round = 0; round < 2; round += 1) {
    await take(page, 2, 1);
    await expect(page.getByText("Your purse")).toContainText(/\$1(\.00)? after 1 game/);
    await button(page, "Undo").click();
  }
});

test("a hundred large heaps are played with the stepper", async ({ page }) => {
  await page.goto(`#/nim?heaps=${Array(100).fill(1e9)}&opponent=link`);
  await page.getByRole("button", { name: "Take from heap 100," }).click();
  await page.getByLabel("How many to take").fill("999");
  await button(page, "Take more").click();
  await page.getByLabel("How many to take").press("Enter");
  await expect(heading(page, "Send the link to Player 2")).toBeVisible();
  await expect(page.locator(".copy-row code")).toContainText("moves=100-1000");
  await page.reload();
  await expect(heading(page, "Send the link to Player 2")).toBeVisible();
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await expect(heading(tab, "Send the link to Player 2")).toBeVisible();
  await button(tab, "I am Player 2").click();
  await expect(heading(tab, "Your move, Player 2")).toBeVisible();
});

test("asking for hints reveals what a challenge hides", async ({ page }) => {
  for (const [hints, name] of [["off", "Hint"], ["on", "Show hints"]]) {
    await page.goto(`#/nim?spoilers=off&hints=${hints}`);
    await button(page, name).click();
    await expect(answer(page, "outcome")).toBeVisible();
  }
});

test("a phone keeps the turn, the buttons and a new rule in sight", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 700 });
  await page.goto("#/nim?heaps=30,30,30,30,30,30");
  await button(board(page), "Take 1 from heap 4").click();
  await expect(heading(page, "Your move")).toBeInViewport();
  await expect(button(page, "Undo")).toBeInViewport();
  await openSettings(page);
  await button(page, "Marienbad").click();
  await expect(page.getByText("Whoever takes the last counter loses.")).toBeInViewport();
});

test("practice runs without storage, and its reasons wait to be asked for", async ({ page }) => {
  await page.addInitScript(() => {
    Object.defineProperty(globalThis, "localStorage", {
      get() {
        throw new Error("forbidden");
      },
    });
  });
  await page.goto("#/nim?mode=practice&spoilers=off");
  const [first, second] = (await answer(page, "heaps").getAttribute("value")).split(",");
  await take(page, Math.abs(first - second), first - second > 0 ? 1 : 2);
  await expect(heading(page, "Streak: 1")).toBeVisible();
  await expect(page.locator(".grouped")).toHaveCount(0);
  await button(page, "Show the answers").click();
  await expect(page.locator(".talk")).toContainText("every group has a partner");
  await button(page, "Next position").click();
  await expect(page.getByText("Your best is 1.")).toBeVisible();
});

test("a short phone shows the stepper, the link to send, and all of Marienbad", async ({ page }) => {
  const expectUncovered = async (target) => {
    await expect(target).toBeInViewport({ ratio: 1 });
    const isOnTop = (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    };
    await expect.poll(() => target.evaluate(isOnTop)).toBe(true);
  };
  await page.setViewportSize({ width: 375, height: 560 });
  await page.goto("#/nim?heaps=1,3,5,7&last=loses");
  await expectUncovered(button(board(page), "Take 1 from heap 4"));
  await page.goto("#/nim?heaps=100,60,45,7&opponent=link");
  await page.getByRole("button", { name: "Take from heap 1," }).click();
  await expectUncovered(button(page, "Take more"));
  await button(page, "Take 1 from heap 1").click();
  await expectUncovered(button(page, "Copy link"));
});

test("a phone shows every heap above the buttons, or names those that it does not", async ({ page }) => {
  const below = page.locator(".heaps-below");
  const gap = async () => {
    const [heap, bar] = await Promise.all([page.locator(".heap").last().boundingBox(), page.locator(".nim-buttons").boundingBox()]);
    return Math.min(bar.y, page.viewportSize().height) - heap.y - heap.height;
  };
  for (const [width, height, heaps] of [[375, 553, 3], [390, 664, 5], [390, 664, 6]]) {
    await page.setViewportSize({ width, height });
    await page.goto(`#/nim?dice=${heaps}xd6&stake=0.05`);
    await expect(page.locator(".heap")).toHaveCount(heaps);
    await expect(page.getByText("Your purse")).toBeVisible();
    await expect.poll(gap).toBeGreaterThanOrEqual(0);
    await expect(below).toBeHidden();
  }
  await page.goto("#/nim?heaps=1,2,3,4,5,6,7,8,9");
  await expect(below).toHaveText(/Heaps \d to 9/);
  await expect(below).toBeInViewport({ ratio: 1 });
  await page.locator(".below-bar").scrollIntoViewIfNeeded();
  await expect(below).toBeHidden();
});

test("a double tap on the last move leaves the result standing", async ({ page }) => {
  await page.goto("#/nim?heaps=1");
  await button(board(page), "Take 1 from heap 1").click();
  await page.locator(".nim-buttons .primary").dblclick({ position: { x: 20, y: 20 }, delay: 50 });
  await expect(heading(page, "You win")).toBeVisible();
});

test("the purse lasts through a visit to the bet", async ({ page }) => {
  await page.goto("#/nim?dice=3xd6&rolled=1,2,3&stake=0.05");
  await button(page, "Roll again").click();
  await page.goto("#/dice-nim");
  await page.getByRole("link", { name: "Roll and play" }).click();
  await expect(page.getByText("Your purse")).toContainText("2 rolls left unfinished");
});
