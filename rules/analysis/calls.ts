// From the mentions of a function to the calls that run it on the caller's stack.
import type { TSESTree } from "@typescript-eslint/utils";
import { AST, contains, dottedName, isWriteTarget, memberName, parentOf, withWrappers, type Node } from "./ast.ts";
import { textOf, type File } from "./file.ts";
import { invocationOf, type Invocation } from "./invocations.ts";
import { routeTo, type MemberRoute } from "./members.ts";
import { mentionAt } from "./offsets.ts";
import { positionOf, type Position } from "./position.ts";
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
  return invocation && position && { ...invocation, ...position, callee, route, isWrapped };
}

/** The accesses to a property inside a function. A search of the text spares nearly every method a walk of its tree. */
function accessesTo(file: File, name: string, fn: Node): TSESTree.MemberExpression[] {
  const text = textOf(file, fn);
  const accesses = new Set<TSESTree.MemberExpression>();
  for (let at = name ? text.indexOf(name) : -1; at >= 0; at = text.indexOf(name, at + name.length)) {
    let before = at - 1;
    while (before > 0 && text.charAt(before) <= " ") before--;
    if (!`."'\`/`.includes(text.charAt(before)) || /[\w$]/.test(text.charAt(at + name.length))) continue;
    const mention = mentionAt(file, fn.range[0] + at, fn);
    const access = mention.type === AST.TemplateElement ? parentOf(mention.parent) : mention;
    if (access.type === AST.MemberExpression && memberName(access) === name) accesses.add(access);
  }
  return [...accesses];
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
