import { contractsByRecursion, isOverridable, type Contract } from "./analysis/contracts.ts";
import { fileOf } from "./analysis/file.ts";
import { isLast } from "./analysis/position.ts";
import { recursionsIn, type Call, type Recursion } from "./analysis/recursion.ts";
import { createRule } from "./reporting/create-rule.ts";
import { fixFor, suggestionFor, whyNotFixed } from "./reporting/offers.ts";
import { toLoop } from "./rewrites/loop/loop.ts";
import { joinEdits, Obstacle, type Edit } from "./rewrites/outcome.ts";
import { removeTag } from "./rewrites/tag-removal.ts";

function loopFor(recursion: Recursion, calls: readonly Call[], contract: Contract | undefined): Edit | Obstacle {
  if (recursion.routine.node.async && calls.some(({ isReturned }) => !isReturned)) {
    return new Obstacle("the function does not wait for the call, and a loop would");
  }
  const loop = toLoop(recursion, calls);
  // While recursion remains, the tag still has something to check.
  const endsContract = contract?.recursions.length === 1 && calls.length === recursion.calls.length;
  return endsContract && !(loop instanceof Obstacle)
    ? joinEdits(recursion.file, [removeTag(recursion.file, contract.tag), loop])
    : loop;
}

export default createRule<[{ onlyTagged: boolean }], "inexactLoop" | "tailRecursion">({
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
      inexactLoop: "Use a loop. The promise then settles some microtasks sooner, and can overtake other work.",
    },
  },
  create: (context, [{ onlyTagged }]) => ({
    Program(): void {
      const file = fileOf(context);
      for (const recursion of recursionsIn(file)) {
        const { routine, shape } = recursion;
        const contract = contractsByRecursion(file).get(recursion);
        if (shape === "endless" || (onlyTagged && !contract)) continue;
        const calls = recursion.calls.filter((call) => isLast(call) && !isOverridable(recursion, call));
        if (calls.length === 0) continue;
        const loop = loopFor(recursion, calls, contract);
        const isInexact = routine.node.async;
        context.report({
          node: routine.nameNode,
          messageId: "tailRecursion",
          data: { name: routine.name, note: whyNotFixed(loop) },
          fix: isInexact ? null : fixFor(loop),
          suggest: isInexact ? suggestionFor("inexactLoop", loop) : [],
        });
      }
    },
  }),
});
