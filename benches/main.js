// Runs the groups of benchmarks that are named, or all, and prints a Markdown table.
// It fails if two sides disagree on an answer. A missed target is only reported.
import { createRequire } from "node:module";
import os from "node:os";
import { findOnPath } from "../tests/browser/playwright.config.js";
import { Site, readBuild } from "../tests/browser/support/site.js";
import { cases, keystroke, memory, table, workers } from "./page.js";
import { paths } from "./paths.js";
import { arrival, costly } from "./visits.js";
import { dice, questions, race, rules, simulation } from "./worker.js";

const { chromium } = createRequire(new URL("../tests/browser/", import.meta.url))("playwright-core");
// The whole browser, as visitors have it, where the tests use its headless shell.
const launchOptions = { executablePath: findOnPath("chromium") };

const GROUPS = {
  simulation,
  workers,
  race,
  dice,
  questions,
  rules,
  arrival,
  costly,
  cases,
  table,
  keystroke,
  memory,
  paths,
};
const HEADINGS = ["Work", "Penney Arcade", "Against", "Ratio", "Target"];

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(GROUPS);
const unknown = names.find((name) => !Object.hasOwn(GROUPS, name));
if (unknown !== undefined) {
  console.error(`error: there is no group "${unknown}". Choose from: ${Object.keys(GROUPS).join(", ")}.`);
  process.exit(2);
}

const site = await Site.serve(readBuild());
const rows = [];
let version;
for (const name of names) {
  const browser = await chromium.launch(launchOptions);
  version = browser.version();
  for await (const { work, ours, against, ratio, target, met } of GROUPS[name]({ browser, site })) {
    console.error(`${work}: ${ratio}`);
    rows.push([work, ours, against, ratio, met ? target : `${target}, missed`]);
  }
  await browser.close();
}
await site.close();

const widths = HEADINGS.map((heading, column) => Math.max(heading.length, ...rows.map((row) => row[column].length)));
const line = (cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`;
console.log(`\n${os.cpus()[0].model.trim()}, ${os.availableParallelism()} cores, ${os.type()}, Chromium ${version}\n`);
console.log([HEADINGS, widths.map((width) => "-".repeat(width)), ...rows].map(line).join("\n"));
