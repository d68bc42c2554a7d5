// Where each parameter lives while the loop runs.
import type { Call } from "../../../analysis/recursion/calls.ts";
import type { Recursion } from "../../../analysis/recursion/recursion.ts";
import { AST, contains, type Node } from "../../../analysis/syntax/ast.ts";
import { frameOf, isInClosure } from "../../../analysis/syntax/frame.ts";
import { isCaptured, isReassigned, lookUp, referencesIn, type Variable } from "../../../analysis/syntax/scope.ts";
import { nodesOfType } from "../../../analysis/syntax/walk.ts";
import { isSingleType, narrowsAsConstant } from "../../../analysis/typescript/narrowing.ts";
import { excludesUndefined } from "../../../analysis/values/definedness.ts";
import { isPrimitive } from "../../../analysis/values/kinds.ts";
import { isInvariant, movesThis, parametersOf, type Parameter } from "../../../analysis/values/parameters.ts";
import { Obstacle } from "../../outcome.ts";
import type { Draft } from "../../text/draft.ts";
import { capitalised, type Names } from "../../text/names.ts";
import { annotated, nameWhole, parameterType, patternSpan } from "../../text/signature.ts";
import { receiverType, renameThis } from "../receiver.ts";

export interface Slot {
  /** The variable that a jump assigns. */
  readonly target: string;
  readonly type: string | undefined;
  /** Whether code that mentions the parameter sees the assignment. */
  isReadBy(node: Node): boolean;
}

export interface Slots {
  /** An unchanging parameter has none. */
  readonly ofParameter: ReadonlyMap<Parameter, Slot>;
  readonly receiver: Slot | undefined;
  readonly beforeLoop: string[];
  /** Declarations that give each round its own variables. */
  readonly eachRound: string[];
}

/** The first value of a parameter, where the loop takes the place of a call to the function. */
export type Start = { readonly code: string; readonly type: string | undefined } | { readonly reuses: string };

/** Whether each round needs its own variable, as each call had, and not one that is assigned. */
function needsOwnVariable(
  recursion: Recursion,
  calls: readonly Call[],
  parameter: Parameter,
  variable: Variable,
): boolean {
  const { file, routine } = recursion;
  if (isCaptured(variable)) return true;
  if (calls.some(({ node }) => lookUp(file.source.getScope(node), variable.name) !== variable)) return true;
  if (!file.isTypeScript) return false;
  const { type, fallback, bound } = parameter;
  if (bound) return true;
  // A default narrows `undefined` away on entry, which an assignment in a loop undoes.
  if (fallback && (type ? !excludesUndefined(file, { node: type }) : !isPrimitive(file, fallback))) return true;
  // With no annotation to give a temporary, only the variable itself can give a literal its type.
  const index = parametersOf(routine.node, file).indexOf(parameter);
  const needsContext = (value: Node | undefined): boolean =>
    /Object|Array|Function|Conditional|New/.test(value?.type ?? "");
  if (!type && calls.some(({ args }) => needsContext(args?.[index]))) return true;
  return narrowsAsConstant(file, routine.node, variable);
}

function receiverSlot(
  draft: Draft,
  names: Names,
  recursion: Recursion,
  calls: readonly Call[],
  slots: Slots,
): Obstacle | Slot {
  const { file, routine } = recursion;
  const type = receiverType(recursion, calls);
  if (type instanceof Obstacle) return type;
  const { thisUses } = frameOf(routine.node, file);
  const name = names.take("self", "current", "receiver");
  renameThis(draft, recursion, name);
  const isConstant =
    thisUses.some((use) => isInClosure(routine.node, use)) || (file.isTypeScript && storesTests(recursion));
  const target = isConstant ? names.take(`next${capitalised(name)}`) : name;
  slots.beforeLoop.push(draft.statement(`let ${annotated(target, type)} = this`));
  if (isConstant) slots.eachRound.push(draft.statement(`const ${annotated(name, type)} = ${target}`));
  return { target, type, isReadBy: (node) => !isConstant && thisUses.some((use) => contains(node, use)) };
}

/** A test of `this.field` that is kept in a constant narrows it only while `this` cannot change. */
function storesTests({ file, routine }: Recursion): boolean {
  return nodesOfType(file, routine.node, AST.VariableDeclarator).some(({ init }) =>
    /^(Binary|Logical|Unary)/.test(init?.type ?? ""),
  );
}

export function slotsFor(
  draft: Draft,
  names: Names,
  recursion: Recursion,
  calls: readonly Call[],
  starts?: ReadonlyMap<Parameter, Start>,
): Obstacle | Slots {
  const { file, routine } = recursion;
  const { node: fn } = routine;
  const ofParameter = new Map<Parameter, Slot>();
  const slots: Slots = { ofParameter, receiver: undefined, beforeLoop: [], eachRound: [] };
  const receiver = movesThis(calls) ? receiverSlot(draft, names, recursion, calls, slots) : undefined;
  if (receiver instanceof Obstacle) return receiver;

  for (const parameter of parametersOf(fn, file)) {
    const { variable } = parameter;
    const start = starts?.get(parameter);
    const type = parameterType(file, parameter);
    const declare = (keyword: string, name: string): void => {
      if (start && "code" in start)
        slots.beforeLoop.push(draft.statement(`${keyword} ${annotated(name, start.type)} = ${start.code}`));
    };
    const add = (target: string, isShared = false): void => {
      const isReadBy = (node: Node): boolean =>
        isShared && referencesIn(file, fn, node).some(({ resolved }) => resolved === variable);
      ofParameter.set(parameter, { target, type, isReadBy });
    };
    if (!variable) {
      const pattern = draft.text(patternSpan(file, parameter));
      const bound = routine.scope.variables.filter(({ identifiers }) =>
        identifiers.some((id) => contains(parameter.target, id)),
      );
      const target = start && "reuses" in start ? start.reuses : nameWhole(draft, names, parameter);
      declare("let", target);
      slots.eachRound.push(draft.statement(`${bound.some(isReassigned) ? "let" : "const"} ${pattern} = ${target}`));
      add(target);
    } else if (isInvariant(recursion, parameter, calls)) declare("const", variable.name);
    else if (needsOwnVariable(recursion, calls, parameter, variable)) {
      const target = names.take(`next${capitalised(variable.name)}`);
      // Without an annotation, `let` would widen literal types. A default narrows the declared type.
      const isInferred = !file.isTypeScript || !parameter.type || isSingleType(file, parameter.type);
      const typeLike = (name: string): string | undefined =>
        isInferred ? undefined : parameter.fallback ? `typeof ${name}` : type;
      const first = parameter.bound
        ? `${target} = ${variable.name} as ${type ?? ""}`
        : `${annotated(target, typeLike(variable.name))} = ${variable.name}`;
      if (start && "code" in start) declare("let", target);
      else slots.beforeLoop.push(draft.statement(`let ${first}`));
      const binding = isReassigned(variable)
        ? `let ${annotated(variable.name, typeLike(target))}`
        : `const ${variable.name}`;
      if (variable.references.some(({ identifier }) => contains(fn.body, identifier))) {
        slots.eachRound.push(draft.statement(`${binding} = ${target}`));
      }
      add(target);
    } else {
      declare("let", variable.name);
      add(variable.name, true);
    }
  }
  return { ...slots, receiver };
}
