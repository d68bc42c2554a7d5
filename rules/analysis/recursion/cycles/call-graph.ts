// The calls between the functions of one file, as far as they can lie on a cycle.
import { AST, bySourceOrder, indexFrom, parentOf, withWrappers, type Node } from "../../syntax/ast.ts";
import { weaklyCached } from "../../cache.ts";
import { callsAt, callsThrough, type Call, type CallTo } from "../calls.ts";
import type { File } from "../../file.ts";
import { mayBeUsedAsFunction, namesIn, type Name } from "../names.ts";
import { mentionAt } from "../../syntax/offsets.ts";
import { routinesByKey, routinesIn, type Routine } from "../routines.ts";
import { variableOf } from "../../syntax/scope.ts";
import { membersAt } from "./member-targets.ts";
import { componentFinder } from "./components.ts";

/** A function of the linted file, which is its routine, or of another. */
export interface Vertex {
  readonly name: string;
  /** Only for a function of another file. */
  readonly fileName?: string;
}

/** A call from one function to another, on the caller's stack. */
export interface Edge {
  readonly from: Vertex;
  readonly to: Vertex;
  readonly isTail: boolean;
  /** Only for a call in the linted file. */
  readonly call: Call | undefined;
}

/** A function's name in the text of another. Any other name leads to all that it may stand for, until it is resolved. */
interface Mention {
  readonly from: Routine;
  readonly to: Name | Routine;
  readonly at: Node | number;
}

/** Where each of a table's many functions calls into the table, a part of those calls shows the cycles as well. */
const MAX_CALLS_BY_NAME = 10_000;
const MIN_TARGETS = 4;

const isRoutine = (vertex: Name | Routine): vertex is Routine => "node" in vertex;

function mayRunInPlace({ node }: Routine): boolean {
  const parent = parentOf(withWrappers(node));
  const { type } = parent.type === AST.Property ? parentOf(withWrappers(parent.parent)) : parent;
  return type === AST.CallExpression || type === AST.NewExpression || type === AST.MemberExpression;
}

/** A function with its nesting, so that an offset leads to the functions that may run the code there. */
interface Extent {
  readonly range: Node["range"];
  readonly routine: Routine;
  outer: Extent | undefined;
}

function extentsOf(routines: readonly Routine[]): Extent[] {
  const extents = routines.map((routine): Extent => ({ range: routine.node.range, routine, outer: undefined }));
  let previous: Extent | undefined;
  for (const extent of extents.sort(bySourceOrder)) {
    extent.outer = around(previous, extent.range[0]);
    previous = extent;
  }
  return extents;
}

function around(extent: Extent | undefined, offset: number): Extent | undefined {
  while (extent && extent.range[1] <= offset) extent = extent.outer;
  return extent;
}

function mentionsIn(file: File): Mention[] {
  const names = namesIn(file);
  const routines = routinesIn(file);
  // Only a function that is mentioned itself can be on a cycle. Most are handlers or exports, and are not.
  const mentioned = new Set(
    routines.filter(
      (routine) =>
        names.of(routine).length > 0 ||
        routine.variables.some(({ references }) => references.some((reference) => reference.isRead())),
    ),
  );
  const mentions: Mention[] = [];
  if (mentioned.size < 2) return mentions;
  const extents = extentsOf(routines);
  const add = (offset: number, to: Mention["to"], at: Mention["at"]): void => {
    for (let extent = around(extents[indexFrom(extents, offset + 1) - 1], offset); extent; extent = extent.outer) {
      const from = extent.routine;
      if (from !== to && mentioned.has(from)) mentions.push({ from, to, at });
      // What a callback calls, the function around it may call too.
      if (!mayRunInPlace(from)) break;
    }
  };
  for (const routine of mentioned) {
    for (const { references } of routine.variables) {
      for (const { identifier } of references) {
        if (mayBeUsedAsFunction(identifier)) add(identifier.range[0], routine, identifier);
      }
    }
  }
  for (const name of names.byKey.values()) for (const offset of name.offsets) add(offset, name, offset);
  return mentions;
}

/** The functions of this file that a name or a property access always stands for. */
export function targetsOf(file: File, callee: Node, asksTypes = true): Routine[] {
  if (callee.type === AST.MemberExpression) return membersAt(file, callee, asksTypes);
  const target = routinesByKey(file).get(variableOf(file, callee));
  return target ? [target] : [];
}

/** Names are cheap to match and positions are not, so only the mentions that form a cycle by name are looked at. */
export function localEdges(file: File): Edge[] {
  const mentions = routinesIn(file).length > 1 ? mentionsIn(file) : [];
  if (mentions.length < 2) return [];
  const byCaller = Map.groupBy(mentions, ({ from }) => from);
  const componentOf = componentFinder<Mention["to"]>((vertex) =>
    isRoutine(vertex) ? (byCaller.get(vertex)?.map(({ to }) => to) ?? []) : vertex.routines,
  );
  const hasSeveralRoutines = weaklyCached(
    (component: readonly Mention["to"][]) => component.filter(isRoutine).length > 1,
  );
  const methodsOnCycle = weaklyCached((name: Name) =>
    name.routines.filter(
      (routine) =>
        routine.member?.definition.type === AST.MethodDefinition && componentOf(routine) === componentOf(name),
    ),
  );
  const callsOf = ({ from, to, at }: Mention): CallTo[] => {
    const mention = typeof at === "number" ? mentionAt(file, at, from.node) : at;
    if (isRoutine(to)) return callsAt(file, from, to, mention, "variable").map((call) => ({ target: to, call }));
    const limit = Math.max(MIN_TARGETS, MAX_CALLS_BY_NAME / to.offsets.length);
    const isWanted = (target: Routine): boolean => target !== from && componentOf(target) === componentOf(from);
    const asksTypes = methodsOnCycle(to).some((method) => method !== from);
    return callsThrough(file, from, mention, isWanted, asksTypes, limit);
  };
  const edges: Edge[] = [];
  for (const [from, own] of byCaller) {
    const component = componentOf(from);
    if (component.length < 2 || !hasSeveralRoutines(component)) continue;
    const calls = own.filter(({ to }) => componentOf(to) === component).flatMap(callsOf);
    // Several names can lead to one call.
    for (const [to, toTarget] of Map.groupBy(calls, ({ target }) => target)) {
      for (const call of new Map(toTarget.map(({ call }) => [call.callee, call])).values()) {
        edges.push({ from, to, isTail: !call.pending, call });
      }
    }
  }
  return edges;
}
