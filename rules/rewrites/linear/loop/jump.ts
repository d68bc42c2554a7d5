// The statements that take the place of a tail call: they give the parameters their next values.
import type { Call } from "../../../analysis/recursion/calls.ts";
import type { Recursion } from "../../../analysis/recursion/recursion.ts";
import { AST, numericValue, parentOf, takesName, withWrappers, type Node } from "../../../analysis/syntax/ast.ts";
import { methodCallOf } from "../../../analysis/syntax/parts.ts";
import { isReassigned, referencesIn, usesOfIn, variableOf, type Variable } from "../../../analysis/syntax/scope.ts";
import { isSometimesUndefined } from "../../../analysis/typescript/checker.ts";
import { needsContext } from "../../../analysis/typescript/inference.ts";
import { isUndefined } from "../../../analysis/values/definedness.ts";
import { Effect, effectOf, effectOfAll } from "../../../analysis/values/effects.ts";
import { isComparison, isList, kindOf } from "../../../analysis/values/kinds.ts";
import {
  argumentFor,
  isDefinedAgain,
  offsetFrom,
  parametersOf,
  passedTo,
  type Parameter,
} from "../../../analysis/values/parameters.ts";
import { Obstacle } from "../../outcome.ts";
import type { Draft } from "../../text/draft.ts";
import { capitalised, type Names } from "../../text/names.ts";
import { asTypeOperand, isKeywordType } from "../../text/signature.ts";
import { isOptionalOnReceiver } from "../receiver.ts";
import { inOrder, type Evaluation } from "./assignments.ts";
import type { Keeping, Slot, Slots } from "./variables.ts";

/** Whether code can tell the `name` of a function that the parameter holds: it does more than call it and pass it on. */
function showsName({ calls }: Recursion, { variable }: Parameter): boolean {
  return (variable?.references ?? []).some(({ identifier, init }) => {
    let use = withWrappers(identifier);
    while (use.parent?.type === AST.ConditionalExpression) use = use.parent;
    const parent = parentOf(use);
    return (
      !init &&
      !(parent.type === AST.CallExpression && parent.callee === use) &&
      !calls.some(({ node }) => node === parent)
    );
  });
}

/** Such a list is a plain array with no holes, so a slice of it needs no copy. */
function isRestParameter({ file, routine }: Recursion, node: Node): boolean {
  const variable = variableOf(file, node);
  return parametersOf(routine.node, file).some(
    (own) => own.isRest && variable && own.variable === variable && !isReassigned(variable),
  );
}

export function obstacleToJumps(recursion: Recursion, keepings: ReadonlyMap<Parameter, Keeping>): Obstacle | undefined {
  const { file, routine, calls } = recursion;
  for (const [parameter, { hasStandIn }] of keepings) {
    // An assignment names a function, as a default does and an argument does not.
    const values = [
      hasStandIn ? parameter.fallback : undefined,
      ...calls.map((call) => argumentFor(recursion, call, parameter)),
    ];
    if (values.some(takesName) && showsName(recursion, parameter))
      return new Obstacle("a function would get another `name`");
  }
  const parameters = parametersOf(routine.node, file);
  const spreads = calls.some(({ args }) => passedTo(parameters, args).spreads);
  const needsTuple = ({ type, isRest, isOptional, fallback }: Parameter): boolean =>
    !type || !(isRest || isOptional || fallback);
  const isLiteralSpread = (call: Call): boolean => {
    const { others, spreads: fills } = passedTo(parameters, call.args);
    return (
      fills &&
      (others.length > 1 ||
        !others.every((spread) => spread.type === AST.SpreadElement && isList(file, spread.argument)))
    );
  };
  return spreads && file.isTypeScript && parameters.some(needsTuple) && calls.some(isLiteralSpread)
    ? new Obstacle("TypeScript would not match the spread arguments to the parameters")
    : undefined;
}

