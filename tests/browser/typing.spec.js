import {
  answer,
  button,
  expect,
  expectAccessible,
  expectLink,
  field,
  openSettings,
  region,
  test,
  unfold,
} from "./support/fixtures.js";

test("a comma in one box moves neither the caret nor the other rows @firefox", async ({ page }) => {
  await page.goto("#/streak?patterns=HHHHHH,TTTTTT");
  const [first, second] = [1, 2].map((number) => field(page, `No. ${number}’s pattern`));
  await second.press("Home");
  for (const key of ["ArrowRight", ",", "H"]) await page.keyboard.press(key);
  await expect(second).toHaveValue("T,HTTTTT");
  await expect(first).toHaveValue("HHHHHH");
  await second.fill("heads, tails, heads");
  await second.blur();
  await expectLink(page, "#/streak?patterns=HHHHHH,HTH");
  await expect(second).toHaveValue("HTH");
});

test("words are typed key by key, and a whole race takes both boxes", async ({ page }) => {
  await page.goto("#/race");
  const red = field(page, "Player 1’s pattern");
  await red.clear();
  await red.pressSequentially("HH vs TH");
  await expect(answer(page, "win-1")).toHaveAttribute("value", "1/4");
  await expect(field(page, "Player 2’s pattern")).toHaveValue("TH");
  await red.press("Enter");
  await expect(red).toHaveValue("HH");

  await page.goto("#/streak?patterns=12&flips=1&source=2d6");
  await field(page, "No. 1’s pattern").clear();
  await page.keyboard.type("7 or 11");
  await expect(answer(page, "appears")).toHaveAttribute("value", "2/9");
  await expect(field(page, "No. 1’s pattern")).toHaveValue("7 or 11");
});

test("Undo and Back lead to what there was before the typing began", async ({ page }) => {
  for (const goBack of [() => button(page, "Undo that").click(), () => page.goBack()]) {
    await page.goto("#/race?players=HTHH,HHTT,TTTT&tosses=TH");
    await field(page, "Player 1’s pattern").clear();
    await page.keyboard.type("heads or tails");
    await expectLink(page, "#/race?players=H,T&tosses=TH");
    await page.keyboard.press("Enter");
    await goBack();
    await expectLink(page, "#/race?players=HTHH,HHTT,TTTT&tosses=TH");
    await expect(field(page, "Player 1’s pattern")).toHaveValue("HTHH");
  }
});

test("in a long list, an error stands under its own row", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 720 });
  await page.goto("#/streak?patterns=2,3,4,5,6,7,8,9&source=2d6&flips=1");
  await field(page, "No. 1’s pattern").fill("22");
  await expect(page.getByRole("alert")).toBeInViewport();
  await expect(page.getByRole("alert")).toHaveText(/no total of 2d6/);
});

test("a double tap on + adds one symbol, and does not turn it over", async ({ page }) => {
  await page.goto("#/streak?patterns=HH");
  await button(page, "Lengthen No. 1").dblclick({ delay: 60 });
  await expectLink(page, "#/streak?patterns=HHH");
});

test("an error stands at its field, and each reading is a button", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 720 });
  await page.goto("#/streak?patterns=HHHHHH,TTXT");
  const playArea = region(page, "Play");
  await expect(playArea.getByRole("alert")).toBeInViewport();
  await expect(field(page, "No. 2’s pattern")).toHaveAccessibleDescription(/no side of a coin/);
  await button(playArea, "Keep HHHHHH").click();
  await expectLink(page, "#/streak?patterns=HHHHHH");
  await expectAccessible(page);
  await button(page, "Undo that").click();
  await expect(field(page, "No. 2’s pattern")).toHaveValue("TTXT");

  await field(page, "No. 2’s pattern").fill("66");
  await button(playArea, "Roll a die").click();
  await expectLink(page, "#/streak?patterns=111111,66&source=d6");
});

test("a pattern that is longer than its game offers what was meant", async ({ page }) => {
  await page.goto("#/streak?patterns=12&flips=1&source=2d6");
  await field(page, "No. 1’s pattern").fill("7, 11");
  await expect(page.getByText("is longer than the game")).toBeVisible();
  await button(page, "7 or 11").click();
  await expect(answer(page, "appears")).toHaveAttribute("value", "2/9");
});

