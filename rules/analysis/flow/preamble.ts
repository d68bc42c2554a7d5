// The tests that stand between the start of a function and its step.
import type { TSESTree } from "@typescript-eslint/utils";
import { AST, contains, isUsing, statementsIn, type FunctionNode, type Node } from "../syntax/ast.ts";
import { statementsOf } from "../syntax/parts.ts";
import type { Step } from "../values/steps.ts";
import { resultValue } from "./returns.ts";

/** The function gives `exit`, a value or a `throw`, if the test has this outcome. */
export interface BaseCase {
  readonly test: Node;
  /** In a `switch`, the value that the test is compared with. */
  readonly equals?: Node;
  readonly outcome: boolean;
  readonly exit: Node;
}

export interface Preamble {
  /** In the order in which they are tried. */
  readonly guards: readonly BaseCase[];
  readonly constants: readonly TSESTree.VariableDeclarator[];
}

function soleExit(node: Node): Node | undefined {
  const [only, second] = statementsIn(node) ?? [node];
  if (!only || second) return undefined;
  return only.type === AST.ThrowStatement ? only : resultValue(only);
}

/** What comes before the step, if the body has nothing but guards and constants beside it. */
export function preambleOf(fn: FunctionNode, { expression, bindings }: Step): Preamble | undefined {
  const guards: BaseCase[] = [];
  const constants: TSESTree.VariableDeclarator[] = [];
  // What is still to come, last first.
  const stack = fn.body.type === AST.BlockStatement ? statementsOf(fn).toReversed() : [fn.body as Node];
  for (let node = stack.pop(); node !== expression; node = stack.pop()) {
    if (!node) return undefined;
    if (node.type === AST.IfStatement || node.type === AST.ConditionalExpression) {
      const outcome = !contains(node.consequent, expression);
      const [taken, other] = outcome ? [node.consequent, node.alternate] : [node.alternate, node.consequent];
      const branch = taken ?? (stack.length === 1 ? stack.pop() : undefined);
      const exit = branch && soleExit(branch);
      if (!exit) return undefined;
      guards.push({ test: node.test, outcome, exit });
      if (other) stack.push(other);
    } else if (node.type === AST.SwitchStatement) {
      const { cases, discriminant } = node;
      const otherwise = cases.at(-1)?.test === null ? cases.at(-1) : undefined;
      for (const [index, { test }] of cases.slice(0, otherwise && -1).entries()) {
        const entered = cases.slice(index).find(({ consequent }) => consequent.length > 0);
        const exit = entered && !contains(entered, expression) && soleExit(entered);
        if (!test || !exit) return undefined;
        guards.push({ test: discriminant, equals: test, outcome: true, exit });
      }
      stack.push(...(otherwise?.consequent.toReversed() ?? []));
    } else if (node.type === AST.BlockStatement) for (const statement of node.body.toReversed()) stack.push(statement);
    else if (node.type === AST.ReturnStatement && node.argument) stack.push(node.argument);
    else if (node.type !== AST.VariableDeclaration || isUsing(node)) return undefined;
    else if (!bindings.includes(node)) constants.push(...node.declarations);
  }
  return stack.length === 0 ? { guards, constants } : undefined;
}

/** The statement of the body, or the expression that is the body, that holds the last guard and no other. */
export function lastGuardStatement(fn: FunctionNode, guards: readonly BaseCase[]): Node | undefined {
  const [previous, last] = [guards.at(-2), guards.at(-1)];
  const statement = last && (statementsOf(fn).find((node) => contains(node, last.test)) ?? fn.body);
  return statement && !(previous && contains(statement, previous.test)) ? statement : undefined;
}
