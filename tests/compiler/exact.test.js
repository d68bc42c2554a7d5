// Each sample runs as it is and compiled, and has to log the same.
import { describe, it } from "vitest";
import { expectSameTrace } from "./support.js";

const ID = "function id(x) { return log(x); }\n";
const samples = (table, filename, transpiling) =>
  it.each(Object.entries(table))("%s", (_, source) => expectSameTrace(ID + source, filename, transpiling));

describe("calls", () =>
  samples({
    "evaluate the receiver, the key, the method and the arguments once and in order": `
      const watched = { get m() { log("get"); return function (...args) { return [this === watched, args]; }; } };
      function run() { return (id(0), watched)[id("m")](id(1), ...id([2, 3]), (id(4), 5)); }
      attempt(run);`,
    "keep their receiver while a key makes calls of its own": `
      const a = { name: "a", m() { return id(this.name); } }, b = { name: "b", key() { return id("m"); } };
      const both = { a, b };
      attempt(() => [both.a[both.b.key()](), both.a[both.b.key()]?.(), both?.a[both?.b.key()]()]);`,
    "evaluate the arguments before they find that there is no function": `
      attempt(() => ({}).missing(id(1))); attempt(() => null.missing(id(2))); attempt(() => (class {})(id(3)));`,
    "have a receiver in parentheses, and none behind a comma": `
      "use strict"; const o = { m() { return id(this === o); } };
      attempt(() => [(o.m)(), (0, o.m)(), (o?.m)(), (o.m ?? 0)(), ((o).m)\`\`]);`,
    "stop an optional chain as a whole": `
      const o = { none: null, zero: 0, self() { return id(1), this; }, gives: () => id(undefined) };
      for (const run of [
        () => o.none?.a.b(id(2)).c(), () => o.none?.(id(3)).x, () => o.self?.().self?.().zero, () => o.gives()?.[id(4)](),
        () => (o.none?.a()).b, () => o.zero?.toFixed(id(1)), () => o.zero?.(), () => o.self().none?.x ?? id(5),
        () => [delete o.self()?.zero, delete o.none?.self().x], () => Object?.keys(o).map(id), () => Object.keys(o)?.map(id),
        () => (o.self()?.self)().none, () => typeof o.missing?.(), () => (o.none ?? o).none?.x(), () => id?.(id)?.(6),
      ]) attempt(run);`,
    "work in every kind of expression": `
      function run(o) {
        o[id("a")] += id(1); o.b ??= id(2); [o.c = id(3), ...o[id("d")]] = id([undefined, 4]);
        const { [id("a")]: a, z = id(5) } = o;
        for (var i = id(0); id(i) < id(1); i += id(1)) for (const key in id({ k: 1 })) id(key);
        switch (id(2)) { case id(1): case id(2): id("hit"); }
        return [-id(2) * id(3) ** id(2), \`\${id(a)}\${z}\`, { [id("k")]: id(1), ...id(o) }, new (id(Array))(id(2)), typeof(id)(1)];
      }
      attempt(() => run({ a: 1 }));`,
    "do not join lines that have no semicolon": `
      function run() {
        let a = 1
        id(a)
        id([1]).map(id)
        const f = () => { id(2) }
        [3].forEach(id)
        if (a) a = () => { id(4) }
        else id(5)
        for (let g = () => id(6); a; a = 0) g()
        f() /* a line end in a comment
        */ id(7)
        return(id)(8) // the last line
      }
      attempt(run)`,
    "give a tag the same strings on both paths": `
      const seen = new Set(); const tag = (strings, ...values) => id([seen.add(strings).size, strings.raw, strings[1], values]);
      const o = { tag() { return id(this === o) && Array; } };
      function run(n) { return n ? [tag\`a\${n}\\u{\${(1, 2)}\`, run(n - 1), new o.tag\`\`(1), (0, tag)\`b\`] : 0; }
      attempt(() => run(4));`,
    "pass errors through catch, finally and open iterators": `
      function* items(n) { try { yield n; } finally { log("closed", n); } }
      function run(n) {
        try { for (const item of items(n)) { if (!n) throw undefined; return run(item - 1); } }
        catch (error) { if (n !== 2) throw error; return id("caught"); }
        finally { id(n); if (n === 4) return "replaced"; }
      }
      for (const n of [1, 3, 5]) attempt(() => run(n));`,
    "give a returned generator or promise as it is": `
      function* numbers() { yield id(1); } async function later() { return id(2); }
      const pass = (make) => make();
      attempt(() => [[...pass(() => pass(numbers))], pass(later) instanceof Promise]);`,
  }));

