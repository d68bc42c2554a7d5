// What a level has left to do after its call, and which values it needs for that.
import type { TSESTree } from "@typescript-eslint/utils";
import { earlierOperands, type Earlier } from "../../../analysis/flow/earlier-operands.ts";
import { flowOf, jumpTarget, pathsAround } from "../../../analysis/flow/paths.ts";
import { cleanupAround } from "../../../analysis/flow/position.ts";
import { resultValue, statementOf } from "../../../analysis/flow/returns.ts";
import type { Call } from "../../../analysis/recursion/calls.ts";
import { invocationOf } from "../../../analysis/recursion/invocations.ts";
import type { Recursion } from "../../../analysis/recursion/recursion.ts";
import {
  AST,
  contains,
  isFunction,
  isLoop,
  isStatement,
  isUsing,
  isWriteTarget,
  parentOf,
  statementsIn,
  tailParts,
  type Node,
} from "../../../analysis/syntax/ast.ts";
import { statementsAfter } from "../../../analysis/syntax/parts.ts";
import {
  constantValue,
  isCaptured,
  isOwnVariable,
  isReassigned,
  localsOf,
  referencesIn,
  valueDefinitions,
  variableOf,
  type Variable,
} from "../../../analysis/syntax/scope.ts";
import { findAll } from "../../../analysis/syntax/walk.ts";
import { isChecked } from "../../../analysis/typescript/checker.ts";
import { needsContext } from "../../../analysis/typescript/inference.ts";
import { narrowedUses, narrows } from "../../../analysis/typescript/narrowing.ts";
import { isUnchanging } from "../../../analysis/values/checks.ts";
import { canCrossCall, canRunEarly, Effect } from "../../../analysis/values/effects.ts";
import { kindOf } from "../../../analysis/values/kinds.ts";
import { pendingExpression } from "../../../analysis/values/steps.ts";
import { Obstacle } from "../../outcome.ts";

/** The code around a call that is not the last thing which its level does. */
export interface Pending {
  readonly call: Call;
  /** The returned expression or the statement that has the call in it. */
  readonly root: Node;
  /** The call, or else the outermost `?:`, `&&`, `||` or `??` that decides whether it is made. */
  readonly part: Node;
  /** The statements that only this call's path runs after the root, and those that it shares with a base case. */
  readonly own: readonly Node[];
  readonly shared: readonly Node[];
  /** The variable that takes the result, where the root does no more than store it. */
  readonly holder: Variable | undefined;
  readonly operands: readonly Earlier[];
  /** The variables of its own level that the work needs, with their uses in it. */
  readonly variables: ReadonlyMap<Variable, readonly [Node, ...Node[]]>;
}

export const UNCUTTABLE = new Obstacle("the code around the call cannot be cut in two");

function partAround(root: Node, call: Node): Node {
  let part = call;
  for (let child = call; child !== root; child = parentOf(child)) {
    const parent = parentOf(child);
    const decides = parent.type === AST.ConditionalExpression || parent.type === AST.LogicalExpression;
    if (decides && tailParts(parent).includes(child)) part = parent;
  }
  return part;
}

/** The statements that run after one, up to the end of the function. */
function laterStatements({ file, routine }: Recursion, root: Node): Pick<Pending, "own" | "shared"> | undefined {
  const flow = flowOf(file);
  const lists: (readonly Node[])[] = [];
  for (
    let node = root, goesOn = isStatement(root) && flow.through(root).normal;
    goesOn && node !== routine.node.body;
  ) {
    const parent = parentOf(node);
    if (parent.type !== AST.IfStatement && !statementsIn(parent)) return undefined;
    const following = statementsAfter(node);
    const stop = following.find((statement) => statement.type === AST.BreakStatement);
    const taken = stop ? following.slice(0, following.indexOf(stop)) : following;
    const { normal, jumps } = flow.throughAll(taken);
    if (jumps.length > 0 || (normal && !stop && parent.type === AST.SwitchCase)) return undefined;
    lists.push(taken);
    goesOn = normal;
    node = stop ? jumpTarget(stop) : parent;
    if (isLoop(node)) return undefined;
  }
  const [own = [], ...outer] = lists;
  return isStatement(root) && flow.through(root).jumps.length > 0 ? undefined : { own, shared: outer.flat() };
}

function holderOf({ file, routine }: Recursion, root: Node, part: Node): Variable | undefined {
  const parent = parentOf(part);
  if (parent.type === AST.VariableDeclarator && parent.parent === root && parent.parent.declarations.length === 1)
    return parent.id.type === AST.Identifier && !isUsing(root) && !parent.id.typeAnnotation
      ? variableOf(file, parent.id)
      : undefined;
  const isAssigned =
    parent.type === AST.AssignmentExpression &&
    parent.operator === "=" &&
    parent.parent === root &&
    root.type === AST.ExpressionStatement;
  const variable = isAssigned ? variableOf(file, parent.left) : undefined;
  return variable && isOwnVariable(routine.node, variable) && !isCaptured(variable) ? variable : undefined;
}

