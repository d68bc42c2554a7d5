// node tests/ways-out/run.js [--programs 2000] [--seed 0]
// The generated test with more programs. It goes through vitest, which can load the plugin's TypeScript source.
import { spawnSync } from "node:child_process";
import { parseArgs } from "node:util";

const { programs, seed } = parseArgs({
  options: { programs: { type: "string", default: "2000" }, seed: { type: "string", default: "0" } },
}).values;
if (!/^\d+ \d+$/.test(`${programs} ${seed}`)) throw new Error("--programs and --seed take whole numbers");

const command = ["node_modules/vitest/vitest.mjs", "run", "tests/ways-out/generated.test.js", "--testTimeout=0"];
const env = { ...process.env, WALK_PROGRAMS: programs, WALK_SEED: seed };
process.exitCode = spawnSync(process.execPath, command, { env, stdio: "inherit" }).status ?? 1;
