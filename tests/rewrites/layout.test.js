// A fix follows the file's layout, and a file as people really save it gives the same result as a clean one.
import { describe, expect, it } from "vitest";
import { fix } from "../support/lint.js";
import { expectExactFix } from "../support/promise.js";

const CLEAN = `export class Box {
  #label(size, parts) {
    // Nothing is left.
    if (size === 0) return "";
    if (size > 9) return this.#label(size - 2, parts);
    return parts[size] + this.#label(size - 1, parts); // One more.
  }
}
`;

describe.each(["recommended", "stack-safe"])("%s", (preset) => {
  const fixed = (code) => fix(code, { filename: "sample.js", preset }).output;

  it.each([
    ["CRLF and a byte order mark", (code) => `\uFEFF${code.replaceAll("\n", "\r\n")}`],
    ["tabs", (code) => code.replace(/^ +/gm, (indent) => "\t".repeat(indent.length / 2))],
    ["four spaces", (code) => code.replace(/^ +/gm, (indent) => indent + indent)],
    ["no semicolons", (code) => code.replace(/;(?=$| \/\/)/gm, "")],
    ["non-ASCII names", (code) => code.replaceAll("size", "größe𝒳").replaceAll("label", "étiq")],
    ["no final line end", (code) => code.trimEnd()],
  ])("keeps %s", (_, vary) => {
    expect(fixed(CLEAN)).not.toBe(CLEAN);
    expect(fixed(vary(CLEAN))).toBe(vary(fixed(CLEAN)));
  });

  it("keeps every comment, and the text of a template", () => {
    const code = [
      "export const f = (/* a */ n) /* b */ => // c",
      "  n === 0 /* d */ ? `x\r\n    \uE000$&` : ( // e",
      "    String(log(n)) /* f */ + f( // g",
      "      n - 1, /* h */",
      "    ) /* f */",
      "  );",
    ].join("\n");
    const [output] = expectExactFix(code, ["f(2)"], { filename: "sample.js", preset });
    expect(output.split("/* f */")).toHaveLength(3);
  });

  it("writes no ES2015 into ES5", () => {
    const code = "function f(n) { return n ? n * f(n - 1) : 1; }";
    const languageOptions = { ecmaVersion: 5, sourceType: "script" };
    expect(fix(code, { filename: "sample.js", preset, languageOptions }).messages[0].message).toContain("ES2015");
  });
});

it.each(["namespace N", "class K { static"])("the statements in `%s` tell that a file has no semicolons", (head) => {
  const body = "{\n  const f = (n: number): number => (n < 1 ? 0 : f(n - 1))\n}";
  const { output } = fix(`${head} ${body}${head.includes("{") ? "}" : ""}`, { preset: "stack-safe" });
  expect(output).toMatch(/while .*\n\s*return 0\n/);
});

it("a semicolon that keeps the next line apart stays, in a file that has none", () => {
  const code = "function g(n) {\n  if (n) return 1 + g(n - 1);\n  [n].map(log)\n  return 0\n}";
  expectExactFix(code, ["g(2)"], { filename: "sample.js" });
});
