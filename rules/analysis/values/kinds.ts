// What kind of value an expression has, from its form, from annotations and, last, from the type checker.
import type { TSESTree } from "@typescript-eslint/utils";
import { cached } from "../cache.ts";
import { type File } from "../file.ts";
import { flowOf } from "../flow/paths.ts";
import { resultValuesOf } from "../flow/returns.ts";
import { recursionsByNode } from "../recursion/recursion.ts";
import { membersByName } from "../recursion/routines.ts";
import {
  AST,
  dottedName,
  isFunction,
  isTypeWrapper,
  memberName,
  parentOf,
  type FunctionNode,
  type Node,
} from "../syntax/ast.ts";
import { methodCallOf } from "../syntax/parts.ts";
import {
  constantValue,
  functionHeldBy,
  isImport,
  valueDefinitions,
  variableOf,
  type Variable,
} from "../syntax/scope.ts";
import { checkedKind, type CheckedKind } from "../typescript/checker.ts";
import {
  alternativesOf,
  declaredResult,
  declaredType,
  elementOf,
  isNullish,
  presentAlternativesOf,
  propertiesOf,
  type Declared,
} from "../typescript/declared-types.ts";
import { evidenceAbout } from "./evidence.ts";
import { exactKind, mayBeMissing } from "./missing.ts";

export type Kind = CheckedKind;

const KEYWORDS: Partial<Record<AST, Kind>> = {
  [AST.TSBigIntKeyword]: "bigint",
  [AST.TSBooleanKeyword]: "boolean",
  [AST.TSNumberKeyword]: "number",
  [AST.TSStringKeyword]: "string",
  [AST.TSTemplateLiteralType]: "string",
  [AST.TSTupleType]: "array",
  [AST.TSTypePredicate]: "boolean",
};

const BUILT_INS: [RegExp, Kind][] = [
  [/^(Math\.\w+|Number|(Number\.)?parse(Int|Float))$/, "number"],
  [/^String(\.fromCharCode)?$/, "string"],
  [/^BigInt$/, "bigint"],
  [/^(Boolean|Array\.isArray|Object\.is|(Number\.)?is(NaN|Finite|Integer|SafeInteger))$/, "boolean"],
  [/^(Array\.from|Object\.(keys|values|entries))$/, "array"],
];

/** Methods of strings and arrays that change nothing, with the kind of their result. "own" is that of the receiver. */
const PURE_METHODS: [RegExp, Kind | "element" | "own"][] = [
  [/^(charAt|repeat|pad(Start|End)|substr(ing)?|to(Lower|Upper)Case|trim(Start|End)?)$/, "string"],
  [/^(charCodeAt|indexOf|lastIndexOf)$/, "number"],
  [/^(includes|startsWith|endsWith)$/, "boolean"],
  [/^(concat|slice)$/, "own"],
  [/^split$/, "array"],
  [/^at$/, "element"],
];

export const isComparison = (operator: string): boolean => /^([=!]==?|[<>]=?|in|instanceof)$/.test(operator);

function common(kinds: (Kind | undefined)[]): Kind | undefined {
  return kinds.every((kind) => kind === kinds[0]) ? kinds[0] : undefined;
}

export function kindOfType(file: File, type: Declared | undefined): Kind | undefined {
  const kindOfPart = (part: Declared): Kind | undefined => {
    if (part.node.type === AST.TSLiteralType) return kindOf(file, part.node.literal);
    return elementOf(part) ? "array" : KEYWORDS[part.node.type];
  };
  return type && common(alternativesOf(file, type).map(kindOfPart));
}

/** The name of the built-in function that a callee is, such as `Math.max`. */
export function builtInName(file: File, callee: Node): string | undefined {
  const root = callee.type === AST.MemberExpression ? callee.object : callee;
  return root.type === AST.Identifier && !variableOf(file, root) ? dottedName(callee) : undefined;
}

