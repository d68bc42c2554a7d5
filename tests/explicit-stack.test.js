import { describe, expect, it } from "vitest";
import { applyEdit } from "./support/edit.js";
import { lint } from "./support/lint.js";
import { expectCommentsKept, expectSameResults } from "./support/promise.js";
import { observe } from "./support/run.js";
import { compileErrors } from "./support/typescript.js";
import { DATA, declined, rewritten } from "./explicit-stack.cases.js";

const FORMS = new Set(["workList", "frames", "generator"]);

function suggestionFor(code, options) {
  const messages = lint(code, options);
  expect(messages.length).toBeGreaterThan(0);
  expect(messages.filter(({ fatal }) => fatal)).toEqual([]);
  return messages.flatMap(({ suggestions = [] }) => suggestions).find(({ messageId }) => FORMS.has(messageId));
}

describe.each(rewritten)("$filename", ({ filename, form, code, probes, deep, needsTypes }) => {
  const modes = needsTypes ? [true] : filename.endsWith(".ts") ? [false, true] : [false];

  it.each(modes)(`becomes ${form} and behaves as before (types: %s)`, (typed) => {
    const suggestion = suggestionFor(code, { filename, typed });
    expect(suggestion?.messageId).toBe(form);
    const output = applyEdit(code, suggestion.fix);
    if (filename.endsWith(".ts")) expect(compileErrors(filename, output)).toEqual([]);
    expect(lint(output, { filename, typed, preset: "stack-safe" })).toEqual([]);
    expectCommentsKept(code, output);
    expectSameResults(filename, code + DATA, output + DATA, probes);
    if (deep && typed === modes[0])
      expect(observe(filename, output + DATA, [deep])[0]).toMatchObject({ value: "true" });
  });
});

it.each(declined)("suggests nothing for $filename", ({ filename, code, reason }) => {
  expect(suggestionFor(code, { filename })).toBeUndefined();
  expect(lint(code, { filename })[0].message).toContain(reason);
});
