// Where a check of the depth catches every cycle of a group.
import { cached } from "../../cache.ts";
import { closest, isFunction } from "../../syntax/ast.ts";
import { localsOf } from "../../syntax/scope.ts";
import type { Routine } from "../routines.ts";
import type { Edge, Vertex } from "./call-graph.ts";
import { isInFile, type Group } from "./groups.ts";

export interface Checkpoints {
  readonly routines: readonly Routine[];
  /** An estimate of the most stack that V8 needs from one check to the next. */
  readonly bytesPerLevel: number;
}

/** How many of the best connected functions are tried for each check. */
const MAX_TRIED = 16;

const BYTES = { frame: 160, variable: 8, callback: 320 };

const countOfLocals = cached((routine: Routine, file: Group["file"]) => localsOf(file, routine.node).length);

function bytesFor({ file }: Group, { from, call }: Edge): number {
  const variables = isInFile(from) ? countOfLocals(from, file) : 0;
  let callbacks = call?.form === "call" && !call.isWrapped ? 0 : 1;
  if (call && isInFile(from)) {
    for (let fn = closest(call.node, isFunction); fn && fn !== from.node; fn = closest(fn, isFunction)) callbacks++;
  }
  return BYTES.frame + variables * BYTES.variable + callbacks * BYTES.callback;
}

/** Follows the calls in topological order, each as far as the next check. What is left over lies on or behind a cycle. */
function survey(group: Group, checked: readonly Vertex[]): { leftOver: number; bytes: number } {
  const byCaller = Map.groupBy(group.edges, ({ from }) => from);
  const waiting = new Map<Vertex, number>();
  for (const { to } of group.edges) if (!checked.includes(to)) waiting.set(to, (waiting.get(to) ?? 0) + 1);
  const used = new Map<Vertex, number>();
  const ready = [...checked];
  let bytes = 0;
  for (const vertex of ready) {
    for (const edge of byCaller.get(vertex) ?? []) {
      const total = (used.get(vertex) ?? 0) + bytesFor(group, edge);
      bytes = Math.max(bytes, total);
      const count = waiting.get(edge.to);
      if (count === undefined) continue;
      used.set(edge.to, Math.max(used.get(edge.to) ?? 0, total));
      waiting.set(edge.to, count - 1);
      if (count === 1) ready.push(edge.to);
    }
  }
  return { leftOver: byCaller.size - ready.length, bytes };
}

/** At most `most` functions, of those that `canCheck`, such that every cycle passes one. It prefers short functions. */
export function checkpointsOf(
  group: Group,
  most: number,
  canCheck: (routine: Routine) => boolean,
): Checkpoints | undefined {
  const byTarget = Map.groupBy(group.edges, ({ to }) => to);
  const callers = (routine: Routine): number => byTarget.get(routine)?.length ?? 0;
  const length = ({ node: { range } }: Routine): number => range[1] - range[0];
  const selfCalling = new Set(group.edges.flatMap(({ from, to }) => (from === to ? [from] : [])));
  if (selfCalling.size > most) return undefined;
  const ranked = [...byTarget.keys()].filter(isInFile).sort((a, b) => callers(b) - callers(a) || length(a) - length(b));
  const routines = ranked.filter((routine) => selfCalling.has(routine) && canCheck(routine));
  // `canCheck` may read all calls of the group, so it is asked only until there are enough.
  const candidates: Routine[] = [];
  for (const routine of ranked) if (candidates.length < MAX_TRIED + most && canCheck(routine)) candidates.push(routine);
  while (routines.length <= most) {
    const { leftOver, bytes } = survey(group, routines);
    if (leftOver === 0) return { routines, bytesPerLevel: bytes };
    const [best] = candidates
      .filter((routine) => !routines.includes(routine))
      .slice(0, MAX_TRIED)
      .map((routine) => ({ routine, ...survey(group, [...routines, routine]) }))
      .sort((a, b) => a.leftOver - b.leftOver);
    if (!best) break;
    routines.push(best.routine);
  }
  return undefined;
}
