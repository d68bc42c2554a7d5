import type { TSESLint } from "@typescript-eslint/utils";
import { itemsIn } from "./analysis/ast.ts";
import { contractsByRecursion } from "./analysis/contracts.ts";
import { isLast } from "./analysis/position.ts";
import { recursionsIn, type Recursion } from "./analysis/recursion.ts";
import { isSimple } from "./analysis/steps.ts";
import { createRule } from "./reporting/create-rule.ts";
import { explicitStackMessages, explicitStackSuggestions } from "./reporting/explicit-stack.ts";
import { fixFor, suggestionFor, whyNotFixed } from "./reporting/offers.ts";
import { onFile } from "./reporting/on-file.ts";
import { describeWork } from "./reporting/pending-work.ts";
import { toAccumulator, toTextbookAccumulator } from "./rewrites/accumulator/accumulator.ts";
import { withExplicitReturns } from "./rewrites/explicit-return.ts";
import { Obstacle, type Edit } from "./rewrites/outcome.ts";

interface Options {
  readonly allowRoundingChanges: boolean;
  readonly autofix: "linear" | "simple";
}

const messages = {
  notTail: "`{{name}}` is not in tail position: {{work}}.{{note}}",
  accumulator: "Carry the pending work in an accumulator parameter.",
  inexactAccumulator:
    "Use a running result, as textbooks do. It takes the operands for numbers and regroups them, so results may round differently.",
  ...explicitStackMessages,
};

interface Offer {
  readonly fix?: Edit | Obstacle | undefined;
  readonly suggest?: TSESLint.SuggestionReportDescriptor<keyof typeof messages>[];
}

/** A fix takes in all calls, also one that the user wants kept, and ESLint would then delete the comment that says why. */
function disablesThisRule({ file, routine }: Recursion): boolean {
  return itemsIn(file.source.ast.comments, routine.node).some(({ value }) => {
    const [, rules] = /^\s*eslint-disable(?:-next-line|-line)?(?!\S)([^]*?)(?:\s--|$)/.exec(value) ?? [];
    return rules !== undefined && /^\s*$|\/no-non-tail-recursion(?![\w-])/.test(rules);
  });
}

function offerFor(recursion: Recursion, { allowRoundingChanges, autofix }: Options): Offer {
  const exact = toAccumulator(recursion);
  const isFixed = autofix === "linear" || isSimple(recursion);
  if (exact instanceof Obstacle)
    return { fix: isFixed ? exact : undefined, suggest: explicitStackSuggestions(recursion) };
  if (isFixed && disablesThisRule(recursion)) {
    return {
      fix: new Obstacle("a comment turns this rule off in a part of the function"),
      suggest: suggestionFor("accumulator", exact),
    };
  }
  const mayRound = exact.form === "count-up" || exact.form === "list";
  const mayFixRounding =
    mayRound && isFixed && allowRoundingChanges && !contractsByRecursion(recursion.file).has(recursion);
  const rounded = mayFixRounding ? toTextbookAccumulator(recursion, "rounding") : undefined;
  if (rounded) return { fix: rounded, suggest: suggestionFor("accumulator", exact) };
  const inexact = suggestionFor(
    "inexactAccumulator",
    mayRound ? toTextbookAccumulator(recursion, "numbers") : undefined,
  );
  return isFixed ? { fix: exact, suggest: inexact } : { suggest: [...suggestionFor("accumulator", exact), ...inexact] };
}

export default createRule<[Options], keyof typeof messages>({
  name: "no-non-tail-recursion",
  meta: {
    type: "suggestion",
    docs: { description: "Disallow recursive calls that leave work pending" },
    fixable: "code",
    hasSuggestions: true,
    schema: [
      {
        type: "object",
        properties: {
          allowRoundingChanges: {
            type: "boolean",
            description: "Fix `number` sums and products with a running result, although that can round differently.",
          },
          autofix: {
            type: "string",
            enum: ["simple", "linear"],
            description: "Which accumulator rewrites are fixes. The others are suggestions.",
          },
        },
        additionalProperties: false,
      },
    ],
    defaultOptions: [{ allowRoundingChanges: false, autofix: "simple" }],
    messages,
  },
  create: (context, [options]) =>
    onFile(context, (file) => {
      for (const recursion of recursionsIn(file)) {
        const { routine, calls, shape } = recursion;
        if (shape !== "direct") continue;
        const unreturned = calls.filter(({ pending }) => pending?.kind === "missingReturn");
        const forPending = calls.every(isLast) ? {} : offerFor(recursion, options);
        const forUnreturned: Offer = {
          fix: unreturned.length > 0 ? withExplicitReturns(recursion, unreturned) : undefined,
        };
        for (const call of calls) {
          if (!call.pending) continue;
          const { fix, suggest = [] } = !isLast(call)
            ? forPending
            : call.pending.kind === "missingReturn"
              ? forUnreturned
              : {};
          const data = {
            name: routine.name,
            work: describeWork(file, call.pending, call.node),
            note: whyNotFixed(fix),
          };
          context.report({ node: call.node, messageId: "notTail", data, fix: fixFor(fix), suggest });
        }
      }
    }),
});
