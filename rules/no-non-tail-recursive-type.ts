import type { TypeWork } from "./analysis/recursive-types/positions.ts";
import { recursiveTypesIn } from "./analysis/recursive-types/recursive-types.ts";
import { createRule } from "./reporting/create-rule.ts";
import { suggestionFor } from "./reporting/offers.ts";
import { onFile } from "./reporting/on-file.ts";
import { typeAccumulator } from "./rewrites/recursive-types/accumulator.ts";
import { planTypeAccumulator } from "./rewrites/recursive-types/plan.ts";
import { Obstacle } from "./rewrites/outcome.ts";

const PLACES: Record<TypeWork, string> = {
  argument: "as a type argument",
  condition: "in a condition",
  element: "next to a spread",
  index: "inside an indexed access",
  intersection: "inside an intersection",
  keyof: "under `keyof`",
  mapped: "inside a mapped type",
  spread: "under a spread",
  template: "inside a template",
  union: "inside a union",
};

const NOT_TAIL =
  "`{{name}}` recurses {{place}}, so TypeScript gives up after a few dozen steps. In tail position it allows 999.";

type Options = [{ allEagerPositions?: boolean }];

export default createRule<Options, "inexactAccumulator" | "notTail" | "notTailBlocked">({
  name: "no-non-tail-recursive-type",
  meta: {
    type: "suggestion",
    docs: { description: "Disallow conditional types that recurse outside tail position" },
    hasSuggestions: true,
    schema: [
      {
        type: "object",
        properties: {
          allEagerPositions: {
            type: "boolean",
            description: "Also report tree walks, type arguments, conditions, indexed accesses and mapped types.",
          },
        },
        additionalProperties: false,
      },
    ],
    defaultOptions: [{ allEagerPositions: false }],
    messages: {
      notTail: NOT_TAIL,
      notTailBlocked: `${NOT_TAIL} No accumulator is offered, because {{reason}}.`,
      inexactAccumulator:
        "Add a helper with an accumulator type parameter. A generic caller in another file may stop compiling, all steps count towards one limit of 999, and `${string}` placeholders in an argument may merge differently.",
    },
  },
  create: (context, [{ allEagerPositions }]) =>
    onFile(context, (file) => {
      for (const type of recursiveTypesIn(file)) {
        const reported = type.eager.filter(({ isLinear }) => isLinear || allEagerPositions);
        if (reported.length === 0) continue;
        const plan = planTypeAccumulator(file, type);
        const edit = plan instanceof Obstacle ? undefined : typeAccumulator(file, plan);
        for (const { node, position, isLinear } of reported) {
          const [name, place] = [type.alias.id.name, PLACES[position]];
          if (plan instanceof Obstacle && isLinear && position !== "intersection") {
            const data = { name, place, reason: plan.reason };
            context.report({ node: node.typeName, messageId: "notTailBlocked", data });
          } else {
            // An element beside the spread stays as it is.
            const suggest = suggestionFor(file, "inexactAccumulator", position === "element" ? undefined : edit);
            context.report({ node: node.typeName, messageId: "notTail", data: { name, place }, suggest });
          }
        }
      }
    }),
});
