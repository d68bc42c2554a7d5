import { AST, dottedName, type FunctionNode, type Node } from "../../analysis/syntax/ast.ts";
import { alternativesOf, annotationOf, declaredResult } from "../../analysis/typescript/declared-types.ts";
import { textOf, type File } from "../../analysis/file.ts";
import { kindOf, type Kind } from "../../analysis/values/kinds.ts";
import type { Parameter } from "../../analysis/values/parameters.ts";
import { flowOf } from "../../analysis/flow/paths.ts";
import { isProcedure, resultsOf, resultValue, returnsIn } from "../../analysis/flow/returns.ts";
import { isReassigned, variableOf } from "../../analysis/syntax/scope.ts";
import { Draft } from "./draft.ts";
import type { Names } from "./names.ts";
import { Obstacle } from "../outcome.ts";
import { span, type Span } from "./spans.ts";

/** A type as code. It may come from an alias elsewhere in the file, which the function's draft does not cover. */
export function typeCode(file: File, type: Node): string {
  return type.loc.start.line === type.loc.end.line ? textOf(file, type) : new Draft(file, type).text(type);
}

/** A type in a form that `[]`, `["key"]` or `?` can follow. */
export const asTypeOperand = (code: string): string => (/^[\w.<>[\]]+$/.test(code) ? code : `(${code})`);

export const annotated = (code: string, type: string | undefined): string =>
  type === undefined ? code : `${code}: ${type}`;

export const isKeywordType = (type: string | undefined): boolean => /^(bigint|boolean|number|string)$/.test(type ?? "");

/** The type of the values that a parameter holds. */
export function parameterType(file: File, { type, bound, variable, isOptional }: Parameter): string | undefined {
  if (!type) return undefined;
  if (bound && variable) return bound === "unknown" ? bound : typeCode(file, bound);
  const code = typeCode(file, type);
  return isOptional ? `${/Function|Conditional|Constructor/.test(type.type) ? `(${code})` : code} | undefined` : code;
}

function inferredResult(file: File, fn: FunctionNode): string | undefined {
  if (isProcedure(fn, file))
    return returnsIn(fn, file).some((node) => node.argument?.type === AST.Identifier) ? undefined : "void";
  if (flowOf(file).fallsOff(fn)) return undefined;
  const values = resultsOf(file, fn).map((host) => resultValue(host) ?? host);
  const kinds = new Set(values.map((value) => kindOf(file, value)));
  // Literals alone would be inferred as their union.
  const isWide = (value: Node): boolean => {
    const variable = variableOf(file, value);
    return value.type === AST.BinaryExpression || (variable !== undefined && isReassigned(variable));
  };
  return kinds.size === 1 && values.some(isWide)
    ? ["bigint", "number", "string"].find((kind) => kinds.has(kind as Kind))
    : undefined;
}

/** Whether `return undefined` compiles in the function, and leaves its type as it is. */
export function admitsUndefined(file: File, fn: FunctionNode): boolean {
  const type = declaredResult(file, fn);
  if (!file.isTypeScript || !type) return !file.isTypeScript || isProcedure(fn, file);
  const isAssertion = type.type === AST.TSTypePredicate && type.asserts;
  return (
    isAssertion ||
    alternativesOf(file, { node: type }).some(({ node }) => /^TS(Undefined|Void|Any|Unknown)Keyword$/.test(node.type))
  );
}

/** The type to give a helper that returns what the function does; none in JavaScript. */
export function resultType(file: File, fn: FunctionNode): Obstacle | string | undefined {
  if (!file.isTypeScript) return undefined;
  const type = declaredResult(file, fn);
  if (!type) return inferredResult(file, fn) ?? new Obstacle("the function has no return type annotation");
  if (type.type !== AST.TSTypePredicate) return typeCode(file, type);
  return type.asserts ? "void" : "boolean";
}

/** A destructured parameter without its annotation. */
export function patternSpan(file: File, { target }: Parameter): Span {
  const annotation = annotationOf(target)?.parent;
  const last = annotation && file.source.getTokenBefore(annotation, ({ value }) => value !== "?");
  return span(target.range[0], last?.range[1] ?? target.range[1]);
}

/** Gives a destructured parameter a plain name in the signature, which changes neither its type nor `length`. */
export function nameWhole(draft: Draft, names: Names, parameter: Parameter): string {
  const { type, target } = parameter;
  const typeName = type?.type === AST.TSTypeReference ? dottedName(type.typeName) : undefined;
  const fallbacks: [string, string] = target.type === AST.ArrayPattern ? ["items", "list"] : ["input", "options"];
  const isTelling = typeName !== undefined && typeName.length > 1 && !/^(Readonly|Array|Record|Partial)/.test(typeName);
  const name = isTelling
    ? names.take(
        typeName.replace(/^./u, (first) => first.toLowerCase()),
        ...fallbacks,
      )
    : names.take(...fallbacks);
  draft.replace(patternSpan(draft.file, parameter), name);
  return name;
}
