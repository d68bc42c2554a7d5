import type { TSESTree } from "@typescript-eslint/utils";
import { cached } from "../cache.ts";
import type { File } from "../file.ts";
import type { Recursion } from "../recursion/recursion.ts";
import {
  AST,
  isFunction,
  isStatement,
  isTypeWrapper,
  isUsing,
  memberName,
  parentOf,
  type Node,
} from "../syntax/ast.ts";
import { methodCallOf } from "../syntax/parts.ts";
import { isImport, isReassigned, usesOfIn, variableOf } from "../syntax/scope.ts";
import { findAll, nodesOfType, walk } from "../syntax/walk.ts";
import { isAccessor } from "../typescript/checker.ts";
import { declaredType } from "../typescript/declared-types.ts";
import { isUndefined } from "./definedness.ts";
import { mayRunConversion, mayRunGetter } from "./hooks.ts";
import { builtInName, isComparison, isList, isPrimitive, kindOf, pureCallResult } from "./kinds.ts";
import { exactKind, mayBeMissing } from "./missing.ts";

/** The most that evaluating an expression can do. Each level includes those before it. */
export enum Effect {
  /** The same value whenever this call of the function evaluates it. */
  None,
  /** Depends on state that can change. */
  Reads,
  /** May throw the engine's `TypeError`, for a property of nothing. One such error is as good as another. */
  Fails,
  Throws,
  /** Changes state, or runs code that might. */
  Writes,
}

export const worst = (a: Effect, b: Effect): Effect => (a > b ? a : b);

const CONSTANT_GLOBALS =
  /^(undefined|NaN|Infinity|parse(Int|Float)|is(NaN|Finite)|Array|BigInt|Boolean|Date|JSON|Math|Number|Object|Promise|Reflect|RegExp|String|Symbol|(Weak)?(Map|Set)|(Range|Reference|Syntax|Type)?Error)$/;

/** What it takes to turn the values into primitives. */
export function conversionEffect(file: File, values: readonly Node[]): Effect {
  if (values.every((value) => isPrimitive(file, value))) return Effect.None;
  return mayRunConversion(file) ? Effect.Writes : Effect.Reads;
}

/** Whether the value is there to read from, as far as types and the code show. */
function isPresent(file: File, value: Node): boolean {
  if (value.type === AST.ThisExpression) return true;
  const isKnown = file.isTypeScript || isList(file, value) || declaredType(file, value) !== undefined;
  return isKnown && !mayBeMissing(file, value);
}

function variableEffect(file: File, node: TSESTree.Identifier): Effect {
  const parent = parentOf(node);
  const isName =
    (parent.type === AST.MemberExpression && parent.property === node && !parent.computed) ||
    (parent.type === AST.Property && parent.key === node && !parent.computed && !parent.shorthand) ||
    "label" in parent;
  if (isName) return Effect.None;
  const variable = variableOf(file, node);
  if (variable) return isReassigned(variable) || isImport(variable) ? Effect.Reads : Effect.None;
  const isDeclaration = isFunction(parent) || (parent.type === AST.VariableDeclarator && parent.id === node);
  return isDeclaration || CONSTANT_GLOBALS.test(node.name) ? Effect.None : Effect.Throws;
}

function propertyEffect(file: File, node: TSESTree.MemberExpression): Effect {
  const { object, property, computed, optional } = node;
  if (/^(Math|Number|String|Array|Object)\./.test(builtInName(file, node) ?? "")) return Effect.None;
  const ofKey = conversionEffect(file, computed ? [property] : []);
  const least = worst(ofKey, optional || isPresent(file, object) ? Effect.None : Effect.Fails);
  if (kindOf(file, object) === "string") return least;
  const mayRunCode = !isList(file, object) && (mayRunGetter(file, memberName(node)) || isAccessor(file, property));
  return mayRunCode ? Effect.Writes : worst(least, Effect.Reads);
}

function operatorEffect(file: File, operator: string, operands: Node[]): Effect {
  if (/^([=!]==|!|typeof|void)$/.test(operator)) return Effect.None;
  const isNull = (node: Node): boolean => (node.type === AST.Literal && node.raw === "null") || isUndefined(file, node);
  if (/^[=!]=$/.test(operator) && operands.some(isNull)) return Effect.None;
  if (operator === "delete") return Effect.Writes;
  if (operator === "in" || operator === "instanceof") return mayRunConversion(file) ? Effect.Writes : Effect.Fails;
  const least = conversionEffect(file, operands);
  if (isComparison(operator) || operands.every((operand) => kindOf(file, operand) !== "bigint")) return least;
  const isSafe = /^[-+*&|^~]$/.test(operator) && operands.every((operand) => exactKind(file, operand) === "bigint");
  return isSafe && (operator !== "+" || operands.length === 2) ? least : worst(least, Effect.Throws);
}

function callEffect(file: File, node: TSESTree.CallExpression): Effect {
  const name = builtInName(file, node.callee) ?? "";
  if (/^(Array\.isArray|Boolean|Object\.is|Number\.is\w+)$/.test(name)) return Effect.None;
  if (!pureCallResult(file, node) || /^(Math\.random|Object\.|Array\.)/.test(name)) return Effect.Writes;
  const method = name === "" ? methodCallOf(node) : undefined;
  const least = method?.name === "concat" ? Effect.Reads : conversionEffect(file, node.arguments);
  if (name === "String" || name === "Number") return least;
  const mayThrow =
    name === "BigInt" ||
    /^(repeat|pad)/.test(method?.name ?? "") ||
    node.arguments.some((argument) => kindOf(file, argument) === "bigint");
  return worst(least, mayThrow ? Effect.Throws : method && !isList(file, method.object) ? Effect.Fails : Effect.None);
}

