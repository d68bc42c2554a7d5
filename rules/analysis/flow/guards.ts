// What the tests on the way to a piece of code have found.
import type { TSESTree } from "@typescript-eslint/utils";
import { cached } from "../cache.ts";
import { perFile, type File } from "../file.ts";
import { AST, dottedName, indexFrom, parentOf, statementsIn, type Node } from "../syntax/ast.ts";
import { resolved } from "../syntax/scope.ts";
import { Paths } from "./paths.ts";
import { isNever } from "./returns.ts";

/** A comparison or, without an operator, a test of `left` for truth. `!==` and `!=` go by their opposites. */
export interface Condition {
  readonly left: Node;
  readonly operator?: string;
  readonly right?: Node;
  readonly outcome: boolean;
}

/** Conditions of which at least one holds. */
export type Guard = readonly Condition[];

/** Bounds the work on a long list of tests, and on constants that are defined by each other. */
const MAX_TESTS = 40;

/** Conditions that all hold if the test has this outcome. */
function partsOf(file: File, left: Node, outcome: boolean): Condition[] {
  const parts: Condition[] = [];
  const queue = [{ left, outcome }];
  for (const [index, { left, outcome }] of queue.entries()) {
    const test = index < MAX_TESTS ? resolved(file, left) : left;
    if (test.type === AST.UnaryExpression && test.operator === "!") {
      queue.push({ left: test.argument, outcome: !outcome });
    } else if (test.type === AST.LogicalExpression && test.operator === (outcome ? "&&" : "||")) {
      queue.push({ left: test.left, outcome }, { left: test.right, outcome });
    } else if (test.type === AST.BinaryExpression && /^([=!]==?|[<>]=?|instanceof)$/.test(test.operator)) {
      const operator = test.operator.replace("!", "=");
      parts.push({ left: test.left, operator, right: test.right, outcome: outcome === (operator === test.operator) });
    } else parts.push({ left, outcome });
  }
  return parts;
}

function guardsOf(file: File, test: Node, outcome: boolean): Guard[] {
  return partsOf(file, test, outcome).map((part) =>
    part.operator ? [part] : partsOf(file, part.left, !part.outcome).map((way) => ({ ...way, outcome: !way.outcome })),
  );
}

const throwingFlow = perFile(
  (file) =>
    new Paths(file, (node) =>
      node.type === AST.ExpressionStatement && isNever(file, node.expression) ? "hit" : undefined,
    ),
);

/** What holds when control goes on behind a statement. */
function guardsAfter(file: File, statement: Node): Guard[] {
  const call = statement.type === AST.ExpressionStatement ? statement.expression : undefined;
  if (call?.type === AST.CallExpression && /^(assert(\.ok)?|invariant)$/.test(dottedName(call.callee) ?? "")) {
    return call.arguments.slice(0, 1).flatMap((test) => guardsOf(file, test, true));
  }
  const guards: Guard[] = [];
  const stays = (branch: Node | null): boolean => !branch || throwingFlow(file).through(branch).normal;
  for (let link: Node | null = statement; link?.type === AST.IfStatement; link = link.alternate) {
    if (stays(link.consequent)) return stays(link.alternate) ? guards : [...guards, ...guardsOf(file, link.test, true)];
    guards.push(...guardsOf(file, link.test, false));
  }
  return guards;
}

const guardsInList = cached((list: Node, file: File) =>
  (statementsIn(list) ?? []).flatMap((node) => guardsAfter(file, node).map((guard) => ({ range: node.range, guard }))),
);

function guardsOfCase(file: File, { discriminant, cases }: TSESTree.SwitchStatement, own: Node): Guard[] {
  const end = indexFrom(cases, own.range[1]);
  const start = cases.findLastIndex(
    ({ consequent }, index) => index < end - 1 && !throwingFlow(file).throughAll(consequent).normal,
  );
  const entries = cases.slice(start + 1, end);
  const matches = (some: typeof cases, outcome: boolean): Condition[] =>
    some.flatMap(({ test }) => (test ? [{ left: discriminant, operator: "===", right: test, outcome }] : []));
  if (entries.every(({ test }) => test)) return [matches(entries, true)];
  return matches([...cases.slice(0, start + 1), ...cases.slice(end)], false).map((condition) => [condition]);
}

function guardsInside(file: File, parent: Node, child: Node): Guard[] {
  switch (parent.type) {
    case AST.ConditionalExpression:
    case AST.IfStatement:
      return child === parent.test ? [] : guardsOf(file, parent.test, child === parent.consequent);
    case AST.ForStatement:
    case AST.WhileStatement:
      return child === parent.body && parent.test ? guardsOf(file, parent.test, true) : [];
    case AST.LogicalExpression:
      return child === parent.left || parent.operator === "??"
        ? []
        : guardsOf(file, parent.left, parent.operator === "&&");
    case AST.SwitchStatement:
      return child === parent.discriminant ? [] : guardsOfCase(file, parent, child);
    default: {
      const all = statementsIn(parent) ? guardsInList(parent, file) : [];
      return all.slice(0, Math.min(indexFrom(all, child.range[0]), MAX_TESTS)).map(({ guard }) => guard);
    }
  }
}

/** Guards that were passed on every way from the start of the function to the node, which may be in a callback. */
export function guardsAt(file: File, fn: Node, node: Node): Guard[] {
  const guards: Guard[] = [];
  for (let child = node; child !== fn && child.parent; child = child.parent) {
    guards.push(...guardsInside(file, parentOf(child), child).slice(0, MAX_TESTS));
  }
  return guards;
}

/** The conditions that surely held on the way to the node. */
export function conditionsAt(file: File, fn: Node, node: Node): Condition[] {
  return guardsAt(file, fn, node).flatMap((guard) => (guard.length === 1 ? guard : []));
}
