// Where each parameter that changes lives while the loop runs.
import type { TSESTree } from "@typescript-eslint/utils";
import { cleanupAround } from "../../../analysis/flow/position.ts";
import { returnsIn } from "../../../analysis/flow/returns.ts";
import { CALLBACK_METHODS } from "../../../analysis/recursion/callbacks.ts";
import { invocationOf } from "../../../analysis/recursion/invocations.ts";
import type { Recursion } from "../../../analysis/recursion/recursion.ts";
import {
  AST,
  closest,
  contains,
  indexFrom,
  isClass,
  isFunction,
  type FunctionNode,
  type Node,
} from "../../../analysis/syntax/ast.ts";
import { frameOf, isInClosure } from "../../../analysis/syntax/frame.ts";
import { methodCallOf } from "../../../analysis/syntax/parts.ts";
import { isDeclaredIn, isReassigned, usesOfIn } from "../../../analysis/syntax/scope.ts";
import { nodesOfType } from "../../../analysis/syntax/walk.ts";
import { isChecked } from "../../../analysis/typescript/checker.ts";
import { isObjectType, presentAlternativesOf } from "../../../analysis/typescript/declared-types.ts";
import { needsContext } from "../../../analysis/typescript/inference.ts";
import { isNarrowedIn, narrowsAsConstant } from "../../../analysis/typescript/narrowing.ts";
import { isOnTop } from "../../../analysis/values/checks.ts";
import { excludesUndefined, isSurelyDefined } from "../../../analysis/values/definedness.ts";
import { isList, isPrimitive } from "../../../analysis/values/kinds.ts";
import { argumentFor, movesThis, type Parameter } from "../../../analysis/values/parameters.ts";
import { Draft } from "../../text/draft.ts";
import type { Names } from "../../text/names.ts";
import { isKeywordType, nameWhole, parameterType, patternSpan } from "../../text/signature.ts";
import type { Span } from "../../text/spans.ts";
import { renameThis } from "../receiver.ts";
import { currentNames } from "../vocabulary.ts";
import type { Body, LoopPlan } from "./loop.ts";

export interface Keeping {
  /** The parameter's own type does not fit its later values, so a new variable takes them. */
  readonly hasStandIn: boolean;
  /** Each level needs a variable of its own, as each call had. */
  readonly isCopied: boolean;
}

export interface Slot {
  /** The variable that a jump assigns. */
  readonly target: string;
  readonly type: string | undefined;
  /** Whether code that mentions the parameter sees the assignment. */
  isReadBy(node: Node): boolean;
}

export interface Slots {
  readonly ofParameter: ReadonlyMap<Parameter, Slot>;
  readonly receiver: Slot | undefined;
  readonly beforeLoop: string[];
}

/** Whether a closure can still use the variable once its level is over. A callback that an array runs at once cannot. */
function isOutlived({ file, routine }: Recursion, use: Node): boolean {
  const endsWithItsCall = (fn: FunctionNode): boolean => {
    const invocation = fn.async || fn.generator || fn.id ? undefined : invocationOf(file, fn);
    const method = invocation?.form === "per-element" ? methodCallOf(invocation.node) : undefined;
    const known = method && CALLBACK_METHODS.get(method.name);
    return known !== undefined && method !== undefined && (!known.mayBeLazy || isList(file, method.object));
  };
  const holder = closest(
    use,
    (node) => node === routine.node || isClass(node) || (isFunction(node) && !endsWithItsCall(node)),
  );
  return holder !== routine.node;
}

export function keepingOf(recursion: Recursion, body: Body, parameter: Parameter): Keeping {
  const { file, routine, calls } = recursion;
  const { node: fn } = routine;
  const { variable, type, fallback, bound } = parameter;
  if (!variable) return { hasStandIn: false, isCopied: true };
  const uses = usesOfIn(variable, fn.body).filter((use) => !body.isMoved(use));
  // Nothing is assigned after the level that returns.
  const isInExit = (use: Node): boolean => {
    const returns = returnsIn(fn, file);
    const exit = returns[indexFrom(returns, use.range[0] + 1) - 1];
    return exit !== undefined && contains(exit, use) && !body.jumps.within(exit) && !cleanupAround(file, exit);
  };
  const losesType =
    (uses.some((use) => isInClosure(fn, use)) && isNarrowedIn(file, fn, variable)) ||
    (isChecked(file) && narrowsAsConstant(file, fn, variable)) ||
    // With no annotation to give a temporary, only the variable itself can give a literal its type.
    (file.isTypeScript &&
      !type &&
      !(fallback && isPrimitive(file, fallback)) &&
      calls.some((call) => needsContext(file, argumentFor(recursion, call, parameter) ?? call.callee)));
  // A default narrows `undefined` away on entry, which an assignment in a loop undoes.
  const isNarrowedOnEntry =
    file.isTypeScript &&
    fallback !== undefined &&
    (type ? !excludesUndefined(file, { node: type }) : !isSurelyDefined(file, fallback));
  return {
    hasStandIn: bound !== undefined || isNarrowedOnEntry,
    isCopied: losesType || uses.some((use) => isOutlived(recursion, use) && !isInExit(use)),
  };
}

