import type { TSESTree } from "@typescript-eslint/utils";
import type { File } from "../file.ts";
import type { Call } from "../recursion/calls.ts";
import type { Recursion } from "../recursion/recursion.ts";
import { AST, contains, isFunction, isStatement, parentOf, statementsIn, unwrap, type Node } from "../syntax/ast.ts";
import { statementsAfter } from "../syntax/parts.ts";
import { isUndefined } from "../values/definedness.ts";
import { kindOf } from "../values/kinds.ts";
import { flowOf, jumpTarget } from "./paths.ts";
import { returnsIn } from "./returns.ts";

/** Whether one run of a function can evaluate `first` and then `second`, which stands later in its text. */
export function leadsOnTo(file: File, first: Node, second: Node): boolean {
  const flow = flowOf(file);
  /** Whether control goes on behind `child`. */
  let goesOn = true;
  const targets = new Set<Node>();
  let child = first;
  for (let parent = parentOf(child); !contains(parent, second); child = parent, parent = parentOf(parent)) {
    if (goesOn && isStatement(child) && statementsIn(parent)) {
      const { normal, jumps } = flow.throughAll(statementsAfter(child));
      for (const jump of jumps) targets.add(jumpTarget(jump));
      goesOn = normal;
    } else if (parent.type === AST.ReturnStatement || parent.type === AST.ThrowStatement) goesOn = false;
    goesOn ||= targets.has(parent) || isFunction(parent);
  }
  const common = parentOf(child);
  if (common.type === AST.IfStatement || common.type === AST.ConditionalExpression) return child === common.test;
  if (common.type === AST.TryStatement) return true;
  if (common.type === AST.SwitchStatement && child !== common.discriminant) {
    const between = common.cases.filter(({ range }) => range[0] >= child.range[1] && range[1] <= second.range[0]);
    return goesOn && flow.throughAll(between.flatMap(({ consequent }) => consequent)).normal;
  }
  return goesOn;
}

/** The calls that leave work pending, but only the first of those that lie on one path. */
export function reportedCalls({ file, calls }: Recursion): Call[] {
  const pending = calls.filter((call) => call.pending);
  const reported: Call[] = [];
  for (const [index, call] of pending.entries()) {
    const earlier = [reported.at(-1), pending[index - 1]];
    if (!earlier.some((other) => other && leadsOnTo(file, other.node, call.node))) reported.push(call);
  }
  return reported;
}

/** The calls after which the function ends without their result, although its other paths return a value. */
export function droppedCalls({ calls }: Recursion): Call[] {
  return calls.filter(({ pending, isNested }) => pending?.kind === "discarded" && !isNested);
}

/** Those of them that surely lack a `return`. `return finish(x)` may be only a short way to leave a procedure. */
export function unreturnedCalls(recursion: Recursion): Call[] {
  const { file, routine } = recursion;
  const givesValue = ({ argument }: TSESTree.ReturnStatement): boolean =>
    argument !== null &&
    !isUndefined(file, argument) &&
    (unwrap(argument).type !== AST.CallExpression || kindOf(file, argument) !== undefined);
  const dropped = droppedCalls(recursion);
  return dropped.length > 0 && returnsIn(routine.node, file).some(givesValue) ? dropped : [];
}
