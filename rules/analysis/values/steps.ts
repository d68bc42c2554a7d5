// Recursion whose pending work is one expression.
import type { TSESTree } from "@typescript-eslint/utils";
import { cached } from "../cache.ts";
import { tokensOf, type File } from "../file.ts";
import { pathsAround } from "../flow/paths.ts";
import { cleanupAround, isLast } from "../flow/position.ts";
import { resultValue, statementOf } from "../flow/returns.ts";
import type { Call } from "../recursion/calls.ts";
import type { Recursion } from "../recursion/recursion.ts";
import {
  AST,
  contains,
  isTypeWrapper,
  isUsing,
  memberName,
  parentOf,
  tailParts,
  unwrap,
  type Node,
} from "../syntax/ast.ts";
import { statementsAfter } from "../syntax/parts.ts";
import { isCaptured, isReassigned } from "../syntax/scope.ts";
import { declaredResult } from "../typescript/declared-types.ts";
import { builtInName, isComparison, kindOf, kindOfType, type Kind } from "./kinds.ts";
import { isRelational } from "./ordering.ts";

export interface Step {
  /** The expression that uses the results, and whose value the function returns. */
  readonly expression: Node;
  /** Where the expression uses a result: the call itself, or a constant that holds it. */
  readonly results: Map<Node, Call>;
  /** The declarations of those constants, which stand right before the `return`. */
  readonly bindings: TSESTree.VariableDeclaration[];
}

/** The part of a returned value that holds the node and is in tail position, with any assertion that is around it. */
export function pendingExpression(value: Node, node: Node): Node {
  for (;;) {
    const part = isTypeWrapper(value) ? undefined : tailParts(value).find((inner) => contains(inner, node));
    if (!part) return value;
    value = part;
  }
}

function boundCall(statement: Node | undefined, calls: readonly Call[]): Call | undefined {
  if (statement?.type !== AST.VariableDeclaration || statement.declarations.length !== 1 || isUsing(statement))
    return undefined;
  const { id, init } = statement.declarations[0];
  return id.type === AST.Identifier ? calls.find(({ node }) => node === init) : undefined;
}

function addCall(file: File, calls: readonly Call[], call: Call, steps: Map<Node, Step>): boolean {
  const statement = statementOf(call.node);
  const stepAt = (expression: Node): Step =>
    steps.getOrInsert(expression, { expression, results: new Map(), bindings: [] });
  if (cleanupAround(file, call.node)) return false;
  const value = resultValue(statement);
  if (value) {
    stepAt(pendingExpression(value, call.node)).results.set(call.node, call);
    return true;
  }
  if (statement.type !== AST.VariableDeclaration || boundCall(statement, calls) !== call) return false;
  const following = statementsAfter(statement).find((later) => !boundCall(later, calls));
  const expression = following && resultValue(following);
  const [variable] = file.source.getDeclaredVariables(statement);
  if (!expression || !variable || isReassigned(variable) || isCaptured(variable)) return false;
  const uses = variable.references.filter((use) => use.isRead()).map(({ identifier }) => identifier);
  if (uses.length === 0 || !uses.every((use) => contains(expression, use))) return false;
  const step = stepAt(expression);
  step.bindings.push(statement);
  for (const use of uses) step.results.set(use, call);
  return true;
}

/** The steps, if every non-tail call belongs to one, and no step holds a tail call. */
export const stepsOf = cached(({ file, calls }: Recursion): Step[] | undefined => {
  const steps = new Map<Node, Step>();
  if (!calls.every((call) => isLast(call) || (!call.isNested && addCall(file, calls, call, steps)))) return undefined;
  const all = [...steps.values()];
  const isMixed = all.some(({ expression }) => calls.some((call) => isLast(call) && contains(expression, call.node)));
  return isMixed ? undefined : all;
});

export function isInResult({ results }: Step, node: Node): boolean {
  return [...results.keys()].some((result) => contains(result, node));
}

export function callsOf({ results }: Step): Call[] {
  return [...new Set(results.values())];
}

