import { readFile } from "node:fs/promises";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { Site, readBuild } from "./site.js";

export { expect };

/** Playwright's `test`, with a host for each test: `page.goto("#/race")` opens that page. */
export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from the pattern.
  site: async ({}, use) => {
    const site = await Site.serve(readBuild());
    await use(site);
    await site.close();
  },

  baseURL: ({ site }, use) => use(site.url),

  /**
   * Fails the test on anything in the console, any uncaught error or request to another host, in any tab.
   * A test that provokes an error says so with `allowErrors(/pattern/)`.
   */
  allowErrors: [
    async ({ context, site }, use) => {
      const { origin } = new URL(site.url);
      // Chromium says this when a locator measures an outdated answer.
      const allowed = [/hidden by content-visibility/];
      const errors = [];
      const foreignRequests = [];

      context.on("console", (message) => {
        errors.push(`${message.text()} (${message.location().url})`);
      });
      context.on("weberror", (webError) => errors.push(String(webError.error())));
      context.on("request", (request) => {
        const url = new URL(request.url());
        if (/^https?:$/.test(url.protocol) && url.origin !== origin) foreignRequests.push(url.href);
      });

      await use((...patterns) => allowed.push(...patterns));

      const unexpected = errors.filter((error) => !allowed.some((pattern) => pattern.test(error)));
      expect(unexpected, "errors in the browser").toEqual([]);
      expect(foreignRequests, "requests to another host").toEqual([]);
    },
    { auto: true },
  ],
});

/** Waits until the page shows an answer. */
export async function expectAnswer(page) {
  await expect(page.locator("[data-answer]").first()).toBeAttached();
}

/** Runs axe on the page as it stands, and again in the dark theme for all that depends on colour. */
export async function expectAccessible(page) {
  for (const [colorScheme, runOnly] of [["dark", ["color-contrast", "link-in-text-block"]], ["light"]]) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    // The newer mode differs only across frames, and opens a tab of its own for every scan.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ runOnly, resultTypes: ["violations"] });
    const { violations } = await axe.analyze();
    const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    expect(found, `axe's findings in the ${colorScheme} theme`).toEqual([]);
  }
}

/** The element that holds a named answer. */
export function answer(page, name) {
  return page.locator(`[data-answer="${name}"]`);
}

/** Waits until the page has all its parts, and no job is under way. */
export async function expectSettled(page) {
  await expect(page.locator("h1")).toBeVisible();
  await expect(page.locator("#boot, .pending, progress")).toHaveCount(0, { timeout: 45_000 });
}

/** The link in the address bar, from its `#` on. */
export function expectLink(page, link) {
  return expect.poll(() => page.evaluate(() => location.hash)).toBe(link);
}

/** The button with exactly this name. */
export function button(scope, name) {
  return scope.getByRole("button", { name, exact: true });
}

/** The heading with exactly this text. */
export function heading(page, name) {
  return page.getByRole("heading", { name, exact: true });
}

/** The text field with exactly this label. */
export function field(page, name) {
  return page.getByRole("textbox", { name, exact: true });
}

/** The part of the page with exactly this name, such as "Play", "Answer" or a section's title. */
export function region(page, name) {
  return page.getByRole("region", { name, exact: true });
}

/** Opens a section unless it is open, and returns it. */
export async function unfold(page, title) {
  const details = region(page, title).locator("details").first();
  if ((await details.getAttribute("open")) === null) await details.locator("summary").first().click();
  return region(page, title);
}

export const openSettings = (page) => page.getByRole("button", { name: /^Settings:/, expanded: false }).click();

/** Picks an entry from the menu on a race's play area. */
export async function pickFromMenu(page, name) {
  await page.getByLabel("More ways to play").click();
  await button(page, name).click();
}

/** The text of what a figure's menu downloads. */
export async function download(page, format, title, encoding = "utf8") {
  const started = page.waitForEvent("download");
  await page.getByLabel(`Data: ${title}`).click();
  await page.getByRole("button", { name: `Download ${format}: ${title}` }).click();
  return readFile(await (await started).path(), encoding);
}

export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

/** How many sheets the page prints on. */
export async function sheets(page, options) {
  return (await page.pdf(options)).toString("latin1").match(/\/Type \/Page\b/g).length;
}
