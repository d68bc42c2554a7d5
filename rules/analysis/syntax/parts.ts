// The parts of functions and expressions.
import { AST, indexFrom, memberName, parentOf, statementsIn, type FunctionNode, type Node } from "./ast.ts";

export function prologueOf({ body }: FunctionNode): Node[] {
  const statements = body.type === AST.BlockStatement ? body.body : [];
  return statements.filter((node) => node.type === AST.ExpressionStatement && typeof node.directive === "string");
}

/** A function's statements, without a prologue such as "use strict". An expression body has none. */
export function statementsOf(fn: FunctionNode): Node[] {
  return statementsIn(fn.body)?.slice(prologueOf(fn).length) ?? [];
}

/** The statements behind this one in its list. */
export function statementsAfter(statement: Node): readonly Node[] {
  const list = statementsIn(parentOf(statement)) ?? [];
  return list.slice(indexFrom(list, statement.range[1]));
}

/** The operands of a chain such as `a || b || c`, in order. Any other expression is its only operand. */
export function operandsOf(node: Node, operator: "&&" | "||"): Node[] {
  const operands: Node[] = [];
  for (; node.type === AST.LogicalExpression && node.operator === operator; node = node.left) operands.push(node.right);
  return [node, ...operands.reverse()];
}

/** The object and the name in `object.name(…)`. */
export function methodCallOf(
  node: Node | undefined,
): { object: Node; name: string; args: readonly Node[] } | undefined {
  if (node?.type !== AST.CallExpression || node.callee.type !== AST.MemberExpression) return undefined;
  const name = memberName(node.callee);
  return name === undefined ? undefined : { object: node.callee.object, name, args: node.arguments };
}
