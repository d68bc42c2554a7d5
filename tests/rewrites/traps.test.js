// Programs on which a plausible rewrite goes wrong.
import { describe, expect, it } from "vitest";
import { applyEdit } from "../support/edit.js";
import { lint } from "../support/lint.js";
import { expectExactFix, expectNoFix, expectSameBehaviour, expectUnharmed } from "../support/promise.js";

const LABELLED = 'type N = { kind: "a"; label: string; next?: N } | { kind: "b"; label?: string; next?: N };';
const NODE = "interface N { v: number; next: N | null }";

const TYPESCRIPT = [
  [
    "a counter of -0",
    "function f(n: number): number { if (!Number.isInteger(n)) return 3; return n < 0 ? -1 : f(n - 1) * n; }",
    "f(-0)",
  ],
  [
    "missing characters that add up to NaN",
    'function f(s: string, i: number): string { return i > 1 ? s[i] + s[i] : "-" + f(s, i + 1); }',
    "f('', 2)",
  ],
  [
    "an index of -0 as the base value",
    "function f(xs: number[], i: number): number { return i === xs.length - 1 ? i : f(xs, i + 1) * xs[i]; }",
    "f([1], -0)",
  ],
  [
    "a static procedure that returns its own call",
    "class C { static f(n: number): void { if (n > 5) return C.f(n - 2); log(n); if (n > 0) C.f(n - 1); } }",
    "C.f(8)",
  ],
  [
    "a narrowed parameter that is also assigned",
    `function f(n: number, show?: (text: string) => string): string {
       if (n > 1) show = (text) => text + "!";
       return show ? f(n - 1) + show("a") : "";
     }`,
    "f(3)",
  ],
  [
    "a literal type that let would widen",
    `class A { readonly tag = "a"; } class B { readonly tag = "b"; }
     const show = (tag: "a" | "b"): string => tag;
     function f(n: number, tag: (A | B)["tag"]): () => string { return n ? f(n - 1, "b") : () => show(tag); }`,
    "f(1, 'a')()",
  ],
  [
    "a field that is only called length",
    "interface Leg { length: number; next?: Leg } function f(l?: Leg): number { return l ? l.length + f(l.next) : 0; }",
    "f({ length: 0.1, next: { length: 0.2, next: { length: 0.3 } } })",
  ],
  [
    "an argument that is optional in one variant",
    `${LABELLED} function f(n?: N, label = "none"): string { return n ? f(n.next, n.label) : label; }`,
    "f({ kind: 'b' })",
  ],
  [
    "a base value that is optional in one variant",
    `${LABELLED} function f(n: N): string | undefined { return n.next ? "/" + f(n.next) : n.label; }`,
    "f({ kind: 'b' })",
  ],
  [
    "a call that the step may skip",
    "function f(n: number): number { if (n === 0) return 0; return n + (n > 0 ? f(n - 1) : 0); }",
    "[f(-1), f(2.5)]",
  ],
  [
    "a default that is widened",
    'function f(n: number, base = "" as string | null): string | null { return n ? "a" + f(n - 1, base) : base; }',
    "f(0, null)",
  ],
  [
    "a namespace's variable",
    'namespace C { export let k = 0; export function f(n: number): string { if (!n) return ""; C.k++; return f(n - 1) + k; } }',
    "C.f(3)",
  ],
  ["an operand of type any", "function f(x: any): boolean { return x.done || (x.ok && f(x.next)); }", "f({ done: 0 })"],
  [
    "a missing element that passes through a generic function",
    "function f(xs: bigint[], i: number): bigint { return i > 1 ? log(0n) : log(xs[i]) + f(xs, i + 1); }",
    "f([], 0)",
  ],
  [
    "an element whose type comes from the result",
    `type S = { op: "add" } | { op: "sub" };
     function f(xs: number[], end: S[]): S[] { return xs.length ? [xs[0] > 0 ? { op: "add" } : { op: "sub" }, ...f(xs.slice(1), end)] : end; }`,
    "f([1, -1], [])",
  ],
  [
    "a tuple spread in front of the call",
    `const join = (a: string, b: number, rest: string): string => a + b + rest;
     function f(ps: [string, number][]): string { return ps.length ? join(...ps[0], f(ps.slice(1))) : ""; }`,
    "f([['a', 1], ['b', 2]])",
  ],
  [
    "a base value that tests the counter",
    "function f(n: bigint): bigint { if (n < 2n) return n === 0n ? 0n : 1n; return f(n - 1n) + f(n - 2n); }",
    "[f(-1n), f(9n)]",
  ],
  [
    "a helper that sees its caller's variable",
    `${NODE} function f(head: N): number {
       let best: N | null = null;
       const visit = (n: N) => { best = n; };
       const go = (n: N): number => { visit(n); return n.next ? go(n.next) : best ? best.v : 0; };
       return go(head);
     }`,
    "f({ v: 1, next: { v: 2, next: null } })",
  ],
  [
    "a helper whose result is narrowed",
    `${NODE} function f(head: N): number {
       const go = (n: N): N | null => (n.v > 3 ? n : n.next ? go(n.next) : null);
       const found = go(head);
       const isFound = found !== null;
       return isFound ? found.v : 0;
     }`,
    "f({ v: 1, next: { v: 4, next: null } })",
  ],
  [
    "a short circuit that narrows a property",
    `${NODE} const score = (n: N): number => n.v;
     function f(n: N): number | null { return n.next && score(n) && f(n.next); }`,
    "f({ v: 1, next: { v: 0, next: { v: 1, next: null } } })",
  ],
  [
    "a type parameter that only one parameter has",
    "function f<T>(value: T): number { return Array.isArray(value) ? 1 + f(value[0]) : 0; }",
    "f([[[1]]])",
  ],
  [
    "a constraint that names its own parameter",
    "function f<T extends { parent: T | null }>(n: T): number { return n.parent ? 1 + f(n.parent) : 0; }",
    "f({ parent: { parent: null } })",
  ],
];

