// The benchmarks that open a link in a new tab, with nothing loaded or saved.
import { nativeAnswers, rightAnswer, within } from "./measure.js";

/** As Chromium's own tools emulate them. */
const SLOW_LINE = { offline: false, latency: 150, downloadThroughput: 200_000, uploadThroughput: 94_000 };
const SLOW_CPU = { rate: 4 };

const PLAYABLE = ".play-area button:enabled";

/** The pages that open on a game and its answer. The table has no play, and its map needs a worker. */
const GAME_PATHS = ["race", "nim", "dice-nim", "duel", "ask", "streak", "score", "cards", "rules"];

/** Patterns with no order to them, but the same in every run. */
function patterns(count, length, symbols) {
  let state = 1;
  const symbol = () => symbols[(state = (state * 48271) % 2147483647) % symbols.length];
  return Array.from({ length: count }, () => Array.from({ length }, symbol).join(""));
}

const list = (count, item) => Array.from({ length: count }, (_, index) => item(index));

const EIGHT_ON_OWN_COINS = "#/race?players=HTH,HHT,THH,TTH,HT,TH,HH,TT&coins=own&ties=continue";

/** The costliest links that have been found for each page, and the name of an answer of each. */
const COSTLY = [
  ["8 patterns of 100, weights near 10⁹", `race?players=${patterns(8, 100, "ABC")}&source=A:999999937,B:999999929,C:999999893`, "win-1"],
  ["a table of 64 × 64, own biased coins", "table?length=6&coins=own&source=coin:0.37", "opening-win"],
  ["Nim on a heap of 100,000", "nim?heaps=100000,23456&take=3,7,9999,10000&hints=on", "outcome"],
  ["100 different heaps of dice", `dice-nim?heaps=${list(100, (heap) => `10d${1000 - heap}`)}`, "win-1"],
  ["1000d10", "duel?players=1000d10", "mean-1"],
  ["100d100kh70", "duel?players=100d100kh70", "mean-1"],
  ["a duel of 8 with 125 dice each", `duel?players=${list(8, (player) => `125d${80 - player}`)}`, "win-1"],
  ["the longest run in 640 flips", "ask?flips=640&find=longest", "mean"],
  ["the longest run in 450 biased flips", "ask?flips=450&find=longest(H)&source=coin:0.51", "mean"],
  ["a streak of 8 patterns in 10,000 picks", `streak?patterns=${patterns(8, 25, "ABCDEFGH")}&flips=10000&source=${[..."ABCDEFGH"].map((name, index) => `${name}:${120 + index}`)}`, "appears"],
  ["a score over 1,000 biased flips", "score?players=HHHHHHHHHH,TTTTTTTTTT&flips=1000&source=coin:511/1023", "win-1"],
  ["104 cards", "cards?players=BRBRBRBRBR,RRRRRBBBBB&deck=52,52", "win-1"],
];

/** Runs in the page: notes when the first frame with a match for each selector has been painted. */
function watch(selectors) {
  const painted = (selector) =>
    new Promise((resolve) => {
      const look = () => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now());
        if (document.querySelector(selector)) port2.postMessage(null);
        else requestAnimationFrame(look);
      };
      requestAnimationFrame(look);
    });
  window.painted = Promise.all(selectors.map(painted));
}

/** The least milliseconds, over some visits, from asking for the link to painting each selector. */
async function visits({ browser, site }, link, selectors, prepare = () => {}) {
  let least = selectors.map(() => Infinity);
  const visit = async () => {
    const page = await browser.newPage({ viewport: { width: 390, height: 844 }, serviceWorkers: "block" });
    await prepare(page);
    await page.addInitScript(watch, selectors);
    await page.goto(site.url + link, { waitUntil: "commit" });
    const times = await page.evaluate(() => window.painted);
    await page.close();
    least = least.map((time, index) => Math.min(time, times[index]));
  };
  for (let turn = 0; turn < 3; turn++) await visit();
  return least;
}

export async function* arrival(bench) {
  const throttle = async (page) => {
    const devTools = await page.context().newCDPSession(page);
    await devTools.send("Network.enable");
    await devTools.send("Network.emulateNetworkConditions", SLOW_LINE);
    await devTools.send("Emulation.setCPUThrottlingRate", SLOW_CPU);
  };
  bench.site.compresses = true;
  const [frame] = await visits(bench, "#/", ["#boot, header"], throttle);
  yield within({ work: "First visit on a slow phone, to the frame", ours: frame, limit: 1000 });
  for (const link of ["#/", "#/bets", "#/daily"]) {
    const [ours] = await visits(bench, link, [".play-area .button"], throttle);
    yield within({ work: `… and to ${link}, playable`, ours, limit: 5000 });
  }
  for (const link of GAME_PATHS.map((path) => `#/${path}`)) {
    const [headline] = Object.keys(nativeAnswers(link));
    const times = await visits(bench, link, [rightAnswer(link, headline), PLAYABLE], throttle);
    yield within({ work: `… and to ${link}, answered and playable`, ours: Math.max(...times), limit: 5000 });
  }
  bench.site.compresses = false;
}

export async function* costly(bench) {
  const rows = [["8 players on own coins", EIGHT_ON_OWN_COINS, "win-1", 3000], ...COSTLY.map(([work, link, name]) => [work, `#/${link}`, name, 5000])];
  for (const [work, link, name, limit] of rows) {
    const exact = rightAnswer(link, name);
    const [figure, ours] = await visits(bench, link, [`.estimate, ${exact}`, exact]);
    yield within({ work: `Open ${work}, to a figure`, ours: figure, limit: 1000 });
    yield within({ work: "… and to the exact answer", ours, limit });
  }
}
