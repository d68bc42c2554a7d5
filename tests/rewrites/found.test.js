// The smallest programs on which the generated run, or a reading of the code, has shown a fault.
import { describe, expect, it } from "vitest";
import { fix } from "../support/lint.js";
import { ALL_REPORTS, expectExactFix, expectUnharmed } from "../support/promise.js";

const SMALL = "[0, 1, 2, 5].map((n) => f(n))";
const checked = (tags, code) => `// @ts-check\n/** ${tags} */\n${code}`;

const JAVASCRIPT = [
  ["a bigint step that is given a number", "function f(n) { return n < 2n ? 0 : f(n - 1n); }", "f(5)"],
  ["text that a digit is added to", "function f(n, bits) { return n ? f(n - 1, bits + 1) : bits; }", "f(2, '')"],
  [
    "a comment in work that needs nothing from its level",
    "function f(l) {\n  if (!l) return 1;\n  const d = f(log(l.next));\n  return log(0.1 * d) % 7; // why\n}",
    "f({ next: {} })",
  ],
  [
    "a base case that uses the parts of a pattern",
    "function f([head, ...tail]) { if (tail.length === 0) return head; return Math.max(tail.length, f(tail)); }",
    "[f([]), f(['a']), f([1, 2, 0])]",
  ],
  [
    "a base value that a template converts",
    "function f(xs) { if (xs.length !== 1) return `a${f(xs.slice(1))}b`; return xs[0]; } const v = { valueOf: () => 1, toString: () => 'one' };",
    "f([0, v])",
  ],
  [
    "a result that is stored in a parameter",
    "function f(l, r) { if (l) r = f(l.next, r); return [r]; }",
    "f({ next: {} }, 1)",
  ],
  [
    "a pattern that fails before the first check",
    "function f({ a }, isOff) { if (isOff) return 0; return a <= 0 ? '' : 'x' + f({ a: a - 1 }, isOff); }",
    "f(null, true)",
  ],
  [
    "a union as the result under JSDoc",
    checked(
      "@param {number} n @returns {number | string}",
      "function f(n) { if (n === 0) return 0; f(n - 1); return String(log(n)); }",
    ),
    SMALL,
  ],
  [
    "a parameter whose properties have tags of their own",
    checked(
      "@param {Object} o\n@param {number} o.n\n@returns {string}",
      "function f(o) { return o.n <= 0 ? '' : 'a' + f({ n: o.n - 1 }); }",
    ),
    "f({ n: 2 })",
  ],
  [
    "types in the Closure style",
    checked("@param {number=} n\n@return {?string}", "function f(n) { return !n ? '' : 'a' + f(n - 1); }"),
    SMALL,
  ],
  [
    "a function declaration that is all that a level has left",
    "function f(t) { if (t === '') return 0; function next() { return 1; } const r = f(t.slice(1)); return r; }",
    "f('ab')",
  ],
  [
    "a class that is all that a level has left",
    "function f(n) { if (!n) return 0; class Unused {} return f(n - 1); }",
    SMALL,
  ],
  [
    "a read-only list that each level keeps under JSDoc",
    checked(
      "@param {readonly number[]} xs @returns {number[]}",
      "function f(xs) { if (xs.length === 1) return [xs.length]; return [...[xs[xs.length - 1]], ...f(xs.slice(0, -1)), -1]; }",
    ),
    "f([1, 2, 3])",
  ],
  [
    "types that one `@type` gives",
    checked("@type {(n: number) => number}", "const f = (n) => (n <= 1 ? 1 : n * f(n - 1));"),
    SMALL,
  ],
  [
    "types that one `@type` gives to a count",
    checked("@type {(l: any) => number}", "const f = (l) => (l ? 1 + f(l.next) : 0);"),
    "f({})",
  ],
  [
    "an empty array as the base value under JSDoc",
    checked(
      "@param {{ v: number, next: any }} l @returns {number[]}",
      "function f(l) { if (!l) return []; const r = f(l.next); r.push(l.v); return r; }",
    ),
    "f({ v: 1, next: { v: 2 } })",
  ],
  [
    "a pattern that JSDoc has a name for",
    checked(
      "@param {number[]} digits @returns {string}",
      "function f([head, ...tail]) { return tail.length > 0 ? f(tail) + '1' : String(head); }",
    ),
    "f([1, 2])",
  ],
  [
    "a JSDoc cast around the step",
    checked(
      "@param {number} n @returns {string & { id: 1 }}",
      `function f(n) {
         if (n <= 1) return /** @type {string & { id: 1 }} */ ("");
         const d = f(n - 0.5);
         return /** @type {string & { id: 1 }} */ (n + d);
       }`,
    ),
    SMALL,
  ],
];

