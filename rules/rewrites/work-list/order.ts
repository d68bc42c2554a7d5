// A stack gives back last what it got first. So visits are queued in reverse, and nothing else may come after one.
import type { Recursion } from "../../analysis/recursion/recursion.ts";
import { AST, type Node } from "../../analysis/syntax/ast.ts";
import { parametersOf, type Parameter } from "../../analysis/values/parameters.ts";
import { isSteady, readsProgress } from "../../analysis/values/steadiness.ts";
import type { Call } from "../../analysis/recursion/calls.ts";
import { armsOf, has, isJump, lastOf, UNFIT, type Step, type Steps } from "./steps.ts";

export type Changing = Parameter | "this";

export interface Terms {
  readonly recursion: Recursion;
  readonly changing: readonly Changing[];
  /** Whether the result is a sum of numbers, whose parts may come in any order. */
  readonly commutes: boolean;
}

/** What a call gives for something that changes. There is nothing for a missing argument, or for a function passed by name. */
export function valueIn({ file, routine }: Recursion, call: Call, target: Changing): Node | undefined {
  if (target === "this") return call.receiver;
  return call.args?.[parametersOf(routine.node, file).indexOf(target)] ?? (call.args && target.fallback);
}

const visits = (step: Step): boolean => has([step], "visit");

/**
 * Whether every path that visits goes on to be done with the node, or with the child.
 * @bounded rewrites decline deeply nested functions
 */
function isClosed(step: Step): boolean {
  const closes = (arm: Steps): boolean => {
    const last = lastOf(arm);
    return last?.kind === "done" || last?.kind === "skip" || arm.filter(visits).every(isClosed);
  };
  return (step.kind === "if" || step.kind === "switch") && step.arms.every(closes);
}

/**
 * Whether a step can run before the visits that came before it.
 * @bounded rewrites decline deeply nested functions
 */
function canMove(terms: Terms, step: Step, isInLoop: boolean): boolean {
  const steady = (node: Node): boolean => isSteady(terms.recursion, node);
  const armsMove = armsOf(step).every((arm) =>
    arm.every((inner) => canMove(terms, inner, isInLoop || step.kind === "each")),
  );
  switch (step.kind) {
    case "nothing":
      return true;
    case "skip":
      return isInLoop;
    case "visit":
      return terms.changing.flatMap((target) => valueIn(terms.recursion, step.call, target) ?? []).every(steady);
    case "add":
      return terms.commutes && steady(step.value);
    case "keep":
      return isInLoop && step.node.type === AST.VariableDeclaration && steady(step.node);
    case "if":
      return armsMove && steady(step.test);
    case "each":
      return armsMove && steady(step.children.list);
    default:
      return false;
  }
}

function orderInside(terms: Terms, step: Step): Steps {
  if (step.kind === "if")
    return [{ ...step, arms: [inStackOrder(terms, step.arms[0]), inStackOrder(terms, step.arms[1])] }];
  if (step.kind === "switch") {
    const fallsThrough = step.arms
      .slice(0, -1)
      .some((arm) => !isJump(lastOf(arm)) && !arm.filter(visits).every(isClosed));
    return fallsThrough ? UNFIT : [{ ...step, arms: step.arms.map((arm) => inStackOrder(terms, arm)) }];
  }
  if (step.kind !== "each") return [step];
  const [body] = step.arms;
  const isQueued =
    body.every((inner) => canMove(terms, inner, true)) && !readsProgress(terms.recursion, step.children.list);
  return isQueued ? [{ ...step, arms: [inStackOrder(terms, body)] }] : UNFIT;
}

/**
 * The steps with their visits in reverse. One that would have to wait for a visit becomes unfit.
 * @bounded rewrites decline deeply nested functions
 */
export function inStackOrder(terms: Terms, steps: Steps): Steps {
  const inside = (step: Step): Steps => (visits(step) ? orderInside(terms, step) : [step]);
  const start = steps.findIndex((step) => visits(step) && !isClosed(step));
  if (start < 0) return steps.flatMap(inside);
  const jump = steps.findIndex((step, index) => index > start && isJump(step));
  const run = steps.slice(start, jump < 0 ? undefined : jump);
  const visiting = run.filter(visits);
  if (!run.slice(visiting.length > 1 ? 0 : 1).every((step) => canMove(terms, step, false))) return UNFIT;
  // Blank lines stay where they are.
  const reversed = visiting
    .toReversed()
    .map((step, index) => ({ ...step, isSpaced: visiting[index]?.isSpaced ?? false }));
  const ordered = run.map((step) => (visits(step) ? (reversed.shift() ?? step) : step));
  const adds = visiting.length > 1 ? ordered.filter(({ kind }) => kind === "add") : [];
  return [
    ...steps.slice(0, start),
    ...adds,
    ...ordered.filter((step) => !adds.includes(step)),
    ...steps.slice(start + run.length),
  ].flatMap(inside);
}
