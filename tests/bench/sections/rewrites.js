import parser from "@typescript-eslint/parser";
import { Linter } from "eslint";
import ts from "typescript";
import { importPlugin } from "../../real-code/built-plugin.js";
import { applySuggestion, stackSuggestionIn } from "../../real-code/suggestions.js";
import { medianOf, printFigure, ratioOf } from "../figures.js";
import { REWRITE_CASES } from "../rewrite-cases.js";

const LIST_LENGTHS = { short: 100_000, long: 1_000_000 };
// With room for all that one run allocates, the growth of the heap shows it.
const HEAP_FLAGS = ["--expose-gc", "--min-semi-space-size=256", "--max-semi-space-size=256"];

/** What `stack-safe` makes of the source, as JavaScript; nothing if it is still recursive. */
function rewrite(plugin, source) {
  const linter = new Linter();
  const config = [plugin.configs["stack-safe"], { files: ["*.ts", "*.js"], languageOptions: { parser } }];
  const filename = source.includes(": number") ? "case.ts" : "case.js";
  const { output, messages } = linter.verifyAndFix(source, config, { filename });
  const suggestion = stackSuggestionIn(messages);
  const code = suggestion ? applySuggestion(output, suggestion) : output;
  if (linter.verify(code, config, filename).length > 0) return undefined;
  return ts.transpileModule(code, { compilerOptions: { target: "esnext" } }).outputText;
}

function printLinearity(samples) {
  const [short, long] = Object.keys(LIST_LENGTHS).map((length) => samples[`pending-list-${length}`]);
  for (const [label, key, unit] of [
    ["time", "runMs", "ms"],
    ["memory", "allocatedMb", "MB"],
  ]) {
    const detail = `${medianOf(long, key).toFixed(1)} ${unit} against ${medianOf(short, key).toFixed(1)} ${unit}`;
    printFigure(`pending-list, ${label} at ten times the length`, ratioOf(long, short, key), { atMost: 12, detail });
  }
}

export default {
  title: "The code that the plugin writes, as a ratio of run time",
  rounds: 5,
  async contenders(pluginPath) {
    const plugin = await importPlugin(pluginPath);
    const contenders = {};
    for (const [name, { source, plainLoop, driver, size }] of Object.entries(REWRITE_CASES)) {
      const code = rewrite(plugin, source);
      if (code === undefined) continue;
      contenders[name] = { script: "call", code, driver, size };
      contenders[`${name}-baseline`] = { ...contenders[name], code: plainLoop ?? source };
    }
    const list = contenders["pending-list"];
    for (const [length, size] of Object.entries(list ? LIST_LENGTHS : {})) {
      contenders[`pending-list-${length}`] = { ...list, size, nodeFlags: HEAP_FLAGS };
    }
    return contenders;
  },
  print(samples) {
    const faults = [];
    for (const [name, { plainLoop, atMost }] of Object.entries(REWRITE_CASES)) {
      const [own, baseline] = [samples[name], samples[`${name}-baseline`]];
      if (!own) faults.push(`${name} is not rewritten`);
      else if (own[0].result !== baseline[0].result) faults.push(`${name} gives another result`);
      else {
        const label = `${name}, against ${plainLoop ? "a plain loop" : "the recursion"}`;
        printFigure(label, ratioOf(own, baseline, "runMs"), { atMost });
      }
    }
    if (samples["pending-list"]) printLinearity(samples);
    if (faults.length > 0) throw new Error(faults.join("; "));
  },
};
