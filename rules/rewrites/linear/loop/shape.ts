// Finds what the loop's header can take: a test, and the steps of counters.
import type { TSESTree } from "@typescript-eslint/utils";
import { commentsWithin, tokensOf } from "../../../analysis/file.ts";
import { flowOf } from "../../../analysis/flow/paths.ts";
import type { Recursion } from "../../../analysis/recursion/recursion.ts";
import {
  AST,
  contains,
  dottedName,
  isFunction,
  isOneLine,
  loopAround,
  statementsIn,
  type Node,
} from "../../../analysis/syntax/ast.ts";
import { isInClosure } from "../../../analysis/syntax/frame.ts";
import { statementsOf } from "../../../analysis/syntax/parts.ts";
import {
  isCaptured,
  isDeclaredIn,
  isReassigned,
  localsOf,
  referencesIn,
  scopeOf,
  usesOfIn,
  variableOf,
} from "../../../analysis/syntax/scope.ts";
import { findAll } from "../../../analysis/syntax/walk.ts";
import { isChecked } from "../../../analysis/typescript/checker.ts";
import { isUnchanging } from "../../../analysis/values/checks.ts";
import { commute, Effect, effectOf, effectOfAll } from "../../../analysis/values/effects.ts";
import {
  argumentFor,
  isDefinedAgain,
  movesThis,
  offsetFrom,
  parametersOf,
  passedTo,
  type Parameter,
} from "../../../analysis/values/parameters.ts";
import { endWithComments, span, type Span } from "../../text/spans.ts";
import type { LoopPlan } from "./loop.ts";
import { copiesThis } from "./variables.ts";

/** Statements, with the stretch of text whose comments belong to them. */
export interface Part {
  readonly statements: readonly Node[];
  readonly region: Span;
}

/** A body, split into what repeats and what follows the last level. */
export interface Split {
  readonly repeated: Part;
  readonly after: Part;
}

/** One that starts with `if`. */
export interface WhileShape extends Split {
  readonly test: Node;
  readonly repeatsIf: boolean;
}

export const partOf = (node: Node): Part => ({ statements: statementsIn(node) ?? [node], region: node });

/** Whether the parts can move into different scopes, with `after` at the function's top level. */
function areSeparable({ file, routine }: Recursion, { repeated, after }: Split, test?: Node): boolean {
  // A type that a comment declares has a scope too.
  if (commentsWithin(file, repeated.region).some(({ value }) => /@(callback|typedef)\b/.test(value))) return false;
  const locals = localsOf(file, routine.node);
  const uses = referencesIn(file, routine.node, routine.node.body);
  return locals.every((variable) => {
    if (isDeclaredIn(variable, repeated.region))
      return variable.references.every(
        ({ identifier }) => contains(repeated.region, identifier) && !(test && contains(test, identifier)),
      );
    if (!isDeclaredIn(variable, after.region)) return true;
    const isNamesake = ({ name }: { name: string }): boolean => name === variable.name;
    return (
      locals.every((other) => !isNamesake(other) || isDeclaredIn(other, after.region)) &&
      uses.every(({ identifier }) => !isNamesake(identifier) || contains(after.region, identifier))
    );
  });
}

export function whileShapeOf({ recursion, jumps }: LoopPlan, { statements, region }: Part): WhileShape | undefined {
  const { file } = recursion;
  const [first, ...others] = statements;
  if (first?.type !== AST.IfStatement || jumps.within(first.test)) return undefined;
  const { test, consequent, alternate } = first;
  if (alternate && others.length > 0) return undefined;
  const cut = endWithComments(file, first);
  const taken = { ...partOf(consequent), region: span(consequent.range[0], alternate ? consequent.range[1] : cut) };
  const otherwise = alternate ? partOf(alternate) : { statements: others, region: span(cut, region.range[1]) };
  const repeatsIf = jumps.within(consequent);
  if (repeatsIf && otherwise.statements.some((node) => jumps.within(node))) return undefined;
  // Without an `else`, a branch that can complete goes on to the statements below it.
  if (!alternate && others.length > 0 && jumps.paths(file).through(consequent).normal) return undefined;
  const shape = { test, repeatsIf, repeated: repeatsIf ? taken : otherwise, after: repeatsIf ? otherwise : taken };
  return areSeparable(recursion, shape, test) ? shape : undefined;
}

