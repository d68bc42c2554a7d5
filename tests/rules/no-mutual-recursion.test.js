import rule from "../../rules/no-mutual-recursion.ts";
import { ruleTester, withTypes } from "../support/rule-tester.js";

const stackSafe = { options: [{ allowTailCalls: false }] };

/** Only the start of a message is this rule's own: the words for the work and the advice are shared. */
const startingWith = (text) => new RegExp(`^${text.replaceAll(/[$()]/g, "\\$&")}`);
const nonTail = (cycle) => startingWith(`Mutual recursion: ${cycle}. .*This call is not in tail position: .*1 \\+ …`);

/** A case whose one report is on the name after `1 + `, with the given cycle. */
function reports(name, code, cycle, extra = {}) {
  return { name, code, ...extra, errors: [{ message: nonTail(cycle) }] };
}

const passes = (name, code, extra = {}) => ({ name, code, ...extra });

const ring = (length, define) => Array.from({ length }, (_, i) => define(`f${i}`, `f${(i + 1) % length}`)).join("\n");
const LONG_CYCLE = "f0 → f1 → f2 → f3 → f4 → f5 → f6 → (9993 more) → f0";

const receivers = `
  class Branch { leaves: Leaf[] = []; size(): number { return 1 + this.leaves[0].weight(); } }
  class Leaf { branch = new Branch(); weight(): number { return this.branch.size(); } }`;

const inferred = receivers.replace(": Leaf[] = []", " = [] as Array<Leaf & {}>");

/** The ways out are shared by several rules, and tested by running them. */
const withoutSuggestions = {
  ...rule,
  create(context) {
    const report = (finding) => context.report({ ...finding, suggest: [] });
    return rule.create(Object.create(context, { report: { value: report } }));
  },
};

