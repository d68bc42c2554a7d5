import { AST, dottedName, isFunction, unwrap, type Node } from "../syntax/ast.ts";
import type { Call } from "./calls.ts";
import type { File } from "../file.ts";
import { Paths, pathsAround } from "../flow/paths.ts";
import { cleanupAround } from "../flow/position.ts";
import { returnsIn } from "../flow/returns.ts";
import type { Routine } from "./routines.ts";
import { constantValue, valueDefinitions, variableOf } from "../syntax/scope.ts";
import { findAll } from "../syntax/walk.ts";

/** A call that stands for a `throw`: an assertion, `process.exit`, or a function of this file that throws. */
function isWayOut(file: File, call: Node, self: Node): boolean {
  if (call.type !== AST.CallExpression) return false;
  if (/(^|\.)(assert|invariant|throw|exit$|fail$)/.test(dottedName(call.callee) ?? "")) return true;
  const variable = variableOf(file, call.callee);
  const callee = variable && (constantValue(variable) ?? valueDefinitions(variable)[0]?.node);
  if (!callee || callee === self || !isFunction(callee)) return false;
  return findAll(file, callee.body, ({ type }) => type === AST.ThrowStatement, isFunction).length > 0;
}

/** Whether every path reaches a call of the function itself before it can return, throw or pause. */
export function isEndless(file: File, routine: Routine, calls: readonly Call[]): boolean {
  const { node } = routine;
  const certain = calls.filter(
    ({ form, route, isWrapped, isNested }) =>
      form !== "per-element" && form !== "callback" && route !== "receiver" && !isWrapped && !isNested,
  );
  const end = certain.at(-1)?.node.range[1];
  // Nearly every recursive function has a `return` in front of its first call.
  const first = returnsIn(node, file)[0];
  const returnsFirst =
    first !== undefined && certain.every((call) => call.node.range[0] >= first.range[1]) && !cleanupAround(file, first);
  if (end === undefined || returnsFirst) return false;
  // `f?.()` is as sure as `f()`, but a path stops looking at the `?.`.
  const hits = new Set(certain.flatMap((call) => [call.node, call.form === "accessor" ? call.node : call.callee]));
  const { normal, leaves } = pathsAround(file, hits).through(node.body);
  if (normal || leaves) return false;
  const mayLeave = (at: Node): boolean =>
    /^(ExpressionStatement|VariableDeclaration)$/.test(at.type) &&
    findAll(file, at, (call) => isWayOut(file, call, node), isFunction).length > 0;
  const paths = new Paths(file, (at) => (hits.has(at) ? "hit" : mayLeave(at) ? "leaves" : undefined), hits);
  if (paths.through(node.body).leaves) return false;
  const pausesFirst = (at: Node): boolean =>
    (at.type === AST.AwaitExpression ||
      at.type === AST.YieldExpression ||
      (at.type === AST.ForOfStatement && at.await)) &&
    at.range[0] < end &&
    !certain.some((call) => "argument" in at && at.argument && unwrap(at.argument) === call.node);
  return findAll(file, node.body, pausesFirst, isFunction).length === 0;
}
