// Which calls are recursion, what each leaves pending, and which rule owns it.
import { describe, expect, it } from "vitest";
import { lint, rulesFor } from "../support/lint.js";

describe("the message names the pending work", () => {
  it.each([
    ["return n * f(n - 1);", "`n * …` still runs after it returns"],
    ["return (n * f(n - 1)) % 7;", "`(n * …) % 7` still runs after it returns"],
    ["return { n, rest: f(n - 1) };", "`{ n, rest: … }` still runs after it returns"],
    ["return 'größe{{n}}$&' + f(n - 1);", "`'größe{{n}}$&' + …` still runs after it returns"],
    ["const rest = f(n - 1); return rest;", "its result is stored in `rest` after it returns"],
    ["f(n - 1); log(n);", "`log(n);` still runs after it returns"],
    ["for (f(n - 1); more(); ) log(n);", "the loop still runs after it returns"],
    ["return f(n - 1) ? 1 : 2;", "its result is tested, and decides what runs next"],
    ["return f(n - 1) || n;", "it is the left side of `||`, whose right side may still have to run"],
    [
      "try { return f(n - 1); } catch { return 1; }",
      "it is inside a `try`, whose `catch` must stay ready for its errors",
    ],
    ["try { log(n); } catch { return f(n - 1); } finally { log(n); }", "a `finally` block still runs after it returns"],
    ["for (const x of n) return f(x);", "the `for…of` loop still has to close its iterator after it returns"],
    ["using r = open(); return f(n - 1);", "what `using` declared is still disposed of after it returns"],
    ["return new Promise((done) => done(f(n - 1)));", "it runs inside `Promise`, which has to finish after it returns"],
    ["throw f(n - 1);", "its result is thrown after it returns"],
    ["return [f(n - 1)];", "its result is put in an array after it returns"],
    ["return !f(n - 1);", "its result is negated after it returns"],
    ["return [n, ...f(n - 1)];", "its result is spread after it returns"],
    ["return f(n - 1).reverse();", "its result has its `reverse` called after it returns"],
    ["return `${f(n - 1)}!`;", "its result is put in a template after it returns"],
    ["return pair(\r\n\tn,\r\n\tf(n - 1),\r\n);", "`pair(n, …)` still runs after it returns"],
    ["return pair(n, // left\n f(n - 1));", "its result is passed to `pair` after it returns"],
    [`return merge(f(n - 1), ${"n, ".repeat(30)});`, "its result is passed to `merge` after it returns"],
    [`f(n - 1);\nswitch (n) { ${"case 1: log(n); ".repeat(5)}}`, "the code on line 2 still runs after it returns"],
  ])("%s", (step, work) => {
    const code = `function f(n) { if (!n) return 0; ${step} }`;
    const [{ message, line, column, endColumn }, ...others] = lint(code);
    expect(message.split(/(?<=\.) (?=[A-Z])/)[0]).toBe(`\`f\` is not in tail position: ${work}.`);
    expect(code.split("\n")[line - 1].slice(column - 1, endColumn - 1)).toMatch(/^f\([^()]*\)$/);
    expect(others).toEqual([]);
  });
});

describe("a function is found under every kind of name", () => {
  it.each([
    "const g = function f(n) { return n ? 1 + f(n - 1) : 0; };",
    "let f; f = (n) => (n ? 1 + f(n - 1) : 0);",
    "export default function f(n) { return n ? 1 + f.call(null, n - 1) : 0; }",
    "function f(n: 0): 0; function f(n: number): number; function f(n) { return n ? 1 + f(n - 1) : 0; }",
    "namespace N { export const f = (n) => (n ? 1 + N.f(n - 1) : 0); }",
    "const o = { 'a-b'(n) { return n ? 1 + this['a-b'](n - 1) : 0; } };",
    "const o = { inner: { f: (n) => (n ? 1 + o.inner.f(n - 1) : 0) } };",
    "C.prototype.f = function (n) { const self = this; return n ? 1 + self.f(n - 1) : 0; };",
    "module.exports.f = function (n) { return n ? 1 + exports.f(n - 1) : 0; };",
    "class C { static f(n) { return n ? 1 + C.f(n - 1) : 0; } }",
    "class C { f = (n) => (n ? 1 + this.f(n - 1) : 0); }",
    "class C { #f() { return this.next ? 1 + this.next.#f() : 0; } }",
    "const f = _.memoize((n) => (n ? 1 + f(n - 1) : 0));",
    "const f = curry((a, n) => (n ? 1 + f(a)(n - 1) : 0));",
    "async function f(n) { return n ? await f(n - 1) : 0; }",
  ])("%s", (code) => {
    expect(rulesFor(code)).toEqual(["no-non-tail-recursion"]);
  });

  it("on another receiver, given types", () => {
    const code =
      "export class C { f(next: () => C | undefined): number { const c = [next()][0]; return c ? 1 + c.f(next) : 0; } }";
    expect([rulesFor(code), rulesFor(code, { typed: true })]).toEqual([[], ["no-non-tail-recursion"]]);
  });
});

