import parser from "@typescript-eslint/parser";
import { Linter } from "eslint";
import { describe, expect, it } from "vitest";
import plugin from "../../index.ts";
import { lint } from "../support/lint.js";
import { expectExactFix } from "../support/promise.js";
import { runOnBun } from "../support/run.js";

const settings = { properTailCalls: true };
const filename = "sample.js";

describe("the verdict agrees with Bun", () => {
  it.each([
    "return f(n - 1);",
    "return n % 2 ? f(n - 1) : (0, f(n - 1));",
    "return (n < 0 && 1) || (null ?? f(n - 1));",
    "return f.call(null, n - 1);",
    "return f.apply(null, [n - 1]);",
    "return f(...[n - 1]);",
    "return f?.(n - 1);",
    "switch (n % 2) { default: return f(n - 1); }",
    "while (n) { out: { return f(n - 1); } }",
    "try { throw 0; } catch { return f(n - 1); }",
    "try { log(n); } finally { return f(n - 1); }",
    "return (() => f(n - 1))();",
    "const run = (g) => g(n - 1); return run(f);",
    "const run = (g) => [g(n - 1)]; return run(f);",
    "return Reflect.apply(f, null, [n - 1]);",
    "return f.bind(null, n - 1)();",
    "f(n - 1);",
    "return 1 + f(n - 1);",
    "return f(n - 1) || 0;",
    "try { return f(n - 1); } finally { log(n); }",
    "for (const key in { a: 1 }) return f(n - 1);",
    "for (const item of [1]) return f(n - 1);",
  ])("%s", (step) => {
    const code = `export function f(n) { if (n === 0) return; ${step} }`;
    const printed = runOnBun(filename, `${code}\ntry { f(1e6); console.log("tail"); } catch { console.log("grows"); }`);
    expect(lint(code, { filename, settings }).length === 0 ? "tail" : "grows").toBe(printed);
  });
});

describe("what an engine needs beyond tail position", () => {
  it.each([
    ["export function f(n) { if (n) f(n - 1); }", "without `return`"],
    ["export async function f(n) { return n ? f(n - 1) : 0; }", "an async function"],
    ["export function* f(n) { if (n) return yield* f(n - 1); }", "a generator"],
    ["export function f(o) { for (const k in o) return f(o[k]); }", "`for…in`"],
  ])("%s", (code, reason) => {
    expect(lint(code, { filename, settings }).map(({ message }) => message)).toEqual([expect.stringContaining(reason)]);
  });

  it("is strict mode", () => {
    const body = "return n ? f(n - 1) : 0;";
    const options = { filename: "sample.cjs", settings };
    expect(lint(`function f(n) { ${body} }`, options)[0].message).toContain("strict mode");
    expect(lint(`function f(n) { "use strict"; ${body} }`, options)).toEqual([]);
  });

  it.each([
    ["sample.js", "module.exports = f;"],
    ["sample.js", "exports.f = f;"],
    ["sample.ts", "export = f;"],
    ["sample.cts", "export { f };"],
  ])("is strict mode, which %s lacks with %s", (name, exported) => {
    const code = `function f(n) { return n ? f(n - 1) : 0; }\n${exported}`;

    const rules = { "tail-recursion/no-non-tail-recursion": "error" };
    const config = { files: ["**/*.*s"], plugins: { "tail-recursion": plugin }, rules };
    const verify = (text) =>
      new Linter().verify(
        text,
        { ...config, languageOptions: { parser }, settings: { "tail-recursion": settings } },
        name,
      );
    expect(verify(code)[0].message).toContain("strict mode");
    expect(verify(`"use strict";\n${code}`)).toEqual([]);
  });

  it("is no wrapper between the levels", () => {
    const wrapped = (wrapper) => `export const f = ${wrapper}((n) => (n ? f(n - 1) : 0));`;
    expect(lint(wrapped("memoize"), { filename, settings })[0].message).toContain("wrapper");
    expect(lint(wrapped("memoize"), { filename })).toEqual([]);
    expect(lint(wrapped("useCallback"), { filename, settings })).toEqual([]);
  });

  it("is not a closed method", () => {
    expect(lint("export class C { f(n) { return n ? this.f(n - 1) : 0; } }", { filename, settings })).toEqual([]);
  });
});

describe("a missing return", () => {
  it.each(["if (n) f(n - 1);", "n > 0 && f(n - 1);", "switch (n) { case 0: break; default: f(n - 1); break; }"])(
    "is added to %s",
    (step) => {
      const [output] = expectExactFix(`export function f(n) { log(n); ${step} }`, ["f(2)"], { filename, settings });
      expect(runOnBun(filename, `${output}\nconsole.log(f(1e6));`)).toBe("undefined");
    },
  );

  it("stays missing where an override could return a value", () => {
    const [message] = lint("export class C { f(n) { if (n) this.f(n - 1); } }", { filename, settings });
    expect([message.ruleId, message.fix]).toEqual(["tail-recursion/no-non-tail-recursion", undefined]);
  });
});
