// From the mentions of a function to the calls that run it on the caller's stack.
import type { TSESTree } from "@typescript-eslint/utils";
import { AST, contains, dottedName, isWriteTarget, parentOf, withWrappers, type Node } from "../syntax/ast.ts";
import { textOf, type File } from "../file.ts";
import { invocationOf, type Invocation } from "./invocations.ts";
import { routeTo, type MemberRoute } from "./members.ts";
import { accessesTo } from "../syntax/offsets.ts";
import { positionOf, type Position } from "../flow/position.ts";
import type { Member, Routine } from "./routines.ts";

export interface Call extends Invocation, Position {
  /** The expression that names the function. */
  readonly callee: Node;
  readonly route: MemberRoute | "variable";
  /** Whether it goes through the routine's wrapper, such as `memoize`. */
  readonly isWrapped: boolean;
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
  if (!invocation || !position) return undefined;
  // A second spread in one literal takes the engine's slow path.
  const { node, form, args, receiver } = invocation;
  const { pending, repeatedBy, isReturned, isNested } = position;
  return { node, form, args, receiver, pending, repeatedBy, isReturned, isNested, callee, route, isWrapped };
}

function memberCalls(file: File, routine: Routine, { name, accessor }: Member): Call[] {
  const calls: Call[] = [];
  for (const access of accessesTo(file, name, routine.node)) {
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

export function selfCalls(file: File, routine: Routine): Call[] {
  const calls = routine.member ? memberCalls(file, routine, routine.member) : [];
  for (const variable of routine.variables) {
    for (const { identifier } of variable.references) {
      const call = contains(routine.node, identifier) && callAt(file, routine, routine, identifier, "variable");
      if (call) calls.push(call);
    }
  }
  return calls;
}
