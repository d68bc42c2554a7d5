// Follows a value forwards, through variables, properties and the parameters of helpers, to where it or a part of it runs.
import {
  AST,
  closest,
  contains,
  dottedName,
  isFunction,
  keyName,
  memberName,
  parentOf,
  tailParts,
  unwrap,
  withWrappers,
  type Node,
} from "../syntax/ast.ts";
import { cached } from "../cache.ts";
import { targetsOf } from "./cycles/call-graph.ts";
import { importedHelper } from "./cycles/other-files.ts";
import { textOf, type File } from "../file.ts";
import { callOf, invocationOf, type Invocation } from "./invocations.ts";
import { positionOf, type Position } from "../flow/position.ts";
import { routinesByKey, type Routine } from "./routines.ts";
import { constantValue, variableOf, type Reference } from "../syntax/scope.ts";
import { reachedBy } from "./reached.ts";

/** A property's name, or the code that picks one at run time. */
export type Key = Node | string;

export interface Use {
  readonly node: Node;
  /** The properties that lead from the first value to this one. */
  readonly path: readonly Key[];
}

export interface Run extends Pick<Use, "path"> {
  readonly invocation: Invocation;
  /** The expression that is called, or handed to what calls it. */
  readonly callee: Node;
}

/** These bound the work for one value, and the depth of the functions below, which call each other. */
const MAX_STEPS = 12;
const MAX_PATH = 3;
const MAX_HELPERS = 100;

const DEFERS =
  /^(add(Event)?(Listener)?|nextTick|on|once|push|queueMicrotask|requestAnimationFrame|set(Immediate|Timeout)?|unshift)$/;

/** `done = done || noop` keeps a value that was given. */
function keepsValue({ identifier, writeExpr }: Reference): boolean {
  const { parent } = identifier;
  if (parent.type !== AST.AssignmentExpression) return parent.type !== AST.UpdateExpression;
  const value = writeExpr && unwrap(writeExpr);
  return (
    parent.operator !== "=" || (value?.type === AST.LogicalExpression && dottedName(value.left) === identifier.name)
  );
}

/** The reads of the variables that a pattern gives a value, or parts of it, to. */
function readsOf(file: File, { node, path }: Use, owner: Node, isParameter = false): Use[] {
  const target = node.type === AST.AssignmentPattern ? node.left : node;
  const parts =
    target.type === AST.ObjectPattern
      ? target.properties.flatMap((part) =>
          part.type === AST.Property
            ? [{ node: part.value, path: [...path, keyName(part.key, part.computed) ?? part.key] }]
            : [],
        )
      : [{ node: target, path }];
  return parts.flatMap((part) => {
    const name = part.node.type === AST.AssignmentPattern ? part.node.left : part.node;
    const variable =
      variableOf(file, name) ??
      file.source.getDeclaredVariables(owner).find(({ identifiers }) => identifiers[0] === name);
    const references = variable?.references ?? [];
    // An assignment to an outer variable may be meant for later.
    const isLocal = references.every(
      (use) => !use.isWrite() || use.from.variableScope === variable?.scope.variableScope,
    );
    if (!isLocal || (isParameter && references.some((use) => use.isWrite() && !keepsValue(use)))) return [];
    return references.filter((use) => use.isRead()).map(({ identifier }) => ({ node: identifier, path: part.path }));
  });
}

function nextUses(file: File, { node, path }: Use): Use[] {
  const value = withWrappers(node);
  const parent = parentOf(value);
  switch (parent.type) {
    case AST.MemberExpression: {
      if (parent.object !== value) return [];
      const name = memberName(parent);
      const call = callOf(parent);
      // As an argument, a bound function is known to `invocationOf`.
      if (call && name === "bind") return isArgument(call) ? [] : [{ node: call, path }];
      const uses: Use[] = [{ node: parent, path: [...path, name ?? parent.property] }];
      const [key] = name === "get" && call ? call.arguments : [];
      return call && key ? [...uses, { node: call, path: [...path, key] }] : uses;
    }
    case AST.VariableDeclarator:
      return parent.init === value ? readsOf(file, { node: parent.id, path }, parent) : [];
    case AST.AssignmentExpression:
      return parent.right === value ? readsOf(file, { node: parent.left, path }, parent) : [];
    case AST.ForOfStatement: {
      const [declarator] = parent.left.type === AST.VariableDeclaration ? parent.left.declarations : [];
      return declarator ? readsOf(file, { node: declarator.id, path: [...path, parent] }, declarator) : [];
    }
    default: {
      const isChoice = parent.type === AST.LogicalExpression && parent.operator !== "&&";
      return isChoice || tailParts(parent).includes(value) ? [{ node: parent, path }] : [];
    }
  }
}

