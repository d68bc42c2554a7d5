// The courses of a counter that can be gone through backwards.
import type { File } from "../../../analysis/file.ts";
import { AST, numericValue, parentOf, type Node } from "../../../analysis/syntax/ast.ts";
import { constantValue, usesOfIn, variableOf, type Variable } from "../../../analysis/syntax/scope.ts";
import { findAll } from "../../../analysis/syntax/walk.ts";
import { isOnTop, isUnchanging } from "../../../analysis/values/checks.ts";
import { descentOf, type Descent } from "../../../analysis/values/descent.ts";
import { builtInName, isLength, kindOf } from "../../../analysis/values/kinds.ts";
import { offsetFrom } from "../../../analysis/values/parameters.ts";
import { isInResult } from "../../../analysis/values/steps.ts";
import { readingOf } from "../../../analysis/values/trials.ts";
import type { Outline } from "./plan.ts";

export interface CourseBase {
  /** The values that the steps start from, the latest first. */
  readonly exits: readonly Node[];
  /** Whether the recursion ends only by hitting the base case exactly, so that the tail form must not end otherwise. */
  readonly mustHit: boolean;
  /** Whether the last guard gives nothing that the sweep would not give by taking no step. */
  readonly isGuardSpare: { readonly tail: boolean; readonly loop: boolean };
}

/** `n - 1`, down to a literal. */
export interface Countdown extends CourseBase {
  readonly kind: "countdown";
  readonly variable: Variable;
  readonly descent: Descent;
  readonly values: "bigint" | "number";
  readonly mayBeText: boolean;
  /** What a fraction adds to the whole levels: `n % 1`, `n % 1 || 1`, or something of its own for each exit. */
  readonly remainder: "apart" | "orOne" | "plain" | undefined;
}

/** `i + 1`, up to a length. */
export interface Indexing extends CourseBase {
  readonly kind: "indexing";
  readonly variable: Variable;
  readonly length: Node;
  /** What the base case's index is less than the length. */
  readonly less: number;
}

const MAX_ORDER = 4;

const isSubscript = (use: Node): boolean => use.parent?.type === AST.MemberExpression && use.parent.property === use;

function isArithmeticOperand(file: File, use: Node, addsNumbers: boolean): boolean {
  const parent = parentOf(use);
  if (parent.type === AST.CallExpression) return /^Math\./.test(builtInName(file, parent.callee) ?? "");
  if (parent.type === AST.UnaryExpression) return parent.operator === "-" || parent.operator === "+";
  return (
    parent.type === AST.BinaryExpression &&
    (parent.operator === "+" ? addsNumbers : !/^([=!]=|in)/.test(parent.operator))
  );
}

function remainderOf({ whole, fraction }: Descent): Countdown["remainder"] {
  if (!fraction || fraction.exits[0]?.type === AST.ThrowStatement) return undefined;
  const gap = whole.level - fraction.level;
  const isAlike = fraction.exits.every((exit, index) => exit === whole.exits[index]);
  return !isAlike || gap < 0 || gap > 1 ? "apart" : gap === 0 ? "plain" : "orOne";
}

export function countdownOf(outline: Outline): Countdown | undefined {
  const { recursion, parameter, guards } = outline;
  const { file, calls } = recursion;
  const { variable, type } = parameter;
  const steps = calls.map((call) => outline.passedBy(call));
  const offsets = steps.map((step) => offsetFrom(file, step, variable) ?? NaN);
  const order = -Math.min(...offsets);
  const [first] = steps;
  if (!variable || first?.type !== AST.BinaryExpression || Math.max(...offsets) !== -1 || order > MAX_ORDER)
    return undefined;
  const kind = kindOf(file, first.left);
  const values = typeof numericValue(first.right) === "bigint" ? "bigint" : "number";
  // A union of literals has no room for the values on the way.
  if ((kind ?? values) !== values || (file.isTypeScript && type && !type.type.endsWith("Keyword"))) return undefined;
  const descent = descentOf(file, guards, { read: readingOf(file, variable), values, order });
  if (!descent) return undefined;
  const { whole, fraction, canMiss, lastGuard } = descent;
  const exitUses = [...whole.exits, ...(fraction?.exits ?? [])].flatMap((exit) => usesOfIn(variable, exit));
  // With a literal in the counter's place, a comparison is a compile error, and a placeholder is pointless.
  const needsVariable = ({ parent }: Node): boolean =>
    parent?.type === AST.TemplateLiteral || (parent?.type === AST.BinaryExpression && /^[=!]=/.test(parent.operator));
  if (whole.exits.some((exit) => usesOfIn(variable, exit).some(needsVariable))) return undefined;
  const addsNumbers =
    whole.exits.every((exit) => variableOf(file, exit) === variable || (kindOf(file, exit) ?? "number") === "number") &&
    findAll(file, outline.step.expression, (node) => kindOf(file, node) === "string" && !isInResult(outline.step, node))
      .length === 0;
  const worksOnText = (use: Node): boolean => isSubscript(use) || isArithmeticOperand(file, use, addsNumbers);
  if (!kind && !outline.usesInStep(variable).every(worksOnText)) return undefined;

  const remainder = remainderOf(descent);
  const firstAt = (value: number): number =>
    1 + (fraction && remainder ? fraction.level + (remainder === "orOne" ? value % 1 || 1 : value % 1) : whole.level);
  const isSpare = (takesNoStep: (value: number) => boolean): boolean =>
    order === 1 &&
    remainder !== "apart" &&
    (remainder !== undefined || !fraction) &&
    lastGuard.every(
      ({ value, exit }) =>
        exit === whole.exits[0] &&
        takesNoStep(value) &&
        (exitUses.length === 0 || (value === whole.level && exitUses.every(isSubscript))),
    );
  const isGuardSpare = {
    tail: isSpare((value) => (canMiss ? value === whole.level : firstAt(value) > value)),
    loop: isSpare((value) => !(firstAt(value) <= value)),
  };
  return {
    kind: "countdown",
    variable,
    descent,
    values,
    mayBeText: !kind,
    remainder,
    exits: whole.exits,
    mustHit: canMiss,
    isGuardSpare,
  };
}

