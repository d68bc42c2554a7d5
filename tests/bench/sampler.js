// Runs contenders, each in a fresh process, because rules that share one flatter each other. A contender is
// `{ script, nodeFlags, ...job }`: the script in `processes/` reads the job and prints a sample, both as JSON.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { CACHE } from "../real-code/install.js";

export function sampleOnce({ script, nodeFlags = [], ...job }) {
  const path = fileURLToPath(new URL(`processes/${script}.js`, import.meta.url));
  const { status, stdout, stderr, error } = spawnSync(process.execPath, [...nodeFlags, path], {
    input: JSON.stringify(job),
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(error?.message ?? stderr.slice(0, 2000));
  return JSON.parse(stdout);
}

/** The samples of each contender, one a round. The order turns, so that none always runs first. */
export function interleave(contenders, rounds) {
  const order = Object.keys(contenders);
  const samples = Object.fromEntries(order.map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const name of order) {
      try {
        samples[name].push(sampleOnce(contenders[name]));
      } catch (error) {
        throw new Error(`${name}: ${error.message}`, { cause: error });
      }
    }
    order.push(order.shift());
  }
  return samples;
}

export function writeProfile(contender, name) {
  const directory = join(CACHE, "profiles");
  const file = `${name}.cpuprofile`;
  const flags = ["--cpu-prof", "--cpu-prof-interval=200", `--cpu-prof-dir=${directory}`, `--cpu-prof-name=${file}`];
  sampleOnce({ ...contender, nodeFlags: [...(contender.nodeFlags ?? []), ...flags] });
  return join(directory, file);
}