/** The variables that the work needs from before the call, if it can have them as plain values. */
function variablesFor(recursion: Recursion, pending: Omit<Pending, "variables">): Pending["variables"] | undefined {
  const { file, routine } = recursion;
  const { node: fn } = routine;
  const { root, part, own, shared, holder, operands } = pending;
  const work = [root, ...own, ...shared];
  const isInWork = (node: Node): boolean =>
    work.some((statement) => contains(statement, node)) &&
    ![part, ...operands.map((operand) => operand.node)].some((gone) => contains(gone, node));
  const variables = new Map<Variable, [Node, ...Node[]]>();
  const byName = new Map<string, Variable | null>();
  for (const reference of work.flatMap((node) => referencesIn(file, fn, node))) {
    const { identifier, resolved } = reference;
    if (!isInWork(identifier)) continue;
    const isNested =
      resolved !== null && work.some((node) => contains(node, resolved.scope.block) && resolved.scope.block !== fn);
    if (isNested) continue;
    // The statements come together in one scope.
    if ((byName.has(identifier.name) ? byName.get(identifier.name) : resolved) !== resolved) return undefined;
    byName.set(identifier.name, resolved);
    if (!resolved || !isOwnVariable(fn, resolved) || isUnchanging(recursion, identifier)) continue;
    if (
      reference.isWrite() &&
      !reference.init &&
      isChecked(file) &&
      !resolved.identifiers.every(isInWork) &&
      !(resolved === holder && contains(root, identifier))
    )
      return undefined;
    if (resolved === holder || resolved.identifiers.every(isInWork)) continue;
    const isWrittenByCall = referencesIn(file, fn, root).some(
      (use) => use.resolved === resolved && use.isWrite() && !isInWork(use.identifier),
    );
    const isValue =
      valueDefinitions(resolved).every(({ node }) => !node.type.startsWith("TS")) &&
      !identifier.parent.type.startsWith("TSType");
    if (
      !isValue ||
      isWrittenByCall ||
      (isReassigned(resolved) && isCaptured(resolved)) ||
      resolved.identifiers.some((id) => id.range[0] > part.range[0])
    )
      return undefined;
    // A list would widen the literal type that a constant has.
    const values = [constantValue(resolved) ?? identifier];
    for (const value of values) values.push(...(tailParts(value) as TSESTree.Expression[]));
    const mayBeLiteral = values.some(({ type }) => type === AST.Literal) && !resolved.identifiers[0]?.typeAnnotation;
    if (isChecked(file) && mayBeLiteral && identifier.parent.type !== AST.BinaryExpression) return undefined;
    // A test that a constant holds narrows nothing once it has been through a list.
    if (
      isChecked(file) &&
      values.some((value) => value !== identifier && kindOf(file, value) === "boolean" && narrows(file, value))
    )
      return undefined;
    variables.set(resolved, [...(variables.get(resolved) ?? []), identifier] as [Node, ...Node[]]);
  }
  const isSplit = localsOf(file, fn).some(
    ({ identifiers, references }) =>
      identifiers.some(isInWork) && ![...identifiers, ...references.map((use) => use.identifier)].every(isInWork),
  );
  const keepsType = (use: Node): boolean => {
    const variable = variableOf(file, use);
    return (
      !isInWork(use) ||
      (variable !== undefined &&
        (variable === holder || variables.has(variable) || variable.identifiers.every(isInWork)))
    );
  };
  const isNarrowedBefore = (statements: readonly Node[]): boolean =>
    !narrowedUses(file, fn, statements, 0).every(keepsType);
  return isSplit || isNarrowedBefore(work) ? undefined : variables;
}

export const entriesOf = ({ operands, variables }: Pending): number => operands.length + variables.size;

export function pendingAt(recursion: Recursion, call: Call): Obstacle | Pending {
  const { file } = recursion;
  if (cleanupAround(file, call.node)) return new Obstacle("a `try`, `for…of` or `using` is still open during the call");
  const statement = statementOf(call.node);
  const value = resultValue(statement);
  const root = value ? pendingExpression(value, call.node) : statement;
  const part = partAround(root, call.node);
  const after = laterStatements(recursion, root);
  const operands = earlierOperands(recursion, root, part);
  let inner: Node | undefined = part;
  while (inner && inner !== call.node) inner = tailParts(inner).find((node) => contains(node, call.node));
  if (
    !after ||
    !operands ||
    !inner ||
    [...after.own, ...after.shared].some((node) => findAll(file, node, isUsing, isFunction).length > 0)
  )
    return UNCUTTABLE;
  const known = { call, root, part, ...after, holder: holderOf(recursion, root, part) };
  // An operand that would come out the same later can stay where it is, if that leaves less to keep.
  const staying = operands.filter(({ effect }) => !canCrossCall(recursion, effect));
  // A property that a test has narrowed would lose its type in the second loop, so it is read in the first.
  const narrowed = narrowedUses(file, recursion.routine.node, isStatement(root) || part !== call.node ? [] : [root], 0)
    .filter(
      (use) =>
        use.type === AST.MemberExpression &&
        use.range[0] >= part.range[1] &&
        !invocationOf(file, use) &&
        !isWriteTarget(use),
    )
    .filter(
      (use) =>
        use.parent?.type !== AST.MemberExpression &&
        canRunEarly(recursion, use) &&
        pathsAround(file, [use]).surelyHits(root),
    )
    .map((node): Earlier => ({ node, as: "value", effect: Effect.Reads }));
  const choices = [operands, staying, ...(narrowed.length > 0 ? [[...operands, ...narrowed]] : [])].flatMap((kept) => {
    const variables = kept.some(({ node }) => needsContext(file, node))
      ? undefined
      : variablesFor(recursion, { ...known, operands: kept });
    return variables ? [{ ...known, operands: kept, variables }] : [];
  });
  const cost = (pending: Pending): number =>
    entriesOf(pending) + pending.operands.filter(({ as }) => as !== "value").length / 2;
  const [best] = choices.sort((a, b) => cost(a) - cost(b));
  return best ?? new Obstacle("the pending work needs more than plain values from its level");
}