/** Whether an element that is `undefined` makes the whole step `NaN` or an error, however often it is taken. */
function isSpoiltBy(file: File, element: Node, root: Node): boolean {
  for (let node = element; node !== root && node.parent?.type !== AST.VariableDeclarator; node = parentOf(node)) {
    const parent = parentOf(node);
    if (parent.type === AST.MemberExpression) return node === element && parent.object === node && !parent.optional;
    const isArithmetic = parent.type === AST.BinaryExpression && /^[-+*/%]$/.test(parent.operator);
    const isExtreme =
      parent.type === AST.CallExpression && /^Math\.(abs|max|min)$/.test(builtInName(file, parent.callee) ?? "");
    if (!isArithmetic && !isExtreme && parent.type !== AST.TSNonNullExpression) return false;
  }
  return true;
}

export function indexingOf(outline: Outline): Indexing | undefined {
  const { recursion, parameter, guards, step } = outline;
  const { file, calls } = recursion;
  const { variable, type } = parameter;
  const [guard, other] = guards.filter(({ test }) => !isOnTop(recursion, test));
  if (!variable || calls.length > 1 || offsetFrom(file, outline.passedBy(calls[0]), variable) !== 1) return undefined;
  if (
    !guard ||
    other ||
    guard.equals ||
    guard.exit.type === AST.ThrowStatement ||
    guard.test.type !== AST.BinaryExpression
  )
    return undefined;
  const { left, right, operator } = guard.test;
  const mustHit = (guard.outcome ? /^===?$/ : /^!==?$/).test(operator);
  const [length, less] =
    right.type === AST.BinaryExpression && right.operator === "-"
      ? [right.left, numericValue(right.right)]
      : [right, 0];
  const isBound = isLength(file, constantValue(variableOf(file, length)) ?? length) && isUnchanging(recursion, length);
  const isIndex =
    variableOf(file, left) === variable &&
    kindOf(file, left) === "number" &&
    (!file.isTypeScript || !type || type.type === AST.TSNumberKeyword);
  if (!isBound || !isIndex || typeof less !== "number" || !Number.isInteger(less)) return undefined;
  const exitUses = usesOfIn(variable, guard.exit);
  if (!mustHit) {
    // A fraction gets past such a guard too, and may then take a step more or less.
    const uses = outline.usesInStep(variable);
    const isSpoilt =
      uses.length > 0 && uses.every((use) => isSubscript(use) && isSpoiltBy(file, parentOf(use), step.expression));
    const passesOn = [...step.results.keys()].every((result) => isSpoiltBy(file, result, step.expression));
    const isPlain = outline.constants.length === 0 && exitUses.length === 0 && kindOf(file, guard.exit) === "number";
    if (operator !== (guard.outcome ? ">=" : "<") || !isSpoilt || !passesOn || !isPlain) return undefined;
  }
  // A base value that is the index itself would turn -0 into 0.
  const loop = exitUses.every(isSubscript);
  return {
    kind: "indexing",
    variable,
    length,
    less,
    exits: [guard.exit],
    mustHit,
    isGuardSpare: { tail: loop && mustHit, loop },
  };
}
