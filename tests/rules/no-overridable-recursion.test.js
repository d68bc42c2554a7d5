import { expect, it } from "vitest";
import rule from "../../rules/no-overridable-recursion.ts";
import { applyEdit } from "../support/edit.js";
import { lint } from "../support/lint.js";
import { ruleTester } from "../support/rule-tester.js";
import { compileErrors } from "../support/typescript.js";

const METHOD = "f(n: number): number { return n ? this.f(n - 1) : 0; }";

ruleTester.run("no-overridable-recursion", rule, {
  valid: [
    `class C { ${METHOD} } class D extends C {} new D().f(1);`,
    `export class C { private ${METHOD} }`,
    `export class C { private constructor() {} ${METHOD} }`,
    `/** @sealed */ export class C { ${METHOD} }`,
    `export class C { /** @final */ ${METHOD} }`,
    "export class C { static f(n) { return n ? C.f(n - 1) : 0; } }",
  ].map((code) => `${code}\nexport {};`),
  invalid: [
    {
      name: "an async method, which no limit fits",
      code: `export class C { protected async ${METHOD} }`,
      errors: [
        {
          messageId: "overridable",
          suggestions: [
            { messageId: "inexactPrivate", output: `export class C { async ${METHOD.replaceAll("f(", "#f(")} }` },
            { messageId: "inexactFinal", output: `export class C { /** @final */ protected async ${METHOD} }` },
          ],
        },
      ],
    },
  ],
});

it("suggests only a limit for a method that is overridden", () => {
  const [{ messageId, suggestions }] = lint(
    `class C { ${METHOD} } class D extends C {} class E extends D { f() { return 1; } }`,
  );
  expect([messageId, ...suggestions.map((suggestion) => suggestion.messageId)]).toEqual(["overridden", "inexactLimit"]);
});

it.each([
  `export class C { ${METHOD} g = () => this.f(1); }`,
  `export class C { ${METHOD} } new C().f(1);`,
  `interface I { f(n: number): number } export class C { ${METHOD} } export const i: I = new C();`,
  "export class C { next(n = 1e6): number { return n ? this.next(n - 1) : 0; } g: typeof this.next = () => 0; }",
  `export class C { static ${METHOD} }`,
  `class C {\n  /** Steps down. */\n  ${METHOD}\n}\nlog(C);`,
  `export const mix = () => class {\n  /**\n   * Steps down.\n   */\n  ${METHOD}\n};`,
])("every suggestion ends the report and compiles: %s", (code) => {
  const [{ suggestions }] = lint(code);
  expect(suggestions.length).toBeGreaterThan(0);
  for (const { fix } of suggestions) {
    const output = applyEdit(code, fix);
    expect([...lint(output), ...compileErrors("sample.ts", output)]).toEqual([]);
  }
});
