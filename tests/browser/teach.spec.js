// A teacher's way through a lesson. Its times, links and keys are tested natively.
import { button, expect, expectLink, region, sheets, test } from "./support/fixtures.js";

test("a step shows its code, and fills a projector with its answer hidden", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto("#/teach");
  const step = page.getByRole("listitem").filter({ hasText: "Predict, then flip" });
  await step.getByRole("button", { name: "For pupils to scan" }).press("Enter");
  await expect(page.getByRole("dialog").getByLabel("QR code")).toBeInViewport({ ratio: 1 });
  await page.keyboard.press("Escape");

  await page.goto(await step.getByRole("link", { name: "Projector" }).getAttribute("href"));
  await expect(button(page, "Show the answer")).toBeInViewport({ ratio: 1 });
  await expect(region(page, "Play")).toBeInViewport({ ratio: 1 });
  await button(page, "Leave projector").press("Escape");
  await expectLink(page, "#/race?players=HHH,THH&spoilers=off");
});

test("a sheet prints alone, and so does its key", async ({ page }) => {
  await page.goto("#/teach?sheet=replies");
  await expect(page.getByRole("table")).toHaveText(/HHH\s*HHT/);
  expect(await sheets(page, { format: "Letter" })).toBe(1);
  await button(page, "The key").click();
  await expect(page.getByRole("table")).toContainText("7/8");
  expect(await sheets(page, { format: "Letter" })).toBe(1);
});
