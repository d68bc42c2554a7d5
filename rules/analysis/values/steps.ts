// Recursion whose pending work is one expression.
import type { TSESTree } from "@typescript-eslint/utils";
import {
  AST,
  contains,
  indexFrom,
  isTypeWrapper,
  isUsing,
  memberName,
  parentOf,
  statementsIn,
  tailParts,
  unwrap,
  type Node,
} from "../syntax/ast.ts";
import { cached } from "../cache.ts";
import type { Call } from "../recursion/calls.ts";
import type { File } from "../file.ts";
import { builtInName } from "./kinds.ts";
import { cleanupAround, isLast } from "../flow/position.ts";
import type { Recursion } from "../recursion/recursion.ts";
import { statementOf, resultValue } from "../flow/returns.ts";
import { isCaptured, isReassigned } from "../syntax/scope.ts";

export interface Step {
  /** The expression that uses the results, and whose value the function returns. */
  readonly leaf: Node;
  /** Where the leaf uses a result: the call itself, or a constant that holds it. */
  readonly holes: Map<Node, Call>;
  /** The declarations of those constants, which stand right before the `return`. */
  readonly bindings: TSESTree.VariableDeclaration[];
}

/** The part of a returned expression that holds the node and is itself in tail position. */
export function leafAround(value: Node, node: Node): Node {
  let leaf = value;
  for (let part: Node | undefined = value; part; part = tailParts(part).find((inner) => contains(inner, node)))
    leaf = part;
  return leaf;
}

function boundCall(statement: Node | undefined, calls: readonly Call[]): Call | undefined {
  if (statement?.type !== AST.VariableDeclaration || statement.declarations.length !== 1 || isUsing(statement))
    return undefined;
  const { id, init } = statement.declarations[0];
  return id.type === AST.Identifier ? calls.find(({ node }) => node === init) : undefined;
}

function addCall(file: File, calls: readonly Call[], call: Call, steps: Map<Node, Step>): boolean {
  const host = statementOf(call.node);
  const stepAt = (leaf: Node): Step => {
    const step = steps.get(leaf) ?? { leaf, holes: new Map(), bindings: [] };
    steps.set(leaf, step);
    return step;
  };
  if (cleanupAround(file, call.node)) return false;
  const value = resultValue(host);
  if (value) {
    stepAt(leafAround(value, call.node)).holes.set(call.node, call);
    return true;
  }
  if (host.type !== AST.VariableDeclaration || boundCall(host, calls) !== call) return false;
  const list = statementsIn(host.parent) ?? [];
  const following = list.slice(indexFrom(list, host.range[1])).find((statement) => !boundCall(statement, calls));
  const leaf = following && resultValue(following);
  const [variable] = file.source.getDeclaredVariables(host);
  if (!leaf || !variable || isReassigned(variable) || isCaptured(variable)) return false;
  const uses = variable.references.filter((use) => use.isRead()).map(({ identifier }) => identifier);
  if (uses.length === 0 || !uses.every((use) => contains(leaf, use))) return false;
  const step = stepAt(leaf);
  step.bindings.push(host);
  for (const use of uses) step.holes.set(use, call);
  return true;
}

/** The steps, if every non-tail call belongs to one, and no step holds a tail call. */
export const stepsOf = cached(({ file, calls }: Recursion): Step[] | undefined => {
  const steps = new Map<Node, Step>();
  if (!calls.every((call) => isLast(call) || (!call.isNested && addCall(file, calls, call, steps)))) return undefined;
  const all = [...steps.values()];
  const isMixed = all.some(({ leaf }) => calls.some((call) => isLast(call) && contains(leaf, call.node)));
  return isMixed ? undefined : all;
});

export function isInHole({ holes }: Step, node: Node): boolean {
  return [...holes.keys()].some((hole) => contains(hole, node));
}

export function callsOf({ holes }: Step): Call[] {
  return [...new Set(holes.values())];
}

/** The operations from the hole out to the leaf, each with the operand that holds the hole. */
export function operationsAround(hole: Node, leaf: Node): { node: Node; inner: Node }[] {
  const operations: { node: Node; inner: Node }[] = [];
  for (let inner = hole; inner !== leaf;) {
    let node = parentOf(inner);
    // A spread and a method's receiver are parts of the operation above them.
    const isPart =
      node.type === AST.SpreadElement || (memberName(node) === "concat" && node !== leaf && "callee" in parentOf(node));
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

/** The leaf's text with its holes blanked out. */
function outline(file: File, { leaf, holes }: Step): string {
  const holeAt = (token: Pick<Node, "range">): Node | undefined =>
    [...holes.keys()].find((hole) => contains(hole, token));
  return file.source
    .getTokens(leaf)
    .flatMap((token) => {
      const hole = holeAt(token);
      return hole ? (hole.range[0] === token.range[0] ? ["…"] : []) : [file.source.getText(token)];
    })
    .join(" ");
}

export function areAlike(file: File, steps: readonly Step[]): boolean {
  return steps.length === 1 || new Set(steps.map((step) => outline(file, step))).size === 1;
}

/** Whether every non-tail call leaves the same expression pending, made of operators that an accumulator is known for. */
export function isSimple(recursion: Recursion): boolean {
  const { file } = recursion;
  const steps = stepsOf(recursion);
  const isSimpleStep = ({ leaf, holes }: Step): boolean =>
    [...holes.keys()].every((hole) =>
      operationsAround(hole, leaf).every(({ node, inner }) => isSimpleOperation(file, node, inner)),
    );
  return steps !== undefined && steps.every(isSimpleStep) && areAlike(file, steps);
}