/** The operations from the result out to the expression, each with the operand that holds the result. */
export function operationsAround(result: Node, expression: Node): { node: Node; inner: Node }[] {
  const operations: { node: Node; inner: Node }[] = [];
  for (let inner = result; inner !== expression;) {
    let node = parentOf(inner);
    // A spread and a method's receiver are parts of the operation above them.
    const isPart =
      node.type === AST.SpreadElement ||
      (memberName(node) === "concat" && node !== expression && "callee" in parentOf(node));
    if (isPart) [inner, node] = [node, parentOf(node)];
    operations.push({ node, inner });
    inner = node;
  }
  return operations;
}

function isSimpleOperation(file: File, node: Node, inner: Node): boolean {
  switch (node.type) {
    case AST.BinaryExpression:
      return /^([-+*/%&|^]|\*\*|<<|>>>?)$/.test(node.operator);
    case AST.UnaryExpression:
      return /^[-+~]$/.test(node.operator);
    case AST.TemplateLiteral:
      return node.parent.type !== AST.TaggedTemplateExpression;
    case AST.ArrayExpression:
      return inner.type === AST.SpreadElement;
    case AST.CallExpression:
      return (
        memberName(unwrap(node.callee)) === "concat" || /^Math\.(min|max)$/.test(builtInName(file, node.callee) ?? "")
      );
    default:
      return isTypeWrapper(node);
  }
}

/** `a > b ? a : b`, which is how the larger of two is written without `Math.max`. */
function picksOneOfTwo(file: File, node: Node): boolean {
  if (node.type !== AST.ConditionalExpression || !isRelational(node.test)) return false;
  const texts = (parts: readonly Node[]): string =>
    parts
      .map((part) => tokensOf(file, part))
      .sort()
      .join();
  return texts([node.test.left, node.test.right]) === texts([node.consequent, node.alternate]);
}

/** The step's text with the results blanked out. */
function outline(file: File, { expression, results }: Step): string {
  const resultAt = (token: Pick<Node, "range">): Node | undefined =>
    [...results.keys()].find((result) => contains(result, token));
  return file.source
    .getTokens(expression)
    .flatMap((token) => {
      const result = resultAt(token);
      return result ? (result.range[0] === token.range[0] ? ["…"] : []) : [file.source.getText(token)];
    })
    .join(" ");
}

export function areAlike(file: File, steps: readonly Step[]): boolean {
  return steps.length < 2 || new Set(steps.map((step) => outline(file, step))).size === 1;
}

/** Whether every non-tail call leaves the same expression pending, made of operators that an accumulator is known for. */
export function isSimple(recursion: Recursion): boolean {
  const { file } = recursion;
  const steps = stepsOf(recursion);
  const isSimpleStep = ({ expression, results }: Step): boolean =>
    picksOneOfTwo(file, expression) ||
    [...results.keys()].every((result) =>
      operationsAround(result, expression).every(({ node, inner }) => isSimpleOperation(file, node, inner)),
    );
  return (
    steps !== undefined &&
    steps.every(isSimpleStep) &&
    areAlike(
      file,
      steps.filter((step) => !isBareResult(step)),
    )
  );
}

/** Whether the step's expression is the result itself, which a constant holds only to have it returned. */
export function isBareResult({ expression, results }: Step): boolean {
  return results.has(expression);
}

/** The kind of every result, going by the base values and by what the step makes of a result of that kind. */
export function resultKind({ file, routine }: Recursion, step: Step, bases: readonly Node[]): Kind | undefined {
  const declared = declaredResult(file, routine.node);
  if (declared && file.isTypeScript) return kindOfType(file, { node: declared });
  const kind = bases[0] && kindOf(file, bases[0]);
  const keepsKind = ({ node, inner }: { node: Node; inner: Node }): boolean => {
    if (node.type !== AST.BinaryExpression || isComparison(node.operator)) return kindOf(file, node) === kind;
    const operand = node.left === inner ? node.right : node.left;
    if (kind === "string") return node.operator === "+";
    return node.operator !== "+" || isInResult(step, operand) || kindOf(file, operand) === kind;
  };
  const isKept = [...step.results.keys()].every((result) => operationsAround(result, step.expression).every(keepsKind));
  return isKept && bases.every((base) => kindOf(file, base) === kind) ? kind : undefined;
}

/** Whether the step makes each of its calls whenever it runs. */
export function surelyCalls(file: File, step: Step): boolean {
  return callsOf(step).every(
    ({ node }) => !contains(step.expression, node) || pathsAround(file, [node]).surelyHits(step.expression),
  );
}
