import type { TSESTree } from "@typescript-eslint/utils";
import { AST, memberName, type Node } from "../../analysis/ast.ts";
import { parametersOf } from "../../analysis/parameters.ts";
import type { Recursion } from "../../analysis/recursion.ts";
import { returnsIn } from "../../analysis/returns.ts";
import { receiverCollection } from "./collections.ts";

/** A statement that repeats: a loop, or `forEach` on what the types prove to be an array. */
export type Rounds = {
  readonly statement: Node;
  /** Where `forEach` takes the function by name, that name. */
  readonly body: Node;
  /** What runs in each round, and not at the start. */
  readonly parts: readonly Node[];
} & (
  | { readonly loop: TSESTree.ForOfStatement | TSESTree.ForStatement }
  | { readonly loop?: undefined; readonly items: Node; readonly callback: TSESTree.ArrowFunctionExpression | undefined }
);

function forEachRounds({ file, routine, calls }: Recursion, statement: Node, call: Node): Rounds | undefined {
  if (call.type !== AST.CallExpression || call.callee.type !== AST.MemberExpression) return undefined;
  const { callee, arguments: args } = call;
  const [first, second] = args;
  if (memberName(callee) !== "forEach" || second || receiverCollection(file, callee) !== "array") return undefined;
  const isPlain = (param: Node): boolean =>
    param.type !== AST.RestElement && param.type !== AST.AssignmentPattern && !("optional" in param && param.optional);
  if (first?.type === AST.ArrowFunctionExpression) {
    const { params, body } = first;
    if (first.async || first.typeParameters || params.length !== 1 || !params.every(isPlain)) return undefined;
    if (returnsIn(first, file).length > 0) return undefined;
    return { statement, body, parts: [...params, body], items: callee.object, callback: first };
  }
  const parameters = parametersOf(routine.node, file);
  const takesItem = parameters.length === 1 && parameters.every(({ isRest }) => !isRest);
  if (first !== calls[0].callee || calls.length > 1 || !takesItem || routine.node.typeParameters) return undefined;
  return { statement, body: first, parts: [first], items: callee.object, callback: undefined };
}

export function roundsOf(recursion: Recursion, statement: Node): Rounds | undefined {
  if (statement.type === AST.ExpressionStatement) return forEachRounds(recursion, statement, statement.expression);
  if (statement.type !== AST.ForOfStatement && statement.type !== AST.ForStatement) return undefined;
  const { body } = statement;
  const head = statement.type === AST.ForOfStatement ? statement.left : statement.init;
  if (head?.type !== AST.VariableDeclaration || (head.kind !== "const" && head.kind !== "let")) return undefined;
  const parts = statement.type === AST.ForOfStatement ? [head, body] : [statement.test, statement.update, body];
  return { statement, body, parts: parts.filter((part) => part !== null), loop: statement };
}
