// Times versions of one function in turns, by CPU time. Each is `{ code, size }`, and its code declares `run()`.
import { median } from "../figures.js";
import { cpuMs, job, printSample } from "./job.js";

const BATCH_MS = 20;
const BATCHES = 7;

function timeBatch(run) {
  const start = cpuMs();
  let runs = 0;
  for (; cpuMs() - start < BATCH_MS; runs++) run();
  return (cpuMs() - start) / runs;
}

// The name makes each text a different one, so that no two share what the engine has learnt.
const runs = Object.entries(job.versions).map(([name, { code, size }]) => [
  name,
  new Function("size", `"use strict"; // ${name}\n${code}\nreturn run;`)(size),
]);
const timeAll = () => Array.from({ length: BATCHES }, () => runs.map(([, run]) => timeBatch(run)));
// The first set only warms up.
timeAll();
const batches = timeAll();
printSample({
  ...Object.fromEntries(runs.map(([name], index) => [name, median(batches.map((times) => times[index]))])),
  results: runs.map(([, run]) => run()),
});
