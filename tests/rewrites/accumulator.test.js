import { describe, expect, it } from "vitest";
import { formOf } from "../differential/forms.js";
import { applyEdit } from "../support/edit.js";
import { fix, lint } from "../support/lint.js";
import { ALL_REPORTS, expectExactFix, expectSameBehaviour } from "../support/promise.js";
import { observe, runOnBun } from "../support/run.js";

const UP_TO_171 = "Array.from({ length: 172 }, (_, n) => f(n))";
const FRACTIONS = "[0.1, 1e-20, 0.5, 1.5, 2.5, 7.3, 30.1, -0, -0.5, -3, -Infinity].map((n) => f(n))";
const SMALL = "[0, 1, 2, 3, 9, 17].map((n) => f(n))";
const SMALL_FRACTIONS = "[0.1, 1e-20, 1.5, 2.5, 7.3, -0, -0.5, -3].map((n) => f(n))";
const SLICES = "[[], [0.1, 0.2, 0.3], [1, , 2], [1, 1e100, -1e100], 'a😀b'].map((xs) => f(xs))";
const numeric = (body) => `export function f(n: number): number { ${body} }`;

// Each row: name, code, probes, and the file extension unless it is `ts`.
const RUNNING_RESULT = [
  [
    "a template that converts an object before the arguments run",
    "export function f(l) { return l ? `${l.v}${f(log(l.next))}` : ''; } const v = { valueOf: () => log(2), toString: () => log('two') };",
    ["f({ v, next: { v } })"],
    "js",
  ],
  ["a bigint product", "export const f = (n: bigint): bigint => (n <= 1n ? 1n : n * f(n - 1n));", ["f(0n)", "f(30n)"]],
  ["a count", "export function f(l) { return l ? 1 + f(l.next) : 0; }", ["f(null)", "f({ next: {} })"], "js"],
  [
    "text on both sides",
    "export function f(n: number): string { return n === 0 ? '*' : `<${n}\\`${f(n - 1)}\\${>`; }",
    [SMALL],
  ],
  [
    "numbers next to a string",
    "export function f(n: number): string { return n === 0 ? '' : n + n + f(n - 1) + n + n; }",
    [SMALL],
  ],
  ["an array", "export function f(n: number): number[] { return n ? [n, ...f(n - 1), -n, 0] : [7]; }", [SMALL]],
  ["concat", "export function f(n: number): number[] { return n ? f(n - 1).concat(n, [1]) : []; }", [SMALL]],
  ["Math.max", numeric("return n <= 0 ? -0 : Math.max(-n, f(n - 1));"), [SMALL, SMALL_FRACTIONS]],
  ["xor", numeric("return n <= 0 ? 5 : n ^ f(n - 1);"), [SMALL, SMALL_FRACTIONS]],
];

const SWEEP = [
  ["=== 0", numeric("return n === 0 ? 1 : n * f(n - 1);"), [UP_TO_171, "[3, 4].map(f)", "f.length"]],
  ...["<= 1", "< 2", "< 1", "<= 0", "< 0", "<= 3"].map((guard) => [
    guard,
    numeric(`if (n ${guard}) return n + 0.3; return (n + 0.1) * f(n - 1);`),
    [UP_TO_171, FRACTIONS],
  ]),
  ["> 0", numeric("return n > 0 ? n * f(n - 1) : 1;"), [UP_TO_171, FRACTIONS, "f(NaN)"]],
  [
    "a guard that throws",
    numeric("if (n < 0) throw new Error(`at ${n}`); if (n === 0) return 1; return n * f(n - 1);"),
    [UP_TO_171, "f(2.5)", "f(-1)", "f(1e-20)"],
  ],
  ["a modulus", numeric("if (n === 0) return 1; const rest = f(n - 1); return (n * rest) % 1000003;"), [UP_TO_171]],
  ["Fibonacci", numeric("return n < 2 ? n : f(n - 1) + f(n - 2);"), [SMALL, SMALL_FRACTIONS]],
  [
    "Fibonacci whose fractions stop elsewhere",
    numeric("if (n <= 0) return 0.5; if (n === 1) return 1; return f(n - 2) + f(n - 1);"),
    [SMALL, SMALL_FRACTIONS],
  ],
  [
    "Fibonacci in a switch",
    numeric("switch (n) { case 0: case 1: return n; default: return f(n - 1) + f(n - 2); }"),
    [SMALL],
  ],
  ["three terms", numeric("return n < 3 ? n : f(n - 1) + f(n - 2) / f(n - 3);"), [SMALL, SMALL_FRACTIONS]],
  [
    "an index that runs up",
    "export function f(xs: number[], i = 0): number { return i >= xs.length ? 0 : xs[i] + f(xs, i + 1); }",
    ["f([0.1, 0.2, 0.3])", "f([1, 1e100, -1e100])", "[0.5, -1, 2, 7.5].map((i) => f([1, 2, 3], i))"],
  ],
  [
    "an index that has to hit the end",
    "export function f(xs: number[], i: number): number { return i === xs.length ? 0 : xs[i] + f(xs, i + 1); }",
    ["f([0.1, 0.2, 0.3], 0)", "f([1, 2], 2)"],
  ],
  ["an untyped factorial", "export function f(n) { return n <= 1 ? 1 : n * f(n - 1); }", [UP_TO_171, "f('5')"], "js"],
  ["an effect after the call", "export function f(n: number): string { return n ? f(n - 1) + log(n) : ''; }", [SMALL]],
  [
    "a shared base array",
    "const ROOT = [0]; export function f(n: number): number[] { return n ? [...f(n - 1), n] : ROOT; }",
    ["[f(0) === ROOT, f(2), ROOT]"],
  ],
  ["slices", "export function f(xs) { return xs.length ? xs[0] + f(xs.slice(1)) : 0; }", [SLICES], "js"],
  [
    "slices off the end",
    "export function f(xs) { return xs.length ? f(xs.slice(0, -1)) - xs.at(-1) : 0; }",
    [SLICES],
    "js",
  ],
  [
    "a head and a tail",
    "export function f([head, ...tail]) { return head === undefined ? 0 : head + f(tail); }",
    [SLICES, "f(new Set([1, 2]))", "f([1, undefined, 2])", "f.length"],
    "js",
  ],
];

