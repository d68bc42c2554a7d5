// Where a counter that steps down by one stops, for whole numbers and for fractions.
import { AST, numericValue, unwrap, type Node } from "../syntax/ast.ts";
import type { Counter } from "./counter.ts";
import type { File } from "../file.ts";
import { builtInName } from "./kinds.ts";
import { variableOf, type Variable } from "../syntax/scope.ts";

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

function limitOf(node: Node): number | undefined {
  const limit = Number(numericValue(node));
  return Number.isInteger(limit) && Math.abs(limit) < 2 ** 40 ? limit : undefined;
}

/** A test as a function of the counter, if it only compares that with whole literals, which it adds to `limits`. */
function predicateOf(
  file: File,
  variable: Variable,
  test: Node,
  limits: number[],
): ((value: number) => boolean) | undefined {
  const isCounter = (node: Node | undefined): boolean =>
    node !== undefined && variableOf(file, unwrap(node)) === variable;
  // Postfix order, so that evaluating needs no recursion.
  const nodes = [test];
  for (const node of nodes) {
    if (node.type === AST.LogicalExpression && node.operator !== "??") nodes.push(node.left, node.right);
    else if (node.type === AST.UnaryExpression && node.operator === "!") nodes.push(node.argument);
  }
  const rules = new Map<Node, (value: number, known: Map<Node, boolean>) => boolean>();
  for (const node of nodes.reverse()) {
    if (node.type === AST.LogicalExpression && node.operator !== "??") {
      rules.set(node, (_, known) =>
        [node.left, node.right][node.operator === "&&" ? "every" : "some"]((side) => known.get(side)),
      );
    } else if (node.type === AST.UnaryExpression && node.operator === "!")
      rules.set(node, (_, known) => !known.get(node.argument));
    else if (isCounter(node)) {
      limits.push(0);
      rules.set(node, (value) => value !== 0);
    } else if (
      node.type === AST.CallExpression &&
      builtInName(file, node.callee) === "Number.isInteger" &&
      isCounter(node.arguments[0])
    ) {
      rules.set(node, (value) => Number.isInteger(value));
    } else if (node.type === AST.BinaryExpression && isCounter(node.left) !== isCounter(node.right)) {
      const compare = COMPARE[node.operator];
      const limit = limitOf(isCounter(node.left) ? node.right : node.left);
      if (!compare || limit === undefined) return undefined;
      limits.push(limit);
      rules.set(node, (value) => (isCounter(node.left) ? compare(value, limit) : compare(limit, value)));
    } else return undefined;
  }
  return (value) => {
    const known = new Map<Node, boolean>();
    for (const [node, rule] of rules) known.set(node, rule(value, known));
    return known.get(test) === true;
  };
}

export interface Stop {
  /** The whole part of the highest base value. */
  readonly level: number;
  /** The exits at that level and at those below it, one for each accumulator. */
  readonly exits: readonly Node[];
}

export interface Descent {
  readonly whole: Stop;
  /** None if no fraction that gets past the base cases ever stops. */
  readonly fraction: Stop | undefined;
  /** Whether a whole number can get past the base cases from below, and so never stop. */
  readonly canMiss: boolean;
}

export function descentOf(file: File, { variable, kind, bases, offsets }: Counter): Descent | undefined {
  const limits: number[] = [];
  const tests = bases.map(({ test, equals }) => {
    if (!equals) return predicateOf(file, variable, test, limits);
    const limit = limitOf(equals);
    limits.push(limit ?? 0);
    return limit !== undefined && variableOf(file, test) === variable ? (value: number) => value === limit : undefined;
  });
  const steps = [...offsets.values()];
  const order = -Math.min(...steps);
  if (tests.includes(undefined) || Math.max(...steps) !== -1 || order > 4) return undefined;
  // A base value that tests the counter itself is more base cases.
  const choices = new Map<Node, ((value: number) => boolean) | undefined>();
  const values = bases.map(({ exit }) => exit);
  for (const node of values) {
    if (node.type !== AST.ConditionalExpression) continue;
    choices.set(node, predicateOf(file, variable, node.test, limits));
    values.push(node.consequent, node.alternate);
  }
  const exitAt = (value: number): Node | undefined => {
    let exit = bases.find(({ outcome }, index) => tests[index]?.(value) === outcome)?.exit;
    while (exit?.type === AST.ConditionalExpression && choices.get(exit))
      exit = choices.get(exit)?.(value) ? exit.consequent : exit.alternate;
    return exit;
  };
  // Nothing changes between two limits, so the numbers next to them stand for all.
  const levels = [...new Set(limits.flatMap((limit) => [limit - 1, limit, limit + 1]))].sort((a, b) => a - b);
  const outline = (part: number): string => levels.map((level) => (exitAt(level + part) ? "B" : "-")).join("");
  const stopOf = (part: number): Stop | undefined => {
    const level = levels[outline(part).indexOf("B-")];
    const exits = Array.from({ length: order }, (_, back) => exitAt((level ?? NaN) + part - back));
    return level !== undefined && /^-*B+-+B*$/.test(outline(part)) && exits.every((exit) => exit !== undefined)
      ? { level, exits }
      : undefined;
  };

  const whole = stopOf(0);
  const canMiss = outline(0).startsWith("-");
  if (!whole || whole.exits.some(({ type }) => type === AST.ThrowStatement)) return undefined;
  // Below zero, subtracting rounds a tiny fraction to a whole number, which could then hit a base case.
  const lowest = levels[outline(0).indexOf("B")] ?? 0;
  if (whole.level < -1 || (canMiss && lowest < 0)) return undefined;
  // Only a start that is computed from the counter keeps the sign of -0.
  const isAlikeBelowZero = exitAt(-1) === exitAt(-0.5) && !exitAt(0.5);
  if (kind === "number" && whole.level < 0 && !isAlikeBelowZero) return undefined;
  if (kind === "bigint" || !outline(0.5).includes("B-")) {
    const isCovered = kind === "bigint" || canMiss || !outline(0.5).includes("-");
    return isCovered && (!canMiss || whole.level >= 0) ? { whole, fraction: undefined, canMiss } : undefined;
  }
  const fraction = stopOf(0.5);
  if (!fraction || canMiss || outline(0.5).startsWith("-") || fraction.level < -1) return undefined;
  const throws = fraction.exits.filter(({ type }) => type === AST.ThrowStatement);
  const isRoundedAlike = fraction.level >= 0 || exitAt(-1) === exitAt(-0.5);
  return isRoundedAlike && (throws.length === 0 || order === 1) ? { whole, fraction, canMiss } : undefined;
}
