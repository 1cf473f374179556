// Whether each special path earns its code. The site has only the one side, so scripts/bench builds
// both into a module of their own, which runs in Node.js.
import { execFileSync } from "node:child_process";
import path from "node:path";
import { TARGET, inMilliseconds, speedUp } from "./measure.js";

export function* paths() {
  const output = execFileSync("node", [path.join(TARGET, "paths/paths.js")], { encoding: "utf8" });
  for (const [work, name, ours, theirs] of output.trim().split("\n").map((line) => line.split("\t"))) {
    yield speedUp({
      work: `${work}, by ${name}`,
      ours: Number(ours),
      peer: "the engine",
      theirs: Number(theirs),
      target: 2,
      format: inMilliseconds,
    });
  }
}
