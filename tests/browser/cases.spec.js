import { ANSWERED, IS_THOROUGH, parseAnswers, readCases } from "./support/cases.js";
import { answer, expect, openSettings, test } from "./support/fixtures.js";

const sample = (file) => readCases(file).filter((_, row) => IS_THOROUGH || row % 4 === 0);

/** Leaves the page first, so that an answer from the link before cannot pass for this one's. */
async function open(page, link) {
  await page.goto("#/");
  await expect(page.locator("[data-answer]")).toHaveCount(0);
  await page.goto(link);
}

for (const file of ANSWERED) {
  test(`the links in ${file} show their answers`, async ({ page }) => {
    test.slow();
    for (const [link, answers] of sample(file)) {
      await open(page, link);
      for (const [name, value] of parseAnswers(answers)) {
        // A tie that cannot happen is left out.
        if (name === "tie" && value === "0") await expect(answer(page, name), link).toHaveCount(0);
        else await expect(answer(page, name), link).toHaveAttribute("value", value);
      }
      await expect(page.getByRole("alert"), link).toHaveCount(0);
    }
  });
}

test("the links in refused.tsv get their errors in place of the answers", async ({ page }) => {
  for (const [link, message] of sample("refused.tsv")) {
    await open(page, link);
    await expect(page.getByRole("alert"), link).toContainText(message);
    await expect(page.locator("[data-answer]"), link).toHaveCount(0);
  }
});

test("the fields read what links read", async ({ page }) => {
  const fields = [
    ["#/race?players=HHH,TTT", "Player 2’s pattern", ["thh", "T H H", "t-h-h", "T,H,H", "ＴＨＨ", "tails heads heads"], "win-2", "7/8"],
    ["#/race?players=THH,HHH&source=coin:1/3", "Source", ["coin:70%", "coin:0,7", "Coin : 7/10"], "win-1", "657/1000"],
    ["#/nim?heaps=1", "Heaps", ["3 4 5", "3-4-5", "3; 4; 5", "3,4,5,"], "heaps", "3,4,5"],
    ["#/dice-nim?heaps=d6", "Dice for the heaps", ["3 x 2D6", "3×2d6", "2d6; 2d6; 2d6"], "win-1", "157/162"],
  ];
  for (const [link, label, texts, name, value] of fields) {
    await open(page, link);
    if (["Source", "Heaps", "Dice for the heaps"].includes(label)) await openSettings(page);
    const field = page.getByRole("textbox", { name: label });
    for (const text of texts) {
      await field.fill("?");
      await expect(page.getByRole("alert")).toBeVisible();
      await expect(field).toHaveValue("?");
      await field.fill(text);
      await expect(answer(page, name), text).toHaveAttribute("value", value);
    }
  }
});

test("markup in a link or a field stays text", async ({ page }) => {
  await page.goto("#/race?players=%3Cb%3Ehi%3C/b%3E,THH&%3Ci%3E=1");
  await expect(page.getByRole("alert")).toContainText("<b>hi</b>");
  await expect(page.getByRole("textbox", { name: "Player 1’s pattern" })).toHaveValue("<b>hi</b>");
  await expect(page.locator(".notice")).toContainText("<i>");
  await expect(page.locator("main b, main i")).toHaveCount(0);
});
