import type { FunctionNode, Node } from "../../../analysis/syntax/ast.ts";
import type { Call } from "../../../analysis/recursion/calls.ts";
import { declaredResult } from "../../../analysis/typescript/declared-types.ts";
import type { File } from "../../../analysis/file.ts";
import { kindOf } from "../../../analysis/values/kinds.ts";
import { mentionsParameter } from "../../../analysis/values/parameters.ts";
import { pathsAround } from "../../../analysis/flow/paths.ts";
import type { Recursion } from "../../../analysis/recursion/recursion.ts";
import { resultsOf } from "../../../analysis/flow/returns.ts";
import { Draft } from "../../text/draft.ts";
import { Names } from "../../text/names.ts";
import { obstacleToDirect } from "../../obstacles.ts";
import { Obstacle, type Edit } from "../../outcome.ts";
import { exitsOf, Sites } from "../sites.ts";
import { bodySpan, span } from "../../text/spans.ts";
import { entryOf } from "./entry.ts";
import { obstacleToJumps } from "./jump.ts";
import { renewVars, unhideDefaults } from "./locals.ts";
import { slotsFor } from "./slots.ts";
import { jumpsOf, LoopWriter } from "./writer.ts";

/** With no result left, `void` and `never` can swap, and a lone test of a parameter makes a type guard. */
function changesInference(file: File, fn: FunctionNode, [only, other]: readonly Node[]): boolean {
  return !only || (!other && kindOf(file, only) === "boolean" && mentionsParameter(file, fn, only));
}

/** Turns the given tail calls into jumps. */
export function toLoop(recursion: Recursion, calls: readonly Call[]): Edit | Obstacle {
  const { file, routine } = recursion;
  const { node: fn } = routine;
  const obstacle = obstacleToDirect(recursion, calls);
  if (obstacle) return obstacle;
  const { normal, leaves } = pathsAround(
    file,
    recursion.calls.map(({ node }) => node),
  ).through(fn.body);
  if (!normal && !leaves) return new Obstacle("the function has no way out, so a loop would never end");

  const fallsOff = pathsAround(file, jumpsOf(calls)).fallsOff(fn);
  const exits = [
    ...exitsOf(file, fn, new Sites(calls.map(({ node }) => node)), resultsOf(file, fn)),
    ...(fallsOff ? [fn.body] : []),
  ];
  if (file.isTypeScript && !declaredResult(file, fn) && changesInference(file, fn, exits)) {
    return new Obstacle("TypeScript would infer another result type; annotate it");
  }
  const entry = entryOf(recursion, calls, exits);
  const draft = new Draft(file, entry?.caller ?? fn);
  const names = new Names(file, entry?.caller ?? fn);
  const hidden = unhideDefaults(draft, names, recursion, calls);
  if (hidden) return hidden;
  const slots = slotsFor(draft, names, recursion, calls, entry?.starts(draft));
  if (slots instanceof Obstacle) return slots;
  const vars = obstacleToJumps(recursion, calls, slots) ?? renewVars(draft, recursion);
  if (vars instanceof Obstacle) return vars;

  const lines = new LoopWriter(draft, names, recursion, calls, slots, entry, exits).lines([
    ...slots.eachRound,
    ...vars,
  ]);
  if (entry) {
    const whole = span(entry.declaration.range[0], entry.statement.range[1]);
    draft.replace(whole, draft.joined(draft.withComments(whole, lines)));
    return draft.toEdit(whole);
  }
  draft.replaceBody(fn, lines);
  // ESLint applies the fix that starts first, and an accumulator for the other calls has to come before the loop.
  return draft.toEdit(span(Math.min(fn.range[0] + 1, bodySpan(file, fn).range[0]), fn.range[1]));
}
