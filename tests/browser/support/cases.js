import { existsSync, readFileSync, readdirSync } from "node:fs";

const CASES = new URL("../../cases/", import.meta.url);
const PAGES = new URL("../../../src/pages/", import.meta.url);

/** The columns of each line, less the heading. */
function readRows(file) {
  return readFileSync(file, "utf8").trimEnd().split("\n").slice(1).map((line) => line.split("\t"));
}

/** Whether to try every link in the browser, where a sample usually does. All are tried natively. */
export const IS_THOROUGH = Boolean(process.env.THOROUGH);

export const readCases = (file) => readRows(new URL(file, CASES));

/** The files in tests/cases/ that hold links with their answers. */
export const ANSWERED = readdirSync(CASES).filter((file) => file.endsWith(".tsv") && file !== "refused.tsv");

/** Each `name=value` of a case as a pair. */
export function parseAnswers(answers) {
  return answers.split(" ").map((answer) => answer.split("="));
}

// A page in the list does not compile without its examples, so none that has a view escapes these.
const examples = readdirSync(PAGES)
  .filter((folder) => ["view", "view.rs"].some((view) => existsSync(new URL(`${folder}/${view}`, PAGES))))
  .map((folder) => new URL(`${folder}/examples.tsv`, PAGES))
  .filter(existsSync)
  .flatMap(readRows);
const linksOf = (wanted) => examples.filter(([, kind]) => kind === wanted).map(([link]) => link).sort();

/** A link to each page, in a state that shows off its results. The home page is first. */
export const SHOWCASE = linksOf("showcase");

/** The longest of those for each page, which has the most on show. */
export const ONE_OF_EACH_PAGE = [
  ...new Map(SHOWCASE.toSorted((one, other) => one.length - other.length).map((link) => [link.split("?")[0], link])).values(),
];

/** A link to each page with a mistake in it. */
export const MISTAKES = linksOf("mistake");
