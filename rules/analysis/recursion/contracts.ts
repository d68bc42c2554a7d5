// The `@tailrec` tag on functions.
import { AST, bySourceOrder, indexFrom, type Node } from "../syntax/ast.ts";
import type { Call } from "./calls.ts";
import { overridingOf } from "./dispatch.ts";
import { perFile, type File } from "../file.ts";
import { recursionsIn, type Recursion } from "./recursion.ts";
import { routinesIn, type Routine } from "./routines.ts";
import { findTag, mentionsTailrec, TAILREC, type Tag } from "../syntax/tags.ts";

export interface Contract {
  readonly routine: Routine;
  readonly tag: Tag;
  /** The function's own recursion, or else that of the functions inside it. */
  readonly recursions: readonly Recursion[];
}

export const contractsIn = perFile((file): Contract[] => {
  if (!mentionsTailrec(file)) return [];
  const tags = new Map(routinesIn(file).map((routine) => [routine, tagOn(file, routine, TAILREC)]));
  const all = recursionsIn(file).toSorted((a, b) => bySourceOrder(a.routine.node, b.routine.node));
  const nodes = all.map(({ routine }) => routine.node);
  const within = ({ range }: Node): Recursion[] => all.slice(indexFrom(nodes, range[0]), indexFrom(nodes, range[1]));
  const own = new Map(all.map((recursion) => [recursion.routine, recursion]));
  return [...tags].flatMap(([routine, tag]) => {
    if (!tag) return [];
    const recursion = own.get(routine);
    return [
      {
        routine,
        tag,
        recursions: recursion ? [recursion] : within(routine.node),
      },
    ];
  });
});

/** The documentation of an overloaded function stands on its signatures. */
export function tagOn(file: File, { node, variables }: Routine, pattern: RegExp): Tag | undefined {
  const first = variables[0]?.defs[0]?.node;
  const signature = first?.type === AST.TSDeclareFunction ? first : firstMethodSignature(node.parent);
  return findTag(file, node, pattern) ?? (signature && findTag(file, signature, pattern));
}

function firstMethodSignature(method: Node): Node | undefined {
  if (method.type !== AST.MethodDefinition) return undefined;
  const { body } = method.parent;
  const isSignature = (node: Node | undefined): boolean =>
    node?.type === AST.MethodDefinition && node.value.type === AST.TSEmptyBodyFunctionExpression;
  let index = indexFrom(body, method.range[0]);
  while (isSignature(body[index - 1])) index--;
  return body[index] === method ? undefined : body[index];
}

/** The innermost contract that covers each recursion. */
export const contractsByRecursion = perFile(
  (file) =>
    new Map(
      contractsIn(file).flatMap((contract) => contract.recursions.map((recursion) => [recursion, contract] as const)),
    ),
);

/** Whether a tail call cannot become a loop because a subclass may take it over. An engine with tail calls needs no loop. */
export function isOverridable(recursion: Recursion, call: Call): boolean {
  return (
    !recursion.file.settings.properTailCalls && call.form !== "accessor" && overridingOf(recursion, call) !== undefined
  );
}
