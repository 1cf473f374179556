// The benchmarks that drive the site's worker directly, beside a JavaScript loop, Storm or icepool.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { asRate, bestOf, decodeReplies, encodeRequest, inMilliseconds, nativeAnswers, rounded, speedUp, within } from "./measure.js";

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
  ["9d4 against 6d6", "duel?players=9d4,6d6", 8, ["nineD4AgainstSixD6"]],
  ["rolls to see every face", "ask?source=d6&until=different=6", 5, ["everyFace"]],
  ["craps, from rules", "rules?example=craps", 1, ["craps"]],
  ["Snakes and Ladders, from rules", "rules?example=snakes", 1, ["snakes"]],
];

/** The exact races are between the first so many symbols of these. */
const LONG_PATTERNS = ["HTHHTHTTHHTHTTTHHTHHHHTTHTHTTHHT", "HHTHHTHTTTHTHHHTTHTTTTHHTHTHHTTH"];

/** Roughly the milliseconds of one timed run: long beside its set-up, but soon over. */
const RUN = 250;

/** Each question of Ask, with its program in peers.py. */
const QUESTIONS = [
  ["the longest run in 100 flips", "flips=100&find=longest", ["longest", "100"]],
  ["ruin at ±100, 56% heads", "source=coin:0.56&until=abs(heads-tails)=100&find=heads>tails", ["ruin", "100", "56"]],
  ["rolls of a d6 to reach 1,000", "source=d6&until=total>=1000", ["reach", "1000"]],
];

/** Each duel, with its program in peers.py. */
const DUELS = [
  ["20d20kh10", "20d20kh10", ["keep", "20", "20", "10"]],
  ["100d6 against 100d6", "100d6,100d6", ["duel", "100", "6"]],
  ["10d10!kh5", "10d10!kh5", ["explode", "10", "10", "5"]],
  ["30d10cs>=8f1", "30d10cs%3E=8f1", ["successes", "30", "10", "8"]],
];

/** Each game in rules, with its peer, its target and its program in peers.py. */
const GAMES = [
  ["the fewest turns to 100 in Pig", "example=pig-alone", "Storm", 5, ["pig", "100"]],
  ["Risk, 30 against 30", "example=risk&attackers=30&defenders=30", "icepool", 20, ["risk", "30", "30"]],
  ["six dice against four", "example=dice-pool", "icepool", 20, ["pools", "6", "4"]],
];

/** A worker keeps the game that it last solved, so a tiny one goes before each that is timed. */
const TINY_GAMES = { "#/ask": "#/ask?flips=1", "#/rules": "#/rules?game=find%201" };

const FRAME = 16;
const MOST_MEGABYTES = 300;

const headline = (answers) =>
  answers["win-1"] ?? answers.chance ?? answers.mean ?? answers["mean-1"] ?? answers["find-1"];
const asNumber = (fraction) => fraction.split("/").reduce((above, below) => above / below);

/** Starts a worker in a blank tab, and gives a function that times it on copies of some requests. */
async function startWorker({ browser, site }, script) {
  site.files.set("blank.html", "<!doctype html><title>Benchmark</title>");
  const page = await browser.newPage();
  await page.goto(`${site.url}blank.html`);
  const worker = await page.evaluateHandle(async (url) => {
    const worker = url.endsWith("spawn.js") ? (await import(`./${url}`)).spawnWorker() : new Worker(url);
    await new Promise((onmessage, onerror) => Object.assign(worker, { onmessage, onerror }));
    return worker;
  }, script);

  const time = (worker, [requests, copies]) =>
    new Promise((resolve, reject) => {
      const replies = [];
      let unanswered = copies * requests.length;
      worker.onerror = (event) => reject(new Error(event.message));
      worker.onmessage = ({ data }) => {
        if (Array.isArray(data)) replies.push(...data);
        else if (--unanswered === 0) {
          const each = (performance.now() - start) / copies;
          resolve({ time: each, replies: replies.slice(0, replies.length / copies).map((reply) => [...reply]) });
        }
      };
      const start = performance.now();
      for (let copy = 0; copy < copies; copy++) requests.forEach((request) => worker.postMessage(request));
    });
  return (requests, copies = 1) => worker.evaluate(time, [requests, copies]);
}

async function startSiteWorker(bench) {
  const send = await startWorker(bench, bench.site.find("spawn.js"));
  return async (link, copies) => {
    const tiny = TINY_GAMES[link.split("?")[0]];
    const links = tiny !== undefined && !link.includes("games=") ? [tiny, link] : [link];
    const { time, replies } = await send(links.map((each) => encodeRequest(each)), copies);
    return { time, ...decodeReplies(link, replies) };
  };
}

/**
 * Warms `play` up until it takes {@link RUN}, and gives a side that times one game. Every run's
 * sum, of its wins or of what is asked, must be within five standard deviations of the exact mean.
 */
