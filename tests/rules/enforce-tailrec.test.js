import rule from "../../rules/enforce-tailrec.ts";
import { ruleTester } from "../support/rule-tester.js";

ruleTester.run("enforce-tailrec", rule, {
  valid: [
    "/** @tailrec */ function f(n) { return n ? f(n - 1) : 0; }",
    "// @tailrec\nexport const f = (n) => { const go = (k) => (k ? go(k - 1) : 0); return go(n); };",
    "/** Unlike a function tagged @tailrec, this one is plain. */ function f() {}",
    "log(1); // @tailrec\nfunction f() {}",
    "/** @tailrec */ function f(n) { return f(n); }",
    "/** @tailrec */ type Last<T> = T extends [unknown, ...infer R] ? Last<R> : T;",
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
  const sizeWith = (l, count) => (l ? sizeWith(l.next, count + 1) : count);
  return sizeWith(l, 0);
};`,
      errors: [{ messageId: "notTail" }],
    },
    { code: "/** @tailrec */ type Id<T> = T;", errors: [{ messageId: "notRecursive" }] },
    {
      code: "/** @tailrec */ type Copy<T> = T extends [infer H, ...infer R] ? [H, ...Copy<R>] : [];",
      errors: [{ messageId: "notTailType" }],
    },
  ],
});
