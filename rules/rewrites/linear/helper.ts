// An inner function that takes over the body, so that the outer one keeps its signature.
import { resultValue } from "../../analysis/flow/returns.ts";
import type { Call } from "../../analysis/recursion/calls.ts";
import type { Recursion } from "../../analysis/recursion/recursion.ts";
import { AST, unwrap, type FunctionNode, type Node } from "../../analysis/syntax/ast.ts";
import { annotationOf } from "../../analysis/typescript/declared-types.ts";
import { commute, Effect, effectOf, effectOfAll } from "../../analysis/values/effects.ts";
import {
  isInvariant,
  isSettled,
  movesThis,
  parametersOf,
  passedTo,
  type Parameter,
} from "../../analysis/values/parameters.ts";
import { Obstacle, type Edit } from "../outcome.ts";
import { Draft } from "../text/draft.ts";
import { asIdentifier, Names } from "../text/names.ts";
import { annotated, nameWhole, parameterType, resultType } from "../text/signature.ts";
import { span, statementsOf } from "../text/spans.ts";
import { isOptionalOnReceiver, needsCheck, receiverType, renameThis } from "./receiver.ts";

export interface Accumulator {
  readonly name: string;
  readonly type: string | undefined;
  readonly seed: string;
}

/** What a helper needs if it is more than an arrow function over the parameters that change. */
interface Needs {
  /** Its name, where the function's own with the suffix reads badly. */
  readonly name?: string;
  /** The parameters that it takes even if they never change. */
  readonly keeps?: (parameter: Parameter) => boolean;
  /** Whether it takes `this` as a parameter even if that never changes. */
  readonly takesThis?: boolean;
  /** Whether the rewrite itself deals with a receiver that may be missing. */
  readonly checksReceivers?: boolean;
}

export class Helper {
  readonly draft: Draft;
  readonly names: Names;
  readonly name: string;
  /** The function's result type; none in JavaScript. */
  readonly result: string | undefined;
  /** The parameters that change. The helper sees the others in the outer function. */
  readonly parameters: readonly Parameter[];
  /** The parameter that stands in for `this`. Where the receiver never changes, its type is an alias to be declared. */
  readonly self: { readonly name: string; readonly type: string | undefined } | undefined;
  readonly #recursion: Recursion;
  #accumulatorsLead: boolean;

  /** `suffix` ends the helper's name, as in `sumWith`. */
  static for(recursion: Recursion, suffix: string, needs: Needs = {}): Helper | Obstacle {
    const { file, routine, calls } = recursion;
    const { node: fn } = routine;
    if (fn.async || fn.generator) return new Obstacle(`the function is ${fn.async ? "async" : "a generator"}`);
    const result = resultType(file, fn);
    if (result instanceof Obstacle) return result;
    const all = parametersOf(fn, file);
    const own = all.filter((parameter) => !isInvariant(recursion, parameter, calls) || needs.keeps?.(parameter));
    for (const parameter of all) {
      const { fallback, type } = parameter;
      if (fallback && !isSettled(file, fn, parameter) && effectOf(file, fallback) > Effect.Reads) {
        return new Obstacle("a default value that gives `undefined` would run twice");
      }
      if (file.isTypeScript && !type && !fallback && own.includes(parameter)) {
        return new Obstacle("a parameter has no type annotation");
      }
    }
    if (!needs.checksReceivers && calls.some((call) => needsCheck(recursion, call) || isOptionalOnReceiver(call))) {
      return new Obstacle("the call runs on another object, which may be missing");
    }
    const selfType = movesThis(calls) ? receiverType(recursion, calls) : undefined;
    return selfType instanceof Obstacle ? selfType : new Helper(recursion, suffix, own, result, selfType, needs);
  }

  private constructor(
    recursion: Recursion,
    suffix: string,
    parameters: readonly Parameter[],
    result: string | undefined,
    selfType: string | undefined,
    { name, takesThis }: Needs,
  ) {
    const { file, routine, calls } = recursion;
    const all = parametersOf(routine.node, file);
    this.#recursion = recursion;
    this.draft = new Draft(file, routine.node);
    this.names = new Names(file, routine.node);
    const ownName = asIdentifier(routine.name) + suffix;
    this.name = this.names.take(name ?? ownName, ownName);
    this.result = result;
    this.parameters = parameters;
    this.#accumulatorsLead =
      this.parameters.some(({ isRest, isOptional, fallback }) => isRest || isOptional || fallback) ||
      calls.some(({ args = [] }) => args.length !== all.length || args.some(({ type }) => type === AST.SpreadElement));
    if (movesThis(calls) || takesThis) {
      const type = selfType ?? (file.isTypeScript ? this.names.take("Self") : undefined);
      this.self = { name: this.names.take("self", "current"), type };
      renameThis(this.draft, recursion, this.self.name);
    }
  }

