import { bySourceOrder } from "../ast.ts";
import type { Call } from "../calls.ts";
import type { File } from "../file.ts";
import { groupBy } from "../group-by.ts";
import { localEdges, type Edge, type Vertex } from "./call-graph.ts";
import { componentFinder } from "./components.ts";
import { projectEdges } from "./project-graph.ts";

/** Functions that all reach each other on one stack, seen from the linted file. */
export interface Group {
  /** The file's first call in the group that leaves work pending, or else its first. */
  readonly call: Call;
  /** A shortest cycle through that call, from its caller on, with each function once. */
  readonly cycle: readonly Vertex[];
  /** A function of the group whose call leaves work pending, if there is one. */
  readonly nonTailCaller: Vertex | undefined;
}

function shortestCycle(edges: readonly Edge[], { from, to }: Edge): Vertex[] {
  const byTarget = groupBy(edges, (edge) => edge.to);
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

function groupOf(edges: readonly Edge[]): Group[] {
  const own = edges
    .filter((edge): edge is Edge & { call: Call } => edge.call !== undefined)
    .sort((a, b) => bySourceOrder(a.call.callee, b.call.callee));
  const first = own.find(({ isTail }) => !isTail) ?? own[0];
  if (!first) return [];
  const nonTailCaller = edges.find(({ isTail }) => !isTail)?.from;
  return [{ call: first.call, cycle: shortestCycle(edges, first), nonTailCaller }];
}

export function groupsIn(file: File): Group[] {
  const edges = [...localEdges(file), ...projectEdges(file)];
  if (edges.length < 2) return [];
  const byCaller = groupBy(edges, ({ from }) => from);
  const componentOf = componentFinder<Vertex>((vertex) => byCaller.get(vertex)?.map(({ to }) => to) ?? []);
  const byComponent = groupBy(edges, ({ from, to }) =>
    componentOf(from) === componentOf(to) ? componentOf(from) : undefined,
  );
  return [...byComponent.values()].flatMap(groupOf);
}
