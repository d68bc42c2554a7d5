import { isDeepStrictEqual } from "node:util";
import { rulesFor } from "../support/lint.js";
import { observe } from "../support/run.js";
import { compileErrors } from "../support/typescript.js";
import { programOf } from "./grammar.js";
import { suggested } from "./suggested.js";

function* faultsOf({ filename, code, probes, deep }, output) {
  const isTyped = filename.endsWith(".ts") && compileErrors(filename, code).length === 0;
  if (isTyped) yield* compileErrors(filename, output);
  if (!isDeepStrictEqual(observe(filename, code, probes), observe(filename, output, probes)))
    yield "behaves differently";
  if ((code.match(/\/\/ .*/g) ?? []).some((comment) => !output.includes(comment))) yield "loses a comment";
  const rules = rulesFor(output, { filename, preset: "stack-safe" });
  yield* rules.filter((rule) => rule !== "no-recursion-only-parameter");
  const [{ error }] = observe(filename, `${output}\nfunction log(value) { return value; }`, [deep]);
  if (error?.includes("call stack")) yield "overflows";
}

/** Checks both suggestions on the generated walks of a range of seeds, and counts how often each is offered. */
export function checkSeeds(first, count) {
  const offered = { inexactWorkList: 0, inexactLimit: 0 };
  const failures = [];
  for (let seed = first; seed < first + count; seed++) {
    const program = programOf(seed);
    const { filename, code } = program;
    for (const messageId of Object.keys(offered)) {
      const output = suggested(messageId, code, { filename, typed: seed % 4 === 0 });
      if (!output) continue;
      offered[messageId]++;
      const faults = [...faultsOf(program, output)];
      if (faults.length > 0) failures.push({ seed, faults, code, output });
    }
  }
  return { offered, failures };
}
