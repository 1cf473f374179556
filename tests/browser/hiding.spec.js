import { answer, button, expect, expectLink, expectSettled, field, openSettings, test } from "./support/fixtures.js";

const hide = (page) => page.getByRole("switch", { name: "Hide answers" });

async function expectCovered(page) {
  await expect(button(page, "Show the answer")).toBeVisible();
  await expect(page.locator("[data-answer]")).toHaveCount(0);
}

async function share(page) {
  await button(page, "Share").click();
  return page.getByRole("dialog");
}

test("the switch holds through Back and a reload, until it is switched off @firefox", async ({ page }) => {
  await page.goto("#/");
  await page.getByRole("link", { name: "Coin race" }).click();
  await expect(answer(page, "win-2")).toBeVisible();
  await hide(page).click();
  await page.goBack();
  await expectLink(page, "#/?spoilers=off");
  await page.reload();
  await page.getByRole("link", { name: "Solve your own" }).click();
  await expectCovered(page);
  await hide(page).click();
  await page.goto("#/cards");
  await expect(answer(page, "win-1")).toBeVisible();
});

test("the switch covers an answer that was shown, and Share says what it gives away", async ({ page }) => {
  await page.goto("#/race?spoilers=off");
  await field(page, "Your guess").fill("50%");
  await button(page, "Show the answer").click();
  await expect(page.getByText("You guessed 50%")).toBeVisible();
  await hide(page).click();
  await expectCovered(page);

  const dialog = await share(page);
  await expect(dialog).toContainText("with the answers hidden");
  await expect(dialog.locator("code").last()).toHaveText(/spoilers=off$/);
  await button(dialog, "Shows answers").click();
  await expect(dialog).toContainText("can see the answers");
  await expect(dialog.locator("code").last()).toHaveText(/HTH,HHT$/);
});

test("a new tie rule or stake is a new question", async ({ page }) => {
  await page.goto("#/race?players=HT,HH&coins=own&spoilers=off");
  await button(page, "Show the answer").click();
  await openSettings(page);
  await page.getByRole("combobox", { name: "Ties" }).selectOption("draw");
  await expectCovered(page);
  await page.goto("#/dice-nim?spoilers=off");
  await button(page, "Show the answer").click();
  await openSettings(page);
  await field(page, "Second player’s stake").fill("1");
  await expectCovered(page);
});

test("a race through π keeps its winner, and stays in what is shared", async ({ page }) => {
  await page.goto("#/race?players=HHH,THH&tosses=pi&spoilers=off");
  await expect(page.locator(".commentary")).toHaveText("Ready for the first flip.");
  await expectCovered(page);
  const dialog = await share(page);
  await expect(dialog).toContainText("tosses=pi");
  await expect(button(dialog, "This setup, fresh luck")).toHaveCount(0);
});

test("a lone pattern asks how long it takes, and no tooltip tells", async ({ page }) => {
  await page.goto("#/race?players=ABRACADABRA&source=letters&spoilers=off");
  await expect(page.getByRole("heading", { name: /^How long does ABRACADABRA take/ })).toBeVisible();
  await expectSettled(page);
  await expect(page.locator("main [title]")).toHaveCount(0);
  await field(page, "Your guess").fill("a million");
  await button(page, "Show the answer").click();
  await expect(page.getByText("You guessed a million.")).toBeVisible();
});

test("fresh luck shares the question, and not its simulation", async ({ page }) => {
  await page.goto("#/race?players=HT,HH&games=1000&seed=7");
  await expectLink(page, "#/race?players=HT,HH&games=1000&seed=7");
  await expectSettled(page);
  const dialog = await share(page);
  await button(dialog, "This setup, fresh luck").click();
  await expect(dialog.locator("code").last()).toHaveText(/players=HT,HH$/);
});
