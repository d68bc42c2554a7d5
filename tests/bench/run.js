// Measures the built plugin. Figures are medians of rounds in which the contenders take turns.
//
//   node tests/bench/run.js [SECTION…] [--plugin PATH] [--rounds N]
//   node tests/bench/run.js SECTION --profile CONTENDER
//
// A crash or a wrong result fails the run. A missed target is only marked, since timings vary.
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { PLUGIN_OPTION } from "../real-code/built-plugin.js";
import { installCorpus } from "../real-code/corpus.js";
import { interleave, writeProfile } from "./sampler.js";

const SECTIONS = ["rules", "typed", "editor", "import", "scale", "hard", "fix", "rewrites", "depth", "compiler"];

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { plugin: PLUGIN_OPTION, rounds: { type: "string" }, profile: { type: "string" } },
});
const pluginPath = resolve(options.plugin);

function refuse(message) {
  console.error(message);
  process.exit(2);
}

async function runSection(name) {
  const { default: section } = await import(`./sections/${name}.js`);
  console.log(`\n${name}: ${section.title}`);
  const contenders = await section.contenders(pluginPath);
  for (const contender of Object.values(contenders)) contender.pluginPath = pluginPath;
  if (options.profile === undefined) {
    section.print(interleave(contenders, Number(options.rounds ?? section.rounds)), contenders);
  } else if (Object.hasOwn(contenders, options.profile)) {
    console.log(`  Wrote ${writeProfile(contenders[options.profile], `${name}-${options.profile}`)}`);
  } else refuse(`--profile takes one of ${Object.keys(contenders).join(", ")}.`);
}

if (!positionals.every((name) => SECTIONS.includes(name))) refuse(`The sections are ${SECTIONS.join(", ")}.`);
if (options.rounds !== undefined && !/^[1-9]\d*$/.test(options.rounds)) refuse("--rounds takes a positive integer.");
if (options.profile !== undefined && positionals.length !== 1) refuse("--profile needs exactly one section.");

installCorpus();
for (const name of positionals.length > 0 ? positionals : SECTIONS) {
  try {
    await runSection(name);
  } catch (error) {
    console.log(`  FAILED ${error.message}`);
    process.exitCode = 1;
  }
}
