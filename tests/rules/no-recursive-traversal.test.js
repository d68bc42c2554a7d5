import { expect, it } from "vitest";
import rule from "../../rules/no-recursive-traversal.ts";
import { lint } from "../support/lint.js";
import { ruleTester } from "../support/rule-tester.js";

/** An async function, which gets no suggestion. Its one report underlines the text between `«` and `»`. */
function reports(name, marked) {
  const [column, endColumn] = [marked.indexOf("«") + 1, marked.indexOf("»")];
  return { name, code: marked.replace(/[«»]/g, ""), errors: [{ messageId: "traversal", column, endColumn }] };
}

ruleTester.run("no-recursive-traversal", rule, {
  valid: [
    { name: "a fixed number of calls", code: "function f(n) { return n ? f(n.left) + f(n.right) : 0; }" },
    { name: "a call that ends its loop", code: "function f(n) { for (const k of n) return f(k); }" },
    { name: "a call that starts its loop", code: "function f(n) { if (n) for (const k of f(n.next)) log(k); }" },
    { name: "a call on a fresh stack", code: "function f(n) { for (const k of n) setTimeout(() => f(k)); }" },
    { name: "a callback of unknown timing", code: "function f(n) { n.subscribe((k) => f(k)); }" },
    { name: "a namesake", code: "function f(n) { for (const f of n) f(); }" },
  ],
  invalid: [
    reports(
      "the first repeated call only",
      "async function f(n) { if (n.a) f(n.a); for (const k of n) { «f(k)»; f(k); } }",
    ),
    reports("a callback", "async function f(n) { return n.sort((a) => «f(a)»); }"),
    reports("the function passed by name", "async function f(n) { return n.map(«f»); }"),
  ],
});

it("suggests a work list and then a limit, and never fixes", () => {
  const [{ fix, message, suggestions }] = lint("function f(n) { return n.kids.reduce((sum, k) => sum + f(k), 1); }");
  expect(fix).toBeUndefined();
  expect(message).toBe("`f` calls itself from `n.kids.reduce`, so the stack grows as deep as the data is nested.");
  expect(suggestions.map(({ desc }) => desc)).toEqual([
    expect.stringMatching(/^Use a work list\..*may round differently\.$/),
    expect.stringMatching(/^Limit the depth to 1000\./),
  ]);
});

it("names a way out where it has no suggestion", () => {
  const [{ message }] = lint("async function f(n) { await Promise.all(n.map(f)); }");
  expect(message).toContain("`@bounded`");
});
