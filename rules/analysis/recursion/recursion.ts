import { bySourceOrder, type Node } from "../syntax/ast.ts";
import { selfCalls, type Call } from "./calls.ts";
import { endlessCallOf, hasNoBaseCase, mayCallReplacement } from "./endless.ts";
import { perFile, type File } from "../file.ts";
import { routinesIn, type Routine } from "./routines.ts";

/** A function that calls itself on its own stack. */
export interface Recursion {
  readonly file: File;
  readonly routine: Routine;
  /** In source order. */
  readonly calls: readonly [Call, ...Call[]];
  /** Decides which rule owns the non-tail calls. */
  readonly shape: "direct" | "endless" | "traversal";
}

const isNonEmpty = (calls: Call[]): calls is [Call, ...Call[]] => calls.length > 0;

export const recursionsIn = perFile((file): Recursion[] => {
  const recursions: Recursion[] = [];
  for (const routine of routinesIn(file)) {
    if (!routine.member && routine.variables.length === 0) continue;
    const calls = selfCalls(file, routine);
    if (!isNonEmpty(calls)) continue;
    calls.sort((a, b) => bySourceOrder(a.callee, b.callee));
    // A stub that has itself replaced, as a lazy getter does, calls its replacement.
    if (hasNoBaseCase(file, routine, calls) && mayCallReplacement(file, routine, calls)) continue;
    recursions.push({
      file,
      routine,
      calls,
      // On demand, since what a value is depends on which calls are recursive.
      get shape() {
        return endlessCallOf(this) ? "endless" : calls.some((call) => call.repeatedBy) ? "traversal" : "direct";
      },
    });
  }
  return recursions;
});

/** The recursion that each recursive function and each recursive call belongs to. */
export const recursionsByNode: (file: File) => Map<Node, Recursion> = perFile((file) => {
  const owners = new Map<Node, Recursion>();
  for (const recursion of recursionsIn(file)) {
    for (const { node } of [recursion.routine, ...recursion.calls]) owners.set(node, recursion);
  }
  return owners;
});