/** The shortest way to give a variable a value that starts with itself: `n--`, `total *= 2`. */
export function updateOf(
  draft: Draft,
  target: string,
  variable: Variable | undefined,
  value: Node,
): string | undefined {
  const { file } = draft;
  const isOwn = (node: Node): boolean => variable !== undefined && variableOf(file, node) === variable;
  if (value.type === AST.UpdateExpression) return value.prefix && isOwn(value.argument) ? draft.text(value) : undefined;
  if (value.type === AST.AssignmentExpression) return isOwn(value.left) ? draft.text(value) : undefined;
  if (value.type !== AST.BinaryExpression || !isOwn(value.left) || isComparison(value.operator)) return undefined;
  const offset = offsetFrom(file, value, variable);
  const kind = typeof numericValue(value.right);
  // `n -= 1n` throws for a number, as the call did.
  const isKnown = kindOf(file, value.left) === kind && (kind === "number" || file.isTypeScript);
  const isNumeric = isKnown || (value.operator === "-" && kind === "number");
  return offset && isNumeric
    ? draft.stepping(target, offset, kind === "bigint" ? "n" : "")
    : `${target} ${value.operator}= ${draft.operand(value.right)}`;
}

export class Jump {
  readonly #draft: Draft;
  readonly #names: Names;
  readonly #recursion: Recursion;
  readonly #slots: Slots;
  readonly #evaluations: Evaluation[] = [];
  /** A call runs the defaults after all of its arguments. */
  readonly #defaults: string[] = [];

  constructor(draft: Draft, names: Names, recursion: Recursion, slots: Slots) {
    this.#draft = draft;
    this.#names = names;
    this.#recursion = recursion;
    this.#slots = slots;
  }

