import { expect, it } from "vitest";
import rule from "../../rules/no-recursive-traversal.ts";
import { applyEdit } from "../support/edit.js";
import { lint } from "../support/lint.js";
import { ruleTester } from "../support/rule-tester.js";

/** A case with one report and no suggestion. It underlines the text between `«` and `»`. */
function reports(name, marked, repeater, reason) {
  const data = { name: "f", repeater, note: ` No explicit stack is suggested, because ${reason}.` };
  const [column, endColumn] = [marked.indexOf("«") + 1, marked.indexOf("»")];
  return { name, code: marked.replace(/[«»]/g, ""), errors: [{ messageId: "traversal", data, column, endColumn }] };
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
      "a loop",
      "the function is async",
    ),
    reports(
      "a callback",
      "function f(n) { return n.sort((a) => «f(a)»); }",
      "`n.sort`",
      "the call is inside a callback that no loop can stand in for",
    ),
    reports(
      "the function passed by name",
      "function f(n) { return n.map(«f», arguments); }",
      "`n.map`",
      "the function uses `arguments`",
    ),
  ],
});

const WALK = "export function f(node) {\n\tfor (const kid of node.kids) if (f(kid)) return 'yes'\n}\n";

const suggested = (code) => applyEdit(code, lint(code, { filename: "sample.js" })[0].suggestions[0].fix);

it("suggests and never fixes, and names the cost of the slow form", () => {
  const [{ fix, message, suggestions }] = lint(WALK, { filename: "sample.js" });
  expect(fix).toBeUndefined();
  expect(message).toBe("`f` calls itself from a loop, so the stack grows as deep as the data is nested.");
  expect(suggestions.map(({ desc }) => desc)).toEqual([expect.stringContaining("times as long")]);
});

it("keeps the file's indentation, semicolons and line ends", () => {
  const output = suggested(WALK);
  expect(output).not.toMatch(/^ |;$/m);
  expect(suggested(WALK.replaceAll("\n", "\r\n"))).toBe(output.replaceAll("\n", "\r\n"));
});

it("drops a `@tailrec` tag, which has nothing left to check", () => {
  const code = `/** @tailrec */\n${WALK}`;
  const { suggestions } = lint(code, { filename: "sample.js" }).find(({ messageId }) => messageId === "traversal");
  expect(applyEdit(code, suggestions[0].fix)).toBe(suggested(WALK));
});