describe("parameters", () =>
  samples({
    "are evaluated once, in order, and keep the length": `
      function f(a, { b = id("b"), ...others }, [c] = id([a]), d, ...[e = id(d)]) { return id([a, b, others, c, d, e]); }
      attempt(() => [f.length, f(1, { x: 1 }), f(1, { b: 2 }, [3], 4, 5)]); attempt(() => f());`,
    "give real results to a default, a getter and an iterator that call the same function": `
      function byDefault(n, below = n && byDefault(n - 1)) { return id(below + 1); }
      function byGetter({ value }) { return id(value + 1); }
      function byIterator([value]) { return id(value + 1); }
      attempt(() => byDefault(3));
      attempt(() => byGetter({ get value() { return byGetter({ value: 1 }); } }));
      attempt(() => byIterator((function* () { yield byIterator([1]); })()));`,
    "cannot be read before they are set":
      "const f = (a = b, b) => id(a); attempt(() => f(undefined, 1)); attempt(() => f(1));",
    "do not see the names of the body": `
      const x = "outer";
      function f(a = x) { var x = "var"; return id([a, x]); }
      function g(a = x) { let x = "let"; return id([a, x]); }
      function h(a, read = () => a) { var a = 2; return id([a, read()]); }
      function k(a, read = () => a) { a = 2; return id(read()); }
      function l({ a }) { var a; return id(a); }
      attempt(() => [f(), g(), h(1), k(1), l({ a: 3 })]);`,
    "name the functions of their defaults": `
      function f(a = () => id(1), b = class {}, { c = function () { id(2); } } = {}) { return id([a.name, b.name, c.name]); }
      attempt(f);`,
    "stay tied to `arguments` in sloppy code, and only there": `
      function tied(a) { a = 2; id(arguments[0]); arguments[0] = 3; return [a, arguments.length]; }
      function free(a, { b },) { a = 2; return id(arguments[0]); }
      function strict(a) { "use strict"
        a = 2; return id([arguments[0], this]); }
      function twice(a, a) { return id(a); }
      attempt(() => [tied(1, 1), tied(), free(1, {}), free.length, strict(1), twice(1, 2)]);`,
  }));

