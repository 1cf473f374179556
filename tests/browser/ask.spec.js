import { answer, button, download, expect, expectAccessible, expectLink, field, region, test, unfold } from "./support/fixtures.js";

const question = (page) => region(page, "Question");
const playArea = (page) => region(page, "Play");
const part = (page, name) => question(page).getByRole("button", { name: new RegExp(`^${name}:`) });
const expectValue = (page, name, value) => expect(answer(page, name)).toHaveAttribute("value", value);

test("a first question takes only taps, and Back undoes each @firefox", async ({ page }) => {
  await page.goto("#/ask");
  await expectValue(page, "mean", "147/10");
  await expectLink(page, "#/ask?source=d6&until=different=6");

  await part(page, "Until").click();
  await expectAccessible(page);
  await button(page, "two sixes in a row").click();
  await expectValue(page, "mean", "42");
  await part(page, "Source").click();
  await button(page, "a coin").click();
  await expect(question(page)).toContainText("Flip a fair coin until a run of 2 heads has come up");
  await expectValue(page, "mean", "6");
  await button(page, "+ a limit").click();
  await button(page, "3").click();
  await expectValue(page, "mean", "11/4");
  await expectLink(page, "#/ask?source=coin&until=HH&flips=3");

  await page.goBack();
  await expectValue(page, "mean", "6");
});

test("the example's until gives way, and Back has no empty or missing step", async ({ page }) => {
  await page.goto("#/ask");
  await part(page, "Source").click();
  await button(page, "a coin").click();
  await expectLink(page, "#/ask?source=coin&until=different=2");
  await page.reload();
  await button(page, "+ so many flips").click();
  await button(page, "10").click();
  await part(page, "Find").click();
  await button(page, "the number of heads").click();
  await expectValue(page, "mean", "5");

  await page.goto("#/ask?source=d6&flips=2");
  await part(page, "Find").click();
  await field(page, "Find").fill("");
  await page.keyboard.type("the total");
  await button(page, "Done").click();
  await part(page, "Find").click();
  await field(page, "Find").fill("highest");
  await expectLink(page, "#/ask?source=d6&flips=2&find=highest");
  await page.keyboard.press("Escape");
  await expectLink(page, "#/ask?source=d6&flips=2&find=total");
  await button(page, "Start from a worked question").click();
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expectValue(page, "mean", "7");
  await page.goBack();
  await expectValue(page, "mean", "2");
});

test("a deck stays a deck when the question turns from suits to ranks", async ({ page }) => {
  await page.goto("#/ask?bag=deck&flips=5&find=all spades");
  await expectValue(page, "chance", "33/66640");
  await page.reload();
  await expect(part(page, "Source")).toContainText("a deck of cards");
  await part(page, "Find").click();
  await field(page, "Find").fill("a pair");
  await expectValue(page, "chance", "2053/4165");
});

test("typed words are completed, read back, and marked where they are wrong", async ({ page }) => {
  await page.goto("#/ask");
  await part(page, "Until").click();
  await expect(field(page, "Until")).toBeFocused();
  await page.keyboard.type("tot");
  await button(page, "total").click();
  await button(page, "is at least").click();
  await page.keyboard.type("7 or 2 sixes");
  await expect(field(page, "Until")).toHaveValue("total is at least 7 or 2 sixes");
  await expect(question(page).locator("mark")).toHaveText("2 sixes");
  await expect(page.locator("[data-answer]")).toHaveCount(0);
  await expectAccessible(page);

  await button(page, "2 sixes in a row").click();
  await expect(question(page)).toContainText("until the total is at least 7 or a run of 2 sixes has come up");
  await expectValue(page, "mean", "117649/46656");
  await field(page, "Until").press("Enter");
  await expect(part(page, "Until")).toBeFocused();

  await page.keyboard.press("Enter");
  await expect(field(page, "Until")).toBeFocused();
  await page.keyboard.type("6");
  await expectValue(page, "mean", "6");
  await page.keyboard.press("Escape");
  await expectValue(page, "mean", "117649/46656");
});

test("a link with a mistake opens the part at fault", async ({ page }) => {
  await page.goto("#/ask?source=d6&flips=3&find=higest");
  await expect(field(page, "Find")).toHaveValue("higest");
  await button(page, "Use highest").click();
  await expectValue(page, "mean", "119/24");
});

test("the worked questions are searched, and keep their titles", async ({ page }) => {
  await page.goto("#/ask");
  await button(page, "Start from a worked question").click();
  await field(page, "Search the worked questions").fill("ruin");
  await expectAccessible(page);
  await page.getByRole("dialog").getByRole("link", { name: /^How long ruin takes/ }).click();
  await expectValue(page, "mean", "100");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("How long ruin takes");
  await page.goBack();
  await expectValue(page, "mean", "147/10");
});

