import { brokenTypeContracts } from "./analysis/recursive-types/contracts.ts";
import { contractsIn, isOverridable } from "./analysis/recursion/contracts.ts";
import { isLast } from "./analysis/flow/position.ts";
import type { Recursion } from "./analysis/recursion/recursion.ts";
import { isSimple } from "./analysis/values/steps.ts";
import { createRule } from "./reporting/create-rule.ts";
import { fixFor } from "./reporting/offers.ts";
import { onFile } from "./reporting/on-file.ts";
import { describeWork } from "./reporting/pending-work.ts";
import { toAccumulator } from "./rewrites/linear/accumulator/accumulator.ts";
import type { Edit, Obstacle } from "./rewrites/outcome.ts";

function accumulatorFor(recursion: Recursion): Edit | Obstacle | undefined {
  return recursion.shape === "direct" && !recursion.calls.every(isLast) && isSimple(recursion)
    ? toAccumulator(recursion)
    : undefined;
}

export default createRule({
  name: "enforce-tailrec",
  meta: {
    type: "problem",
    docs: { description: "Enforce that functions and types tagged `@tailrec` are tail-recursive" },
    fixable: "code",
    schema: [],
    messages: {
      notRecursive: "`{{name}}` is tagged `@tailrec`, but it makes no direct call to itself on its own stack.",
      notRecursiveType: "`{{name}}` is tagged `@tailrec`, but it is not recursive.",
      notTail:
        "`{{name}}` is tagged `@tailrec`, but its call on line {{line}} is not in tail position: {{work}}.{{note}}",
      notTailType: "`{{name}}` is tagged `@tailrec`, but it refers to itself outside tail position.",
      overridable:
        "`{{name}}` is tagged `@tailrec`, but a subclass can override the method that it calls on line {{line}}.",
    },
  },
  create: (context) =>
    onFile(context, (file) => {
      for (const { routine, recursions } of contractsIn(file)) {
        const { nameNode: node, name } = routine;
        if (recursions.length === 0)
          context.report({ node, messageId: "notRecursive", data: { name: name || "function" } });
        const [broken] = recursions
          .filter(({ shape }) => shape !== "endless")
          .flatMap((recursion) => recursion.calls.map((call) => ({ recursion, call })))
          .filter(({ recursion, call }) => call.pending ?? isOverridable(recursion, call))
          .sort((a, b) => Number(!a.call.pending) - Number(!b.call.pending));
        if (!broken) continue;
        const { recursion, call } = broken;
        const line = call.node.loc.start.line;
        if (call.pending) {
          const { fix, note } = fixFor(file, accumulatorFor(recursion));
          const data = { name, line, work: describeWork(file, call.pending, call.node), note };
          context.report({ node, messageId: "notTail", data, fix });
        } else context.report({ node, messageId: "overridable", data: { name, line } });
      }
      for (const { alias, problem } of brokenTypeContracts(file)) {
        const messageId = problem === "notTail" ? "notTailType" : "notRecursiveType";
        context.report({ node: alias.id, messageId, data: { name: alias.id.name } });
      }
    }),
});
