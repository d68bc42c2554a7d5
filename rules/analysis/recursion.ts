import type { TSESTree } from "@typescript-eslint/utils";
import {
  AST,
  bySourceOrder,
  contains,
  dottedName,
  isWriteTarget,
  memberName,
  parentOf,
  withWrappers,
  type Node,
} from "./ast.ts";
import { isEndless } from "./endless.ts";
import { cached, findAll, textOf, type File } from "./file.ts";
import { invocationOf, type Invocation } from "./invocations.ts";
import { routeTo, type MemberRoute } from "./members.ts";
import { positionOf, type Position } from "./position.ts";
import { routinesIn, type Member, type Routine } from "./routines.ts";

export interface Call extends Invocation, Position {
  /** The expression that names the function. */
  readonly callee: Node;
  readonly route: MemberRoute | "variable";
  /** Whether it goes through the routine's wrapper, such as `memoize`. */
  readonly isWrapped: boolean;
}

/** A function that calls itself on its own stack. */
export interface Recursion {
  readonly file: File;
  readonly routine: Routine;
  /** In source order. */
  readonly calls: readonly [Call, ...Call[]];
  /** Decides which rule owns the non-tail calls. */
  readonly shape: "direct" | "endless" | "traversal";
}

function accessorInvocation(access: TSESTree.MemberExpression, accessor: "get" | "set"): Invocation | undefined {
  const parent = parentOf(withWrappers(access));
  const isDeleted = parent.type === AST.UnaryExpression && parent.operator === "delete";
  const isWritten = isWriteTarget(access);
  const isAlsoRead =
    parent.type === AST.UpdateExpression || (parent.type === AST.AssignmentExpression && parent.operator !== "=");
  if (isDeleted || (accessor === "set" ? !isWritten : isWritten && !isAlsoRead)) return undefined;
  const node = accessor === "set" && parent.type === AST.AssignmentExpression ? parent : access;
  return { node, form: "accessor", receiver: access.object };
}

/** A curried function runs only once it has all of its arguments. */
function saturated(file: File, { node, wrapper }: Routine, first: Invocation | undefined): Invocation | undefined {
  if (!wrapper || !/curry/i.test(dottedName(wrapper.callee) ?? "")) return first;
  let missing = node.params.length;
  for (let step = first; step; step = invocationOf(file, step.node)) {
    missing -= step.args?.some(({ type }) => type === AST.SpreadElement) ? missing : (step.args?.length ?? 1);
    if (missing <= 0) return step;
  }
  return undefined;
}

/** How a mention of `target` inside `caller` runs it, if it does so on the caller's stack. */
export function callAt(
  file: File,
  caller: Routine,
  target: Routine,
  callee: Node,
  route: Call["route"],
): Call | undefined {
  const accessor = callee.type === AST.MemberExpression ? target.member?.accessor : undefined;
  const isWrapped =
    target.wrapper !== undefined && !(route === "variable" && target.node.id?.name === textOf(file, callee));
  let invocation = accessor
    ? accessorInvocation(callee as TSESTree.MemberExpression, accessor)
    : invocationOf(file, callee);
  if (isWrapped) invocation = saturated(file, target, invocation);
  const position = invocation && positionOf(file, invocation, caller.node, target.node);
  return invocation && position && { ...invocation, ...position, callee, route, isWrapped };
}

/** A search of the text, which spares nearly every method a walk of its tree. */
function mayMention(text: string, name: string): boolean {
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    if (/[\s."'`/]/.test(text.charAt(at - 1)) && !/[\w$]/.test(text.charAt(at + name.length))) return true;
  }
  return false;
}

function memberCalls(file: File, routine: Routine, { name, accessor }: Member): Call[] {
  if (name === "" || !mayMention(textOf(file, routine.node), name)) return [];
  const calls: Call[] = [];
  const isAccess = (node: Node): node is TSESTree.MemberExpression => memberName(node) === name;
  for (const access of findAll(file, routine.node, isAccess)) {
    // The checker is asked only about what runs.
    if (!accessor && !isWriteTarget(access) && !invocationOf(file, access)) continue;
    const route = routeTo(file, routine, access);
    // A method that replaces itself calls its replacement.
    if (route && !accessor && isWriteTarget(access)) return [];
    const call = route && callAt(file, routine, routine, access, route);
    if (call) calls.push(call);
  }
  return calls;
}

function selfCalls(file: File, routine: Routine): Call[] {
  const calls = routine.member ? memberCalls(file, routine, routine.member) : [];
  for (const variable of routine.variables) {
    for (const { identifier } of variable.references) {
      const call = contains(routine.node, identifier) && callAt(file, routine, routine, identifier, "variable");
      if (call) calls.push(call);
    }
  }
  return calls;
}

const isNonEmpty = (calls: Call[]): calls is [Call, ...Call[]] => calls.length > 0;

export const recursionsIn = cached((file: File): Recursion[] => {
  const recursions: Recursion[] = [];
  for (const routine of routinesIn(file)) {
    const calls = selfCalls(file, routine);
    if (!isNonEmpty(calls)) continue;
    calls.sort((a, b) => bySourceOrder(a.callee, b.callee));
    const repeats = calls.some((call) => call.repeatedBy);
    const shape = isEndless(file, routine, calls) ? "endless" : repeats ? "traversal" : "direct";
    recursions.push({ file, routine, calls, shape });
  }
  return recursions;
});

/** The recursion that each recursive function and each recursive call belongs to. */
export const recursionsByNode = cached((file: File) => {
  const owners = new Map<Node, Recursion>();
  for (const recursion of recursionsIn(file)) {
    for (const { node } of [recursion.routine, ...recursion.calls]) owners.set(node, recursion);
  }
  return owners;
});
