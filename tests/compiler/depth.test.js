import { describe, expect, it } from "vitest";
import { compile, traceOf, traceOfCompiled } from "./support.js";

const CHAIN = "let chain = null; for (let i = 0; i < 5e4; i++) chain = { next: chain, kids: chain ? [chain] : [] };\n";
const TAG = "/** @stacksafe */";

describe("a tag makes it run 50,000 levels deep", () => {
  it.each(
    Object.entries({
      "a declaration": `${TAG} function f(n) { return n ? 1 + f(n.next) : 0; }`,
      "an arrow with a pattern and a default": `${TAG} const f = ({ next }, one = 1) => one + (next ? f(next) : 0);`,
      "a cycle with one tag": `${TAG} function f(n) { return n ? 1 + g(n) : 0; } const g = (n) => f(n.next);`,
      "a helper inside": `${TAG} function f(n) { const go = (m) => (m ? 1 + go(m.next) : 0); return go(n); }`,
      "a callback": `${TAG} function f(n) { return n.kids.reduce((sum, kid) => sum + f(kid), 1); }`,
      "a set and Array.from": `${TAG} function f(n) { let sum = 1; new Set(n.kids).forEach((kid) => (sum += Array.from([kid], f)[0])); return sum; }`,
      "call, apply and bind": `${TAG} function f(n) { return n ? 1 + f.call.apply(f.bind(0, n.next), []) : 0; }`,
      "a tagged template": `${TAG} function t(_, n) { return n ? 1 + t\`\${n.next}\` : 0; } const f = (n) => t(0, n);`,
      "a helper that takes a callback": `const each = (xs, run) => { for (const x of xs) run(x); };
        ${TAG} function f(n) { let sum = 1; each(n.kids, (kid) => (sum += f(kid))); return sum; }`,
      "a table": `const table = { object: (n) => 1 + f(n.next) }; ${TAG} function f(n) { return n ? table[typeof n](n) : 0; }`,
      "a visitor with computed keys": `class V { ${TAG} visit(n) { return n ? this["on" + typeof n](n) : 0; }
        ["on" + "object"](n) { return 1 + this.below(n); } below(n) { return this.visit(n.next); } } const f = (n) => new V().visit(n);`,
      "private and static methods": `class A { ${TAG} static f(n) { return new A().#g(n); } #g(n) { return n ? 1 + A.f(n.next) : 0; } } const { f } = A;`,
      "super and an object with a spread": `const base = { ${TAG} f(n) { return n ? 1 + this.f(n.next) : 0; }, ...{} };
        const sub = { __proto__: base, ${TAG} f(n) { return super.f(n); } }; const f = (n) => sub.f(n);`,
      "a var that repeats a function": `${TAG} function f(n) { var g; function g() { return f(n.next); } return n ? 1 + g() : 0; }`,
    }),
  )("%s", async (_, code) => {
    const source = `${CHAIN}${code}\nattempt(() => f(chain));`;
    expect(traceOf(source)[0]).toContain("Maximum call stack");
    expect(await traceOfCompiled(source)).toEqual(["50000"]);
  });
});

it.each(["@keep export class", "export @keep class", "@keep export default class"])(
  "compiles the methods of `%s`",
  async (head) => {
    const source = `const keep = (c: any) => c;\n${head} A {\n${TAG} f(n: number): number { return n && 1 + this.f(n - 1); } }
    attempt(() => new A().f(5e4));`;
    expect(await traceOfCompiled(source, { filename: "a.ts" })).toEqual(["50000"]);
  },
);

