import rule from "../../rules/no-non-tail-recursion.ts";
import { ruleTester } from "../support/rule-tester.js";

const FACTORIAL = `function fact(n: number): number {
  return n === 0 ? 1 : n * fact(n - 1);
}`;
const COUNTED = `function fact(n: number): number {
  const factFrom = (i: number, product: number): number =>
    i === n ? product : factFrom(i + 1, (i + 1) * product);
  return factFrom(0, 1);
}`;
const TEXTBOOK = `function fact(n: number): number {
  const factWith = (n: number, product: number): number =>
    n === 0 ? product : factWith(n - 1, product * n);
  return factWith(n, 1);
}`;
const WRAPPED = `function nest(n) {
  return n === 0 ? null : wrap(nest(n - 1));
}
const wrap = (inner) => ({ inner });`;
const LISTED = `function nest(n) {
  const nestWith = (n, pending) => {
    if (n === 0) return pending.reduceRight((result, step) => step(result), null);
    pending.push((rest) => wrap(rest));
    return nestWith(n - 1, pending);
  };
  return nestWith(n, []);
}
const wrap = (inner) => ({ inner });`;
const tagged = (code) => `/** @tailrec */\n${code}`;
const notTail = (...suggestions) => [{ messageId: "notTail", suggestions }];

ruleTester.run("no-non-tail-recursion", rule, {
  valid: [COUNTED, TEXTBOOK, LISTED],
  invalid: [
    {
      name: "the fix is exact, and the textbook form is a suggestion",
      code: FACTORIAL,
      output: COUNTED,
      errors: notTail({ messageId: "inexactAccumulator", output: TEXTBOOK }),
    },
    {
      name: "allowRoundingChanges swaps the two",
      code: FACTORIAL,
      options: [{ allowRoundingChanges: true }],
      output: TEXTBOOK,
      errors: notTail({ messageId: "accumulator", output: COUNTED }),
    },
    {
      name: "allowRoundingChanges spares a tagged function",
      code: tagged(FACTORIAL),
      options: [{ allowRoundingChanges: true }],
      output: tagged(COUNTED),
      errors: notTail({ messageId: "inexactAccumulator", output: tagged(TEXTBOOK) }),
    },
    {
      name: "a pattern that is not simple gets a suggestion",
      filename: "sample.js",
      code: WRAPPED,
      errors: notTail({ messageId: "accumulator", output: LISTED }),
    },
    {
      name: "autofix: linear makes that a fix",
      filename: "sample.js",
      code: WRAPPED,
      options: [{ autofix: "linear" }],
      output: LISTED,
      errors: notTail(),
    },
    {
      name: "a simple pattern that is not fixed says why",
      code: "export class C { sum(n: number): number { return n ? n + this.sum(n - 1) : 0; } }",
      errors: [
        {
          messageId: "notTail",
          data: {
            name: "sum",
            work: "`n + …` still runs after it returns",
            note: " It is not fixed, because a subclass can override the method.",
          },
        },
      ],
    },
  ],
});
