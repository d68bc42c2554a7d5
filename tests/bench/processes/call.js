// Times a function. The job's `driver` declares `run()`, which calls it and returns a number, and may use `size`.
import { median } from "../figures.js";
import { job, printSample } from "./job.js";

const BATCH_MS = 30;
const BATCHES = 9;

const run = new Function("size", `"use strict";\n${job.code}\n${job.driver}\nreturn run;`)(job.size);

function timeBatch() {
  const start = performance.now();
  let runs = 0;
  for (; performance.now() - start < BATCH_MS; runs++) run();
  return (performance.now() - start) / runs;
}

function allocatedMb() {
  globalThis.gc();
  const before = process.memoryUsage().heapUsed;
  run();
  return (process.memoryUsage().heapUsed - before) / 2 ** 20;
}

const timeBatches = () => Array.from({ length: BATCHES }, timeBatch);
// The first set only warms up.
timeBatches();
printSample({ runMs: median(timeBatches()), result: run(), allocatedMb: globalThis.gc && allocatedMb() });
