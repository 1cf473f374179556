import { answer, button, expect, expectLink, test } from "./support/fixtures.js";

test("the answer follows taps, typing and the rules", { tag: "@firefox" }, async ({ page }) => {
  await page.goto("#/race");
  await expect(page.getByRole("heading", { name: "Blue wins two games in three" })).toBeVisible();
  await expect(page.getByRole("combobox", { name: "Ties" })).toHaveCount(0);

  await button(page, "Shorten Red").click();
  await button(page, "Shorten Blue").click();
  await button(page, "A coin each").click();
  await expectLink(page, "#/race?players=HT,HH&coins=own");
  await expect(answer(page, "win-1")).toHaveAttribute("value", "5/8");

  await page.getByRole("combobox", { name: "Ties" }).selectOption("draw");
  await expect(answer(page, "tie")).toHaveAttribute("value", "17/121");

  const coin = page.getByRole("button", { name: "place 2 of Blue" });
  await coin.press("Enter");
  await expect(coin).toBeFocused();
  await expectLink(page, "#/race?players=HT,HT&coins=own&ties=draw");

  await page.getByRole("combobox", { name: "What is flipped" }).selectOption("d6");
  await button(page, "Add player").click();
  await expectLink(page, "#/race?players=12,12,11&source=d6&coins=own&ties=draw");
});

test("a game is watched flip by flip, and survives a reload", { tag: "@firefox" }, async ({ page }) => {
  await page.goto("#/race?players=HTH,HHT&tosses=TTHT");
  await expect(page.locator(".standings li").first()).toHaveText("Red: H to go · chance from here 2/3");
  await button(page, "Finish game").click();
  const length = await answer(page, "game-length").getAttribute("value");
  await button(page, "Play 100").click();
  await expect.poll(async () => (await page.locator(".score").innerText()).match(/\d+/g).reduce((a, b) => +a + +b)).toBe(101);
  await expect(page.locator(".commentary")).toHaveText("Ready for the first flip.");

  await page.goBack();
  await page.reload();
  await expect(answer(page, "game-length")).toHaveAttribute("value", length);
  await button(page, "New game").click();
  await button(page, "Flip").click();
  await expect(page.locator(".commentary")).toHaveText(/^Flip 1: [HT]\.$/);
  await page.goBack();
  await expect(answer(page, "game-length")).toHaveAttribute("value", length);
});

test("the flips can come from π, or from a real coin", async ({ page }) => {
  await page.goto("#/race?players=HHH,THH");
  const luck = page.getByRole("combobox", { name: "Where the luck comes from" });
  await luck.selectOption("pi");
  await button(page, "Flip").click();
  await expect(page.locator(".digit")).toHaveText(["3"]);
  await button(page, "Finish game").click();
  await expect(page.locator(".digit")).toHaveText(["3", "1", "4", "1", "5"]);
  await expect(answer(page, "game-winner")).toHaveAttribute("value", "2");

  await luck.selectOption("typed");
  for (let flip = 0; flip < 3; flip += 1) await button(page, "It came up H").click();
  await expect(answer(page, "game-winner")).toHaveAttribute("value", "1");
  await page.getByRole("textbox", { name: "Flips" }).fill("t h h t");
  await expect(page.locator(".commentary")).toHaveText("Blue won on flip 3. 1 flip went unused.");
});

test("Back from the house returns to every player, and to their flips", async ({ page }) => {
  await page.goto("#/race?players=HHHH,TTTT,HTHT&tosses=HH");
  await button(page, "Play the house").click();
  await expectLink(page, "#/race?players=HHHH,THHH&mode=house");
  await page.goBack();
  await expect(page.getByRole("textbox", { name: "Green’s pattern" })).toHaveValue("HTHT");
  await expectLink(page, "#/race?players=HHHH,TTTT,HTHT&tosses=HH");
});

test("the house answers with the best reply, and then gives its trick away", async ({ page }) => {
  await page.goto("#/race");
  await button(page, "Play the house").click();
  await page.getByRole("textbox", { name: "Your pattern" }).fill("HHH");
  await expectLink(page, "#/race?players=HHH,THH&mode=house");
  await button(page, "Play 100").click();
  await expect(page.getByRole("heading", { name: /chips down after 100 games/ })).toBeVisible();
  await expect(answer(page, "win-2")).toHaveCount(0);

  await button(page, "Reveal the trick").click();
  await expect(answer(page, "win-2")).toHaveAttribute("value", "7/8");
  await page.getByRole("textbox", { name: "Your pattern" }).fill("HHX");
  await expect(button(page, "Let me pick second")).toBeDisabled();
  await page.getByRole("textbox", { name: "Your pattern" }).fill("HHH");
  await button(page, "Let me pick second").click();
  await expect(page.getByText("the house has picked first")).toBeVisible();
  await expect(answer(page, "win-2")).toHaveCount(0);
});
