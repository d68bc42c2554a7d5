import { expect } from "vitest";
import { fix } from "./lint.js";
import { observe } from "./run.js";
import { compileErrors } from "./typescript.js";

const commentsIn = (code) => code.match(/\/\/ .*[^\s]|\/\*[^*].*?\*\//g) ?? [];

/** Asserts that `after` compiles, has the comments of `before`, and behaves as it does for every probe. */
export function expectSameBehaviour(filename, before, after, probes) {
  expect(compileErrors(filename, before)).toEqual([]);
  expect(compileErrors(filename, after)).toEqual([]);
  for (const comment of commentsIn(before)) expect(after).toContain(comment);
  expect(observe(filename, after, probes)).toEqual(observe(filename, before, probes));
}

/** Fixes the code with and without types, checks the promise each time, and gives both results. */
export function expectExactFix(code, probes, { filename = "sample.ts", ...options } = {}) {
  return [false, true].map((typed) => {
    const { output, messages } = fix(code, { filename, typed, ...options });
    expect(output).not.toBe(code);
    expect(messages).toEqual([]);
    expectSameBehaviour(filename, code, output, probes);
    return output;
  });
}