describe("what a function sees of its call", () =>
  samples({
    "`this` in sloppy code, methods and arrows": `
      function sloppy() { return id([typeof this, this === globalThis]); }
      const o = { n: 1, make() { return () => () => id(this.n); } };
      attempt(() => [sloppy(), sloppy.call(1), o.make()(), o.make.call({ n: 2 })().call({ n: 3 })].map((x) => x.call?.() ?? x));`,
    "`arguments` and `new.target` in arrows": `
      function F() { const see = () => id([{ arguments }.arguments[0], (() => id(new.target === F))()]); this.seen = see(); }
      attempt(() => [new F(1), new F(2)]); attempt(() => F.call({}, 3));`,
    "a result or an instance under `new`": `
      function Plain(n) { this.n = id(n); return 1; } function Other() { return id([2]); }
      attempt(() => [new Plain(1), new Other(), new function () { this.a = id(3); }, new { K: function () { id(4); }, m() { id(5); } }.K()]);`,
    "`super` in classes and objects": `
      class A { m(n) { return id([this.name, n]); } get g() { return this.name; } set s(v) { log(this.name, v); } static t() { return id(this.name); } }
      class B extends A {
        constructor(name) { super(); this.name = name; }
        m(n = super.g) { super.s = id(1); [super.s] = [2]; super.count ??= 3; return [super.m(n), super["m"]?.(n), (() => super.m(super.g))(), super.none?.()]; }
        static t() { return super.t(); }
        field = () => super.m("field");
      }
      const o = { __proto__: A.prototype, name: "o", m() { return super.m(id(4)); } };
      attempt(() => [new B("x").m(), new B("y").m(5), B.t(), o.m(), o.m.call({ name: "p" }), new B("z").field()]);`,
    "a `this` that is not there yet": `
      class A { constructor(early) { early(); } }
      class B extends A {
        constructor() { const see = (now) => id(now && new this.Part().n); super(() => see(false)); this.Part = class { n = 1; }; see(true); }
      }
      class C extends A { constructor() { const start = () => super(() => id(2)); start(); } }
      class D extends A { constructor() { (() => id(this))(); } }
      attempt(() => new B()); attempt(() => new C()); attempt(() => new D());`,
    "the `this` of a class inside it": `
      class A { m() { return id("A"); } }
      class B extends A { m() { const C = class extends id(A) { [super.m()] = this instanceof C; static { id(this.name); } n = () => super.m(); }; return [new C().A, new C().n()]; } }
      attempt(() => new B().m());`,
    "private members": `
      class A {
        #n = 1; #read(k) { return k ? this.#read(k - 1) : id(this.#n); } static #make() { return id(new A()); }
        #arrow = () => this.#read(1);
        run(other) { return [this.#read(2), other?.#read(0), other?.#read.name, [0].map(this.#read, this), A.#make().#arrow(), this.#arrow.name, #read in this]; }
      }
      attempt(() => new A().run()); attempt(() => new A().run(new A())); attempt(() => new A().run({}));`,
  }));

describe("functions", () =>
  samples({
    "keep their names and show nothing new": `
      const a = () => id(), b = function () { id(); }, { c = () => id() } = {}, ü = () => id(); let d, e, f; d = () => id(); e ??= () => id(); (f) = () => id();
      const key = Symbol("k"), o = { g: () => id(), "h-h": () => id(), 1e3: () => id(), [key]: () => id(), [id("i")]() { id(); }, __proto__: () => id() };
      o.j = () => id();
      class K { l = () => id(); static m = function () { id(); }; n() { id(); } ["__proto__"] = () => id(); }
      const all = [a, b, c, d, e, f, ü, ...Object.values(o), o[key], Object.getPrototypeOf(o), K, K.m, ...Object.values(new K()), K.prototype.n];
      attempt(() => all.map((fn) => [fn.name, Reflect.ownKeys(fn)]));`,
    "are hoisted and redeclared as before": `
      function twice() { function f() { return id(1); } function f() { return 2; } return f(); }
      function withVar() { var f = f(); function f() { return id(3); } return f; }
      function asParameter(f) { function f() { return id(4); } return [f(), typeof arguments[0]]; }
      function inBlock() { const before = typeof f; { function f() { return id(5); } } return [before, f()]; }
      function over() { function f() { return id(6); } { function f() { return id(7); } } return f(); }
      function inCase(n) { switch (n) { case 0: function f() { return id(8); } f = () => 9; case 1: return f(); } }
      function bare() { if (id(1)) function f() { return id(10); } label: function g() { return id(11); } return [f(), g()]; }
      attempt(() => [twice(), withVar(), asParameter(0), inBlock(), over(), inCase(0), inCase(1), bare()]);`,
    "that take the place of a compiled member are called as they are": `
      function* other() { yield "other"; }
      const key = "m";
      function make() { return [{ m() { id(1); }, ...{ m: other } }, { m() { id(2); }, [key]: other }, { m() { id(3); }, m: other }, { [key]() { id(4); }, get m() { return other; }, make }]; }
      class A { m() { id(5); } *[key]() { yield "class"; } }
      attempt(() => [...make(), new A()].map((o) => [...o.m()])); attempt(() => make()[3].make().length);`,
    "behind a wrapper, a proxy or a binding give real results": `
      function count(n) { return n ? wrapped(n - 1) + proxied(0) + bound(0) + 1 : id(0); }
      const wrapped = eval("(n) => Number(count(n))"), proxied = new Proxy(count, {}), bound = count.bind(null);
      attempt(() => count(3));`,
    "that cannot be compiled stay as they are": `
      function evaluates(a) { eval("var b = a"); return id(b); }
      function inWith(o) { with (o) return [m(), (() => m())()]; }
      function named() { var yield = 1; return id(yield); }
      function self() { return id(arguments.callee === self); }
      function shadows(arguments) { return (() => id(arguments))(); }
      function assigns() { arguments = 2; return (() => id(arguments))(); }
      attempt(() => [evaluates(1), inWith({ n: 2, m() { return id(this.n); } }), named(), self(), shadows(3), assigns()]);`,
    "run among names that hide the built-ins and the added ones": `
      (0, () => log(0))(); const globalThis = 1, Symbol = 2, Reflect = 3, Map = 4, Proxy = 5, Math = 6, Object = 7, Array = 8, $T = 9, $T_c = 10;
      function f(undefined, a = 1) { return [a].map((x) => id([x, undefined, $T, $T_c])); }
      attempt(() => f(11));`,
    "close over each round of a loop": `
      function f() { const all = []; for (let i = 0; i < 3; i++) all.push(() => id(i++)); return all.map((g) => g() + g()); }
      attempt(f);`,
  }));

