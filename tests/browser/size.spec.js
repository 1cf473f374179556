import { gzipSync } from "node:zlib";
import { GAME_PATHS } from "./support/cases.js";
import { expect, expectAnswer, test } from "./support/fixtures.js";

const BUDGET_BYTES = 350_000;

/** Runs in the page: notes when the first answer is in it. */
function watchForFirstAnswer() {
  const observer = new MutationObserver(() => {
    if (!document.querySelector("[data-answer]")) return;
    window.answeredAt = performance.timeOrigin + performance.now();
    observer.disconnect();
  });
  observer.observe(document, { childList: true, subtree: true });
}

for (const path of GAME_PATHS) {
  test(`all that #/${path} fetches before its first answer fits the size budget`, async ({ page, site }) => {
    await page.addInitScript(watchForFirstAnswer);
    await page.goto(`#/${path}`);
    await expectAnswer(page);

    const answeredAt = await page.evaluate(() => window.answeredAt);
    const names = site.requested.filter(({ at }) => at <= answeredAt).map(({ name }) => name);
    const total = names.reduce((sum, name) => sum + gzipSync(site.files.get(name)).length, 0);
    console.log(`#/${path}: ${total} bytes gzipped in ${names.length} files, of ${BUDGET_BYTES} allowed`);

    expect(names).toContain(site.find("app_bg.wasm"));
    expect(total).toBeLessThan(BUDGET_BYTES);
  });
}
