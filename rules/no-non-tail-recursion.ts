import type { TSESLint } from "@typescript-eslint/utils";
import { contractsByRecursion } from "./analysis/recursion/contracts.ts";
import { isLast } from "./analysis/flow/position.ts";
import { recursionsIn, type Recursion } from "./analysis/recursion/recursion.ts";
import { isSimple } from "./analysis/values/steps.ts";
import { createRule } from "./reporting/create-rule.ts";
import { adviceFor, adviceMessages, isAtRisk } from "./reporting/advice.ts";
import { workListSuggestions } from "./reporting/ways-out.ts";
import { isCompiled } from "./reporting/compiled.ts";
import { reportedCalls } from "./analysis/flow/same-path.ts";
import { ownGroup } from "./analysis/recursion/cycles/groups.ts";
import { fixFor, suggestionFor } from "./reporting/offers.ts";
import { onFile } from "./reporting/on-file.ts";
import { describeWork } from "./reporting/pending-work.ts";
import { toAccumulator, toTextbookAccumulator } from "./rewrites/linear/accumulator/accumulator.ts";
import { withExplicitReturns } from "./rewrites/linear/explicit-return.ts";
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
  ...adviceMessages,
};

interface Offer {
  readonly fix?: Edit | Obstacle | undefined;
  readonly suggest?: TSESLint.SuggestionReportDescriptor<keyof typeof messages>[];
}

function offerFor(recursion: Recursion, { allowRoundingChanges, autofix }: Options): Offer {
  const exact = toAccumulator(recursion);
  const isFixed = autofix === "linear" || isSimple(recursion);
  if (exact instanceof Obstacle) return { fix: isFixed ? exact : undefined, suggest: workListSuggestions(recursion) };
  const mayRound = exact.form === "count-up" || exact.form === "list";
  const mayFixRounding =
    mayRound && isFixed && allowRoundingChanges && !contractsByRecursion(recursion.file).has(recursion);
  const rounded = mayFixRounding ? toTextbookAccumulator(recursion, "rounding") : undefined;
  if (rounded) return { fix: rounded, suggest: suggestionFor(recursion.file, "accumulator", exact) };
  const inexact = suggestionFor(
    recursion.file,
    "inexactAccumulator",
    mayRound ? toTextbookAccumulator(recursion, "numbers") : undefined,
  );
  return isFixed
    ? { fix: exact, suggest: inexact }
    : { suggest: [...suggestionFor(recursion.file, "accumulator", exact), ...inexact] };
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
        const group = ownGroup(recursion);
        if (
          isCompiled(group) ||
          (!isAtRisk(group) &&
            (calls.every(isLast) || !isSimple(recursion) || toAccumulator(recursion) instanceof Obstacle))
        )
          continue;
        const unreturned = calls.filter(({ pending }) => pending?.kind === "missingReturn");
        const forPending = calls.every(isLast) ? {} : offerFor(recursion, options);
        const forUnreturned: Offer = {
          fix: unreturned.length > 0 ? withExplicitReturns(recursion, unreturned) : undefined,
        };
        for (const call of reportedCalls(recursion)) {
          if (!call.pending) continue;
          const { fix: edit, suggest: own = [] } = !isLast(call)
            ? forPending
            : call.pending.kind === "missingReturn"
              ? forUnreturned
              : {};
          const { fix, note } = fixFor(file, edit);
          const advice = fix ? { suggest: own, note: "" } : adviceFor(group, own);
          const data = {
            name: routine.name,
            work: describeWork(file, call.pending, call.node),
            note: note + advice.note,
          };
          context.report({ node: call.node, messageId: "notTail", data, fix, suggest: advice.suggest });
        }
      }
    }),
});
