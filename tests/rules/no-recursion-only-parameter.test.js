import rule from "../../rules/no-recursion-only-parameter.ts";
import { ruleTester } from "../support/rule-tester.js";

const reported = ([code, ...parameters]) => ({
  code,
  errors: parameters.map((parameter) => ({ messageId: "recursionOnly", data: { name: "f", parameter } })),
});

ruleTester.run("no-recursion-only-parameter", rule, {
  valid: [
    "function f(n, acc) { return n ? f(n - 1, acc * n) : acc; }",
    "function f(n, a, b) { return n ? f(n - 1, b, a + b) : a; }",
    "function f(n, unread) { return n ? f(n - 1, 0) : 0; }",
    "function f(n, _kept) { return n ? f(n - 1, _kept) : 0; }",
    "function f(n, out) { out.push(n); return n ? f(n - 1, out) : 0; }",
    "function f(n, acc) { return n ? f(n - 1, save(acc)) : 0; }",
    "function f(n, flag) { return n ? f(n - 1, flag ? start() : stop()) : 0; }",
    "function f(n, step) { return n > 0 ? f(n - step, step) : 0; }",
    "function f(n, acc) { last = acc; return n ? f(n - 1, acc + 1) : 0; }",
    "let last; function f(n, acc) { last = acc; return n ? f(n - 1, acc + 1) : 0; }",
    "function f(n, acc) { return n ? f(n - 1, acc) : arguments[1]; }",
    "function f(n, a, b = a) { return n ? f(n - 1, a) : b; }",
    "function f(n, acc) { later(() => f(0, acc)); return n ? f(n - 1, acc) : 0; }",
    "function f(n, acc, ...rest) { return n ? f(n - 1, 0, acc) : rest; }",
    "function f(n, Tag) { return n ? f(n - 1, Tag) : <Tag />; }",
    "const f = memoize((n, key) => (n ? f(n - 1, key) : 0));",
    "class A extends B { f(n, context) { return n ? this.f(n - 1, context) : 0; } }",
    "class A { f(n, c) { return n ? this.f(n - 1, c) : 0; } } class B extends A { f(n, c) { log(c); } }",
    "function f(n) { return f(n + 1); }",
  ].map((code) => ({ code, filename: "sample.tsx" })),
  invalid: [
    ["function f(n, acc = 0) { return n ? f(n - 1, acc + n) : 0; }", "acc"],
    ["function f(n, seen: number[]) { return n ? f(n - 1, [...seen, n]) : []; }", "seen"],
    ["const f = (n, seen) => (n ? f(n - 1, seen.concat(n)) : []);", "seen"],
    ["function f(n, best) { const next = Math.max(best, n); return n ? f(n - 1, next) : 0; }", "best"],
    ["function f(n, count) { count += n; return n ? f(n - 1, ++count) : 0; }", "count"],
    ["function f(n, a, b) { return n ? f(n - 1, b, a + b) : 0; }", "a", "b"],
    ["function f(t, depth) { t.kids.forEach((k) => f(k, depth + 1)); }", "depth"],
    ["class A { f(this: A, n, options) { return n ? this.f(n - 1, options) : 0; } }", "options"],
  ].map(reported),
});
