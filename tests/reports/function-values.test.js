// Recursion through a function that travels as a value, a constructor, or a field that holds the same class.
import { describe, expect, it } from "vitest";
import { fix, lint, rulesFor } from "../support/lint.js";

const optionsFor = (code) => ({ filename: /^\/\/ ts/.test(code) ? "sample.ts" : "sample.js", preset: "stack-safe" });

/** Each sample gets one report, which does not claim that it never returns, and no fix. */
function reported(title, samples) {
  describe(title, () => {
    it.each(samples)("%s", (code) => {
      expect(rulesFor(code, optionsFor(code))).toEqual([expect.not.stringMatching(/infinite|pars/i)]);
      expect(fix(code, optionsFor(code)).output).toBe(code);
    });
  });
}

function quiet(title, samples) {
  describe(title, () => {
    it.each(samples)("%s", (code) => {
      expect(lint(code, optionsFor(code))).toEqual([]);
    });
  });
}

const EACH = "function each(xs, visit) { for (const x of xs) visit(x); }";

reported("a helper that calls its parameter", [
  `${EACH} function f(t) { each(t.kids, f); }`,
  `${EACH} function f(t) { each(t.kids, (kid) => f(kid)); }`,
  `${EACH} const all = (t, g) => each(t.kids, g); function f(t) { all(t, f); }`,
  `${EACH} const all = (t, g) => each(t.kids, (kid) => g(kid)); function f(t) { all(t, f); }`,
  `${EACH} function f(t) { each(t.kids, g); } function g(t) { f(t.inner); }`,
  `${EACH} export class C { f(t) { each(t.kids, this.f.bind(this)); } }`,
  "const u = { each(xs, g, on) { for (const x of xs) g.call(on, x); } }; function f(t) { u.each(t.kids, f); }",
  "function run(x, g) { g = g || String; return g(x); } function f(t) { return t && run(t.next, f); }",
  "function run(x, g) { const go = () => g(x); return [go()]; } function f(t) { return t && run(t.next, f); }",
  "function run(x, { enter }) { return [enter(x)]; } const f = (t) => t && run(t.next, { enter: f });",
  "function run(x, o) { return [o.enter(x)]; } const f = (t) => t && run(t.next, { enter(x) { return f(x); } });",
  "function run(x, o) { return [o.f(x)]; } export class C { f(t) { return t && run(t.next, this); } }",
  "function get(x, done) { if (x.then) x.then(done); else done(x); } function f(t) { if (t) get(t.next, f); }",
]);

quiet("a helper that does not", [
  "function keep(g) { jobs.push(g); } function f() { keep(f); }",
  "function later(g) { setTimeout(() => g()); } function f() { later(f); }",
  "async function later(g) { await 0; g(); } function f() { later(f); }",
  "function* lazily(g) { yield g(); } function f() { return [lazily(f)]; }",
  "function wrap(g) { return () => g(); } function f() { return [wrap(f)]; }",
  "function run(g) { g = debounce(g); g(); } function f() { run(f); }",
  "function run(g, h) { g(); keep(h); } function f() { run(other, f); }",
  "function ready(g) { if (isOpen) g(); else waiting.push(g); } function f() { if (!isOpen) ready(f); }",
  "function read(p, g) { if (!p) return g(new Error()); io(p, g); } function f(error) { if (!error) read(next(), f); }",
  `${EACH} function f(t) { each(t, g); } function g(t) { each(t, h); } function h(t) { log(t); }`,
  "function run(o) { o.go(); } const f = () => run({ go: g }); const g = () => run({ go() {} });",
]);