test("a race and a streak lead to the same question", async ({ page }) => {
  for (const [link, canonical, chance] of [
    ["#/race?players=THH,HHH", "#/ask?source=coin&until=THH%20or%20HHH&find=THH", "7/8"],
    ["#/streak?flips=20", "#/ask?source=coin&flips=20&find=HHHHH", "32751/131072"],
  ]) {
    await page.goto(link);
    await page.getByRole("link", { name: "Ask more about this" }).click();
    await expectValue(page, "chance", chance);
    await expectLink(page, canonical);
  }
});

test("the distribution has its median, its tails and its CSV, and the working its equations", async ({ page }) => {
  await page.goto("#/ask");
  await expect(page.getByText("The median is 13.")).toBeVisible();
  await button(page, "At most").click();
  await page.getByRole("slider").fill("14");
  await expect(page.getByRole("slider")).toHaveAttribute("aria-valuetext", /At most 20:\s≈\s84\.80%/);
  expect(await download(page, "CSV", "The number of rolls, and its chances")).toContain("\r\n6,0.015432,0.015432,1.000000\r\n");
  await unfold(page, "The working");
  await expect(page.getByRole("row", { name: "5 5 different 6" })).toBeVisible();
  await expectAccessible(page);
});

test("a game keeps its draws and its score through a reload, with the outlook at each draw", async ({ page }) => {
  await page.goto("#/ask?source=d6&until=different=6&tosses=363165");
  await expect(playArea(page).getByRole("status")).toHaveText("6 rolls, 4 different faces. 9 more rolls on average.");
  await button(playArea(page), "Finish").click();
  await expect(playArea(page)).toContainText(/Over after (\d+) rolls\.\s*New game.*The mean of 1 game is \1\./);
  await button(playArea(page), "Play 100").click();
  await expect(playArea(page)).toContainText("The mean of 101 games");
  await page.reload();
  await expect(playArea(page)).toContainText(/Over after.*The mean of 101 games/);
});

test("the best stop is said in words, and the visitor makes the choice", async ({ page }) => {
  await page.goto("#/ask?source=d6&flips=3&find=last&stop=best&tosses=4");
  await expect(region(page, "Answer").first()).toContainText("After roll 1, stop on 5 or 6. After roll 2, stop on 4 or more.");
  await button(playArea(page), "Stop").click();
  await expect(playArea(page).getByRole("status")).toContainText("Going on was better, and worth 4.25.");
  await expect(playArea(page)).toContainText("The mean of 1 game is 4.");
});

test("a seed gives the same simulation each time, beside the exact value", async ({ page }) => {
  await page.goto("#/ask?source=d6&until=6&given=count(odd)=0&games=600000&seed=7");
  const result = region(page, "Check by simulation").getByText(/the mean was 1\.(49|50)\d.*The exact value is 1\.5, and luck usually/);
  await expect(page.getByText("Played 600,000 games")).toBeVisible();
  const said = await result.textContent();
  await page.reload();
  await expect(page.getByText("Played 600,000 games")).toBeVisible();
  await expect(result).toHaveText(said);
});

test("past the limits there is an estimate with no named answer, and a fix", async ({ page }) => {
  await page.goto("#/ask?source=coin:0.75&until=heads>tails");
  await expect(page.getByRole("heading", { name: /^An estimate/ })).toBeVisible();
  await expect(page.locator("[data-answer]")).toHaveCount(0);
  await page.getByRole("link", { name: "at most 20 flips" }).click();
  await expect(answer(page, "mean")).toBeAttached();
});

test("a hidden answer hides the outlook too, and a puzzle fits its frame", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 480 });
  await page.goto("#/ask?source=d6&until=different=6&tosses=363165&embed=puzzle");
  await expect(page.getByRole("heading", { name: "What is the number of rolls, on average?" })).toBeVisible();
  await expect(playArea(page).getByRole("status")).toHaveText("6 rolls, 4 different faces.");
  await expect(page.locator("[data-answer]")).toHaveCount(0);
  await expect(page.getByRole("link", { name: /^Open in/ })).toBeInViewport();
  await button(page, "Show the answer").click();
  await expectValue(page, "mean", "147/10");
});

test("a phone's first screen has the question, its answer and the gold button", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 664 });
  await page.goto("#/ask");
  await expect(answer(page, "mean")).toBeInViewport({ ratio: 1 });
  await expect(button(playArea(page), "Roll")).toBeInViewport({ ratio: 1 });
});

test("a saying is never taken for a pattern", async ({ page }) => {
  await page.goto("#/ask?source=d6&until=2 sixes");
  await expect(page.getByRole("alert")).toBeVisible();
  await expect(page.locator("[data-answer]")).toHaveCount(0);
  await button(page, "2 sixes in a row").click();
  await expectValue(page, "mean", "42");
});

test("a link to the working goes there once it is written, and it has a diagram", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 720 });
  await page.goto("#/ask?until=HTH&section=working");
  await expect(region(page, "The working").locator("svg").first()).toBeInViewport();
});
