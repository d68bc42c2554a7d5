import { textOf, type File } from "../../analysis/file.ts";
import { AST, dottedName, isOneLine, type FunctionNode, type Node } from "../../analysis/syntax/ast.ts";
import { annotationOf, declaredResult } from "../../analysis/typescript/declared-types.ts";
import { inferredResult } from "../../analysis/typescript/inference.ts";
import type { Kind } from "../../analysis/values/kinds.ts";
import type { Parameter } from "../../analysis/values/parameters.ts";
import { Obstacle } from "../outcome.ts";
import { Draft } from "./draft.ts";
import type { Names } from "./names.ts";
import { span, type Span } from "./spans.ts";

/** A type as code. It may come from an alias elsewhere in the file, which the function's draft does not cover. */
export function typeCode(file: File, type: Node): string {
  return isOneLine(type) ? textOf(file, type) : new Draft(file, type).text(type);
}

/** A type in a form that `[]`, `["key"]` or `?` can follow. */
export const asTypeOperand = (code: string): string => (/^[\w.<>[\]]+$/.test(code) ? code : `(${code})`);

export const annotated = (code: string, type: string | undefined): string =>
  type === undefined ? code : `${code}: ${type}`;

export const isKeywordType = (type: string | undefined): boolean => /^(bigint|boolean|number|string)$/.test(type ?? "");

const BINDS_LOOSELY = new Set([AST.TSConditionalType, AST.TSConstructorType, AST.TSFunctionType]);

/** The type of the values that a parameter holds. */
export function parameterType(file: File, { type, bound, variable, isOptional }: Parameter): string | undefined {
  if (!type) return undefined;
  if (bound && variable) return bound === "unknown" ? bound : typeCode(file, bound);
  const code = typeCode(file, type);
  return isOptional ? `${BINDS_LOOSELY.has(type.type) ? `(${code})` : code} | undefined` : code;
}

/** The type to give a helper that returns what the function does; none in JavaScript without JSDoc. */
export function resultType(file: File, fn: FunctionNode): Obstacle | string | undefined {
  const type = declaredResult(file, fn);
  if (!file.isTypeScript) return type && typeCode(file, type);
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

/** A parameter of a function that a rewrite declares. */
export interface NewParameter {
  /** A name, a pattern or a rest element. */
  readonly code: string;
  readonly type: string | undefined;
  readonly fallback?: string | undefined;
  readonly isOptional?: boolean;
}

/** `const name = (…)`, with its types in annotations, or in JSDoc where all of them are known. */
export function arrowHead(
  draft: Draft,
  name: string,
  parameters: readonly NewParameter[],
  result: string | undefined,
): string {
  const { isTypeScript } = draft.file;
  const codes = parameters.map(({ code, type, fallback, isOptional }) => {
    const head = isTypeScript ? annotated(isOptional ? `${code}?` : code, type) : code;
    return fallback === undefined ? head : `${head} = ${fallback}`;
  });
  if (isTypeScript) return `const ${name} = ${annotated(draft.list(codes), result)}`;
  const typed = parameters.map(({ code, type, fallback, isOptional }) =>
    annotated(isOptional || fallback ? `${code}?` : code, type),
  );
  const isKnown = result !== undefined && parameters.every(({ type }) => type !== undefined);
  return `${isKnown ? `/** @type {(${typed.join(", ")}) => ${result}} */\n` : ""}const ${name} = ${draft.list(codes)}`;
}

/** The type of a running result: what the function declares, or else the kind that it is known to be. */
export function runningType(file: File, fn: FunctionNode, kind: Kind | undefined): Obstacle | string | undefined {
  const type = resultType(file, fn);
  return type instanceof Obstacle && kind !== undefined && kind !== "array" ? kind : type;
}
