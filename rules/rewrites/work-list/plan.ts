// Whether a walk can run from a work list, and what that list holds.
import { commentsWithin, textOf } from "../../analysis/file.ts";
import { leadsOnTo } from "../../analysis/flow/same-path.ts";
import type { Call } from "../../analysis/recursion/calls.ts";
import { ownGroup, wholeGroup } from "../../analysis/recursion/cycles/groups.ts";
import type { Recursion } from "../../analysis/recursion/recursion.ts";
import { AST, contains, isFunction, memberName, parentOf, tailParts, withWrappers } from "../../analysis/syntax/ast.ts";
import { accessesTo } from "../../analysis/syntax/offsets.ts";
import { isCaptured, localsOf, referencesIn, type Variable } from "../../analysis/syntax/scope.ts";
import { isSurelyDefined } from "../../analysis/values/definedness.ts";
import {
  isConstantDefault,
  isInvariant,
  movesThis,
  parametersOf,
  type Parameter,
} from "../../analysis/values/parameters.ts";
import { onlyAsks } from "../../analysis/values/steadiness.ts";
import { obstacleInOverloads, obstacleInTypes, obstacleTo } from "../obstacles.ts";
import { Obstacle } from "../outcome.ts";
import { childListOf, type ChildList } from "./child-list.ts";
import { mayLackEntries, needsForIn } from "./headers.ts";
import { inStackOrder, type Changing, type Terms } from "./order.ts";
import { ProcedureReader } from "./procedure.ts";
import type { Reader, Result } from "./reader.ts";
import { SearchReader, TestReader } from "./search.ts";
import { allOf, has, type Each, type Steps } from "./steps.ts";
import { TotalReader } from "./total.ts";

export interface WorkList {
  readonly recursion: Recursion;
  readonly result: Result;
  readonly steps: Steps;
  /** What differs from one call to the next. */
  readonly changing: readonly Changing[];
  /** None where the stack holds the arguments of the calls. */
  readonly childList?: ChildList;
  /** Whether the order of the visits cannot show, so that the children need no reversing. */
  readonly isUnordered: boolean;
}

const WORK_LEFT = new Obstacle("the function has work left after a child");

function isQueueable(recursion: Recursion, call: Call): boolean {
  const { file, routine } = recursion;
  const parameters = parametersOf(routine.node, file);
  const { args } = call;
  if (parameters.some(({ isRest }) => isRest) || (parentOf(call.node).type === AST.ChainExpression && args))
    return false;
  if (!args) return call.form === "per-element" && parameters.every(({ fallback }) => !fallback);
  return args.length <= parameters.length && args.every(({ type }) => type !== AST.SpreadElement);
}

/** Whether a call may pass `undefined` for a parameter that has a default. */
export function needsDefault({ file, routine, calls }: Recursion, parameter: Parameter): boolean {
  const index = parametersOf(routine.node, file).indexOf(parameter);
  return calls.some(({ args }) => args?.[index] && !isSurelyDefined(file, args[index]));
}

/** A constant default can be pushed, or stand in the pattern that takes several values off the stack. */
function keepsDefault(recursion: Recursion, target: Changing, hasPattern: boolean): boolean {
  const { file, routine } = recursion;
  if (target === "this" || !target.fallback) return true;
  const fitsPattern = hasPattern && target.variable !== undefined && !file.declaresTypes;
  return isConstantDefault(file, routine.node, target.fallback) && (fitsPattern || !needsDefault(recursion, target));
}

/** Whether one variable for all nodes would show, or a declaration would not survive the move into a loop. */
function needsOwnCall(variable: Variable): boolean {
  return variable.defs.some(({ node, name }) => {
    if (isFunction(node)) return node.id === name;
    if (node.type !== AST.VariableDeclarator || node.parent.kind !== "var") return false;
    const holder = node.parent.parent;
    const isSet = node.init !== null || holder.type === AST.ForInStatement || holder.type === AST.ForOfStatement;
    const isInReach = variable.references.every(
      ({ identifier }) => contains(holder, identifier) && identifier.range[0] >= node.range[0],
    );
    return !isSet || !isInReach || isCaptured(variable);
  });
}

/** Whether a callback's variables would mix with others of their name, or with each other, once it is a loop's body. */
function needsOwnScope({ file, routine }: Recursion, { children, body }: Each, renamed: readonly unknown[]): boolean {
  const callback = parentOf(body);
  const own = isFunction(callback) && callback !== routine.node ? localsOf(file, callback) : [];
  const others = referencesIn(file, routine.node, routine.node).filter(
    ({ identifier }) => !contains(callback, identifier),
  );
  const isHoisted = ({ defs }: Variable): boolean =>
    defs.some(({ node }) => node.type === AST.VariableDeclarator && node.parent.kind === "var");
  return own.some((variable) => {
    const namesakes = others.filter(({ identifier }) => identifier.name === variable.name);
    if (isHoisted(variable)) return needsOwnCall(variable) || namesakes.length > 0;
    // A parameter of the walk gets a new name.
    return (
      variable.defs.some(({ node }) => node === callback) &&
      namesakes.some(({ identifier, resolved }) => contains(children.list, identifier) && !renamed.includes(resolved))
    );
  });
}

