import { readFileSync, readdirSync } from "node:fs";
import { expect, expectSettled, region, test, unfold } from "./support/fixtures.js";

async function open(page, link, width) {
  await page.setViewportSize({ width, height: 720 });
  await page.goto(link);
  await expectSettled(page);
}

/** How many pixels of an element's content lie beyond its edges, across and down. */
const overflow = (locator) =>
  locator.evaluate((box) => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight]);

for (const [link, action] of [
  ["#/race", "Flip"],
  ["#/race?players=HT,HH&coins=own", "Flip"],
  ["#/streak", "Flip"],
  ["#/score", "Flip"],
  ["#/cards", "Deal"],
  ["#/dice-nim", "Roll and play"],
  ["#/duel", "Roll"],
  ["#/rules?example=pig&goal=10", "Roll"],
]) {
  test(`a phone's first screen of ${link} holds the play and the answer`, async ({ page }) => {
    await open(page, link, 390);
    await expect(region(page, "Play")).toBeInViewport({ ratio: 1 });
    await expect(region(page, "Play").locator(".primary")).toHaveText(action);
    await expect(page.locator(".headline")).toBeInViewport({ ratio: 1 });
  });
}

test("the header fits wherever it shows every page", async ({ page }) => {
  await open(page, "#/duel", 896);
  await expect(page.getByRole("link", { name: "Teach" })).toBeVisible();
  expect((await overflow(page.locator("html")))[0]).toBe(0);
});

for (const link of ["#/race", "#/duel", "#/ask", "#/score"]) {
  test(`neither column of ${link} is half as long again as the other`, async ({ page }) => {
    await open(page, link, 1280);
    const [left, right] = await page.locator(".stage").evaluate((stage) => {
      const { top, left } = stage.getBoundingClientRect();
      const boxes = [...stage.children].map((part) => part.getBoundingClientRect());
      const length = (isLeft) => Math.max(...boxes.filter((box) => (box.left === left) === isLeft).map((box) => box.bottom - top));
      return [length(true), length(false)];
    });
    expect(Math.max(left / right, right / left)).toBeLessThan(1.5);
  });
}

test("the default race gives its reason on a phone's first screen, and is short", async ({ page }) => {
  await open(page, "#/race", 390);
  await expect(region(page, "Why").locator("p").first()).toBeInViewport({ ratio: 1 });
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBeLessThan(1_800);
});

test("a phone's first screen holds the whole table, with its best replies marked", async ({ page }) => {
  await open(page, "#/table", 390);
  await expect(page.locator(".heat-table")).toBeInViewport({ ratio: 1 });
  await expect(page.locator(".heat-table").getByRole("link", { name: "best reply" })).toHaveCount(8);
});

for (const width of [320, 360, 375]) {
  test(`a heap of ten keeps to one line at ${width} px`, async ({ page }) => {
    await open(page, "#/nim?heaps=3,10", width);
    const lines = (counters) => new Set(counters.map((counter) => counter.offsetTop)).size;
    await expect(page.locator(".counter")).toHaveCount(13);
    expect(await page.locator(".counter").evaluateAll(lines)).toBe(2);
  });
}

test("small heaps keep their full size, and each long one lies in a tray", async ({ page }) => {
  await open(page, "#/nim?heaps=3,4,5", 320);
  expect((await page.locator(".counter").first().boundingBox()).height).toBeGreaterThan(43.9);
  await open(page, "#/nim?heaps=8,12", 320);
  await expect(page.locator(".counters").last()).toHaveCSS("border-top-width", "1px");
});

for (const [link, width] of [
  ["#/table", 320],
  ["#/table", 390],
  ["#/table?games=1000&seed=1", 390],
  ["#/table?length=4&source=coin:2/3", 1280],
]) {
  test(`${link} shows every column at ${width} px`, async ({ page }) => {
    await open(page, link, width);
    expect(await overflow(page.locator(".heat-table"))).toEqual([0, 0]);
  });
}

test("a wider table shows arrows until its last column is in view", async ({ page }) => {
  await open(page, "#/table?length=4", 390);
  const table = page.locator(".heat-table");
  await table.scrollIntoViewIfNeeded();
  const { x, y, width } = await table.boundingBox();
  const strip = (left) => page.screenshot({ clip: { x: left, y: Math.max(y, 0) + 10, width: 10, height: 200 } });
  const blank = await strip(x - 13);
  expect((await strip(x + width - 12)).equals(blank)).toBe(false);
  await table.evaluate((box) => box.scrollTo(box.scrollWidth, 0));
  expect((await strip(x + width - 12)).equals(blank)).toBe(true);
});

