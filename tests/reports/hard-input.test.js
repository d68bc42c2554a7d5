import { describe, expect, it } from "vitest";
import { lint } from "../support/lint.js";

const times = (count, piece) => Array.from({ length: count }, (_, index) => piece(index));
const messagesFor = (code) => lint(code, { filename: "sample.js", preset: "stack-safe" }).map(({ message }) => message);

describe("past its limits, a rewrite declines and says so", () => {
  it("a long + chain", () => {
    const code = `function f(n) { return n ? f(n - 1) + ${times(2000, String).join(" + ")} : 0; }`;
    expect(messagesFor(code)).toEqual([expect.stringContaining("nested more than 500 levels deep")]);
  });

  it("a long else-if ladder", () => {
    const code = `function f(n) { ${times(1000, (k) => `if (n === ${k}) return ${k};`).join(" else ")} else return f(n - 1); }`;
    expect(messagesFor(code)).toEqual([expect.stringContaining("nested more than 500 levels deep")]);
  });

  it("a thousand calls", () => {
    const code = `function f(n) { ${times(1000, (k) => `if (n === ${k}) return 1 + f(n - 1);`).join("\n")} return 0; }`;
    const messages = messagesFor(code);
    expect(messages).toHaveLength(1000);
    expect(messages[0]).toContain("more than 500 recursive calls");
  });
});

it("constants that are defined by each other end the search for a kind", () => {
  const code = "const a = b + b, b = a + a; type T = T | T; function f(n: T): T { return n ? a * f(n - 1) : b; }";
  expect(lint(code).map(({ ruleId }) => ruleId)).toEqual(["tail-recursion/no-non-tail-recursion"]);
});