reported("a table, a context or an alias", [
  "const by = { list }; function list(t) { return [f(t.a)]; } function f(t) { return by[t.type](t); }",
  "const by = { [LIST]: (t) => [f(t.a)] }; function f(t) { return (by[t.type] ?? String)(t); }",
  "const by = {}; by.list = (t) => [f(t.a)]; function f(t) { return by[t.type].call(null, t); }",
  "const by = {}; by[LIST] = (t) => [f(t.a)]; function f(t) { const g = by[t.type]; return g(t); }",
  "const by = new Map([['list', (t) => [f(t.a)]]]); function f(t) { return by.get(t.type)?.(t); }",
  "const by = { list: { read: (t) => [f(t.a)] } }; function f(t) { return by[t.type].read(t); }",
  "const rules = [(t) => f(t.a)]; function f(t) { for (const rule of rules) rule(t); }",
  "const by = { sum: (t) => 1 + by[t.left.type](t.left), one: () => 1 };",
  "export class C { by = { list: (t) => [this.f(t.a)] }; f(t) { return this.by[t.type](t); } }",
  "export class C { f(t) { return this[`on${t.type}`](t); } onList(t) { return [this.f(t.a)]; } }",
  "const c = { f }; function f(t, c) { return t && g(t, c); } function g(t, c) { return [c.f(t.a, c)]; }",
  "const o = { f }; function f(t) { return t && [o.f(t.a)]; }",
  "function f(t) { return t && [h(t.a)]; } const g = f, h = g;",
  "function f(t) { const g = t.a ? f : String; return [g(t.a)]; }",
  "const o = Object.freeze({ f: (t) => t && [o.f(t.a)] });",
  "const u = (module.exports = { f: (t) => t && [u.g(t)], g: (t) => u.f(t.a) });",
  "exports.f = void 0; const f = (t) => t && [(0, exports.f)(t.a)]; exports.f = f;",
  "function C() {} const p = C.prototype; p.f = function (t) { return t && [this.g(t)]; };" +
    "C.prototype.g = g; function g(t) { return this.f(t.a); }",
]);

quiet("a table that leads elsewhere", [
  "const by = { list: (t) => [f(t)], text: String }; function f(t) { return by.text(t); }",
  "const by = { list: (t) => [f(t)], text: String }; function f(t) { return by[Kind.Text](t); }",
  "const by = { list: (t) => [f(t)] }; function f(t) { return by[t.type]; }",
  "const by = { all: () => [run('one')], one() {} }; function run(name) { return by[name](); }",
  "const api = { get() { return [api.send(verb)]; }, send(verb) { return api[verb](); } };",
  "export class C { start(t) { return [this.f(t)]; } f(t) { return this[t.type](t); } }",
  "C.prototype = { run(ops) { for (const o of ops) this[o.op](o); }, push() {} };",
  "let g = f; function f(t) { return [g(t)]; } g = other;",
  "const o = { f }; function f(t, c) { return g(t, c); } function g(t, c) { return [c.f(t)]; }",
]);

reported("the iterators of libraries", [
  "function f(t) { _.each(t.kids, f); }",
  "import { mapValues as values } from 'lodash-es'; function f(t) { return values(t, f); }",
  "import each from 'lodash/forEach.js'; function f(t) { each(t, f); }",
  "const each = require('lodash.foreach'); function f(t) { each(t, f); }",
  "const { map } = require('underscore'); function f(t) { return map(t, (x) => f(x)); }",
  "import * as R from 'ramda'; function f(t) { return R.map(f, t); }",
  "function f(t) { return R.map(f)(t); }",
  "export class C { f(t) { _.each(t, function (x) { this.f(x); }, this); } }",
]);

quiet("what only looks like them", [
  "function f(t) { return [R.map(f)]; }",
  "function f(t) { _.defer(f, t); }",
  "import _ from 'highland'; function f(t) { return _.map(f, t); }",
  "import { map } from 'rxjs'; function f(t) { return map(t, f); }",
]);

quiet("a lazy `map`", [
  "function f(m) { return m.values().filter(Boolean).map(f); }",
  "function* all() {} function f() { const items = all(); return items.flatMap(f); }",
  "function f(xs) { return Iterator.from(xs).drop(1).map(f); }",
  "function f(xs) { return xs[Symbol.iterator]().map(f); }",
  "function f(x) { return load(x).then(parse).map(f); }",
  "function f(x) { return Promise.resolve(x).filter(f); }",
  "function f(x) { return Rx.Observable.timer(x).flatMap(() => f(x)); }",
  "import { interval } from 'rxjs'; function f(x) { return interval(x).map(f); }",
  "function f(x) { return this.clicks$.map(() => f(x)); }",
  "// ts\ndeclare function poll(): Observable<1>; function f(): unknown { return poll().map(f); }",
]);

