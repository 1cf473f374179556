import {
  answer,
  button,
  expect,
  expectAccessible,
  expectLink,
  expectSettled,
  field,
  heading,
  region,
  test,
  unfold,
} from "./support/fixtures.js";

const expectValue = (page, name, value) => expect(answer(page, name)).toHaveAttribute("value", value);

test("a face is edited on its die, and the grid follows", { tag: "@firefox" }, async ({ page }) => {
  await page.goto("#/duel");
  await expectValue(page, "win-1", "2/3");
  await expect(page.getByRole("img", { name: "Every pair of faces" })).toBeVisible();

  await field(page, "Face 1 of Player 1").click();
  await page.keyboard.type("-");
  await expectValue(page, "win-1", "2/3");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("12");
  await expectValue(page, "win-1", "5/6");
  await expect(region(page, "Why")).toContainText("0·4·12 in 30 and All-3 in 6");
  await page.keyboard.type("x");
  await expect(page.getByRole("alert")).toContainText("A face is a whole number");
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Tab");
  await expect(field(page, "Face 1 of Player 1")).toHaveValue("12");
  await expectLink(page, "#/duel?players=d%7B12,0,4,4,4,4%7D,d%7B3,3,3,3,3,3%7D");
});

test("any dice are typed key by key, and the field keeps its place and its text", async ({ page }) => {
  await page.goto("#/duel?players=2d6,15");
  await expectSettled(page);
  const dice = field(page, "Player 1’s dice");
  const place = await dice.boundingBox();
  await dice.fill("");
  await page.keyboard.type("d2");
  expect(await dice.boundingBox()).toEqual(place);
  await page.keyboard.type("0+5 with advantage");
  await expect(dice).toHaveValue("d20+5 with advantage");
  await expect(heading(page, "2d20kh1+5 beats 15 on three rolls in four")).toBeVisible();
  await page.keyboard.press("Enter");
  await expect(dice).toHaveValue("2d20kh1+5");

  await dice.fill("");
  await page.keyboard.type("max(d6, d8) vs 2d4, 3");
  await page.keyboard.press("Enter");
  await expectLink(page, "#/duel?players=max(d6,d8),2d4,3,15");
});

test("dice that read several ways get a button for each", async ({ page }) => {
  await page.goto("#/duel?players=4d6d1");
  await button(page, "Keep the highest 3: 4d6kh3").click();
  await expectValue(page, "mean-1", "15869/1296");
});

test("a mistyped face stays in its own box, and moves no other die", async ({ page }) => {
  await page.goto("#/duel?players=2d6,3d4");
  await field(page, "Player 1’s dice").clear();
  await page.keyboard.type("1,1,6,6,8,o");
  await expect(page.getByRole("alert")).toContainText("Face 6 is “o”");
  await expect(field(page, "Player 2’s dice")).toHaveValue("3d4");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("8.");
  await expectLink(page, "#/duel?players=d%7B1,1,6,6,8,8%7D,3d4");
});

test("one player is a calculator, whose roll dims the dropped die and outlasts a reload", async ({ page }) => {
  await page.goto("#/duel?players=4d6kh3");
  await button(page, "Roll").click();
  const rolled = page.getByRole("img", { name: /^Rolled/ });
  const faces = async (selector) => (await rolled.locator(selector).allTextContents()).map(Number);
  const [kept, [dropped]] = [await faces(".die:not(.dropped)"), await faces(".dropped")];
  expect([kept.length, dropped]).toEqual([3, Math.min(dropped, ...kept)]);
  await page.reload();
  await expect(region(page, "Play")).toContainText(`That makes ${kept[0] + kept[1] + kept[2]}.`);

  await page.getByLabel("Data: The chance of each total").click();
  await button(page, "Show as a table").click();
  await expect(page.getByRole("row", { name: /^18 / })).toContainText("7/432");
});