/** Whether each level needs its own stand-in for `this`. A test of `this.field` in a constant narrows only a constant. */
export function copiesThis({ file, routine, calls }: Recursion): boolean {
  if (!movesThis(calls)) return false;
  const storesTest = ({ init }: TSESTree.VariableDeclarator): boolean =>
    init?.type === AST.BinaryExpression || init?.type === AST.LogicalExpression || init?.type === AST.UnaryExpression;
  return (
    frameOf(routine.node, file).thisUses.some((use) => isInClosure(routine.node, use)) ||
    (file.isTypeScript && nodesOfType(file, routine.node, AST.VariableDeclarator).some(storesTest))
  );
}

function receiverSlot(draft: Draft, names: Names, { recursion, receiverType: type }: LoopPlan): Slot {
  const { thisUses } = frameOf(recursion.routine.node, draft.file);
  const target = names.take("current", "self", "receiver");
  renameThis(draft, recursion, target);
  return { target, type, isReadBy: (node) => !copiesThis(recursion) && thisUses.some((use) => contains(node, use)) };
}

/** Names the variables that the jumps assign, and has the code use them. */
export function slotsFor(draft: Draft, names: Names, plan: LoopPlan): Slots {
  const { recursion, keepings } = plan;
  const { file, routine, calls } = recursion;
  const ofParameter = new Map<Parameter, Slot>();
  const receiver = movesThis(calls) ? receiverSlot(draft, names, plan) : undefined;
  const beforeLoop = receiver ? [draft.declaring("let", receiver.target, receiver.type, "this")] : [];
  for (const [parameter, { hasStandIn, isCopied }] of keepings) {
    const { variable } = parameter;
    const type = parameterType(file, parameter);
    let target = variable?.name ?? nameWhole(draft, names, parameter);
    if (variable && hasStandIn) {
      target = names.take(...currentNames(variable, keepings.size));
      // Without an annotation, `let` would widen literal types.
      const isInferred = !parameter.type || presentAlternativesOf(file, { node: parameter.type }).every(isObjectType);
      beforeLoop.push(
        draft.declaring(
          "let",
          target,
          parameter.bound ? type : isInferred ? undefined : `typeof ${variable.name}`,
          variable.name,
        ),
      );
      const uses = usesOfIn(variable, routine.node.body).filter((use) => !isOnTop(recursion, use));
      for (const use of uses) draft.rename(use, target);
    }
    const isReadBy = (node: Node): boolean =>
      !isCopied && variable !== undefined && usesOfIn(variable, node).length > 0;
    ofParameter.set(parameter, { target, type, isReadBy });
  }
  return { ofParameter, receiver, beforeLoop };
}

/** The declarations that give each level its own variables. Has the code in the region use them. */
export function copiesFor(draft: Draft, names: Names, plan: LoopPlan, slots: Slots, region: Span): string[] {
  const { recursion, keepings } = plan;
  const { file, routine } = recursion;
  const lines: string[] = [];
  if (slots.receiver && copiesThis(recursion)) {
    const name = names.take("self", "receiver");
    lines.push(draft.declaring("const", name, slots.receiver.type, slots.receiver.target));
    renameThis(draft, recursion, name);
  }
  for (const [parameter, { target, type }] of slots.ofParameter) {
    const { variable } = parameter;
    if (!keepings.get(parameter)?.isCopied) continue;
    const uses = variable ? usesOfIn(variable, region) : [];
    if (!variable) {
      const bound = routine.scope.variables.filter((own) => isDeclaredIn(own, parameter.target));
      const pattern = new Draft(file, routine.node).text(patternSpan(file, parameter));
      lines.push(draft.declaring(bound.some(isReassigned) ? "let" : "const", pattern, undefined, target));
    } else if (uses.length > 0) {
      const name = names.take(...currentNames(variable, keepings.size));
      const isAssigned = isReassigned(variable);
      lines.push(
        draft.declaring(
          isAssigned ? "let" : "const",
          name,
          isAssigned && !isKeywordType(type) ? type : undefined,
          target,
        ),
      );
      for (const use of uses) draft.rename(use, name);
    }
  }
  return lines;
}
