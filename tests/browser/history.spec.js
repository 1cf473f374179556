// Safari limits how often a page may write its address, so writes wait their turn. None may be lost.
import { answer, button, expect, expectSettled, field, test, unfold } from "./support/fixtures.js";

test("a reload keeps a change that the address has not caught up with", async ({ page }) => {
  await page.goto("#/race");
  await expectSettled(page);
  const reloaded = page.waitForEvent("load");
  await field(page, "Player 1’s pattern").evaluate((input) => {
    for (let number = 0; number <= 127; number += 1) {
      input.value = number.toString(2).replaceAll("0", "T").replaceAll("1", "H");
      input.dispatchEvent(new Event("input", { bubbles: true }));
    }
    location.reload();
  });
  await reloaded;
  await expect(answer(page, "wait-1")).toHaveAttribute("value", "254");
});

test("holding Enter on Play 1 stays within Safari's limit", async ({ page }) => {
  await page.addInitScript(() => {
    window.writes = 0;
    for (const name of ["pushState", "replaceState"]) {
      const write = history[name].bind(history);
      history[name] = (...args) => {
        window.writes += 1;
        write(...args);
      };
    }
  });
  await page.goto("#/race");
  await expectSettled(page);
  await button(page, "Finish").focus();
  const started = Date.now();
  for (let press = 0; press < 150; press += 1) await page.keyboard.down("Enter");
  const allowed = 60 + (Date.now() - started) / 750;
  expect(await page.evaluate(() => window.writes)).toBeLessThan(allowed);
});

test("typed games and seed survive a reload", async ({ page }) => {
  await page.goto("#/race");
  const openFields = async () => {
    const section = await unfold(page, "Check by simulation");
    await section.getByText("Any number of games, or a seed").click();
  };
  await openFields();
  await field(page, "Games").fill("12345");
  await field(page, "Seed").fill("77");
  await page.reload();
  await openFields();
  await expect(field(page, "Games")).toHaveValue("12345");
  await expect(field(page, "Seed")).toHaveValue("77");
});
