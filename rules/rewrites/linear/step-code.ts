// A step, written for a running result in the place of its calls.
import { tokensOf } from "../../analysis/file.ts";
import type { Call } from "../../analysis/recursion/calls.ts";
import type { Recursion } from "../../analysis/recursion/recursion.ts";
import { AST, isStatement, isTypeWrapper, type Node } from "../../analysis/syntax/ast.ts";
import { infersSameType, isChecked } from "../../analysis/typescript/checker.ts";
import { declaredResult } from "../../analysis/typescript/declared-types.ts";
import { needsContext } from "../../analysis/typescript/inference.ts";
import { conversionEffect, Effect } from "../../analysis/values/effects.ts";
import { isComparison, kindOf, type Kind } from "../../analysis/values/kinds.ts";
import type { Step } from "../../analysis/values/steps.ts";
import type { Draft } from "../text/draft.ts";
import { isKeywordType } from "../text/signature.ts";

/** The step as a function of the results before it, given their names. */
export function stepCode(draft: Draft, step: Step, nameFor: (call: Call) => string): string {
  return draft.aside(() => {
    for (const [result, call] of step.results) {
      if (result.type === AST.Identifier) draft.rename(result, nameFor(call));
      else draft.replaceOperand(result, nameFor(call));
    }
    return draft.operand(step.expression);
  });
}

/** `product *= factor`, for a step that is one operation on the result. */
export function stepInPlace(
  draft: Draft,
  { expression, results }: Step,
  name: string,
  kind: Kind | undefined,
): string | undefined {
  if (expression.type !== AST.BinaryExpression || isComparison(expression.operator) || results.size > 1)
    return undefined;
  const { operator, left, right } = expression;
  // Only `+` can tell on which side an operand stands, and then only if that is no number.
  const commutes =
    /^[*&|^]$/.test(operator) || (operator === "+" && kindOf(draft.file, left) === "number" && kind === "number");
  const isLeft = results.has(left);
  if (!isLeft && !(commutes && results.has(right) && conversionEffect(draft.file, [left]) < Effect.Writes))
    return undefined;
  return `${name} ${operator}= ${draft.operand(isLeft ? right : left)}`;
}

/** Whether a variable that starts with this value gets the type of the function's result without an annotation. */
export function givesItsType({ file, routine }: Recursion, value: Node, type: string | undefined): boolean {
  const declared = file.isTypeScript ? declaredResult(file, routine.node) : undefined;
  const isEvident = isKeywordType(type) && (value.type === AST.Literal || kindOf(file, value) === type);
  if (
    value.type === AST.TSAsExpression &&
    declared &&
    tokensOf(file, value.typeAnnotation) === tokensOf(file, declared)
  )
    return true;
  if (isEvident && !isTypeWrapper(value)) return true;
  return (
    declared !== undefined && !isStatement(value) && !needsContext(file, value) && infersSameType(file, value, declared)
  );
}

/** The declaration of an accumulator, with its type unless the first value gives just that. */
export function accumulatorDeclaration(
  draft: Draft,
  keyword: "const" | "let",
  name: string,
  type: string | undefined,
  seed: string,
  isInferred: boolean,
): string {
  // TypeScript would narrow the variable to that first value, also inside the loop.
  if (type !== undefined && isChecked(draft.file) && (seed === "null" || seed === "undefined"))
    return draft.declaring(
      keyword,
      name,
      undefined,
      draft.file.isTypeScript ? `${seed} as ${type}` : `/** @type {${type}} */ (${seed})`,
    );
  return draft.declaring(keyword, name, isInferred ? undefined : type, seed);
}
