import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const SCRIPT = fileURLToPath(new URL("workload-process.js", import.meta.url));
// A wrong loop hangs where the recursion would have overflowed.
const TIME_LIMIT_MS = 300_000;

export function runWorkload({ name }, directory) {
  const options = { encoding: "utf8", maxBuffer: 2 ** 29, timeout: TIME_LIMIT_MS };
  const { status, stdout, stderr, error } = spawnSync(process.execPath, [SCRIPT, name, directory], options);
  if (status !== 0) throw new Error(`The workload failed in ${directory}: ${error?.message ?? stderr.slice(-2000)}`);
  return JSON.parse(stdout);
}

export function differencesBetween(before, after) {
  if (before.length !== after.length) return [`${after.length} results in place of ${before.length}`];
  return before.flatMap(({ label, value }, index) => {
    if (value === after[index].value) return [];
    const [expected, actual] = [value.split("\n"), after[index].value.split("\n")];
    const line = expected.findIndex((text, at) => text !== actual[at]);
    const excerpt = (lines) => lines.at(line)?.trim().slice(0, 200);
    return [`"${label}" gives ${excerpt(actual)} in place of ${excerpt(expected)}`];
  });
}