test("the best replies are all in view", async ({ page }) => {
  for (const length of [3, 4]) {
    await open(page, `#/table?length=${length}`, 1280);
    const replies = await unfold(page, "Best replies");
    await expect(replies.locator("tbody tr")).toHaveCount(2 ** length);
    expect(await overflow(replies.locator(".scroller"))).toEqual([0, 0]);
  }
});

test("the colour key prints in plain colours", async ({ page }) => {
  await open(page, "#/table", 720);
  await page.emulateMedia({ media: "print" });
  const step = page.locator(".heat-scale > span").first();
  await expect(step).toBeVisible();
  await expect(step).toHaveCSS("background-color", /^rgba\(214, 84, 60/);
  await expect(step).toHaveCSS("print-color-adjust", "exact");
});

test("every dot on a large table has some length, as WebKit needs", async ({ page }) => {
  await open(page, "#/table?length=5", 1280);
  await expect(page.locator(".heat-dots")).toHaveAttribute("d", /^(M[\d. ]+h0\.1 ){32}$/);
});

test("equal curves both show", async ({ page }) => {
  await open(page, "#/race?players=HHT,HHT,TTH&vary=source.1:0.2..0.8:0.2", 1280);
  const curves = (await unfold(page, "Vary a number")).locator("path[stroke-dasharray^='0 ']");
  await expect(curves).toHaveCount(2);
});

test("the exact chance is written clear of the simulation's line", async ({ page }) => {
  await open(page, "#/race?players=HHH,THH&games=100&seed=1", 1280);
  const chart = page.locator("svg", { hasText: "exact: 7/8" });
  const label = await chart.getByText("exact: 7/8").boundingBox();
  const line = await chart.locator('path[stroke-width="2"]').boundingBox();
  expect(label.y).toBeGreaterThan(line.y + line.height);
});

test("the cards' patterns keep to one line on a phone", async ({ page }) => {
  for (const width of [320, 375, 387, 390, 412]) {
    await open(page, "#/cards", width);
    const lines = (cards) => new Set(cards.map((card) => card.getBoundingClientRect().top)).size;
    expect(await page.locator(".tokens .token-button").evaluateAll(lines), `at ${width} px`).toBe(2);
  }
});

test("large text keeps a lane's name, coins and chance apart", async ({ page }) => {
  for (const link of ["#/race?tosses=HT", "#/race?players=HHH,THH&mode=house", "#/cards"]) {
    await open(page, link, 390);
    await page.evaluate(() => (document.documentElement.style.fontSize = "200%"));
    const overlaps = (row) => {
      const boxes = [...row.querySelectorAll("strong, .token-button, .aside, .typing")].map((it) => it.getBoundingClientRect());
      const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
      return boxes.some((a, index) => boxes.slice(index + 1).some((b) => meet(a, b)));
    };
    for (const row of await page.locator(".pattern-row").all()) expect(await row.evaluate(overlaps), link).toBe(false);
  }
});

test("a long pattern prints whole", async ({ page }) => {
  const pattern = "HTHHT".repeat(13);
  await open(page, `#/race?players=${pattern},THH`, 720);
  // The lanes print only along with their chips.
  await page.getByRole("button", { name: "Play 100" }).click();
  await expect(page.locator(".chips")).toBeVisible();
  await page.emulateMedia({ media: "print" });
  await expect(page.locator(".sheet")).toContainText(pattern);
  expect(await overflow(page.locator(".sheet"))).toEqual([0, 0]);
  await expect(page.locator(".spelled")).toBeVisible();
  await expect(page.locator(".spelled")).toHaveText(pattern);
  expect(await overflow(page.locator(".tokens").first())).toEqual([0, 0]);
});

test("scripts are told how far to leave the baseline, as WebKit needs", async ({ page }) => {
  await open(page, "#/race?players=HT,HH&coins=own&section=sum", 1280);
  await expect(page.locator("msup").first()).toHaveAttribute("superscriptshift", /em$/);
  await unfold(page, "The equations");
  await expect(page.locator("msub").first()).toHaveAttribute("subscriptshift", /em$/);
});

test("the style sheets are written as older Safari reads them", () => {
  const folder = new URL("../../style/", import.meta.url);
  for (const name of readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".css"))) {
    const sheet = readFileSync(new URL(name, folder), "utf8");
    const count = (text) => sheet.split(text).length - 1;
    expect(count("text-decoration:"), `the shorthand in ${name}`).toBe(0);
    for (const property of ["user-select", "text-size-adjust", "print-color-adjust"]) {
      expect(count(`-webkit-${property}:`), `${property} in ${name}`).toBe(count(` ${property}:`));
    }
  }
});