const TYPESCRIPT = [
  [
    "a constant whose literal types a list would widen",
    `const use = (side: "a" | "b") => log(side);
     function f(n: number): void { const side = n > 1 ? "a" : "b"; if (!n) return; f(n - 1); use(side); }`,
    SMALL,
  ],
  [
    "a narrowing that a labelled `continue` would lose",
    `interface L { v: number; next: L | null }
     function f(l: L | null): void {
       if (l === null) return;
       for (let t = 0; t < 2; t++) { if (t + l.v > 2) { if (log(l.v) > 2) f(l.next); return; } }
     }`,
    "f({ v: 3, next: { v: 2, next: null } })",
  ],
  [
    "a running result that its first value would narrow",
    "function f(n: number): { v: number } | undefined { if (n === 0) return undefined; return { v: f(n - 1)?.v ?? n }; }",
    SMALL,
  ],
  [
    "a condition that narrows through a constant",
    `function f(x: string | string[], n: number): void {
       const isText = typeof x === "string"; if (!n) return; f(log(x), n - 1); if (isText) log(x.trim());
     }`,
    "f(' a', 2)",
  ],
];

describe.each(["recommended", "stack-safe"])("%s", (preset) => {
  describe.each([
    ["sample.js", JAVASCRIPT],
    ["sample.ts", TYPESCRIPT],
  ])("does no harm in %s", (filename, rows) => {
    it.each(rows)("to %s", (_, code, probe) => {
      expectUnharmed(code, [probe], { filename, preset });
    });
  });

  it("writes no bigint literal where the language level has none", () => {
    const code = "function f(n) { return n <= 0 ? BigInt(1) : BigInt(n) | f(n - 1); }";
    const languageOptions = { ecmaVersion: 2015, globals: { BigInt: "readonly" } };
    const { messages } = fix(code, { filename: "sample.js", preset, languageOptions, settings: ALL_REPORTS });
    expect(messages.filter(({ fatal }) => fatal)).toEqual([]);
  });
});

it("writes no second loop that nothing could reach", () => {
  const code = `function f(xs: number[]): number {
    const isDone = xs.length === 0;
    if (isDone) throw new Error("empty");
    return (xs[0] * f(xs.slice(1))) % 7;
  }`;
  expect(fix(code, { preset: "stack-safe" }).output).toBe(code);
});

it("does not copy a slice again for a rest parameter", () => {
  const code = "function f(...xs) { log(xs); return xs.length ? f(...xs.slice(1)) : 0; }";
  const [output] = expectExactFix(code, ["f(1, 2)"], { filename: "sample.js", preset: "stack-safe" });
  expect(output).toContain("xs = xs.slice(1)");
});

it("leaves the comments of a stored result below the guard", () => {
  const code =
    "function f(n) {\n  if (n <= 0) return log(n);\n  const /* why */ result = f(n - 1); // less\n  return result;\n}";
  const [output] = expectExactFix(code, [SMALL], { filename: "sample.js" });
  expect(output).toMatch(/return log\(n\);\s*\/\* why \*\//);
});

it("keeps a narrowed property for the second loop", () => {
  const code = `type L = { v: number | null; next?: L };
    function f(l?: L): number { if (!l || l.v === null) return 0.5; return f(l.next) * l.v; }`;
  expectExactFix(code, ["f({ v: 3, next: { v: 0.1, next: { v: null } } })"], { preset: "stack-safe" });
});

it("does not return where an `undefined` counter ran into an error", () => {
  const code = "function f(n, l) { if (n <= 0) return l; return f(n - 1, l.next); }";
  expectExactFix(code, ["f(undefined, { next: null })", "f(1, { next: 7 })"], {
    filename: "sample.js",
    preset: "stack-safe",
  });
});

it("declares no variable for a base value that is always missing", () => {
  const code = "function f([head, ...tail]) { if (head !== undefined) { return `${f(tail)}/x`; } }";
  const options = { filename: "sample.js", preset: "stack-safe", coreRules: { "no-unassigned-vars": "error" } };
  expectExactFix(code, ["f([1, 2])"], options);
});

it("leaves no `break` behind a jump", () => {
  const code = "function f(p) { if (p) switch (p.kind) { case 0: { f(p.next); log(1); break; } default: f(p.next); } }";
  const options = { filename: "sample.js", preset: "stack-safe", coreRules: { "no-unreachable": "error" } };
  expectExactFix(code, ["f({ kind: 0, next: { kind: 1, next: { kind: 0 } } })"], options);
});