/** What a call gives, if it is to a built-in that changes nothing. A receiver of unknown type counts as a list. */
export function pureCallResult(file: File, call: TSESTree.CallExpression): Kind | "unknown" | undefined {
  const method = methodCallOf(call);
  const name = builtInName(file, call.callee);
  if (name !== undefined || !method) return BUILT_INS.find(([pattern]) => pattern.test(name ?? ""))?.[1];
  const result = PURE_METHODS.find(([pattern]) => pattern.test(method.name))?.[1];
  if (!result) return undefined;
  const receiver = kindOf(file, method.object);
  if (receiver) return result === "own" ? receiver : result === "element" ? "unknown" : result;
  const variable = variableOf(file, method.object);
  const isForeign =
    (variable && isImport(variable)) ||
    presentAlternativesOf(file, declaredType(file, method.object)).some((type) => !kindOfType(file, type));
  // Only strings have the methods that give a string. Other objects borrow the rest of the names.
  const isTelling = (result === "string" || result === "array" || method.name === "concat") && !isForeign;
  if (membersByName(file).has(method.name) || !(isTelling || isList(file, method.object))) return undefined;
  return result === "own" || result === "element" ? "unknown" : result;
}

/** Whether each of the function's results is evidently `true` or `false`. */
const isPredicate = depthLimited((fn: FunctionNode, file): boolean => {
  if (fn.async || fn.generator || file.isTypeScript || flowOf(file).fallsOff(fn)) return false;
  const values = resultValuesOf(file, fn);
  return values.length > 0 && values.every((value) => exactKind(file, value) === "boolean");
}, false);

export function callKind(file: File, call: TSESTree.CallExpression): Kind | undefined {
  const variable = variableOf(file, call.callee);
  const local = variable?.defs.length === 1 ? (constantValue(variable) ?? variable.defs[0]?.node) : undefined;
  const isParameter = variable?.defs[0]?.type.toString() === "Parameter";
  const callee = recursionsByNode(file).get(call)?.routine.node ?? (isParameter ? undefined : local);
  const result = callee && isFunction(callee) ? declaredResult(file, callee) : undefined;
  if (result) return kindOfType(file, { node: result });
  const held = functionHeldBy(variable);
  if (held && isPredicate(held, file)) return "boolean";
  const pure = pureCallResult(file, call);
  return pure === "unknown" ? undefined : pure;
}

function binaryKind(file: File, { operator, left, right }: TSESTree.BinaryExpression): Kind | undefined {
  if (isComparison(operator)) return "boolean";
  const isText = (operand: Node): boolean => kindOf(file, operand) === "string" && !mayBeMissing(file, operand);
  if (operator === "+" && (isText(right) || isText(left))) return "string";
  const kinds = [kindOf(file, left), kindOf(file, right)];
  // Two missing strings add up to `NaN`.
  if (operator === "+") return kinds[0] === "number" || kinds[0] === "bigint" ? common(kinds) : undefined;
  return kinds.find((kind) => kind === "number" || kind === "bigint");
}

const KEEPS_ITS_KIND = new Set([
  AST.BinaryExpression,
  AST.CallExpression,
  AST.Literal,
  AST.MemberExpression,
  AST.TemplateLiteral,
  AST.UnaryExpression,
]);

function variableKind(file: File, variable: Variable): Kind | undefined {
  const value = constantValue(variable);
  if (value) return kindOf(file, value);
  const name = valueDefinitions(variable)[0]?.name;
  if (!file.isTypeScript || name?.type !== AST.Identifier || name.typeAnnotation) return undefined;
  // TypeScript infers the type from the first value, and holds later ones to it.
  const parent = parentOf(name);
  const isPlainDefault = parent.type === AST.AssignmentPattern && isFunction(parent.parent);
  const first = parent.type === AST.VariableDeclarator ? parent.init : isPlainDefault ? parent.right : null;
  const isContextual =
    isPlainDefault && parent.parent.type !== AST.FunctionDeclaration && !declaresOwnTypes(parent.parent);
  return first && !isContextual && KEEPS_ITS_KIND.has(first.type) ? kindOf(file, first) : undefined;
}

function declaresOwnTypes(fn: Node): boolean {
  const parent = parentOf(fn);
  return parent.type === AST.MethodDefinition || (parent.type === AST.VariableDeclarator && !parent.id.typeAnnotation);
}

/** A class field with no annotation has the type of its first value. */
function fieldKind(file: File, access: TSESTree.MemberExpression): Kind | undefined {
  const owner = access.optional ? undefined : declaredType(file, access.object);
  const [field, other] = owner ? propertiesOf(file, owner, memberName(access) ?? "") : [];
  const isInferred =
    field?.node.type === AST.PropertyDefinition && !other && !field.node.typeAnnotation && !field.node.optional;
  return isInferred && field.node.value?.type === AST.Literal ? kindOf(file, field.node.value) : undefined;
}

