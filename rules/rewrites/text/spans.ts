// Stretches of text that are no single node.
import type { TSESTree } from "@typescript-eslint/utils";
import { AST, statementsIn, type FunctionNode, type Node } from "../../analysis/syntax/ast.ts";
import type { File } from "../../analysis/file.ts";

export type Span = Pick<Node, "range">;

export const span = (start: number, end: number): Span => ({ range: [start, end] });

export function directivesOf({ body }: FunctionNode): Node[] {
  const statements = body.type === AST.BlockStatement ? body.body : [];
  return statements.filter((node) => node.type === AST.ExpressionStatement && typeof node.directive === "string");
}

/** A function's statements, without its directives. An expression body has none. */
export function statementsOf(fn: FunctionNode): Node[] {
  return statementsIn(fn.body)?.slice(directivesOf(fn).length) ?? [];
}

/** The body, with the parentheses and comments that an expression body may have around it. */
export function bodySpan(file: File, fn: FunctionNode): Span {
  if (fn.body.type === AST.BlockStatement) return fn.body;
  const arrow = file.source.getTokenBefore(fn.body, ({ value }) => value === "=>");
  return span(arrow?.range[1] ?? fn.body.range[0], fn.range[1]);
}

/** Where a statement ends, with the comments that follow it on its line. */
export function endWithComments({ source }: File, node: Node | TSESTree.Token): number {
  return (source.getCommentsAfter(node).findLast(({ loc }) => loc.start.line === node.loc.end.line) ?? node).range[1];
}
