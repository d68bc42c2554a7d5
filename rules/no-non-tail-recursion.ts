import { isLast } from "./analysis/flow/position.ts";
import { reportedCalls, unreturnedCalls } from "./analysis/flow/same-path.ts";
import type { Call } from "./analysis/recursion/calls.ts";
import { contractsByRecursion } from "./analysis/recursion/contracts.ts";
import { ownGroup } from "./analysis/recursion/cycles/groups.ts";
import { recursionsIn, type Recursion } from "./analysis/recursion/recursion.ts";
import { isSimple } from "./analysis/values/steps.ts";
import { adviceFor, adviceMessages, isAtRisk } from "./reporting/advice.ts";
import { isCompiled } from "./reporting/compiled.ts";
import { createRule } from "./reporting/create-rule.ts";
import { fixFor, suggestionFor, type Fix, type Suggestion } from "./reporting/offers.ts";
import { onFile } from "./reporting/on-file.ts";
import { describeWork } from "./reporting/pending-work.ts";
import { workListSuggestions } from "./reporting/ways-out.ts";
import {
  NO_ACCUMULATOR,
  toAccumulator,
  toLinearLoop,
  toTextbookForm,
} from "./rewrites/linear/accumulator/accumulator.ts";
import { withExplicitReturns, withMissingReturns } from "./rewrites/linear/explicit-return.ts";
import { obstacleInBugs, SEVERAL_CALLS } from "./rewrites/obstacles.ts";
import { Obstacle, type Edit } from "./rewrites/outcome.ts";
import { withoutSpentTag } from "./rewrites/text/tag-removal.ts";

interface Options {
  readonly allowRoundingChanges: boolean;
  readonly autofix: "linear" | "simple";
}

const messages = {
  notTail: "`{{name}}` is not in tail position: {{work}}.{{note}}",
  missingReturn:
    "`return` is missing in front of this call to `{{name}}`: other paths return a value, and this one gives `undefined`.",
  inexactReturn: "Return the call's result.",
  accumulator: "Carry the pending work in an accumulator parameter.",
  inexactAccumulator:
    "Use a running result, as textbooks do. It takes the operands for numbers and regroups them, so results may round differently.",
  loop: "Use a loop.",
  ...adviceMessages,
};

interface Offer extends Fix {
  readonly suggest: Suggestion<keyof typeof messages>[];
}

const ROUNDS = new Obstacle("a running result would regroup the operands, which can round differently");

function loopFor(recursion: Recursion, edit: Edit | Obstacle): Edit | Obstacle {
  return edit instanceof Obstacle ? edit : withoutSpentTag(recursion, edit);
}

/** The rewrites of linear recursion, without the ways out that all findings share. */
function offerFor(recursion: Recursion, { allowRoundingChanges, autofix }: Options): Offer {
  const { file } = recursion;
  const form = autofix === "linear" ? "loop" : "tail";
  const isFixed = form === "loop" || isSimple(recursion);
  const exact =
    form === "loop" ? loopFor(recursion, toLinearLoop(recursion)) : isFixed ? toAccumulator(recursion) : undefined;
  const mayRound = isFixed && allowRoundingChanges && !contractsByRecursion(file).has(recursion);
  const rounded = fixFor(file, mayRound ? toTextbookForm(recursion, "rounding", form) : undefined);
  if (rounded.fix) return { ...rounded, suggest: suggestionFor(file, form === "loop" ? "loop" : "accumulator", exact) };
  const textbook = suggestionFor(file, "inexactAccumulator", toTextbookForm(recursion, "numbers", form));
  const fix = fixFor(file, exact === NO_ACCUMULATOR && textbook.length > 0 ? ROUNDS : exact);
  const loop = fix.fix || form === "loop" ? undefined : loopFor(recursion, toLinearLoop(recursion));
  const isLinear = exact !== SEVERAL_CALLS && loop !== SEVERAL_CALLS;
  return { ...fix, note: isLinear ? fix.note : "", suggest: [...textbook, ...suggestionFor(file, "loop", loop)] };
}

/** None where the function is left alone. */
function pendingOffer(recursion: Recursion, options: Options): Offer | undefined {
  const group = ownGroup(recursion);
  const isRisky = isAtRisk(group);
  if (!isRisky && (isCompiled(group) || !isSimple(recursion))) return undefined;
  const bug = obstacleInBugs(recursion);
  const offer = bug ? { ...fixFor(recursion.file, bug), suggest: [] } : offerFor(recursion, options);
  if (offer.fix) return offer;
  // A report needs a risk or a remedy.
  if (!isRisky) return offer.suggest.length > 0 ? offer : undefined;
  const { suggest, note } = adviceFor(
    group,
    bug || offer.suggest.length > 0 ? offer.suggest : workListSuggestions(recursion),
  );
  return { fix: null, note: offer.note + note, suggest };
}

/** For a call that is the last thing that its function does, and that an engine still keeps the frame for. */
function lastCallOffer(recursion: Recursion, { pending }: Call): Offer | undefined {
  const group = ownGroup(recursion);
  if (!isAtRisk(group)) return undefined;
  const unreturned = recursion.calls.filter((call) => call.pending?.kind === "missingReturn");
  const fix = fixFor(
    recursion.file,
    pending?.kind === "missingReturn" ? withExplicitReturns(recursion, unreturned) : undefined,
  );
  const { suggest, note } = fix.fix ? { suggest: [], note: "" } : adviceFor(group);
  return { fix: fix.fix, note: fix.note + note, suggest };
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
            description: "Whether to fix simple patterns with an accumulator, or all linear recursion with a loop.",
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
        const dropped = unreturnedCalls(recursion);
        const returns = suggestionFor(file, "inexactReturn", withMissingReturns(recursion, dropped));
        const { name } = routine;
        for (const { node } of dropped)
          context.report({ node, messageId: "missingReturn", data: { name }, suggest: returns });
        if (dropped.length > 0) continue;
        const forPending = calls.every(isLast) ? undefined : pendingOffer(recursion, options);
        for (const call of reportedCalls(recursion)) {
          const offer = isLast(call) ? lastCallOffer(recursion, call) : forPending;
          if (!offer || !call.pending) continue;
          const { fix, note, suggest } = offer;
          const data = { name, work: describeWork(file, call.pending, call.node), note };
          context.report({ node: call.node, messageId: "notTail", data, fix, suggest });
        }
      }
    }),
});
