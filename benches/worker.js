// The benchmarks that drive the site's worker directly, beside a JavaScript loop, Storm or icepool.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { asRate, bestOf, decodeReplies, encodeRequest, inMilliseconds, nativeAnswers, speedUp } from "./measure.js";

/** Each link, its target, and the loop of loops.js that plays the same game, with its inputs. */
const SIMULATIONS = [
  ["HHH–THH", "race?players=HHH,THH", 60, ["fairCoin", 0b111, 0b011, 3]],
  ["THTH–HTHH", "race?players=THTH,HTHH", 60, ["fairCoin", 0b0101, 0b1011, 4]],
  ["HTHHTHTT–HHTHHTHT", "race?players=HTHHTHTT,HHTHHTHT", 60, ["fairCoin", 0b10110100, 0b11011010, 8]],
  ["HHH–THH, 70% heads", "race?players=HHH,THH&source=coin:0.7", 8, ["biasedCoin", 0b111, 0b011, 3, 0.7]],
  ["56–66 on a d6", "race?players=56,66&source=d6", 8, ["d6", 0o56, 0o66, 2]],
  ["HT–HH, own coins", "race?players=HT,HH&coins=own", 8, ["ownCoins", 0b10, 0b11, 2]],
  ["dice Nim, 3 heaps of d6", "dice-nim?heaps=3xd6", 8, ["threeHeapsOfD6"]],
  ["dice Nim, 3 heaps of 2d6", "dice-nim?heaps=3x2d6", 8, ["threeHeapsOf2D6"]],
];

/** The exact races are between the first so many symbols of these. */
const LONG_PATTERNS = ["HTHHTHTTHHTHTTTHHTHHHHTTHTHTTHHT", "HHTHHTHTTTHTHHHTTHTTTTHHTHTHHTTH"];

/** Roughly the milliseconds of one timed run: long beside its set-up, but soon over. */
const RUN = 250;

/** Starts a worker in a blank tab, and gives a function that times it on copies of a request. */
async function startWorker({ browser, site }, script) {
  site.files.set("blank.html", "<!doctype html><title>Benchmark</title>");
  const page = await browser.newPage();
  await page.goto(`${site.url}blank.html`);
  const worker = await page.evaluateHandle(async (url) => {
    const worker = url.endsWith("spawn.js") ? (await import(`./${url}`)).spawnWorker() : new Worker(url);
    await new Promise((onmessage, onerror) => Object.assign(worker, { onmessage, onerror }));
    return worker;
  }, script);

  const time = (worker, [request, copies]) =>
    new Promise((resolve, reject) => {
      const replies = [];
      let unanswered = copies;
      worker.onerror = (event) => reject(new Error(event.message));
      worker.onmessage = ({ data }) => {
        if (data !== null) replies.push(...data);
        else if (--unanswered === 0) {
          const each = (performance.now() - start) / copies;
          resolve({ time: each, replies: replies.slice(0, replies.length / copies).map((reply) => [...reply]) });
        }
      };
      const start = performance.now();
      for (let copy = 0; copy < copies; copy++) worker.postMessage(request);
    });
  return (request, copies = 1) => worker.evaluate(time, [request, copies]);
}

async function startSiteWorker(bench) {
  const send = await startWorker(bench, bench.site.find("spawn.js"));
  return async (link, copies) => {
    const { time, replies } = await send(encodeRequest(link), copies);
    return { time, ...decodeReplies(link, replies) };
  };
}

/**
 * Warms `play` up until it takes {@link RUN}, and gives a side that times one game. Every run's
 * wins must be within five standard deviations of the exact chance.
 */
async function simulator(play, link) {
  const [above, below] = nativeAnswers(link)["win-1"].split("/");
  const chance = above / below;
  let games = 10_000;
  const side = async () => {
    const { time, wins } = await play(games);
    const deviation = Math.sqrt(games * chance * (1 - chance));
    assert(Math.abs(wins - games * chance) < 5 * deviation, `${link}: ${wins} wins in ${games} games`);
    const timePerGame = time / games;
    games = Math.min(Math.ceil(RUN / timePerGame), 10 * games);
    return timePerGame;
  };
  await bestOf(0.5, side);
  return side;
}

export async function* simulation(bench) {
  bench.site.files.set("loops.js", readFileSync(new URL("loops.js", import.meta.url)));
  const [ask, loop] = [await startSiteWorker(bench), await startWorker(bench, "loops.js")];
  let seed = 0;
  for (const [name, page, target, [loopName, ...inputs]] of SIMULATIONS) {
    const link = `#/${page}`;
    const inWasm = (games) => ask(`${link}&games=${games}&seed=${seed++}`);
    const inJavaScript = async (games) => {
      const { time, replies } = await loop([loopName, games, ...inputs]);
      return { time, wins: replies[0][0] };
    };
    const [ours, theirs] = await bestOf(4, await simulator(inWasm, link), await simulator(inJavaScript, link));
    yield speedUp({ work: `Simulate ${name}`, ours, peer: "JavaScript", theirs, target, format: asRate });
  }
}

/** Times a page's headline beside a peer of peers.py, which must find the very same fraction. */
async function solveBeside(ask, link, question) {
  const exact = nativeAnswers(link)["win-1"];
  let copies = 1;
  const inWasm = async () => {
    const { time, "win-1": chance } = await ask(link, copies);
    assert.equal(chance, exact, link);
    copies = Math.ceil(RUN / 10 / Math.max(time, 0.1));
    return time;
  };
  const inPython = () => {
    const output = execFileSync("python3", ["benches/peers.py", ...question], { encoding: "utf8" });
    const [chance, time] = output.trim().split("\n").at(-1).split(" ");
    assert.equal(chance, exact, question.join(" "));
    return Number(time);
  };
  const [ours, theirs] = await bestOf(5, async () => (await bestOf(1, inWasm))[0], inPython);
  return { ours, theirs, format: inMilliseconds };
}

export async function* race(bench) {
  const ask = await startSiteWorker(bench);
  for (const [length, target] of [[10, 30], [20, 50], [32, 200]]) {
    const patterns = LONG_PATTERNS.map((pattern) => pattern.slice(0, length));
    const times = await solveBeside(ask, `#/race?players=${patterns}&coins=own`, ["storm", ...patterns]);
    yield speedUp({ work: `Solve own coins, length ${length}`, peer: "Storm", target, ...times });
  }
}

export async function* dice(bench) {
  const ask = await startSiteWorker(bench);
  const times = await solveBeside(ask, "#/dice-nim?heaps=20x10d20", ["icepool", "20", "10", "20"]);
  yield speedUp({ work: "Solve dice Nim, 20 heaps of 10d20", peer: "icepool", target: 150, ...times });
}
