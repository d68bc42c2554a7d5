// Recursion that cannot end. It takes any doubt for a way out.
import { cached } from "../cache.ts";
import type { File } from "../file.ts";
import { pathsAround } from "../flow/paths.ts";
import { cleanupAround } from "../flow/position.ts";
import { returnsIn } from "../flow/returns.ts";
import { leadsOnTo } from "../flow/same-path.ts";
import { AST, contains, isFunction, loopAround, type Node } from "../syntax/ast.ts";
import { findAll } from "../syntax/walk.ts";
import type { Call } from "./calls.ts";
import { changesItsGuard, stallAt, type Stall } from "./no-progress.ts";
import type { Recursion } from "./recursion.ts";
import { replacementOf } from "./replacement.ts";
import type { Routine } from "./routines.ts";
import { isCall, mayLeaveThrough } from "./throwing-calls.ts";

export interface Endless {
  readonly call: Call;
  /** Why the call makes no progress. None if every path recurses. */
  readonly stall?: Stall;
}

/** The search for a call that makes no progress reads the function once for each. */
const MAX_CALLS = 20;

/** The nodes of the function that may run in front of one of the calls, or lie around one. */
function earlierThan(file: File, fn: Routine["node"], calls: readonly Call[]): Set<Node> {
  const precedes = (node: Node, { node: call }: Call): boolean =>
    loopAround(call) !== undefined ||
    contains(node, call) ||
    (node.range[0] < call.range[1] && leadsOnTo(file, node, call));
  const isEarlier = (node: Node): boolean => calls.some((call) => precedes(node, call));
  const isPastAll = (node: Node): boolean =>
    calls.every((call) => !loopAround(call.node) && node.range[0] >= call.node.range[1]);
  return new Set(findAll(file, fn, isEarlier, (node) => (node !== fn && isFunction(node)) || isPastAll(node)));
}

/** Whether something in front of the calls may pause the function, or end it by an error. */
function mayStop(file: File, { node: fn, member }: Routine, calls: readonly Call[], earlier: Set<Node>): boolean {
  const runsFirst = (node: Node): boolean => !calls.some((call) => contains(node, call.node));
  const pauses = (node: Node): boolean =>
    node.type === AST.ForOfStatement
      ? node.await
      : (node.type === AST.AwaitExpression || node.type === AST.YieldExpression) && runsFirst(node);
  const nodes = [...earlier];
  // No accessor counts on an error to end its own recursion.
  const others = member?.accessor ? [] : nodes.filter((node) => isCall(node) && runsFirst(node));
  return nodes.some(pauses) || mayLeaveThrough(file, fn, others);
}

const isCertain = ({ form, route, isWrapped, isNested }: Call): boolean =>
  form !== "per-element" && form !== "callback" && route !== "receiver" && !isWrapped && !isNested;

/** Whether every path reaches one of the calls before a `return` or a `throw`. */
export function hasNoBaseCase(file: File, { node }: Routine, all: readonly Call[]): boolean {
  const calls = all.filter(isCertain);
  // Nearly every recursive function has a `return` in front of its first call.
  const first = returnsIn(node, file)[0];
  if (first && calls.every((call) => call.node.range[0] >= first.range[1]) && !cleanupAround(file, first)) return false;
  // `f?.()` is as sure as `f()`, but a path stops looking at the `?.`.
  const hits = calls.flatMap((call) => [call.node, call.form === "accessor" ? call.node : call.callee]);
  const { normal, leaves } = pathsAround(file, hits).through(node.body);
  return !normal && !leaves;
}

export function mayCallReplacement(file: File, routine: Routine, calls: readonly Call[]): boolean {
  return calls.some(({ route }) => route !== "variable") && replacementOf(routine, file) === "written";
}

export const endlessCallOf = cached(({ file, routine, calls }: Recursion): Endless | undefined => {
  const certain = calls.filter(isCertain);
  const [first] = certain;
  if (!first) return undefined;
  // What follows a call that is always made does not matter.
  const always = [[first], certain].find((some) => hasNoBaseCase(file, routine, some));
  if (always)
    return mayStop(file, routine, always, earlierThan(file, routine.node, always)) ? undefined : { call: first };
  for (const call of certain.length > MAX_CALLS ? [] : certain) {
    if (changesItsGuard(file, routine, call)) continue;
    const earlier = earlierThan(file, routine.node, [call]);
    // An error chooses a path without a test.
    if ([...earlier].some((node) => node.type === AST.TryStatement && node.handler)) continue;
    const stall = stallAt(file, routine, call, earlier);
    if (stall && !mayStop(file, routine, [call], earlier) && !mayCallReplacement(file, routine, [call]))
      return { call, stall };
  }
  return undefined;
});
