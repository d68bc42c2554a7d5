// What stops every rewrite that turns a call into something else.
import { cached } from "../analysis/cache.ts";
import type { File } from "../analysis/file.ts";
import { droppedCalls } from "../analysis/flow/same-path.ts";
import type { Call } from "../analysis/recursion/calls.ts";
import { dispatchOf } from "../analysis/recursion/dispatch.ts";
import { isOwnThis } from "../analysis/recursion/members.ts";
import { recursionOnlyParameters } from "../analysis/recursion/recursion-only.ts";
import type { Recursion } from "../analysis/recursion/recursion.ts";
import {
  AST,
  closest,
  contains,
  isFunction,
  isStatic,
  memberName,
  unwrap,
  type FunctionNode,
  type Node,
} from "../analysis/syntax/ast.ts";
import { frameOf } from "../analysis/syntax/frame.ts";
import { isDeclaredIn, localsOf, referencesIn } from "../analysis/syntax/scope.ts";
import { findAll, inventoryOf } from "../analysis/syntax/walk.ts";
import { isChecked } from "../analysis/typescript/checker.ts";
import { fitsImplementation, keepsResultType, keepsTypeArguments } from "../analysis/typescript/instantiation.ts";
import { castAround, documentedTypes } from "../analysis/typescript/jsdoc.ts";
import { Effect, effectOf } from "../analysis/values/effects.ts";
import { isConstantDefault, mentionsParameter, movesThis, parametersOf } from "../analysis/values/parameters.ts";
import { Obstacle } from "./outcome.ts";

const MAX_CALLS = 500;
const MAX_DEPTH = 500;

function callsAssertionMethod(file: File, fn: FunctionNode): boolean {
  return localsOf(file, fn).some(({ references }) =>
    references.some(
      ({ identifier: { parent } }) =>
        memberName(parent)?.startsWith("assert") && parent.parent?.parent?.type === AST.ExpressionStatement,
    ),
  );
}

const functionReason = cached((recursion: Recursion): string | undefined => {
  const { file, routine, calls } = recursion;
  const { node: fn } = routine;
  if (file.ecmaVersion <= 5) return "the rewrite needs ES2015 syntax";
  if (calls.length > MAX_CALLS) return `the function has more than ${String(MAX_CALLS)} recursive calls`;
  if (inventoryOf(fn, file).depth > MAX_DEPTH)
    return `the function is nested more than ${String(MAX_DEPTH)} levels deep`;
  const { reflection, hasUntrackedTag } = frameOf(fn, file);
  if (reflection) return `the function uses \`${reflection}\``;
  const isInCast = ({ node }: Call): boolean =>
    closest(node, (outer) => outer === fn || (castAround(file, outer)?.[1] ?? 0) > outer.range[1]) !== fn ||
    castAround(file, node) !== undefined;
  if (!file.isTypeScript && file.declaresTypes && calls.some(isInCast)) return "a JSDoc cast is around the call";
  if (hasUntrackedTag) return "this parser does not tell which variables JSX uses";
  if (file.isTypeScript && callsAssertionMethod(file, fn))
    return "TypeScript accepts an assertion method only on a name whose type is written out";
  return undefined;
});

const parameterReason = cached(({ file, routine: { node: fn } }: Recursion): string | undefined => {
  const patterns: Node[] = [];
  const names = fn.params.flatMap((param) => (param.type === AST.Identifier ? [param.name] : []));
  if (new Set(names).size < names.length) return "two parameters have the same name";
  for (const { node, target, variable, fallback, type, isRest } of parametersOf(fn, file)) {
    if (node.type === AST.Identifier) continue;
    if (findAll(file, node, isFunction).some((closure) => mentionsParameter(file, fn, closure))) {
      return "a default value is a closure over a parameter";
    }
    // A tag is handed one array for each place in the text, and a rewrite repeats the default.
    if (findAll(file, node, (part) => part.type === AST.TaggedTemplateExpression).length > 0)
      return "a default value is a tagged template";
    const later = referencesIn(file, fn, node).filter((use) => use.isRead() || !use.init);
    if (
      later.some(({ resolved }) =>
        fn.params.some((param) => param.range[0] > node.range[0] && resolved && isDeclaredIn(resolved, param)),
      )
    ) {
      return "a default value uses a later parameter";
    }
    if (
      fallback &&
      referencesIn(file, fn, fallback).some((use) => use.isWrite() && mentionsParameter(file, fn, use.identifier))
    ) {
      return "a default value assigns to a parameter";
    }
    // Patterns move into the body, and so behind the defaults that follow them.
    if (fallback && patterns.length > 0 && !isConstantDefault(file, fn, fallback)) {
      return "a default value that is not constant follows a destructured parameter";
    }
    if (variable) continue;
    if (isRest) return "the rest parameter is destructured";
    if (file.isTypeScript && !type) return "a destructured parameter has no type annotation";
    if (isChecked(file) && documentedTypes(fn, file).size > 0)
      return "a destructured parameter has its type from JSDoc";
    patterns.push(target);
  }
  return undefined;
});

