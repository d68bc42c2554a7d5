// What kind of value an expression has, from its form, from annotations and, last, from the type checker.
import type { TSESTree } from "@typescript-eslint/utils";
import { AST, dottedName, isFunction, isTypeWrapper, memberName, parentOf, type Node } from "../syntax/ast.ts";
import { cached } from "../cache.ts";
import { checkedKind, type CheckedKind } from "../typescript/checker.ts";
import {
  alternativesOf,
  declaredResult,
  declaredType,
  elementOf,
  isNullish,
  propertiesOf,
  type Declared,
} from "../typescript/declared-types.ts";
import type { File } from "../file.ts";
import { recursionsByNode } from "../recursion/recursion.ts";
import { constantValue, valueDefinitions, variableOf, type Variable } from "../syntax/scope.ts";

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

/** Methods that run none of the user's code when their arguments are primitives. */
const PURE_METHODS: [Kind, RegExp, Kind][] = [
  ["string", /^(charAt|slice|substring|to(Lower|Upper)Case|trim(Start|End)?)$/, "string"],
  ["string", /^(charCodeAt|indexOf|lastIndexOf)$/, "number"],
  ["string", /^(includes|startsWith|endsWith)$/, "boolean"],
  ["array", /^slice$/, "array"],
  ["array", /^includes$/, "boolean"],
  ["array", /^indexOf$/, "number"],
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

/** The result of a call to a built-in that has no effect on primitive arguments. */
export function pureCallKind(file: File, { callee }: TSESTree.CallExpression): Kind | undefined {
  const name = builtInName(file, callee);
  if (name !== undefined) return BUILT_INS.find(([pattern]) => pattern.test(name))?.[1];
  const method = memberName(callee) ?? "";
  const candidates = PURE_METHODS.filter(([, pattern]) => pattern.test(method));
  const receiver = candidates.length > 0 && callee.type === AST.MemberExpression && kindOf(file, callee.object);
  return candidates.find(([kind]) => kind === receiver)?.[2];
}

function callKind(file: File, call: TSESTree.CallExpression): Kind | undefined {
  const variable = variableOf(file, call.callee);
  const local = variable?.defs.length === 1 ? (constantValue(variable) ?? variable.defs[0]?.node) : undefined;
  const isParameter = variable?.defs[0]?.type.toString() === "Parameter";
  const callee = recursionsByNode(file).get(call)?.routine.node ?? (isParameter ? undefined : local);
  const result = callee && isFunction(callee) ? declaredResult(file, callee) : undefined;
  return result ? kindOfType(file, { node: result }) : pureCallKind(file, call);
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
  return first && !isContextual && /^(Literal|TemplateLiteral|(Binary|Unary|Call|Member)Expression)$/.test(first.type)
    ? kindOf(file, first)
    : undefined;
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
      const owner = name === "length" || node.computed ? kindOf(file, node.object) : undefined;
      if (name === "length") return owner === "string" || owner === "array" ? "number" : undefined;
      if (owner === "string" && kindOf(file, node.property) === "number") return "string";
      return /^(Math|Number)\.[A-Z_\d]+$/.test(builtInName(file, node) ?? "") ? "number" : fieldKind(file, node);
    }
    case AST.Identifier: {
      const variable = variableOf(file, node);
      if (variable) return variableKind(file, variable);
      return node.name === "NaN" || node.name === "Infinity" ? "number" : undefined;
    }
    default:
      return isTypeWrapper(node) ? kindOf(file, node.expression) : undefined;
  }
}

/** Answers about expressions nested deeper than this are "unknown". It also ends circular definitions. */
const MAX_DEPTH = 100;
let depth = 0;

function depthLimited<Value>(
  compute: (node: Node, file: File) => Value,
  unknown: Value,
): (node: Node, file: File) => Value {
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
  if (evident || !file.isTypeScript) return evident;
  const declared = declaredType(file, node);
  return (declared?.isOptional ? undefined : kindOfType(file, declared)) ?? checkedKind(file, node);
}, undefined);

