import {
  answer,
  button,
  expect,
  expectAccessible,
  expectLink,
  expectSettled,
  field,
  openSettings,
  pickFromMenu,
  region,
  test,
} from "./support/fixtures.js";

test("the answer follows taps, typing and the rules", { tag: "@firefox" }, async ({ page }) => {
  await page.goto("#/race");
  await expect(page.getByRole("heading", { name: "HHT wins two games in three" })).toBeVisible();
  await openSettings(page);
  await expect(button(page, "A coin each")).toBeVisible();
  await expect(page.getByRole("combobox", { name: "Ties" })).toHaveCount(0);

  await button(page, "Shorten Player 1").click();
  await button(page, "Shorten Player 2").click();
  await button(page, "A coin each").click();
  await expectLink(page, "#/race?players=HT,HH&coins=own");
  await expect(answer(page, "win-1")).toHaveAttribute("value", "5/8");

  await page.getByRole("combobox", { name: "Ties" }).selectOption("draw");
  await expect(answer(page, "tie")).toHaveAttribute("value", "17/121");

  const coin = page.getByRole("button", { name: "place 2 of Player 2" });
  await coin.press("Enter");
  await expect(coin).toBeFocused();
  await expectLink(page, "#/race?players=HT,HT&coins=own&ties=draw");

  await page.getByRole("combobox", { name: "What is flipped" }).selectOption("d6");
  await pickFromMenu(page, "Add player");
  await expectLink(page, "#/race?players=12,12,11&source=d6&coins=own&ties=draw");
});

test("a game is watched flip by flip, and survives a reload", { tag: "@firefox" }, async ({ page }) => {
  await page.goto("#/race?players=HTH,HHT&tosses=TTHT");
  await expect(page.locator(".aside").first()).toHaveText("2/3 from here");
  await button(page, "Finish").click();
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
  await pickFromMenu(page, "Digits of π");
  await button(page, "Flip").click();
  await expect(page.locator(".digit")).toHaveText(["3"]);
  await button(page, "Finish").click();
  await expect(page.locator(".digit")).toHaveText(["3", "1", "4", "1", "5"]);
  await expect(answer(page, "game-winner")).toHaveAttribute("value", "2");

  await pickFromMenu(page, "Enter my own");
  for (let flip = 0; flip < 3; flip += 1) await button(page, "It came up H").click();
  await expect(answer(page, "game-winner")).toHaveAttribute("value", "1");
  await page.getByRole("textbox", { name: "Flips" }).fill("t h h t");
  await expect(page.locator(".commentary")).toHaveText("THH won on flip 3. 1 flip went unused.");
});

test("Back from the house returns to every player, and to their flips", async ({ page }) => {
  await page.goto("#/race?players=HHHH,TTTT,HTHT&tosses=HH");
  await button(page, "Play the house").click();
  await expectLink(page, "#/race?players=HHHH,THHH&mode=house");
  await page.goBack();
  await expect(page.getByRole("textbox", { name: "Player 3’s pattern" })).toHaveValue("HTHT");
  await expectLink(page, "#/race?players=HHHH,TTTT,HTHT&tosses=HH");
});

test("the house answers with the best reply, and then gives its trick away", async ({ page }) => {
  await page.goto("#/race");
  await button(page, "Play the house").click();
  await page.getByRole("textbox", { name: "Your pattern" }).fill("HHH");
  await expectLink(page, "#/race?players=HHH,THH&mode=house");
  await expect(page.getByText("shows its trick in five games")).toBeVisible();
  await expect(button(page, "Reveal the trick")).toBeHidden();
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

test("progress lights up in each lane, and falls back after a miss", async ({ page }) => {
  await page.goto("#/race?players=HTH,HHT");
  await pickFromMenu(page, "Enter my own");
  const tokens = (name, state) => page.getByRole("group", { name, exact: true }).locator(`.token-button.${state}`);
  for (const side of "HT") await button(page, `It came up ${side}`).click();
  await expect(tokens("Player 1", "lit")).toHaveCount(2);
  await expect(tokens("Player 2", "fallen")).toHaveCount(1);

  await button(page, "It came up T").click();
  await expect(tokens("Player 1", "lit")).toHaveCount(0);
  await expect(tokens("Player 1", "fallen")).toHaveCount(2);
  await expect(page.locator(".commentary")).toHaveText("Flip 3: T. HTH: back to the start.");
});

test("Play 100 draws the chips, which outlast a reload and go with Reset", async ({ page }) => {
  await page.goto("#/race?players=H,T&source=coin:1");
  await button(page, "Play 100").click();
  const chips = page.locator(".chips");
  await expect(chips).toContainText("+100");
  await page.reload();
  await expect(chips).toContainText("−100");
  await expectAccessible(page);
  await pickFromMenu(page, "Reset");
  await expect(chips).toHaveCount(0);
});

test("a race is edited, played and unfolded by keyboard alone", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 720 });
  await page.goto("#/race");
  await expectSettled(page);
  async function tabTo(target) {
    const isFocused = () => target.evaluate((element) => element === document.activeElement);
    for (let stop = 0; stop < 40 && !(await isFocused()); stop += 1) await page.keyboard.press("Tab");
    await expect(target).toBeFocused();
  }
  await tabTo(page.getByRole("button", { name: "place 1 of Player 1" }));
  await page.keyboard.press("ArrowRight");
  await expect(page.getByRole("button", { name: "place 2 of Player 1" })).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(field(page, "Player 1’s pattern")).toBeFocused();
  await page.keyboard.type("thh\n");
  await expect(answer(page, "win-1")).toHaveAttribute("value", "3/4");
  await tabTo(button(page, "Flip"));
  await page.keyboard.press("Enter");
  await expect(page.locator(".commentary")).toContainText("Flip 1");

  const menu = page.getByLabel("More ways to play");
  await tabTo(menu);
  await page.keyboard.press("Enter");
  await tabTo(button(page, "Reset"));
  await page.keyboard.press("Escape");
  await expect(menu).toBeFocused();
  await tabTo(region(page, "The equations").locator("summary"));
  await page.keyboard.press("Enter");
  await expect(region(page, "The equations").locator("math").first()).toBeVisible();
});

test("in turns, one coin is flipped at a time and going first matters", async ({ page }) => {
  await page.goto("#/race?players=HH,HT");
  await openSettings(page);
  await button(page, "In turns").click();
  await expect(answer(page, "win-1")).toHaveAttribute("value", "56/121");
  await pickFromMenu(page, "Enter my own");
  for (const side of "HH") await button(page, `It came up ${side}`).click();
  await expect(region(page, "Play")).toContainText("Flip 2: H. Next: HH.");
  await button(page, "It came up H").click();
  await expect(answer(page, "game-length")).toHaveAttribute("value", "3");
  await expectLink(page, "#/race?players=HH,HT&coins=turns&tosses=HH,H");
});