function iterationEffect(file: File, source: Node): Effect {
  if (!isList(file, source)) return Effect.Writes;
  return mayBeMissing(file, source) ? Effect.Fails : Effect.Reads;
}

/** What the node does by itself, apart from evaluating its children. Unlisted syntax may do anything. */
function ownEffect(file: File, node: Node): Effect {
  switch (node.type) {
    case AST.Identifier:
      return variableEffect(file, node);
    case AST.MemberExpression:
      return propertyEffect(file, node);
    case AST.BinaryExpression:
      return operatorEffect(file, node.operator, [node.left, node.right]);
    case AST.UnaryExpression:
      return operatorEffect(file, node.operator, [node.argument]);
    case AST.TemplateLiteral:
      return conversionEffect(file, node.expressions);
    case AST.CallExpression:
      return callEffect(file, node);
    case AST.NewExpression: {
      const name = builtInName(file, node.callee) ?? "";
      const isInert =
        /^(Range|Reference|Syntax|Type)?Error$/.test(name) ||
        (/^(Weak)?(Map|Set)$/.test(name) && node.arguments.length === 0);
      return isInert && node.arguments.every((argument) => isPrimitive(file, argument)) ? Effect.None : Effect.Writes;
    }
    case AST.SpreadElement:
      if (node.parent.type !== AST.ObjectExpression) return iterationEffect(file, node.argument);
      return mayRunGetter(file, undefined) ? Effect.Writes : Effect.Reads;
    case AST.ArrayPattern:
      return node.parent.type === AST.VariableDeclarator && node.parent.init
        ? iterationEffect(file, node.parent.init)
        : Effect.Writes;
    case AST.ObjectPattern:
      return mayRunGetter(file, undefined) ? Effect.Writes : Effect.Fails;
    case AST.ForOfStatement:
      return iterationEffect(file, node.right);
    case AST.Property:
      return conversionEffect(file, node.computed ? [node.key] : []);
    case AST.ThrowStatement:
      return Effect.Throws;
    case AST.VariableDeclaration:
      return isUsing(node) ? Effect.Writes : Effect.None;
    case AST.ForInStatement:
    case AST.WithStatement:
      return Effect.Writes;
    case AST.ArrayExpression:
    case AST.ChainExpression:
    case AST.ConditionalExpression:
    case AST.Literal:
    case AST.LogicalExpression:
    case AST.ObjectExpression:
    case AST.PrivateIdentifier:
    case AST.RestElement:
    case AST.SequenceExpression:
    case AST.SwitchCase:
    case AST.TemplateElement:
    case AST.ThisExpression:
    case AST.VariableDeclarator:
      return Effect.None;
    default:
      return isFunction(node) || isStatement(node) || node.type.startsWith("TS") ? Effect.None : Effect.Writes;
  }
}

/** The effect of a piece of code. Nodes that `isExcused` accepts do nothing themselves, but their children count. */
export function effectOf(file: File, root: Node, isExcused?: (node: Node) => boolean): Effect {
  let effect = Effect.None;
  walk(file, root, (node) => {
    if (effect === Effect.Writes) return false;
    if (!isExcused?.(node)) effect = worst(effect, ownEffect(file, node));
    return !isFunction(node) && (!node.type.startsWith("TS") || isTypeWrapper(node));
  });
  return effect;
}

export function effectOfAll(file: File, nodes: readonly Node[]): Effect {
  return nodes.map((node) => effectOf(file, node)).reduce(worst, Effect.None);
}

/** Whether two evaluations give the same results in either order. */
export function commute(a: Effect, b: Effect): boolean {
  if (a === Effect.None || b === Effect.None) return true;
  return worst(a, b) <= (a === Effect.Reads || b === Effect.Reads ? Effect.Throws : Effect.Fails);
}

/** The most that one level of the recursion does, apart from calling itself and spreading the result. */
const levelEffect = cached(({ file, routine, calls }: Recursion): Effect => {
  const excused = new Set<Node>();
  for (const { node, callee, route } of calls) {
    const stored = parentOf(node);
    const variables = stored.type === AST.VariableDeclarator ? file.source.getDeclaredVariables(stored) : [];
    const results = [node, ...variables.flatMap((variable) => usesOfIn(variable, routine.node))];
    for (const { parent } of results) if (parent?.type === AST.SpreadElement) excused.add(parent);
    for (const part of [node, ...(route === "receiver" ? [] : findAll(file, callee, () => true))]) excused.add(part);
  }
  const { body, params } = routine.node;
  // Each level gets a new array for a rest element, so only the first can run an iterator.
  const defaults = params.flatMap((param) => findAll(file, param, (node) => node.type === AST.AssignmentPattern));
  const hasGetter = params.some(({ type }) => type === AST.ObjectPattern) && mayRunGetter(file, undefined);
  const effects = [body, ...defaults.map(({ right }) => right)].map((part) =>
    effectOf(file, part, (node) => excused.has(node)),
  );
  const hasHandler = nodesOfType(file, routine.node, AST.TryStatement).length > 0;
  return effects.reduce(worst, hasGetter ? Effect.Writes : hasHandler ? Effect.Throws : Effect.None);
});

/** Whether code with this effect gives the same on either side of a recursive call. */
export function canCrossCall(recursion: Recursion, effect: Effect): boolean {
  return effect === Effect.None || (effect <= Effect.Fails && commute(effect, levelEffect(recursion)));
}

export function canRunEarly(recursion: Recursion, node: Node): boolean {
  return canCrossCall(recursion, effectOf(recursion.file, node));
}
