import { AST, closest, contains, isStatement } from "../../../analysis/syntax/ast.ts";
import { cached } from "../../../analysis/cache.ts";
import type { Call } from "../../../analysis/recursion/calls.ts";
import { overloadedResult } from "../../../analysis/typescript/instantiation.ts";
import type { Recursion } from "../../../analysis/recursion/recursion.ts";
import { statementOf } from "../../../analysis/flow/returns.ts";
import { stepsOf, type Step } from "../../../analysis/values/steps.ts";
import { Helper } from "../helper.ts";
import { obstacleToDirect } from "../../obstacles.ts";
import { Obstacle, type Edit } from "../../outcome.ts";
import { closureList } from "./closure-list.ts";
import { SEVERAL_CALLS } from "./continuation.ts";
import { countUp } from "./count-up.ts";
import { returnDirectly } from "./direct-return.ts";
import type { Tolerance } from "./monoids.ts";
import { regroup } from "./regroup.ts";
import { valueList } from "./value-list.ts";

export interface Accumulation extends Edit {
  readonly form: "count-up" | "direct" | "list" | "regroup";
}

/** A quick test for the commonest ways in which one call leads on to the next. The list finds the others as it is built. */
function runsInto({ node, pending }: Call, next: Call | undefined): boolean {
  if (!next || !pending) return false;
  const common = closest(node, (ancestor) => contains(ancestor, next.node));
  if (common?.type === AST.BlockStatement)
    return statementOf(node).parent === common && /^(Expression|Variable)/.test(statementOf(node).type);
  return (
    common !== undefined &&
    !isStatement(common) &&
    common.type !== AST.ConditionalExpression &&
    common.type !== AST.SwitchCase
  );
}

function commonObstacle(recursion: Recursion): Obstacle | undefined {
  const { calls } = recursion;
  const obstacle = obstacleToDirect(recursion, calls, true);
  if (obstacle) return obstacle;
  return calls.some((outer) => calls.some(({ node }) => node !== outer.node && contains(outer.node, node)))
    ? SEVERAL_CALLS
    : undefined;
}

/** Only a closure has room to assert the type that an overload gave a result. */
function plainSteps(recursion: Recursion): Step[] | undefined {
  return recursion.calls.every((call) => overloadedResult(recursion, call) === "") ? stepsOf(recursion) : undefined;
}

/** The first form that is provably exact. */
export const toAccumulator = cached((recursion: Recursion): Accumulation | Obstacle => {
  const obstacle = commonObstacle(recursion);
  if (obstacle) return obstacle;
  const steps = plainSteps(recursion);
  const direct = steps && returnDirectly(recursion, steps);
  if (direct) return { ...direct, form: "direct" };
  const regrouped = steps && regroup(recursion, steps, "exact");
  if (regrouped) return { ...regrouped, form: "regroup" };
  const counted = steps && countUp(recursion, steps);
  if (counted) return { ...counted, form: "count-up" };
  if (recursion.calls.some((call, index) => runsInto(call, recursion.calls[index + 1]))) return SEVERAL_CALLS;
  const helper = Helper.for(recursion, "With");
  if (helper instanceof Obstacle) return helper;
  const listed = (steps && valueList(helper, recursion, steps)) ?? closureList(helper, recursion);
  return listed instanceof Obstacle ? listed : { ...listed, form: "list" };
});

/** The running product or sum for `number`, which rounds differently. */
export function toTextbookAccumulator(recursion: Recursion, tolerance: Tolerance): Edit | undefined {
  const steps = plainSteps(recursion);
  return steps && !commonObstacle(recursion) ? regroup(recursion, steps, tolerance) : undefined;
}
