// From the mentions of a function to the calls that run it on the caller's stack.
import type { TSESTree } from "@typescript-eslint/utils";
import {
  AST,
  closest,
  contains,
  dottedName,
  isWriteTarget,
  memberName,
  parentOf,
  withWrappers,
  type Node,
} from "../syntax/ast.ts";
import { textOf, type File } from "../file.ts";
import { isOnSameThis, namesakesIn } from "./cycles/member-targets.ts";
import { invocationOf, isCalledOrPassed, type Invocation } from "./invocations.ts";
import { routeTo, type MemberRoute } from "./members.ts";
import { mayBeUsedAsFunction, namesIn, offsetsIn } from "./names.ts";
import { mentionAt } from "../syntax/offsets.ts";
import { positionOf, type Position } from "../flow/position.ts";
import { constructedBy, type Routine } from "./routines.ts";
import { runsOf, type Run } from "./runs.ts";
import { reachedBy } from "./reached.ts";

export interface Call extends Invocation, Position {
  /** The expression that names the function. */
  readonly callee: Node;
  /** A function that is reached as a value may run on any object, and so goes by "receiver". */
  readonly route: MemberRoute | "variable";
  /** Whether it goes through the routine's wrapper, such as `memoize`. */
  readonly isWrapped: boolean;
  /** Whether the file only hints that this is the function: by a table, an alias, or what a field holds. */
  readonly isInferred: boolean;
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

/** A constructor that hands over to a new instance, as one does that was called without `new`, does so once. */
function handsOver(file: File, { node }: Invocation, { isReturned, isNested }: Position): boolean {
  const choice = closest(node, ({ type }) => type === AST.ConditionalExpression || type === AST.IfStatement);
  const test = choice && "test" in choice && choice.test ? textOf(file, choice.test) : "";
  return !isNested && (isReturned || /\bthis\s+instanceof\b|\bnew\.target\b/.test(test));
}

/** The ways in which a mention runs what it stands for, be that a function or an accessor. */
function runsAt(file: File, mention: Node, { member }: Routine): Run[] {
  if (!member?.accessor) return runsOf(file, mention);
  const invocation = mention.type === AST.MemberExpression && accessorInvocation(mention, member.accessor);
  return invocation ? [{ invocation, callee: mention, path: [] }] : [];
}

/** The call of `target` that a run amounts to, if it is on the caller's stack. Without a route, it is inferred. */
function callOfRun(file: File, caller: Routine, target: Routine, run: Run, known?: Call["route"]): Call | undefined {
  const { callee } = run;
  const { wrapper } = target;
  const isWrapped = wrapper !== undefined && target.node.id?.name !== textOf(file, callee);
  const invocation = isWrapped ? saturated(file, target, run.invocation) : run.invocation;
  const position = invocation && positionOf(file, invocation, caller.node, target.node);
  if (!invocation || !position) return undefined;
  const { node, form, args, receiver } = invocation;
  if (form === "new" ? caller === target && handsOver(file, invocation, position) : constructedBy(target.node)) {
    return undefined;
  }
  // React's `useCallback` gives back the function itself.
  const keepsFrame =
    isWrapped && file.settings.properTailCalls && !textOf(file, wrapper.callee).endsWith("useCallback");
  const pending = position.pending ?? (keepsFrame ? { kind: "wrapper", node: wrapper } : undefined);
  const isOnThis = !known && callee.type === AST.MemberExpression && isOnSameThis(file, caller, callee.object);
  const route = known ?? (isOnThis && !callee.computed ? "this" : "receiver");
  return { node, form, args, receiver, ...position, pending, callee, route, isWrapped, isInferred: !known };
}

/** How a mention inside `caller` that is known to stand for `target` runs it on the caller's stack. */
export function callsAt(file: File, caller: Routine, target: Routine, mention: Node, route: Call["route"]): Call[] {
  return runsAt(file, mention, target).flatMap((run) =>
    run.path.length > 0 ? [] : (callOfRun(file, caller, target, run, run.callee === mention ? route : undefined) ?? []),
  );
}

export interface CallTo {
  readonly target: Routine;
  readonly call: Call;
}

/** The calls that a mention of a property, a table or an alias leads to, among the functions that are wanted. */
export function callsThrough(
  file: File,
  caller: Routine,
  mention: Node,
  isWanted: (target: Routine) => boolean,
  asksTypes: boolean,
  limit = Infinity,
): CallTo[] {
  const calls: CallTo[] = [];
  const add = (target: Routine, run: Run): void => {
    const isPlain = target !== caller && run.callee === mention && run.path.length === 0;
    const route = mention.type === AST.MemberExpression ? "holder" : "variable";
    const call =
      calls.length < limit && isWanted(target) && callOfRun(file, caller, target, run, isPlain ? route : undefined);
    if (call) calls.push({ target, call });
  };
  if (namesIn(file).hasAccessor(mention)) {
    for (const target of reachedBy(file, mention, { caller })) {
      if (target.member?.accessor) for (const run of runsAt(file, mention, target)) add(target, run);
    }
  }
  for (const run of runsOf(file, mention)) {
    const name = run.path.at(-1) ?? memberName(mention);
    if (
      typeof name === "string" &&
      !namesakesIn(file)
        .get(name)
        ?.stores.some(({ routine }) => isWanted(routine))
    )
      continue;
    for (const target of reachedBy(file, mention, { caller, run, asksTypes })) {
      if (!target.member?.accessor) add(target, run);
    }
  }
  return calls;
}

export function selfCalls(file: File, routine: Routine): Call[] {
  const { node, member } = routine;
  const calls: Call[] = [];
  for (const variable of routine.variables) {
    for (const { identifier } of variable.references) {
      if (!contains(node, identifier) || !mayBeUsedAsFunction(identifier)) continue;
      calls.push(...callsAt(file, routine, routine, identifier, "variable"));
    }
  }
  const isOwn = (target: Routine): boolean => target === routine;
  for (const name of namesIn(file).of(routine)) {
    for (const offset of offsetsIn(name, node)) {
      const mention = mentionAt(file, offset, node);
      const isWritten = !member?.accessor && isWriteTarget(mention);
      // The checker is asked only about what runs.
      const asksTypes = member?.accessor !== undefined || isWritten || isCalledOrPassed(mention);
      const route = mention.type === AST.MemberExpression ? routeTo(file, routine, mention, asksTypes) : undefined;
      // A method that replaces itself calls its replacement.
      if (route && isWritten) return calls.filter((call) => call.route === "variable");
      if (route) calls.push(...callsAt(file, routine, routine, mention, route));
      else calls.push(...callsThrough(file, routine, mention, isOwn, false).map(({ call }) => call));
    }
  }
  // Several names can lead to one call. The first is the surest.
  return calls.length < 2 ? calls : [...new Map(calls.reverse().map((call) => [call.callee, call])).values()];
}
