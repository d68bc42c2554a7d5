import type { TSESTree } from "@typescript-eslint/utils";
import { commentsWithin, textOf, type File } from "../../analysis/file.ts";
import {
  AST,
  isOneLine,
  isStatement,
  memberName,
  numericValue,
  parentOf,
  type Node,
} from "../../analysis/syntax/ast.ts";
import { operandsOf } from "../../analysis/syntax/parts.ts";
import { isChecked } from "../../analysis/typescript/checker.ts";
import { declaredType, elementOf, presentAlternativesOf } from "../../analysis/typescript/declared-types.ts";
import { isLength, isList, kindOf } from "../../analysis/values/kinds.ts";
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

const MAX_BROKEN_PARTS = 4;

const operatorOf = (test: Node): "&&" | "||" =>
  test.type === AST.LogicalExpression && test.operator === "&&" ? "&&" : "||";

/** The list in `list.length > 0`. */
export function testedForItems(test: Node): Node | undefined {
  if (test.type !== AST.BinaryExpression || test.operator !== ">" || numericValue(test.right) !== 0) return undefined;
  return test.left.type === AST.MemberExpression && memberName(test.left) === "length" ? test.left.object : undefined;
}

/** Whether a length can be compared with 0: it is surely there, and no tuple's type fixes it. */
function hasAnyLength(file: File, list: Node): boolean {
  const parts = presentAlternativesOf(file, declaredType(file, list));
  return kindOf(file, list) !== undefined && (!isChecked(file) || (parts.length > 0 && parts.every(elementOf)));
}

const isPair = (node: Node): node is TSESTree.LogicalExpression =>
  node.type === AST.LogicalExpression && node.operator !== "??";

/** Whether the test can be put together again from its operands, with nothing lost that stood between them. */
function splitsWell(file: File, test: Node): boolean {
  const parts = operandsOf(test, operatorOf(test));
  if (parts.length === 1 || isOneLine(test)) return true;
  return parts.length <= MAX_BROKEN_PARTS && parts.every(isOneLine) && commentsWithin(file, test).length === 0;
}

/** The operands on one line or, where the test had several and needs them, one to a line. */
function joined(draft: Draft, test: Node, operands: readonly string[], operator: string): string {
  const inline = operands.join(` ${operator} `);
  if (operands.length === 1 || isOneLine(test) || draft.fits(`    if (${inline}) {`)) return inline;
  const leads = /\n\s*(&&|\|\|)/.test(textOf(draft.file, test));
  return `\n${draft.indent(operands.join(leads ? `\n${operator} ` : ` ${operator}\n`))}\n`;
}

/** Whether the opposite can be written without a `!` in front of a comparison or of several tests. */
export function negatesWell(file: File, test: Node): boolean {
  const isSimple = (part: Node): boolean =>
    isRelational(part) ? isOrdered(file, part) : precedenceOf(part) >= Precedence.Equality;
  const isPlain = (part: Node): boolean =>
    isSimple(part) || (isPair(part) && isSimple(part.left) && isSimple(part.right));
  return operandsOf(test, operatorOf(test)).every(isPlain) && splitsWell(file, test);
}

/** A test for the parentheses of an `if` or a loop, on lines of its own if it had them or needs them. */
export function conditionFor(draft: Draft, test: Node): string {
  const parent = parentOf(test);
  const onOwnLines = `\n${draft.indent(draft.text(test))}\n`;
  if (isStatement(parent) && "test" in parent)
    return parent.loc.start.line < test.loc.start.line ? onOwnLines : draft.text(test);
  if (isOneLine(test) || !isPair(test)) return draft.text(test);
  const parts = operandsOf(test, operatorOf(test)).map((part) => draft.operand(part, Precedence.BitwiseOr));
  return splitsWell(draft.file, test) ? joined(draft, test, parts, test.operator) : onOwnLines;
}

/**
 * A condition that holds exactly when the test does not. With `ignoresNaN`, a comparison is simply turned round.
 * @bounded only the operands of the test itself may be pairs
 */
export function negated(draft: Draft, test: Node, ignoresNaN = false): string {
  const withNot = (node: Node): string => `!${draft.operand(node, Precedence.Unary)}`;
  if (!ignoresNaN && !negatesWell(draft.file, test))
    return isOneLine(test) || test.type !== AST.LogicalExpression ? withNot(test) : `!(${conditionFor(draft, test)})`;
  const parts = operandsOf(test, operatorOf(test));
  const opposites = parts.map((part) => {
    if (part.type === AST.UnaryExpression && part.operator === "!")
      return draft.operand(part.argument, parts.length > 1 ? Precedence.BitwiseOr : Precedence.Sequence);
    if (isPair(part)) return `(${negated(draft, part)})`;
    if (part.type !== AST.BinaryExpression) return withNot(part);
    const list = testedForItems(part);
    // Such a test may be what tells a list from other values.
    if (list && isList(draft.file, list))
      return hasAnyLength(draft.file, list) ? `${draft.text(part.left)} === 0` : withNot(part.left);
    const isEmptiness = part.operator === "===" && numericValue(part.right) === 0 && isLength(draft.file, part.left);
    const opposite = isEmptiness ? ">" : OPPOSITES[part.operator];
    if (!opposite) return withNot(part);
    return `${draft.operand(part.left, precedenceOf(part))} ${opposite} ${draft.rightOperand(part.right, opposite)}`;
  });
  return joined(draft, test, opposites, operatorOf(test) === "&&" ? "||" : "&&");
}