it("passes the depth as a parameter where it can, and keeps the count right", async () => {
  const source = `${TAG} export function fork(n: number, fails?: boolean): number {
      if (n === 0 && fails) throw new Error("leaf");
      try { return n && 1 + fork(n - 1, fails) + other(0) + [0].map((k) => fork(k,))[0]; } finally { if (n === 2) log(n); }
    }
    ${TAG} function other(n: number): number { return n && fork(n); }
    attempt(() => fork(300, true)); attempt(() => [fork(5e4), fork.name, fork.length]); attempt(() => fork(6e4));
    log(globalThis[Symbol.for("tail-recursion.runtime.1")].depth);`;
  expect((await compile(source, { filename: "a.ts" })).code).toContain("function fork$T(");
  for (const nativeDepth of [0, 1, 200]) {
    const trace = await traceOfCompiled(source, { filename: "a.ts", nativeDepth, maxDepth: 55e3 });
    expect(trace).toEqual([
      "2",
      "throws 'leaf'",
      "2",
      "[ 50000, 'fork', 2 ]",
      expect.stringContaining("maxDepth"),
      "0",
    ]);
  }
});

it("follows calls between scripts that were compiled apart", async () => {
  const [even, odd] = await Promise.all([
    compile(`${TAG} function even(n) { return n ? !!odd(n - 1) : true; }`),
    compile(`${TAG} function odd(n) { return n ? !!even(n - 1) : false; }`, { nativeDepth: 5 }),
  ]);
  expect(traceOf(`${even.code}${odd.code}attempt(() => even(1e5));`)).toEqual(["true"]);
});

it("throws a RangeError past maxDepth, which handlers see, and then works again", async () => {
  const source = `let deepest, cleaned = 0;
    ${TAG} function ring(n) { deepest = n; return ring(n + 1); }
    ${TAG} function careful(n) { try { careful(n + 1); } finally { cleaned++; } }
    ${TAG} function down(n) { return n && 1 + down(n - 1); }
    try { ring(1); } catch (error) { log(error instanceof RangeError, deepest); }
    attempt(() => careful(1)); log(cleaned, down(999));`;
  expect(await traceOfCompiled(source, { maxDepth: 1000 })).toEqual([
    "true 1000",
    "throws 'The recursion is deeper than maxDepth (1000)'",
    "1000 999",
  ]);
});

it("lets recursion through other code go most of the way as deep as before", async () => {
  const source = `let reached = 0; class Part { constructor() { measure(); } }
    ${TAG} function measure() { count(); new Part(); } function count() { reached++; }
    try { measure(); } catch { log(reached); }`;
  const [before] = traceOf(source);
  for (const nativeDepth of [0, 200]) {
    const [after] = await traceOfCompiled(source, { nativeDepth });
    expect(after / before).toBeGreaterThan(0.6);
  }
});

describe("loops", () => {
  const TAIL =
    "function count(n, sum = 0) { return n === 0 ? sum : count(n - 1, sum + 1); }\nattempt(() => count(2e6));";

  it("are made of tagged functions, with no runtime", async () => {
    expect(await traceOfCompiled(`// @tailrec\n${TAIL}`)).toEqual(["2000000"]);
    expect((await compile(`// @tailrec\n${TAIL}`)).code).not.toContain("yield");
  });

  it("are made of all tail recursion under allTailCalls, also of one inside another", async () => {
    const nested = `function outer(n, sum) { const inner = (k, s) => (k === 0 ? s : inner(k - 1, s + 1));
      if (n === 0) return sum; return outer(n - 1, n === 1 ? inner(1e5, sum) : sum + 1); } attempt(() => outer(1e5, 0));`;
    expect(await traceOfCompiled(`${TAIL}${nested}`, { allTailCalls: true })).toEqual(["2000000", "199999"]);
  });

  it("go on for NaN, as the recursion does", async () => {
    const source = `let left = 3; function spend() { if (--left === 0) throw new Error("went on"); }
      // @tailrec
      function down(n) { if (n <= 1) return "ended"; spend(); return down(n - 1); } attempt(() => down(NaN));`;
    expect(await traceOfCompiled(source)).toEqual(["throws 'went on'"]);
  });

  it("leave the rest alone under allTailCalls", async () => {
    const source =
      "const f = (n) => n && 1 + f(n - 1); async function g(n) { if (n) return g(n - 1); } const h = () => h();";
    expect(await compile(source, { allTailCalls: true })).toEqual({ code: source, map: null });
  });
});
