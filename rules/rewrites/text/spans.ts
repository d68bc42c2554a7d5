// Stretches of text that are no single node.
import type { TSESTree } from "@typescript-eslint/utils";
import type { File } from "../../analysis/file.ts";
import { AST, type FunctionNode, type Node } from "../../analysis/syntax/ast.ts";
import { prologueOf } from "../../analysis/syntax/parts.ts";

export type Span = Pick<Node, "range">;

export const span = (start: number, end: number): Span => ({ range: [start, end] });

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

/** The part of a body that follows its prologue and the given first statements, with their comments. */
export function regionAfter(file: File, fn: FunctionNode, first: readonly Node[]): Span {
  const last = first.at(-1) ?? prologueOf(fn).at(-1);
  const { range } = bodySpan(file, fn);
  return span(last ? endWithComments(file, last) : range[0], range[1]);
}
