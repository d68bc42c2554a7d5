// node tests/differential/run.js [--programs 100000] [--seed 1] [--workers 2] [--plugin dist/plugin.js]
//   --thorough-every N   make the costly checks on one batch in N
//   --only N             check program N of this seed alone, thoroughly
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { describeCounts, describeFault, summarise } from "./summary.js";

const BATCH_SIZE = 100;
const FAILURES = ".cache/differential/failures.txt";

const importPlugin = async (path) => (await import(pathToFileURL(path).href)).default;

function readOptions() {
  const defaults = { programs: "100000", seed: "1", workers: "2", "thorough-every": "7", plugin: "dist/plugin.js" };
  const options = Object.entries(defaults).map(([name, value]) => [name, { type: "string", default: value }]);
  const { plugin, ...numbers } = parseArgs({
    options: { ...Object.fromEntries(options), only: { type: "string" } },
  }).values;
  const entries = Object.entries(numbers).map(([name, text]) => {
    if (!/^\d+$/.test(text)) throw new Error(`--${name} takes a whole number`);
    return [name, Number(text)];
  });
  return { plugin, ...Object.fromEntries(entries) };
}

function jobsFor({ programs, seed, only, "thorough-every": period }) {
  if (only !== undefined) return [{ seed, batch: Math.floor(only / BATCH_SIZE), numbers: [only], isThorough: true }];
  return Array.from({ length: Math.ceil(programs / BATCH_SIZE) }, (_, batch) => {
    const first = batch * BATCH_SIZE;
    const numbers = Array.from({ length: Math.min(BATCH_SIZE, programs - first) }, (_, index) => first + index);
    return { seed, batch, numbers, isThorough: batch % period === 0 };
  });
}

async function runJobs(jobs, { workers, plugin }) {
  const queue = jobs.values();
  const results = [];
  const drain = async () => {
    const worker = new Worker(new URL(import.meta.url), {
      workerData: plugin,
      resourceLimits: { stackSizeMb: 1, maxYoungGenerationSizeMb: 192 },
    });
    for (const job of queue) {
      worker.postMessage(job);
      results.push(...(await once(worker, "message")));
      if (results.length % 25 === 0) console.error(`${results.length} of ${jobs.length} batches`);
    }
    await worker.terminate();
  };
  await Promise.all(Array.from({ length: Math.min(workers, jobs.length) }, drain));
  return results;
}

async function main() {
  const options = readOptions();
  const summary = summarise(await runJobs(jobsFor(options), options));
  const faults = summary.faults.map(describeFault).join("\n");
  mkdirSync(dirname(FAILURES), { recursive: true });
  if (options.only === undefined) writeFileSync(FAILURES, faults);
  console.log(`${faults}\n${describeCounts(summary)}\nSeed ${options.seed}, ${Math.round(process.uptime())} s`);
  const unused = options.only === undefined ? Object.keys(summary.forms).filter((form) => !summary.forms[form]) : [];
  if (unused.length > 0) console.log(`Nothing was rewritten by: ${unused.join(", ")}`);
  if (faults || unused.length > 0) process.exitCode = 1;
}

async function serve() {
  const [plugin, { checkBatch }] = await Promise.all([importPlugin(workerData), import("./batch.js")]);
  parentPort.on("message", async (job) => parentPort.postMessage(await checkBatch(plugin, job)));
}

await (isMainThread ? main() : serve());