reported("an eager `map` at the end of a chain", [
  "function f(m) { return [...m.values()].map(f); }",
  "function f(m) { return m.values().toArray().map(f); }",
  "function f(o) { return Object.values(o).filter(Boolean).map(f); }",
]);

reported("the same `this`, and `new`", [
  "export class C { f(t) { t.forEach(function (x) { this.f(x); }, this); } }",
  "export class C { f(t) { t.forEach(function (x) { this.f(x); }.bind(this)); } }",
  "export class C { f(t) { t.forEach(this.f, this); } }",
  "export class C { f(t) { var self; self = this; t.forEach(function (x) { self.f(x); }); } }",
  "export class C { f(t) { const f = this.f.bind(this); return t && f(t.next); } }",
  "function f(t) { return t && Reflect.apply(f, null, [t.next]); }",
  "function f(t) { return t && f.bind(null, t.next)(); }",
  "class C { constructor(t) { if (t.next) this.next = new C(t.next); } }",
  "const C = class { constructor(t) { this.kids = build(t); } }; const build = (t) => t.map((x) => new C(x));",
  "function C(t) { if (!(this instanceof C)) return new C(t); if (t.next) this.next = new C(t.next); }",
]);

quiet("another `this`, and a `new` that runs once", [
  "export class C { f(t) { t.forEach(function (x) { this.f(x); }, other); } }",
  "export class C { f(t) { t.reduce(function (x) { return this.f(x); }, this); } }",
  "function C(t) { if (!(this instanceof C)) return new C(t); this.t = t; }",
  "function C(t) { const self = new.target ? this : new C(t); self.t = t; return self; }",
  "class C { constructor(t) { this.t = C.call(t); } static call() {} }",
]);

const SIZE = "size() { return this.next ? 1 + this.next.size() : 1; }";
const SIZES = "size() { let n = 1; for (const kid of this.kids.values()) n += kid.size(); return n; }";

reported("a field or an element that holds the same class", [
  `class C { grow() { this.next = new C(); } ${SIZE} }`,
  `class C { grow() { const node = this.make(); this.next = node; } make() { return new this.constructor(); } ${SIZE} }`,
  `class C { constructor(next) { this.next = next; } push() { return new C(this); } ${SIZE} }`,
  `class C { ${SIZE} } function grow(node) { node.next = new C(); }`,
  `class C { /** @type {?C} */ next; ${SIZE} }`,
  `class C { constructor() { /** @type {C | null} */ this.next = null; } ${SIZE} }`,
  `class C { /** @param {C} [next] */ constructor(next) { this.next = next; } ${SIZE} }`,
  `// ts\nclass C<T> { next?: C<T> | null; ${SIZE} }`,
  `// ts\ntype Link = C | undefined; class C { constructor(private next: Link) {} ${SIZE} }`,
  `// ts\nclass C { next?: C; private last(): C { return this.next ? this.next.last() : this; } }`,
  `// ts\nclass C { kids: Map<string, C> = new Map(); ${SIZES} }`,
  `class C { add(key) { this.kids.set(key, new C()); } ${SIZES} }`,
  `class C { add() { this.kids.push(new C()); } size() { return this.kids.map((kid) => kid.size()); } }`,
  "class C { add(s) { if (s) (this.kids[s[0]] ??= new C()).add(s.slice(1)); } }",
  "class C { grow() { this.next = new C(); } get depth() { return this.next ? 1 + this.next.depth : 0; } }",
  `function C() {} C.prototype = { grow() { this.next = new C(); }, ${SIZE} };`,
]);

quiet("a field that holds something else", [
  `class C { constructor(next) { this.next = next; } ${SIZE} }`,
  `class D { size() {} } class C { next = new D(); ${SIZE} }`,
  `class D { constructor() { this.next = new C(); } } class C { ${SIZE} }`,
  "class C { f() { const work = [this]; for (const x of work) if (x.f !== this.f) x.f(); else work.push(...x.kids); } }",
  `class C { adopt(item) { item.next = this; } ${SIZE} }`,
  "class C { add() { this.kids.push(new C()); } has(x) { return !!this.kids.has(x); } }",
  "// ts\nclass C { kids: C[] = []; toString(): string { return `[${this.kids.toString()}]`; } }",
  "class C { f() {} } const a = new C(), b = new C(); a.f = () => [b.f()];",
]);

