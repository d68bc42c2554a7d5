import type { TSESTree } from "@typescript-eslint/utils";
import { cached } from "../cache.ts";
import type { File } from "../file.ts";
import type { Call } from "../recursion/calls.ts";
import type { Recursion } from "../recursion/recursion.ts";
import { AST, contains, numericValue, unwrap, type FunctionNode, type Node } from "../syntax/ast.ts";
import { frameOf } from "../syntax/frame.ts";
import {
  isDeclaredIn,
  isImport,
  isOwnVariable,
  isReassigned,
  referencesIn,
  scopeOf,
  variableOf,
  type Variable,
} from "../syntax/scope.ts";
import { annotationOf, signatureOf } from "../typescript/declared-types.ts";
import { documentedTypes } from "../typescript/jsdoc.ts";
import { excludesUndefined, isSurelyDefined } from "./definedness.ts";
import { Effect, effectOf } from "./effects.ts";

export interface Parameter {
  readonly node: Node;
  /** The name or the pattern. */
  readonly target: Node;
  /** None for a pattern. */
  readonly variable: Variable | undefined;
  readonly fallback: TSESTree.Expression | undefined;
  readonly type: TSESTree.TypeNode | undefined;
  /** The type that says the same as `type`, if that is a type parameter which nothing else mentions. */
  readonly bound: Node | "unknown" | undefined;
  readonly isRest: boolean;
  readonly isOptional: boolean;
}

function boundOf(file: File, fn: FunctionNode, type: Node | undefined): Parameter["bound"] {
  const variable = type?.type === AST.TSTypeReference ? variableOf(file, type.typeName) : undefined;
  const declaration = variable?.references.length === 1 ? variable.defs[0]?.node : undefined;
  const isOwn = declaration?.type === AST.TSTypeParameter && declaration.parent.parent === fn;
  return isOwn ? (declaration.constraint ?? "unknown") : undefined;
}

export const parametersOf = cached((fn: FunctionNode, file: File): Parameter[] => {
  const typed = signatureOf(file, fn).params;
  const parameters = fn.params.map((node, index): Parameter => {
    const target =
      node.type === AST.AssignmentPattern ? node.left : node.type === AST.RestElement ? node.argument : node;
    const declared = typed[index] ?? node;
    const documented = target.type === AST.Identifier ? documentedTypes(fn, file).get(target.name) : undefined;
    return {
      node,
      target,
      variable: target.type === AST.Identifier ? scopeOf(file, fn).set.get(target.name) : undefined,
      fallback: node.type === AST.AssignmentPattern ? node.right : undefined,
      type: annotationOf(declared) ?? documented?.type,
      bound:
        target === node && !("optional" in declared && declared.optional)
          ? boundOf(file, fn, annotationOf(declared))
          : undefined,
      isRest: node.type === AST.RestElement,
      isOptional: documented ? documented.isOptional && target === node : "optional" in declared && declared.optional,
    };
  });
  return parameters.filter(({ target }) => target.type !== AST.Identifier || target.name !== "this");
});

/** A call's arguments, matched to parameters as far as the text allows. */
export interface Passed {
  /** One for each of the first parameters. */
  readonly values: readonly Node[];
  /** Those for the rest parameter, or too many, or all from the first spread on. */
  readonly others: readonly Node[];
  /** Whether `others` also fills ordinary parameters. */
  readonly spreads: boolean;
}

export function passedTo(parameters: readonly Parameter[], args: readonly Node[] = []): Passed {
  const fixed = parameters.filter(({ isRest }) => !isRest).length;
  const spread = args.findIndex(({ type }) => type === AST.SpreadElement);
  const spreads = spread >= 0 && spread < fixed;
  const count = spreads ? spread : fixed;
  return { values: args.slice(0, count), others: args.slice(count), spreads };
}

