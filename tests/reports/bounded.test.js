// Recursion that cannot get deep is left alone, and what only resembles it is not.
import { describe, expect, it } from "vitest";
import { lint } from "../support/lint.js";

const messagesFor = (code, settings) => lint(code, { preset: "stack-safe", settings }).map(({ message }) => message);

function check(title, { bounded, unbounded }) {
  describe(title, () => {
    it.each(bounded)("spares %s", (code) => {
      expect(messagesFor(code)).toEqual([]);
      expect(messagesFor(code, { reportBounded: true })).not.toEqual([]);
    });
    it.each(unbounded)("reports %s", (code) => {
      expect(messagesFor(code)).toContainEqual(expect.stringMatching(/tail|itself|Mutual/));
    });
  });
}

const kids = (argument = "") => `for (const k of t.kids) f(k${argument});`;
const limited = (counter, body) =>
  `if (${counter} >= MAX) throw new RangeError(); ${counter}++; try { ${body} } finally { ${counter}--; }`;

check("a counter outside the function", {
  bounded: [
    `const MAX = 2_000; let d = 0; export function f(t) { ${limited("d", kids())} }`,
    `let d = 0; function f(t) { try { if (++d > 500) throw 0; ${kids()} } finally { d--; } }`,
    `let d = 0; function f(t) { if (d++ === 9) return; t.kids.forEach(f); d -= 1; }`,
    `const MAX = 9; export class C { #d = 0; f(t) { ${limited("this.#d", "return t.kids.map((k) => this.f(k));")} } }`,
    `const MAX = 9; class C { static #d = 0; f() { ${limited("C.#d", "for (const k of this.kids) k.#g();")} } #g() { log(this.f()); } }`,
    `const MAX = 9; class C { static d = 0; static f(t) { ${limited("C.d", "return t && [C.f(t.a), this.f(t.b)];")} } }`,
    `const MAX = 9; let d = 0; function f(t) { ${limited("d", `${kids()} g(t);`)} } function g(t) { if (t) log(f(t.a), h(t)); } function h(t) { log(f(t)); }`,
    `const MAX = 9; let d = 0; function f(t) { ${limited("d", kids())} } function g(t) { ${limited("d", "t.forEach(g);")} }`,
    `class C { static MAX = 64; constructor() { this.d = 0; } f(t) { this.d += 1; if (this.d > C.MAX) this.fail(); t.forEach((k) => this.f(k)); this.d -= 1; } fail() { throw 0; } }`,
    `function run(t) { const state = { depth: 0 }; function f(t) { if (state.depth > 9) return; state.depth++; ${kids()} state.depth--; } f(t); }`,
  ],
  unbounded: [
    `const MAX = 2_001; let d = 0; function f(t) { ${limited("d", kids())} }`,
    `import { MAX } from "x"; let d = 0; function f(t) { ${limited("d", kids())} }`,
    `let d = 0; function f(t) { if (d > 9) return; ${kids()} d++; }`,
    `let d = 0; function f(t) { if (d > 9) return; d++; d--; ${kids()} }`,
    `let d = 0; function f(t) { if (d > 9) return; if (t.counts) d++; ${kids()} }`,
    `let d = 0; function f(t) { if (++d > 9) log(d); ${kids()} }`,
    `function f(t) { let d = 0; if (++d > 9) return; ${kids()} }`,
    `let d = 0; function f(t) { if (++d > 9) return; log(g(t)); } function g(t) { d = 0; f(t.a); }`,
    `const MAX = 9; let d = 0; function f(t) { ${limited("d", "g(t);")} } function g(t) { if (t) log(f(t), h(t)); } function h(t) { log(g(t.a)); }`,
    `class C { d = 0; #f() { if (++this.d > 9) return; for (const k of this.kids) k.#f(); } }`,
    `class C { size = 1; add() { this.size++; } #clear() { if (this.size <= 0) return; this.size--; log(this.#clear()); } }`,
  ],
});

