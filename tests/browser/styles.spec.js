import { readFileSync, readdirSync } from "node:fs";
import { expect, test } from "./support/fixtures.js";

const SHEETS = new URL("../../style/", import.meta.url);

const linesOf = (css) => String(css).replaceAll(/\/\*.*?\*\//gs, "").split("\n").map((line) => line.trim()).filter(Boolean);

// A minifier would drop prefixes, fold longhands and write range media queries, which older Safaris ignore.
test("the release keeps every line of the styles as it was written", ({ site }) => {
  const names = readdirSync(SHEETS, { recursive: true }).filter((name) => name.endsWith(".css"));
  const written = names.flatMap((name) => linesOf(readFileSync(new URL(name, SHEETS))));
  const released = linesOf(site.files.get(site.find("style.css")));
  expect(released.toSorted()).toEqual(written.toSorted());
  expect(released.filter((line) => /^@media.*[<>]/.test(line)), "range media queries").toEqual([]);
});
