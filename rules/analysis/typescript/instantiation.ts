// A recursive call may use other type arguments, or another overload, than the call that is running.
// Its arguments then do not fit the running call's parameters, and its result has another type.
import { textOf, tokensOf, type File } from "../file.ts";
import { isLast } from "../flow/position.ts";
import type { Call } from "../recursion/calls.ts";
import { elementsNamed } from "../recursion/members.ts";
import type { Recursion } from "../recursion/recursion.ts";
import type { Routine } from "../recursion/routines.ts";
import { AST, unwrap, type FunctionNode, type Node } from "../syntax/ast.ts";
import { referencesIn, variableOf } from "../syntax/scope.ts";
import { isUndefined } from "../values/definedness.ts";
import { kindOf, kindOfType } from "../values/kinds.ts";
import { isInvariant, parametersOf, passedTo } from "../values/parameters.ts";
import { isAssignable } from "./checker.ts";
import {
  alternativesOf,
  annotationOf,
  declaredResult,
  declaredType,
  elementOf,
  presentAlternativesOf,
  printType,
  type Declared,
} from "./declared-types.ts";

type Signature = Pick<FunctionNode, "params" | "returnType" | "typeParameters">;

function overloadsOf({ variables, member }: Routine): Signature[] {
  const siblings = member ? elementsNamed(member.definition.parent, member.name) : [];
  const methods = siblings.flatMap((node) => (node.type === AST.MethodDefinition ? [node.value] : []));
  return [...variables.flatMap(({ defs }) => defs.map(({ node }): Node => node)), ...methods].filter(
    (node) => node.type === AST.TSDeclareFunction || node.type === AST.TSEmptyBodyFunctionExpression,
  );
}

/** The members of a union as text, without `null` and `undefined`. */
function membersOf(file: File, type: Declared): string[] {
  return presentAlternativesOf(file, type).map((part) => {
    const element = elementOf(part);
    const bindings = [...(part.bindings?.values() ?? [])].map((bound) => printType(file, bound));
    if (element) return `${printType(file, element)}[]`;
    return part.node.type.endsWith("Declaration")
      ? `${String(part.node.range[0])}<${bindings.join()}>`
      : printType(file, part);
  });
}

function isWithin(file: File, narrow: Declared | undefined, wide: Declared): boolean {
  const members = membersOf(file, wide);
  if (members.includes("unknown") || members.includes("any")) return true;
  return narrow !== undefined && membersOf(file, narrow).every((member) => members.includes(member));
}

function fits(file: File, value: Node, type: Node): boolean {
  const checked = isAssignable(file, value, type);
  if (checked !== undefined) return checked;
  if (isUndefined(file, value) || textOf(file, value) === "null") return true;
  const [list] = alternativesOf(file, { node: type });
  const element = list && elementOf(list);
  if (value.type !== AST.ArrayExpression || !element) return isWithin(file, declaredType(file, value), { node: type });
  return value.elements.every((item) =>
    item?.type === AST.SpreadElement
      ? isWithin(file, declaredType(file, item.argument), list)
      : item && isWithin(file, declaredType(file, item), element),
  );
}

function accepts({ params, typeParameters }: Signature, { node, args = [] }: Call): boolean {
  const explicit = node.type === AST.CallExpression ? node.typeArguments?.params.length : undefined;
  const declared = typeParameters?.params ?? [];
  if (
    explicit !== undefined &&
    (explicit > declared.length || explicit < declared.filter((param) => !param.default).length)
  )
    return false;
  const own = params.filter((param) => param.type !== AST.Identifier || param.name !== "this");
  const required = own.filter(
    (param) => param.type !== AST.RestElement && !("optional" in param && param.optional),
  ).length;
  const hasRoom = args.length <= own.length || own.at(-1)?.type === AST.RestElement;
  return args.some(({ type }) => type === AST.SpreadElement) || (args.length >= required && hasRoom);
}

const overloadsFor = ({ routine }: Recursion, call: Call): Signature[] =>
  overloadsOf(routine).filter((overload) => accepts(overload, call));

/** Whether the arguments, which fit an overload, also fit the implementation's own parameters. */
export function fitsImplementation(recursion: Recursion, call: Call): boolean {
  const { file, routine } = recursion;
  const overloads = overloadsFor(recursion, call);
  const parameters = parametersOf(routine.node, file);
  const { values, others } = passedTo(parameters, call.args);
  return parameters.every(({ node, type, variable }, index) => {
    const value = values[index];
    if (!type || overloads.length === 0 || (!value && others.length === 0)) return true;
    if (value && (variableOf(file, value) === (variable ?? null) || fits(file, value, type))) return true;
    return overloads.every(({ params }) => {
      const param = params[(routine.node.params as Node[]).indexOf(node)];
      const declared = param && annotationOf(param);
      return isWithin(file, declared && { node: declared }, { node: type });
    });
  });
}

/** Whether every overload that the call may use gives it the implementation's own result type. */
export function keepsResultType(recursion: Recursion, call: Call): boolean {
  const { file, routine } = recursion;
  const own = routine.node.returnType && tokensOf(file, routine.node.returnType);
  return (
    isLast(call) ||
    overloadsFor(recursion, call).every(({ returnType }) => returnType && tokensOf(file, returnType) === own)
  );
}

/** Whether a value can go where the function's result goes. */
export function fitsResult(file: File, fn: FunctionNode, value: Node): boolean {
  const result = declaredResult(file, fn);
  if (!file.isTypeScript || !result) return true;
  const code = textOf(file, value);
  const members = alternativesOf(file, { node: result }).map((part) => textOf(file, part.node));
  if (members.includes(code) || members.includes(kindOf(file, value) ?? code)) return true;
  return code === "[]"
    ? kindOfType(file, { node: result }) === "array"
    : code !== "null" && !isUndefined(file, value) && fits(file, value, result);
}

export function keepsTypeArguments(recursion: Recursion, call: Call): boolean {
  const { file, routine } = recursion;
  const { node: fn } = routine;
  const own = fn.typeParameters?.params.map(({ name }) => name.name) ?? [];
  if (own.length === 0) return true;
  const explicit = call.node.type === AST.CallExpression ? call.node.typeArguments?.params : undefined;
  if (explicit) return explicit.map((argument) => textOf(file, argument)).join() === own.join();
  const mentioned = (type: Node | undefined): string[] =>
    (type ? referencesIn(file, fn, type) : [])
      .map(({ identifier }) => identifier.name)
      .filter((name) => own.includes(name));
  const parameters = parametersOf(fn, file);
  // An unchanged argument bounds a type parameter from below, and a result that is returned bounds it from above.
  const unchanged = parameters.filter((parameter) => isInvariant(recursion, parameter, [call]));
  const isPinned = (name: string): boolean =>
    isLast(call) &&
    mentioned(fn.returnType).includes(name) &&
    unchanged.some(({ type }) => mentioned(type).includes(name));
  const { values, others } = passedTo(parameters, call.args);
  return parameters.every(({ type, variable, bound, isRest }, index) => {
    if (!type || (bound && variable) || mentioned(type).every(isPinned)) return true;
    const [spread] = others;
    const value = others.length === 1 && isRest && spread?.type === AST.SpreadElement ? spread.argument : values[index];
    if (!value) return others.length === 0;
    return variableOf(file, unwrap(value)) === (variable ?? null) || fits(file, value, type);
  });
}
