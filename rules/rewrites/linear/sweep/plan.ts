// Judges whether the steps can be done from the base case outwards, in the order in which the recursion did them.
import type { TSESTree } from "@typescript-eslint/utils";
import { earlierOperands } from "../../../analysis/flow/earlier-operands.ts";
import { pathsAround } from "../../../analysis/flow/paths.ts";
import { lastGuardStatement, preambleOf, type BaseCase } from "../../../analysis/flow/preamble.ts";
import type { Call } from "../../../analysis/recursion/calls.ts";
import type { Recursion } from "../../../analysis/recursion/recursion.ts";
import { AST, contains, takesName, type Node } from "../../../analysis/syntax/ast.ts";
import { operandsOf } from "../../../analysis/syntax/parts.ts";
import { isCaptured, isReassigned, usesOfIn, variableOf, type Variable } from "../../../analysis/syntax/scope.ts";
import { needsContext } from "../../../analysis/typescript/inference.ts";
import { narrowedUses } from "../../../analysis/typescript/narrowing.ts";
import { isOnTop, isUnchanging } from "../../../analysis/values/checks.ts";
import { Effect, effectOf } from "../../../analysis/values/effects.ts";
import type { Kind } from "../../../analysis/values/kinds.ts";
import { readsFromElement } from "../../../analysis/values/ordering.ts";
import {
  argumentFor,
  changingParameters,
  movesThis,
  offsetFrom,
  parametersOf,
  passedTo,
  type Parameter,
} from "../../../analysis/values/parameters.ts";
import { callsOf, isInResult, isSimple, resultKind, surelyCalls, type Step } from "../../../analysis/values/steps.ts";
import { Obstacle } from "../../outcome.ts";
import { runningType } from "../../text/signature.ts";
import { countdownOf, indexingOf, type Countdown, type Indexing } from "./courses.ts";
import { slicingOf, type Slicing } from "./slicing.ts";

/** The values that the one changing parameter takes on the way down. */
type Course = Countdown | Indexing | Slicing;

export interface Sweep {
  readonly form: "sweep";
  readonly recursion: Recursion;
  readonly step: Step;
  readonly course: Course;
  /** The statement from which on the body holds just the last guard and the step, if there is one. */
  readonly spareFrom: Node | undefined;
  /** The uses in the step of constants that only stand for a part of it, with that part. */
  readonly aliases: ReadonlyMap<Node, Node>;
  readonly constants: readonly TSESTree.VariableDeclarator[];
  /** For each call, how many levels back its result lies. */
  readonly distances: ReadonlyMap<Call, number>;
  readonly kind: Kind | undefined;
  readonly type: string | undefined;
  /** Whether a level fails on its way down where it finds no element, as it does for a `NaN` or a fraction. */
  readonly failsEarly: boolean;
}

/** What the planner of a course is given. */
export interface Outline {
  readonly recursion: Recursion;
  readonly step: Step;
  readonly parameter: Parameter;
  readonly allGuards: readonly BaseCase[];
  /** Without those that do not depend on the parameter. */
  readonly guards: readonly BaseCase[];
  readonly constants: readonly TSESTree.VariableDeclarator[];
  /** The argument for the parameter, also where a constant holds it first. */
  passedBy(call: Call): Node | undefined;
  /** The uses of a variable in the step and its constants, apart from those in the calls. */
  usesInStep(variable: Variable): Node[];
}

/** A test that comes out the same at every level has let the first one pass, and so all of them. */
function changingGuards(recursion: Recursion, guards: readonly BaseCase[]): BaseCase[] {
  const isSettled = (test: Node): boolean =>
    isUnchanging(recursion, test) && effectOf(recursion.file, test) < Effect.Writes;
  return guards.flatMap((guard) => {
    if (guard.equals) return [guard];
    const tests = operandsOf(guard.test, guard.outcome ? "||" : "&&");
    return tests.some(isSettled)
      ? tests.filter((test) => !isSettled(test)).map((test) => ({ ...guard, test }))
      : [guard];
  });
}

function aliasesOf(
  { file, routine }: Recursion,
  step: Step,
  constants: readonly TSESTree.VariableDeclarator[],
): Map<Node, Node> | undefined {
  const aliases = new Map<Node, Node>();
  for (const constant of constants) {
    const { id, init } = constant;
    const [variable] = file.source.getDeclaredVariables(constant);
    if (
      id.type !== AST.Identifier ||
      id.typeAnnotation ||
      !init ||
      !variable ||
      isReassigned(variable) ||
      isCaptured(variable)
    )
      return undefined;
    const [use, other] = usesOfIn(variable, routine.node).filter((node) => node !== id);
    const isOnce =
      use && (!other || init.type === AST.MemberExpression) && pathsAround(file, [use]).surelyHits(step.expression);
    if (!isOnce || effectOf(file, init) > Effect.Fails || needsContext(file, init)) return undefined;
    for (const node of usesOfIn(variable, routine.node)) {
      if (node !== id && (!contains(step.expression, node) || isInResult(step, node))) return undefined;
      if (node !== id) aliases.set(node, init);
    }
  }
  return aliases;
}