describe("TypeScript and JSX", () => {
  samples(
    {
      "types in signatures and calls": `
        function over(a: string): string; function over(a: number, b?: number): number;
        function over(this: unknown, a: any, b?: number): any { enum E { A = id(1) } type T = typeof this; return id([a, b, E.A]); }
        const generic = <T,>({ a }: { a: T }, b: (x: T) => T = (x): T => id(x), c?: T, ...rest: T[]): T => b!(<T>a) satisfies T;
        const o = { m<T>(x?: T) { return id(this === o); }, n: ((x) => id(x)) as (x: number) => number };
        namespace N { export function f(n: number): number { return n ? N.f(n - 1) : id(0); } }
        abstract class A { constructor(private x = id(2)) {} abstract a(): void; m(): void; m(n?: 1) { id(this.x); } }
        attempt(() => [over(1), generic({ a: 1 }), generic.length, (o.m as any)<1>(), o.m!(), o?.m!.call(o), o!?.n!(1)!.toFixed(), o.n.name, N.f(2), new (A as any)().m()]);
        export default function (n: number) { return id(n); }`,
      "standard decorators and `using`": `
        const wrap = (m: any) => function* (this: any) { yield m.call(this); };
        const patch = (C: any) => { C.prototype.b = wrap(C.prototype.b); };
        @patch export class A { @wrap a() { return id(1); } b() { return id(2); } @wrap #c() { return id(3); } c() { return this.#c(); } }
        (Symbol as any).dispose ??= Symbol();
        function scoped(n: number): number { using r = { [Symbol.dispose]() { id(n); } }; return n && scoped(n - 1); }
        attempt(() => [...new A().a(), ...new A().b(), ...new A().c(), scoped(2)]);`,
    },
    "sample.ts",
  );
  samples(
    {
      "decorators of parameters": `
        const note = (text: string) => () => void log(text);
        class A { m(@note("a") a: number, @note("b") { b }: any = {}, @note("c") c = id(3), @note("d") ...d: 1[]) { return id([a, b, c, d]); } }
        attempt(() => new A().m(1));`,
    },
    "sample.ts",
    { experimentalDecorators: true },
  );
  for (const filename of ["sample.jsx", "sample.tsx"]) {
    samples(
      {
        [`elements in ${filename}`]: `
          const h = (tag, props, ...children) => [tag, props, children];
          class A {} class B extends A { constructor() { super(); this.Tag = "b"; this.see = () => <this.Tag this={id(1)}></this.Tag>; } }
          function List({ n, Tag = "li" }) { return <Tag key={id(n)} {...id({})}>  // text
            {/* note */}{n > 0 && List({ n: n - 1 })}</Tag>; }
          attempt(() => [List({ n: 2 }), new B().see()]);`,
      },
      filename,
    );
  }
});

