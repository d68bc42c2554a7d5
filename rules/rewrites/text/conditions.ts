import type { File } from "../../analysis/file.ts";
import { AST, numericValue, type Node } from "../../analysis/syntax/ast.ts";
import { operandsOf } from "../../analysis/syntax/parts.ts";
import { isLength } from "../../analysis/values/kinds.ts";
import { isOrdered, isRelational } from "../../analysis/values/ordering.ts";
import type { Draft } from "./draft.ts";
import { Precedence, precedenceOf } from "./precedence.ts";

const OPPOSITES: Partial<Record<string, string>> = {
  "===": "!==",
  "!==": "===",
  "==": "!=",
  "!=": "==",
  "<": ">=",
  ">=": "<",
  ">": "<=",
  "<=": ">",
};

/** The operands that are negated one by one, and the operator that then joins them. */
function partsOf(test: Node): { parts: Node[]; joint: string } {
  const operator = test.type === AST.LogicalExpression && test.operator === "&&" ? "&&" : "||";
  return { parts: operandsOf(test, operator), joint: operator === "&&" ? " || " : " && " };
}

/** Whether the opposite can be written without a `!` in front of a comparison or of several tests. */
export function negatesWell(file: File, test: Node): boolean {
  const { parts } = partsOf(test);
  const isPlain = (part: Node): boolean =>
    isRelational(part) ? isOrdered(file, part) : precedenceOf(part) >= Precedence.Equality;
  return parts.every(isPlain) && (parts.length === 1 || test.loc.start.line === test.loc.end.line);
}

/** A condition that holds exactly when the test does not. With `ignoresNaN`, a comparison is simply turned round. */
export function negated(draft: Draft, test: Node, ignoresNaN = false): string {
  const withNot = (node: Node): string => `!${draft.operand(node, Precedence.Unary)}`;
  if (!ignoresNaN && !negatesWell(draft.file, test)) return withNot(test);
  const { parts, joint } = partsOf(test);
  const opposites = parts.map((part) => {
    if (part.type === AST.UnaryExpression && part.operator === "!")
      return draft.operand(part.argument, parts.length > 1 ? Precedence.BitwiseOr : Precedence.Sequence);
    const isEmptiness =
      part.type === AST.BinaryExpression &&
      numericValue(part.right) === 0 &&
      part.operator === "===" &&
      isLength(draft.file, part.left);
    const opposite = isEmptiness ? ">" : part.type === AST.BinaryExpression ? OPPOSITES[part.operator] : undefined;
    if (part.type !== AST.BinaryExpression || !opposite) return withNot(part);
    return `${draft.operand(part.left, precedenceOf(part))} ${opposite} ${draft.rightOperand(part.right, opposite)}`;
  });
  return opposites.join(joint);
}