const NO_ACCUMULATOR = [
  [
    "a float sum over a linked list",
    "export function f(l) { return l ? l.v + f(l.next) : 0; }",
    ["f({ v: 0.1, next: { v: 0.2, next: { v: 0.3 } } })"],
    "js",
  ],
  [
    "conversions that have effects",
    `export function f(l) { return l ? l.v + f(l.next) : 0; }
     const item = (v, next) => ({ next, get v() { log("get", v); return { valueOf: () => log(v) }; } });`,
    ["f(item(1, item(2, null)))"],
    "js",
  ],
  [
    "a base case inside try",
    "export function f(n) { try { if (!n) return 1n; } catch { return 0; } return n * f(n - 1); }",
    ["f(0)", "f(2)"],
    "js",
  ],
  ["a missing base value", "export function f(n) { if (n > 0) return n + ',' + f(n - 1); }", [SMALL], "js"],
  [
    "destructured and defaulted parameters",
    `export function f([head, ...tail]: Iterable<string>, glue = "-"): string {
       return head === undefined ? "" : log(head) + f(tail) + log(glue);
     }`,
    ["f(['a', 'b'].values(), '+')", "f.length"],
  ],
];

const LINEAR = [
  [
    "a base case inside the pending work",
    "export function f(n) { if (n < 0) return 0; return log(n ? f(n - 1) : 9); }",
    [SMALL],
  ],
  [
    "a wrapping call",
    "export function f(n, g) { return n ? g(log(n), f(n - 1, g)) : 0; }",
    ["f(3, (a, b) => log([a, b]))"],
  ],
  [
    "an object that changes on the way down",
    "export function f(o, n) { return n ? { ...o, [log(n)]: f(Object.assign(o, { n }), n - 1) } : {}; }",
    ["f({ n: 'start' }, 2)"],
  ],
  ["statements after the call", "export function f(n) { if (n > 1) f(n - 1); log(n); }", ["f(3)", "f(0)"]],
  [
    "a result assigned in a branch",
    "export function f(n) { let v = 'end'; if (n > 0) { v = f(n - 1); } log(v); return [n, v]; }",
    [SMALL],
  ],
  ["a conditional call", "export function f(n) { const up = n ? f(n - 1) : []; return up.concat(n); }", [SMALL]],
  ["a tested result", "export function f(n) { if (!n) return true; if (f(n - 1)) return false; return n; }", [SMALL]],
  [
    "a break after the call",
    "export function f(n) { switch (n) { case 0: break; default: f(n - 1); break; } log(n); log(-n); }",
    ["f(3)"],
  ],
].map((row) => [...row, "js"]);

