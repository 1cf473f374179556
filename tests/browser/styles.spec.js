import { readFileSync, readdirSync } from "node:fs";
import { expect, test } from "./support/fixtures.js";

const SHEETS = new URL("../../style/", import.meta.url);

// A minifier would drop prefixes, fold longhands and write range media queries, which older Safaris ignore.
test("the release keeps every rule of the styles as it was written", ({ site }) => {
  const names = readdirSync(SHEETS, { recursive: true }).filter((name) => name.endsWith(".css"));
  const released = String(site.files.get(site.find("style.css")));
  expect(names.filter((name) => !released.includes(readFileSync(new URL(name, SHEETS), "utf8")))).toEqual([]);
  expect(released, "range media queries").not.toMatch(/@media[^{]*[<>]/);
});
