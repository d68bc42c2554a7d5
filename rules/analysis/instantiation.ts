// A recursive call may use other type arguments, or another overload, than the call that is running.
// Its arguments then do not fit the running call's parameters, and its result has another type.
import { AST, unwrap, type FunctionNode, type Node } from "./ast.ts";
import { isAssignable } from "./checker.ts";
import {
  alternativesOf,
  annotationOf,
  declaredType,
  elementOf,
  isNullish,
  printType,
  type Declared,
} from "./declared-types.ts";
import { isUndefined } from "./definedness.ts";
import { textOf, type File } from "./file.ts";
import { elementsNamed } from "./members.ts";
import { isInvariant, parametersOf, passedTo } from "./parameters.ts";
import { isLast } from "./position.ts";
import type { Call, Recursion } from "./recursion.ts";
import type { Routine } from "./routines.ts";
import { referencesIn, variableOf } from "./scope.ts";

type Signature = Pick<FunctionNode, "params" | "returnType">;

function overloadsOf({ variables, member }: Routine): Signature[] {
  const siblings = member ? elementsNamed(member.definition.parent, member.name) : [];
  const methods = siblings.flatMap((node) => (node.type === AST.MethodDefinition ? [node.value] : []));
  return [...variables.flatMap(({ defs }) => defs.map(({ node }): Node => node)), ...methods].filter(
    (node) => node.type === AST.TSDeclareFunction || node.type === AST.TSEmptyBodyFunctionExpression,
  );
}

/** The members of a union as text, without `null` and `undefined`. */
function membersOf(file: File, type: Declared): string[] {
  return alternativesOf(file, type)
    .filter((part) => !isNullish(part))
    .map((part) => {
      const element = elementOf(part);
      const bindings = [...(part.bindings?.values() ?? [])].map((bound) => printType(file, bound));
      if (element) return `${printType(file, element)}[]`;
      return part.node.type.endsWith("Declaration")
        ? `${String(part.node.range[0])}<${bindings.join()}>`
        : printType(file, part);
    });
}

export function isWithin(file: File, narrow: Declared | undefined, wide: Declared): boolean {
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

export function keepsOverload({ file, routine }: Recursion, call: Call): boolean {
  const { node: fn } = routine;
  const result = (signature: Signature): string => (signature.returnType ? textOf(file, signature.returnType) : "");
  return overloadsOf(routine).every(
    (overload) =>
      (isLast(call) || result(overload) === result(fn)) &&
      overload.params.every((param, index) => {
        const [own, other] = [fn.params[index], param].map((node) => node && annotationOf(node));
        return !own || isWithin(file, other && { node: other }, { node: own });
      }),
  );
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