const CALLS_NAMESAKE = "load(x) { if (x) this.load(x.next); }";

quiet("`this` is not the object that has the method", [
  "const title = { get() { return this.get('title'); }, enumerable: true };",
  "Object.defineProperties(p, { a: { set(x) { this.set('a', x); } } });",
  `export default { watch: { ${CALLS_NAMESAKE} } };`,
  `export default Component.extend({ actions: { ${CALLS_NAMESAKE} } });`,
  `define("user", {}, { getterMethods: { ${CALLS_NAMESAKE} } });`,
  "$(form).on({ focus() { this.blur(); }, blur() { this.focus(); } });",
  `const handlers = { ${CALLS_NAMESAKE} }; image.on(handlers);`,
  `export const plugin = () => ({ name: "raw", ${CALLS_NAMESAKE} });`,
  `const o = { ${CALLS_NAMESAKE} }; o.load.call(other, x);`,
  "// ts\nexport const o = { load(this: Loader, x: Item) { if (x) this.load(x.next); } };",
  `export const o = { /** @this {Loader} */ ${CALLS_NAMESAKE} };`,
  "class C { static a() { return [C.b.call({ a() {} })]; } static b() { return this.a(); } }",
]);

reported("`this` is that object", [
  `export default { methods: { ${CALLS_NAMESAKE} } };`,
  `export const make = () => ({ ${CALLS_NAMESAKE} });`,
  `Object.assign(C.prototype, { ${CALLS_NAMESAKE} });`,
  `export default Base.extend({ ${CALLS_NAMESAKE} });`,
  `const o = { inner: { ${CALLS_NAMESAKE} } }; o.inner.load(x);`,
  "export const scope = { get(key) { return key && this.get(key.parent); } };",
  "// ts\nexport class C { load(this: C, x: Item) { if (x) this.load(x.next); } }",
]);

describe("a write that may replace a method", () => {
  const method = "/** @final */ class C { last(t) { return t.next ? this.last(t.next) : t; } }\n";
  const options = optionsFor(method);

  it.each([
    ["item.last = other;", "the write to `item.last` on line 2"],
    ["spyOn(item, 'last');", "the call of `spyOn` on line 2"],
    ["function D() { this.last = other; } D.call(item);", "the write to `this.last` on line 2"],
    ["function D() {} D.prototype = new C(); D.prototype.last = other;", "the write to `D.prototype.last` on line 2"],
    ["class D extends C {} D.prototype.last = other;", "the write to `D.prototype.last` on line 2"],
    ["C.prototype[name] = other;", "the write to `C.prototype[name]` on line 2"],
  ])("is named: %s", (write, reason) => {
    const [{ message, fix: edit }] = lint(method + write, options);
    expect([message, edit]).toEqual([expect.stringContaining(reason), undefined]);
  });

  it.each([
    "function D() {} D.prototype.last = function () {};",
    "class D {} D.prototype[name] = other;",
    "Array.prototype.last = other;",
    "function D() { this.last = function () {}; }",
    "class D { constructor() { this.last = null; } }",
  ])("is not one to another class: %s", (write) => {
    expect(fix(method + write, options).output).toContain("while");
  });
});

it("a group's message counts the functions that its cycle leaves out, and names a few", () => {
  const group = (count) => {
    const names = Array.from({ length: count }, (_, index) => `g${index}`);
    const others = names.map((name) => `const ${name} = (t) => f(t.${name});`);
    return lint(`const f = (t) => t && [${names.map((name) => `${name}(t)`)}]; ${others.join(" ")}`)[0].message;
  };
  expect(group(1)).toContain("f → g0 → f. This call");
  expect(group(2)).toContain("f → g0 → f. It is one of the cycles among 3 functions: f, g0, g1. This call");
  expect(group(20)).toContain("among 21 functions. This call");
});
