// `!(a <= b)` is `a > b`, except for `NaN`.
import type { TSESTree } from "@typescript-eslint/utils";
import type { File } from "../file.ts";
import { recursionsByNode, type Recursion } from "../recursion/recursion.ts";
import {
  AST,
  closest,
  contains,
  dottedName,
  isFunction,
  numericValue,
  parentOf,
  withWrappers,
  type Node,
} from "../syntax/ast.ts";
import { operandsOf } from "../syntax/parts.ts";
import { constantValue, functionHeldBy, isReassigned, usesOfIn, variableOf, type Variable } from "../syntax/scope.ts";
import { findAll, nodesOfType } from "../syntax/walk.ts";
import { isUnchanging, statementsOnTop } from "./checks.ts";
import { Effect, effectOf } from "./effects.ts";
import { builtInName, isLength, isList, kindOf } from "./kinds.ts";
import { exactKind, mayBeMissing } from "./missing.ts";
import { argumentFor, changingParameters, offsetFrom, parametersOf, passedTo, type Parameter } from "./parameters.ts";
import { outcomeOf, readingOf } from "./trials.ts";

export function isRelational(node: Node): node is TSESTree.BinaryExpression {
  return node.type === AST.BinaryExpression && /^[<>]=?$/.test(node.operator);
}

/** Whether a guard has ruled out `NaN`, or every first call is in sight and passes a number that is none. */
function startsAsNumber(recursion: Recursion, parameter: Parameter): boolean {
  const { file, routine } = recursion;
  const { variable } = parameter;
  const rejectsNaN = (node: Node): boolean =>
    node.type === AST.IfStatement &&
    operandsOf(node.test, "||").some((test) => variable && outcomeOf(test, readingOf(file, variable), NaN));
  if (statementsOnTop(recursion).some(rejectsNaN)) return true;
  if (routine.member || routine.variables.length === 0 || !closest(routine.node, isFunction)) return false;
  const parameters = parametersOf(routine.node, file);
  return routine.variables
    .flatMap(({ references }) => references)
    .filter((use) => use.isRead() && !contains(routine.node, use.identifier))
    .every(({ identifier }) => {
      const { parent } = identifier;
      if (parent.type !== AST.CallExpression || parent.callee !== identifier) return false;
      const { values, spreads } = passedTo(parameters, parent.arguments);
      const value = values[parameters.indexOf(parameter)] ?? parameter.fallback;
      return !spreads && value !== undefined && isNeverNaN(file, value);
    });
}

function isNeverNaN(file: File, root: Node, isExcused?: (node: Node) => boolean): boolean {
  const nodes = new Set([root]);
  for (const node of nodes) {
    if (
      numericValue(node) !== undefined ||
      isLength(file, node) ||
      exactKind(file, node) === "bigint" ||
      isExcused?.(node)
    )
      continue;
    const isSum = node.type === AST.BinaryExpression && (node.operator === "+" || node.operator === "-");
    const value = constantValue(variableOf(file, node));
    if (isSum) nodes.add(node.left).add(node.right);
    else if (value) nodes.add(value);
    else return false;
  }
  return true;
}

/** Whether a comparison has an opposite that is exact. */
export function isOrdered(file: File, { left, right }: TSESTree.BinaryExpression): boolean {
  const sides = [left, right];
  if (sides.every((side) => isNeverNaN(file, side) || isCounted(file, side))) return true;
  return sides.every((side) => exactKind(file, side) === "string");
}

/** Sums of literals, lengths, and parameters that start as numbers and move by whole steps. */
function isCounted(file: File, side: Node): boolean {
  return isNeverNaN(file, side, (node) => {
    const variable = variableOf(file, node);
    const recursion =
      variable && !isReassigned(variable) ? recursionsByNode(file).get(variable.scope.block) : undefined;
    const parameter = recursion && parametersOf(recursion.routine.node, file).find((own) => own.variable === variable);
    if (!parameter) return false;
    const values = recursion.calls.map((call) => argumentFor(recursion, call, parameter));
    const staysNumber = (value: Node | undefined): boolean =>
      value !== undefined && (variableOf(file, value) === variable || offsetFrom(file, value, variable) !== undefined);
    return values.every(staysNumber) && startsAsNumber(recursion, parameter);
  });
}