const JAVASCRIPT = [
  [
    "a template that converts after the call",
    "function f(l) { if (!l) return ''; const rest = f(log(l.next)); return `${l.v}${rest}`; } const v = { toString: () => log('two') };",
    "f({ v, next: { v } })",
  ],
  [
    "a helper whose result is stored, and whose body can run off its end",
    "function f(n) { const go = (k) => { if (k > 0) { if (k % 3) return go(k - 1); } }; const end = go(n); return [end]; }",
    "f(4)",
  ],
  [
    "an object at the end of a branch",
    "function f(s) {\n  log(s)\n  if (s.n < 3) return f({ n: s.n + 1 })\n}",
    "f({ n: 0 })",
  ],
  ["an if inside the last if", "function f(a) { log(1); if (a.x) while (true) if (a.pop()) return f(a.y); }", "f({})"],
  [
    "a first statement that starts with a bracket",
    "function f({ a }, n) {\n  [1].forEach(log)\n  if (!n) return a\n  return f({ a }, n - 1)\n}",
    "f({ a: 1 }, 2)",
  ],
  [
    "a var that may not be set",
    "function f(n, step = 1) { if (n <= 0) return n; if (n > 10) { var big = 5; } return f(n - step, big); }",
    "f(3)",
  ],
  [
    "a helper whose first call assigns",
    "function f(n) { const go = (n, sum) => (n <= 0 ? sum : go(n - 1, sum + n)); return go(n, n--); }",
    "f(3)",
  ],
  [
    "a helper that gives a function",
    "function f(k) { const go = (n) => (n ? go(n - 1) : () => k); const made = go(k); return made; }",
    "f(2).name",
  ],
];

describe.each([
  ["sample.ts", TYPESCRIPT],
  ["sample.js", JAVASCRIPT],
])("the fix of %s", (filename, rows) => {
  it.each(rows)("is exact for %s", (_, code, probe) => {
    expectExactFix(code, [probe], { filename, preset: "stack-safe" });
  });
});

describe("a fix, if there is one, is exact for", () => {
  it.each([
    [
      "a receiver in parentheses that has an effect",
      "function f(n: number): number[] { return n ? (log(n), [n]).concat(f(n - 1)) : [0]; }",
      "f(2)",
    ],
    ["two boolean results", "function f(n: number): boolean { return n < 2 ? true : f(n - 1) !== f(n - 2); }", "f(7)"],
    [
      "a result that an overload narrows",
      `function f(n: number): string;
       function f(n: number, asList: true): string[];
       function f(n: number, asList?: true): string | string[] { return asList ? f(n).split("") : String(n); }`,
      "f(12, true)",
    ],
    [
      "a property whose type comes from the result",
      `interface L { pairs: [string, number][]; next: L | null }
       function f(rows: string[][]): L | null { return rows.length ? { pairs: rows[0].map((x) => [x, 1]), next: f(rows.slice(1)) } : null; }`,
      "f([['a'], ['b']])",
    ],
    [
      "a method that is replaced on the way down",
      "function f(n: number, o: any): unknown { if (!n) { o.wrap = String; return 0; } return o.wrap(f(n - 1, o)); }",
      "f(2, { k: 1, wrap(x) { return [this.k, x]; } })",
    ],
  ])("%s", (_, code, probe) => {
    expectUnharmed(code, [probe], { preset: "stack-safe" });
  });
});

