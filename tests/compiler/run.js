// Runs generated programs and real packages through the built compiler, and compares them with their sources.
//
//   node tests/compiler/run.js [generated] [real-code] [--programs 3000] [--seed 1]
import { relative } from "node:path";
import { parseArgs } from "node:util";
import { compile } from "../../dist/compiler.js";
import { comparerFor } from "../differential/behaviour.js";
import { dialectFor, programFor } from "../differential/grammar/program.js";
import { instrument } from "../differential/instrument.js";
import { copyPath, installCorpus, PACKAGES, readSources } from "../real-code/corpus.js";
import { writeRunnableCopy } from "../real-code/runnable-copy.js";
import { differencesBetween, runWorkload } from "../real-code/workload.js";

const BATCH_SIZE = 50;
const MODES = [
  { everything: true, nativeDepth: 0 },
  { everything: true, nativeDepth: 2 },
  { everything: true },
  { nativeDepth: 3 },
];
let versionCount = 0;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { programs: { type: "string", default: "3000" }, seed: { type: "string", default: "1" } },
});

function fail(text) {
  console.log(`FAILED ${text}`);
  process.exitCode = 1;
}

/** Instrumented first, so that the added code spends no fuel, and cannot be stopped half way. */
async function checkProgram(program, text) {
  const differenceIn = comparerFor(program, text);
  for (const mode of MODES) {
    // A tag on the function around the program takes in all of it.
    const source = mode.everything ? text : text.replace("(function", "(\n/** @stacksafe */ function");
    const { code } = await compile(source, { filename: "generated.cjs", ...mode }).catch((error) => {
      if (error.message.includes("cannot be compiled")) return { code: source };
      throw error;
    });
    if (code === source) continue;
    versionCount++;
    const difference = differenceIn(code);
    if (difference)
      fail(`${program.number} ${JSON.stringify(mode)}: ${difference.kind}\n${program.code}\n${difference.detail}`);
  }
}

async function generated() {
  const [count, seed] = [Number(options.programs), Number(options.seed)];
  for (let first = 0; first < count; first += BATCH_SIZE) {
    const dialect = await dialectFor(seed, first / BATCH_SIZE);
    const programs = await Array.fromAsync({ length: Math.min(BATCH_SIZE, count - first) }, (_, index) =>
      programFor(seed, first + index, dialect),
    );
    const texts = instrument(
      dialect,
      programs.map((program) => ({ program, code: program.code })),
    );
    for (const [index, program] of programs.entries()) await checkProgram(program, texts[index]);
  }
  console.log(`${count} programs of seed ${seed}, in ${versionCount} compiled versions`);
}

async function checkPackage(entry) {
  const originals = [...readSources(entry)].map(([path, text]) => ({ path, text }));
  const versions = [];
  const sizes = { before: 0, after: 0, runtime: 0 };
  for (const { path, text } of originals) {
    const { code } = await compile(text, { filename: path, everything: true, nativeDepth: 0 }).catch((error) => {
      fail(`${entry.name}/${relative(copyPath(entry), path)}: ${error.message}`);
      return { code: text };
    });
    versions.push({ path, text: code });
    sizes.before += text.length;
    sizes.after += code.length;
    // The last line sets up the runtime.
    if (code !== text) sizes.runtime += code.length - code.lastIndexOf("\n", code.length - 2);
  }
  const [before, after] = Object.entries({ unchanged: originals, compiled: versions }).map(
    ([copy, files]) => runWorkload(entry, writeRunnableCopy(entry, copy, files, [])).results,
  );
  for (const difference of differencesBetween(before, after)) fail(`${entry.name}: ${difference}`);
  const changed = versions.filter(({ text }, index) => text !== originals[index].text).length;
  const [whole, own] = [sizes.after, sizes.after - sizes.runtime].map((size) => (size / sizes.before).toFixed(2));
  console.log(
    `${entry.name}: ${changed} of ${versions.length} files compiled, ${before.length} results; size ${whole}×, ${own}× without the runtime`,
  );
}

async function realCode() {
  installCorpus();
  for (const entry of PACKAGES) await checkPackage(entry).catch((error) => fail(`${entry.name}: ${error.message}`));
}

const CHECKS = { generated, "real-code": realCode };
if (
  !positionals.every((name) => Object.hasOwn(CHECKS, name)) ||
  !/^\d+ \d+$/.test(`${options.programs} ${options.seed}`)
) {
  console.error("Usage: node tests/compiler/run.js [generated] [real-code] [--programs N] [--seed N]");
  process.exit(2);
}
for (const name of positionals.length > 0 ? positionals : Object.keys(CHECKS)) await CHECKS[name]();