check("a counter that is passed on", {
  bounded: [
    `export function f(t, d = 0) { if (d < 8) ${kids(", d + 1")} }`,
    `export function f(t, left = 3) { if (!left) return; const next = left - 1; ${kids(", next")} }`,
    `function f(t, d) { assert(d <= 100); d++; ${kids(", d")} } export const run = (t) => f(t, 1);`,
    "export function f(t, d = 0) { if (d > 9) return; const down = (k) => f(k, d + 1); log(down(t.a), down(t.b)); }",
    `enum Limit { Depth = 20 } export function f(t, d = 0) { if (d === Limit.Depth || !t) return; ${kids(", d + 1")} }`,
    `function f(t, c) { if (c.depth > 9) return; c.depth++; ${kids(", c")} c.depth--; } f(root, { depth: 0 });`,
    `export function f(t, d = 0) { if (d > 9) return; log(g(d, t)); } function g(level, t) { ${kids(", level + 1")} }`,
    `export function f(t, d = 0) { if (d > 9) return; log(g(t, d + 1)); } function g(t, d) { if (d < 9) t.forEach((k) => g(k, d + 1)); f(t.a, d); }`,
  ],
  unbounded: [
    `export function f(t, d) { if (d > 0) ${kids(", d - 1")} } f(root, 3);`,
    "export class C { protected f(t, d) { if (d < 8) t.forEach((k) => this.f(k, d + 1)); } run(t) { this.f(t, 0); } }",
    `export function run(t, max) { function f(t, d = 0) { if (d < max) ${kids(", d + 1")} } f(t); }`,
    `export function f(t, d) { if (d < 8) ${kids(", d + 1")} }`,
    `export function f(t, d = 1) { if (d > 0) ${kids(", d - 1")} } f(root, Infinity);`,
    `export function f(t, max = 5, d = 0) { if (d < max) ${kids(", max, d + 1")} }`,
    `export function f(t, d = 0) { if (d === 9) return; ${kids(", d + 2")} }`,
    `export function f(t, d = 0) { if (d > 9) return; ${kids(", d++")} }`,
    `export function f(t, d = 0) { if (d > 9) return; ${kids(", t.counts ? d + 1 : d")} }`,
    `export function f(t, d = 0) { if (d > 9 && t.isLazy) return; ${kids(", d + 1")} }`,
    `export function f(t, d = 0) { if (d > 9) return; t.kids.forEach(f); }`,
    `export function f(t, d = 0) { if (d > 9) return; log(g(t, d + 1)); } function g(t, d) { f(t.a, d); f(t.b); }`,
  ],
});

check("a logarithmic step", {
  bounded: [
    "function f(x, n) { if (n === 0) return 1; const half = f(x, n >> 1); return n & 1 ? x * half * half : half * half; }",
    "function f(x, n) { if (!n) return 1; if (n % 2) return mul(x, f(x, n - 1)); return square(f(x, n / 2)); }",
    "function f(n) { if (n < 0) return minus(f(-n)); if (n >= 10n) f(n / 10n); print(n); }",
    "function f(n) { if (n < 2) return; n = ~~(n / 2); f(n); print(n); }",
    "function f(a, l, r) { if (l < r) { var m = l + Math.floor((r - l) / 2); f(a, l, m); f(a, m + 1, r); merge(a); } }",
    "function f(a) { const n = a.length; if (n < 2) return a; const left = a.slice(0, n / 2); return join(f(left), f(a.slice(n / 2))); }",
    "function f(a) { const { length } = a; return length > 1 ? join(f(a.slice(0, length >> 1)), a) : a; }",
    "class T { #f(i, l, r) { if (l === r) { set(i); return; } const m = (l + r) / 2 | 0; this.#f(2 * i, l, m); this.#f(2 * i + 1, m + 1, r); } }",
    "function f(a, n, i) { let top = i; const l = 2 * i + 1, r = l + 1; if (l < n && a[l] > a[top]) top = l; if (r < n && a[r] > a[top]) top = r; if (top !== i) { swap(a, i, top); f(a, n, top); } }",
    "function f(a, i) { let kid = i * 2 + 1; if (kid >= a.length) return; if (a[kid + 1] < a[kid]) kid++; swap(a, i, kid); f(a, kid); }",
    "class H { up(i) { if (i <= 0) return; swap(i); this.up(this.parent(i)); } parent(i) { return (i - 1) >> 1; } }",
    "function f(a) { return a.length > 1 ? g(a, a.length >> 1) : a; } function g(a, m) { return [f(a.slice(0, a.length / 2))]; }",
  ],
  unbounded: [
    "function f(t, width) { if (t) log(f(t.next, width / 2)); }",
    "function f(n) { if (n !== 1) log(f(n % 2 ? 3 * n + 1 : n / 2)); }",
    "function f(n) { if (n > 1) log(f(n / 2), f(n - 1)); }",
    "function f(n) { if (n > 1) log(f(n * 0.999)); }",
    "function f(a, l, r) { if (l < r) { const p = split(a); f(a, l, p - 1); f(a, p + 1, r); } }",
    "function f(a, l, r) { if (l < r) { let p = (l + r) >> 1; while (a[p]) p++; f(a, l, p); f(a, p + 1, r); } }",
    "function f(a) { if (a.length > 1) log(f(a.slice(0, -1))); }",
    "function f(a, i) { if (i < a.length) log(f(a, i + 2)); }",
    "function f(a, i) { let next = i; if (2 * i < a.length) next = 2 * i; if (more()) log(f(a, next)); }",
  ],
});