/** The next test of a body, if it leaves in the same way as the first, so that one header can take both. */
export function secondShapeOf(plan: LoopPlan, { repeated, after }: WhileShape): WhileShape | undefined {
  const { file } = plan.recursion;
  const second = whileShapeOf(plan, repeated);
  const [exit, other] = [after, second?.after].map((part) =>
    part?.statements.map((node) => tokensOf(file, node)).join(),
  );
  const hasComments = [after, repeated].some(({ region }) => commentsWithin(file, region).length > 0);
  const returns = after.statements[0]?.type === AST.ReturnStatement;
  const isAlike = second && exit === other && returns && !hasComments;
  // A branch that runs off its end does not go on to that exit.
  return isAlike && !plan.jumps.paths(file).throughAll(second.repeated.statements).normal ? second : undefined;
}

const MIN_LINES_AFTER = 6;

export const lineCountOf = (statements: readonly Node[]): number =>
  (statements.at(-1)?.loc.end.line ?? 0) - (statements[0]?.loc.start.line ?? 0);

/** A body of which only the first statements repeat, so that a long rest can stay where it is. */
export function headAndRestOf(
  { recursion, jumps, hasSequel }: LoopPlan,
  { statements, region }: Part,
): Split | undefined {
  const { file } = recursion;
  const end = statements.findLastIndex((node) => jumps.within(node)) + 1;
  const [head, rest] = [statements.slice(0, end), statements.slice(end)];
  const last = head.at(-1);
  const isWorthIt = lineCountOf(rest) >= Math.max(MIN_LINES_AFTER, lineCountOf(head) / 2);
  if (!last || hasSequel || !isWorthIt || !jumps.paths(file).throughAll(head).normal) return undefined;
  const cut = endWithComments(file, last);
  const split = {
    repeated: { statements: head, region: span(region.range[0], cut) },
    after: { statements: rest, region: span(cut, region.range[1]) },
  };
  return areSeparable(recursion, split) ? split : undefined;
}

/** The cases of a `switch` that only go on to the next level, which a loop in front of it can do. */
export interface Peel {
  readonly subject: Node;
  readonly cases: readonly TSESTree.SwitchCase[];
  readonly labels: readonly Node[];
  readonly jump: Node;
}

const MAX_LABELS = 3;

export function peelOf({ recursion, jumps, hasSequel }: LoopPlan, first: Node | undefined): Peel | undefined {
  const { file, calls } = recursion;
  if (first?.type !== AST.SwitchStatement || hasSequel || calls.length > 1) return undefined;
  const { discriminant: subject, cases: all } = first;
  const end = all.findIndex((clause) => jumps.within(clause)) + 1;
  const start = all.findLastIndex(({ consequent }, index) => index < end - 1 && consequent.length > 0) + 1;
  const cases = all.slice(start, end);
  const labels = cases.flatMap(({ test }) => test ?? []);
  const [jump, other] = cases.flatMap(({ consequent }) => consequent).flatMap((node) => partOf(node).statements);
  const value = jump?.type === AST.ReturnStatement ? jump.argument : undefined;
  if (!jump || other || !value || !jumps.calls.has(value) || cases.length === all.length) return undefined;
  const values = new Set(all.map(({ test }) => (test?.type === AST.Literal ? test.value : test && NaN)));
  const region = span((all[start - 1] ?? subject).range[1], all[end]?.range[0] ?? first.range[1]);
  const standsAlone =
    values.size === all.length &&
    !values.has(NaN) &&
    (start === 0 || !flowOf(file).throughAll(all[start - 1]?.consequent ?? []).normal) &&
    commentsWithin(file, region).length === 0;
  const isShort = labels.length === cases.length && labels.length <= MAX_LABELS && dottedName(subject) !== undefined;
  // What the cases declare is in scope in all of them, and would not be in the loop.
  const needsLocals = referencesIn(file, recursion.routine.node, jump).some(
    ({ resolved }) => resolved && isDeclaredIn(resolved, recursion.routine.node.body) && !isDeclaredIn(resolved, jump),
  );
  return standsAlone && isShort && !needsLocals && effectOf(file, subject) <= Effect.Fails
    ? { subject, cases, labels, jump }
    : undefined;
}

/** Whether a test looks for one kind of value. Its opposite, unlike that of a test for the end, is no reason to go on. */
export function isMatch(test: Node): boolean {
  const parts = [test];
  for (const part of parts) if (part.type === AST.LogicalExpression) parts.push(part.left, part.right);
  return parts.every((part) => {
    if (part.type === AST.LogicalExpression) return true;
    if (part.type === AST.CallExpression) return !/done|empty|end|nil|null/i.test(dottedName(part.callee) ?? "");
    if (part.type !== AST.BinaryExpression) return false;
    const isName = part.right.type === AST.Literal && typeof part.right.value === "string" && part.right.value !== "";
    return part.operator === "instanceof" || (isName && part.operator.startsWith("=="));
  });
}

