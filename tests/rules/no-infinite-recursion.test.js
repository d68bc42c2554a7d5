import rule from "../../rules/no-infinite-recursion.ts";
import { ruleTester } from "../support/rule-tester.js";

const reported = (messageId) => (code) => ({ code, errors: [{ messageId }] });

ruleTester.run("no-infinite-recursion", rule, {
  valid: [
    "function f(n) { return n && f(n - 1); }",
    "function f(n) { if (!n) throw new Error(); f(n - 1); }",
    "function f(n) { while (n--) f(n); }",
    "function f(n) { switch (n) { case 1: return f(n); } }",
    "function f(n) { try { f(n); } catch { return 0; } }",
    "function f(n) { out: { if (n) break out; return f(n); } }",
    "function f(n) { for (;;) if (n.next()) f(n); }",
    "function f(n) { n?.g(f(n)); }",
    "function f(n) { assert(n > 0); f(n - 1); }",
    "function check(n) { if (!n) throw 0; } function f(n) { check(n); f(n - 1); }",
    "function f(next) { next() === null && process.exit(0); f(next); }",
    "function f(n) { n.up?.ids!.push(f(n)); }",
    "async function f(n) { if (n) await n; return f(n); }",
    "function* f(n) { yield n; yield* f(n + 1); }",
    "var f = function (d) { f = Object.setPrototypeOf; return f(d); };",
    "const o = { f() { this.f = () => 1; return this.f(); } };",
    "class C { get x() { return this._x; } set x(v) { this._x = this.x + v; } }",
    "class C { get x() { Object.defineProperty(this, 'x', { value: 1 }); return this.x; } }",
  ],
  invalid: [
    ...[
      "function f(n) { if (n) return f(n - 1); return f(n + 1); }",
      "const f = (n) => (n ? f(n - 1) : 1 + f(n));",
      "function f(n) { do { f(n); } while (n); }",
      "function f(n) { switch (n) { case 1: log(n); default: return f(n); } }",
      "function f(n) { try { return 1; } finally { f(n); } }",
      "async function f(n) { await f(n); }",
      "class C { f() { return this.f(); } }",
    ].map(reported("call")),
    ...["class C { get x() { return this.x; } }", "const o = { get x() { return ++o.x; } };"].map(reported("get")),
    ...["class C { set x(v) { this.x = v; } }", "class C { static set #x(v) { C.#x += v; } }"].map(reported("set")),
  ],
});