/** The kind that the code declares. An element, such as `xs[i]`, may still be `undefined`. */
export function kindOf(file: File, node: Node): Kind | undefined {
  return knownKind(node, file);
}

function sourcesOf(file: File, variable: Variable): Node[] | undefined {
  const sources: Node[] = [];
  for (const { name, node } of valueDefinitions(variable)) {
    const parent = parentOf(name);
    if (parent.type === AST.ArrayPattern) return undefined;
    const index = isFunction(node) && parent === node ? (node.params as Node[]).indexOf(name) : -1;
    const skipped =
      isFunction(node) && node.params[0]?.type === AST.Identifier && node.params[0].name === "this" ? 1 : 0;
    for (const { args } of index < 0 ? [] : (recursionsByNode(file).get(node)?.calls ?? [])) {
      const argument = args?.[index - skipped];
      if (argument) sources.push(argument);
    }
  }
  for (const { writeExpr, identifier } of variable.references) {
    if (writeExpr && parentOf(identifier).type !== AST.Property) sources.push(writeExpr);
  }
  return sources;
}

/** Whether the value may be `undefined` although its type says otherwise: it is an element, or asserted with `!`. */
export function mayBeMissing(file: File, root: Node): boolean {
  const seen = new Set([root]);
  for (const node of seen) {
    let sources: Node[] | undefined = [];
    if (node.type === AST.TSNonNullExpression || node.type === AST.SpreadElement) return true;
    if (node.type === AST.MemberExpression && node.computed) return true;
    if (node.type === AST.CallExpression && /^(at|find|get|pop|shift)$/.test(memberName(node.callee) ?? ""))
      return true;
    if (node.type === AST.ConditionalExpression) sources = [node.consequent, node.alternate];
    else if (node.type === AST.LogicalExpression)
      sources = node.operator === "&&" ? [node.left, node.right] : [node.right];
    // A generic function may hand its argument back.
    else if (node.type === AST.CallExpression) sources = callKind(file, node) ? [] : node.arguments;
    // Missing bigints and strings add up to `NaN`.
    else if (node.type === AST.BinaryExpression || node.type === AST.UnaryExpression) {
      const operands = node.type === AST.BinaryExpression ? [node.left, node.right] : [node.argument];
      const hasText = operands.some(
        (operand) => operand.type.endsWith("Literal") && kindOf(file, operand) === "string",
      );
      sources = hasText || /^(boolean|number)$/.test(kindOf(file, node) ?? "") ? [] : operands;
    } else if (node.type === AST.SequenceExpression) sources = node.expressions.slice(-1);
    else if (node.type === AST.AssignmentExpression) sources = [node.right];
    else if (isTypeWrapper(node) || node.type === AST.ChainExpression) sources = [node.expression];
    else {
      const variable = variableOf(file, node);
      if (variable) sources = sourcesOf(file, variable);
    }
    if (!sources) return true;
    for (const source of sources) seen.add(source);
  }
  return false;
}

/** The kind that the value surely has. */
export function exactKind(file: File, node: Node): Kind | undefined {
  const kind = kindOf(file, node);
  return kind && !mayBeMissing(file, node) ? kind : undefined;
}

/** The `length` of an array or a string, which is a small whole number. */
export function isLength(file: File, node: Node): boolean {
  return (
    node.type === AST.MemberExpression &&
    memberName(node) === "length" &&
    /^(array|string)$/.test(kindOf(file, node.object) ?? "")
  );
}

/** Whether converting the value runs no code. */
export function isPrimitive(file: File, node: Node): boolean {
  const kind = kindOf(file, node);
  if (kind) return kind !== "array";
  const declared = declaredType(file, node);
  const isPlain = (part: Declared): boolean =>
    isNullish(part) || /^(boolean|number|string)$/.test(kindOfType(file, part) ?? "");
  return declared !== undefined && alternativesOf(file, declared).every(isPlain);
}