function evidentKind(file: File, node: Node): Kind | undefined {
  switch (node.type) {
    case AST.Literal: {
      const type = typeof node.value;
      return type === "number" || type === "string" || type === "bigint" || type === "boolean" ? type : undefined;
    }
    case AST.TemplateLiteral:
      return "string";
    case AST.ArrayExpression:
      return "array";
    case AST.BinaryExpression:
      return binaryKind(file, node);
    case AST.UnaryExpression:
      if (node.operator === "-" || node.operator === "~") {
        const kind = kindOf(file, node.argument);
        return kind && (kind === "bigint" ? kind : kind === "array" ? undefined : "number");
      }
      return ({ "+": "number", "!": "boolean", delete: "boolean", typeof: "string", void: undefined } as const)[
        node.operator
      ];
    case AST.ConditionalExpression:
      return common([kindOf(file, node.consequent), kindOf(file, node.alternate)]);
    case AST.LogicalExpression:
      return common([kindOf(file, node.left), kindOf(file, node.right)]);
    case AST.CallExpression:
      return callKind(file, node);
    case AST.MemberExpression: {
      const name = memberName(node);
      if (name === "length") return isList(file, node.object) ? "number" : undefined;
      if (node.computed && kindOf(file, node.object) === "string" && kindOf(file, node.property) === "number")
        return "string";
      return /^(Math|Number)\.[A-Z_\d]+$/.test(builtInName(file, node) ?? "") ? "number" : fieldKind(file, node);
    }
    case AST.Identifier: {
      const variable = variableOf(file, node);
      const known = evidenceAbout(file, node)?.known;
      if (variable) return known && node.range[0] >= known.from ? known.kind : variableKind(file, variable);
      return node.name === "NaN" || node.name === "Infinity" ? "number" : undefined;
    }
    default:
      return isTypeWrapper(node) ? kindOf(file, node.expression) : undefined;
  }
}

/** Answers about expressions nested deeper than this are "unknown". It also ends circular definitions. */
const MAX_DEPTH = 100;
let depth = 0;

function depthLimited<Key extends Node, Value>(
  compute: (node: Key, file: File) => Value,
  unknown: Value,
): (node: Key, file: File) => Value {
  const known = cached(compute);
  return (node, file) => {
    if (depth >= MAX_DEPTH) return unknown;
    depth++;
    try {
      return known(node, file);
    } finally {
      depth--;
    }
  };
}

const knownKind = depthLimited((node, file): Kind | undefined => {
  const evident = evidentKind(file, node);
  if (evident || !file.declaresTypes) return evident;
  const declared = declaredType(file, node);
  return (
    (declared?.isOptional ? undefined : kindOfType(file, declared)) ??
    (file.isTypeScript ? checkedKind(file, node) : undefined)
  );
}, undefined);

/** The kind that the code declares. An element, such as `xs[i]`, may still be `undefined`. */
export function kindOf(file: File, node: Node): Kind | undefined {
  return knownKind(node, file);
}

/** Whether the value is an array or a string. */
export function isList(file: File, node: Node): boolean {
  const kind = kindOf(file, node);
  return kind ? kind === "array" || kind === "string" : evidenceAbout(file, node)?.isList === true;
}

/** The `length` of an array or a string, which is a small whole number. */
export function isLength(file: File, node: Node): boolean {
  return node.type === AST.MemberExpression && memberName(node) === "length" && isList(file, node.object);
}

/** Whether converting the value runs no code. */
export function isPrimitive(file: File, node: Node): boolean {
  const kind = kindOf(file, node);
  if (kind) return kind !== "array";
  if (node.type === AST.BinaryExpression || node.type === AST.UnaryExpression || evidenceAbout(file, node)?.isCounter)
    return true;
  const declared = declaredType(file, node);
  const isPlain = (part: Declared): boolean =>
    isNullish(part) || /^(boolean|number|string)$/.test(kindOfType(file, part) ?? "");
  return declared !== undefined && alternativesOf(file, declared).every(isPlain);
}
