// The statements that take the place of a tail call: they give the parameters their next values.
import { AST, parentOf, takesName, withWrappers, type Node } from "../../../analysis/syntax/ast.ts";
import type { Call } from "../../../analysis/recursion/calls.ts";
import { isSometimesUndefined } from "../../../analysis/typescript/checker.ts";
import { isSurelyDefined, isUndefined } from "../../../analysis/values/definedness.ts";
import { Effect, effectOf, effectOfAll } from "../../../analysis/values/effects.ts";
import { parametersOf, passedTo, type Parameter } from "../../../analysis/values/parameters.ts";
import type { Recursion } from "../../../analysis/recursion/recursion.ts";
import { isReassigned, referencesIn, variableOf } from "../../../analysis/syntax/scope.ts";
import type { Draft } from "../../text/draft.ts";
import { capitalised, type Names } from "../../text/names.ts";
import { Obstacle } from "../../outcome.ts";
import { isOptionalOnReceiver, needsCheck } from "../receiver.ts";
import { annotated, asTypeOperand, isKeywordType, typeCode } from "../../text/signature.ts";
import { inOrder, type Evaluation } from "./assignments.ts";
import type { Slot, Slots } from "./slots.ts";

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

export function obstacleToJumps(recursion: Recursion, calls: readonly Call[], slots: Slots): Obstacle | undefined {
  const { file, routine } = recursion;
  const parameters = parametersOf(routine.node, file);
  for (const [parameter, { target }] of slots.ofParameter) {
    const { fallback, variable } = parameter;
    if (fallback && takesName(fallback) && target !== variable?.name && showsName(recursion, parameter)) {
      return new Obstacle("a default value would get another `name`");
    }
  }
  if (
    file.isTypeScript &&
    calls.some(({ args }) => passedTo(parameters, args).spreads) &&
    parameters.some(({ type }) => !type)
  ) {
    return new Obstacle("a spread argument fills a parameter that has no type annotation");
  }
  const isUnchecked = calls.some((call) => needsCheck(recursion, call)) && !routine.member?.name.startsWith("#");
  return isUnchecked ? new Obstacle("the receiver may be `undefined`") : undefined;
}

class Jump {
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

  #store(nodes: readonly Node[], wish: string, code: string, type?: string): string {
    const name = this.#names.take(wish);
    const lines = [this.#draft.statement(`const ${annotated(name, type)} = ${code}`)];
    this.#evaluations.push({ nodes, effect: effectOfAll(this.#draft.file, nodes), lines });
    return name;
  }

