import { isLoop } from "./analysis/ast.ts";
import { recursionsIn } from "./analysis/recursion.ts";
import { createRule } from "./reporting/create-rule.ts";
import { explicitStackMessages, explicitStackSuggestions, whyNoExplicitStack } from "./reporting/explicit-stack.ts";
import { onFile } from "./reporting/on-file.ts";
import { quote } from "./reporting/quote.ts";

export default createRule({
  name: "no-recursive-traversal",
  meta: {
    type: "suggestion",
    docs: { description: "Disallow recursion from a loop or a per-element callback" },
    hasSuggestions: true,
    schema: [],
    messages: {
      traversal: "`{{name}}` calls itself from {{repeater}}, so the stack grows as deep as the data is nested.{{note}}",
      ...explicitStackMessages,
    },
  },
  create: (context) =>
    onFile(context, (file) => {
      for (const recursion of recursionsIn(file)) {
        const { routine, calls, shape } = recursion;
        const call = shape === "traversal" ? calls.find(({ repeatedBy }) => repeatedBy) : undefined;
        if (!call?.repeatedBy) continue;
        const { repeatedBy } = call;
        const repeater = !isLoop(repeatedBy) && "callee" in repeatedBy ? quote(file, repeatedBy.callee) : "a loop";
        const node = call.node === repeatedBy ? call.callee : call.node;
        const data = { name: routine.name, repeater, note: whyNoExplicitStack(recursion) };
        context.report({ node, messageId: "traversal", data, suggest: explicitStackSuggestions(recursion) });
      }
    }),
});
