// An inner function that takes over the body, so that the outer one keeps its signature.
import type { File } from "../../../analysis/file.ts";
import type { Call } from "../../../analysis/recursion/calls.ts";
import type { Recursion } from "../../../analysis/recursion/recursion.ts";
import { AST } from "../../../analysis/syntax/ast.ts";
import { methodCallOf } from "../../../analysis/syntax/parts.ts";
import { isReassigned, usesOfIn } from "../../../analysis/syntax/scope.ts";
import { isOnTop } from "../../../analysis/values/checks.ts";
import { excludesUndefined } from "../../../analysis/values/definedness.ts";
import { Effect, effectOf } from "../../../analysis/values/effects.ts";
import type { Kind } from "../../../analysis/values/kinds.ts";
import { exactKind } from "../../../analysis/values/missing.ts";
import {
  argumentFor,
  changingParameters,
  isDefinedAgain,
  isSettled,
  movesThis,
  offsetFrom,
  parametersOf,
  passedTo,
  type Parameter,
} from "../../../analysis/values/parameters.ts";
import { Obstacle } from "../../outcome.ts";
import { Draft } from "../../text/draft.ts";
import { Names, type Wishes } from "../../text/names.ts";
import {
  arrowHead,
  nameWhole,
  parameterType,
  patternSpan,
  runningType,
  typeCode,
  type NewParameter,
} from "../../text/signature.ts";
import { isOptionalOnReceiver, receiverType, renameThis } from "../receiver.ts";
import { currentNames, helperNames } from "../vocabulary.ts";
import type { Accumulator } from "./accumulators.ts";

export interface HelperPlan {
  readonly recursion: Recursion;
  /** The function's result type, where one is to be written. */
  readonly result: string | undefined;
  /** The type of the parameter that stands in for `this`. */
  readonly selfType: string | undefined;
}

/** The type that a parameter has in the body: its annotation, or the kind of its default. */
function typeOf(file: File, parameter: Parameter): string | undefined {
  const kind = file.declaresTypes && parameter.fallback ? exactKind(file, parameter.fallback) : undefined;
  return parameterType(file, parameter) ?? (kind === "array" ? undefined : kind);
}

export function planHelper(recursion: Recursion, kind: Kind | undefined): HelperPlan | Obstacle {
  const { file, routine, calls } = recursion;
  const { node: fn } = routine;
  const result = runningType(file, fn, kind);
  if (result instanceof Obstacle) return result;
  for (const parameter of changingParameters(recursion)) {
    const { fallback, type } = parameter;
    if (fallback && !isSettled(file, fn, parameter) && effectOf(file, fallback) > Effect.Reads)
      return new Obstacle("a default value that gives `undefined` would run twice");
    if (file.isTypeScript && !type && !fallback) return new Obstacle("a parameter has no type annotation");
  }
  if (calls.some(isOptionalOnReceiver)) return new Obstacle("the call runs on another object, which may be missing");
  const selfType = movesThis(calls) ? receiverType(recursion, calls) : undefined;
  return selfType instanceof Obstacle ? selfType : { recursion, result, selfType };
}

export class Helper {
  readonly draft: Draft;
  readonly names: Names;
  readonly #name: string;
  readonly #plan: HelperPlan;
  /** The parameters that change. The helper sees the others in the outer function. */
  readonly #own: ReadonlyMap<Parameter, NewParameter>;
  readonly #self: string | undefined;
  readonly #accumulatorsLead: boolean;

