import rule from "../../rules/prefer-loop.ts";
import { ruleTester } from "../support/rule-tester.js";

const GCD = `function gcd(a: number, b: number): number {
  return b === 0 ? a : gcd(b, a % b);
}`;
const LOOP = `function gcd(a: number, b: number): number {
  while (b !== 0) {
    const nextB = a % b;
    a = b;
    b = nextB;
  }
  return a;
}`;
const errors = [{ messageId: "tailRecursion" }];

ruleTester.run("prefer-loop", rule, {
  valid: [
    LOOP,
    { code: GCD, options: [{ onlyTagged: true }] },
    "function f(n) { return n ? 1 + f(n - 1) : 0; }",
    "function f(n) { return f(n + 1); }",
    // A loop for the outer call would leave the function recursive.
    "function f(n) { return n === 0 ? 0 : f(f(n - 1)); }",
    "export class C { f(n) { return n ? this.f(n - 1) : 0; } }",
  ],
  invalid: [
    { code: GCD, output: LOOP, errors: [{ ...errors[0], column: 10, endColumn: 13 }] },
    ...[
      ["/** @tailrec */\n", ""],
      ["// @tailrec\n", ""],
      ["/** Euclid. @tailrec */\n", "/** Euclid. */\n"],
      ["/**\n * Euclid.\n *\n * @tailrec\n */\n", "/**\n * Euclid.\n */\n"],
      ["/**\n * @tailrec\n * @param a first\n */\n", "/**\n * @param a first\n */\n"],
    ].map(([before, after]) => ({ code: before + GCD, options: [{ onlyTagged: true }], output: after + LOOP, errors })),
    {
      name: "a last call that the engine does not take for a tail call",
      code: "function f(n) {\n  if (n) f(n - 1);\n}",
      settings: { "tail-recursion": { properTailCalls: true } },
      output: "function f(n) {\n  while (n) n--;\n}",
      errors: [{ messageId: "lastCall" }],
    },
    {
      name: "an async function only gets a suggestion",
      code: "async function f(n) {\n  return n ? f(n - 1) : 0;\n}",
      errors: [
        {
          ...errors[0],
          suggestions: [
            {
              messageId: "inexactLoop",
              output: "async function f(n) {\n  while (n) n--;\n  return 0;\n}",
            },
          ],
        },
      ],
    },
  ],
});