  get #fn(): FunctionNode {
    return this.#recursion.routine.node;
  }

  /** Has the accumulators' new values computed before the arguments, if that shows. Call it before `call`. */
  evaluateFirst(nodes: readonly Node[], call: Call): void {
    const { file } = this.draft;
    const receiver = call.route === "receiver" && call.receiver ? [call.receiver] : [];
    this.#accumulatorsLead ||= !commute(
      effectOfAll(file, nodes),
      effectOfAll(file, [...receiver, ...(call.args ?? [])]),
    );
  }

  #list(accumulators: readonly string[], self: string | undefined, others: readonly string[]): string {
    const own = self === undefined ? others : [self, ...others];
    return this.draft.list(this.#accumulatorsLead ? [...accumulators, ...own] : [...own, ...accumulators]);
  }

  /** The recursive call, made to the helper. */
  call({ args, route, receiver }: Call, accumulators: readonly string[]): string {
    const all = parametersOf(this.#fn, this.draft.file);
    const { values, others } = passedTo(all, args);
    const changing = values.filter((_, index) => this.parameters.some((parameter) => parameter === all[index]));
    const self = this.self && (route === "receiver" && receiver ? this.draft.operand(receiver) : this.self.name);
    return (
      this.name +
      this.#list(
        accumulators,
        self,
        [...changing, ...others].map((node) => this.draft.operand(node)),
      )
    );
  }

  /** The helper's parameter list. Call it before `entry`, which edits the outer one. */
  parameterList(accumulators: readonly Accumulator[]): string {
    const { file } = this.draft;
    const own = this.parameters.map((parameter) => {
      const { node, target, fallback } = parameter;
      const isAnnotated = annotationOf(node) !== undefined;
      const type = parameterType(file, parameter);
      if (parameter.bound && parameter.variable) return annotated(parameter.variable.name, type);
      if (isAnnotated || type === undefined) return this.draft.text(node);
      const head = annotated(this.draft.text(fallback ? target : node), type);
      return fallback ? `${head} = ${this.draft.operand(fallback)}` : head;
    });
    const self = this.self && annotated(this.self.name, this.self.type);
    return this.#list(
      accumulators.map(({ name, type }) => annotated(name, type)),
      self,
      own,
    );
  }

  /** The first call, with the outer function's own arguments. */
  entry(accumulators: readonly Accumulator[]): string {
    const own = this.parameters.map(
      (parameter) =>
        (parameter.isRest ? "..." : "") + (parameter.variable?.name ?? nameWhole(this.draft, this.names, parameter)),
    );
    return (
      this.name +
      this.#list(
        accumulators.map(({ seed }) => seed),
        this.self && "this",
        own,
      )
    );
  }

  /** The function's statements, as they now read. */
  body(): string[] {
    const statements = statementsOf(this.#fn);
    const { body } = this.#fn;
    const directive = body.type === AST.BlockStatement ? body.body.at(-statements.length - 1) : undefined;
    return this.draft.lines(statements, span(directive?.range[1] ?? body.range[0], body.range[1]));
  }

  /** The helper as an arrow function. With no `lines`, its body is the function's, which only had expressions replaced. */
  declaration(accumulators: readonly Accumulator[], result: string | undefined, lines?: readonly string[]): string {
    const { draft } = this;
    const head = `const ${this.name} = ${annotated(this.parameterList(accumulators), result)}`;
    const [only = this.#fn.body, second] = statementsOf(this.#fn);
    const value = lines || second || draft.commentsIn(this.#fn.body).length > 0 ? undefined : resultValue(only);
    if (value)
      return draft.statement(draft.arrow(head, draft.text(value), unwrap(value) === value ? value : undefined));
    const own = only === this.#fn.body ? [draft.returning(draft.text(only))] : this.body();
    return draft.statement(`${head} => ${draft.block(lines ?? own)}`);
  }

  /** The whole function, with these lines for its body. */
  finish(lines: readonly string[]): Edit {
    this.draft.replaceBody(this.#fn, lines);
    return this.draft.toEdit(this.#fn);
  }
}