export function mentionsParameter(file: File, fn: FunctionNode, node: Node): boolean {
  return referencesIn(file, fn, node).some(
    ({ resolved }) => resolved && fn.params.some((param) => isDeclaredIn(resolved, param)),
  );
}

export function isConstantDefault(file: File, fn: FunctionNode, fallback: Node): boolean {
  return effectOf(file, fallback) === Effect.None && !mentionsParameter(file, fn, fallback);
}

/** Whether passing the parameter's value to the function again leaves its default out of it. */
export function isSettled(file: File, fn: FunctionNode, { fallback, type }: Parameter): boolean {
  if (!fallback || isSurelyDefined(file, fallback) || isConstantDefault(file, fn, fallback)) return true;
  const named = variableOf(file, fallback);
  if (named && isImport(named)) return true;
  return type !== undefined && excludesUndefined(file, { node: type });
}

/** Whether the parameter has the same value at every level that these calls reach. */
export function isInvariant({ file, routine }: Recursion, parameter: Parameter, calls: readonly Call[]): boolean {
  const { variable, isRest } = parameter;
  if (!variable || isRest || isReassigned(variable) || !isSettled(file, routine.node, parameter)) return false;
  const parameters = parametersOf(routine.node, file);
  return calls.every(({ args }) => {
    const value = passedTo(parameters, args).values[parameters.indexOf(parameter)];
    return value !== undefined && variableOf(file, unwrap(value)) === variable;
  });
}

/** Whether code means the same at every level: of the function's own variables it mentions only unchanging parameters. */
export function isSameAtEveryLevel(recursion: Recursion, node: Node, isExcused?: (use: Node) => boolean): boolean {
  const { file, routine, calls } = recursion;
  const fn = routine.node;
  if (movesThis(calls) && frameOf(fn, file).thisUses.some((use) => contains(node, use))) return false;
  return referencesIn(file, fn, node).every(({ identifier, resolved }) => {
    if (!resolved || isExcused?.(identifier) || !isOwnVariable(fn, resolved) || isDeclaredIn(resolved, node))
      return true;
    return invariantsOf(recursion).has(resolved);
  });
}

const invariantsOf = cached(
  (recursion: Recursion) =>
    new Set(
      parametersOf(recursion.routine.node, recursion.file)
        .filter((parameter) => isInvariant(recursion, parameter, recursion.calls))
        .map(({ variable }) => variable),
    ),
);

export function changingParameters(recursion: Recursion): Parameter[] {
  const all = parametersOf(recursion.routine.node, recursion.file);
  return all.filter(({ variable }) => !variable || !invariantsOf(recursion).has(variable));
}

/** What a call passes for a parameter, where the text shows it. */
export function argumentFor({ file, routine }: Recursion, call: Call, parameter: Parameter): Node | undefined {
  const parameters = parametersOf(routine.node, file);
  return passedTo(parameters, call.args).values[parameters.indexOf(parameter)];
}

/** The whole number that an expression such as `n - 1` adds to a variable. */
export function offsetFrom(file: File, value: Node | undefined, variable: Variable | undefined): number | undefined {
  if (value?.type !== AST.BinaryExpression || !variable || variableOf(file, value.left) !== variable) return undefined;
  const amount = Number(numericValue(value.right));
  return Number.isInteger(amount) ? { "+": amount, "-": -amount }[value.operator as string] : undefined;
}

/** Whether the calls run on other objects, so that a rewrite has to keep `this` in a variable. */
export function movesThis(calls: readonly Call[]): boolean {
  return calls.some(({ route }) => route === "receiver");
}

/** Whether passing this value leaves the parameter's default out of it. */
export function isDefinedAgain({ file, routine }: Recursion, parameter: Parameter, value: Node): boolean {
  const { variable, fallback } = parameter;
  const isPassedOn = variable !== undefined && variableOf(file, value) === variable && !isReassigned(variable);
  return !fallback || isSurelyDefined(file, value) || (isPassedOn && isSettled(file, routine.node, parameter));
}
