// Judges whether one loop can go down and keep plain values, and a second do the pending work with them.
import { textOf, tokensOf, type File } from "../../../analysis/file.ts";
import { isLast } from "../../../analysis/flow/position.ts";
import { isProcedure, resultValue } from "../../../analysis/flow/returns.ts";
import type { Recursion } from "../../../analysis/recursion/recursion.ts";
import {
  AST,
  contains,
  isFunction,
  isStatement,
  isWriteTarget,
  loopAround,
  takesName,
  unwrap,
  type Node,
} from "../../../analysis/syntax/ast.ts";
import { statementsAfter } from "../../../analysis/syntax/parts.ts";
import { isCaptured, isDeclaredIn, isReassigned, variableOf } from "../../../analysis/syntax/scope.ts";
import { findAll } from "../../../analysis/syntax/walk.ts";
import { isChecked } from "../../../analysis/typescript/checker.ts";
import { declaredResult } from "../../../analysis/typescript/declared-types.ts";
import { fitsResult } from "../../../analysis/typescript/instantiation.ts";
import { isSingleType } from "../../../analysis/typescript/narrowing.ts";
import { isUndefined } from "../../../analysis/values/definedness.ts";
import { movesThis } from "../../../analysis/values/parameters.ts";
import { SEVERAL_CALLS } from "../../obstacles.ts";
import { Obstacle } from "../../outcome.ts";
import { isKeywordType, resultType } from "../../text/signature.ts";
import { Jumps } from "../jumps.ts";
import { planLoop, type LoopPlan } from "../loop/loop.ts";
import { entriesOf, pendingAt, UNCUTTABLE, type Pending } from "./pending.ts";

export interface TwoLoops {
  readonly loop: LoopPlan;
  /** They are all alike. */
  readonly pending: readonly [Pending, ...Pending[]];
  readonly isProcedure: boolean;
  readonly result: string | undefined;
  /** The value of every base case, if it is one that need not be kept. */
  readonly constantBase: Node | undefined;
  /** Whether the work can update one variable for the result in a plain loop, and needs no callback of its own. */
  readonly fitsLoop: boolean;
  /** Whether that variable keeps its first value. */
  readonly handsOn: boolean;
}

const HARD_TO_READ = new Obstacle("two loops would be harder to read than the function");

/** The work's text, with what differs from call to call blanked out. */
function outlineOf(file: File, { root, part, own, shared, operands, variables }: Pending): string {
  const blanks = [part, ...operands.map(({ node }) => node)];
  const tokens = [root, ...own, ...shared].flatMap((node) => file.source.getTokens(node));
  const words = tokens.flatMap((token) => {
    const blank = blanks.find((node) => contains(node, token));
    return blank ? (blank.range[0] === token.range[0] ? [blank === part ? "…" : "_"] : []) : [textOf(file, token)];
  });
  return [...words, ...[...variables.keys()].map(({ name }) => name)].join(" ");
}

/** The statements of the work that belong to the function itself. */
function statementsOfWork(file: File, { root, own, shared }: Pending): Node[] {
  return [root, ...own, ...shared].flatMap((node) => findAll(file, node, isStatement, isFunction));
}

/** In a loop, a `return` becomes `continue`, and a `var` would outlive its level. */
function survivesLoop(file: File, pending: Pending): boolean {
  return statementsOfWork(file, pending).every((node) =>
    node.type === AST.ReturnStatement
      ? !loopAround(node)
      : node.type !== AST.VariableDeclaration || node.kind !== "var",
  );
}

/** Whether the work's results can be stored in a variable, in a loop, and it then does the same. */
function runsInLoop(file: File, pending: Pending): boolean {
  const { root, own, shared, holder } = pending;
  if (!isStatement(root)) return true;
  const endsWithValue = [root, ...own, ...shared].at(-1)?.type === AST.ReturnStatement;
  const staysPlain = statementsOfWork(file, pending).every((node) =>
    node.type === AST.ReturnStatement ? node.argument && !takesName(node.argument) : node.type !== AST.TryStatement,
  );
  const needsOwnVariable = holder && (isCaptured(holder) || (isDeclaredIn(holder, root) && isReassigned(holder)));
  return endsWithValue && staysPlain && survivesLoop(file, pending) && !needsOwnVariable;
}

/** Whether the work hands on the very result that it was given. */
function handsOn(file: File, pending: Pending): boolean {
  const { holder } = pending;
  const returns = statementsOfWork(file, pending).filter(({ type }) => type === AST.ReturnStatement);
  return (
    holder !== undefined &&
    !isReassigned(holder) &&
    returns.every((node) => variableOf(file, resultValue(node) ?? node) === holder)
  );
}

/** A compiler narrows a variable of a union type, and a constant, to what is stored in it. The work may test for more. */
function keepsType({ file, routine }: Recursion, pending: Pending, type: string | undefined): boolean {
  const declared = declaredResult(file, routine.node);
  const isSingle = declared ? isSingleType(file, declared) && type !== "boolean" : isKeywordType(type);
  return !isChecked(file) || (isSingle && !handsOn(file, pending));
}