  #evaluate(nodes: readonly Node[], line: string): void {
    this.#evaluations.push({ nodes, effect: effectOfAll(this.#draft.file, nodes), lines: [line] });
  }

  #assign(slot: Slot, nodes: readonly Node[], code: string, inPlace?: string): void {
    const isPath = nodes.length === 1 && (nodes[0]?.type === AST.Identifier || nodes[0]?.type === AST.MemberExpression);
    const type = isPath || isKeywordType(slot.type) ? undefined : slot.type;
    this.#evaluations.push({
      nodes,
      effect: effectOfAll(this.#draft.file, nodes),
      assigns: { slot, code, inPlace, type },
    });
  }

  #fallbackCode(fallback: Node): string {
    const draft = this.#draft;
    return draft.aside(() => {
      for (const [{ variable }, { target }] of this.#slots.ofParameter)
        for (const use of variable ? usesOfIn(variable, fallback) : []) draft.rename(use, target);
      return draft.operand(fallback);
    });
  }

  /** Passes a value that may be `undefined`, in which case the default takes its place. */
  #passOrDefault(slot: Slot, value: Node, fallback: Node): void {
    const draft = this.#draft;
    const { file, style } = draft;
    const { target } = slot;
    const otherwise = this.#fallbackCode(fallback);
    if (slot.type === undefined && !file.isTypeScript) {
      if (draft.text(value) !== target) this.#assign(slot, [value], draft.operand(value));
      this.#defaults.push(draft.when(`${target} === undefined`, [draft.statement(`${target} = ${otherwise}`)]));
      return;
    }
    const isAssigned = [...this.#slots.ofParameter.values()].some((other) => other !== slot && other.isReadBy(value));
    const isSteady = value.type === AST.Identifier && effectOf(file, value) === Effect.None && !isAssigned;
    const name = isSteady ? draft.text(value) : this.#names.take(`next${capitalised(target)}`);
    const type =
      needsContext(file, value) && slot.type !== undefined ? `${asTypeOperand(slot.type)} | undefined` : undefined;
    if (!isSteady) this.#evaluate([value], draft.declaring("const", name, type, draft.operand(value)));
    // Where the type may deny that the value can be missing, typed lint rules object to `=== undefined`.
    const isAdmitted = !file.isTypeScript || isSometimesUndefined(file, value);
    const isMissing = isAdmitted ? `${name} === undefined` : `typeof ${name} === ${style.quote}undefined${style.quote}`;
    this.#defaults.push(draft.statement(`${target} = ${isMissing} ? ${otherwise} : ${name}`));
  }

  #pass({ variable }: Parameter, slot: Slot, value: Node, later: readonly Node[]): void {
    const draft = this.#draft;
    const { file, routine } = this.#recursion;
    const isOverwritten = later.some((node) =>
      referencesIn(file, routine.node, node).some((use) => use.isWrite() && use.resolved === variable),
    );
    const isShared = slot.isReadBy(value);
    if (variable && variableOf(file, value) === variable && (!isReassigned(variable) || (isShared && !isOverwritten)))
      return;
    const isCurrent = isShared || (variable && !isReassigned(variable) && value.type === AST.BinaryExpression);
    this.#assign(
      slot,
      [value],
      draft.operand(value),
      isCurrent ? updateOf(draft, slot.target, variable, value) : undefined,
    );
  }

  #list(items: readonly Node[]): string {
    const [only, second] = items;
    const slice = only?.type === AST.SpreadElement && !second ? methodCallOf(only.argument) : undefined;
    if (only?.type === AST.SpreadElement && slice?.name === "slice" && isRestParameter(this.#recursion, slice.object))
      return this.#draft.operand(only.argument);
    return `[${items.map((item) => this.#draft.operand(item)).join(", ")}]`;
  }

  /** A pattern matches spread arguments to parameters as the call did. */
  #passSpread(parameters: readonly Parameter[], others: readonly Node[]): void {
    const draft = this.#draft;
    const targets = parameters.map((parameter) => {
      const target = this.#slots.ofParameter.get(parameter)?.target ?? "";
      return parameter.isRest
        ? `...${target}`
        : parameter.fallback
          ? `${target} = ${this.#fallbackCode(parameter.fallback)}`
          : target;
    });
    const [only, second] = others;
    let source =
      only?.type === AST.SpreadElement && !second && isList(draft.file, only.argument)
        ? draft.operand(only.argument)
        : this.#list(others);
    if (this.#evaluations.length > 0 || this.#defaults.length > 0) {
      const name = this.#names.take("args");
      this.#evaluate(others, draft.declaring("const", name, undefined, source));
      source = name;
    }
    this.#defaults.push(draft.statement(`[${targets.join(", ")}] = ${source}`));
  }

  /** Gives the statements that must come before everything else. */
  #passReceiver(call: Call, receiver: Node, slot: Slot, giveUp: () => string[]): string[] {
    const draft = this.#draft;
    if (!isOptionalOnReceiver(call)) {
      this.#assign(slot, [receiver], draft.operand(receiver));
      return [];
    }
    const name = this.#names.take("next", "receiver");
    this.#assign(slot, [], name);
    const type = slot.type === undefined ? undefined : `${slot.type} | null | undefined`;
    return [draft.declaring("const", name, type, draft.operand(receiver)), draft.when(`!${name}`, giveUp())];
  }

  /**
   * `first` runs before the arguments, and the loop's header passes the parameters in `stepped`. `giveUp` ends the
   * function with `undefined`, as `receiver?.method()` does without a receiver.
   */
  lines(call: Call, first: readonly Evaluation[], stepped: ReadonlySet<Parameter>, giveUp: () => string[]): string[] {
    const draft = this.#draft;
    const { file, routine } = this.#recursion;
    const { receiver: slot, ofParameter } = this.#slots;
    this.#evaluations.push(...first);
    const check =
      slot && call.route === "receiver" && call.receiver ? this.#passReceiver(call, call.receiver, slot, giveUp) : [];
    const parameters = parametersOf(routine.node, file);
    const { values, others, spreads } = passedTo(parameters, call.args);
    for (const [index, parameter] of (spreads ? parameters.slice(0, values.length) : parameters).entries()) {
      const target = ofParameter.get(parameter);
      const { fallback } = parameter;
      const value = values[index];
      if (!target || stepped.has(parameter)) continue;
      if (parameter.isRest) this.#assign(target, others, this.#list(others));
      else if (!value || isUndefined(file, value))
        this.#defaults.push(
          draft.statement(`${target.target} = ${fallback ? this.#fallbackCode(fallback) : "undefined"}`),
        );
      else if (fallback && !isDefinedAgain(this.#recursion, parameter, value))
        this.#passOrDefault(target, value, fallback);
      else this.#pass(parameter, target, value, [...values.slice(index + 1), ...others]);
    }
    if (spreads) this.#passSpread(parameters.slice(values.length), others);
    for (const surplus of spreads || parameters.at(-1)?.isRest ? [] : others) {
      if (effectOf(file, surplus) <= Effect.Reads) continue;
      this.#evaluate(
        [surplus],
        surplus.type === AST.SpreadElement
          ? draft.statement(`void ${this.#list([surplus])}`)
          : draft.evaluating(surplus),
      );
    }
    return [...check, ...inOrder(draft, this.#names, this.#evaluations), ...this.#defaults];
  }
}
