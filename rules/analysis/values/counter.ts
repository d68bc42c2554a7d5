// Recursion on a number that steps by one to a base case.
import { AST, contains, isStatement, numericValue, statementsIn, type Node } from "../syntax/ast.ts";
import type { Call } from "../recursion/calls.ts";
import { Effect, effectOf } from "./effects.ts";
import type { File } from "../file.ts";
import { kindOf } from "./kinds.ts";
import { isInvariant, parametersOf, passedTo, type Parameter } from "./parameters.ts";
import type { Recursion } from "../recursion/recursion.ts";
import { resultValue } from "../flow/returns.ts";
import { isCaptured, isReassigned, variableOf, type Variable } from "../syntax/scope.ts";
import { isInHole, operationsAround, type Step } from "./steps.ts";

/** The function gives `exit`, a value or a `throw`, if the test has this outcome. */
interface BaseCase {
  readonly test: Node;
  /** In a `switch`, the value that the test is compared with. */
  readonly equals?: Node;
  readonly outcome: boolean;
  readonly exit: Node;
}

export interface Counter {
  readonly parameter: Parameter;
  readonly variable: Variable;
  readonly kind: "bigint" | "number";
  /** What each call adds to it. */
  readonly offsets: ReadonlyMap<Call, number>;
  /** In the order in which they are tried. */
  readonly bases: readonly BaseCase[];
}

function soleExit(node: Node): Node | undefined {
  const [only, second] = statementsIn(node) ?? [node];
  if (!only || second) return undefined;
  return only.type === AST.ThrowStatement ? only : resultValue(only);
}

/** The tests in front of the step, if the body has nothing else. */
function baseCasesOf(body: Node, { leaf, bindings }: Step): BaseCase[] | undefined {
  const bases: BaseCase[] = [];
  let queue: Node[] = [body];
  for (let node = queue.shift(); node !== leaf; node = queue.shift()) {
    if (!node) return undefined;
    if (node.type === AST.IfStatement || node.type === AST.ConditionalExpression) {
      const outcome = !contains(node.consequent, leaf);
      const [taken, other] = outcome ? [node.consequent, node.alternate] : [node.alternate, node.consequent];
      const branch = taken ?? (queue.length === 1 ? queue.pop() : undefined);
      const exit = branch && soleExit(branch);
      if (!exit) return undefined;
      bases.push({ test: node.test, outcome, exit });
      if (other) queue = [other, ...queue];
    } else if (node.type === AST.SwitchStatement) {
      const { cases, discriminant } = node;
      const otherwise = cases.at(-1)?.test === null ? cases.at(-1) : undefined;
      for (const [index, { test }] of cases.slice(0, otherwise && -1).entries()) {
        const entered = cases.slice(index).find(({ consequent }) => consequent.length > 0);
        const exit = entered && !contains(entered, leaf) && soleExit(entered);
        if (!test || !exit) return undefined;
        bases.push({ test: discriminant, equals: test, outcome: true, exit });
      }
      queue = [...(otherwise?.consequent ?? []), ...queue];
    } else if (node.type === AST.BlockStatement) queue = [...node.body, ...queue];
    else if (node.type === AST.ReturnStatement && node.argument) queue = [node.argument, ...queue];
    else if (!isStatement(node) || !bindings.some((binding) => binding === node)) return undefined;
  }
  return queue.length === 0 ? bases : undefined;
}

function offsetOf(file: File, value: Node | undefined, variable: Variable): number | undefined {
  if (value?.type !== AST.BinaryExpression || variableOf(file, value.left) !== variable) return undefined;
  const amount = Number(numericValue(value.right));
  return Number.isInteger(amount) ? { "+": amount, "-": -amount }[value.operator as string] : undefined;
}

/** The counter of a function that is nothing but pure base cases and one pure step. */
export function counterOf(recursion: Recursion, step: Step): Counter | undefined {
  const { file, routine, calls } = recursion;
  const parameters = parametersOf(routine.node, file);
  const [parameter, ...others] = parameters.filter((candidate) => !isInvariant(recursion, candidate, calls));
  const variable = parameter?.variable;
  if (
    !parameter ||
    !variable ||
    others.length > 0 ||
    parameter.isOptional ||
    isReassigned(variable) ||
    isCaptured(variable)
  )
    return undefined;
  const kind = kindOf(file, variable.references.at(-1)?.identifier ?? parameter.target);
  // A union of literals has no room for the values on the way.
  if ((kind !== "number" && kind !== "bigint") || parameter.type?.type.endsWith("Keyword") === false) return undefined;

  const offsets = new Map<Call, number>();
  for (const call of calls) {
    const { values, others: surplus } = passedTo(parameters, call.args);
    const offset = offsetOf(file, values[parameters.indexOf(parameter)], variable);
    if (
      offset === undefined ||
      surplus.length > 0 ||
      call.route === "receiver" ||
      ![...step.holes.values()].includes(call)
    )
      return undefined;
    offsets.set(call, offset);
  }
  const isSure = ({ node }: Call): boolean =>
    !contains(step.leaf, node) ||
    operationsAround(node, step.leaf).every((operation) => !/^(Conditional|Logical|Chain)/.test(operation.node.type));
  const bases = !calls.every(isSure) ? undefined : baseCasesOf(routine.node.body, step);
  const isResult = (node: Node): boolean => isInHole(step, node);
  const isPure = (node: Node): boolean =>
    node.type === AST.ThrowStatement || effectOf(file, node, isResult) <= Effect.Reads;
  if (!bases?.every(({ test, exit }) => isPure(test) && isPure(exit))) return undefined;
  // An operation on the result may throw, as a bigint division can: it does so at the same level either way.
  const usesResult = (node: Node): boolean =>
    isResult(node) || (offsets.size === 1 && [...step.holes.keys()].some((hole) => contains(node, hole)));
  const isStepPure =
    effectOf(file, step.leaf, isResult) <= Effect.Throws && effectOf(file, step.leaf, usesResult) <= Effect.Reads;
  return isStepPure ? { parameter, variable, kind, offsets, bases } : undefined;
}
