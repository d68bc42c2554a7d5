import { recursionsIn } from "./analysis/recursion/recursion.ts";
import { createRule } from "./reporting/create-rule.ts";
import { onFile } from "./reporting/on-file.ts";

export default createRule({
  name: "no-infinite-recursion",
  meta: {
    type: "problem",
    docs: { description: "Disallow functions and accessors that call themselves on every path" },
    schema: [],
    messages: {
      call: "`{{name}}` calls itself on every path, so it never returns. Add a base case.",
      get: "The getter `{{name}}` reads its own property on every path, so it never returns. Read a backing field.",
      set: "The setter `{{name}}` assigns its own property on every path, so it never returns. Assign a backing field.",
    },
  },
  create: (context) =>
    onFile(context, (file) => {
      for (const { routine, calls, shape } of recursionsIn(file)) {
        if (shape !== "endless") continue;
        const messageId = routine.member?.accessor ?? "call";
        context.report({ node: calls[0].node, messageId, data: { name: routine.name } });
      }
    }),
});
