// What a teacher or an author does with a race. The tally's reader is tested natively.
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
  sheets,
  test,
  unfold,
} from "./support/fixtures.js";

const results = (page) => region(page, "With a class").getByRole("textbox");

test("a pasted tally is pooled beside the exact chance, and stays with its race @firefox", async ({ page }) => {
  const SHEET = "Period 3\nPair\tHHT wins\tHTH wins\nFirst\t14\t6\n\nSecond\t12\t8\n";
  await page.goto("#/race");
  const section = await unfold(page, "With a class");
  await results(page).fill(SHEET);
  await expectLink(page, "#/race?players=HTH,HHT&tally=6-14,8-12");
  await field(page, "Player 1’s pattern").fill("TTT");
  await expectLink(page, "#/race?players=TTT,HHT");
  await page.reload();
  await expect(results(page)).toHaveValue("");
  // By keyboard, since the page scrolls to the section and fills in above it, and a click could miss.
  const kept = section.getByRole("link", { name: "HTH vs HHT" });
  await kept.press("Enter");
  await expect(results(page)).toHaveValue(SHEET);
  await page.goto("#/race?section=class");
  await expect(results(page)).toHaveValue("");
  await kept.press("Enter");
  await expect(results(page)).toHaveValue(SHEET);
  await expect(section).toContainText(/HHT won 26, or 65%\. The exact chance is 2\/3.*luck allows 21 to 32 wins/);
});

test("a pooled tally is accessible, and prints no advice about the page", async ({ page }) => {
  await page.goto("#/race?tally=6-14,8-12&section=class");
  await expect(region(page, "With a class")).toContainText("HHT won 26");
  await expect(page.getByText("To have them guess first")).toBeVisible();
  await expectAccessible(page);
  await page.emulateMedia({ media: "print" });
  await expect(page.getByText("To have them guess first")).toBeHidden();
});

test("an unclear sheet gives no result until it is answered, and a tap changes how it is read", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 720 });
  await page.goto("#/race?section=class");
  const section = region(page, "With a class");
  await results(page).fill("Team;Ours;Theirs\nFront;14;6\nBack;12;8\nLate;8;x");
  await button(page, "HHT, then HTH").click();
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("“x” is not a whole number");
  await expect(section).not.toContainText("played");
  expect(page.url()).not.toContain("tally");
  await expectAccessible(page);
  await button(page, "Leave it out").click();
  await expect(section).toContainText("2 pairs played 40 games. HHT won 26");

  await section.getByRole("combobox", { name: "Column 1" }).selectOption("HTH");
  await expectLink(page, "#/race?players=HTH,HHT&tally=14-6,12-8");
  const front = section.getByRole("checkbox", { name: "Count Front" });
  await front.press("Space");
  await expect(front).toBeFocused();
  await expectLink(page, "#/race?players=HTH,HHT&tally=12-8");
  await expect(answer(page, "win-2")).toHaveAttribute("value", "2/3");
});

for (const format of ["A4", "Letter"]) {
  test(`the worksheet takes one ${format} sheet, and the key follows unless answers are hidden`, async ({ page }) => {
    await page.goto("#/race?spoilers=off&section=class");
    await expectSettled(page);
    expect(await sheets(page, { format })).toBe(1);

    await button(page, "Show the answer").click();
    await expectSettled(page);
    expect(await sheets(page, { format })).toBe(2);
    await page.emulateMedia({ media: "print" });
    await expect(page.locator(".sheet tbody tr")).toHaveCount(20);
    await expect(page.locator(".sheet")).not.toContainText("2/3");
    await expect(heading(page, "Answer key")).toBeVisible();
  });
}

test.describe("a puzzle", () => {
  test.use({ viewport: { width: 360, height: 480 } });

  const QUESTION = "Two teams flip <b>coins</b> until their own pattern comes up & then stop. ".repeat(3).slice(0, 199) + "?";

  async function expectToFit(page) {
    await expectSettled(page);
    const size = () => [document.documentElement.scrollWidth, document.documentElement.scrollHeight];
    expect(await page.evaluate(size)).toEqual([360, 480]);
  }

  for (const link of ["race?players=HTH,HHT", "race?players=HT,HH&coins=own", "streak?flips=100", "score?flips=100", "cards?deck=26,26"]) {
    test(`of ${link} fits its frame from the longest question to the reveal`, async ({ page }) => {
      await page.goto(`#/${link}&embed=puzzle&question=${encodeURIComponent(QUESTION)}`);
      await expect(page.getByText(QUESTION)).toBeVisible();
      await button(page, "Play 100").click();
      await expect(page.locator(".score")).not.toBeEmpty();
      await expect(page.locator("[data-answer^=win], [data-answer=appears]")).toHaveCount(0);
      await expectToFit(page);
      await field(page, "Your guess").fill("1 in 3");
      await button(page, "Show the answer").click();
      await expect(page.getByText("You guessed 1 in 3")).toBeVisible();
      await expectToFit(page);
    });
  }

  test("of four players fits its frame", async ({ page }) => {
    await page.goto("#/race?players=HHH,THH,TTH,HTT&embed=puzzle");
    await button(page, "Play 100").click();
    await expect(page.locator(".score")).not.toBeEmpty();
    await field(page, "Your guess").fill("1 in 5");
    await button(page, "Show the answer").click();
    await expectToFit(page);
  });

  test("takes a guess as a fraction, a percentage or odds, and keeps one that it cannot read", async ({ page }) => {
    for (const guess of ["1/4", "25%", "3 to 1 against"]) {
      await page.goto("#/race?players=HHT,THH&embed=puzzle");
      await page.reload();
      await field(page, "Your guess").fill("5/4");
      await page.keyboard.press("Enter");
      await expect(page.getByRole("alert")).toContainText("5/4");
      await field(page, "Your guess").fill(guess);
      await page.keyboard.press("Enter");
      await expect(page.locator(".guessed")).toContainText(/exactly right/i);
      await expect(region(page, "Answer")).toBeFocused();
    }
  });
});

test("Share writes a puzzle's frame with its author's question", async ({ page }) => {
  await page.goto("#/race");
  await button(page, "Share").click();
  await page.getByRole("tab", { name: "Embed" }).click();
  await button(page, "A puzzle").click();
  await field(page, "Question").fill("Is it fair?");
  await expect(page.getByRole("dialog").locator("code").last()).toContainText(/embed=puzzle&amp;question=Is%20it%20fair.*width="360" height="480"/);
});
