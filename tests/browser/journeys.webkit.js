// The main journeys in WebKit, the engine of Safari and of every browser on an iPhone.
import { expect } from "@playwright/test";
import { By, Key } from "selenium-webdriver";
import { test } from "./support/webkit.js";

const button = (name) => By.xpath(`//button[normalize-space()="${name}" or @aria-label="${name}"]`);
const field = (name) => By.css(`input[aria-label="${name}"]`);
const answer = (name) => By.css(`[data-answer="${name}"]`);

/** Retries all of `steps`, since the page may replace an element between finding and using it. */
const eventually = (steps) => expect(steps).toPass({ timeout: 20_000, intervals: [100] });

const expectValue = (driver, name, value) =>
  eventually(async () => expect(await driver.findElement(answer(name)).getDomAttribute("value")).toBe(value));

const expectText = (driver, text) =>
  eventually(async () => expect(await driver.executeScript(() => document.body.innerText)).toMatch(text));

const expectLink = (driver, link) => eventually(async () => expect(await driver.getCurrentUrl()).toMatch(link));

const press = (driver, name) =>
  eventually(async () => {
    const element = await driver.findElement(button(name));
    // WebDriver's own scrolling would leave it under whatever sticks to the window's edge.
    await driver.executeScript((element) => element.scrollIntoView({ block: "center" }), element);
    await element.click();
  });

/** Waits until the page has all its parts, so that nothing moves under a click. */
async function expectSettled(driver) {
  const isSettled = () => document.querySelector("[data-answer]") !== null && !document.querySelector(".pending, progress");
  await eventually(async () => expect(await driver.executeScript(isSettled)).toBe(true));
}

async function open(driver, url) {
  await driver.get(url);
  await expectSettled(driver);
}

test("a race's answer follows typing, and survives a reload", async ({ driver, site }) => {
  await open(driver, `${site.url}#/race?players=HHH,HHT`);
  await expectValue(driver, "win-2", "1/2");
  await driver.findElement(field("Player 2’s pattern")).sendKeys(Key.END, Key.BACK_SPACE.repeat(3), "THH");
  await expectValue(driver, "win-2", "7/8");
  await expectLink(driver, /players=HHH,THH/);

  await driver.navigate().refresh();
  await expectValue(driver, "win-2", "7/8");
});

test("the app is downloaded once", async ({ driver, site }) => {
  await open(driver, `${site.url}#/race`);
  // The service worker's own copy comes after its script.
  const names = site.requested.map(({ name }) => name).concat("service-worker.js");
  const askedByPage = names.slice(0, names.indexOf("service-worker.js"));
  expect(askedByPage.filter((name) => name === site.find("app_bg.wasm"))).toHaveLength(1);
});

test("a game is flipped and finished", async ({ driver, site }) => {
  await open(driver, `${site.url}#/race?players=HTH,HHT`);
  await press(driver, "Flip");
  await expectText(driver, /Flip 1: [HT]/);
  await press(driver, "Finish");
  await expectText(driver, /(HTH|HHT) won on flip \d+/);
});

test("a seed gives its native counts in a worker", async ({ driver, site }) => {
  await driver.get(`${site.url}#/race?players=THTH,HTHH&games=2000000&seed=7`);
  await expectText(driver, /1,286,466[^]*713,534/);
});

test("the table of length 5 is drawn, from a host with the wrong type for .wasm", async ({ driver, site }) => {
  site.contentTypes[".wasm"] = "text/plain";
  await open(driver, `${site.url}#/table?length=5`);
  const map = await driver.findElement(By.css('[aria-label^="Heat map"]'));
  await driver.executeScript((map) => map.scrollIntoView({ block: "center" }), map);

  const { colours, darkShare } = await driver.executeScript(measurePicture, await map.takeScreenshot());
  expect(colours, "shades in the map").toBeGreaterThan(10);
  // WebKit can swell the dots that mark the best replies until they cover the cells.
  expect(darkShare, "the share of the map that is near black").toBeLessThan(0.05);
});

/** Runs in the page, which can decode a PNG. */
async function measurePicture(base64) {
  const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
  const { width, height } = picture;
  const context = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  context.drawImage(picture, 0, 0);
  const pixels = new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
  // Red, green and blue are all under 64.
  const dark = pixels.filter((pixel) => (pixel & 0xc0c0c0) === 0);
  return { colours: new Set(pixels).size, darkShare: dark.length / pixels.length };
}

test("a game of Nim is won against the computer", async ({ driver, site }) => {
  await open(driver, `${site.url}#/nim?heaps=1,2`);
  const take = async (name) => {
    await press(driver, name);
    await driver.findElement(By.css(`[aria-label="${name}"][aria-pressed="true"]`)).sendKeys(Key.ENTER);
  };
  await take("Take 1 from heap 2");
  await eventually(async () => expect(await driver.findElement(answer("heaps")).getDomAttribute("value")).toMatch(/^(0,1|1,0)$/));
  const heaps = await driver.findElement(answer("heaps")).getDomAttribute("value");
  await take(`Take 1 from heap ${heaps === "1,0" ? 1 : 2}`);
  await expectText(driver, /You win/);

  await driver.navigate().refresh();
  await expectText(driver, /1 won, 0 lost/);
});

test("Share opens with the link", async ({ driver, site }) => {
  await open(driver, `${site.url}#/race?players=HHH,THH`);
  await press(driver, "Share");
  const shown = () => {
    const dialog = document.querySelector("dialog[open]");
    return [dialog.innerText, ...[...dialog.querySelectorAll("input, textarea")].map(({ value }) => value)].join();
  };
  await eventually(async () => expect(await driver.executeScript(shown)).toContain("#/race?players=HHH,THH"));
});

test("the site says when it is saved, and then works offline", async ({ driver, site }) => {
  await open(driver, `${site.url}#/race`);
  await expectText(driver, /ready to work offline/);
  site.network = "down";
  await open(driver, `${site.url}index.html#/table?length=7`);
  await driver.findElement(answer("opening"));
});

// The window cannot be made as narrow as a phone.
test("the main pages fit a phone's width", async ({ driver, site }) => {
  for (const path of ["race", "table", "nim"]) {
    site.files.set(`${path}.html`, `<!doctype html><iframe src="./#/${path}" width="390" height="800"></iframe>`);
    await driver.get(`${site.url}${path}.html`);
    await driver.switchTo().frame(0);
    await expectSettled(driver);
    const overflow = await driver.executeScript(() => document.documentElement.scrollWidth - innerWidth);
    expect(overflow, `overflow of #/${path}`).toBeLessThanOrEqual(0);
  }
});