  /** `goesFirst` says that the accumulators' next values have to be computed before the arguments. */
  constructor(plan: HelperPlan, goesFirst: boolean) {
    const { recursion } = plan;
    const { file, routine, calls } = recursion;
    const changing = changingParameters(recursion);
    const { length } = parametersOf(routine.node, file);
    this.#plan = plan;
    this.draft = new Draft(file, routine.node);
    this.names = new Names(file, routine.node);
    this.#name = this.names.take(...helperNames(routine.name, "With"));
    const isListed = ({ args = [] }: Call): boolean =>
      args.length === length && args.every(({ type }) => type !== AST.SpreadElement);
    const isAlwaysGiven = (parameter: Parameter): boolean =>
      calls.every((call) => {
        const value = argumentFor(recursion, call, parameter);
        return value && isDefinedAgain(recursion, parameter, value);
      }) &&
      (!parameter.fallback ||
        !file.declaresTypes ||
        (parameter.type ? excludesUndefined(file, { node: parameter.type }) : typeOf(file, parameter) !== undefined));
    const arePlain = changing.every((parameter) => parameter.variable && !parameter.isRest && isAlwaysGiven(parameter));
    this.#own = new Map(
      changing.map((parameter) => [
        parameter,
        this.#parameterFor(parameter, isAlwaysGiven(parameter), arePlain ? changing.length : Infinity),
      ]),
    );
    this.#accumulatorsLead =
      goesFirst ||
      !calls.every(isListed) ||
      !changing.every((parameter) => !parameter.isRest && isAlwaysGiven(parameter));
    if (movesThis(calls)) renameThis(this.draft, recursion, (this.#self = this.names.take("current", "self")));
  }

  /** Where few parameters change they get new names, so as not to shadow the function's own. */
  #parameterFor(parameter: Parameter, isAlwaysGiven: boolean, count: number): NewParameter {
    const { draft, names } = this;
    const { recursion } = this.#plan;
    const { variable, fallback, isRest, isOptional } = parameter;
    let code = variable?.name ?? draft.text(patternSpan(draft.file, parameter));
    if (variable && count <= 2 && !isReassigned(variable)) {
      const step = argumentFor(recursion, recursion.calls[0], parameter);
      const isCounter = offsetFrom(draft.file, step, variable) !== undefined;
      const isSliced = /^(slice|substr)/.test(methodCallOf(step)?.name ?? "");
      const wishes: Wishes = isCounter
        ? ["i", "j", "k"]
        : isSliced
          ? ["rest", "remaining"]
          : currentNames(variable, count);
      code = names.take(...wishes);
      for (const use of usesOfIn(variable, recursion.routine.node.body))
        if (!isOnTop(recursion, use)) draft.rename(use, code);
    }
    const mayBeOmitted = isOptional && !isAlwaysGiven;
    return {
      code: isRest ? `...${code}` : code,
      type: mayBeOmitted && parameter.type ? typeCode(draft.file, parameter.type) : typeOf(draft.file, parameter),
      fallback: fallback && !isAlwaysGiven ? draft.operand(fallback) : undefined,
      isOptional: mayBeOmitted,
    };
  }

  #inOrder<Item>(accumulators: readonly Item[], self: Item | undefined, others: readonly Item[]): Item[] {
    const own = self === undefined ? others : [self, ...others];
    return this.#accumulatorsLead ? [...accumulators, ...own] : [...own, ...accumulators];
  }

  /** The recursive call, made to the helper. */
  call({ args, route, receiver }: Call, accumulators: readonly string[]): string {
    const { draft } = this;
    const all = parametersOf(this.#plan.recursion.routine.node, draft.file);
    const { values, others } = passedTo(all, args);
    const changing = values.filter((_, index) => all[index] && this.#own.has(all[index]));
    const self = this.#self && (route === "receiver" && receiver ? draft.operand(receiver) : this.#self);
    return (
      this.#name +
      draft.list(
        this.#inOrder(
          accumulators,
          self,
          [...changing, ...others].map((node) => draft.operand(node)),
        ),
      )
    );
  }

  /** `const helper = (…)`, to which the body is still to be added. */
  head(accumulators: readonly Accumulator[]): string {
    const { result, selfType } = this.#plan;
    const self = this.#self === undefined ? undefined : { code: this.#self, type: selfType };
    const own = accumulators.map(({ name, type }) => ({ code: name, type }));
    return arrowHead(this.draft, this.#name, this.#inOrder<NewParameter>(own, self, [...this.#own.values()]), result);
  }

  /** The first call, with the outer function's own arguments. */
  entry(accumulators: readonly Accumulator[]): string {
    const own = [...this.#own.keys()].map(
      (parameter) =>
        (parameter.isRest ? "..." : "") + (parameter.variable?.name ?? nameWhole(this.draft, this.names, parameter)),
    );
    return (
      this.#name +
      this.draft.list(
        this.#inOrder(
          accumulators.map(({ seed }) => seed),
          this.#self && "this",
          own,
        ),
      )
    );
  }
}
