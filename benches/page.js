// The benchmarks that use the site's page as a visitor does.
import assert from "node:assert/strict";
import { parseAnswers, readCases } from "../tests/browser/support/cases.js";
import { asRate, bestOf, rightAnswer, rounded, speedUp, within } from "./measure.js";

const RACE = "#/race?players=THTH,HTHH";
const BILLION = 1e9;

/** The patterns that are typed, a letter at a time. */
const RED = "HTHHTHTTHH";
const BLUE = "HHTHHTHTTT";

/** A brisk typist holds a key for about this long. */
const KEY_HELD_MS = 50;

/** "The same" allows for the chart, which has more points after more games. */
const MOST_GROWTH = 1.05;

/** Runs in the page. */
function addProbes(cores) {
  Object.defineProperty(navigator, "hardwareConcurrency", { value: cores });

  // A message posted from an animation frame is handled once that frame has been painted.
  const nextFrameShows = (selectors) =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => resolve(data);
      requestAnimationFrame(() => port2.postMessage(selectors.every((selector) => document.querySelector(selector))));
    });

  window.probes = {
    /** The milliseconds from `start` to the end of the first frame with a match for each selector. */
    async untilPainted(start, selectors) {
      while (!(await nextFrameShows(selectors))) {
        if (performance.now() - start > 10_000) throw new Error(`the page never showed ${selectors}`);
      }
      return performance.now() - start;
    },

    until: (holds) =>
      new Promise((resolve) => {
        const observer = new MutationObserver(() => holds() && resolve(observer.disconnect()));
        observer.observe(document.body, { subtree: true, childList: true });
      }),
  };
}

async function open({ browser, site }, link, cores = 2) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, serviceWorkers: "block" });
  await page.addInitScript(addProbes, cores);
  await page.goto(site.url + link, { waitUntil: "networkidle" });
  return page;
}

/** Follows a link to a simulation. Gives its milliseconds, and the counts that the page shows. */
async function simulate(page, games, seed) {
  const time = await page.evaluate(async (link) => {
    const isRunning = () => document.querySelector('progress[aria-label="Games played"]') !== null;
    const start = performance.now();
    location.hash = link;
    await window.probes.until(isRunning);
    await window.probes.until(() => !isRunning());
    return performance.now() - start;
  }, `${RACE}&games=${games}&seed=${seed}`);
  await page.getByText(`Played ${games.toLocaleString("en")} games`).waitFor();
  return { time, counts: await page.getByRole("group", { name: "Simulated games" }).textContent() };
}

export async function* workers(bench) {
  const countsBySeed = [];
  const side = async (cores) => {
    const page = await open(bench, RACE, cores);
    let seed = 0;
    return async () => {
      const { time, counts } = await simulate(page, BILLION, ++seed);
      assert.equal(counts, (countsBySeed[seed] ??= counts), "a seed's counts depend on the workers");
      return time / BILLION;
    };
  };
  const [ours, theirs] = await bestOf(40, await side(2), await side(1));
  yield speedUp({ work: "A billion games, two workers", ours, peer: "one worker", theirs, target: 1.8, format: asRate });
}

/** A side that times the page from following a link until it has painted a match for each selector. */
function following(page, link, selectors) {
  const follow = ([link, selectors]) => {
    const start = performance.now();
    location.hash = link;
    return window.probes.untilPainted(start, selectors);
  };
  return async () => {
    await page.waitForFunction(() => !document.querySelector(".pending"));
    return page.evaluate(follow, [link, selectors]);
  };
}

export async function* cases(bench) {
  const page = await open(bench, "#/ask");
  const shown = ([name, value]) => `[data-answer="${name}"][value="${value}"]`;
  const rows = readCases("ask.tsv").map(([link, answers]) => following(page, link, parseAnswers(answers).map(shown)));
  const ours = Math.max(...(await bestOf(15, ...rows)));
  yield within({ work: "Slowest case of Ask, from link to painted answers", ours, limit: 250 });
}