/** Whether the work can move into another order: it changes nothing, or all of it came after the one call anyway. */
function canReorder(
  recursion: Recursion,
  step: Step,
  course: Course,
  exits: readonly Node[],
  isAllLate: boolean,
): boolean {
  const { file, calls } = recursion;
  const [call, other] = calls;
  if (!other && isAllLate && course.kind === "countdown") {
    if (step.bindings.length > 0 || earlierOperands(recursion, step.expression, call.node)?.length === 0) return true;
  }
  const isResult = (node: Node): boolean =>
    isInResult(step, node) || (node.type === AST.SpreadElement && step.results.has(node.argument));
  // An operation on the result may throw, as a bigint division can: it does so at the same level either way.
  const usesResult = (node: Node): boolean =>
    isResult(node) || (!other && [...step.results.keys()].some((result) => contains(node, result)));
  const most = effectOf(file, step.expression, isResult);
  return (
    exits.every(
      (exit) => exit.type === AST.ThrowStatement || effectOf(file, exit) <= (other ? Effect.Reads : Effect.Fails),
    ) &&
    (most <= Effect.Fails || (most === Effect.Throws && effectOf(file, step.expression, usesResult) <= Effect.Reads))
  );
}

/** The constant that exists only to be passed for the parameter. */
function heldArgument(
  recursion: Recursion,
  call: Call,
  parameter: Parameter,
  constants: readonly TSESTree.VariableDeclarator[],
): [Call, TSESTree.VariableDeclarator][] {
  const variable = variableOf(recursion.file, argumentFor(recursion, call, parameter) ?? call.node);
  const constant = constants.find(({ id }) => id === variable?.identifiers[0]);
  return constant && variable?.references.length === 2 ? [[call, constant]] : [];
}

export function planSweep(recursion: Recursion, [step, second]: readonly Step[]): Sweep | undefined {
  const { file, routine, calls } = recursion;
  const { node: fn } = routine;
  const [parameter, other] = changingParameters(recursion);
  if (!step || second || !parameter || other || movesThis(calls) || !surelyCalls(file, step)) return undefined;
  const { variable, isOptional } = parameter;
  const passesNoMore = ({ args }: Call): boolean =>
    parameter.isRest || passedTo(parametersOf(fn, file), args).others.length === 0;
  if (callsOf(step).length < calls.length || isOptional || !calls.every(passesNoMore)) return undefined;
  // Results that several levels share must not be objects.
  if ((variable && (isReassigned(variable) || isCaptured(variable))) || (calls.length > 1 && !isSimple(recursion)))
    return undefined;
  const preamble = preambleOf(fn, step);
  if (!preamble) return undefined;
  const constants = preamble.constants.filter((node) => !isOnTop(recursion, node));
  const held = new Map(calls.flatMap((call) => heldArgument(recursion, call, parameter, constants)));
  const passedBy = (call: Call): Node | undefined => held.get(call)?.init ?? argumentFor(recursion, call, parameter);
  const inStep = constants.filter((constant) => ![...held.values()].includes(constant));
  const outline: Outline = {
    recursion,
    passedBy,
    step,
    parameter,
    allGuards: preamble.guards,
    guards: changingGuards(recursion, preamble.guards),
    constants: inStep,
    usesInStep: (own) =>
      [step.expression, ...inStep.flatMap(({ id, init }) => (init && id.type === AST.Identifier ? [init] : []))]
        .flatMap((part) => usesOfIn(own, part))
        .filter((use) => !isInResult(step, use)),
  };
  const course = countdownOf(outline) ?? indexingOf(outline) ?? slicingOf(outline);
  const others = inStep.filter((constant) => course?.kind !== "slicing" || constant !== course.splitting);
  const aliases = course && aliasesOf(recursion, step, others);
  const exits = preamble.guards.map(({ exit }) => exit);
  if (!aliases || !canReorder(recursion, step, course, exits, aliases.size === 0)) return undefined;
  const kind = resultKind(
    recursion,
    step,
    exits.filter(({ type }) => type !== AST.ThrowStatement),
  );
  const type = runningType(file, fn, kind);
  const failsEarly = [step.expression, ...others].some((part) => readsFromElement(recursion, part));
  const throwsLater = course.kind === "countdown" && course.descent.fraction?.exits[0]?.type === AST.ThrowStatement;
  const losesType = narrowedUses(file, fn, [step.expression, ...course.exits], 0).some(
    (use) => !isInResult(step, use) && use.type !== AST.Identifier,
  );
  if (type instanceof Obstacle || (failsEarly && throwsLater) || losesType || course.exits.some(takesName))
    return undefined;
  const distances = new Map(calls.map((call) => [call, Math.abs(offsetFrom(file, passedBy(call), variable) ?? 1)]));
  const isWhole = outline.guards.at(-1) === preamble.guards.at(-1);
  const spareFrom = isWhole ? lastGuardStatement(fn, preamble.guards) : undefined;
  if (!isWhole && course.kind === "slicing" && (!variable || course.splitting)) return undefined;
  return { form: "sweep", recursion, step, course, spareFrom, aliases, constants, distances, kind, type, failsEarly };
}

/** A loop that ends on `NaN` would return where a level failed. */
export function canLoop({ course, failsEarly }: Sweep): boolean {
  return !failsEarly || course.mustHit || course.kind === "slicing";
}
