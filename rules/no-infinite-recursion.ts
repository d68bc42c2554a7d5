import { endlessCallOf } from "./analysis/recursion/endless.ts";
import { recursionsIn } from "./analysis/recursion/recursion.ts";
import { createRule } from "./reporting/create-rule.ts";
import { onFile } from "./reporting/on-file.ts";
import { quote } from "./reporting/quote.ts";

export default createRule({
  name: "no-infinite-recursion",
  meta: {
    type: "problem",
    docs: { description: "Disallow recursion that has no base case, or makes no progress towards it" },
    schema: [],
    messages: {
      call: "`{{name}}` calls itself on every path, so it never returns. Add a base case.",
      get: "The getter `{{name}}` reads its own property on every path, so it never returns. Read a backing field.",
      set: "The setter `{{name}}` assigns its own property on every path, so it never returns. Assign a backing field.",
      unchanged: "This call changes nothing that {{test}} reads, so `{{name}}` never returns once it gets here.",
      postfix:
        "{{argument}} passes the old value, so {{test}} comes out the same and `{{name}}` never returns once it gets here.",
      away: "{{argument}} steps away from what {{test}} waits for, so `{{name}}` never returns once it gets here.",
    },
  },
  create: (context) =>
    onFile(context, (file) => {
      for (const recursion of recursionsIn(file)) {
        const { routine } = recursion;
        const endless = endlessCallOf(recursion);
        if (!endless) continue;
        const { call, stall } = endless;
        const data = {
          name: routine.name,
          test: stall && quote(file, stall.test, "its guard"),
          argument: stall?.argument && quote(file, stall.argument, "The argument"),
        };
        context.report({ node: call.node, messageId: stall?.cause ?? routine.member?.accessor ?? "call", data });
      }
    }),
});
