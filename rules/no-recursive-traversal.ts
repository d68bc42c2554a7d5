import { ownGroup } from "./analysis/recursion/cycles/groups.ts";
import { recursionsIn } from "./analysis/recursion/recursion.ts";
import { isLoop } from "./analysis/syntax/ast.ts";
import { adviceFor, adviceMessages, isAtRisk } from "./reporting/advice.ts";
import { createRule } from "./reporting/create-rule.ts";
import { onFile } from "./reporting/on-file.ts";
import { quote } from "./reporting/quote.ts";
import { workListSuggestions } from "./reporting/ways-out.ts";

export default createRule({
  name: "no-recursive-traversal",
  meta: {
    type: "suggestion",
    docs: { description: "Disallow recursion from a loop or a per-element callback" },
    hasSuggestions: true,
    schema: [],
    messages: {
      traversal: "`{{name}}` calls itself from {{repeater}}, so the stack grows as deep as the data is nested.{{note}}",
      ...adviceMessages,
    },
  },
  create: (context) =>
    onFile(context, (file) => {
      for (const recursion of recursionsIn(file)) {
        const { routine, calls, shape } = recursion;
        const call = shape === "traversal" ? calls.find(({ repeatedBy }) => repeatedBy) : undefined;
        if (!call?.repeatedBy) continue;
        const group = ownGroup(recursion);
        if (!isAtRisk(group)) continue;
        const { repeatedBy } = call;
        const repeater = !isLoop(repeatedBy) && "callee" in repeatedBy ? quote(file, repeatedBy.callee) : "a loop";
        const node = call.node === repeatedBy ? call.callee : call.node;
        const { suggest, note } = adviceFor(group, workListSuggestions(recursion));
        context.report({ node, messageId: "traversal", data: { name: routine.name, repeater, note }, suggest });
      }
    }),
});
