// The statements at the start of a function that do the same at every level, and so need to run only once.
import type { TSESTree } from "@typescript-eslint/utils";
import { cached } from "../cache.ts";
import type { File } from "../file.ts";
import { flowOf } from "../flow/paths.ts";
import type { Recursion } from "../recursion/recursion.ts";
import { AST, contains, dottedName, type Node } from "../syntax/ast.ts";
import { operandsOf, statementsOf } from "../syntax/parts.ts";
import { isDeclaredIn, isReassigned, referencesIn, variableOf } from "../syntax/scope.ts";
import { isChecked } from "../typescript/checker.ts";
import { narrows } from "../typescript/narrowing.ts";
import { canRunEarly } from "./effects.ts";
import { kindCheckOf } from "./evidence.ts";
import { isPrimitive, kindOf, kindOfType } from "./kinds.ts";
import { exactKind } from "./missing.ts";
import { argumentFor, changingParameters, isSameAtEveryLevel, offsetFrom, type Parameter } from "./parameters.ts";
import { outcomeOf, readingOf, valuesAround } from "./trials.ts";

const MAX_STEP = 4;
/** Each check is tried against all others, and people write only a few. */
const MAX_STATEMENTS = 8;

function isGuard({ file, calls }: Recursion, node: Node): node is TSESTree.IfStatement {
  if (node.type !== AST.IfStatement || node.alternate || calls.some((call) => contains(node, call.node))) return false;
  return !flowOf(file).through(node.consequent).normal;
}

/** A `typeof` or `Array.isArray` check of a parameter, for which every call passes that kind again. */
function keepsKind(recursion: Recursion, test: Node, parameter: Parameter): boolean {
  const { file, calls } = recursion;
  const check = kindCheckOf(file, test);
  if (!check || variableOf(file, check.subject) !== parameter.variable) return false;
  // The check may be what gives the parameter a usable type.
  if (parameter.type && kindOfType(file, { node: parameter.type }) !== check.kind) return false;
  const isAboutKind = test.type === AST.BinaryExpression || check.kind === "array";
  return (
    isAboutKind &&
    calls.every((call) => exactKind(file, argumentFor(recursion, call, parameter) ?? call.callee) === check.kind)
  );
}

/** A test of a counter that no step makes true, from any value that gets past the guards. */
function isOutOfReach(recursion: Recursion, test: Node, parameter: Parameter, tests: readonly Node[]): boolean {
  const { file, calls } = recursion;
  const { variable, type } = parameter;
  if (!variable || (type && !kindOfType(file, { node: type }))) return false;
  const read = readingOf(file, variable);
  const wholes = valuesAround(file, tests, MAX_STEP + 1);
  return calls.every((call) => {
    const value = argumentFor(recursion, call, parameter);
    const offset = offsetFrom(file, value, variable);
    const kind = value?.type === AST.BinaryExpression ? kindOf(file, value.left) : undefined;
    if (offset === undefined || Math.abs(offset) > MAX_STEP || (kind !== "number" && kind !== "bigint")) return false;
    const others = [
      NaN,
      Infinity,
      -Infinity,
      Number.MIN_VALUE,
      -Number.MIN_VALUE,
      2 ** 53 - 1,
      ...wholes.map((whole) => whole + 0.5),
    ];
    return [...wholes, ...(kind === "number" ? others : [])].every(
      (start) =>
        tests.some((guard) => outcomeOf(guard, read, start)) || outcomeOf(test, read, start + offset) === false,
    );
  });
}

/** Whether two evaluations give one value, as opposed to two objects that are alike. */
function isPlainValue(file: File, value: Node): boolean {
  return dottedName(value) !== undefined || isPrimitive(file, value);
}

export const statementsOnTop = cached((recursion: Recursion): Node[] => {
  const { file, routine } = recursion;
  // A pattern may move into the loop, and has to be matched before anything else.
  const statements = changingParameters(recursion).every(({ variable }) => variable)
    ? statementsOf(routine.node).slice(0, MAX_STATEMENTS)
    : [];
  const end = statements.findIndex((node) => !isGuard(recursion, node));
  const tests = statements
    .slice(0, end < 0 ? undefined : end)
    .flatMap((node) => (isGuard(recursion, node) ? operandsOf(node.test, "||") : []))
    .slice(0, 2 * MAX_STATEMENTS);
  const changing = changingParameters(recursion).filter(({ variable }) => variable && !isReassigned(variable));
  const found: Node[] = [];
  const isFound = (use: Node): boolean => {
    const variable = variableOf(file, use);
    return variable !== undefined && found.some((node) => isDeclaredIn(variable, node));
  };
  const isSteady = (node: Node): boolean =>
    isSameAtEveryLevel(recursion, node, isFound) && canRunEarly(recursion, node);
  const staysFalse = (test: Node): boolean =>
    (isSteady(test) && !(isChecked(file) && narrows(file, test))) ||
    changing.some(
      (parameter) => keepsKind(recursion, test, parameter) || isOutOfReach(recursion, test, parameter, tests),
    );
  const needsNothingBelow = (node: Node): boolean =>
    referencesIn(file, routine.node, node).every(
      ({ resolved }) => !resolved || !isDeclaredIn(resolved, { range: [node.range[1], routine.node.range[1]] }),
    );
  for (const node of statements) {
    const isConstant =
      node.type === AST.VariableDeclaration &&
      node.kind === "const" &&
      node.declarations.every(
        ({ id, init }) => id.type === AST.Identifier && init && isSteady(init) && isPlainValue(file, init),
      );
    const isCheck = isGuard(recursion, node) && operandsOf(node.test, "||").every(staysFalse);
    if (!(isConstant || isCheck) || !needsNothingBelow(node)) break;
    found.push(node);
  }
  return found;
});

export function isOnTop(recursion: Recursion, node: Node): boolean {
  return statementsOnTop(recursion).some((statement) => contains(statement, node));
}

/** Like `isSameAtEveryLevel`, and the constants on top count as unchanging too. */
export function isUnchanging(recursion: Recursion, node: Node, isExcused?: (use: Node) => boolean): boolean {
  return isSameAtEveryLevel(recursion, node, (use) => {
    const variable = variableOf(recursion.file, use);
    return (
      isExcused?.(use) === true || statementsOnTop(recursion).some((top) => variable && isDeclaredIn(variable, top))
    );
  });
}
