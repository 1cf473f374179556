import { homedir } from "node:os";
import { expect, expectAccessible, expectAnswer, test } from "./support/fixtures.js";

const LINK = "#/race?players=HHH,THH";

/** A wasm module whose start function is `unreachable`, the instruction that ends a Rust panic. */
const TRAP = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 8, 1, 0, 10, 5, 1, 3, 0, 0, 11];

const PANICS = {
  "an event handler": (bytes) => {
    setTimeout(() => new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(bytes))));
  },
  "a task": (bytes) => {
    WebAssembly.instantiate(new Uint8Array(bytes));
  },
};

const button = (page, name) => page.getByRole("button", { name });

test("the app takes over from the loading screen", { tag: "@firefox" }, async ({ page }) => {
  await page.goto(LINK);
  await expectAnswer(page);
  await expect(page.locator("#boot")).toHaveCount(0);
});

test("the app starts in a sandboxed frame", async ({ page, site, allowErrors }) => {
  allowErrors(/sandbox|manifest|preload/i);
  site.files.set("blog.html", `<link rel="icon" href="icon.svg"><iframe sandbox="allow-scripts" src="./${LINK}"></iframe>`);
  await page.goto("blog.html");
  await expectAnswer(page.frameLocator("iframe"));
});

test("the release names no folder of whoever built it", ({ site }) => {
  const telling = [...site.files].filter(([, contents]) => contents.includes(`${homedir()}/`));
  expect(telling.map(([name]) => name)).toEqual([]);
});

test("the loading screen says what the site is", async ({ page }) => {
  await page.route("**/app_bg.wasm", () => {});
  await page.goto(LINK, { waitUntil: "domcontentloaded" });
  await expect(page.getByRole("heading", { name: "Penney Arcade" })).toBeVisible();
  await expect(page.getByText("Bets that look fair")).toBeVisible();
  await expectAccessible(page);
});

test("the page's policy refuses inline scripts", async ({ page, allowErrors }) => {
  allowErrors(/Content Security Policy/);
  await page.goto(LINK);
  const ran = await page.evaluate(() => {
    document.head.appendChild(document.createElement("script")).append("window.ran = true");
    return "ran" in window;
  });
  expect(ran).toBe(false);
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("the page asks for it", async ({ page }) => {
    await page.goto(LINK);
    await expect(page.locator("noscript p")).toBeVisible();
  });
});

const OLD_BROWSERS = {
  "has no WebAssembly": (page) => page.addInitScript(() => delete window.WebAssembly),
  "has no MathML, like Chrome 108": (page) => page.addInitScript(() => delete window.MathMLElement),
  "has no dialogs, like Firefox 97": (page) => page.addInitScript(() => delete window.HTMLDialogElement),
  "does not know 'wasm-unsafe-eval', like iOS 15": (page, site) =>
    site.files.set("index.html", String(site.files.get("index.html")).replace("'wasm-unsafe-eval'", "")),
};

for (const [lack, age] of Object.entries(OLD_BROWSERS)) {
  test(`a browser that ${lack} is told what the games need`, async ({ page, site }) => {
    await age(page, site);
    await page.goto(LINK);
    await expect(page.getByRole("alert")).toContainText(/too old.*iOS\s16/);
    await expect(page.getByRole("alert")).toContainText(site.url + LINK);
    await expectAccessible(page);
  });
}

for (const name of ["app.js", "download.js", "app_bg.wasm"]) {
  test(`a missing ${name} gets a message, and Reload recovers`, async ({ page, site, allowErrors }) => {
    allowErrors(/404/, /TypeError/);
    const published = new Map(site.files);
    site.files.delete(site.find(name));
    await page.goto(LINK);
    await expect(page.getByRole("alert")).toContainText("could not load");
    await expectAccessible(page);

    site.files = published;
    await button(page, "Reload").click();
    await expectAnswer(page);
  });
}

for (const [place, panic] of Object.entries(PANICS)) {
  test(`a panic in ${place} keeps the link and offers a reload`, async ({ page, allowErrors }) => {
    allowErrors(/unreachable/);
    await page.goto(LINK);
    await expectAnswer(page);
    const link = page.url();

    await page.evaluate(panic, TRAP);
    await expect(page.getByRole("alert")).toContainText(link);
    await expect(page.locator("[data-answer]")).toHaveCount(0);
    await expectAccessible(page);

    await button(page, "Reload").click();
    await expectAnswer(page);
    await expect(page).toHaveURL(link);
  });
}

test("a panic on opening offers the home page, and Back keeps the link", async ({ page, site, allowErrors }) => {
  allowErrors(/unreachable/);
  const published = new Map(site.files);
  site.files.set(site.find("app_bg.wasm"), Buffer.from(TRAP));
  await page.goto(LINK);
  await expect(page.getByRole("alert")).toContainText(site.url + LINK);

  site.files = published;
  await Promise.all([page.waitForEvent("load"), button(page, "Go to the home page").click()]);
  await expect(page.locator(".boot")).toHaveCount(0);
  await expect(page).toHaveURL("#/");

  await page.goBack();
  await expect(page).toHaveURL(LINK);
  await expectAnswer(page);
});