function isArgument(node: Node): boolean {
  const value = withWrappers(node);
  return value.parent?.type === AST.CallExpression && value.parent.callee !== value;
}

function usesFrom(file: File, first: readonly Use[]): Use[] {
  const uses = new Map<Node, Use>();
  for (let fresh = first, steps = 0; fresh.length > 0 && steps < MAX_STEPS; steps++) {
    fresh = fresh.filter((use) => use.path.length <= MAX_PATH && !uses.has(use.node) && uses.set(use.node, use));
    fresh = fresh.flatMap((use) => nextUses(file, use));
  }
  return [...uses.values()];
}

function runsAt(file: File, { node, path }: Use, isBound: boolean): Run[] {
  const found = invocationOf(file, node);
  const invocation = found && isBound ? { ...found, args: undefined, isBound } : found;
  if (invocation) return [{ invocation, callee: node, path }];
  const parts = runsInHelper(file, withWrappers(node));
  return parts.map((part) => ({ ...part, path: [...path, ...part.path] })).filter((run) => run.path.length <= MAX_PATH);
}

function runsAmong(file: File, uses: readonly Use[]): Run[] {
  // `bind` can put arguments in front of the written ones.
  const isBound = uses.some(({ node }) => node.type === AST.CallExpression && memberName(node.callee) === "bind");
  return uses.flatMap((use) => runsAt(file, use, isBound));
}

/** Where the value of an expression, or a function in it, is run at once. */
export function runsOf(file: File, node: Node): Run[] {
  const use = { node, path: [] };
  return callOf(node) ? runsAt(file, use, false) : runsAmong(file, usesFrom(file, [use]));
}

/** A callback that is told of an error ends its work. */
function reportsError(file: File, { args = [], node }: Invocation): boolean {
  const [first, second] = args;
  const name = first && dottedName("callee" in first ? first.callee : first);
  const handler = closest(node, (outer) => outer.type === AST.CatchClause || isFunction(outer));
  const isCaught = handler?.type === AST.CatchClause && handler.param && textOf(file, handler.param) === name;
  return !second && (/err(or)?$/i.test(name ?? "") || isCaught === true);
}

/** A helper that can also queue its callback picks the timing, by a state that its caller may know. */
function isQueued(helper: Routine, node: Node): boolean {
  const closure = closest(node, isFunction);
  return (closure && closure !== helper.node ? [node, closure] : [node]).some((value) => {
    const parent = parentOf(withWrappers(value));
    if (parent.type !== AST.CallExpression || !isArgument(value)) return false;
    return DEFERS.test(memberName(unwrap(parent.callee)) ?? dottedName(parent.callee) ?? "");
  });
}

/** A position on the helper's stack, also by way of the functions that it declares and calls. */
function positionIn(file: File, helper: Routine, first: Invocation): Position | undefined {
  const invocations = [first];
  const entered = new Set<Routine>([helper]);
  for (const invocation of invocations) {
    const position = positionOf(file, invocation, helper.node);
    if (position && invocation === first) return position;
    if (position)
      return {
        ...position,
        pending: { kind: "callback", node: invocation.node },
        helpers: [...entered].map(({ node }) => node),
      };
    const named = closest(invocation.node, (node) => Boolean(routinesByKey(file).get(node)?.variables.length));
    const inner = routinesByKey(file).get(named);
    if (!inner || entered.has(inner) || entered.size > MAX_STEPS || !contains(helper.node, inner.node)) continue;
    if (!positionOf(file, invocation, inner.node)) continue;
    entered.add(inner);
    for (const { identifier } of inner.variables.flatMap(({ references }) => references)) {
      const next = invocationOf(file, identifier);
      if (next) invocations.push(next);
    }
  }
  return undefined;
}

