// The sessions' rules are tested natively. These show that the browser's history and storage carry them.
import {
  answer,
  button,
  expect,
  expectLink,
  expectSettled,
  field,
  heading,
  openSettings,
  pickFromMenu,
  region,
  test,
} from "./support/fixtures.js";

const menu = (page, name) => page.getByRole("navigation").getByRole("link", { name, exact: true }).click();

async function take(page, amount, heap) {
  await button(page.getByRole("group", { name: "Board" }), `Take ${amount} from heap ${heap}`).click();
  await page.locator(".nim-buttons .primary").press("Enter");
}

test("real flips keep their keys in place, survive a reload, and count once @firefox", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 720 });
  await page.goto("#/race?players=HHTHH,TTT");
  await pickFromMenu(page, "Enter my own");
  const heads = button(page, "It came up H");
  const place = () => heads.evaluate((key) => [key.offsetLeft, key.offsetTop]);
  const first = await place();
  for (const side of "HHTH") {
    await button(page, `It came up ${side}`).click();
    expect(await place()).toEqual(first);
  }
  await page.reload();
  await heads.click();
  await field(page, "Flips").fill("HHTH");
  await heads.click();
  await expect(page.locator(".score")).toHaveText("HHTHH 1 · TTT 0");
  await field(page, "Flips").fill("TTT");
  await page.reload();
  await expect(page.locator(".score")).toHaveText("HHTHH 0 · TTT 1");
});

test("flips stay through a change that can use them, and any other can be undone", async ({ page }) => {
  await page.goto("#/race?players=HTH,HHT&tosses=TTH");
  await openSettings(page);
  await button(page, "One shared coin").click();
  await pickFromMenu(page, "Add player");
  await expectLink(page, "#/race?players=HTH,HHT,HHH&tosses=TTH");
  for (const undo of [() => button(page, "Undo that").click(), () => page.goBack()]) {
    await button(page, "A coin each").click();
    await expectLink(page, "#/race?players=HTH,HHT,HHH&coins=own");
    await undo();
    await expectLink(page, "#/race?players=HTH,HHT,HHH&tosses=TTH");
  }
});

test("a watched game and its score outlast a typo, a reload and another page", async ({ page }) => {
  await page.goto("#/score");
  const playArea = region(page, "Play");
  await button(playArea, "Play 100").click();
  await expect(playArea).toContainText("Chips over 100 games");
  const before = await playArea.innerText();
  await openSettings(page);
  for (const text of ["100x", "10", "100"]) await field(page, "Flips").fill(text);
  await page.reload();
  await menu(page, "Nim");
  await expect(heading(page, "Your move")).toBeVisible();
  await page.goBack();
  await expect(playArea).toHaveText(before, { useInnerText: true });
});

test("a game of Nim counts once, and the same link from the menu is another", async ({ page }) => {
  await page.goto("#/nim?heaps=3,4,5&moves=1-3,2-4");
  await take(page, 5, 3);
  await button(page, "Undo").click();
  await page.reload();
  await take(page, 5, 3);
  await expect(page.getByText("1 won, 0 lost")).toBeVisible();
  await menu(page, "Coin race");
  await expect(heading(page, "Coin race")).toBeVisible();
  await page.goto("#/nim?heaps=3,4,5&moves=1-3,2-4");
  await take(page, 4, 3);
  await expect(page.getByText("1 won, 1 lost")).toBeVisible();
});

test("a win reaches another tab at once, is asked to last, and goes by link to an emptied browser", async ({ page }) => {
  await page.addInitScript(() => (navigator.storage.persist = async () => (globalThis.wasAsked = true)));
  const tab = await page.context().newPage();
  await tab.goto("#/nim");
  await page.goto("#/nim?heaps=2");
  await expect(heading(page, "Your move")).toBeVisible();
  expect(await page.evaluate(() => globalThis.wasAsked)).toBeUndefined();
  await take(page, 2, 1);
  await expect(tab.getByText("1 won, 0 lost")).toBeVisible();
  await expect.poll(() => page.evaluate(() => globalThis.wasAsked)).toBe(true);

  await heading(page, "Keep your progress").click();
  const link = await region(page, "Keep your progress").locator("code").innerText();
  await page.close();
  await tab.evaluate(() => localStorage.clear());
  await tab.goto(link);
  await expect(tab.getByText("This device now has 1 game.")).toBeVisible();
  await expectLink(tab, "#/nim?heaps=3,4,5");
});