check("once more", {
  bounded: [
    "function f(a, b) { if (typeof a === 'function') return f({}, a); return b(a); }",
    "function f(a, b) { if (b === undefined) return f(a, []); return b.concat(a); }",
    "function f(a, b) { if (a < b) return log(f(b, a)); return a - b; }",
    "function f(x) { if (!Array.isArray(x)) return f([x]); return x; }",
    "function f(x) { if (!(x instanceof Box)) return f(new Box(x)); return x; }",
    "function f(x, again = true) { try { return x(); } catch (e) { if (again) return f(x, false); throw e; } }",
    "function f(x, deep) { if (deep) for (const k of x) f(k); }",
    "function f(x, o) { if (o.retry && failed(x)) return f(x, { ...o, retry: false }); }",
    "function f(u) { switch (u) { case 'd': case 'day': return scale(f('h')); case 'h': return scale(f('m')); default: return 1; } }",
    "function f(x, done) { if (!done) return new Promise((resolve) => f(x, resolve)); done(x); }",
    "function f(xs) { return xs.length === 1 ? xs[0] : xs.map((x) => f([x])); }",
    "enum M { A, B } function f(m: M) { if (m === M.A) log(f(M.B)); }",
    "function f(x: number | readonly number[]) { if (typeof x === 'number') return x; return x.map(f); }",
    "type O = { a: 1 }; function f(x: O | O[]) { if (Array.isArray(x)) for (const o of x) f(o); }",
    "function f(x, quiet) { if (!quiet) log(g(x)); } function g(x) { f(x, true); }",
  ],
  unbounded: [
    "function f(x, seen) { if (!seen || more(x)) log(f(x.a, true)); }",
    "function f(x, seen) { seen = check(x); if (!seen) log(f(x.a, true)); }",
    "function f(m) { if (m === 'a') log(f('b')); else if (m === 'b') log(f('a')); }",
    "function f(u) { switch (u) { case 'd': log(u); case 'h': if (more()) return scale(f('d')); } }",
    "function f(x) { if (Array.isArray(x)) x.forEach(f); }",
    "function f<T>(x: T | T[]) { if (Array.isArray(x)) x.forEach(f); }",
    "function f(a, b) { if (a <= b) log(f(b, a)); }",
    "function f(list) { const before = list.length; step(list); if (list.length < before) log(f(list)); }",
    "function f(x, deep = true) { if (deep) for (const k of x) f(k); }",
  ],
});

check("a tag", {
  bounded: [
    `/** @bounded menus are flat */ export const f = (t) => { ${kids()} };`,
    `/**\n * Walks.\n * @bounded\n *   by the schema\n */\nfunction f(t: 1): void; function f(t) { ${kids()} }`,
    `// @bounded größe ist fest\nfunction run(t) { const f = (t) => { ${kids()} }; f(t); }`,
    "class C { /** @bounded three levels */ a(t) { log(this.b(t)); } b(t) { if (t) this.a(t.a); } }",
  ],
  unbounded: [`// Nothing is @bounded here\nfunction f(t) { ${kids()} }`],
});

const offCycle = (test, statement) =>
  `function f(x, depth = 0) { if (${test}) return 0; if (typeof x === "string") { ${statement} } return [1].map((y) => f([y], depth + 1)); }`;

check("a call that lies on no cycle", {
  bounded: [offCycle("depth > 10", "return f([x], depth + 20);"), offCycle("depth === 10", "return f([x], 5);")],
  unbounded: [
    offCycle("depth === 10", "return f([x], depth + 20);"),
    offCycle("depth === 10", "return f([x], 11);"),
    offCycle("depth > 10", "depth = -1e6; return f([x], depth + 1);"),
  ],
});

describe("a tag that does not count is explained", () => {
  it.each(["// @bounded\n", "/** @bounded - */", "/**\n * @bounded\n * @param t the tree\n */"])("%j", (tag) => {
    expect(messagesFor(`${tag} function f(t) { ${kids()} }`)).toEqual([
      expect.stringContaining("The `@bounded` tag of `f` does not count until a reason follows it."),
    ]);
  });

  it("on a function that a cycle avoids", () => {
    const code =
      "/** @bounded flat */ function a(t) { log(b(t)); } function b(t) { if (t) log(a(t), c(t)); } function c(t) { b(t.c); }";
    expect(messagesFor(code)).toEqual([expect.stringContaining("but not every cycle passes it")]);
  });
});
