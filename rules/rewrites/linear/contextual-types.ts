// TypeScript infers some expressions' types from where they stand, which a variable has to be told.
import { AST, isFunction, keyName, parentOf, tailParts, type Node } from "../../analysis/syntax/ast.ts";
import {
  alternativesOf,
  declaredResult,
  elementOf,
  isNullish,
  isObjectType,
} from "../../analysis/typescript/declared-types.ts";
import type { File } from "../../analysis/file.ts";
import type { Recursion } from "../../analysis/recursion/recursion.ts";
import { resultsOf, resultValue } from "../../analysis/flow/returns.ts";
import { asTypeOperand, typeCode } from "../text/signature.ts";
import { styleOf } from "../text/style.ts";

/** Whether the value may be a literal or a generic result that its place narrows, as `[x, 1]` to a tuple. */
export function needsContext(file: File, operand: Node): boolean {
  if (/^(BinaryExpression|TemplateLiteral|MemberExpression)$/.test(parentOf(operand).type)) return false;
  const values = [operand];
  for (const node of values) {
    if (node.type === AST.ObjectExpression || node.type === AST.ArrayExpression) return true;
    if (isFunction(node)) {
      if (node.returnType) continue;
      if (parentOf(node).type !== AST.CallExpression && node.params.length > 0) return true;
      values.push(...resultsOf(file, node).flatMap((host) => resultValue(host) ?? []));
    } else if (node.type === AST.CallExpression || node.type === AST.NewExpression) {
      if (node.type === AST.NewExpression && !node.typeArguments && node.arguments.length === 0) return true;
      if (!node.typeArguments) values.push(...node.arguments.filter(isFunction));
    } else if (node.type !== AST.TSAsExpression) values.push(...tailParts(node));
  }
  return false;
}

/** The type that an element or a property of a returned literal has, in terms of the function's result. */
export function contextOf({ file, routine }: Recursion, leaf: Node, operand: Node): string | undefined {
  const result = declaredResult(file, routine.node);
  const parts = result ? alternativesOf(file, { node: result }) : [];
  const [only, other] = parts.filter((part) => !isNullish(part));
  if (!result || !only || other) return undefined;
  const code = typeCode(file, result);
  const whole = parts.length > 1 ? `NonNullable<${code}>` : asTypeOperand(code);
  const parent = parentOf(operand);
  if (parent.type === AST.SpreadElement) return parent.parent === leaf && elementOf(only) ? whole : undefined;
  if (parent === leaf) return leaf.type === AST.ArrayExpression && elementOf(only) ? `${whole}[number]` : undefined;
  const key = parent.type === AST.Property && parent.parent === leaf ? keyName(parent.key, parent.computed) : undefined;
  const { quote } = styleOf(file);
  return key !== undefined && /^[\w$]+$/.test(key) && isObjectType(only)
    ? `${whole}[${quote}${key}${quote}]`
    : undefined;
}
