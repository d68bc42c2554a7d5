// The head of a loop that goes over a node's children from the last to the first.
import { tokensOf, type File } from "../../analysis/file.ts";
import { type Children } from "../../analysis/flow/children.ts";
import { conditionsAt } from "../../analysis/flow/guards.ts";
import {
  AST,
  closest,
  isFunction,
  memberName,
  numericValue,
  type FunctionNode,
  type Node,
} from "../../analysis/syntax/ast.ts";
import { resolved } from "../../analysis/syntax/scope.ts";
import { findAll } from "../../analysis/syntax/walk.ts";
import { servicesOf } from "../../analysis/typescript/checker.ts";
import {
  alternativesOf,
  declaredType,
  presentAlternativesOf,
  printType,
} from "../../analysis/typescript/declared-types.ts";
import { builtInName, kindOf } from "../../analysis/values/kinds.ts";
import type { Draft } from "../text/draft.ts";
import { Precedence } from "../text/precedence.ts";

/** Whether nobody else holds the array, so that it may be reversed in place. */
function isFresh(file: File, node: Node): boolean {
  if (node.type !== AST.CallExpression) return node.type === AST.ArrayExpression;
  if (/^(Object\.(keys|values|entries)|Array\.from)$/.test(builtInName(file, node.callee) ?? "")) return true;
  return /^(concat|filter|map|slice)$/.test(memberName(node.callee) ?? "") && kindOf(file, node) === "array";
}

/** `forEach` gives the values of a map, where a spread gives its entries. */
function mayBeMap(file: File, list: Node): boolean {
  if (kindOf(file, resolved(file, list)) === "array") return false;
  const services = servicesOf(file);
  const checked = services?.program.getTypeChecker().typeToString(services.getTypeAtLocation(list));
  const types = presentAlternativesOf(file, declaredType(file, list)).map((type) => printType(file, type));
  const known = types.length > 0 ? types.join() : checked !== "any" ? checked : undefined;
  return /\b(Readonly)?Map\b/.test(known ?? file.source.text);
}

/** `for…in` passes over `null`, where `Object.keys` throws. */
function isTestedBefore(file: File, list: Node): boolean {
  const name = tokensOf(file, list);
  const conditions = conditionsAt(file, closest(list, isFunction) ?? list, list);
  const isTypeTested = conditions.some(({ left, outcome }) => outcome && tokensOf(file, left) === `typeof ${name}`);
  return conditions.some(({ left, operator, right, outcome }) => {
    if (tokensOf(file, left) !== name) return false;
    if (!right || operator === "instanceof") return outcome;
    return !outcome && tokensOf(file, right) === "null" && (operator === "==" || isTypeTested);
  });
}

function mayBe(file: File, list: Node, types: readonly AST[]): boolean {
  const declared = declaredType(file, list);
  return declared !== undefined && alternativesOf(file, declared).some(({ node }) => types.includes(node.type));
}

/** In TypeScript only `for…in` narrows a missing object away, and gives keys that index a type parameter. */
export function needsForIn(file: File, fn: FunctionNode, { by, list }: Children): boolean {
  if (by !== "key" || !file.isTypeScript) return false;
  const mayBeMissing =
    declaredType(file, list)?.isOptional === true || mayBe(file, list, [AST.TSNullKeyword, AST.TSUndefinedKeyword]);
  return fn.typeParameters !== undefined || (mayBeMissing && !isTestedBefore(file, list));
}

/** An iterator has `some` and `forEach`, with an index, but no `entries`. */
export function mayLackEntries(file: File, { list, by, key }: Children): boolean {
  const source = resolved(file, list);
  const isMadeHere = source.type === AST.CallExpression && !isFresh(file, source) && kindOf(file, list) !== "array";
  return key !== undefined && (by === "arrayMethod" || by === "forEach") && isMadeHere;
}

const orElse = (draft: Draft, list: Node, empty: string): string =>
  `${draft.operand(list, Precedence.BitwiseOr)} ${draft.file.ecmaVersion < 2020 ? "||" : "??"} ${empty}`;

/** What a `for…of` goes over in the place of an array method. */
export function forwards(draft: Draft, { list, key, isOptional }: Children): string {
  const whole = isOptional ? orElse(draft, list, "[]") : draft.operand(list, key && Precedence.Primary);
  return key ? `${isOptional ? `(${whole})` : whole}.entries()` : whole;
}

/** The children as a new array in reverse. For a loop over keys, `part` says whether it needs them or their values. */
export function reversed(draft: Draft, children: Children, part: "keys" | "values"): string {
  const { file } = draft;
  const { list, by, key, isOptional } = children;
  if (by === "key") {
    const isPresent = (file.isTypeScript && !mayBe(file, list, [AST.TSAnyKeyword])) || isTestedBefore(file, list);
    return `Object.${part}(${isPresent ? draft.operand(list) : orElse(draft, list, "{}")}).reverse()`;
  }
  const whole = isOptional ? `(${orElse(draft, list, "[]")})` : draft.operand(list, Precedence.Primary);
  if (key && by !== "index") return `[...${forwards(draft, children)}].reverse()`;
  if (by === "forEach" && mayBeMap(file, list)) return `[...${whole}.values()].reverse()`;
  return isFresh(file, list) ? `${whole}.reverse()` : `[...${whole}].reverse()`;
}

export function countingDown(draft: Draft, { list, start, end }: Children, index: string): string {
  const first = start ? String(numericValue(start)) : "0";
  const length = end ? draft.text(end) : `${draft.text(list)}.length`;
  return `for (let ${index} = ${length} - 1; ${index} >= ${first}; ${draft.stepping(index, -1)})`;
}

/** Whether an index can take the place of a reversed copy, which takes longer than many a visit. */
export function isIndexable(file: File, { list, by, key, isOptional }: Children): boolean {
  // Under `noUncheckedIndexedAccess`, an element that is read by index may be `undefined`.
  const options = servicesOf(file)?.program.getCompilerOptions();
  const compiles = !file.declaresTypes || (options !== undefined && !options.noUncheckedIndexedAccess);
  const isPath =
    findAll(file, list, ({ type }) => type !== AST.Identifier && type !== AST.MemberExpression).length === 0;
  return compiles && isPath && !key && !isOptional && (by === "arrayMethod" || kindOf(file, list) === "array");
}
