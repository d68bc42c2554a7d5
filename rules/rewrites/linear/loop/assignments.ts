// Orders the assignments of a jump so that they act as one, with as few temporaries as that allows.
import type { TSESTree } from "@typescript-eslint/utils";
import { AST, type Node } from "../../../analysis/syntax/ast.ts";
import { commute, Effect } from "../../../analysis/values/effects.ts";
import { argumentFor, isDefinedAgain, parametersOf } from "../../../analysis/values/parameters.ts";
import type { Draft } from "../../text/draft.ts";
import { capitalised, type Names } from "../../text/names.ts";
import { Precedence } from "../../text/precedence.ts";
import type { LoopPlan } from "./loop.ts";
import type { Slot, Slots } from "./variables.ts";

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

/** `node = test ? a : b`, for a choice between two calls that give the one changing parameter a plain value. */
export function choiceOf(
  draft: Draft,
  { recursion, jumps }: LoopPlan,
  { ofParameter, receiver }: Slots,
  { test, consequent, alternate }: TSESTree.ConditionalExpression,
): string | undefined {
  const [only, other] = ofParameter;
  if (!only || other || receiver) return undefined;
  const [parameter, { target }] = only;
  const { length } = parametersOf(recursion.routine.node, draft.file);
  const [first, second] = [consequent, alternate].map((arm) => {
    const call = jumps.calls.get(arm);
    const value = call?.args && call.args.length <= length ? argumentFor(recursion, call, parameter) : undefined;
    return value && isDefinedAgain(recursion, parameter, value) ? draft.operand(value) : undefined;
  });
  if (first === undefined || second === undefined) return undefined;
  const code = `${target} = ${draft.operand(test, Precedence.Or)} ? ${first} : ${second}`;
  return draft.fits(code) ? draft.statement(code) : undefined;
}
