// The calls between the functions of one file, as far as they can lie on a cycle.
import { AST, bySourceOrder, indexFrom, parentOf, withWrappers, type Node } from "../../syntax/ast.ts";
import { weaklyCached } from "../../cache.ts";
import { callAt, type Call } from "../calls.ts";
import { perFile, type File } from "../../file.ts";
import { groupBy } from "../../group-by.ts";
import { mentionAt } from "../../syntax/offsets.ts";
import { routinesIn, type Routine } from "../routines.ts";
import { variableOf } from "../../syntax/scope.ts";
import { componentFinder } from "./components.ts";
import { membersAt, namesakesIn, type Namesakes } from "./member-targets.ts";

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

/** A function's name in the text of another. A property name leads to all of its namesakes, until it is resolved. */
interface Mention {
  readonly from: Routine;
  readonly to: Namesakes | Routine;
  readonly at: Node | number;
}

const isRoutine = (vertex: Namesakes | Routine): vertex is Routine => "node" in vertex;

function mayRunInPlace({ node }: Routine): boolean {
  const { type } = parentOf(withWrappers(node));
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
  const byName = namesakesIn(file);
  const routines = routinesIn(file);
  // Only a function that is mentioned itself can be on a cycle. Most are handlers or exports, and are not.
  const mentioned = new Set(
    routines.filter(
      ({ member, variables }) =>
        (member && byName.get(member.name)?.offsets.length !== 0) ||
        variables.some(({ references }) => references.some((reference) => reference.isRead())),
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
      for (const { identifier } of references) add(identifier.range[0], routine, identifier);
    }
  }
  for (const namesakes of byName.values()) for (const offset of namesakes.offsets) add(offset, namesakes, offset);
  return mentions;
}

const routinesByVariable = perFile(
  (file) =>
    new Map(routinesIn(file).flatMap((routine) => routine.variables.map((variable) => [variable, routine] as const))),
);

/** The functions of this file that a name or a property access always stands for. */
export function targetsOf(file: File, callee: Node, asksTypes = true): Routine[] {
  if (callee.type === AST.MemberExpression) return membersAt(file, callee, asksTypes);
  const variable = variableOf(file, callee);
  const target = variable && routinesByVariable(file).get(variable);
  return target ? [target] : [];
}

export function callBetween(file: File, caller: Routine, target: Routine, callee: Node): Call | undefined {
  if (caller === target) return undefined;
  return callAt(file, caller, target, callee, callee.type === AST.MemberExpression ? "holder" : "variable");
}

/** Names are cheap to match and positions are not, so only the mentions that form a cycle by name are looked at. */
export function localEdges(file: File): Edge[] {
  const mentions = routinesIn(file).length > 1 ? mentionsIn(file) : [];
  if (mentions.length < 2) return [];
  const byCaller = groupBy(mentions, ({ from }) => from);
  const componentOf = componentFinder<Mention["to"]>((vertex) =>
    isRoutine(vertex) ? (byCaller.get(vertex)?.map(({ to }) => to) ?? []) : vertex.routines,
  );
  const methodsOnCycle = weaklyCached((namesakes: Namesakes) =>
    namesakes.routines.filter(
      (routine) =>
        routine.member?.definition.type === AST.MethodDefinition && componentOf(routine) === componentOf(namesakes),
    ),
  );
  const edges: Edge[] = [];
  for (const [from, own] of byCaller) {
    const component = componentOf(from);
    if (!component.some((vertex) => vertex !== from && isRoutine(vertex))) continue;
    for (const { to: named, at } of own) {
      if (componentOf(named) !== component) continue;
      const callee = typeof at === "number" ? mentionAt(file, at) : at;
      const targets = isRoutine(named)
        ? [named]
        : targetsOf(
            file,
            callee,
            methodsOnCycle(named).some((method) => method !== from),
          );
      for (const to of targets) {
        const call = callBetween(file, from, to, callee);
        if (call) edges.push({ from, to, isTail: !call.pending, call });
      }
    }
  }
  return edges;
}
