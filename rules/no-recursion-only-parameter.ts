import { recursionOnlyParameters } from "./analysis/recursion/recursion-only.ts";
import { recursionsIn } from "./analysis/recursion/recursion.ts";
import { createRule } from "./reporting/create-rule.ts";
import { onFile } from "./reporting/on-file.ts";

export default createRule({
  name: "no-recursion-only-parameter",
  meta: {
    type: "problem",
    docs: { description: "Disallow parameters that only feed the recursive call" },
    schema: [],
    messages: {
      recursionOnly:
        "`{{parameter}}` only feeds the recursive call, so nothing that `{{name}}` does depends on it. If it holds the result, return it from the base case; if not, remove it.",
    },
  },
  create: (context) =>
    onFile(context, (file) => {
      for (const recursion of recursionsIn(file)) {
        if (recursion.shape === "endless") continue;
        for (const { target, variable } of recursionOnlyParameters(recursion)) {
          const data = { name: recursion.routine.name, parameter: variable?.name };
          context.report({ node: target, messageId: "recursionOnly", data });
        }
      }
    }),
});