it("a call is found behind a string that ends in a bracket", () => {
  const shown = ['"[" + this.show(t.next) + "]"', "[`${this.show(t.next)}`]"];
  for (const result of shown) {
    expect(lint(`class C { show(t) { return t && ${result}; } }`)).toMatchObject([{ messageId: "notTail" }]);
  }
});

describe("nothing is reported for", () => {
  it.each([
    "function f(n) { return n ? n > 9 || f(n - 1)! : 0; }",
    "function f(n) { if (n) { f(n - 1); return; } log(n); }",
    "function f(f) { return 1 + f(); }",
    "function f(n) { f = other; return 1 + f(n); }",
    "class C extends B { f() { return 1 + super.f() + this.items.f() + C.f(); } }",
    "let f; for (const k of ks) { f = (n) => (n ? k + f(n - 1) : 0); keep(f); }",
    "const o = { f: () => 1 + this.f() };",
    "function f(n) { setTimeout(() => 1 + f(n)); later(() => 1 + f(n)); return () => 1 + f(n); }",
    "async function f(n) { await n; return 1 + (await f(n)); }",
    "async function f(n) { try { return await send(); } catch { return await f(n - 1); } }",
    "async function f(n) { try { if (n.hit) return 1; await send(); } catch { log(n); } return 1 + (await f(n - 1)); }",
    "function f(s) { if (s.a) f(s.a); else { const left: never = s; return left; } }",
    "async function f(n) { try { await send(); } finally { if (n) f(n - 1); } }",
    "function f(s) { if (s.a) f(s.a); else return s satisfies never; }",
    "function f(s) { if (s.a) f(s.a); else return odd(s); } function odd(s) { throw s; }",
    "import { assertNever } from 'x'; function f(s) { if (s.a) f(s.a); else return assertNever(s); }",
    "function* f(n) { yield n; return [f(n)]; }",
    "function f(n) { return class { field = [f(n)]; }; }",
    "const f = curry((a, n) => [f(a)]);",
    "function f(m) { return m.values().map((x) => f(x)); }",
    "interface Lazy { map(g: () => Lazy): Lazy } function f(s: Lazy): Lazy { return s.map(() => f(s)); }",
  ])("%s", (code) => {
    expect([...rulesFor(code), ...rulesFor(code, { typed: true })]).toEqual([]);
  });
});

describe("a call that may reach other code, or run later, is not reported", () => {
  it.each([
    "const o = { get x() { delete this.x; this.x = 1; return this.x; } };",
    "class C { get x() { Object.defineProperty(this, 'x', { value: [] }); return this.x.slice(); } }",
    "const api = {}; api.client = { get(k) { api.client = load(); return api.client.get(k); } };",
    "const api = { get(k) { init(); return api.get(k); } }; function init() { api.get = load(); }",
    "function load(n) { User.find(() => load(n - 1)); db.users.find((error) => load(n)); }",
    "class C { a() { return 1 + this.b(); } b() { return 1 + this.a(); } b = Math.random; }",
    "const o = { a: () => 1 + o.b(), b: () => 1 + o.a() }; Object.assign(o, { b: () => 1 });",
    "function go(n) { router.replace('/x', () => go(n - 1)); }",
  ])("%s", (code) => {
    expect(lint(code, { filename: "sample.js", preset: "stack-safe" })).toEqual([]);
  });
});

describe("each finding has one owner", () => {
  it.each([
    ["async function f(n) { try { if (n) throw n; await n; } catch { await f(n - 1); } }", "no-non-tail-recursion"],
    ["async function f(n) { try { if (n.a) await n; n.b(); } catch { await f(n.c); } }", "no-non-tail-recursion"],
    ["function f(s) { if (s.a) f(s.a); else return s as never; }", "no-non-tail-recursion"],
    ["function f(n, unread) { return n ? 1 + f(n, unread) : 0; }", "no-infinite-recursion"],
    ["function f(t) { for (const k of t) f(k); return t.a ? 1 + f(t.a) : 0; }", "no-recursive-traversal"],
    ["function f(t) { for (const k of t) if (k) return 1 + f(k); }", "no-non-tail-recursion"],
    ["function f(t) { while (t.more()) { if (t.hit) { f(t.a); break; } } log(t); }", "no-non-tail-recursion"],
    ["export class C { f(n) { return n ? 1 + this.f(n - 1) : 0; } }", "no-non-tail-recursion"],
    ["export class C { f(n) { return n ? this.f(n - 1) : 0; } }", "no-overridable-recursion"],
    ["export class C { f(n) { return 1 + this.f(n - 1); } }", "no-infinite-recursion"],
  ])("%s", (code, rule) => {
    expect(rulesFor(code, { preset: "stack-safe" })).toEqual([rule]);
  });
});

it("does not call a `return` missing where the others only leave through a call", () => {
  const code = "function fill(cell) { if (!cell.next) return store(cell); fill(cell.next); }";
  expect(lint(code, { filename: "sample.js" }).map(({ messageId, fix }) => [messageId, fix])).toEqual([
    ["notTail", undefined],
  ]);
});