function obstacleInWork({ file, routine }: Recursion, pending: Pending, isProcedure: boolean): Obstacle | undefined {
  const { root, part } = pending;
  if (isProcedure) {
    const isPlainCall = root.type === AST.ExpressionStatement && unwrap(root.expression) === pending.call.node;
    return isPlainCall && survivesLoop(file, pending) ? undefined : UNCUTTABLE;
  }
  // Each `&&` or `||` that skips the call would become an exit, to finish a chain of tests in a second loop.
  if (part.type === AST.LogicalExpression) return HARD_TO_READ;
  const values = new Jumps(new Map([[pending.call.node, pending.call]])).exitsIn([part]);
  const fits = (value: Node): boolean =>
    fitsResult(
      file,
      routine.node,
      value.type === AST.LogicalExpression && contains(value, pending.call.node) ? value.left : value,
    );
  return values.every(fits)
    ? undefined
    : new Obstacle("the value in the call's place has another type than the result");
}

const MAX_EXITS = 3;
const MAX_STATEMENTS = 14;
const MAX_STATEMENTS_WITH_BREAKS = 9;

function constantBaseOf({ recursion, exits }: LoopPlan): Node | undefined {
  const { file } = recursion;
  const [first] = exits;
  const isConstant = (exit: Node): boolean =>
    exit.type === AST.Literal ||
    isUndefined(file, exit) ||
    (exit.type === AST.ArrayExpression && exit.elements.length === 0);
  return first && exits.every((exit) => isConstant(exit) && tokensOf(file, exit) === tokensOf(file, first))
    ? first
    : undefined;
}

export function planTwoLoops(recursion: Recursion): Obstacle | TwoLoops {
  const { file, routine, calls } = recursion;
  const { node: fn } = routine;
  if (movesThis(calls)) return new Obstacle("the call runs on another object");
  const procedure = isProcedure(fn, file);
  const result = procedure ? undefined : resultType(file, fn);
  if (result instanceof Obstacle) return result;
  const all: Pending[] = [];
  for (const call of calls.filter((own) => !isLast(own))) {
    const pending = pendingAt(recursion, call);
    if (pending instanceof Obstacle) return pending;
    const obstacle = obstacleInWork(recursion, pending, procedure);
    if (obstacle) return obstacle;
    if (
      calls.some(
        (other) =>
          other !== call &&
          [pending.root, ...pending.own, ...pending.shared].some((node) => contains(node, other.node)),
      )
    )
      return SEVERAL_CALLS;
    all.push(pending);
  }
  const [first, ...others] = all;
  if (!first || others.some((other) => outlineOf(file, other) !== outlineOf(file, first)))
    return new Obstacle("the calls leave different work pending");

  const breakAfter = (last: Node): Node[] => {
    const [next] = statementsAfter(last);
    return next?.type === AST.BreakStatement ? [next] : [];
  };
  const moved = all.flatMap(({ own }) => [...own, ...own.slice(-1).flatMap(breakAfter)]);
  const jumps = new Jumps(Jumps.at(calls).calls, new Map(all.map(({ root, part }) => [root, part])));
  const isMoved = (node: Node): boolean =>
    moved.some((statement) => contains(statement, node)) ||
    all.some(
      ({ root, part, operands }) =>
        contains(root, node) &&
        ![part, ...operands.map((operand) => operand.node)].some((kept) => contains(kept, node)),
    );
  const loop = planLoop(recursion, { jumps, hasSequel: true, moved, isMoved });
  if (loop instanceof Obstacle) return loop;
  if (loop.exits.length === 0) return new Obstacle("no base case returns, so the pending work never runs");
  const constantBase = constantBaseOf(loop);
  const exitCount = constantBase ? 1 : loop.exits.length;
  const { length } = findAll(
    file,
    fn.body,
    (node) => isStatement(node) && node.type !== AST.BlockStatement,
    isFunction,
  );
  const isLoop = runsInLoop(file, first) && !loop.exits.some(takesName);
  const isOneValue = !isStatement(first.root) || (first.holder && first.own.length + first.shared.length === 1);
  // With nothing to keep, the second loop only counts, and statements in it would be hard to follow.
  const onlyCounts = entriesOf(first) === 0;
  const fitsLoop = isLoop && (onlyCounts ? Boolean(isOneValue) : keepsType(recursion, first, result));
  if (onlyCounts && !fitsLoop && !procedure) return UNCUTTABLE;
  const isPlain = procedure || (isLoop && ![...first.variables.values()].flat().some(isWriteTarget));
  // Each exit becomes an assignment and a `break`, and a long body is hard to follow once it is cut in two.
  if (exitCount > (isPlain ? MAX_EXITS : 1) || length > (exitCount > 1 ? MAX_STATEMENTS_WITH_BREAKS : MAX_STATEMENTS))
    return HARD_TO_READ;
  return {
    loop,
    pending: [first, ...others],
    isProcedure: procedure,
    result,
    constantBase,
    fitsLoop,
    handsOn: handsOn(file, first),
  };
}