function callReason(recursion: Recursion, call: Call): string | undefined {
  const dispatch = dispatchOf(recursion, call);
  if (dispatch) return dispatch;
  if (call.form === "accessor") return "it is an accessor";
  if (call.form === "tag") return "the call is a template tag";
  if (call.form === "call" && !call.args) return "the call's arguments are not written out";
  if (!contains(recursion.routine.node.body, call.node)) return "the call is in a default value";
  return undefined;
}

function keepsThis({ file, routine }: Recursion, { receiver, route }: Call): boolean {
  if (routine.node.type === AST.ArrowFunctionExpression && route !== "receiver") return true;
  return receiver !== undefined && isOwnThis(file, routine, receiver);
}

function receiverReason(recursion: Recursion, calls: readonly Call[]): string | undefined {
  const { file, routine } = recursion;
  const { thisUses, usesSuper } = frameOf(routine.node, file);
  if (movesThis(calls) && thisUses.some((use) => !contains(routine.node.body, use)))
    return "a default value uses `this`";
  for (const call of calls) {
    const { receiver, route, callee } = call;
    if (route === "receiver") {
      const isDirect = callee.type === AST.MemberExpression && receiver === callee.object;
      const isOnClass = routine.member && isStatic(routine.member.definition);
      if (!isDirect || isOnClass || usesSuper || thisUses.length === 0) return "the call runs on another object";
    } else if (!keepsThis(recursion, call)) {
      if (thisUses.length > 0 || usesSuper) return "`this` is not the same in the recursive call";
    }
    const isEvaluated =
      receiver && route !== "receiver" && !contains(callee, receiver) && unwrap(receiver).type !== AST.ThisExpression;
    if (isEvaluated && effectOf(file, receiver) > Effect.Reads) return "the call's receiver has an effect";
  }
  return undefined;
}

/** What stands in the way of rewriting these calls, wherever in the function they are. */
export function obstacleTo(recursion: Recursion, calls: readonly Call[]): Obstacle | undefined {
  let reason = functionReason(recursion);
  for (const call of calls) reason ??= callReason(recursion, call);
  reason ??= parameterReason(recursion) ?? receiverReason(recursion, calls);
  return reason === undefined ? undefined : new Obstacle(reason);
}

export function obstacleInOverloads(recursion: Recursion, calls: readonly Call[]): Obstacle | undefined {
  const fits = (call: Call): boolean => keepsResultType(recursion, call) && fitsImplementation(recursion, call);
  return calls.every(fits) ? undefined : new Obstacle("the call may use another overload");
}

/** What stops a rewrite in which all levels share the first one's signature and type arguments. */
export function obstacleInTypes(recursion: Recursion, calls: readonly Call[]): Obstacle | undefined {
  const areKept = calls.every((call) => keepsTypeArguments(recursion, call));
  return (
    obstacleInOverloads(recursion, calls) ??
    (areKept ? undefined : new Obstacle("the call may use other type arguments"))
  );
}

/** All of these, for a rewrite that needs each call to be a plain one in the function's own body. */
export function obstacleToDirect(recursion: Recursion, calls: readonly Call[]): Obstacle | undefined {
  const isIndirect = calls.some(({ isNested, form }) => isNested || form === "callback" || form === "per-element");
  if (isIndirect) return new Obstacle("the call is inside a callback");
  return obstacleTo(recursion, calls) ?? obstacleInTypes(recursion, calls);
}

export const SEVERAL_CALLS = new Obstacle("the function can make more than one recursive call at a level");

/** A rewrite would keep a bug and end its report. */
export function obstacleInBugs(recursion: Recursion): Obstacle | undefined {
  if (droppedCalls(recursion).length > 0) return new Obstacle("a `return` seems to be missing");
  return recursionOnlyParameters(recursion).length > 0
    ? new Obstacle("a parameter only feeds the recursive call, which looks like a bug")
    : undefined;
}
