import { bySourceOrder } from "../../syntax/ast.ts";
import { cached } from "../../cache.ts";
import type { Call } from "../calls.ts";
import { perFile, type File } from "../../file.ts";
import { recursionsByNode, type Recursion } from "../recursion.ts";
import type { Routine } from "../routines.ts";
import { localEdges, type Edge, type Vertex } from "./call-graph.ts";
import { componentFinder } from "./components.ts";
import { projectEdges } from "./project-graph.ts";

/** Functions that all reach each other on one stack, seen from the linted file. It may be a single function. */
export interface Group {
  readonly file: File;
  readonly edges: readonly Edge[];
}

/** A group of several functions. Its edges are the calls between them, without those of a function to itself. */
export interface MutualGroup extends Group {
  /** The file's first call in the group that leaves work pending, or else its first. */
  readonly call: Call;
  /** A shortest cycle through that call, from its caller on, with each function once. */
  readonly cycle: readonly Vertex[];
  /** A function of the group whose call leaves work pending, if there is one. */
  readonly nonTailCaller: Vertex | undefined;
}

function shortestCycle(edges: readonly Edge[], { from, to }: Edge): Vertex[] {
  const byTarget = Map.groupBy(edges, (edge) => edge.to);
  // A search backwards from the caller, so that the result reads forwards.
  const nextHop = new Map<Vertex, Vertex | undefined>([[from, undefined]]);
  for (const vertex of nextHop.keys()) {
    if (vertex === to) break;
    for (const edge of byTarget.get(vertex) ?? []) if (!nextHop.has(edge.from)) nextHop.set(edge.from, vertex);
  }
  const cycle = [from];
  for (let vertex: Vertex | undefined = to; vertex && vertex !== from; vertex = nextHop.get(vertex)) cycle.push(vertex);
  return cycle;
}

function groupOf(file: File, edges: readonly Edge[]): MutualGroup[] {
  const own = edges
    .filter((edge): edge is Edge & { call: Call } => edge.call !== undefined)
    .sort((a, b) => bySourceOrder(a.call.callee, b.call.callee));
  const first = own.find(({ isTail }) => !isTail) ?? own[0];
  if (!first) return [];
  const nonTailCaller = edges.find(({ isTail }) => !isTail)?.from;
  return [{ file, edges, call: first.call, cycle: shortestCycle(edges, first), nonTailCaller }];
}

export const groupsIn = perFile((file): MutualGroup[] => {
  const edges = [...localEdges(file), ...projectEdges(file)];
  if (edges.length < 2) return [];
  const byCaller = Map.groupBy(edges, ({ from }) => from);
  const componentOf = componentFinder<Vertex>((vertex) => byCaller.get(vertex)?.map(({ to }) => to) ?? []);
  const onCycles = edges.filter(({ from, to }) => componentOf(from) === componentOf(to));
  const byComponent = Map.groupBy(onCycles, ({ from }) => componentOf(from));
  return [...byComponent.values()].flatMap((own) => groupOf(file, own));
});

/** A function's calls to itself, as a group of one. */
export const ownGroup = cached(({ file, routine, calls }: Recursion): Group => ({
  file,
  edges: calls.map((call) => ({ from: routine, to: routine, isTail: !call.pending, call })),
}));

export const isInFile = (vertex: Vertex): vertex is Routine => vertex.fileName === undefined;

/** Each mutual group, by its functions, together with their calls to themselves. */
const wholeGroups = perFile((file) => {
  const groups = new Map<Vertex | undefined, Group>();
  for (const { edges } of groupsIn(file)) {
    const vertices = [...new Set(edges.map(({ from }) => from))];
    const recursions = vertices.filter(isInFile).flatMap(({ node }) => recursionsByNode(file).get(node) ?? []);
    const whole = { file, edges: [...edges, ...recursions.flatMap((recursion) => ownGroup(recursion).edges)] };
    for (const vertex of vertices) groups.set(vertex, whole);
  }
  return groups;
});

/** All functions that lie on a cycle with the group's, with all calls among them, also those of a function to itself. */
export function wholeGroup(group: Group): Group {
  return wholeGroups(group.file).get(group.edges[0]?.from) ?? group;
}

/** The recursion of a group that is a single function of the file. */
export function soleRecursionOf({ file, edges }: Group): Recursion | undefined {
  const only = edges[0]?.from;
  const isAlone = only && isInFile(only) && edges.every(({ to }) => to === only);
  return isAlone ? recursionsByNode(file).get(only.node) : undefined;
}