test("half-typed dice end no game, and the purse stays in sight through a reload", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 667 });
  await page.goto("#/nim?dice=d6&rolled=3&take=2,3&stake=0.05");
  await take(page, 3, 1);
  await openSettings(page);
  await field(page, "Dice").fill("d1");
  await expect(heading(page, "A new game")).toBeVisible();
  await field(page, "Dice").fill("d6");
  await expect(heading(page, "You win")).toBeVisible();
  await page.reload();
  await page.evaluate(() => scrollTo(0, 0));
  await expect(page.getByText(/Your purse: .* after 1 game\./)).toBeInViewport();
  await expect(page.getByText("1 won, 0 lost")).toBeVisible();
});

test("a practice run goes on after playing its position", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 667 });
  await page.goto("#/nim?mode=practice");
  const [first, second] = (await answer(page, "heaps").getAttribute("value")).split(",");
  await take(page, Math.abs(first - second), first - second > 0 ? 1 : 2);
  await expect(heading(page, "Streak: 1")).toBeInViewport();
  await page.getByRole("link", { name: "Play this position" }).click();
  await expect(heading(page, "Your move")).toBeVisible();
  await page.goBack();
  await expect(heading(page, "Streak: 1")).toBeVisible();
  await page.reload();
  await expect(heading(page, "Streak: 1")).toBeVisible();
});

test("the house plays only an even bet, and says so when it has no reply", async ({ page }) => {
  await page.goto("#/race?players=HHT,H&mode=house&picks=second");
  await expectSettled(page);
  await expect(button(page, "Play 100")).toBeDisabled();
  await button(page, "Use HHH").click();
  await expect(button(page, "Play 100")).toBeEnabled();

  await page.goto("#/race?players=HTHTHTHTHTHT&coins=own&mode=house");
  await expect(page.getByText("too many replies for the house")).toBeVisible();
  await expect(page.getByText("shows its trick")).toBeHidden();
});

test("a double click is one action, except on what is meant to repeat", async ({ page }) => {
  await page.goto("#/race?players=HHHHH,TTTTT");
  await button(page, "Flip").dblclick();
  await expect(page.locator(".commentary")).toContainText("Flip 2");
  await button(page, "Finish").dblclick();
  await expect(page.locator(".score")).toHaveText(/HHHHH\s(1 · TTTTT\s0|0 · TTTTT\s1)/);
  await page.goto("#/nim?heaps=1&moves=1-1");
  await button(page, "Review").dblclick();
  await expect(heading(page, "Move 1 of 1")).toBeVisible();
});

test("two quick taps of a finger are one action, though each counts as a first click", async ({ page }) => {
  await page.goto("#/score");
  await button(page, "Finish").evaluate((finish) => {
    for (let tap = 0; tap < 2; tap += 1) {
      finish.dispatchEvent(new PointerEvent("pointerdown", { pointerType: "touch" }));
      finish.dispatchEvent(new MouseEvent("click", { detail: 1 }));
    }
  });
  await expect(page.getByText("After 1 game:")).toBeVisible();
});

for (const [fault, spoil] of Object.entries({
  full: () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  },
  blocked: () => {
    for (const area of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(globalThis, area, {
        get() {
          throw new DOMException("", "SecurityError");
        },
      });
    }
  },
  corrupt: () => (Storage.prototype.getItem = () => "%FF{,\uD800"),
})) {
  test(`storage that is ${fault} never stops play`, async ({ page }) => {
    await page.addInitScript(spoil);
    await page.goto("#/nim?heaps=2");
    await take(page, 2, 1);
    await expect(heading(page, "You win")).toBeVisible();
    for (const link of ["#/race", "#/cards"]) {
      await page.goto(link);
      await expectSettled(page);
      await button(page, "Finish").click();
      await expect(button(page, "Play 1")).toBeVisible();
    }
  });
}