  #assign(slot: Slot, nodes: readonly Node[], code: string, inPlace?: string): void {
    const isPath = nodes.length === 1 && /^(Identifier|MemberExpression)$/.test(nodes[0]?.type ?? "");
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
      for (const { identifier, resolved } of referencesIn(draft.file, this.#recursion.routine.node, fallback)) {
        const [, slot] = [...this.#slots.ofParameter].find(([{ variable }]) => variable && variable === resolved) ?? [];
        if (slot) draft.rename(identifier, slot.target);
      }
      return draft.operand(fallback);
    });
  }

  /** Assigns a value that is already in a variable, or else the default. */
  #assignLate({ fallback }: Parameter, { target }: Slot, value: string | undefined, source?: Node): void {
    const { file, style } = this.#draft;
    const otherwise = fallback ? this.#fallbackCode(fallback) : "undefined";
    // Where the type may deny that the value can be missing, typed lint rules object to `=== undefined`.
    const isAdmitted = !file.isTypeScript || (source !== undefined && isSometimesUndefined(file, source));
    const isMissing = isAdmitted
      ? `${value ?? ""} === undefined`
      : `typeof ${value ?? ""} === ${style.quote}undefined${style.quote}`;
    const code = value === undefined ? otherwise : fallback ? `${isMissing} ? ${otherwise} : ${value}` : value;
    this.#defaults.push(this.#draft.statement(`${target} = ${code}`));
  }

  /** Keeps a value that may be `undefined` until the defaults run, and gives the name that holds it. */
  #hold({ variable }: Parameter, slot: Slot, value: Node): string {
    const draft = this.#draft;
    const isAssigned = [...this.#slots.ofParameter.values()].some((other) => other.isReadBy(value));
    if (value.type === AST.Identifier && effectOf(draft.file, value) === Effect.None && !isAssigned)
      return draft.text(value);
    const needsContext =
      /^(Conditional|Logical)/.test(value.type) && slot.type !== undefined && !isKeywordType(slot.type);
    const type = needsContext ? `(${slot.type}) | undefined` : undefined;
    return this.#store([value], `given${capitalised(variable?.name ?? slot.target)}`, draft.operand(value), type);
  }

  #pass(parameter: Parameter, slot: Slot, value: Node, later: readonly Node[]): void {
    const draft = this.#draft;
    const { file } = draft;
    const { variable } = parameter;
    const hidesName = takesName(value) && showsName(this.#recursion, parameter);
    const code = hidesName ? `(void 0, ${draft.text(value)})` : draft.operand(value);
    const isOwn = (node: Node): boolean => slot.target === variable?.name && variableOf(file, node) === variable;
    const isOverwritten = later.some((node) =>
      referencesIn(file, this.#recursion.routine.node, node).some((use) => use.isWrite() && use.resolved === variable),
    );
    const isUnchanged = variable !== undefined && variableOf(file, value) === variable && !isReassigned(variable);
    if (isUnchanged || (isOwn(value) && !isOverwritten)) return;
    let inPlace: string | undefined;
    if (
      value.type === AST.BinaryExpression &&
      isOwn(value.left) &&
      /^([-+*/%&|^]|\*\*|<<|>>>?)$/.test(value.operator)
    ) {
      inPlace = `${slot.target} ${value.operator}= ${draft.operand(value.right)}`;
    } else if (value.type === AST.UpdateExpression && value.prefix && isOwn(value.argument)) inPlace = code;
    else if (value.type === AST.AssignmentExpression && isOwn(value.left)) inPlace = code;
    this.#assign(slot, [value], code, inPlace);
  }

  #list(items: readonly Node[]): string {
    return `[${items.map((item) => this.#draft.operand(item)).join(", ")}]`;
  }

  #passSpread(parameters: readonly Parameter[], others: readonly Node[]): void {
    const { file } = this.#draft;
    const members = parameters.map(({ type, fallback, isOptional, isRest }) => {
      const code = type ? typeCode(file, type) : "";
      const element = asTypeOperand(code);
      return isRest ? `...${element}` : fallback || isOptional ? `${element}?` : code;
    });
    const name = this.#store(
      others,
      "args",
      this.#list(others),
      file.isTypeScript ? `[${members.join(", ")}]` : undefined,
    );
    for (const [index, parameter] of parameters.entries()) {
      const slot = this.#slots.ofParameter.get(parameter);
      const rest = `${name}.slice(${String(index)})${slot?.type === undefined ? "" : ` as ${slot.type}`}`;
      if (slot) this.#assignLate(parameter, slot, parameter.isRest ? rest : `${name}[${String(index)}]`);
    }
  }

  /** Gives the statements that must come before everything else. */
  #passReceiver(call: Call, receiver: Node, slot: Slot, giveUp: () => string[]): string[] {
    const draft = this.#draft;
    const isChecked = needsCheck(this.#recursion, call);
    if (!isChecked && !isOptionalOnReceiver(call)) {
      this.#assign(slot, [receiver], draft.operand(receiver));
      return [];
    }
    const name = this.#names.take("next", "receiver");
    const type =
      slot.type === undefined ? undefined : isOptionalOnReceiver(call) ? `${slot.type} | null | undefined` : slot.type;
    const lines = [draft.statement(`const ${annotated(name, type)} = ${draft.operand(receiver)}`)];
    if (isOptionalOnReceiver(call)) lines.push(draft.when(`${name} == null`, giveUp()));
    const method = this.#recursion.routine.member?.name ?? "";
    if (isChecked)
      lines.push(
        "// Throws, as the call did, if the receiver has no such method.",
        draft.statement(`void ${name}.${method}`),
      );
    this.#assign(slot, [], name);
    return lines;
  }

  lines(call: Call, giveUp: () => string[]): string[] {
    const draft = this.#draft;
    const { file, routine } = this.#recursion;
    const { receiver: slot, ofParameter } = this.#slots;
    const first =
      slot && call.route === "receiver" && call.receiver ? this.#passReceiver(call, call.receiver, slot, giveUp) : [];
    const parameters = parametersOf(routine.node, file);
    const { values, others, spreads } = passedTo(parameters, call.args);
    for (const [index, parameter] of (spreads ? parameters.slice(0, values.length) : parameters).entries()) {
      const target = ofParameter.get(parameter);
      const value = values[index];
      if (!target) continue;
      if (parameter.isRest) this.#assign(target, others, this.#list(others));
      else if (!value || isUndefined(file, value)) this.#assignLate(parameter, target, undefined);
      else if (parameter.fallback && !isSurelyDefined(file, value))
        this.#assignLate(parameter, target, this.#hold(parameter, target, value), value);
      else this.#pass(parameter, target, value, [...values.slice(index + 1), ...others]);
    }
    if (spreads) this.#passSpread(parameters.slice(values.length), others);
    for (const surplus of spreads || parameters.at(-1)?.isRest ? [] : others) {
      const effect = effectOf(file, surplus);
      const line =
        surplus.type === AST.SpreadElement
          ? draft.statement(`void ${this.#list([surplus])}`)
          : draft.evaluating(surplus);
      if (effect > Effect.Reads) this.#evaluations.push({ nodes: [surplus], effect, lines: [line] });
    }
    return [...first, ...inOrder(draft, this.#names, this.#evaluations), ...this.#defaults];
  }
}

/** `giveUp` ends the function with `undefined`, as `receiver?.method()` does without a receiver. */
export function jumpLines(
  draft: Draft,
  names: Names,
  recursion: Recursion,
  slots: Slots,
  call: Call,
  giveUp: () => string[],
): string[] {
  return names.inBlock(() => new Jump(draft, names, recursion, slots).lines(call, giveUp));
}
