import { expect, it } from "vitest";
import { lint, rulesFor } from "../support/lint.js";

it("takes more callbacks and wrappers from the settings", () => {
  const code = `function f(t) { eachChild(t, f); }
      function g(n) { if (n) untracked(() => g(n - 1)); }
      const h = cached((n) => (n ? 1 + h(n - 1) : 0));`;
  expect(rulesFor(code)).toEqual([]);
  expect(rulesFor(code, { settings: { syncCallbacks: ["eachChild", "untracked"], wrappers: ["cached"] } })).toEqual([
    "no-recursive-traversal",
    "no-non-tail-recursion",
    "no-non-tail-recursion",
  ]);
});

it.each([
  [{ properTailCalls: "yes" }, ".properTailCalls must be true or false"],
  [{ wrappers: "memo" }, ".wrappers must be an array"],
  [{ syncCallback: [] }, ".syncCallback is not a setting"],
  [["x"], "must be an object"],
])("rejects the settings %j", (settings, message) => {
  expect(() => lint("", { settings })).toThrow(message);
});
