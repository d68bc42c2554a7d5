// What a fix must leave working besides the function's results: directives, types and the language level.
import parser from "@typescript-eslint/parser";
import { describe, expect, it } from "vitest";
import { fix, lint } from "../support/lint.js";
import { ALL_REPORTS, expectSameResults, expectUnharmed } from "../support/promise.js";

const SMALL = "[0, 1, 2, 5].map((n) => f(n))";
const LIST = "[null, { value: 2, next: { value: 3, next: null } }].map((list) => f(list))";
const NODE = "interface Link { value: number; next: Link | null }";
const lines = (...texts) => `${texts.join("\n")}\n`;

describe.each(["recommended", "stack-safe"])("%s", (preset) => {
  const fixed = (code, options) => fix(code, { preset, settings: ALL_REPORTS, ...options });

  const unharmed = (code, probe, filename) => expectUnharmed(code, [probe], { filename, preset });

  describe("a directive", () => {
    const around = (guard, step) => lines("function f(n) {", ...guard, ...step, "}");
    const GUARD = ['  if (n <= 0) return "";'];
    const STEP = ["  return String(alert(n)) + f(n - 1);"];

    it.each([
      "// eslint-disable-next-line no-alert -- it is a demo",
      "// oxlint-disable-next-line no-alert",
      "// @ts-ignore",
      "// biome-ignore lint/suspicious/noAlert: it is a demo",
      "// prettier-ignore",
      "/* istanbul ignore next */",
      "/* c8 ignore next */",
      "/* v8 ignore next */",
    ])("on the step holds the fix back: %s", (directive) => {
      const code = around(GUARD, [`  ${directive}`, ...STEP]);
      const [{ fix: edit, message }] = lint(code, { filename: "sample.js", preset }).filter(({ ruleId }) => ruleId);
      expect([edit, message]).toEqual([undefined, expect.stringContaining("the directive on line 3")]);
    });

    it("at the end of the step's line holds the fix back", () => {
      const code = around(GUARD, [`${STEP[0]} // eslint-disable-line no-alert`]);
      const linterOptions = { reportUnusedDisableDirectives: "off" };
      expect(fixed(code, { filename: "sample.js", linterOptions }).output).toBe(code);
    });

    it("goes along with a statement that stays as it is", () => {
      const code = around(GUARD, ["  // eslint-disable-next-line no-alert", "  alert();", '  return "." + f(n - 1);']);
      const { output, messages } = fixed(code, { filename: "sample.js", coreRules: { "no-alert": "error" } });
      expect(output).not.toBe(code);
      expect(output).toMatch(/no-alert\n\s*alert\(\);/);
      expect(messages).toEqual([]);
    });

    it("around the whole function does not stand in the way", () => {
      const code = `/* eslint-disable no-alert */\n${around(GUARD, STEP)}/* eslint-enable no-alert */\n`;
      const { output, messages } = fixed(code, { filename: "sample.js", coreRules: { "no-alert": "error" } });
      expect([output === code, messages]).toEqual([false, []]);
    });

    it("among the arguments keeps its error", () => {
      const step = ['  return "." + f(', "    // @ts-expect-error", "    String(n - 1),", "  );"];
      unharmed(lines("function f(n: number): string {", ...GUARD, ...step, "}"), SMALL);
    });

    it("that suppresses an `any` leaves no copy of it uncovered", () => {
      const code = lines(
        "function f(",
        "  // oxlint-disable-next-line no-explicit-any",
        "  list: any,",
        "): number {",
        "  return list ? 1 + f(list.next) : 0;",
        "}",
      );
      for (const output of unharmed(code, LIST)) {
        expect(output.match(/: any/g)).toHaveLength(output.match(/no-explicit-any\n.*: any/g).length);
      }
    });
  });

  it.each([
    [
      "a cast to a branded number",
      "type Size = number & { brand: 1 }; function f(n: number): Size { return (n <= 0 ? 0 : 1 + f(n - 1)) as Size; }",
    ],
    [
      "a cast of the step alone",
      "type Id = string & { brand: 1 }; function f(n: number): Id { if (n <= 0) return '' as Id; return ('.' + f(n - 1)) as Id; }",
    ],
    [
      "a cast in a sweep",
      "type Size = number & { brand: 1 }; function f(n: number): Size { if (n === 0) return 1 as Size; return (n * f(n - 1)) as Size; }",
    ],
    [
      "a cast to a tuple",
      "function f(n: number): [number, ...number[]] { if (n <= 0) return [0]; return [...f(n - 1), n] as unknown as [number, ...number[]]; }",
    ],
    ["`!` on the result", "function f(n: number): number | undefined { if (n <= 0) return 0; return f(n - 1)! + 1; }"],
    [
      "`!` on the step",
      "const up = (n: number): number | undefined => n + 1; function f(n: number): number { if (n <= 0) return 0; return up(f(n - 1))!; }",
    ],
    [
      "`satisfies`",
      "function f(n: number): string { if (n <= 0) return ''; return ('.' + f(n - 1)) satisfies string; }",
    ],
    [
      "a local alias",
      "function f(n: number): string { type Text = string; if (n <= 0) return ''; const rest: Text = f(n - 1); return '.' + rest; }",
    ],
    [
      "a local interface",
      "function f(n: number): number[] { interface Cell { n: number } const cell: Cell = { n }; return n ? [cell.n, ...f(n - 1)] : []; }",
    ],
    [
      "a local type in the result",
      "function f(n: number) { type Cell = { n: number }; if (n <= 0) return [] as Cell[]; const rest: Cell[] = f(n - 1); return [{ n }, ...rest] as Cell[]; }",
    ],
    [
      "a local enum",
      "function f(n: number): void { enum Side { Left } if (!n) return; f(n - 1); log(Side.Left + n); }",
    ],
  ])("still compiles with %s", (_, code) => {
    unharmed(code, SMALL);
  });

  describe("JavaScript that is checked through JSDoc", () => {
    const checked = (...texts) => lines("// @ts-check", ...texts);
    const LINK = "/** @typedef {{ value: number, next: Link | null }} Link */";

    it.each([
      [
        "a sweep",
        SMALL,
        "/** @param {number} n @returns {number} */",
        "function f(n) { return n <= 1 ? 1 : n * f(n - 1); }",
      ],
      [
        "a count",
        LIST,
        LINK,
        "/** @param {Link | null} list @returns {number} */",
        "function f(list) { return list ? 1 + f(list.next) : 0; }",
      ],
      [
        "an array",
        SMALL,
        "/** @param {number} n @returns {number[]} */",
        "function f(n) { return n > 0 ? [n, ...f(n - 1)] : []; }",
      ],
      [
        "a cast operand",
        LIST,
        "/** @param {unknown} list @returns {number} */",
        "function f(list) { return list ? 1 + f(/** @type {{ next: unknown }} */ (list).next) : 0; }",
      ],
    ])("is fixed and still compiles: %s", (_, probe, ...texts) => {
      const code = checked(...texts);
      expect(unharmed(code, probe, "sample.js")).not.toContain(code);
    });
  });

  it.each([2015, 2016])("writes what parses at ecmaVersion %i", (ecmaVersion) => {
    const code = lines(
      "const SIGNS = [",
      '  "+",',
      "];",
      "function describeEveryLevelOfNesting(remainingLevelsOfNesting, textInFrontOfEachLevel, textBehindEachLevel) {",
      '  if (remainingLevelsOfNesting <= 0) return "";',
      "  return textInFrontOfEachLevel + remainingLevelsOfNesting + SIGNS[0] + describeEveryLevelOfNesting(remainingLevelsOfNesting - 1, textBehindEachLevel, textInFrontOfEachLevel) + textBehindEachLevel;",
      "}",
    );
    const { output, messages } = fixed(code, { filename: "sample.js", languageOptions: { ecmaVersion } });
    expect([output === code, messages]).toEqual([false, []]);
    expectSameResults("sample.js", code, output, ["describeEveryLevelOfNesting(3, '<', '>')"]);
  });

  it.each([
    ["a comment", "const result = f(list.next); // the rest", "return result;"],
    ["a comment between", "const result = f(list.next);", "// Nothing to add.", "return result;"],
    ["an annotation", "const result: number = f(list.next);", "return result;"],
  ])("keeps no list for a result that is only stored, with %s", (_, ...step) => {
    const code = lines(NODE, "function f(list: Link | null): number {", "if (!list) return 7;", ...step, "}");
    for (const output of unharmed(code, LIST)) expect(output).not.toMatch(/\bresult\b|\[\]|=>/);
  });

  it.each(["Page.astro", "Page.vue"])("tells TypeScript in %s by what was parsed", (filename) => {
    const code = "function f(n: number): number {\n  return n <= 1 ? 1 : n * f(n - 1);\n}\n";
    const { output } = fixed(code, { filename, languageOptions: { parser } });
    expect(output).not.toBe(code);
    expect(output).toBe(fixed(code).output);
  });

  it("writes no types into a .vue file that has none", () => {
    const code = "function f(n) {\n  return n <= 1 ? 1 : n * f(n - 1);\n}\n";
    const { output } = fixed(code, { filename: "Page.vue", languageOptions: { parser } });
    expect(output).toBe(fixed(code, { filename: "sample.js" }).output);
  });
});
