import { isLast } from "./analysis/flow/position.ts";
import type { Recursion } from "./analysis/recursion/recursion.ts";
import { isSimple } from "./analysis/values/steps.ts";
import { brokenContractsIn, contractMessages } from "./reporting/broken-contracts.ts";
import { createRule } from "./reporting/create-rule.ts";
import { fixFor } from "./reporting/offers.ts";
import { onFile } from "./reporting/on-file.ts";
import { toAccumulator } from "./rewrites/linear/accumulator/accumulator.ts";
import { obstacleInBugs } from "./rewrites/obstacles.ts";
import type { Edit, Obstacle } from "./rewrites/outcome.ts";

function accumulatorFor(recursion: Recursion): Edit | Obstacle | undefined {
  return recursion.shape === "direct" && !recursion.calls.every(isLast) && isSimple(recursion)
    ? (obstacleInBugs(recursion) ?? toAccumulator(recursion))
    : undefined;
}

export default createRule({
  name: "enforce-tailrec",
  meta: {
    type: "problem",
    docs: { description: "Enforce that functions and types tagged `@tailrec` are tail-recursive" },
    fixable: "code",
    schema: [],
    messages: contractMessages,
  },
  create: (context) =>
    onFile(context, (file) => {
      for (const { node, messageId, data, recursion } of brokenContractsIn(file)) {
        const { fix, note } = fixFor(file, recursion && accumulatorFor(recursion));
        context.report({ node, messageId, data: { ...data, note }, fix });
      }
    }),
});
