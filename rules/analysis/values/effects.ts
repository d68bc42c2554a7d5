import type { TSESTree } from "@typescript-eslint/utils";
import {
  AST,
  contains,
  isFunction,
  isStatement,
  isTypeWrapper,
  isUsing,
  memberName,
  parentOf,
  type Node,
} from "../syntax/ast.ts";
import { cached } from "../cache.ts";
import { isDataProperty } from "../typescript/checker.ts";
import { annotationOf, declaredType, propertiesOf } from "../typescript/declared-types.ts";
import { isUndefined } from "./definedness.ts";
import { perFile, type File } from "../file.ts";
import { builtInName, exactKind, isComparison, isPrimitive, kindOf, mayBeMissing, pureCallKind } from "./kinds.ts";
import type { Recursion } from "../recursion/recursion.ts";
import { routinesIn } from "../recursion/routines.ts";
import { isImport, isReassigned, variableOf } from "../syntax/scope.ts";
import { walk } from "../syntax/walk.ts";

/** The most that evaluating an expression can do. Each level includes those before it. */
export enum Effect {
  /** The same value whenever this call of the function evaluates it. */
  None,
  /** Depends on state that can change. */
  Reads,
  Throws,
  /** Changes state, or runs code that might. */
  Writes,
}

const worst = (a: Effect, b: Effect): Effect => (a > b ? a : b);

const CONSTANT_GLOBALS =
  /^(undefined|NaN|Infinity|parse(Int|Float)|is(NaN|Finite)|Array|BigInt|Boolean|Date|JSON|Math|Number|Object|Promise|Reflect|RegExp|String|Symbol|(Weak)?(Map|Set)|(Range|Reference|Syntax|Type)?Error)$/;

const getterNames = perFile(
  (file) => new Set(routinesIn(file).map(({ member }) => (member?.accessor === "get" ? member.name : undefined))),
);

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
  if (computed && !isPrimitive(file, property)) return Effect.Writes;
  const least = !optional && mayBeMissing(file, object) ? Effect.Throws : Effect.None;
  const owner = kindOf(file, object);
  if (owner) return owner === "array" ? worst(least, Effect.Reads) : least;
  const name = memberName(node);
  if (name === undefined || getterNames(file).has(name)) return Effect.Writes;
  if (property.type === AST.PrivateIdentifier) {
    return object.type === AST.ThisExpression || file.isTypeScript ? worst(least, Effect.Reads) : Effect.Throws;
  }
  if (!file.isTypeScript) return Effect.Writes;
  const declared = declaredType(file, object);
  const properties = declared ? propertiesOf(file, declared, name) : [];
  const isData =
    properties.length > 0 && properties.every((member) => annotationOf(member.node) ?? "value" in member.node);
  return isData || isDataProperty(file, property) ? worst(least, Effect.Reads) : Effect.Writes;
}

function operatorEffect(file: File, operator: string, operands: Node[]): Effect {
  if (/^([=!]==|!|typeof|void)$/.test(operator)) return Effect.None;
  const isNull = (node: Node): boolean => (node.type === AST.Literal && node.raw === "null") || isUndefined(file, node);
  if (/^[=!]=$/.test(operator) && operands.some(isNull)) return Effect.None;
  if (/^(in|instanceof|delete)$/.test(operator)) return Effect.Writes;
  if (!operands.every((operand) => isPrimitive(file, operand))) return Effect.Writes;
  if (isComparison(operator) || operands.every((operand) => kindOf(file, operand) !== "bigint")) return Effect.None;
  const isSafe = /^[-+*&|^~]$/.test(operator) && operands.every((operand) => exactKind(file, operand) === "bigint");
  return isSafe && (operator !== "+" || operands.length === 2) ? Effect.None : Effect.Throws;
}

function callEffect(file: File, node: TSESTree.CallExpression): Effect {
  const name = builtInName(file, node.callee) ?? "";
  if (/^(Array\.isArray|Boolean|Object\.is|Number\.is\w+)$/.test(name)) return Effect.None;
  if (!pureCallKind(file, node) || /^(Math\.random|Object\.|Array\.)/.test(name)) return Effect.Writes;
  if (!node.arguments.every((argument) => isPrimitive(file, argument))) return Effect.Writes;
  if (name === "String" || name === "Number") return Effect.None;
  const mayThrow = name === "BigInt" || node.arguments.some((argument) => kindOf(file, argument) === "bigint");
  return mayThrow ? Effect.Throws : Effect.None;
}

function iterationEffect(file: File, source: Node): Effect {
  const kind = kindOf(file, source);
  if (kind !== "array" && kind !== "string") return Effect.Writes;
  return mayBeMissing(file, source) ? Effect.Throws : Effect.Reads;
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
      return node.expressions.every((piece) => isPrimitive(file, piece)) ? Effect.None : Effect.Writes;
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
      return node.parent.type === AST.ObjectExpression ? Effect.Writes : iterationEffect(file, node.argument);
    case AST.ForOfStatement:
      return iterationEffect(file, node.right);
    case AST.Property:
      return node.computed && !isPrimitive(file, node.key) ? Effect.Writes : Effect.None;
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
  return (a === Effect.Reads || b === Effect.Reads) && worst(a, b) <= Effect.Throws;
}

/** Whether the recursion changes nothing, so that a read gives the same value before and after a recursive call. */
const isQuiet = cached(({ file, routine, calls }: Recursion): boolean => {
  const isPartOfCall = (node: Node): boolean =>
    calls.some((call) => call.node === node || (call.route !== "receiver" && contains(call.callee, node)));
  const { body, params } = routine.node;
  const defaults = params.map((param) => (param.type === AST.AssignmentPattern ? [param.left, param.right] : [param]));
  return [body, ...defaults.flat()].every((part) => effectOf(file, part, isPartOfCall) < Effect.Writes);
});

/** Whether an expression that runs after a recursive call can run before it instead. */
export function canRunEarly(recursion: Recursion, node: Node): boolean {
  const effect = effectOf(recursion.file, node);
  return effect === Effect.None || (effect === Effect.Reads && isQuiet(recursion));
}
