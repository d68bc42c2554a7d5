import type { File } from "../../analysis/file.ts";
import { AST, numericValue, type Node } from "../../analysis/syntax/ast.ts";
import { isLength } from "../../analysis/values/kinds.ts";
import { exactKind } from "../../analysis/values/missing.ts";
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

/** `!(a < b)` is `a >= b` only where neither side can be `NaN`. */
function isOrdered(file: File, left: Node, right: Node): boolean {
  const isWhole = (node: Node): boolean =>
    numericValue(node) !== undefined || exactKind(file, node) === "bigint" || isLength(file, node);
  return [left, right].every(isWhole) || [left, right].every((node) => exactKind(file, node) === "string");
}

/** The opposite of a comparison or of a `!`, where one can be written without a `!`. */
function plainOpposite(draft: Draft, test: Node, needed: Precedence): string | undefined {
  if (test.type === AST.UnaryExpression && test.operator === "!") return draft.operand(test.argument, needed);
  const opposite = test.type === AST.BinaryExpression ? OPPOSITES[test.operator] : undefined;
  if (test.type !== AST.BinaryExpression || !opposite) return undefined;
  if (/[<>]/.test(opposite) && !isOrdered(draft.file, test.left, test.right)) return undefined;
  const level = precedenceOf(test);
  return `${draft.operand(test.left, level)} ${opposite} ${draft.rightOperand(test.right, opposite)}`;
}

/** A condition that holds exactly when the test does not. */
export function negated(draft: Draft, test: Node): string {
  const withNot = (node: Node): string => `!${draft.operand(node, Precedence.Unary)}`;
  if (test.type !== AST.LogicalExpression || test.operator === "??") {
    return plainOpposite(draft, test, Precedence.Sequence) ?? withNot(test);
  }
  const parts: Node[] = [];
  let rest: Node = test;
  for (; rest.type === AST.LogicalExpression && rest.operator === test.operator; rest = rest.left)
    parts.unshift(rest.right);
  const opposites = [rest, ...parts].map(
    (part) =>
      plainOpposite(draft, part, Precedence.BitwiseOr) ??
      (precedenceOf(part) === Precedence.Primary ? withNot(part) : undefined),
  );
  const isTidy = opposites.every((part) => part !== undefined) && test.loc.start.line === test.loc.end.line;
  return isTidy ? opposites.join(test.operator === "&&" ? " || " : " && ") : withNot(test);
}
