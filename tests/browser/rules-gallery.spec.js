import { answer, expect, expectAccessible, expectLink, field, region, test } from "./support/fixtures.js";

const expectValue = (page, name, value) => expect(answer(page, name)).toHaveAttribute("value", value);

test("the editor's examples are searched in everyday words", async ({ page }) => {
  await page.goto("#/rules?example=piglet&section=gallery");
  const games = region(page, "Start from an example").getByRole("link");
  await field(page, "Search the examples").fill("zebra");
  await expect(page.getByText("None has those words.")).toBeVisible();
  await field(page, "Search the examples").fill("Derangements");
  await expectAccessible(page);
  await games.click();
  await expectLink(page, "#/rules?example=hats&view=rules");
  await expect(page.getByRole("heading", { name: "The muddled hats" })).toBeInViewport();
});

test("each page's game opens as rules, with the same answer", async ({ page }) => {
  for (const [link, name, value] of [
    ["#/race?players=HT,HH&coins=own", "win-1", "5/8"],
    ["#/duel?players=d6,d4", "win-1", "7/12"],
    ["#/dice-nim?heaps=2xd3", "value", "2/3"],
    ["#/ask?source=d6&flips=2&find=highest", "find-1", "161/36"],
  ]) {
    await page.goto(link);
    await page.getByRole("link", { name: "Change the rules" }).click();
    await expect(page).toHaveURL(/#\/rules\?game=.*view=rules/);
    await expectValue(page, name, value);
  }
});

test("a phrase that Ask refuses leads to a worked game", async ({ page }) => {
  await page.goto("#/ask?source=2d6&flips=1&find=I win at craps");
  await region(page, "Question").getByRole("link", { name: "Craps" }).click();
  await expectValue(page, "win-1", "244/495");
});
