import { isOverridable } from "./analysis/recursion/contracts.ts";
import { overridingOf } from "./analysis/recursion/dispatch.ts";
import { recursionsIn } from "./analysis/recursion/recursion.ts";
import { ownGroup } from "./analysis/recursion/cycles/groups.ts";
import { adviceFor, adviceMessages, isAtRisk } from "./reporting/advice.ts";
import { createRule } from "./reporting/create-rule.ts";
import { suggestionFor } from "./reporting/offers.ts";
import { onFile } from "./reporting/on-file.ts";
import { makePrivate, markFinal } from "./rewrites/close-method.ts";

export default createRule({
  name: "no-overridable-recursion",
  meta: {
    type: "suggestion",
    docs: { description: "Disallow tail calls to a method that a subclass can override" },
    hasSuggestions: true,
    schema: [],
    messages: {
      overridable: "A subclass can override `{{name}}`, so this tail call cannot become a loop.{{note}}",
      overridden: "A subclass overrides `{{name}}`, so this tail call cannot become a loop.{{note}}",
      inexactPrivate: "Rename it to `#{{name}}`. Code in other files can then neither call nor override it.",
      inexactFinal: "Tag it `@final`. A loop would then bypass any override in another file.",
      ...adviceMessages,
    },
  },
  create: (context) =>
    onFile(context, (file) => {
      for (const recursion of recursionsIn(file)) {
        const calls = recursion.calls.filter((call) => !call.pending && isOverridable(recursion, call));
        const [first] = calls;
        if (!first || recursion.shape === "endless") continue;
        const group = ownGroup(recursion);
        if (!isAtRisk(group)) continue;
        const { name } = recursion.routine;
        const isOverridden = overridingOf(recursion, first) === "overridden";
        const closings = isOverridden
          ? []
          : [
              ...suggestionFor(file, "inexactPrivate", makePrivate(recursion), { name }),
              ...suggestionFor(file, "inexactFinal", markFinal(recursion)),
            ];
        const { suggest, note } = adviceFor(group, closings);
        const data = { name, note };
        for (const { node } of calls)
          context.report({ node, messageId: isOverridden ? "overridden" : "overridable", data, suggest });
      }
    }),
});