test("hits meet blocks by name, with their successes marked and their margin", async ({ page }) => {
  await page.goto("#/duel");
  await page.getByLabel("Other dice").click();
  await page.getByRole("button", { name: /^Count hits/ }).click();
  await expectValue(page, "win-1", "32/81");
  await button(page, "Roll").click();
  const hits = page.getByRole("group", { name: "Attack" });
  await expect(hits.getByRole("img")).toHaveAccessibleName(/^Rolled( [1-4]| [56] \(success\)){5}$/);
  const margin = await unfold(page, "The margin");
  await button(margin, "At least").click();
  await margin.getByRole("slider").fill("4");
  await expect(margin).toContainText(/At least 1: ≈\s39\.51%/);
});

test("Grime's circle turns round, and each pair is a link", async ({ page }) => {
  await page.goto("#/duel");
  await button(page, "Grime’s dice").click();
  await expect(region(page, "Answer")).toContainText("4-or-9 beats 2-or-7");
  await expect(page.getByRole("img", { name: "Who beats whom" })).toBeVisible();
  await page.getByRole("link", { name: "Roll each die twice" }).click();
  await expect(region(page, "Answer")).toContainText("Two 2-or-7 beats Two 4-or-9");
  await page.goBack();
  await (await unfold(page, "One against one")).getByRole("link", { name: "4-or-9 beats 2-or-7" }).click();
  await expectValue(page, "win-1", "7/12");
});

test("the house lets you choose first, and keeps the score across picks", async ({ page }) => {
  await page.goto("#/duel?players=2d6,7");
  await button(page, "Play the house").click();
  await expect(button(page, "Roll")).toBeDisabled();
  await button(page, "Pick Player 2").click();
  await expect(page.getByRole("group", { name: "Player 1" })).toContainText("House");
  await button(page, "Play 100").click();
  await button(page, "Pick Player 1").click();
  await expect(page.getByRole("group", { name: "Player 4" })).toContainText("House");
  await button(page, "Roll").click();
  await page.reload();
  await expect(region(page, "The house")).toContainText("after 101 games");
  await expect(page.locator("[data-answer]")).toHaveCount(0);
  await expectAccessible(page);
  await button(page, "Reveal the trick").click();
  await expect(heading(page, "The house wins two games in three")).toBeVisible();
  await button(page, "Leave the house").click();
  await expectLink(page, "#/duel?players=2d6,7");

  await button(page, "Grime’s dice").click();
  await button(page, "Play the house").click();
  await button(page, "Leave the house").click();
  await expect(heading(page, "They beat each other in a circle")).toBeVisible();
});

// Their 2³⁰ rolls of four dice overflow a count that is 32 bits wide, as it is only in the browser.
test("dice with too many rolls to list are still simulated", async ({ page }) => {
  await page.goto("#/duel?players=max(d256,d256,d128,d128),200");
  const simulation = await unfold(page, "Check by simulation");
  await button(simulation, "Simulate").click();
  await expect(simulation).toContainText("Played 1,000,000 games");
});

test("a puzzle keeps its answer back, and fits its frame", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 480 });
  await page.goto("#/duel?embed=puzzle&spoilers=off");
  await button(page, "Roll").click();
  await expect(page.getByRole("main")).not.toContainText("2/3");
  await button(page, "Show the answer").click();
  await expectValue(page, "win-1", "2/3");
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBeLessThanOrEqual(480);
});

for (const link of ["race?players=18,17&", "streak?patterns=18&", "ask?flips=5&find=total&"]) {
  test(`#/${link}source=4d6kh3 shows the dice behind a total`, async ({ page }) => {
    await page.goto(`#/${link}source=4d6 drop lowest`);
    await expectSettled(page);
    await button(page, "Roll").click();
    const latest = page.locator(".latest-dice");
    await expect(latest.locator(".dropped")).toHaveCount(1);
    const kept = (await latest.locator(".die:not(.dropped)").allTextContents()).map(Number);
    await expect(latest).toContainText(`= ${kept[0] + kept[1] + kept[2]}`);
  });
}

test("a heap shows the dice that were dropped from it", async ({ page }) => {
  await page.goto("#/nim?dice=4d6kh3,d{0,5}&rolled=3-1-6-2,5");
  await expect(page.getByRole("img", { name: "Rolled 3 1 (dropped) 6 2" })).toBeVisible();
  await expectValue(page, "heaps", "11,5");
});
