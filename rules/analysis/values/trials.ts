// Tries a function's tests on values of a counter. Nothing changes between two literals, so the values next to them stand for all.
import type { File } from "../file.ts";
import type { BaseCase } from "../flow/preamble.ts";
import { AST, numericValue, type Node } from "../syntax/ast.ts";
import { variableOf, type Variable } from "../syntax/scope.ts";
import { findAll } from "../syntax/walk.ts";
import { kindCheckOf } from "./evidence.ts";
import { builtInName } from "./kinds.ts";

/** What a part of a test is at a value of the counter, if it is the counter or something that follows from it. */
export type Reading = (node: Node, value: number) => boolean | number | undefined;

const COMPARE: Partial<Record<string, (a: number, b: number) => boolean>> = {
  "==": (a, b) => a === b,
  "===": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "!==": (a, b) => a !== b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

const NUMBER_TESTS = new Map<string | undefined, (value: number) => boolean>([
  ["isNaN", Number.isNaN],
  ["Number.isNaN", Number.isNaN],
  ["Number.isFinite", Number.isFinite],
  ["Number.isInteger", Number.isInteger],
  ["Number.isSafeInteger", Number.isSafeInteger],
]);

function wholeLiteral(node: Node): number | undefined {
  const value = Number(numericValue(node));
  return Number.isInteger(value) && Math.abs(value) < 2 ** 40 ? value : undefined;
}

/** Reads a variable as the counter. */
export function readingOf(file: File, variable: Variable): Reading {
  const isCounter = (node: Node | undefined): boolean => node !== undefined && variableOf(file, node) === variable;
  return (node, value) => {
    if (isCounter(node)) return value;
    if (node.type === AST.CallExpression)
      return isCounter(node.arguments[0]) ? NUMBER_TESTS.get(builtInName(file, node.callee))?.(value) : undefined;
    const check = kindCheckOf(file, node);
    if (node.type === AST.BinaryExpression && isCounter(check?.subject))
      return check?.kind === "number" || check?.kind === "bigint" ? false : undefined;
    return undefined;
  };
}

/**
 * The outcome of a test that only compares the counter with whole literals.
 * @bounded rewrites decline deeply nested functions
 */
export function outcomeOf(test: Node, read: Reading, value: number): boolean | undefined {
  const own = read(test, value);
  if (own !== undefined) return Boolean(own);
  if (test.type === AST.UnaryExpression && test.operator === "!") {
    const inner = outcomeOf(test.argument, read, value);
    return inner === undefined ? undefined : !inner;
  }
  if (test.type === AST.LogicalExpression && test.operator !== "??") {
    const sides = [test.left, test.right].map((side) => outcomeOf(side, read, value));
    return sides.includes(undefined) ? undefined : test.operator === "&&" ? sides.every(Boolean) : sides.some(Boolean);
  }
  if (test.type !== AST.BinaryExpression) return undefined;
  const [left, right] = [test.left, test.right].map((side) => wholeLiteral(side) ?? read(side, value));
  return typeof left === "number" && typeof right === "number" ? COMPARE[test.operator]?.(left, right) : undefined;
}

/** Whether the guard ends the function at this value. */
export function stops({ test, equals, outcome }: BaseCase, read: Reading, value: number): boolean | undefined {
  if (!equals) {
    const result = outcomeOf(test, read, value);
    return result === undefined ? undefined : result === outcome;
  }
  const [actual, limit] = [read(test, value), wholeLiteral(equals)];
  return typeof actual === "number" && limit !== undefined ? actual === limit : undefined;
}

/** The whole numbers within `reach` of zero or of a literal in the nodes, in order. */
export function valuesAround(file: File, nodes: readonly Node[], reach: number): number[] {
  const literals = nodes.flatMap((node) => findAll(file, node, () => true)).flatMap((node) => wholeLiteral(node) ?? []);
  const steps = Array.from({ length: 2 * reach + 1 }, (_, index) => index - reach);
  const values = [0, ...literals].flatMap((literal) => steps.map((step) => literal + step));
  return [...new Set(values)].sort((a, b) => a - b);
}
