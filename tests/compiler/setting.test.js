// The lint setting `compiled`.
import { expect, it } from "vitest";
import { applyEdit } from "../support/edit.js";
import { lint } from "../support/lint.js";

const setup = { filename: "sample.js", preset: "stack-safe", settings: { compiled: true } };
const tagsFor = (code, options = setup) =>
  lint(code, options).flatMap(({ suggestions = [] }) => suggestions.filter(({ messageId }) => messageId === "addTag"));

it.each([
  [
    "export function size(t) {\n  return t ? size(t.left) + size(t.right) + 1 : 0;\n}",
    "/** @stacksafe */\nexport function size",
  ],
  [
    "/** Copies. */\nexport const copy = (t) => t.kids.map((kid) => copy(kid));",
    "/**\n * Copies.\n * @stacksafe\n */\nexport const",
  ],
  [
    "export class A {\n  last(n) {\n    return n.next ? this.last(n.next) : n;\n  }\n}",
    "  /** @stacksafe */\n  last(n)",
  ],
  [
    "export function a(n) { return n && 1 + b(n.next); }\nfunction b(n) { return n && 1 + a(n.next); }",
    "/** @stacksafe */\n",
  ],
])("suggests a tag for %j, which ends the reports only under the setting", (code, written) => {
  const tagged = applyEdit(code, tagsFor(code)[0].fix);
  expect(tagged).toContain(written);
  expect(lint(tagged, setup)).toEqual([]);
  expect(lint(tagged, { ...setup, settings: {} })).not.toEqual([]);
  expect(tagsFor(code, { ...setup, settings: {} })).toEqual([]);
});

it("is silent about a @tailrec that becomes a loop, and only then", () => {
  const code = "// @tailrec\nexport function last(n) { return n.next ? last(n.next) : n; }";
  expect(lint(code, setup)).toEqual([]);
  expect(lint(code.replace("function", "async function"), setup)).not.toEqual([]);
});

it.each([
  ["function f(t) { return t.kids.sort((a, b) => f(a) - f(b)).length; }", "`t.kids.sort`"],
  ["function f(t) { return _.map(t.kids, f); }", "`_.map`"],
  ["const f = memoize((t) => t && f(t.left) + f(t.right));", "what wraps `f`"],
  ["function f(t, below = t && f(t.next)) { return below + 1; }", "a parameter of `f`"],
  ["function f(t) { return t && [...g(t)]; }\nfunction* g(t) { yield f(t.next); }", "`g`, as it is a generator"],
])("keeps the report for %j, and names what is not compiled", (code, gap) => {
  const messages = lint(`/** @stacksafe */\nexport ${code}`, setup).map(({ message }) => message);
  expect(messages.join()).toContain(`\`@stacksafe\` does not cover ${gap}.`);
  expect(tagsFor(`export ${code}`)).toEqual([]);
});

it("keeps the report for a function that takes `arguments` apart", () => {
  const code =
    "/** @stacksafe */\nexport function f(t) { const { callee } = arguments; return t && [callee, f(t.next)]; }";
  expect(lint(code, setup)[0].message).toContain("`arguments` for more than its values");
});

it("keeps the report in a component, whose script the build does not read", () => {
  const code = "/** @stacksafe */\nexport const copy = (t) => t.kids.map(copy);";
  expect([lint(code, setup).length, lint(code, { ...setup, filename: "Tree.vue" }).length]).toEqual([0, 1]);
});
