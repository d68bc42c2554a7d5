import { cached } from "../../analysis/cache.ts";
import type { Recursion } from "../../analysis/recursion.ts";
import { Obstacle, type Edit } from "../outcome.ts";
import { childLoop } from "./child-loop.ts";
import { fixedCalls } from "./fixed-calls.ts";
import { toGenerator } from "./generator.ts";
import { obstacleToResultType } from "./result-type.ts";

export interface ExplicitStack extends Edit {
  readonly form: "frames" | "generator" | "workList";
}

/** The most readable form that is exact. */
export const toExplicitStack = cached((recursion: Recursion): ExplicitStack | Obstacle => {
  const edit =
    obstacleToResultType(recursion) ??
    (recursion.shape === "traversal" ? childLoop : fixedCalls)(recursion) ??
    toGenerator(recursion);
  return edit instanceof Obstacle ? edit : { form: "generator", ...edit };
});
