// Where a counter that steps down by one stops, for whole numbers and for fractions.
import type { File } from "../file.ts";
import type { BaseCase } from "../flow/preamble.ts";
import { AST, type Node } from "../syntax/ast.ts";
import { findAll } from "../syntax/walk.ts";
import { outcomeOf, stops, valuesAround, type Reading } from "./trials.ts";

export interface Stop {
  /** The whole part of the highest base value. */
  readonly level: number;
  /** The exits at that level and at those below it, one for each result that a step needs. */
  readonly exits: readonly Node[];
}

export interface Descent {
  readonly whole: Stop;
  /** None if no fraction that gets past the guards ever stops. */
  readonly fraction: Stop | undefined;
  /** Whether a number can get past the guards and never stop. */
  readonly canMiss: boolean;
  /** The values that stand for all at which the last guard ends the function, with what it gives there. */
  readonly lastGuard: readonly { value: number; exit: Node | undefined }[];
}

export interface Counter {
  readonly read: Reading;
  readonly values: "bigint" | "length" | "number";
  /** How many levels back a step reaches. */
  readonly order: number;
}

const MAX_GUARDS = 50;

const isThrow = ({ type }: Node): boolean => type === AST.ThrowStatement;

export function descentOf(
  file: File,
  guards: readonly BaseCase[],
  { read, values, order }: Counter,
): Descent | undefined {
  if (guards.length > MAX_GUARDS || guards.some((guard) => stops(guard, read, 0) === undefined)) return undefined;
  const guardAt = (value: number): BaseCase | undefined => guards.find((guard) => stops(guard, read, value));
  const exitAt = (value: number): Node | undefined => {
    let exit = guardAt(value)?.exit;
    // A base value that tests the counter itself is more base cases.
    while (exit?.type === AST.ConditionalExpression && outcomeOf(exit.test, read, value) !== undefined)
      exit = outcomeOf(exit.test, read, value) ? exit.consequent : exit.alternate;
    return exit;
  };
  const tested = guards.flatMap(({ test, equals, exit }) => [
    equals ?? test,
    ...findAll(file, exit, (node) => node.type === AST.ConditionalExpression).map((choice) => choice.test),
  ]);
  const levels = valuesAround(file, tested, 2).filter((level) => values !== "length" || level >= 0);
  const outline = (part: number): string => levels.map((level) => (guardAt(level + part) ? "B" : "-")).join("");
  const stopOf = (part: number): Stop | undefined => {
    const level = levels[outline(part).indexOf("B-")];
    const exits = Array.from({ length: order }, (_, back) => exitAt((level ?? NaN) + part - back));
    return level !== undefined && /^-*B+-+B*$/.test(outline(part)) && exits.every((exit) => exit !== undefined)
      ? { level, exits }
      : undefined;
  };

  const whole = stopOf(0);
  if (!whole || whole.exits.some(isThrow)) return undefined;
  const canMiss = outline(0).startsWith("-");
  const samples =
    values === "number" ? [NaN, Infinity, -Infinity, ...levels.flatMap((level) => [level, level + 0.5])] : levels;
  const lastGuard = samples
    .filter((value) => guardAt(value) === guards.at(-1))
    .map((value) => ({ value, exit: exitAt(value) }));
  const found = { whole, fraction: undefined, canMiss, lastGuard };
  if (values !== "number") return found;
  // Below zero, subtracting rounds a tiny fraction to a whole number, which could then hit a base case.
  const lowest = levels[outline(0).indexOf("B")] ?? 0;
  if (whole.level < -1 || (canMiss && lowest < 0)) return undefined;
  // Only a start that is computed from the counter keeps the sign of -0.
  if (whole.level < 0 && (exitAt(-1) !== exitAt(-0.5) || exitAt(0.5))) return undefined;
  if (!outline(0.5).includes("B-")) return canMiss || !outline(0.5).includes("-") ? found : undefined;
  const fraction = stopOf(0.5);
  if (!fraction || canMiss || outline(0.5).startsWith("-") || fraction.level < -1) return undefined;
  const isRoundedAlike = fraction.level >= 0 || exitAt(-1) === exitAt(-0.5);
  return isRoundedAlike && (order === 1 || !fraction.exits.some(isThrow)) ? { ...found, fraction } : undefined;
}
