import { expect } from "vitest";
import { fix } from "./lint.js";
import { observe } from "./run.js";
import { compileErrors } from "./typescript.js";

/** Small samples are often bounded by accident. */
export const ALL_REPORTS = { reportBounded: true };

const commentsIn = (code) => code.match(/\/\/ .*[^\s]|\/\*[^*].*?\*\//g) ?? [];

export function expectCommentsKept(before, after) {
  expect(commentsIn(after)).toEqual(expect.arrayContaining(commentsIn(before)));
}

export function expectSameResults(filename, before, after, probes) {
  const expected = observe(filename, before, probes);
  // A probe with a misspelt name would fail alike on both sides.
  expect(probes.filter((_, index) => expected[index].error === "ReferenceError")).toEqual([]);
  expect(observe(filename, after, probes)).toEqual(expected);
}

export function expectSameBehaviour(filename, before, after, probes) {
  expect(compileErrors(filename, before)).toEqual([]);
  expect(compileErrors(filename, after)).toEqual([]);
  expectCommentsKept(before, after);
  expectSameResults(filename, before, after, probes);
}

export function expectNoFix(code, reason, options) {
  const { output, messages } = fix(code, { preset: "stack-safe", settings: ALL_REPORTS, ...options });
  expect([output, messages[0].message]).toEqual([code, expect.stringContaining(reason)]);
}

/** Fixes the code with and without types, checks the promise each time, and gives both results. */
export function expectExactFix(code, probes, { filename = "sample.ts", ...options } = {}) {
  return [false, true].map((typed) => {
    const { output, messages } = fix(code, { filename, typed, settings: ALL_REPORTS, ...options });
    expect(output).not.toBe(code);
    expect(messages).toEqual([]);
    expectSameBehaviour(filename, code, output, probes);
    return output;
  });
}

/** Whether or not there is a fix, the code still compiles and does the same. Gives the results without and with types. */
export function expectUnharmed(code, probes, { filename = "sample.ts", ...options } = {}) {
  const outputs = [false, true].map(
    (typed) => fix(code, { filename, typed, settings: ALL_REPORTS, ...options }).output,
  );
  for (const output of new Set(outputs)) expectSameBehaviour(filename, code, output, probes);
  return outputs;
}