interface ParameterRun extends Pick<Use, "path"> {
  readonly how: Omit<Invocation, "node">;
}

function searchParameter(parameter: Node, helper: Routine, file: File): ParameterRun[] {
  const uses = usesFrom(file, readsOf(file, { node: parameter, path: [] }, helper.node, true));
  if (uses.some(({ node, path }) => path.length === 0 && isQueued(helper, node))) return [];
  const byPath = new Map<string, ParameterRun>();
  for (const { invocation, path } of runsAmong(file, uses)) {
    const position = reportsError(file, invocation) ? undefined : positionIn(file, helper, invocation);
    if (!position) continue;
    const key = path.map((part) => (typeof part === "string" ? part : "[]")).join();
    const known = byPath.get(key)?.how;
    const how = {
      form: position.repeatedBy || known?.form === "per-element" ? "per-element" : "callback",
      endsHelpers: !position.pending && known?.endsHelpers !== false,
      helpers: [...new Set([helper.node, ...(known?.helpers ?? []), ...(position.helpers ?? [])])],
    } as const;
    byPath.set(key, { how, path });
  }
  return [...byPath.values()];
}

/** The parameters that the current search has reached. Those on a cycle lack some runs, so only the first is kept. */
let reached: Map<Node, ParameterRun[]> | undefined;

/** @bounded one search enters at most `MAX_HELPERS` parameters */
function reach(parameter: Node, helper: Routine, file: File, known: Map<Node, ParameterRun[]>): ParameterRun[] {
  if (!known.has(parameter) && known.size < MAX_HELPERS) {
    known.set(parameter, []);
    known.set(parameter, searchParameter(parameter, helper, file));
  }
  return known.get(parameter) ?? [];
}

const runsOfParameter = cached((parameter: Node, helper: Routine, file: File): ParameterRun[] => {
  reached = new Map();
  try {
    return reach(parameter, helper, file, reached);
  } finally {
    reached = undefined;
  }
});

function helpersAt(file: File, callee: Node): Routine[] {
  const known = targetsOf(file, callee, false);
  const value = unwrap(constantValue(variableOf(file, callee)) ?? callee);
  if (known.length > 0 || memberName(value) !== undefined || (value === callee && value.type === AST.Identifier))
    return known;
  return reachedBy(file, callee, { caller: routinesByKey(file).get(closest(callee, isFunction)) });
}

/**
 * How a function of the project runs an argument, or functions in it, before it returns. The run counts as one of the
 * caller's own, so that two callers of one helper are not taken to call each other's callbacks.
 */
export function runsInHelper(file: File, argument: Node): Run[] {
  const call = parentOf(argument);
  if (call.type !== AST.CallExpression || call.callee === argument) return [];
  const callee = unwrap(call.callee);
  const forwarded = callee.type === AST.MemberExpression && memberName(callee) === "call" ? callee.object : undefined;
  const position = (call.arguments as Node[]).indexOf(argument);
  if (call.arguments.slice(0, position).some(({ type }) => type === AST.SpreadElement)) return [];
  const index = position - Number(forwarded !== undefined);
  const own = helpersAt(file, forwarded ?? callee);
  const helpers =
    own.length > 0 ? own.map((routine) => ({ file, routine })) : importedHelper(file, forwarded ?? callee, index);
  return helpers.flatMap(({ file: home, routine }) => {
    const { params, generator } = routine.node;
    const hasThis = params[0]?.type === AST.Identifier && params[0].name === "this";
    const parameter = params[index + Number(hasThis)];
    if (!parameter || generator || routine.wrapper || routine.member?.accessor) return [];
    const runs = reached ? reach(parameter, routine, home, reached) : runsOfParameter(parameter, routine, home);
    return runs.map(({ how, path }) => ({ invocation: { ...how, node: call }, callee: argument, path }));
  });
}
