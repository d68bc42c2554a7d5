import type { TSESTree } from "@typescript-eslint/utils";
import { cached } from "../cache.ts";
import type { File } from "../file.ts";
import { targetsOf } from "../recursion/cycles/call-graph.ts";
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
import { constantValue, isGlobal, isReassigned, variableOf } from "../syntax/scope.ts";
import { findAll } from "../syntax/walk.ts";
import { flowOf } from "./paths.ts";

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

const NEVER_RETURNS = /^(process\.exit|(.*\.)?(assert(Never|Unreachable)|absurd|exhaustive\w*|unreachable))$/;

const alwaysThrows = cached(
  (fn: FunctionNode, file: File): boolean =>
    !fn.async && !fn.generator && !flowOf(file).fallsOff(fn) && resultsOf(file, fn).length === 0,
);

/** Whether an expression has no value: a call that cannot return, or what an exhaustiveness check has left. */
export function isNever(file: File, node: Node): boolean {
  if (node.type === AST.TSSatisfiesExpression) return node.typeAnnotation.type === AST.TSNeverKeyword;
  if (node.type !== AST.CallExpression) {
    const name = variableOf(file, node)?.identifiers[0];
    return name?.typeAnnotation?.typeAnnotation.type === AST.TSNeverKeyword;
  }
  const fn = targetsOf(file, node.callee, false)[0]?.node;
  const declaration = fn ?? variableOf(file, node.callee)?.defs[0]?.node;
  if (declaration && "returnType" in declaration && declaration.returnType?.typeAnnotation.type === AST.TSNeverKeyword)
    return true;
  return fn ? alwaysThrows(fn, file) : NEVER_RETURNS.test(dottedName(node.callee) ?? "");
}

/** Whether every call gives `undefined`, so that dropping the result of one loses nothing. */
export const isProcedure = cached(
  (fn: FunctionNode, file: File): boolean =>
    fn.body.type === AST.BlockStatement &&
    returnsIn(fn, file).every(
      (node) =>
        isEmptyReturn(file, node) ||
        (node.argument !== null && (isOwnCall(file, fn, unwrap(node.argument)) || isNever(file, node.argument))),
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
export function resultValue(statement: Node): Node | undefined {
  if (statement.type === AST.ReturnStatement) return statement.argument ?? undefined;
  return isStatement(statement) ? undefined : statement;
}

/** What each result gives. A bare `return` stands for itself. */
export function resultValuesOf(file: File, fn: FunctionNode): Node[] {
  return resultsOf(file, fn).map((result) => resultValue(result) ?? result);
}
