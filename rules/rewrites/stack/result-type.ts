import { AST, unwrap, type Node } from "../../analysis/ast.ts";
import { declaredResult } from "../../analysis/declared-types.ts";
import { textOf } from "../../analysis/file.ts";
import { parametersOf } from "../../analysis/parameters.ts";
import type { Recursion } from "../../analysis/recursion.ts";
import { hostOf, resultValue } from "../../analysis/returns.ts";
import { findAll } from "../../analysis/walk.ts";
import { Obstacle } from "../outcome.ts";

const isPath = ({ type }: Node): boolean => type === AST.Identifier || type === AST.MemberExpression;

/** Only a real call narrows its argument, or ends a path with `never`. */
export function obstacleToResultType({ file, routine: { node: fn }, calls }: Recursion): Obstacle | undefined {
  const type = declaredResult(file, fn);
  if (type?.type === AST.TSNeverKeyword) return new Obstacle("the function never returns");
  if (type?.type !== AST.TSTypePredicate) return undefined;
  const index = parametersOf(fn, file).findIndex(({ variable }) => variable?.name === textOf(file, type.parameterName));
  const keyOf = (node: Node): string => textOf(file, unwrap(node)).replaceAll("?.", ".");
  const lastMention = new Map(findAll(file, fn.body, isPath).map((node) => [keyOf(node), node.range[0]]));
  const isMentionedAfter = (subject: Node | undefined, call: Node): boolean =>
    subject !== undefined &&
    resultValue(hostOf(call)) !== call &&
    (lastMention.get(keyOf(subject)) ?? 0) >= call.range[1];
  const narrows = calls.some(({ node, args, receiver, repeatedBy }) => {
    if (isMentionedAfter(index < 0 ? receiver : args?.[index], node)) return true;
    const method = repeatedBy?.type === AST.CallExpression ? unwrap(repeatedBy.callee) : undefined;
    if (!repeatedBy || method?.type !== AST.MemberExpression) return false;
    const name = textOf(file, method.property);
    return /^(filter|find|findLast)$/.test(name) || (name === "every" && isMentionedAfter(method.object, repeatedBy));
  });
  return narrows ? new Obstacle("the code relies on the call as a type guard") : undefined;
}