test("patterns come back with their source, and a biased coin takes a bare chance", async ({ page }) => {
  await page.goto("#/race?players=66&source=d6");
  await openSettings(page);
  const source = page.getByRole("combobox", { name: "What is flipped" });
  for (const label of ["Fair coin", "A die"]) await source.selectOption({ label });
  await expect(field(page, "Player 1’s pattern")).toHaveValue("66");
  await source.selectOption({ label: "Biased coin" });
  await field(page, "Source").fill("60%");
  await expectLink(page, "#/race?players=TT&source=coin:3/5");
});

test("Nim blames a field that is on show", async ({ page }) => {
  await page.goto("#/nim?dice=3xd6&stake=1");
  await openSettings(page);
  await field(page, "Dice").clear();
  await expect(field(page, "Dice")).toHaveAttribute("aria-invalid", "true");
  await field(page, "Heaps").fill("3,x");
  await button(page, "Practice").click();
  await expect(field(page, "Heaps")).toHaveAccessibleDescription(/not a whole number/);
});

test("a field stays put while the board grows", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 720 });
  await page.goto("#/nim");
  await openSettings(page);
  const heaps = field(page, "Heaps");
  await heaps.click();
  await heaps.press("End");
  const top = async () => (await heaps.boundingBox()).y;
  const before = await top();
  await page.keyboard.type(",12,15,20,30", { delay: 60 });
  await expect.poll(async () => Math.abs((await top()) - before)).toBeLessThan(20);
  // With no pause, several keys fall within one frame.
  await page.keyboard.type(",9,14,21");
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await expect.poll(async () => Math.abs((await top()) - before)).toBeLessThan(20);
});

test("a typed rule gives way to a classic game's", async ({ page }) => {
  await page.goto("#/nim?take=1,3,4");
  await openSettings(page);
  await field(page, "Amounts to take").fill("2 or 3");
  await button(page, "Marienbad").click();
  await openSettings(page);
  await expect(page.getByRole("combobox", { name: "What a move may take" })).toHaveValue("any");
});

test("games and a seed wait for Simulate, and hold for every press", async ({ page }) => {
  await page.goto("#/race");
  await unfold(page, "Check by simulation");
  await page.getByText("Any number of games, or a seed").click();
  await field(page, "Seed").fill("42");
  await field(page, "Games").clear();
  await page.keyboard.type("5,000");
  await expectLink(page, "#/race");
  for (let press = 0; press < 2; press += 1) {
    await button(page, "Simulate").click();
    await expect(page.getByText("Played 5,000 games")).toBeVisible();
    await expectLink(page, "#/race?players=HTH,HHT&games=5000&seed=42");
  }
  await field(page, "Player 1’s pattern").fill("H");
  await expectLink(page, "#/race?players=H,HHT&seed=42");
  await field(page, "Player 1’s pattern").fill("HTH");
  await expectLink(page, "#/race?players=HTH,HHT&games=5000&seed=42");
});

test("typed games are stored once, and not again at each edit of the race", async ({ page }) => {
  await page.goto("#/race");
  await unfold(page, "Check by simulation");
  await page.getByText("Any number of games, or a seed").click();
  await page.evaluate(() => {
    const { setItem } = Storage.prototype;
    window.writes = 0;
    Storage.prototype.setItem = function (key, value) {
      if (key.includes("typed-run")) window.writes += 1;
      setItem.call(this, key, value);
    };
  });
  await field(page, "Games").fill("777");
  await field(page, "Player 1’s pattern").fill("HH");
  await field(page, "Player 1’s pattern").fill("HHH");
  await expectLink(page, "#/race?players=HHH,HHT");
  expect(await page.evaluate(() => window.writes)).toBe(1);
});

test("a table's games outlast Stop, and a double tap starts just one run", async ({ page }) => {
  await page.goto("#/table");
  await unfold(page, "Check by simulation");
  await page.getByText("Any number of games a cell").click();
  await field(page, "Games").fill("100000000");
  for (let run = 0; run < 2; run += 1) {
    await button(page, "Simulate").dblclick();
    await expect(page.getByText("at 100,000,000 games a cell")).toBeVisible();
    await button(page, "Stop").click();
  }
});

test("two patterns in one field become two players", async ({ page }) => {
  await page.goto("#/race");
  await field(page, "Player 1’s pattern").fill("HH vs TH");
  await field(page, "Player 1’s pattern").blur();
  await expectLink(page, "#/race?players=HH,TH");
  await expect(field(page, "Player 1’s pattern")).toHaveValue("HH");
});
