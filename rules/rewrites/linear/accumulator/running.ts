// Judges whether the function's own body can carry a running result.
import { textOf, tokensOf, type File } from "../../../analysis/file.ts";
import { flowOf } from "../../../analysis/flow/paths.ts";
import { isLast } from "../../../analysis/flow/position.ts";
import { preambleOf, type BaseCase } from "../../../analysis/flow/preamble.ts";
import { resultsOf } from "../../../analysis/flow/returns.ts";
import type { Recursion } from "../../../analysis/recursion/recursion.ts";
import {
  AST,
  closest,
  contains,
  isStatement,
  isTypeWrapper,
  takesName,
  type Node,
} from "../../../analysis/syntax/ast.ts";
import { alternativesOf, declaredResult, elementOf } from "../../../analysis/typescript/declared-types.ts";
import { narrowedUses } from "../../../analysis/typescript/narrowing.ts";
import { isOnTop, isUnchanging } from "../../../analysis/values/checks.ts";
import { canCrossCall, canRunEarly, conversionEffect, Effect, effectOf } from "../../../analysis/values/effects.ts";
import { isPrimitive } from "../../../analysis/values/kinds.ts";
import {
  layersOf,
  operandsIn,
  regroupingOf,
  type Layer,
  type Monoid,
  type Tolerance,
} from "../../../analysis/values/monoids.ts";
import { changingParameters } from "../../../analysis/values/parameters.ts";
import {
  areAlike,
  callsOf,
  isBareResult,
  isInResult,
  resultKind,
  surelyCalls,
  type Step,
} from "../../../analysis/values/steps.ts";
import { Obstacle } from "../../outcome.ts";
import { asTypeOperand, runningType, typeCode } from "../../text/signature.ts";
import { Jumps } from "../jumps.ts";

/** How the running result is made. With "repeat" every level does the same to it, starting from the base value. */
type Carrying = Monoid | { readonly kind: "none" } | { readonly kind: "repeat"; readonly base: Node };

export interface Running {
  readonly form: "running";
  readonly recursion: Recursion;
  readonly jumps: Jumps;
  /** By their expression, with their operations innermost first. */
  readonly steps: ReadonlyMap<Node, { readonly step: Step; readonly layers: readonly Layer[] }>;
  readonly bases: readonly Node[];
  readonly carrying: Carrying;
  /** The accumulator's type, where one is to be written. */
  readonly type: string | undefined;
  /** The guards that run once more in front, so that a base value with no step comes back as it is. */
  readonly firstGuards: readonly BaseCase[];
}

type Found = Pick<Running, "carrying" | "firstGuards" | "steps" | "type">;

/** What runs before the call's arguments. A template converts its pieces at once, which can run an object's code. */
export function evaluatedFirst(file: File, layers: readonly Layer[]): Node[] {
  return layers.flatMap(({ node, before }) =>
    node.type === AST.TemplateLiteral && !before.every((piece) => isPrimitive(file, piece)) ? [node] : before,
  );
}

/** Whether the operands that the step evaluated or converted after the call can go ahead of it. */
function canRegroup(recursion: Recursion, step: Step, layers: readonly Layer[]): boolean {
  // Through a constant, even the left operands run after the call.
  const isLate = step.bindings.length > 0;
  return layers.every(({ operator, before, after }) => {
    const converted = operator === "list" ? [] : operator === "template" && !isLate ? after : [...before, ...after];
    return (
      [...(isLate ? before : []), ...after].every((operand) => canRunEarly(recursion, operand)) &&
      canCrossCall(recursion, conversionEffect(recursion.file, converted))
    );
  });
}

/** The declared result has to have room for any value of the kind. */
function accumulatorType({ file, routine }: Recursion, { kind }: Monoid): Obstacle | string | undefined {
  const declared = declaredResult(file, routine.node);
  if (!declared) return file.isTypeScript && kind !== "array" ? kind : undefined;
  const parts = alternativesOf(file, { node: declared });
  const element = kind === "array" && parts.length === 1 && parts[0] ? elementOf(parts[0]) : undefined;
  if (element) {
    const isWrittenHere = contains(declared, element.node);
    return `${isWrittenHere ? asTypeOperand(typeCode(file, element.node)) : `${asTypeOperand(typeCode(file, declared))}[number]`}[]`;
  }
  const hasRoom =
    kind !== "array" && parts.some(({ node }) => [kind, "any", "unknown"].includes(textOf(file, node).toLowerCase()));
  if (hasRoom || !file.isTypeScript) return kind === "array" ? typeCode(file, declared) : kind;
  return new Obstacle("the result type has no room for a running result");
}

function firstGuardsOf(recursion: Recursion, steps: readonly Step[]): readonly BaseCase[] | undefined {
  const { file, routine, calls } = recursion;
  const preamble = steps[0] && calls.length === 1 ? preambleOf(routine.node, steps[0]) : undefined;
  const guards = preamble?.guards.filter(({ test }) => !isOnTop(recursion, test)) ?? [];
  const canRepeat = ({ test, equals, exit }: BaseCase): boolean =>
    !equals &&
    exit.type !== AST.ThrowStatement &&
    effectOf(file, test) <= Effect.Fails &&
    (preamble?.constants ?? []).every((constant) => isOnTop(recursion, constant) || constant.range[0] > exit.range[1]);
  const hasPattern = changingParameters(recursion).some(({ variable }) => !variable);
  return !hasPattern && guards.length > 0 && guards.length <= 2 && guards.every(canRepeat) ? guards : undefined;
}

