import { isLast } from "./analysis/flow/position.ts";
import type { Call } from "./analysis/recursion/calls.ts";
import { contractsByRecursion, isOverridable } from "./analysis/recursion/contracts.ts";
import { ownGroup } from "./analysis/recursion/cycles/groups.ts";
import { recursionsIn, type Recursion } from "./analysis/recursion/recursion.ts";
import { adviceFor, adviceMessages, isAtRisk, type AdviceId } from "./reporting/advice.ts";
import { createRule } from "./reporting/create-rule.ts";
import { fixFor, suggestionFor } from "./reporting/offers.ts";
import { onFile } from "./reporting/on-file.ts";
import { toLoop } from "./rewrites/linear/loop/loop.ts";
import { obstacleInBugs } from "./rewrites/obstacles.ts";
import { Obstacle, type Edit } from "./rewrites/outcome.ts";
import { ifShort } from "./rewrites/text/size.ts";
import { withoutSpentTag } from "./rewrites/text/tag-removal.ts";

function loopFor(recursion: Recursion, calls: readonly Call[]): Edit | Obstacle {
  if (recursion.routine.node.async && calls.some(({ isReturned }) => !isReturned)) {
    return new Obstacle("the function does not wait for the call, and a loop would");
  }
  const loop = obstacleInBugs(recursion) ?? ifShort(recursion.file, toLoop(recursion, calls));
  return loop instanceof Obstacle ? loop : withoutSpentTag(recursion, loop);
}

export default createRule<[{ onlyTagged: boolean }], AdviceId | "inexactLoop" | "lastCall" | "tailRecursion">({
  name: "prefer-loop",
  meta: {
    type: "suggestion",
    docs: { description: "Require loops in place of tail recursion, which Node does not eliminate" },
    fixable: "code",
    hasSuggestions: true,
    schema: [
      {
        type: "object",
        properties: {
          onlyTagged: { type: "boolean", description: "Report only functions that are tagged `@tailrec`." },
        },
        additionalProperties: false,
      },
    ],
    defaultOptions: [{ onlyTagged: false }],
    messages: {
      tailRecursion: "`{{name}}` is tail-recursive, and Node keeps a frame for every call. Use a loop.{{note}}",
      lastCall: "`{{name}}` ends by calling itself, and the engine keeps a frame for that call. Use a loop.{{note}}",
      inexactLoop: "Use a loop. The promise then settles some microtasks sooner, and can overtake other work.",
      ...adviceMessages,
    },
  },
  create: (context, [{ onlyTagged }]) =>
    onFile(context, (file) => {
      for (const recursion of recursionsIn(file)) {
        const { routine, shape } = recursion;
        if (shape === "endless" || (onlyTagged && !contractsByRecursion(file).has(recursion))) continue;
        const { calls } = recursion;
        const group = ownGroup(recursion);
        // With any call that a loop cannot take, the function would stay recursive.
        if (!calls.every((call) => isLast(call) && !isOverridable(recursion, call)) || !isAtRisk(group)) continue;
        const loop = loopFor(recursion, calls);
        const isInexact = routine.node.async;
        const { fix, note } = fixFor(file, loop);
        const advice =
          fix && !isInexact ? { suggest: [], note: "" } : adviceFor(group, suggestionFor(file, "inexactLoop", loop));
        context.report({
          node: routine.nameNode,
          // Under `properTailCalls`, a call can be the last act and still no tail call.
          messageId: calls.some(({ pending }) => pending) ? "lastCall" : "tailRecursion",
          data: { name: routine.name, note: note + advice.note },
          fix: isInexact ? null : fix,
          suggest: advice.suggest,
        });
      }
    }),
});
