// A measure is the distance to a guard, such as `high - low` or `MAX - depth`. Calls that shrink it fast are bounded.
import { cached } from "../../cache.ts";
import type { File } from "../../file.ts";
import { conditionsAt } from "../../flow/guards.ts";
import type { Node } from "../../syntax/ast.ts";
import type { Edge, Vertex } from "../cycles/call-graph.ts";
import { isInFile } from "../cycles/groups.ts";
import { across, isParameter } from "./passing.ts";
import { startsOf } from "./starts.ts";
import { choicesAt, marginsOf, plus, type Margin, type Sum } from "./sums.ts";

/** The most levels that a count may allow. */
const MAX_COUNT = 2000;
/** The most of a measure that a logarithmic step may keep. */
const MAX_SHARE = 0.75;
const MAX_MEASURES = 50;

type Progress = "counts" | "doubles" | "halves" | "none";

/** A sum with nothing left of it but the sign of each quantity. */
const measureOf = ({ terms }: Sum): Sum => ({
  terms: new Map([...terms].map(([quantity, factor]) => [quantity, Math.sign(factor)])),
  constant: 0,
});

const isAbout = ({ sum }: Margin, measure: Sum | undefined): boolean =>
  plus(measureOf(sum), measure, -1)?.terms.size === 0;

const marginsAt = cached(({ from, call }: Edge, file: File): Margin[] => {
  if (!call || !isInFile(from)) return [];
  const at = (node: Node): Margin[] => conditionsAt(file, from.node, node).flatMap((found) => marginsOf(file, found));
  // An argument that is chosen among several may have been tested where each was chosen.
  const shared = (call.args ?? []).flatMap((argument) => {
    const [first = [], ...others] = choicesAt(file, argument).map(at);
    return first.filter(({ sum }) => others.every((list) => list.some((other) => isAbout(other, measureOf(sum)))));
  });
  return [...at(call.node), ...shared];
});

/** How a call changes a measure. Nothing if it may grow. */
function progressOf(before: Sum, after: Sum): Progress | undefined {
  if (after.terms.size !== before.terms.size) return undefined;
  const changes = [...before.terms].map(([quantity, sign]) => ({
    sign,
    by: (after.terms.get(quantity) ?? NaN) * sign,
  }));
  const changed = changes.filter(({ by }) => by !== 1);
  if (changed.length === 0) return after.constant <= -1 ? "counts" : after.constant === 0 ? "none" : undefined;
  const isShare = ({ by }: { by: number }): boolean => by > 0 && by <= MAX_SHARE;
  if (changes.every(isShare) || changed.every((change) => change.sign > 0 && isShare(change))) return "halves";
  return changed.every(({ sign, by }) => sign < 0 && by >= 2) ? "doubles" : undefined;
}

interface Course {
  /** The measure in each function's own terms. */
  readonly measures: Map<Vertex, Sum>;
  readonly steps: Map<Edge, { progress: Progress; offset: number }>;
}

/** Follows a measure back through all calls, unless one of them may let it grow. */
function follow(file: File, byCallee: Map<Vertex, Edge[]>, start: Vertex, measure: Sum): Course | undefined {
  const course: Course = { measures: new Map([[start, measure]]), steps: new Map() };
  for (const [callee, own] of course.measures) {
    for (const edge of byCallee.get(callee) ?? []) {
      const after = across(file, edge, own);
      if (!after?.terms.size) return undefined;
      const before = course.measures.get(edge.from) ?? measureOf(after);
      const progress = progressOf(before, after);
      if (!progress) return undefined;
      course.measures.set(edge.from, before);
      course.steps.set(edge, { progress, offset: after.constant });
    }
  }
  return course;
}

/** The least and the most that a measure can start with, in each function. `NaN` stands for any. */
function startingValues(file: File, { measures, steps }: Course): number[] {
  const recursive = new Set(
    [...steps.keys()].flatMap(({ from, call }) => (call && isInFile(from) ? [from.node, call.callee] : [])),
  );
  const values: number[] = [];
  for (const [vertex, { terms }] of measures) {
    // With two parameters, the caller also chooses the limit.
    if ([...terms.keys()].filter(isParameter).length > 1) return [NaN];
    if (!isInFile(vertex)) continue;
    const starts = [...terms].map(([quantity, sign]) =>
      startsOf(file, vertex, quantity, -sign, recursive).map((start) => start * sign),
    );
    for (const pick of starts.every((list) => list.length > 0) ? [Math.min, Math.max] : [])
      values.push(starts.reduce((sum, list) => sum + pick(...list), 0));
  }
  return values;
}

/** Whether a guard ends the calls soon enough. */
function limitTest(file: File, course: Course): (margin: Margin) => boolean {
  const steps = [...course.steps.values()];
  const has = (kind: Progress): boolean => steps.some(({ progress }) => progress === kind);
  if (has("halves") || has("doubles")) return ({ relation }) => relation !== "!=" || !has("doubles");
  const starts = has("counts") ? startingValues(file, course) : [];
  const highest = starts.reduce((a, b) => Math.max(a, b), -Infinity);
  const isWhole = (distance: number): boolean => Number.isInteger(distance) && distance >= 0;
  const takesSingleSteps = steps.every(({ offset }) => offset >= -1);
  return ({ sum, relation }) => {
    const distance = highest + sum.constant;
    const isHit = relation !== "!=" || (takesSingleSteps && starts.every((start) => isWhole(start + sum.constant)));
    return isHit && distance >= 0 && distance <= MAX_COUNT && [...sum.terms.values()].every((by) => by * by === 1);
  };
}

/** Whether a function's call to itself brings it closer to any of the guards in front of that call. */
export function movesMeasure(file: File, edge: Edge): boolean {
  return marginsAt(edge, file).some(({ sum }) => {
    const course = follow(file, new Map([[edge.to, [edge]]]), edge.from, measureOf(sum));
    return course !== undefined && course.steps.get(edge)?.progress !== "none";
  });
}

/**
 * Looks on one cycle for a measure that none of the calls lets grow. What then remains to be bounded are the cycles that
 * never shrink it, and those that never test it: it gives the calls of each.
 */
export function leftByMeasure(file: File, edges: readonly Edge[], cycle: readonly Edge[]): Edge[][] | undefined {
  const byCallee = Map.groupBy(edges, ({ to }) => to);
  const candidates = cycle.flatMap((edge) => marginsAt(edge, file).map((found) => ({ from: edge.from, found })));
  let followed: Course | undefined;
  for (const { from, found } of candidates.slice(0, MAX_MEASURES)) {
    if (isAbout(found, followed?.measures.get(from))) continue;
    const course = follow(file, byCallee, from, measureOf(found.sum));
    if (!course) continue;
    followed = course;
    const limits = limitTest(file, course);
    const isTested = (edge: Edge): boolean =>
      marginsAt(edge, file).some((margin) => isAbout(margin, course.measures.get(edge.from)) && limits(margin));
    if (!cycle.some(isTested)) continue;
    const isFast = (edge: Edge): boolean => /^(doubles|halves)$/.test(String(course.steps.get(edge)?.progress));
    const shrinks = edges.some(isFast) ? isFast : (edge: Edge) => course.steps.get(edge)?.progress === "counts";
    return [edges.filter((edge) => !shrinks(edge)), edges.filter((edge) => !isTested(edge))];
  }
  return undefined;
}
