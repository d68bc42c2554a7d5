import { basename } from "node:path";
import { AST } from "./analysis/syntax/ast.ts";
import type { Vertex } from "./analysis/recursion/cycles/call-graph.ts";
import { groupsIn, type MutualGroup } from "./analysis/recursion/cycles/groups.ts";
import { adviceFor, adviceMessages, isAtRisk, type AdviceId } from "./reporting/advice.ts";
import { createRule } from "./reporting/create-rule.ts";
import { onFile } from "./reporting/on-file.ts";
import { describeWork } from "./reporting/pending-work.ts";

const MAX_NAMES = 8;
const MAX_FILES = 3;

const nameOf = (vertex: Vertex | undefined): string => (vertex?.name ? vertex.name : "(anonymous)");

function abridged(items: readonly string[], limit: number): readonly string[] {
  return items.length > limit ? [...items.slice(0, limit - 1), `(${String(items.length - limit + 1)} more)`] : items;
}

function describeCycle(cycle: readonly Vertex[]): string {
  const path = [...abridged(cycle.map(nameOf), MAX_NAMES), nameOf(cycle[0])].join(" → ");
  const files = [...new Set(cycle.flatMap(({ fileName }) => fileName ?? []))].map((fileName) => basename(fileName));
  return files.length > 0 ? `${path}, through ${abridged(files, MAX_FILES).join(", ")}` : path;
}

/** One cycle need not pass all of a group, and mending it may leave another. */
function describeOthers({ edges, cycle }: MutualGroup): string {
  const all = new Set(edges.map(({ from }) => from));
  if (all.size === cycle.length) return "";
  const names = all.size > MAX_NAMES ? "" : `: ${[...all].map(nameOf).sort().join(", ")}`;
  return ` It is one of the cycles among ${String(all.size)} functions${names}.`;
}

export default createRule<[{ allowTailCalls: boolean }], AdviceId | "nonTail" | "nonTailElsewhere" | "tail">({
  name: "no-mutual-recursion",
  meta: {
    type: "suggestion",
    docs: { description: "Disallow groups of functions that call each other on one stack" },
    hasSuggestions: true,
    schema: [
      {
        type: "object",
        properties: {
          allowTailCalls: { type: "boolean", description: "Whether to pass a group whose calls are all tail calls." },
        },
        additionalProperties: false,
      },
    ],
    defaultOptions: [{ allowTailCalls: true }],
    messages: {
      nonTail: "Mutual recursion: {{cycle}}.{{others}} This call is not in tail position: {{work}}.{{note}}",
      nonTailElsewhere:
        "Mutual recursion: {{cycle}}.{{others}} This is a tail call, but `{{caller}}` in {{file}} makes one that is not.{{note}}",
      tail: "Mutual recursion: {{cycle}}.{{others}} All of the calls are tail calls, but each one still takes a stack frame on V8.{{note}}",
      ...adviceMessages,
    },
  },
  create: (context, [{ allowTailCalls }]) =>
    onFile(context, (file) => {
      for (const group of groupsIn(file)) {
        const { call, cycle, nonTailCaller } = group;
        if ((!nonTailCaller && allowTailCalls) || !isAtRisk(group)) continue;
        const { suggest, note } = adviceFor(group);
        const node = call.callee.type === AST.MemberExpression ? call.callee.property : call.callee;
        const path = describeCycle(cycle);
        const others = describeOthers(group);
        if (call.pending) {
          const work = describeWork(file, call.pending, call.node);
          context.report({ node, messageId: "nonTail", data: { cycle: path, others, work, note }, suggest });
        } else if (nonTailCaller) {
          const data = {
            cycle: path,
            others,
            caller: nameOf(nonTailCaller),
            file: basename(nonTailCaller.fileName ?? ""),
            note,
          };
          context.report({ node, messageId: "nonTailElsewhere", data, suggest });
        } else context.report({ node, messageId: "tail", data: { cycle: path, others, note }, suggest });
      }
    }),
});
