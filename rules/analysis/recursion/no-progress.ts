// A call that is sure to be reached again, because it changes nothing that the tests in front of it read.
import type { File } from "../file.ts";
import { conditionsAt, guardsAt, type Condition } from "../flow/guards.ts";
import { AST, contains, isLoop, loopAround, parentOf, unwrap, type Node } from "../syntax/ast.ts";
import { methodCallOf } from "../syntax/parts.ts";
import {
  constantValue,
  isDeclaredIn,
  isOwnVariable,
  referencesIn,
  variableOf,
  type Variable,
} from "../syntax/scope.ts";
import { findAll } from "../syntax/walk.ts";
import { Effect, effectOf } from "../values/effects.ts";
import { across, argumentFor } from "./bounds/passing.ts";
import { inequalitiesOf, numberOf, plus } from "./bounds/sums.ts";
import type { Call } from "./calls.ts";
import type { Routine } from "./routines.ts";
import { isLogging } from "./throwing-calls.ts";

export interface Stall {
  readonly cause: "away" | "postfix" | "unchanged";
  /** The first test that would have to come out differently. */
  readonly test: Node;
  /** The argument that is at fault, if there is one. */
  readonly argument: Node | undefined;
}

/** The expression by which a node chooses what runs next. */
function testOf(node: Node): Node | null | undefined {
  if (node.type === AST.SwitchStatement) return node.discriminant;
  if (node.type === AST.LogicalExpression) return node.left;
  if (node.type === AST.MemberExpression && node.optional) return node.object;
  if (node.type === AST.CallExpression && node.optional) return node.callee;
  if (node.type === AST.AssignmentExpression && /^(\|\||&&|\?\?)=$/.test(node.operator)) return node.left;
  if (node.type === AST.ForInStatement || node.type === AST.ForOfStatement) return node.right;
  return "test" in node ? node.test : undefined;
}

/** Whether a node that `effectOf` doubts still leaves the properties of the variables as they are. */
function keepsProperties(file: File, body: Node, node: Node, read: ReadonlySet<Variable>): boolean {
  if (node.type === AST.AssignmentExpression) return node.left.type === AST.Identifier;
  if (node.type === AST.UpdateExpression) return node.argument.type === AST.Identifier;
  if (node.type === AST.ForOfStatement) return node.right.type === AST.MemberExpression;
  const method = node.type === AST.CallExpression ? methodCallOf(node) : undefined;
  const output = method?.name === "push" ? variableOf(file, method.object) : undefined;
  // A local variable may be another name for what is read.
  return output
    ? !read.has(output) && !isDeclaredIn(output, body)
    : node.type === AST.ArrayPattern || isLogging(file, node);
}

/** Whether a test reads nothing that other code could change. */
function readsOnlyParameters(file: File, fn: Node, test: Node): boolean {
  const isPlain = (node: Node): boolean =>
    node.type === AST.Identifier
      ? node.name === "undefined" || variableOf(file, node)?.defs[0]?.node === fn
      : node.type === AST.Literal || ("operator" in node && node.operator !== "in");
  const isIterated = "right" in parentOf(test) && isLoop(parentOf(test));
  return !isIterated && findAll(file, test, (node) => !isPlain(node)).length === 0;
}

/** The tests on the way to the call that it moves further from failing. */
function recedingAt(file: File, routine: Routine, call: Call): Condition[] {
  const edge = { from: routine, to: routine, isTail: false, call };
  return conditionsAt(file, routine.node, call.node).filter((condition) =>
    inequalitiesOf(condition, file).some(({ sum }) => numberOf(plus(across(file, edge, sum), sum, -1)) >= 1),
  );
}

/** A cheap test that spares nearly every call the search below: it gives a new value to a parameter that guards it. */
export function changesItsGuard(file: File, routine: Routine, call: Call): boolean {
  const fn = routine.node;
  const loop = loopAround(call.node);
  const guards = guardsAt(file, fn, call.node).flatMap((guard) => guard.map(({ left }) => left));
  const inputs = new Set([loop && testOf(loop), ...guards]);
  for (const input of inputs) {
    if (!input || contains(input, call.node)) continue;
    for (const { resolved: variable } of referencesIn(file, fn, input)) {
      if (!variable || !isOwnVariable(fn, variable)) continue;
      const argument = argumentFor(file, routine, variable, call);
      const value = argument && unwrap(argument);
      if (!value) inputs.add(constantValue(variable));
      else if (value.type !== AST.UpdateExpression && variableOf(file, value) !== variable)
        return recedingAt(file, routine, call).length === 0;
    }
  }
  return false;
}

/** Why the call cannot end, given all nodes that may run in front of it. */
export function stallAt(file: File, routine: Routine, call: Call, earlier: ReadonlySet<Node>): Stall | undefined {
  const fn = routine.node;
  const tests = [...earlier].flatMap((node) => testOf(node) ?? []).filter((test) => !contains(test, call.node));
  const receding = recedingAt(file, routine, call);
  const inputs = new Set(tests);
  const read = new Set<Variable>();
  let stall: Stall | undefined;
  for (const input of inputs) {
    if (effectOf(file, input) === Effect.Writes) return undefined;
    for (const { identifier, resolved: variable } of referencesIn(file, fn, input)) {
      if (identifier.name === "arguments") return undefined;
      if (!variable) continue;
      read.add(variable);
      const writes = variable.references.filter((use) => use.isWrite() && earlier.has(use.identifier));
      const isParameter = fn.params.some((param) => isDeclaredIn(variable, param));
      if (!isParameter && isDeclaredIn(variable, fn.body)) {
        for (const { writeExpr } of writes) if (writeExpr) inputs.add(writeExpr);
        continue;
      }
      const argument = argumentFor(file, routine, variable, call) ?? undefined;
      const value = argument && unwrap(argument);
      const isPostfix = value?.type === AST.UpdateExpression && !value.prefix;
      const isKept =
        (!isParameter || (value && variableOf(file, isPostfix ? value.argument : value) === variable)) &&
        writes.every(
          (use) => use.identifier === variable.identifiers[0] || (isPostfix && use.identifier.parent === value),
        );
      const condition = receding.find(({ left, right }) =>
        [left, right].some((side) => side && contains(side, identifier)),
      );
      if (!isKept && !(condition && argument)) return undefined;
      if (!isKept && condition) stall = { cause: "away", test: parentOf(condition.left), argument };
      else if (isPostfix) stall ??= { cause: "postfix", test: input, argument: value };
    }
  }
  const usesThis = (input: Node): boolean => findAll(file, input, ({ type }) => type === AST.ThisExpression).length > 0;
  if (call.route !== "this" && [...inputs].some(usesThis)) return undefined;
  const readsState = !tests.every((test) => readsOnlyParameters(file, fn, test));
  const isExcused = (node: Node): boolean =>
    !earlier.has(node) || node === call.node || keepsProperties(file, fn.body, node, read);
  if (readsState && effectOf(file, fn.body, isExcused) === Effect.Writes) return undefined;
  return stall ?? (tests[0] && { cause: "unchanged", test: tests[0], argument: undefined });
}