/** Whether all levels can work on the same variables. */
export function sharesVariables({ recursion, keepings }: LoopPlan): boolean {
  return !copiesThis(recursion) && [...keepings.values()].every(({ isCopied }) => !isCopied);
}

/** Whether code can stand outside the loop's body, where the variables that each level copies do not exist. */
export function needsNoCopies({ recursion, keepings, locals }: LoopPlan, parts: readonly Node[]): boolean {
  const { file, routine } = recursion;
  if (copiesThis(recursion) || [...locals.vars.values()].includes("hoisted")) return false;
  return [...keepings].every(([{ variable }, { isCopied }]) => {
    if (!isCopied || !variable) return !isCopied;
    const isPlainUse = (part: Node, use: Node): boolean =>
      !isInClosure(routine.node, use) && !(isChecked(file) && part.type.endsWith("Declaration"));
    return parts.every((part) => usesOfIn(variable, part).every((use) => isPlainUse(part, use)));
  });
}

/** The parameters that every jump steps in the same way, from their own value alone, with that step. */
export function steppedParameters(
  { recursion, keepings }: LoopPlan,
  test: Node | undefined,
  first: Node | undefined,
): Map<Parameter, Node> {
  const { file, routine, calls } = recursion;
  const parameters = parametersOf(routine.node, file);
  const stepped = new Map<Parameter, Node>();
  // A default runs after all arguments, and may read their new values.
  const passesAll = calls.every((call) =>
    parameters.every((parameter) => {
      const value = argumentFor(recursion, call, parameter);
      return value
        ? isDefinedAgain(recursion, parameter, value)
        : !parameter.fallback && !passedTo(parameters, call.args).spreads;
    }),
  );
  for (const [parameter, { isCopied }] of passesAll && !movesThis(calls) ? keepings : []) {
    const { variable } = parameter;
    const values = calls.map((call) => argumentFor(recursion, call, parameter));
    const [step] = values;
    if (!variable || !step || !values.every((value) => value && tokensOf(file, value) === tokensOf(file, step)))
      continue;
    const isCounter = offsetFrom(file, step, variable) !== undefined;
    if (
      !isCounter &&
      (!test || calls.length > 1 || usesOfIn(variable, test).length === 0 || (isCopied && isChecked(file)))
    )
      continue;
    // A header with no test reads well only with the one counter that the loop is about.
    const isMain =
      first?.type === AST.IfStatement
        ? usesOfIn(variable, first.test).length > 0
        : keepings.size === 1 && calls.every(({ isReturned }) => isReturned);
    if ((!test && !isMain) || calls.some(({ node }) => commentsWithin(file, node).length > 0)) continue;
    // TypeScript does not follow a labelled `continue` into the header.
    if (!isCounter && isChecked(file) && calls.some(({ node }) => loopAround(node))) continue;
    const effect = effectOf(file, step);
    const canGoLast = (value: Node | undefined, index: number): boolean =>
      value !== undefined &&
      isUnchanging(recursion, value, (use) => variableOf(file, use) === variable) &&
      commute(effect, effectOfAll(file, calls[index]?.args?.filter(({ range }) => range[0] > value.range[0]) ?? []));
    const isShort = isOneLine(step) && findAll(file, step, isFunction).length === 0;
    if (isShort && !isReassigned(variable) && usesOfIn(variable, step).length > 0 && values.every(canGoLast))
      stepped.set(parameter, step);
  }
  // A header reads well with one step along a chain, and no more.
  const links = [...stepped].filter(([{ variable }, step]) => offsetFrom(file, step, variable) === undefined);
  for (const [parameter] of links.length > 1 ? links : []) stepped.delete(parameter);
  return stepped;
}

/** A `while` loop that starts the body and has all the calls in it. Starting the body again is going round that loop. */
export function ownLoopOf(plan: LoopPlan): TSESTree.WhileStatement | undefined {
  const { recursion, onTop, locals } = plan;
  const [first] = statementsOf(recursion.routine.node);
  const isPlain = onTop.length === 0 && locals.vars.size === 0 && sharesVariables(plan);
  if (!isPlain || first?.type !== AST.WhileStatement) return undefined;
  const outer = scopeOf(recursion.file, recursion.routine.node).variables;
  const hasLocals = outer.some(
    (variable) =>
      isDeclaredIn(variable, recursion.routine.node.body) &&
      (isCaptured(variable) || usesOfIn(variable, first).length > 0),
  );
  return !hasLocals && recursion.calls.every(({ node }) => loopAround(node) === first && contains(first.body, node))
    ? first
    : undefined;
}
