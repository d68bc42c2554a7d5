// Lints, fixes, compiles and runs real packages with the built plugin.
//
//   node tests/real-code/run.js [--plugin PATH] [--only PACKAGE]… [--quick]
//
// `--quick` skips accepting the suggestions, compiling and the workloads. The shares are for the whole corpus, so
// `--only` does not enforce them.
import { once } from "node:events";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { Worker } from "node:worker_threads";
import { PLUGIN_OPTION } from "./built-plugin.js";
import { installCorpus, packageNamed, PACKAGES } from "./corpus.js";
import { writeListings } from "./listings.js";
import { linesIn, printOffers, printPass, printRates, printShares } from "./summary.js";

const MIN_LINES = 300_000;

const { values: options } = parseArgs({
  options: { plugin: PLUGIN_OPTION, only: { type: "string", multiple: true }, quick: { type: "boolean" } },
});
const allNames = PACKAGES.map(({ name }) => name);
const names = options.only ?? allNames;
if (!names.every(packageNamed)) {
  console.error(`--only takes one of ${allNames.join(", ")}.`);
  process.exit(2);
}

installCorpus();
const passes = [];
const failures = [];
for (const name of names) {
  const worker = new Worker(new URL("package-worker.js", import.meta.url), {
    workerData: { name, pluginPath: resolve(options.plugin), isQuick: options.quick },
    resourceLimits: { maxOldGenerationSizeMb: 8192 },
  });
  const [result] = await once(worker, "message");
  result.passes.forEach(printPass);
  passes.push(...result.passes);
  failures.push(...result.failures);
}

const untyped = passes.filter(({ mode }) => mode === "untyped");
const bestInformed = names.map((name) => passes.findLast((pass) => pass.name === name));
const views = [{ title: "Without types", mode: "untyped", view: untyped }];
if (passes.length > untyped.length) {
  views.push({ title: "With types for the TypeScript packages", mode: "typed", view: bestInformed });
}
for (const { title, mode, view } of views) {
  console.log(`\n${title}`);
  printRates(view);
  failures.push(...printOffers(view).map((offer) => `${title}, ${offer}`));
  const missed = printShares(view, mode);
  if (!options.only) failures.push(...missed.map((share) => `${title}, ${share}`));
}
if (!options.only && linesIn(untyped) < MIN_LINES) failures.push(`Fewer than ${MIN_LINES} lines were linted`);

console.log();
writeListings(passes);
for (const failure of failures) console.log(`FAILED ${failure}`);
process.exitCode = failures.length > 0 ? 1 : 0;