function regrouped(
  recursion: Recursion,
  steps: readonly Step[],
  bases: readonly Node[],
  tolerance: Tolerance,
): Found | undefined {
  const { file } = recursion;
  const layered = new Map<Node, { step: Step; layers: Layer[] }>();
  for (const step of steps) {
    const [only, other] = step.results.keys();
    const layers = only && !other ? layersOf(file, only, step.expression) : undefined;
    if (!layers || !canRegroup(recursion, step, layers)) return undefined;
    layered.set(step.expression, { step, layers });
  }
  const working = [...layered.values()].map(({ layers }) => layers).filter((layers) => layers.length > 0);
  const regrouping = regroupingOf(file, working, bases, tolerance);
  if (!regrouping) return undefined;
  const { monoid, altersBase } = regrouping;
  const hasText = ({ node }: Layer): boolean =>
    node.type === AST.TemplateLiteral && node.quasis.some(({ value }) => value.raw !== "");
  const addsNothing =
    monoid.kind !== "number" && working.flat().every((layer) => operandsIn([layer]).length === 0 && !hasText(layer));
  if (addsNothing)
    return altersBase ? undefined : { carrying: { kind: "none" }, firstGuards: [], steps: layered, type: undefined };
  const type = accumulatorType(recursion, monoid);
  const firstGuards = altersBase ? firstGuardsOf(recursion, steps) : [];
  return firstGuards && !(type instanceof Obstacle)
    ? { carrying: monoid, firstGuards, steps: layered, type }
    : undefined;
}

/** Where every level does the same, it does not matter whether that happens on the way down or on the way up. */
function repeated(recursion: Recursion, steps: readonly Step[], bases: readonly Node[]): Found | undefined {
  const { file, routine } = recursion;
  const working = steps.filter((step) => !isBareResult(step));
  const [[first], [base]] = [working, bases];
  if (!first || !base || !areAlike(file, working)) return undefined;
  const isSame = (step: Step): boolean => {
    const isResult = (node: Node): boolean => isInResult(step, node);
    const calls = callsOf(step);
    const isCall = (node: Node): boolean => calls.some((call) => contains(call.node, node));
    const effect = effectOf(file, step.expression, isCall);
    const losesType = narrowedUses(file, routine.node, [step.expression], 0).some((use) => !isResult(use));
    return (
      calls.length === 1 &&
      surelyCalls(file, step) &&
      !losesType &&
      isUnchanging(recursion, step.expression, isResult) &&
      canCrossCall(recursion, effect)
    );
  };
  const isSameBase = (other: Node): boolean =>
    tokensOf(file, other) === tokensOf(file, base) &&
    !isStatement(other) &&
    isUnchanging(recursion, other) &&
    canRunEarly(recursion, other) &&
    !takesName(other) &&
    narrowedUses(file, routine.node, [other], 0).length === 0;
  const type = runningType(file, routine.node, resultKind(recursion, first, bases));
  if (type instanceof Obstacle || !working.every(isSame) || !bases.every(isSameBase)) return undefined;
  const layered = new Map(steps.map((step) => [step.expression, { step, layers: [] }]));
  return { carrying: { kind: "repeat", base }, firstGuards: [], steps: layered, type };
}

export function planRunning(recursion: Recursion, steps: readonly Step[], tolerance: Tolerance): Running | undefined {
  const { file, routine, calls } = recursion;
  const { node: fn } = routine;
  const jumps = new Jumps(
    new Map([
      ...calls.filter(isLast).map((call) => [call.node, call] as const),
      ...steps.flatMap((step) => callsOf(step).map((call) => [step.expression, call] as const)),
    ]),
  );
  const bases = jumps.exitsIn(resultsOf(file, fn).filter((result) => !isOnTop(recursion, result)));
  const plan = { form: "running", recursion, jumps, bases } as const;
  if (steps.every(isBareResult)) {
    const bare = new Map(steps.map((step) => [step.expression, { step, layers: [] }]));
    return steps.every((step) => callsOf(step).length === 1)
      ? { ...plan, carrying: { kind: "none" }, firstGuards: [], steps: bare, type: undefined }
      : undefined;
  }
  const isAsserted = (node: Node): boolean =>
    closest(node, (outer) => isTypeWrapper(outer) || isStatement(outer) || outer === fn)?.type.startsWith("TS") ===
    true;
  if (
    flowOf(file).fallsOff(fn) ||
    bases.length === 0 ||
    bases.some((base) => jumps.within(base) || isStatement(base) || isAsserted(base))
  )
    return undefined;
  const found =
    regrouped(recursion, steps, bases, tolerance) ??
    (tolerance === "exact" ? repeated(recursion, steps, bases) : undefined);
  return found && { ...plan, ...found };
}
