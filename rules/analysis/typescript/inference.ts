// What TypeScript infers, as far as a rewrite could change it.
import type { File } from "../file.ts";
import { flowOf } from "../flow/paths.ts";
import { isProcedure, resultsOf, resultValue, resultValuesOf, returnsIn } from "../flow/returns.ts";
import { AST, isFunction, parentOf, tailParts, type FunctionNode, type Node } from "../syntax/ast.ts";
import { isReassigned, variableOf } from "../syntax/scope.ts";
import { kindOf, type Kind } from "../values/kinds.ts";
import { mentionsParameter } from "../values/parameters.ts";
import { isChecked } from "./checker.ts";
import { alternativesOf, declaredResult } from "./declared-types.ts";

export function inferredResult(file: File, fn: FunctionNode): string | undefined {
  if (isProcedure(fn, file))
    return returnsIn(fn, file).some((node) => node.argument?.type === AST.Identifier) ? undefined : "void";
  if (flowOf(file).fallsOff(fn)) return undefined;
  const values = resultValuesOf(file, fn);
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

const ADMIT_UNDEFINED = new Set([AST.TSAnyKeyword, AST.TSUndefinedKeyword, AST.TSUnknownKeyword, AST.TSVoidKeyword]);

/** Whether `return undefined` compiles in the function, and leaves its type as it is. */
export function admitsUndefined(file: File, fn: FunctionNode): boolean {
  const type = declaredResult(file, fn);
  if (!type || type.type === AST.TSImportType) return !file.isTypeScript || isProcedure(fn, file);
  const isAssertion = type.type === AST.TSTypePredicate && type.asserts;
  return isAssertion || alternativesOf(file, { node: type }).some(({ node }) => ADMIT_UNDEFINED.has(node.type));
}

/** With no result left, `void` and `never` can swap, and a lone test of a parameter makes a type guard. */
export function changesInference(file: File, fn: FunctionNode, [only, other]: readonly Node[]): boolean {
  if (!file.isTypeScript || declaredResult(file, fn)) return false;
  return !only || (!other && kindOf(file, only) === "boolean" && mentionsParameter(file, fn, only));
}

/** Whether the value may get its type from its place, as `[x, 1]` becomes a tuple, and so another one in a variable. */
export function needsContext(file: File, value: Node): boolean {
  const values = isChecked(file) ? [value] : [];
  for (const node of values) {
    if (node.type === AST.ObjectExpression || node.type === AST.ArrayExpression || node.type === AST.Literal)
      return true;
    if (isFunction(node)) {
      if (node.returnType) continue;
      if (parentOf(node).type !== AST.CallExpression && node.params.length > 0) return true;
      values.push(...resultsOf(file, node).flatMap((result) => resultValue(result) ?? []));
    } else if (node.type === AST.CallExpression || node.type === AST.NewExpression) {
      if (node.type === AST.NewExpression && !node.typeArguments && node.arguments.length === 0) return true;
      if (!node.typeArguments) values.push(...node.arguments.filter(isFunction));
    } else if (node.type !== AST.TSAsExpression) values.push(...tailParts(node));
  }
  return false;
}