describe.each([
  ["a running result", RUNNING_RESULT, "running result, tail form"],
  ["a sweep", SWEEP, "sweep, tail form"],
])("%s", (_, rows, form) => {
  it.each(rows)("is exact for %s", (_, code, probes, extension = "ts") => {
    const filename = `sample.${extension}`;
    const [untyped] = expectExactFix(code, probes, { filename });
    expect(formOf("notTail", code, untyped)).toBe(form);
    for (const loop of expectExactFix(code, probes, { filename, preset: "stack-safe" })) {
      expect(loop).not.toMatch(/const f(With|From)/);
    }
  });
});

describe("linear recursion with no exact accumulator", () => {
  it.each([...NO_ACCUMULATOR, ...LINEAR])(
    "gets loops, as a suggestion by default and as a fix under stack-safe: %s",
    (_, code, probes, extension = "ts") => {
      const filename = `sample.${extension}`;
      const [{ fix: edit, suggestions }] = lint(code, { filename, settings: ALL_REPORTS });
      expect(edit).toBeUndefined();
      const suggested = applyEdit(code, suggestions.find(({ messageId }) => messageId === "loop").fix);
      expectSameBehaviour(filename, code, suggested, probes);
      expect(expectExactFix(code, probes, { filename, preset: "stack-safe" })[0]).toBe(suggested);
    },
  );
});

describe("a result that is stored only to be returned", () => {
  it.each([
    ["js", "export function f(n) {"],
    ["ts", "export function f(n: number): number {"],
  ])("is returned at once in %s", (extension, head) => {
    const around = (lines) => `${head}\n  if (n <= 0) return log(n);\n  ${lines.join("\n  ")}\n}`;
    const code = around(["const /* why */ result = f(n - 1); // less", "return result;"]);
    for (const output of expectExactFix(code, [SMALL], { filename: `sample.${extension}` })) {
      expect(output).toContain("  return f(n - 1);");
      expect(output).not.toContain("result");
    }
  });

  it.each([
    ["dead code behind it", "const r = f(n - 1)\nreturn r;\n[1].map(log)\n"],
    ["a comment in each statement", "const r = f(/* x */ n - 1)\nreturn /* y */ r\n"],
    ["a comment in front of the closing brace", "const r = f(n - 1) // less\nreturn r "],
    ["a case on the line of the return", "switch (n) {\ndefault: const r = f(n - 1)\nreturn r; case 2: return 7\n}\n"],
  ])("is exact with %s", (_, rest) => {
    expectExactFix(`export function f(n) {\nif (n <= 0) return 0\nlog(n)\n${rest}}`, [SMALL], {
      filename: "sample.js",
    });
  });

  it("leaves nothing of the `return` in a block on one line", () => {
    const code = "export function f(n) {\n  if (n > 0) { const /* c */ r = f(n - 1); return r; }\n  return 0;\n}";
    const [output] = expectExactFix(code, [SMALL], { filename: "sample.js" });
    expect(output.match(/return .*?;/g)).toEqual(["return f(n - 1);", "return 0;"]);
  });

  it("keeps its place beside other pending work", () => {
    const code = numeric("if (n > 5) { const r = f(n - 2); return r; } return n > 0 ? 1 + f(n - 1) : 0;");
    expect(expectExactFix(code, [SMALL], { preset: "stack-safe" })[0]).toMatch(/count(\+\+| \+= 1)/);
  });
});

describe("depth", () => {
  const factorial = numeric("return n <= 1 ? 1 : n * f(n - 1);");
  const procedure = "let last; export function f(n) { if (n > 0) f(n - 1); last = n; }";

  it("the accumulator form runs a million deep on Bun", () => {
    expect(runOnBun("sample.ts", `${fix(factorial).output}\nconsole.log(f(1e6));`)).toBe("Infinity");
  });

  it("the loop runs a million deep on Node", () => {
    expect(observe("sample.ts", factorial, ["f(1e6)"])[0].error).toContain("call stack");
    expect(observe("sample.ts", fix(factorial, { preset: "stack-safe" }).output, ["f(1e6)"])[0].value).toBe("Infinity");
  });

  it("two loops run a million deep on Node", () => {
    const { output } = fix(procedure, { filename: "sample.js", preset: "stack-safe" });
    expect(observe("sample.js", output, ["(f(1e6), last)"])[0].value).toBe("1000000");
  });

  it.each([
    ["n === 0", "f(2.5)"],
    ["n === 0", "f(-1)"],
    ["n === 0", "f(1e-20)"],
    ["n <= 1", "f(NaN)"],
    ["n < 2", "f(Infinity)"],
  ])("with the guard %s, %s still gives no value", (guard, probe) => {
    const { output } = fix(numeric(`return ${guard} ? 1 : n * f(n - 1);`));
    expect(output).toContain("fFrom");
    expect(observe("sample.ts", output, [probe])[0].error).toContain("call stack");
  });
});
