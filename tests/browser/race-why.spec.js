import {
  answer,
  button,
  clipboard,
  expect,
  expectAccessible,
  expectLink,
  heading,
  region,
  test,
  unfold,
} from "./support/fixtures.js";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test("the reason comes in words, and the working in sections", async ({ page }) => {
  await page.goto("#/race?players=HHH,THH");
  await expect(region(page, "Why")).toContainText("only if the game opens");
  await expect(region(page, "The states")).toContainText("From T or TH, THH cannot lose.");
  await expect(region(page, "A second route")).toHaveCount(0);

  await expect(await unfold(page, "The equations")).toContainText("7/8");
  const conway = await unfold(page, "Conway’s method");
  await expect(conway.getByRole("img")).toContainText("AA = 7");
  await conway.getByText("Why it works").click();
  await expect(conway.getByText("The scores are mean waits")).toBeVisible();
  await expectAccessible(page);
});

test("a section's link opens the page there", async ({ page, context, site }) => {
  await page.setViewportSize({ width: 390, height: 720 });
  await page.goto("#/race?players=HT,HH&coins=own");
  await expect(region(page, "A second route")).toBeVisible();
  await button(page, "Share").click();
  await page.getByLabel("Where the link opens").selectOption("sum");
  await expect.poll(() => clipboard(page)).toBe(`${site.url}#/race?players=HT,HH&coins=own&section=sum`);

  const reader = await context.newPage();
  await reader.setViewportSize({ width: 390, height: 720 });
  await reader.goto(await clipboard(page));
  await expect(region(reader, "A second route")).toContainText("65/121");
  await expect(heading(reader, "A second route")).toBeInViewport();
});

test("the working copies as Markdown or as LaTeX", async ({ page }) => {
  await page.goto("#/race?players=HHH");
  await button(page, "Copy working").click();
  const dialog = page.getByRole("dialog");
  for (const [markup, start] of [["Markdown", /^## HHH/], ["LaTeX", /^\\/]]) {
    await button(dialog, markup).click();
    await expect(dialog.locator("code")).toHaveText(start);
    await dialog.getByRole("button", { name: /^Cop/ }).click();
    await expect.poll(() => clipboard(page)).toMatch(start);
    expect(await clipboard(page)).toMatch(/8 ?\+ ?4 ?\+ ?2/);
  }
  await expectAccessible(page);
});

test("the diagram lights the state of the game", async ({ page }) => {
  await page.goto("#/race?players=HTH,HHT&tosses=THT");
  const why = region(page, "The states");
  const lit = await why.locator(".lit").boundingBox();
  const name = await why.locator("text", { hasText: /^HT$/ }).boundingBox();
  expect(Math.abs(lit.x + lit.width / 2 - name.x - name.width / 2)).toBeLessThan(2);
  expect(name.y).toBeGreaterThan(lit.y);
  expect(name.y).toBeLessThan(lit.y + lit.height);
});

test("a pattern alone has a variance and a best reply, which leads to that race", async ({ page }) => {
  await page.goto("#/race?players=HTHH&games=1000&seed=1");
  await expect(answer(page, "length-variance")).toHaveAttribute("value", "210");
  await expect(await unfold(page, "How long it lasts")).toContainText("1,000 games really played");
  await expect(answer(page, "reply-win")).toHaveAttribute("value", "9/14");

  const replies = await unfold(page, "Best replies");
  await replies.getByRole("table").getByRole("link", { name: "THTH" }).click();
  await expectLink(page, "#/race?players=HTHH,THTH");
  await expect(replies).toContainText("THTH is a best reply.");
  await replies.getByRole("combobox").selectOption("Against THTH");
  await expect(replies).toContainText("HTHH is not a best reply");
});