ruleTester.run("no-mutual-recursion", withoutSuggestions, {
  valid: [
    passes("tail calls only", "function a(n) { return n && b(n); } function b(n) { return a(n - 1); }"),
    passes("call statements that end procedures", "function a(n) { if (n) b(n); } function b(n) { a(n - 1); }"),
    passes("a diamond", "const d = () => 1, l = () => 1 + d(), r = () => 1 + d(), t = () => l() + r();"),
    passes("a self-call", "function a() { return 1 + a(); } function b() { return 1 + a(); }", stackSafe),
    passes("a self-call in a callback", "function a(xs) { xs.forEach(function each(x) { a(x); }); }", stackSafe),
    passes("a non-tail self-call in a tail group", "function a() { a(); return b(); } function b() { return a(); }"),
    passes("a non-tail call out of the group", "function a() { c(); return b(); } const b = () => a(), c = () => 1;"),
    passes("a timer", "function a() { return 1 + b(); } function b() { setTimeout(() => a()); }"),
    passes("a callback of unknown timing", "function a() { return 1 + b(); } function b() { return later(a); }"),
    passes("an await", "function a() { return [b()]; } async function b() { await 0; return a(); }"),
    passes("a closure that is only returned", "function a() { const b = () => 1 + a(); return b; }"),
    passes("a generator that is only created", "function a() { return [b()]; } function* b() { yield a(); }"),
    passes("a field's initializer", "function a() { return class { x = b(); }; } function b() { return [a()]; }"),
    passes("a shadowed name", "function a(b) { return 1 + b(); } function b() { return a(); }"),
    passes("a reassigned name", "function a() { return 1 + b(); } function b() { return a(); } b = other;"),
    passes("a type query", "function a(): typeof b { return 1 + c(); } function b() { return [a()]; }"),
    passes("namesakes in two classes", "class A { a() { return 1 + this.b(); } } class B { b() { this.a(); } }"),
    passes("a static and an instance method", "class A { a() { return 1 + this.b(); } static b() { this.a(); } }"),
    passes("another receiver", "class A { a() { return 1 + this.next.b(); } b() { return this.a(); } }"),
    passes("another `this`", "class A { a(xs) { xs.forEach(function () { this.b(); }); } b() { this.a(); } }"),
    passes("a name in a comment or a string", "class A { a() { /* this.b() */ f('this.b()'); } b() { [this.a()]; } }"),
    passes("a replaced method", "class A { constructor(f) { this.b = f; } a() { [this.b()]; } b() { this.a(); } }"),
    passes("a replaced property", "const o = { a() { [o.b()]; }, b() { o.a(); } }; o.b = other;"),
    passes(
      "a property defined twice",
      "exports.a = () => [exports.b()]; exports.b = () => exports.a(); exports.b = () => 1;",
    ),
    passes("a reassigned holder", "let o = { a() { [o.b()]; }, b() { o.a(); } }; o = other;"),
    passes("a decorated method", "class A { a() { [this.b()]; } @debounce b() { this.a(); } }"),
    passes("a write to a getter's property", "class A { get x() { return [this.a()]; } a() { this.x = 1; } }"),
    passes("other receivers without types", inferred),
    passes(
      "an interface",
      "interface I { b(): number } class A { a(i: I) { return 1 + i.b(); } b(): number { return this.a(x); } }",
      withTypes,
    ),
    passes("a union with an interface", receivers.replace("Leaf[]", "(Leaf | { weight(): 1 })[]"), withTypes),
    passes(
      "a lazy `map`",
      "declare const s: { map(f: () => void): 1 }; function a() { s.map(() => b()); } function b() { [a()]; }",
      withTypes,
    ),
  ],
  invalid: [
    {
      name: "the report is on the callee of the first non-tail call",
      code: "function a() { return b(); }\nfunction b() { return 1 + c(); }\nfunction c() { return 2 * a(); }",
      errors: [{ message: nonTail("b → c → a → b"), line: 2, column: 27, endColumn: 28 }],
    },
    {
      name: "each group gets one report",
      code: "const a = () => [b(), c()], b = () => [a()];\nconst c = () => [d()], d = () => [c()];",
      errors: [1, 2].map((line) => ({ messageId: "nonTail", line })),
    },
    {
      name: "a tail group, on its first call",
      code: "class A {\n  a() { return this.b(); }\n  b() { return this.a(); }\n}",
      ...stackSafe,
      errors: [
        {
          message: startingWith("Mutual recursion: a → b → a. All of the calls are tail calls"),
          line: 2,
          column: 21,
          endColumn: 22,
        },
      ],
    },
    ...[
      ["a per-element callback", "function a(xs) { return xs.map((x) => b(x)); } function b(x) { return a(x); }"],
      ["a function passed to `map`", "function a(xs) { return xs.map(b); } function b(x) { return a(x); }"],
      ["delegating generators", "function* a() { yield* b(); } function* b() { yield* a(); }"],
      ["awaited calls", "async function a() { await b(); } async function b() { await a(); }"],
    ].map(([name, code]) => ({ name, code, errors: [{ messageId: "nonTail" }] })),
    {
      name: "a callback that the settings call synchronous",
      code: "function a(xs) { each(xs, b); } function b(x) { a(x); }",
      settings: { "tail-recursion": { syncCallbacks: ["each"] } },
      errors: [{ messageId: "nonTail" }],
    },
    reports(
      "the cycle is a shortest one",
      "const a = () => 1 + b(), b = (x) => (x ? c() : e()), c = () => d(), d = () => a(), e = () => a();",
      "a → b → e → a",
    ),
    reports("a local closure", "function a() { const b = () => a(); return 1 + b(); }", "a → b → a"),
    reports("a closure in a method", "class A { a() { const b = () => this.a(); return 1 + b(); } }", "a → b → a"),
    reports("`call` and `apply`", "const a = () => 1 + b.call(null), b = () => a.apply(null, []);", "a → b → a"),
    reports("a wrapper", "const a = () => 1 + b(), b = memoize(() => a());", "a → b → a"),
    reports("overloads", "function a(): 1; function a() { return 1 + b(); } const b = () => a();", "a → b → a"),
    reports("methods", "class A { a() { return 1 + this\n.b(); } b() { return this?.['a'](); } }", "a → b → a"),
    reports("private methods", "class A { #a(o) { return 1 + o.#b(); } #b() { return this.#a(); } }", "#a → #b → #a"),
    reports("statics", "class A { static a() { return 1 + this.b(); } static b() { return A.a(); } }", "a → b → a"),
    reports("fields", "class A { a = () => 1 + this.b(); b = () => this.a(); }", "a → b → a"),
    reports("a getter", "class A { get a() { return 1 + this.b(); } set a(v) {} b() { return this.a; } }", "a → b → a"),
    reports(
      "a bound method",
      "class A { constructor() { this.b = this.b.bind(this); } a() { return 1 + this.b(); } b() { return this.a(); } }",
      "a → b → a",
    ),
    reports(
      "a namesake that is replaced on another object",
      "class A { a() { return 1 + this.b(); } b() { return this.a(); } } other.b = 1;",
      "a → b → a",
    ),
    reports("an object", "const o = { a() { return 1 + this.b(); }, b: () => o.a() };", "a → b → a"),
    reports(
      "prototype methods",
      "function A() {} A.prototype.a = function () { const self = this; return 1 + self.b(); };" +
        "A.prototype.b = function () { return this.a(); };",
      "a → b → a",
    ),
    reports("own methods", "function A() { this.a = () => 1 + this.b(); this.b = () => this.a(); }", "a → b → a"),
    reports("a namespace", "namespace N { export const a = () => 1 + b(); } const b = () => N.a();", "a → b → a"),
    reports("exports", "exports.a = () => 1 + exports.b(); module.exports.b = () => exports.a();", "a → b → a"),
    reports("names beyond ASCII", "const o = { é: () => 1 + o.ü(), ü: () => o.é() };", "é → ü → é"),
    reports("other receivers, with types", inferred, "size → weight → size", withTypes),
    reports(
      "a ring of 10,000 functions",
      ring(10_000, (name, next) => `function ${name}() { return 1 + ${next}(); }`),
      LONG_CYCLE,
    ),
    reports(
      "a ring of 10,000 methods",
      `class A {${ring(10_000, (name, next) => `${name}() { return 1 + this.${next}(); }`)}}`,
      LONG_CYCLE,
    ),
  ],
});