async function simulator(play, link) {
  const exact = nativeAnswers(link);
  const mean = asNumber(headline(exact));
  const spread = exact["win-1"] === undefined ? (exact.variance ?? exact["find-1-variance"]) : undefined;
  const variance = spread === undefined ? mean * (1 - mean) : asNumber(spread);
  let games = 10_000;
  const side = async () => {
    const { time, sum } = await play(games);
    assert(Math.abs(sum - games * mean) < 5 * Math.sqrt(games * variance), `${link}: ${sum} in ${games} games`);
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
      const { time, replies } = await loop([[loopName, games, ...inputs]]);
      return { time, sum: replies[0][0] };
    };
    const [ours, theirs] = await bestOf(4, await simulator(inWasm, link), await simulator(inJavaScript, link));
    yield speedUp({ work: `Simulate ${name}`, ours, peer: "JavaScript", theirs, target, format: asRate });
  }
}

/** Times a page's headline beside a peer of peers.py, which must find the very same fraction. */
async function solveBeside(ask, link, question) {
  const exact = headline(nativeAnswers(link));
  let copies = 1;
  const inWasm = async () => {
    const { time, ...answers } = await ask(link, copies);
    assert.equal(headline(answers), exact, link);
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
  for (const [name, players, program] of DUELS) {
    const duel = await solveBeside(ask, `#/duel?players=${players}`, program);
    yield speedUp({ work: `Solve ${name}`, peer: "icepool", target: 20, ...duel });
  }
}

export async function* questions(bench) {
  const ask = await startSiteWorker(bench);
  for (const [name, query, program] of QUESTIONS) {
    const times = await solveBeside(ask, `#/ask?${query}`, program);
    yield speedUp({ work: `Ask ${name}`, peer: "icepool", target: 20, ...times });
  }
}

/** Pig to 100, in a worker that has done nothing else, so that its memory is this game's. */
async function* pig(bench) {
  bench.site.files.set("loops.js", readFileSync(new URL("loops.js", import.meta.url)));
  const ask = await startSiteWorker(bench);
  const [worker] = bench.browser.contexts().at(-1).pages()[0].workers();
  const first = await ask("#/rules?example=pig-100");
  const megabytes = (await worker.evaluate("wasm_bindgen().then(({ memory }) => memory.buffer.byteLength)")) / 1e6;
  const loop = await startWorker(bench, "loops.js");
  const inJavaScript = async () => {
    const { time, replies } = await loop([["pig", 100]]);
    assert.equal(replies[0][0].toPrecision(6), first.value);
    return time;
  };
  const [ours, theirs] = await bestOf(8, async () => (await ask("#/rules?example=pig-100")).time, inJavaScript);
  yield within({ work: "Prove Pig to 100, from its text", ours: Math.min(ours, first.time), limit: 5000 });
  const unproved = speedUp({ work: "… against a solver for just that", ours, peer: "JavaScript", theirs, format: inMilliseconds });
  yield { ...unproved, target: "none", met: true };
  yield {
    work: "… its memory",
    ours: `${rounded(megabytes)} MB`,
    against: `the limit: ${MOST_MEGABYTES} MB`,
    ratio: `${rounded(MOST_MEGABYTES / megabytes)}×`,
    target: "1×",
    met: megabytes < MOST_MEGABYTES,
  };
}

export async function* rules(bench) {
  yield* pig(bench);
  const ask = await startSiteWorker(bench);
  for (const [name, query, peer, target, program] of GAMES) {
    const times = await solveBeside(ask, `#/rules?${query}`, program);
    yield speedUp({ work: `Solve ${name}, from rules`, peer, target, ...times });
  }
  const times = [];
  for (const row of readFileSync("tests/cases/rules/examples.tsv", "utf8").trim().split("\n").slice(1)) {
    const [name, written] = row.split("\t");
    if (name === "pig-100") continue;
    const known = written.split(" ").map((answer) => answer.split("="));
    const link = `#/rules?example=${name}`;
    const inWasm = async () => {
      const { time, ...answers } = await ask(link);
      // The worker's summary leaves out the points of a range.
      for (const [key, value] of known.filter(([key]) => !key.includes("@"))) assert.equal(answers[key], value, link);
      return time;
    };
    times.push({ name, ours: (await bestOf(0.3, inWasm))[0] });
  }
  times.sort((one, other) => one.ours - other.ours);
  const [middle, slowest] = [times[times.length >> 1], times.at(-1)];
  yield within({ work: `The slowest other example, ${slowest.name}`, ours: slowest.ours, limit: 1000 });
  yield within({ work: `The middle of ${times.length} examples, ${middle.name}`, ours: middle.ours, limit: FRAME });
}
