// The rewrites of linear recursion. One plan gives either the tail form or the loop.
import { cached } from "../../../analysis/cache.ts";
import { isLast } from "../../../analysis/flow/position.ts";
import { resultsOf, resultValue } from "../../../analysis/flow/returns.ts";
import { leadsOnTo } from "../../../analysis/flow/same-path.ts";
import type { Recursion } from "../../../analysis/recursion/recursion.ts";
import { contains, tailParts } from "../../../analysis/syntax/ast.ts";
import { isChecked } from "../../../analysis/typescript/checker.ts";
import { declaredResult } from "../../../analysis/typescript/declared-types.ts";
import { castAround, documentedTypes } from "../../../analysis/typescript/jsdoc.ts";
import { isPrimitive, type Kind } from "../../../analysis/values/kinds.ts";
import type { Tolerance } from "../../../analysis/values/monoids.ts";
import { changingParameters, type Parameter } from "../../../analysis/values/parameters.ts";
import { stepsOf } from "../../../analysis/values/steps.ts";
import { obstacleToDirect, SEVERAL_CALLS } from "../../obstacles.ts";
import { Obstacle, type Edit } from "../../outcome.ts";
import { isKeywordType } from "../../text/signature.ts";
import { ifShort } from "../../text/size.ts";
import { planLoop, wholeBody } from "../loop/loop.ts";
import { canLoop, planSweep, type Sweep } from "../sweep/plan.ts";
import { writeSweep } from "../sweep/write.ts";
import { planTwoLoops } from "../two-loops/plan.ts";
import { writeTwoLoops } from "../two-loops/write.ts";
import { planHelper } from "./helper.ts";
import { planRunning, type Running } from "./running.ts";
import { writeDirectCalls, writeHelper, writeRunningLoop } from "./write.ts";

type Plan = Running | Sweep;

export const NO_ACCUMULATOR = new Obstacle("no running result would give exactly the same value");

const commonObstacle = cached((recursion: Recursion): Obstacle | undefined => {
  const { file, routine, calls } = recursion;
  const { node: fn } = routine;
  if (fn.async || fn.generator) return new Obstacle(`the function is ${fn.async ? "async" : "a generator"}`);
  const obstacle = obstacleToDirect(recursion, calls);
  if (obstacle) return obstacle;
  const results = resultsOf(file, fn).flatMap((result) => resultValue(result) ?? []);
  for (const result of results) results.push(...tailParts(result));
  if (results.some((result) => (castAround(file, result)?.[1] ?? 0) > result.range[1]))
    return new Obstacle("a JSDoc cast is around a result");
  return calls.slice(1).some((inner, index) => contains(calls[index]?.node ?? inner.callee, inner.node))
    ? SEVERAL_CALLS
    : undefined;
});

/** The first plan that is provably exact. Numbers come from the far end of a list, which ends the copying of slices. */
const exactPlan = cached((recursion: Recursion): Plan | undefined => {
  const steps = stepsOf(recursion);
  if (!steps) return undefined;
  const running = planRunning(recursion, steps, "exact");
  const kind = running?.carrying.kind;
  if (kind === "array" || kind === "none" || kind === "string") return running;
  const sweep = planSweep(recursion, steps);
  return sweep && (sweep.course.kind === "slicing" || running?.firstGuards.length) ? sweep : (running ?? sweep);
});

/** In checked JavaScript, a helper with no types would be an error that the function is not. */
function lacksJsDoc(recursion: Recursion): boolean {
  const { file, routine } = recursion;
  if (!isChecked(file) || documentedTypes(routine.node, file).size === 0) return false;
  const isUntyped = ({ type, fallback }: Parameter): boolean => !type && !(fallback && isPrimitive(file, fallback));
  return !declaredResult(file, routine.node) || changingParameters(recursion).some(isUntyped);
}

function asTailCalls(plan: Plan): Edit | Obstacle {
  const needsHelper = plan.form === "sweep" || plan.carrying.kind !== "none";
  if (needsHelper && lacksJsDoc(plan.recursion)) return new Obstacle("a `@param` or `@returns` type is missing");
  if (plan.form === "sweep") return writeSweep(plan, "tail");
  const { recursion, carrying, type } = plan;
  if (carrying.kind === "none") return writeDirectCalls(plan);
  const helper = planHelper(
    recursion,
    carrying.kind === "repeat" ? (isKeywordType(type) ? (type as Kind) : undefined) : carrying.kind,
  );
  return helper instanceof Obstacle ? helper : writeHelper(plan, helper);
}

function asLoop(plan: Plan): Edit | Obstacle {
  if (plan.form === "sweep") return writeSweep(plan, "loop");
  const loop = planLoop(plan.recursion, wholeBody(plan.jumps));
  return loop instanceof Obstacle ? loop : writeRunningLoop(plan, loop);
}

/** Tail calls with an accumulator that is exact. */
export const toAccumulator = cached((recursion: Recursion): Edit | Obstacle => {
  const plan = commonObstacle(recursion) ?? exactPlan(recursion) ?? NO_ACCUMULATOR;
  return plan instanceof Obstacle ? plan : ifShort(recursion.file, asTailCalls(plan));
});

/** One loop with an exact accumulator, or else two loops. */
export function toLinearLoop(recursion: Recursion): Edit | Obstacle {
  const { file, calls } = recursion;
  const obstacle = commonObstacle(recursion);
  if (obstacle) return obstacle;
  const plan = exactPlan(recursion);
  if (plan && (plan.form === "running" || canLoop(plan))) return ifShort(file, asLoop(plan));
  if (
    calls.some((call, index) =>
      calls.slice(index + 1, index + 2).some((next) => !isLast(call) && leadsOnTo(file, call.node, next.node)),
    )
  )
    return SEVERAL_CALLS;
  const loops = planTwoLoops(recursion);
  return loops instanceof Obstacle ? loops : ifShort(file, writeTwoLoops(loops));
}

/** The running sum or product that rounds differently, where the exact accumulator is another one or there is none. */
export function toTextbookForm(recursion: Recursion, tolerance: Tolerance, form: "loop" | "tail"): Edit | undefined {
  const steps = commonObstacle(recursion) || exactPlan(recursion)?.form === "running" ? undefined : stepsOf(recursion);
  const plan = steps && planRunning(recursion, steps, tolerance);
  const isOther = plan && "operator" in plan.carrying && !planRunning(recursion, steps, "exact");
  const edit = isOther ? ifShort(recursion.file, (form === "tail" ? asTailCalls : asLoop)(plan)) : undefined;
  return edit instanceof Obstacle ? undefined : edit;
}
