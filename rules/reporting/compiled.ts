// What the `compiled` setting changes: a group that the build makes safe gets no report, and others get a tag to try.
import { basename } from "node:path";
import { cached } from "../analysis/cache.ts";
import { textOf, type File } from "../analysis/file.ts";
import { isLast } from "../analysis/flow/position.ts";
import { importOf } from "../analysis/recursion/callbacks.ts";
import { contractsByRecursion, isOverridable } from "../analysis/recursion/contracts.ts";
import { targetsOf, type Edge } from "../analysis/recursion/cycles/call-graph.ts";
import { isInFile, soleRecursionOf, wholeGroup, type Group } from "../analysis/recursion/cycles/groups.ts";
import { invocationOf, type Invocation } from "../analysis/recursion/invocations.ts";
import { type Recursion } from "../analysis/recursion/recursion.ts";
import type { Routine } from "../analysis/recursion/routines.ts";
import { FOLLOWED_METHODS, takenInByTags } from "../analysis/recursion/stack-safe.ts";
import {
  AST,
  closest,
  contains,
  isDecorated,
  isFunction,
  isNamedIn,
  memberName,
  unwrap,
} from "../analysis/syntax/ast.ts";
import { obstacleToTwin } from "../analysis/syntax/compilable.ts";
import { movesThis } from "../analysis/values/parameters.ts";
import { toLoop } from "../rewrites/linear/loop/loop.ts";
import { Obstacle, type Edit } from "../rewrites/outcome.ts";
import { withTag } from "../rewrites/text/tag-insertion.ts";
import { suggestionFor, type Suggestion } from "./offers.ts";
import { quote } from "./quote.ts";

const MAX_GAPS = 3;

export const compiledMessages = {
  addTag: "Tag `{{name}}` with `{{tag}}`, so that the build makes it run at any depth.",
};

/** The loop that the build makes of a recursion. */
export const loopInBuild = cached((recursion: Recursion): Edit | Obstacle => {
  const { routine, calls } = recursion;
  if (!calls.every((call) => isLast(call) && !isOverridable(recursion, call)))
    return new Obstacle("a call is not a tail call");
  if (routine.node.async) return new Obstacle("it is async, and its promise would settle sooner");
  return toLoop(recursion, calls, { exact: true });
});

/** The recursion of a group that is one function, if the build can make a loop of it. */
function loopableIn(group: Group): Recursion | undefined {
  const recursion = soleRecursionOf(group);
  // The build has no type information, so on another object it is sure only of a `#private` method.
  if (recursion && movesThis(recursion.calls) && !recursion.routine.name.startsWith("#")) return undefined;
  return recursion && !(loopInBuild(recursion) instanceof Obstacle) ? recursion : undefined;
}

/** What runs a function on the stack between two compiled ones. */
function carrierOf(file: File, invocation: Invocation | undefined): string | undefined {
  if (!invocation || !("callee" in invocation.node) || invocation.form === "call") return undefined;
  const callee = unwrap(invocation.node.callee);
  // `_.map(items, f)` and `R.map(f, items)` are not the methods of an array.
  const owner = callee.type === AST.MemberExpression ? callee.object : callee;
  const isLibrary = importOf(file, owner) !== undefined || /^(_|\$|jQuery|lodash|R)$/.test(textOf(file, owner));
  const isFollowed =
    FOLLOWED_METHODS.has(memberName(callee)) && !isLibrary && !isNamedIn(file.settings.syncCallbacks, callee);
  return isFollowed || targetsOf(file, callee).length > 0 ? undefined : quote(file, callee);
}

/** The part of a call that no tag can take off the stack. */
function gapIn(file: File, { from, to, call }: Edge): string | undefined {
  if (!isInFile(to)) return basename(String(to.fileName));
  if (!isInFile(from) || !call) return basename(String(from.fileName));
  if (call.isWrapped || isDecorated(to.node.parent)) return `what wraps \`${to.name}\``;
  let invocation: Invocation | undefined = call;
  for (let fn = closest(call.callee, isFunction); fn; fn = closest(fn, isFunction)) {
    const subject = fn === from.node ? `\`${from.name}\`` : "a callback";
    const obstacle = obstacleToTwin(file, fn);
    if (obstacle !== undefined) return `${subject}, as ${obstacle}`;
    const gap = contains(fn.body, call.callee) ? carrierOf(file, invocation) : `a parameter of ${subject}`;
    if (gap !== undefined || fn === from.node) return gap;
    invocation = invocationOf(file, fn);
  }
  return undefined;
}

interface Coverage {
  readonly isTagged: boolean;
  readonly gaps: readonly string[];
  /** The functions that no tag takes in. */
  readonly missing: readonly Routine[];
}

const coverageOf = cached((edges: Group["edges"], file: File): Coverage => {
  const routines = [...new Set(edges.map(({ from }) => from))].filter(isInFile);
  const missing = routines.filter(({ node }) => !takenInByTags(file).has(node));
  const gaps = [...new Set(edges.flatMap((edge) => gapIn(file, edge) ?? []))];
  return { isTagged: missing.length < routines.length, gaps, missing };
});

/** Whether the build makes the whole group safe. */
export function isCompiled(group: Group): boolean {
  const { file } = group;
  if (!file.settings.compiled) return false;
  const whole = wholeGroup(group);
  const recursion = contractsByRecursion(file).size > 0 ? loopableIn(whole) : undefined;
  if (recursion && contractsByRecursion(file).has(recursion)) return true;
  const { gaps, missing } = coverageOf(whole.edges, file);
  return gaps.length + missing.length === 0;
}

/** The sentence that ends a message about a group that its tags do not cover. */
export function compiledNote(group: Group): string {
  if (!group.file.settings.compiled) return "";
  const { isTagged, gaps, missing } = coverageOf(wholeGroup(group).edges, group.file);
  const left = [...gaps, ...(isTagged ? missing.map(({ name }) => `\`${name}\``) : [])].slice(0, MAX_GAPS);
  if (left.length === 0) return "";
  return ` \`@stacksafe\` ${isTagged ? "does" : "would"} not cover ${left.join(", nor ")}.`;
}

export function tagSuggestions(group: Group): Suggestion<keyof typeof compiledMessages>[] {
  const { file } = group;
  if (!file.settings.compiled) return [];
  const whole = wholeGroup(group);
  const { gaps, missing } = coverageOf(whole.edges, file);
  const loopable = loopableIn(whole)?.routine;
  const routine = loopable ?? (gaps.length === 0 ? (missing.find(({ name }) => name !== "") ?? missing[0]) : undefined);
  if (!routine) return [];
  const tag = loopable ? "@tailrec" : "@stacksafe";
  return suggestionFor(file, "addTag", withTag(file, routine, tag), { name: routine.name || "function", tag });
}
