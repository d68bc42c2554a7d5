import rule from "../../rules/enforce-tailrec.ts";
import { overTuple } from "../support/aliases.js";
import { ruleTester } from "../support/rule-tester.js";

const tagged = (code) => `/** @tailrec */ ${code}`;

ruleTester.run("enforce-tailrec", rule, {
  valid: [
    "/** @tailrec */ function f(n) { return n ? f(n - 1) : 0; }",
    "// @tailrec\nexport const f = (n) => { const go = (k) => (k ? go(k - 1) : 0); return go(n); };",
    "/** Unlike a function tagged @tailrec, this one is plain. */ function f() {}",
    "log(1); // @tailrec\nfunction f() {}",
    "/** @tailrec */ function f(n) { return f(n); }",
    {
      code: "export class C { /** @tailrec */ f(n) { return n ? this.f(n - 1) : 0; } }",
      settings: { "tail-recursion": { properTailCalls: true } },
    },
  ],
  invalid: [
    {
      code: "/** @tailrec */ export function f() {}",
      errors: [{ messageId: "notRecursive", column: 33, endColumn: 34 }],
    },
    { code: "const o = {\n  // @tailrec\n  f: () => 1,\n};", errors: [{ messageId: "notRecursive" }] },
    { code: "/** @tailrec */ function f(): void;\nfunction f() {}", errors: [{ messageId: "notRecursive", line: 2 }] },
    {
      code: "export class C { /** @tailrec */ f(n) { return n ? this.f(n - 1) : 0; } }",
      errors: [{ messageId: "overridable" }],
    },
    { code: "/** @tailrec */ function f(t) { for (const k of t) f(k); }", errors: [{ messageId: "notTail" }] },
    {
      filename: "sample.js",
      code: "// @tailrec\nconst size = (l) => (l ? 1 + size(l.next) : 0);",
      output: `// @tailrec
const size = (l) => {
  const sizeWith = (current, count) => (current ? sizeWith(current.next, count + 1) : count);
  return sizeWith(l, 0);
};`,
      errors: [{ messageId: "notTail" }],
    },
  ],
});

ruleTester.run("enforce-tailrec on an alias", rule, {
  valid: [
    overTuple("F<R>"),
    `export ${overTuple("{ tail: F<R> }")}`,
    `type Length<T> = F<T>["length"]; ${overTuple("F<R>")}`,
    `${overTuple("G<R>")} type G<T> = T extends [] ? 0 : F<T>;`,
  ].map(tagged),
  invalid: [
    [overTuple("[H, ...F<R>]"), "notTailType"],
    [overTuple("Partial<F<R>>"), "notTailType"],
    [`type G<T> = F<T>; ${overTuple("[H, ...F<R>]")}`, "notTailType"],
    [`${overTuple("G<R>")} type G<T> = T extends [] ? [] : [1, ...F<T>];`, "notTailType"],
    ["type Id<T> = T;", "notRecursiveType"],
    ["type A = B; type B = string;", "notRecursiveType"],
  ].map(([code, messageId]) => ({ code: tagged(code), errors: [{ messageId }] })),
});