/** A quick test that spares most walks the readers: they build something of their own from a child's result. */
function wrapsResult({ node }: Call): boolean {
  let value = withWrappers(node);
  while (tailParts(parentOf(value)).includes(value)) value = parentOf(value);
  const parent = parentOf(value);
  if (parent.type === AST.CallExpression) return !/^(concat|push)$/.test(memberName(parent.callee) ?? "");
  if (parent.type === AST.AssignmentExpression) return parent.left.type !== AST.Identifier;
  return parent.type === AST.NewExpression || parent.type === AST.Property || parent.type === AST.TemplateLiteral;
}

function obstacleBefore(recursion: Recursion): Obstacle | undefined {
  const { file, routine, calls } = recursion;
  const branches = calls.some((call, index) => {
    const earlier = calls[index - 1];
    return call.repeatedBy ?? (earlier && leadsOnTo(file, earlier.node, call.node));
  });
  if (!branches) return new Obstacle("the function does not branch");
  if (calls.some(wrapsResult)) return WORK_LEFT;
  if (routine.node.async) return new Obstacle("the function is async");
  const mentions = [
    ...routine.variables.flatMap(({ references }) =>
      references.filter(({ identifier }) => contains(routine.node, identifier)),
    ),
    ...(routine.member ? accessesTo(file, routine.member.name, routine.node) : []),
  ];
  if (mentions.length > calls.length || wholeGroup(ownGroup(recursion)).edges.length > calls.length)
    return new Obstacle("the function may also reach itself in another way");
  return undefined;
}

function planWith(recursion: Recursion, reader: Reader): WorkList | undefined {
  const { file, routine, calls } = recursion;
  const steps = reader.read();
  const result = reader.result();
  const all = allOf(steps);
  if (!result || has(steps, "unfit") || all.filter(({ kind }) => kind === "visit").length !== calls.length)
    return undefined;
  const loops = all.filter((step) => step.kind === "each");
  if (loops.some(({ arms, children }) => has(arms[0], "done") || mayLackEntries(file, children))) return undefined;
  // A cast in a comment belongs to parentheses, which only code that is kept still has.
  const kept = all.flatMap((step) => (step.kind === "keep" ? [step.node] : []));
  const casts = commentsWithin(file, routine.node.body).filter(
    (comment) => comment.value.includes("@type") && file.source.getTokenAfter(comment)?.value === "(",
  );
  if (casts.some((cast) => !kept.some((node) => contains(node, cast)))) return undefined;
  const changing = [
    ...(movesThis(calls) ? (["this"] as const) : []),
    ...parametersOf(routine.node, file).filter((parameter) => !isInvariant(recursion, parameter, calls)),
  ];
  if (changing.length === 0 || !changing.every((target) => keepsDefault(recursion, target, changing.length > 1)))
    return undefined;
  const renamed = changing.map((target) => target !== "this" && target.variable);
  if (loops.some((loop) => needsOwnScope(recursion, loop, renamed) || needsForIn(file, routine.node, loop.children)))
    return undefined;
  const terms: Terms = { recursion, changing, commutes: result.kind === "number" || result.kind === "bigint" };
  const plan = { recursion, result, steps, changing, isUnordered: result.kind === "test" && onlyAsks(recursion) };
  if (plan.isUnordered) return plan;
  const ordered = inStackOrder(terms, steps);
  if (!has(ordered, "unfit")) return { ...plan, steps: ordered };
  const childList = childListOf(terms, steps, "variable" in result ? result.variable : undefined);
  return childList && { ...plan, childList };
}

export function planWorkList(recursion: Recursion): Obstacle | WorkList {
  const { file, routine, calls } = recursion;
  const obstacle = obstacleBefore(recursion) ?? obstacleTo(recursion, calls);
  if (obstacle) return obstacle;
  if (!calls.every((call) => isQueueable(recursion, call)))
    return new Obstacle("a call's arguments cannot be stored as they are");
  const readers = [
    new ProcedureReader(recursion),
    new SearchReader(recursion),
    ...[false, true].flatMap((flag) => [new TestReader(recursion, flag), new TotalReader(recursion, flag)]),
  ];
  for (const reader of routine.node.generator ? readers.slice(0, 1) : readers) {
    const plan = planWith(recursion, reader);
    if (!plan) continue;
    const total = "variable" in plan.result ? plan.result.variable : undefined;
    if (localsOf(file, routine.node).some((local) => local !== total && needsOwnCall(local))) break;
    // The children of a `Tree<T>` are taken for trees of the same `T`.
    const areTrees = plan.changing.every(
      (target) => target !== "this" && target.type && /<|^number$|^string$/.test(textOf(file, target.type)),
    );
    return (areTrees ? obstacleInOverloads : obstacleInTypes)(recursion, calls) ?? plan;
  }
  return WORK_LEFT;
}