describe("there is no fix for", () => {
  it.each([
    ["function f(n: number): void { if (!n) return; try { log(n); } finally { f(n - 1); } }", "cannot be cut in two"],
    [
      "function f(n: number): number {\n// @ts-expect-error\nif (!n) return n.x;\nreturn f(n - 1); }",
      "the directive on line 2",
    ],
    ["function f(x: unknown, n: number) { if (n) return f(x, n - 1); return typeof x === 'string'; }", "would infer"],
    [
      `function ensure(x: unknown): asserts x is string {}
       function f(n?: { v: string | number }): string { if (!n) return ""; ensure(n.v); return f() + n.v.trim(); }`,
      "more than plain values",
    ],
  ])("%s", (code, reason) => {
    expectNoFix(code, reason);
  });
});

describe("the work list is exact for", () => {
  const TREE = "interface N { v: number; kids: N[] }";
  const tree = "{ v: 1, kind: 'dir', kids: [{ v: 2, kind: 'dir', kids: [] }] }";
  it.each([
    [
      "an inherited set",
      `interface HasSet { kids: Set<N> } interface Group extends HasSet { kind: "group" }
       type N = Group | { kind: "list"; kids: N[] };
       function f(n: N): number { let t = 1; for (const k of n.kids) t += f(k); return t; }`,
      "f({ kids: new Set([{ kids: [] }]) })",
    ],
    [
      "a variable that the enclosing function has narrowed",
      `${TREE} function f(root: N, want?: Set<number>) {
         if (!want) return false;
         const has = (n: N): boolean => want.has(n.v) || n.kids.some(has);
         return has(root);
       }`,
      `f(${tree}, new Set([2]))`,
    ],
    [
      "a narrowed generic parameter",
      `${TREE} function f<O extends { on: false } | { on: true; tag: string }>(n: N, o: O): void {
         if (!o.on) return;
         for (const k of n.kids) { log(o.tag); f(k, o); }
       }`,
      `f(${tree}, { on: true, tag: "t" })`,
    ],
    [
      "a constant with a literal type",
      `class D { readonly kind = "dir"; kids: D[] = []; } const emit = (kind: "dir") => log(kind);
       function f(n: D): void { const kind = n.kind; for (const k of n.kids) f(k); emit(kind); }`,
      `f(${tree})`,
    ],
    [
      "an optional callback parameter",
      `${TREE} function f(n: N): void { log(n.v); n.kids.forEach((k?: N) => { if (k) f(k); }); }`,
      `f(${tree})`,
    ],
  ])("%s", (_, code, probe) => {
    for (const typed of [false, true]) {
      const [{ suggestions }] = lint(code, { typed });
      expectSameBehaviour("sample.ts", code, applyEdit(code, suggestions[0].fix), [probe]);
    }
  });

  it("code that has to parse as ES2015", () => {
    const code = "function f(n) { log(n.v); for (const k of n.kids) f(k); }";
    const setup = { filename: "sample.js", languageOptions: { ecmaVersion: 2015 } };
    expect(lint(applyEdit(code, lint(code, setup)[0].suggestions[0].fix), setup)).toEqual([]);
  });
});

describe("a local class whose instance gives away its constructor", () => {
  const COUNTER = "class C { f(n) { return n ? this.f(n - 1) : 0; } } const c = new C();";
  const reportOn = (code) => lint(code, { filename: "sample.js", preset: "stack-safe" })[0];

  it.each(["class D extends c.constructor", 'const K = c["constructor"]; class D extends K'])("%s", (head) => {
    const { fix, message } = reportOn(`${COUNTER} ${head} { f(n) { return 1 + super.f(n); } }`);
    expect(fix).toBeUndefined();
    expect(message).toContain("may override the method");
  });

  it("is fixed while no subclass has the method", () => {
    expect(reportOn(`${COUNTER} class D extends c.constructor { g() {} }`).fix).toBeDefined();
  });
});

it("a function with one call that the user wants kept is not fixed through its other call", () => {
  const [{ fix, line, message }, ...others] = lint(`function f(n: number): string {
    // eslint-disable-next-line tail-recursion/no-non-tail-recursion -- shallow
    if (n > 9) return "." + f(n - 2);
    return n > 0 ? "." + f(n - 1) : "";
  }`);
  expect([fix, line, others]).toEqual([undefined, 4, []]);
  expect(message).toContain("the directive on line 2");
});
