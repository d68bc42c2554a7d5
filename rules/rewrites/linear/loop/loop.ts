// Judges whether a function's body can be the body of a loop.
import { resultsOf, returnsIn, statementOf } from "../../../analysis/flow/returns.ts";
import type { Call } from "../../../analysis/recursion/calls.ts";
import type { Recursion } from "../../../analysis/recursion/recursion.ts";
import { AST, contains, type Node } from "../../../analysis/syntax/ast.ts";
import { statementsOf } from "../../../analysis/syntax/parts.ts";
import { changesInference } from "../../../analysis/typescript/inference.ts";
import { isOnTop, statementsOnTop } from "../../../analysis/values/checks.ts";
import { changingParameters, movesThis, type Parameter } from "../../../analysis/values/parameters.ts";
import { obstacleToDirect } from "../../obstacles.ts";
import { Obstacle, type Edit } from "../../outcome.ts";
import { Jumps } from "../jumps.ts";
import { isOptionalOnReceiver, receiverType } from "../receiver.ts";
import { obstacleToJumps } from "./jump.ts";
import { planLocals, type LocalsPlan } from "./locals.ts";
import { keepingOf, type Keeping } from "./variables.ts";
import { LoopWriter } from "./writer.ts";

/** What a rewrite makes of the body before the loop takes it. */
export interface Body {
  readonly jumps: Jumps;
  /** Whether a second loop follows, so that an exit has to leave the first one and not the function. */
  readonly hasSequel: boolean;
  /** The statements that leave the body, for that loop. */
  readonly moved: readonly Node[];
  /** Whether the code is part of those, or of the rest of an expression that goes with them. */
  isMoved(node: Node): boolean;
}

export interface LoopPlan extends Body {
  readonly recursion: Recursion;
  /** The statements that run once, in front of the loop. */
  readonly onTop: readonly Node[];
  /** Where a level ends the function: values, bare `return` statements, and the body itself if its end is reached. */
  readonly exits: readonly Node[];
  readonly keepings: ReadonlyMap<Parameter, Keeping>;
  readonly receiverType: string | undefined;
  readonly locals: LocalsPlan;
  /** Whether input on which the recursion never ended must keep the loop going too. */
  readonly isExact: boolean;
}

export const wholeBody = (jumps: Jumps): Body => ({ jumps, hasSequel: false, moved: [], isMoved: () => false });

export function planLoop(recursion: Recursion, body: Body, isExact = false): LoopPlan | Obstacle {
  const { file, routine, calls } = recursion;
  const { node: fn } = routine;
  const { jumps } = body;
  const ownPaths = Jumps.at(calls).paths(file).through(fn.body);
  if (!ownPaths.normal && !ownPaths.leaves && !calls.some(isOptionalOnReceiver))
    return new Obstacle("the function has no way out, so a loop would never end");

  const onTop = statementsOnTop(recursion);
  const staying = statementsOf(fn).filter((node) => !body.moved.includes(node));
  const dead = jumps.deadEnds(file);
  const results = [...new Set([...resultsOf(file, fn), ...jumps.cuts.keys()].map(statementOf))].filter(
    (node) => !dead.has(node) && ![...onTop, ...body.moved].some((other) => contains(other, node)),
  );
  const fallsOff = fn.body.type === AST.BlockStatement && jumps.paths(file).throughAll(staying).normal;
  const exits = [...jumps.exitsIn(results), ...(fallsOff ? [fn.body] : [])];

  const type = movesThis(calls) ? receiverType(recursion, calls) : undefined;
  if (type instanceof Obstacle) return type;
  const keepings = new Map(
    changingParameters(recursion).map((parameter) => [parameter, keepingOf(recursion, body, parameter)]),
  );
  const locals = obstacleToJumps(recursion, keepings) ?? planLocals(recursion, body);
  if (locals instanceof Obstacle) return locals;
  return { ...body, recursion, onTop, exits, keepings, receiverType: type, locals, isExact };
}

/** The loop for a function whose calls are all tail calls. `exact` is for a build, where nobody reads the loop. */
export function toLoop(recursion: Recursion, calls: readonly Call[], { exact = false } = {}): Edit | Obstacle {
  const { file, routine } = recursion;
  const plan = obstacleToDirect(recursion, calls) ?? planLoop(recursion, wholeBody(Jumps.at(calls)), exact);
  if (plan instanceof Obstacle) return plan;
  const results = [...plan.exits, ...returnsIn(routine.node, file).filter((node) => isOnTop(recursion, node))];
  if (!exact && changesInference(file, routine.node, results))
    return new Obstacle("TypeScript would infer another result type; annotate it");
  return new LoopWriter(plan).write();
}
