import { IS_THOROUGH, ONE_OF_EACH_PAGE, SHOWCASE } from "./support/cases.js";
import { expect, expectSettled, test } from "./support/fixtures.js";

const ACTIONS = 150;

const TEXTS = ["", " ", "H", "HT", "TTH,", "0", "1", "7", "-1", "1,000", "2,3", "99999999999", "3xd6", "2d6", "1-3", "coin:1", "RB", "π", "<b>", "%"];

/** Runs in the page: presses, picks and types at random, from a seed. Returns how often it acted. */
async function fiddle({ seed, actions, texts }) {
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  const pick = (items) => items[below(items.length)];
  let acted = 0;
  for (let action = 0; action < actions; action += 1) {
    const scope = document.querySelector("dialog[open]") ?? document.querySelector("main");
    const controls = [...scope.querySelectorAll("button, input, textarea, select, summary, a")].filter(
      (control) => control.checkVisibility() && !control.disabled && !/^Download/.test(control.ariaLabel),
    );
    // Links are many, and each leaves the page that is being tried. None may leave the site.
    const isWorthTrying = ({ tagName, origin }) => tagName !== "A" || (origin === location.origin && below(20) === 0);
    const control = pick(controls.filter(isWorthTrying));
    if (control) {
      acted += 1;
      control.focus();
      if (control.tagName === "SELECT") control.selectedIndex = below(control.options.length);
      else if (["text", "textarea"].includes(control.type)) control.value = pick(texts);
      else if (control.type === "range") control.value = String(below(101));
      else control.click();
      if (control.matches("select, input, textarea")) {
        control.dispatchEvent(new Event("input", { bubbles: true }));
        control.dispatchEvent(new Event("change", { bubbles: true }));
      }
    }
    await new Promise((resolve) => setTimeout(resolve, pick([0, 0, 5, 30])));
    // Most typed text is an error, and an error leaves little to press.
    const way = document.querySelector("[role=alert] ~ button");
    if (way && below(2) === 0) way.click();
  }
  return acted;
}

for (const [index, link] of (IS_THOROUGH ? SHOWCASE : ONE_OF_EACH_PAGE).entries()) {
  test(`random use of ${link} raises no error`, async ({ page, allowErrors }) => {
    allowErrors(/too frequent calls to print/, /File chooser dialog can only be shown with a user activation/);
    await page.goto(link);
    await expectSettled(page);
    const seed = Number(process.env.SEED ?? 1969) + index;
    expect(await page.evaluate(fiddle, { seed, actions: ACTIONS, texts: TEXTS })).toBeGreaterThan(ACTIONS / 2);
    await expect(page.locator("header, .full-site")).toBeVisible();
  });
}
