import { SHOWCASE } from "./support/cases.js";
import { answer, expect, expectLink, expectSettled, field, test, unfold } from "./support/fixtures.js";

test("typing replaces the history entry, and a new page adds one", { tag: "@firefox" }, async ({ page }) => {
  await page.goto("#/");
  await page.getByRole("navigation").getByRole("link", { name: "Coin race" }).click();
  await page.getByRole("textbox", { name: "Player 1’s pattern" }).fill("h h h");
  await page.getByRole("textbox", { name: "Player 2’s pattern" }).fill("thh");
  await expectLink(page, "#/race?players=HHH,THH");
  await expect(page.getByRole("textbox", { name: "Player 1’s pattern" })).toHaveValue("HHH");
  await expect(page).toHaveTitle("Penney’s game · Coin race · Penney Arcade");

  await page.getByRole("navigation").getByRole("link", { name: "Nim" }).click();
  await expect(page.getByLabel("Opponent")).toHaveValue("easy");
  await page.goBack();
  await expect(answer(page, "win-2")).toHaveAttribute("value", "7/8");
  await page.goBack();
  await expectLink(page, "#/");
  await page.goForward();
  await expect(answer(page, "win-2")).toHaveAttribute("value", "7/8");
});

test("leaving a page in the same instant as editing it raises no error", async ({ page }) => {
  test.slow();
  for (const link of SHOWCASE.slice(1).filter((link) => !link.includes("embed="))) {
    await page.goto(link);
    await expectSettled(page);
    await page.evaluate(() => {
      // The edit queues the page's effects, and the new address disposes of what they read.
      document.querySelector("[role=switch]").click();
      history.pushState(0, "", "#/");
      dispatchEvent(new HashChangeEvent("hashchange"));
    });
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Bets that look fair and are not");
  }
});

test("Back returns to the place in the page that a link was followed from", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 700 });
  await page.goto("#/table?length=3");
  const link = (await unfold(page, "Why")).getByRole("link", { name: "HTT beats TTT" });
  await link.click();
  await expect(answer(page, "win-2")).toBeInViewport();
  await page.goBack();
  await expectSettled(page);
  await expect(link).toBeInViewport();
});

test("half-typed input survives a reload", async ({ page }) => {
  await page.goto("#/race");
  await page.getByRole("textbox", { name: "Player 2’s pattern" }).fill("H&x?");
  await page.reload();
  await expect(page.getByRole("textbox", { name: "Player 2’s pattern" })).toHaveValue("H&x?");
  await expect(page.getByRole("alert")).toContainText("no side of a coin");
});

test("the address keeps up with a flood of changes without passing Safari's limit", async ({ page }) => {
  await page.addInitScript(() => {
    const replace = history.replaceState.bind(history);
    window.writes = 0;
    history.replaceState = (...args) => {
      window.writes += 1;
      replace(...args);
    };
  });
  await page.goto("#/race");
  await page.getByRole("textbox", { name: "Player 1’s pattern" }).evaluate((field) => {
    for (let number = 0; number <= 255; number += 1) {
      field.value = number.toString(2).replaceAll("0", "T").replaceAll("1", "H");
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
  });
  await expectLink(page, "#/race?players=HHHHHHHH,HHT");
  expect(await page.evaluate(() => window.writes)).toBeLessThan(100);
});

test("the address follows typing after hundreds of quick navigations", async ({ page }) => {
  await page.goto("#/race");
  await expectSettled(page);
  await page.evaluate(() => {
    // The browser has a limit of its own, which is not the page's to mend.
    const replace = history.replaceState;
    history.replaceState = () => {};
    replace.call(history, null, "");
    for (let visit = 0; visit < 450; visit += 1) dispatchEvent(new HashChangeEvent("hashchange"));
    history.replaceState = replace;
  });
  await page.getByRole("textbox", { name: "Player 1’s pattern" }).fill("TT");
  await expectLink(page, "#/race?players=TT,HHT");
});

test("an unknown key gets a notice, and a tracker none", async ({ page }) => {
  await page.goto("#/race?players=HT,HH&coin=own&utm_source=mail");
  await expect(page.locator(".notice")).toHaveText(/“coin”.*Did you mean “coins”\?/);
  await expect(answer(page, "win-1")).toHaveAttribute("value", "1/2");
});

test("hidden answers stay hidden from page to page until they are asked for", async ({ page }) => {
  await page.goto("#/race?players=HHH,THH");
  await page.getByRole("switch", { name: "Hide answers" }).click();
  await expectLink(page, "#/race?players=HHH,THH&spoilers=off");
  await page.getByRole("navigation").getByRole("link", { name: "Ask" }).click();
  await expect(page).toHaveURL(/#\/ask.*spoilers=off/);
  for (const name of ["race", "table", "dice-nim", "streak", "score", "cards"]) {
    await page.goto(`#/${name}`);
    await expectSettled(page);
    await expect(page.getByRole("button", { name: "Show the answer" })).toBeVisible();
    await expect(page.locator("[data-answer], data, figure"), name).toHaveCount(0);
  }
  await field(page, "Your guess").fill("40%");
  await page.getByRole("button", { name: "Show the answer" }).click();
  await expect(page.getByText("You guessed 40%")).toBeVisible();
  await expect(page.getByRole("region", { name: "Answer" })).toBeFocused();
  await expect(answer(page, "win-2")).toBeVisible();
});

test("an embedded page has no header or footer, but a link to the whole site", async ({ page, site }) => {
  await page.goto("#/race?players=HHH,THH&embed=on");
  await expect(answer(page, "win-2")).toHaveAttribute("value", "7/8");
  await expect(page.locator("header, footer")).toHaveCount(0);
  await expect(page.getByRole("link", { name: "Open in Penney Arcade" })).toHaveAttribute("href", `${site.url}#/race?players=HHH,THH`);
});

test("a typed key reaches the address and the title, whether it is let go or held", async ({ page }) => {
  await page.goto("#/race?players=HTH,HH");
  await page.getByRole("textbox", { name: "Player 2’s pattern" }).press("End");
  await page.keyboard.press("T");
  expect(await page.evaluate(() => location.hash)).toBe("#/race?players=HTH,HHT");

  await page.keyboard.down("T");
  await expectLink(page, "#/race?players=HTH,HHTT");
  await expect(page).toHaveTitle(/HHTT/);
});