/** Whether the value is `NaN` whenever the variable is. */
function passesNaN(file: File, value: Node | undefined, variable: Variable): boolean {
  const nodes = value ? [value] : [];
  for (const node of nodes) {
    if (variableOf(file, node) === variable) return true;
    if (node.type === AST.BinaryExpression && /^[-+*/%]$/.test(node.operator)) nodes.push(node.left, node.right);
    else if (
      node.type === AST.CallExpression &&
      /^Math\.(abs|ceil|floor|round|trunc)$/.test(builtInName(file, node.callee) ?? "")
    )
      nodes.push(...node.arguments.slice(0, 1));
  }
  return false;
}

/** Whether code reads a property of an element that a changing index picks, which fails once there is none. */
export function readsFromElement(recursion: Recursion, part: Node): boolean {
  const { file, routine } = recursion;
  const elements = findAll(
    file,
    part,
    (node) => node.type === AST.MemberExpression && node.computed && !isUnchanging(recursion, node.property),
  );
  return elements.some((element) => {
    const { parent } = withWrappers(element);
    if (parent?.type === AST.VariableDeclarator && parent.id.type !== AST.Identifier) return true;
    const [constant] = parent?.type === AST.VariableDeclarator ? file.source.getDeclaredVariables(parent) : [];
    return (constant ? usesOfIn(constant, routine.node) : [element]).map(withWrappers).some((use) => {
      const user = parentOf(use);
      if (user.type === AST.MemberExpression) return user.object === use && !user.optional;
      return user.type === AST.SpreadElement || (user.type === AST.CallExpression && user.callee === use);
    });
  });
}

function mayThrowOnNaN(file: File, node: Node): boolean {
  if (node.type === AST.BinaryExpression) return kindOf(file, node) === "bigint" && mayBeMissing(file, node);
  if (node.type !== AST.CallExpression && node.type !== AST.NewExpression) return node.type === AST.ThrowStatement;
  const callee = functionHeldBy(variableOf(file, node.callee));
  if (callee) return !recursionsByNode(file).has(node) && nodesOfType(file, callee, AST.ThrowStatement).length > 0;
  return /^(Array|BigInt)$|assert|check|ensure|invariant|validate/i.test(dottedName(node.callee) ?? "");
}

/**
 * Whether `NaN` on either side of the guard only keeps the recursion going for ever, so that a loop may end on it.
 * `repeated` is the code that a level runs when the guard lets it go on, which has no other way out.
 */
export function neverEndsOnNaN(
  recursion: Recursion,
  guard: TSESTree.BinaryExpression,
  repeated: readonly Node[],
): boolean {
  const { file, calls } = recursion;
  const staysNaN = (side: Node): boolean => {
    if (isNeverNaN(file, side) || (isUnchanging(recursion, side) && effectOf(file, side) <= Effect.Fails)) return true;
    const parameter = changingParameters(recursion).find(
      ({ variable }) => variable && variable === variableOf(file, side),
    );
    const variable = parameter?.variable;
    if (!variable || isReassigned(variable)) return false;
    return calls.every((call) => passesNaN(file, argumentFor(recursion, call, parameter), variable));
  };
  // A walk along a chain runs off its end.
  const mayRunOut = (node: Node): boolean => {
    if (node.type !== AST.MemberExpression || node.optional || isList(file, node.object)) return false;
    const isWalked = !file.isTypeScript && !isUnchanging(recursion, node.object);
    return isWalked || (mayBeMissing(file, node.object) && node.object.type !== AST.Identifier);
  };
  const mayThrow = (part: Node): boolean =>
    readsFromElement(recursion, part) ||
    findAll(file, part, (node) => mayThrowOnNaN(file, node) || mayRunOut(node)).length > 0;
  return staysNaN(guard.left) && staysNaN(guard.right) && !repeated.some(mayThrow);
}
