// Which calls of a group lie on a cycle that passes no bound.
import { cached } from "../../cache.ts";
import { perFile, type File } from "../../file.ts";
import { closest, isFunction, type Node } from "../../syntax/ast.ts";
import { findTag, tagPattern, textAfter } from "../../syntax/tags.ts";
import type { Edge, Vertex } from "../cycles/call-graph.ts";
import { componentFinder } from "../cycles/components.ts";
import { isInFile, wholeGroup, type Group } from "../cycles/groups.ts";
import { recursionsByNode } from "../recursion.ts";
import { leftByMeasure, movesMeasure } from "./measures.ts";
import { canFollow } from "./once-more.ts";

const BOUNDED = tagPattern("bounded");
/** Past these, a group counts as unbounded, which keeps the time linear. */
const MAX_CALLS_COMPARED = 30;
const MAX_ROUNDS = 30;

const mentionsBounded = perFile((file) => file.source.text.includes("@bounded"));

/** The reason that a function's tag gives, which may be empty. A function that is not recursive lends its tag to those inside. */
export function declaredBound(file: File, vertex: Vertex): string | undefined {
  if (!isInFile(vertex) || !mentionsBounded(file)) return undefined;
  const signature = vertex.variables[0]?.defs[0]?.node;
  const isTagged = (node: Node): boolean => findTag(file, node, BOUNDED) !== undefined;
  const lender = closest(
    vertex.node,
    (node) => isFunction(node) && !recursionsByNode(file).has(node) && isTagged(node),
  );
  const tag = [vertex.node, signature, lender].map((node) => node && findTag(file, node, BOUNDED)).find(Boolean);
  return tag && textAfter(file, tag);
}

/** The sets of calls that can follow each other in a circle, each with one such circle. */
function tanglesOf(file: File, edges: readonly Edge[]): { edges: Edge[]; cycle: Edge[] }[] {
  const byCaller = Map.groupBy(edges, ({ from }) => from);
  const successors = new Map<Edge | Vertex, readonly (Edge | Vertex)[]>(byCaller);
  for (const edge of edges) {
    const next = byCaller.get(edge.to) ?? [];
    successors.set(edge, next.length > MAX_CALLS_COMPARED ? [edge.to] : next.filter((to) => canFollow(file, edge, to)));
  }
  const componentOf = componentFinder<Edge | Vertex>((step) => successors.get(step) ?? []);
  const stepAfter = (step: Edge | Vertex): Edge | Vertex | undefined =>
    successors.get(step)?.find((next) => componentOf(next) === componentOf(step));
  return [...Map.groupBy(edges.filter(stepAfter), componentOf).values()].map((tangle) => {
    const path = new Set<Edge | Vertex>();
    let step: Edge | Vertex | undefined = tangle[0];
    for (; step && !path.has(step); step = stepAfter(step)) path.add(step);
    const steps = [...path];
    return { edges: tangle, cycle: steps.slice(steps.findIndex((at) => at === step)).filter((at) => "to" in at) };
  });
}

const unboundedEdges = cached(({ file, edges }: Group): Set<Edge> => {
  const unbounded: Edge[][] = [];
  const open = [edges.filter(({ from }) => !declaredBound(file, from))];
  for (const some of open) {
    for (const tangle of tanglesOf(file, some)) {
      const left = open.length > MAX_ROUNDS ? undefined : leftByMeasure(file, tangle.edges, tangle.cycle);
      if (left) open.push(...left);
      else unbounded.push(tangle.edges);
    }
  }
  return new Set(unbounded.flat());
});

/** Whether each cycle of the group passes a bound. */
export function isBounded(group: Group): boolean {
  // Most recursion has a call that can repeat by itself and moves no measure, which spares comparing all pairs of calls.
  const { file } = group;
  const repeatsFreely = (edge: Edge): boolean =>
    edge.from === edge.to &&
    !declaredBound(file, edge.from) &&
    !movesMeasure(file, edge) &&
    canFollow(file, edge, edge);
  if (group.edges.some(repeatsFreely)) return false;
  if (unboundedEdges(group).size === 0) return true;
  // A counter may reach the group from other functions on its cycles.
  const whole = wholeGroup(group);
  return whole.edges.length > group.edges.length && group.edges.every((edge) => !unboundedEdges(whole).has(edge));
}