describe("the stand-ins", () => {
  const METHODS = "every filter find findIndex findLast findLastIndex flatMap forEach map reduce reduceRight some";
  const WATCHED = `
    const watched = (target) => new Proxy(target, Object.fromEntries(["get", "has", "set", "defineProperty"].map((trap) =>
      [trap, eval("(...args) => (log(trap, args[1]), Reflect[trap](...args))")])));
    class Sub extends Array { constructor(...args) { log("new", args); super(...args); return watched(this); } }
    const withMaker = (constructor) => Object.assign([1, 2], { constructor });`;
  it.each(METHODS.split(" "))("%s does what the built-in does", (name) =>
    expectSameTrace(`${ID}${WATCHED}
      const receivers = () => [[], [, 1, 0, , 2], watched([1, , 0]), Sub.of(1, 0), "ab", { length: "2.5", 0: 1, 2: 3 }, { length: -1 }, { length: 1n }, null,
        withMaker(undefined), withMaker(null), withMaker({ [Symbol.species]: null }), withMaker({ [Symbol.species]: 1 })];
      const callbacks = [
        function (item, index) { "use strict"; id([this, index, arguments.length]); return item; },
        (item, index, all) => (Array.isArray(all) && all.length < 9 && all.push(all.shift(), 5), id([item, , [index]])),
        () => { throw id("stop"); }, 1];
      for (const callback of callbacks) for (const more of [[], [undefined], ["more"]]) for (const receiver of receivers())
        attempt(() => Array.prototype.${name}.call(receiver, callback, ...more));`),
  );
  samples({
    "`forEach` of maps and sets sees changes": `
      const map = new Map([[1, 2], [3, 4]]), set = new Set([1, 2]);
      attempt(() => map.forEach(function (value, key, all) { id([value, key, all === map, this]); map.delete(3); map.set(5, 6); }, {}));
      attempt(() => set.forEach((value, key) => value < 4 && set.add(id(key + 2))));
      attempt(() => map.forEach.call(set, id));`,
    "`Array.from` iterates, closes and constructs": `${WATCHED}
      function* items() { try { yield 1; yield 2; } finally { log("closed"); } }
      for (const maker of [Array, Sub, id.bind(), () => 0, undefined]) for (const source of [items, () => watched({ length: 2, 0: 1 }), () => "a", () => null, () => ({ [Symbol.iterator]: 1 })]) {
        attempt(() => Array.from.call(maker, source(), function (...args) { return id([this, args]); }, {}));
        attempt(() => Array.from.call(maker, source(), () => { throw id("stop"); }));
      }`,
    "`call`, `apply` and `bind` forward": `${WATCHED}
      function f() { "use strict"; return id([this, ...arguments]); }
      for (const run of [
        () => f.call(), () => f.call(1, 2), () => f.apply(1), () => f.apply(1, watched({ length: 2 })), () => f.apply(1, 2), () => f.call.call(f, 1, 2),
        () => f.apply.call(1, 1, watched([])), () => Reflect.apply(f, 1, [2]), () => Reflect.apply(f, 1), () => f.bind(1, 2).bind(3, 4).call(5, 6),
        () => [f.bind().name, Math.max.bind(0, 1)(2)], () => f.bind.call(1),
      ]) attempt(run);`,
    "a replaced built-in still runs": `
      const { map } = Array.prototype; Array.prototype.map = function (f) { return ["replaced", map.call(this, f)]; };
      attempt(() => [1].map((x) => id(x)));`,
  });
});
