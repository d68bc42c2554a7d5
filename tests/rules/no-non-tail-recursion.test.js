import { describe, expect, it } from "vitest";
import rule from "../../rules/no-non-tail-recursion.ts";
import { applyEdit } from "../support/edit.js";
import { lint } from "../support/lint.js";
import { ruleTester } from "../support/rule-tester.js";

const FACTORIAL = `function fact(n: number): number {
  return n === 0 ? 1 : n * fact(n - 1);
}`;
const COUNTED = `function fact(n: number): number {
  const factFrom = (i: number, product: number): number =>
    i === n ? product : factFrom(i + 1, (i + 1) * product);
  return factFrom(0, 1);
}`;
const TEXTBOOK = `function fact(n: number): number {
  const factWith = (i: number, product: number): number =>
    i === 0 ? product : factWith(i - 1, product * i);
  return factWith(n, 1);
}`;
const SUM = `function sum(list) {
  return list ? list.value + sum(list.next) : 0;
}`;
const RUNNING_SUM = `function sum(list) {
  const sumWith = (current, total) =>
    current ? sumWith(current.next, total + current.value) : total;
  return sumWith(list, 0);
}`;
const WRAPPED = `function nest(list) {
  return list === null ? null : wrap(list.value, nest(list.next));
}`;
const TWO_LOOPS = `function nest(list) {
  const values = [];
  for (; list !== null; list = list.next) values.push(list.value);
  return values.reduceRight((result, value) => wrap(value, result), null);
}`;
const search = (last) => `function find(list, id) {
  if (!list) return null;
  if (list.id === id) return list;
  ${last}
}`;
const tagged = (code) => `/** @tailrec */\n${code}`;
const notTail = (...suggestions) => [{ messageId: "notTail", suggestions }];

ruleTester.run("no-non-tail-recursion", rule, {
  valid: [COUNTED, TEXTBOOK, TWO_LOOPS],
  invalid: [
    {
      name: "the fix is exact, and the textbook form is a suggestion",
      code: FACTORIAL,
      output: COUNTED,
      errors: notTail({ messageId: "inexactAccumulator", output: TEXTBOOK }),
    },
    {
      name: "allowRoundingChanges swaps the two",
      code: FACTORIAL,
      options: [{ allowRoundingChanges: true }],
      output: TEXTBOOK,
      errors: notTail({ messageId: "accumulator", output: COUNTED }),
    },
    {
      name: "allowRoundingChanges spares a tagged function",
      code: tagged(FACTORIAL),
      options: [{ allowRoundingChanges: true }],
      output: tagged(COUNTED),
      errors: notTail({ messageId: "inexactAccumulator", output: tagged(TEXTBOOK) }),
    },
    {
      name: "autofix: linear writes two loops where there is no accumulator",
      filename: "sample.js",
      code: WRAPPED,
      options: [{ autofix: "linear" }],
      output: TWO_LOOPS,
      errors: notTail(),
    },
    {
      name: "a call whose result is dropped gets its `return` as a suggestion, and no fix",
      filename: "sample.js",
      code: search("find(list.next, id);"),
      errors: [
        {
          messageId: "missingReturn",
          data: { name: "find" },
          line: 4,
          suggestions: [{ messageId: "inexactReturn", output: search("return find(list.next, id);") }],
        },
      ],
    },
    {
      name: "one suggestion returns every dropped result",
      filename: "sample.js",
      code: search("if (id < list.id) find(list.left, id); else find(list.right, id);"),
      errors: Array(2).fill({
        messageId: "missingReturn",
        suggestions: [
          {
            messageId: "inexactReturn",
            output: search("if (id < list.id) return find(list.left, id); else return find(list.right, id);"),
          },
        ],
      }),
    },
  ],
});

const reportsOn = (code, options) => lint(code, { filename: "sample.js", ...options });
const idsOf = ({ suggestions }) => suggestions.map(({ messageId }) => messageId);

describe("with no exact accumulator", () => {
  it("a pattern that is not simple gets two loops and a limit as suggestions", () => {
    const [report] = reportsOn(WRAPPED);
    expect([report.fix, idsOf(report)]).toEqual([undefined, ["loop", "inexactLimit"]]);
    expect(applyEdit(WRAPPED, report.suggestions[0].fix)).toBe(TWO_LOOPS);
  });

  it("a float sum gets the textbook form first, and says why that is no fix", () => {
    const [report] = reportsOn(SUM);
    expect([report.fix, idsOf(report)]).toEqual([undefined, ["inexactAccumulator", "loop", "inexactLimit"]]);
    expect(applyEdit(SUM, report.suggestions[0].fix)).toBe(RUNNING_SUM);
    expect(report.message).toContain("round differently");
  });

  it("allowRoundingChanges makes that the fix, in JavaScript too", () => {
    const [{ fix }] = reportsOn(SUM, { rules: { "no-non-tail-recursion": ["error", { allowRoundingChanges: true }] } });
    expect(applyEdit(SUM, fix)).toBe(RUNNING_SUM);
  });
});

it("a simple pattern that is not fixed says why", () => {
  const [{ fix, message }] = reportsOn("export class C { sum(n) { return n ? n + this.sum(n - 1) : 0; } }");
  expect([fix, message]).toEqual([undefined, expect.stringContaining("because a subclass can override the method")]);
});

it.each([
  ["two calls in one expression", ["return f(t.left) +", "f(t.right);"], [2]],
  ["calls in a row", ["const a = f(t.left);", "const b = f(t.right);", "return [a, b, f(t.next)];"], [2]],
  ["a call in a test, and one behind it", ["if (f(t.left)) return 1;", "return 2 * f(t.right);"], [2]],
  ["the branches of an `if`", ["if (t.left) return 1 + f(t.left);", "return 2 + f(t.right);"], [2, 3]],
  ["the arms of `?:`", ["return t.left ? 1 + f(t.left) :", "2 + f(t.right);"], [2, 3]],
  [
    "cases that end",
    ["switch (t.kind) { case 0: f(t.left); break;", "default: f(t.right); }", "return log(t);"],
    [2, 3],
  ],
  [
    "a case that falls through",
    ["switch (t.kind) { case 0: f(t.left);", "default: f(t.right); }", "return log(t);"],
    [2],
  ],
])("reports once for each path: %s", (_, body, lines) => {
  const reports = reportsOn(["function f(t) { if (!t) return 0;", ...body, "}"].join("\n"));
  expect(reports.map(({ line }) => line)).toEqual(lines);
});

it.each([
  ["a procedure", "function f(t) { if (!t) return; log(t); f(t.next); }"],
  ["a call for its effect", "function f(t) { if (!t) return 0; f(t.next); return t.value; }"],
])("takes no `return` for missing in %s", (_, code) => {
  expect(reportsOn(code).map(({ messageId }) => messageId)).not.toContain("missingReturn");
});