export async function* table(bench) {
  const page = await open(bench, "#/table");
  const show = (link, heatMap) => following(page, link, [rightAnswer(link, "opening-win"), heatMap]);
  const [ours] = await bestOf(6, show("#/table?length=8", 'canvas[width="256"]'), show("#/table", ".heat-table"));
  yield within({ work: "Link to painted 256 × 256 table", ours, limit: 100 });
}

export async function* keystroke(bench) {
  for (const coins of ["shared", "own"]) {
    const link = (blue) => `#/race?players=${RED},${blue}&coins=${coins}`;
    const page = await open(bench, link(BLUE[0]));
    await page.getByRole("textbox", { name: "Player 2’s pattern" }).press("End");
    const press = (key, blue, pause) => {
      const answer = rightAnswer(link(blue), "win-1");
      const listen = (answer) => {
        const pressed = new Promise((resolve) => addEventListener("keydown", resolve, { once: true }));
        window.painted = pressed.then(({ timeStamp }) => window.probes.untilPainted(timeStamp, [answer]));
      };
      return async () => {
        await pause();
        await page.evaluate(listen, answer);
        await page.keyboard.press(key, { delay: KEY_HELD_MS });
        return page.evaluate(() => window.painted);
      };
    };
    const lengths = [...BLUE].map((_, index) => index + 1).slice(1);
    // A quick typist gives the explanations no time to arrive, and a slow one lets them all in.
    const quickly = () => page.waitForTimeout(120);
    const slowly = () => page.waitForFunction(() => !document.querySelector(".pending")).then(quickly);
    const keys = [quickly, slowly].flatMap((pause) => [
      ...lengths.map((length) => press(BLUE[length - 1], BLUE.slice(0, length), pause)),
      ...lengths.toReversed().map((length) => press("Backspace", BLUE.slice(0, length - 1), pause)),
    ]);
    const ours = Math.max(...(await bestOf(40, ...keys)));
    await page.close();
    yield within({ work: `Slowest keystroke to painted answer, ${coins} coins`, ours, limit: 16 });
  }
}

/** The most bytes that a new tab holds during a run: its live JavaScript, and wasm memories. */
async function peakMemory(bench, games) {
  const page = await open(bench, RACE);
  const devTools = await page.context().newCDPSession(page);
  let [heap, isRunning] = [0, true];
  const sample = async () => {
    await devTools.send("HeapProfiler.collectGarbage");
    heap = Math.max(heap, (await devTools.send("Runtime.getHeapUsage")).usedSize);
  };
  const watch = async () => {
    while (isRunning) await sample();
    await sample();
  };
  await Promise.all([simulate(page, games, 1).finally(() => (isRunning = false)), watch()]);

  // A wasm memory never shrinks. A module that has started answers a second start with its exports.
  const inPage = await page.evaluate(async () => {
    const { default: start } = await import(document.getElementById("app-script").href);
    return (await start()).memory.buffer.byteLength;
  });
  const inWorker = (worker) => worker.evaluate("wasm_bindgen().then(({ memory }) => memory.buffer.byteLength)");
  // A million games can be over before a second worker has started, so just the largest counts.
  const inLargestWorker = Math.max(...(await Promise.all(page.workers().map(inWorker))));
  await page.close();
  return heap + inPage + inLargestWorker;
}

export async function* memory(bench) {
  const [ours, theirs] = await bestOf(5, () => peakMemory(bench, BILLION), () => peakMemory(bench, 1e6));
  const format = (bytes) => `${rounded(bytes / 1e6)} MB`;
  yield {
    work: "Memory during a billion games",
    ours: format(ours),
    against: `a million: ${format(theirs)}`,
    ratio: `${rounded(ours / theirs)}×`,
    target: `at most ${MOST_GROWTH}×`,
    met: ours / theirs <= MOST_GROWTH,
  };
}
