// What a function's own code shows about a parameter that has no annotation.
import type { TSESTree } from "@typescript-eslint/utils";
import { cached } from "../cache.ts";
import type { File } from "../file.ts";
import { flowOf } from "../flow/paths.ts";
import { recursionsByNode } from "../recursion/recursion.ts";
import {
  AST,
  isFunction,
  memberName,
  numericValue,
  parentOf,
  statementsIn,
  type FunctionNode,
  type Node,
} from "../syntax/ast.ts";
import { operandsOf } from "../syntax/parts.ts";
import { isReassigned, usesOfIn, variableOf, type Variable } from "../syntax/scope.ts";
import { declaredType } from "../typescript/declared-types.ts";
import { builtInName, type Kind } from "./kinds.ts";
import { argumentFor, offsetFrom, parametersOf } from "./parameters.ts";

const TYPEOF_KINDS = new Set<unknown>(["bigint", "boolean", "number", "string"]);

/** For a test such as `typeof x !== "string"`: what it tests, and the kind that this has where the test fails. */
export function kindCheckOf(file: File, test: Node): { subject: Node; kind: Kind } | undefined {
  if (test.type === AST.BinaryExpression && test.operator.startsWith("!=")) {
    const { left, right } = test;
    const isTypeof = left.type === AST.UnaryExpression && left.operator === "typeof";
    const isKind = right.type === AST.Literal && TYPEOF_KINDS.has(right.value);
    return isTypeof && isKind ? { subject: left.argument, kind: right.value as Kind } : undefined;
  }
  const call = test.type === AST.UnaryExpression && test.operator === "!" ? test.argument : undefined;
  if (call?.type !== AST.CallExpression || !call.arguments[0]) return undefined;
  const name = builtInName(file, call.callee);
  if (name === "Array.isArray") return { subject: call.arguments[0], kind: "array" };
  const isNumber = name === "Number.isInteger" || name === "Number.isSafeInteger" || name === "Number.isFinite";
  return isNumber ? { subject: call.arguments[0], kind: "number" } : undefined;
}

interface Evidence {
  /** The kind that the parameter has from an offset in the text on. */
  readonly known: { readonly kind: Kind; readonly from: number } | undefined;
  /** It is stepped by a literal, so it is a number, a bigint or a numeric string. */
  readonly isCounter: boolean;
  /** It is sliced, or indexed and measured, so it is an array or a string. */
  readonly isList: boolean;
}

function checkedByGuard(file: File, fn: FunctionNode, variable: Variable): Evidence["known"] {
  for (const guard of statementsIn(fn.body) ?? []) {
    if (guard.type !== AST.IfStatement || flowOf(file).through(guard.consequent).normal) continue;
    const checks = operandsOf(guard.test, "||").flatMap((test) => kindCheckOf(file, test) ?? []);
    const check = checks.find(({ subject }) => variableOf(file, subject) === variable);
    if (check) return { kind: check.kind, from: guard.consequent.range[1] };
  }
  return undefined;
}

const evidenceFor = cached((variable: Variable, file: File): Evidence | undefined => {
  const fn = variable.scope.block;
  const recursion = isFunction(fn) && !isReassigned(variable) ? recursionsByNode(file).get(fn) : undefined;
  const parameter = recursion && parametersOf(recursion.routine.node, file).find((own) => own.variable === variable);
  if (!parameter) return undefined;
  const uses = usesOfIn(variable, recursion.routine.node.body);
  const accesses = uses.map(parentOf).filter((node) => node.type === AST.MemberExpression);
  const own = accesses.filter(({ object }) => uses.includes(object));
  const isCompared = uses.some(
    ({ parent }) => parent?.type === AST.BinaryExpression && /^[<>]=?$/.test(parent.operator),
  );
  const step = recursion.calls
    .map((call) => argumentFor(recursion, call, parameter))
    .find((value): value is TSESTree.BinaryExpression => offsetFrom(file, value, variable) !== undefined);
  // `text + 1` may as well build a string.
  const isCounter = step?.operator === "-" || (step !== undefined && (isCompared || own.length < accesses.length));
  const stepKind = step && (typeof numericValue(step.right) as Kind);
  const isSure = isCounter && stepKind && (stepKind === "bigint" || step.operator === "+");
  const names = new Set(own.map((access) => memberName(access)?.replace(/^\d+$/, "[]") ?? "[]"));
  return {
    known: parameter.isRest
      ? { kind: "array", from: 0 }
      : (checkedByGuard(file, recursion.routine.node, variable) ?? (isSure ? { kind: stepKind, from: 0 } : undefined)),
    isCounter,
    isList:
      ["slice", "substr", "substring"].some((name) => names.has(name)) ||
      (names.has("length") && (names.has("[]") || uses.some(isDestructuredAsList))),
  };
});

function isDestructuredAsList({ parent }: Node): boolean {
  return parent?.type === AST.VariableDeclarator && parent.id.type === AST.ArrayPattern;
}

/** There is none for anything but a parameter of a recursive function, and none where a declared type says more. */
export function evidenceAbout(file: File, node: Node): Evidence | undefined {
  const variable = variableOf(file, node);
  if (!variable || (file.isTypeScript && declaredType(file, node))) return undefined;
  return evidenceFor(variable, file);
}
