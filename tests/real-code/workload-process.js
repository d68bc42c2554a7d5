// Runs one package's workload on one copy, and prints its results and the probed functions that ran.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { inspect } from "node:util";

const [name, directory] = process.argv.slice(2);
const IN_FULL = { depth: null, maxArrayLength: null, maxStringLength: null };

globalThis.functionsRun = new Set();
const { default: workload } = await import(`./workloads/${name}.js`);
const results = [];
for await (const [label, value] of workload((path) => import(pathToFileURL(join(directory, path))))) {
  results.push({ label, value: inspect(value, IN_FULL) });
}
console.log(JSON.stringify({ results, functionsRun: [...globalThis.functionsRun] }));
