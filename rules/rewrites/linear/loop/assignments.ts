// Orders the assignments of a jump so that they act as one, with as few temporaries as that allows.
import { AST, type Node } from "../../../analysis/syntax/ast.ts";
import { commute, Effect } from "../../../analysis/values/effects.ts";
import type { Draft } from "../../text/draft.ts";
import { capitalised, type Names } from "../../text/names.ts";
import type { Slot } from "./variables.ts";

/** One evaluation that the call made, in the call's order. */
export interface Evaluation {
  /** The user's code in it. */
  readonly nodes: readonly Node[];
  readonly effect: Effect;
  /** The statements, if they assign no slot. */
  readonly lines?: readonly string[];
  readonly assigns?: {
    readonly slot: Slot;
    readonly code: string;
    /** A shorter statement for the same, such as `n -= 1`. */
    readonly inPlace?: string | undefined;
    /** The annotation that a temporary needs, to give the value the same context as the parameter did. */
    readonly type?: string | undefined;
  };
}

export function inOrder(draft: Draft, names: Names, evaluations: readonly Evaluation[]): string[] {
  const lines: string[] = [];
  const waiting = [...evaluations];
  const mayGoFirst = (item: Evaluation): boolean =>
    waiting.slice(0, waiting.indexOf(item)).every((earlier) => commute(earlier.effect, item.effect));
  const isStillRead = (item: Evaluation): boolean =>
    waiting.some((other) => other !== item && other.nodes.some((node) => item.assigns?.slot.isReadBy(node)));
  while (waiting.length > 0) {
    const ready = waiting.filter(mayGoFirst);
    const free = ready.find((item) => !isStillRead(item));
    // In a cycle, `const nextB = a % b` reads better than a second name for a plain variable.
    const blocked = ready.filter(({ nodes, assigns }) => assigns && nodes.length > 0);
    const item =
      free ?? blocked.find(({ assigns, nodes }) => assigns && nodes[0]?.type !== AST.Identifier) ?? blocked[0];
    if (!item) break;
    waiting.splice(waiting.indexOf(item), 1);
    if (!item.assigns) lines.push(...(item.lines ?? []));
    else if (free)
      lines.push(draft.statement(item.assigns.inPlace ?? `${item.assigns.slot.target} = ${item.assigns.code}`));
    else {
      const { slot, code, type } = item.assigns;
      const name = names.take(`next${capitalised(slot.target)}`);
      lines.push(draft.declaring("const", name, type, code));
      waiting.push({ nodes: [], effect: Effect.None, assigns: { slot, code: name } });
    }
  }
  return lines;
}
