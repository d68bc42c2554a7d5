// Finds the largest size at which each version of `f` still returns.
import { job, printSample } from "./job.js";

const TOO_DEEP = 2 ** 15;

function depthOf(code) {
  const run = new Function("size", `"use strict";\n${code}\nreturn f(${job.argument});`);
  let fits = 0;
  for (let step = TOO_DEEP / 2; step >= 1; step /= 2) {
    try {
      run(fits + step);
      fits += step;
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    }
  }
  return fits;
}

printSample(Object.fromEntries(Object.entries(job.versions).map(([name, code]) => [name, depthOf(code)])));
