import { answer, clipboard, download, expect, expectAccessible, expectSettled, sheets, test } from "./support/fixtures.js";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test("Share copies this exact game, or this setup with fresh luck", async ({ page, context, site }) => {
  await page.goto("#/race?players=hth,hht&tosses=THTTHTH");
  await expect(answer(page, "game-winner")).toBeVisible();
  await page.getByRole("button", { name: "Share", exact: true }).click();
  await expect(page.getByText("Copied")).toBeVisible();
  await expect(page.getByText("on this computer only")).toBeVisible();
  const link = await clipboard(page);
  expect(link).toBe(`${site.url}#/race?players=HTH,HHT&tosses=THTTHTH`);
  await expectAccessible(page);

  await page.getByRole("button", { name: "This setup, fresh luck" }).click();
  await expect.poll(() => clipboard(page)).toBe(`${site.url}#/race?players=HTH,HHT`);
  await page.getByRole("tab", { name: "Embed" }).click();
  await page.getByRole("button", { name: "Copy HTML" }).click();
  await expect.poll(() => clipboard(page)).toContain(`src="${site.url}#/race?players=HTH,HHT&amp;embed=on"`);
  expect(await clipboard(page)).toContain('allow="clipboard-write; web-share"');

  await page.getByRole("tab", { name: "QR code" }).click();
  expect((await page.getByRole("img", { name: "QR code" }).boundingBox()).height).toBeGreaterThan(400);
  const modules = page.locator(".qr path");
  const freshCode = await modules.getAttribute("d");
  await page.getByRole("button", { name: "This exact game" }).click();
  await expect(modules).not.toHaveAttribute("d", freshCode);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("button", { name: "Share", exact: true })).toBeFocused();

  const friend = await context.newPage();
  await friend.goto(link);
  await expect(answer(friend, "game-length")).toHaveAttribute("value", "7");
});

test("Share copies within the click, as Safari needs", async ({ page }) => {
  await page.goto("#/");
  const copiedAtOnce = await page.getByRole("button", { name: "Share", exact: true }).evaluate((share) => {
    let copied;
    navigator.clipboard.writeText = async (text) => (copied = text);
    share.click();
    return copied;
  });
  expect(copiedAtOnce).toBe(page.url());
});

test("Share warns of an error, and copies nothing", async ({ page }) => {
  await page.goto("#/race?players=HXH");
  await expect(page.getByRole("alert")).toBeVisible();
  await page.getByRole("button", { name: "Share", exact: true }).click();
  await expect(page.getByRole("dialog")).toContainText("Check this link before you share it");
  await expect(page.getByText("Copied")).toHaveCount(0);
});

test("without a clipboard, the link is there to select", async ({ page }) => {
  await page.addInitScript(() => delete Navigator.prototype.clipboard);
  await page.goto("#/race");
  await page.getByRole("button", { name: "Share", exact: true }).click();
  await expect(page.getByText("Select the text to copy it.")).toBeVisible();
  await expect(page.getByRole("dialog")).toContainText("#/race");
});

test("an answer copies as a fraction, a decimal or LaTeX", async ({ page }) => {
  await page.goto("#/race?players=HHH,THH");
  await answer(page, "win-2").click();
  for (const [form, text] of [["fraction", "7/8"], ["decimal", "0.875"], ["LaTeX", "\\frac{7}{8}"]]) {
    await page.getByRole("button", { name: `Copy ${form}` }).click();
    await expect.poll(() => clipboard(page)).toBe(text);
  }
  await expectAccessible(page);
});

test("a table downloads as CSV, and a chart as SVG", async ({ page }) => {
  await page.goto("#/race?players=HHH,THH&games=1000&seed=1");
  await expect(page.getByText("Played 1,000 games")).toBeVisible();
  expect(await download(page, "CSV", "Simulated games")).toMatch(/\r\nTHH,\d+,[\d.]+%,0\.875,7,8\r\n/);

  const svg = await download(page, "SVG", "THH over");
  const labels = await page.evaluate((source) => {
    const drawing = new DOMParser().parseFromString(source, "image/svg+xml");
    return [...drawing.querySelectorAll("text")].map((text) => text.textContent);
  }, svg);
  expect(labels).toContain("exact: 7/8");
});

test("one tap copies a post, and a chart saves as a PNG of twice its size", async ({ page }) => {
  await page.goto("#/race?players=HT,HH&coins=own&section=length");
  await expectSettled(page);
  const svg = await download(page, "SVG", "When the game ends");
  expect(svg).toContain(">HT against HH.");
  const png = await download(page, "PNG", "When the game ends", null);
  expect(png.readUInt32BE(16)).toBe(2 * Number(svg.match(/width="(\d+)"/)[1]));

  await page.getByRole("button", { name: "Copy as a post" }).click();
  await expect(page.getByRole("dialog").getByRole("status")).toHaveText("Copied ✓");
  expect(await clipboard(page)).toMatch(/\nAnswer: 5\/8\.[^]+#\/race\?players=HT,HH&coins=own$/);
});

test("a page prints with its answer and its link, and nothing to press", async ({ page }) => {
  await page.goto("#/race?players=HHH,THH");
  await expectSettled(page);
  await page.emulateMedia({ media: "print" });
  await expect(answer(page, "win-2")).toBeVisible();
  await expect(page.locator("footer")).toContainText("#/race?players=HHH,THH");
  await expect(page.locator(".button:not(.pill):visible")).toHaveCount(0);
});

test("the home page prints on two sheets at most", async ({ page }) => {
  await page.goto("#/");
  await expectSettled(page);
  expect(await sheets(page, { format: "Letter" })).toBeLessThanOrEqual(2);
});
