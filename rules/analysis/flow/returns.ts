import type { TSESTree } from "@typescript-eslint/utils";
import {
  AST,
  dottedName,
  holdsStatements,
  isFunction,
  isStatement,
  keyName,
  unwrap,
  type FunctionNode,
  type Node,
} from "../syntax/ast.ts";
import { cached } from "../cache.ts";
import type { File } from "../file.ts";
import { constantValue, isGlobal, isReassigned, variableOf } from "../syntax/scope.ts";
import { findAll } from "../syntax/walk.ts";

export function isEmptyReturn(file: File, node: Node): boolean {
  return node.type === AST.ReturnStatement && (!node.argument || isGlobal(file, node.argument, "undefined"));
}

export const returnsIn = cached((fn: FunctionNode, file: File): TSESTree.ReturnStatement[] =>
  findAll(
    file,
    fn.body,
    (node) => node.type === AST.ReturnStatement,
    (node) => !holdsStatements(node),
  ),
);

function isOwnCall(file: File, fn: FunctionNode, node: Node): boolean {
  if (node.type !== AST.CallExpression) return false;
  const variable = variableOf(file, node.callee);
  if (variable)
    return (
      !isReassigned(variable) &&
      (constantValue(variable) ?? variable.defs.at(-1)?.name.parent) === fn &&
      !fn.params.some((param) => param === variable.defs[0]?.name)
    );
  const { parent } = fn;
  const name = "key" in parent && "computed" in parent ? keyName(parent.key, parent.computed) : undefined;
  const container = parent.parent?.type === AST.ClassBody ? parent.parent.parent : parent.parent?.parent;
  const holder = container && "id" in container && container.id ? dottedName(container.id) : undefined;
  return (
    name !== undefined && ["this", holder].some((object) => object && dottedName(node.callee) === `${object}.${name}`)
  );
}

/** Whether every call gives `undefined`, so that dropping the result of one loses nothing. */
export const isProcedure = cached(
  (fn: FunctionNode, file: File): boolean =>
    fn.body.type === AST.BlockStatement &&
    returnsIn(fn, file).every(
      (node) => isEmptyReturn(file, node) || (node.argument !== null && isOwnCall(file, fn, unwrap(node.argument))),
    ),
);

/** The statement that an expression belongs to, or the body of an arrow function that has no statements. */
export function statementOf(node: Node): Node {
  while (!isStatement(node) && node.parent && !isFunction(node.parent)) node = node.parent;
  return node;
}

/** The `return` statements of a function, or the expression that is its body. */
export function resultsOf(file: File, fn: FunctionNode): Node[] {
  return fn.body.type === AST.BlockStatement ? returnsIn(fn, file) : [fn.body];
}

/** The expression that a `return` or an arrow function's body gives. */
export function resultValue(host: Node): Node | undefined {
  if (host.type === AST.ReturnStatement) return host.argument ?? undefined;
  return isStatement(host) ? undefined : host;
}
