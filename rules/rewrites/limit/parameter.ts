// A limit that counts in a parameter, for a function whose signature no other code sees.
import { textOf, type File } from "../../analysis/file.ts";
import { mentionsOf } from "../../analysis/recursion/callers.ts";
import { soleRecursionOf, type Group } from "../../analysis/recursion/cycles/groups.ts";
import { callOf } from "../../analysis/recursion/invocations.ts";
import { type Recursion } from "../../analysis/recursion/recursion.ts";
import { AST, contains, type Node } from "../../analysis/syntax/ast.ts";
import { frameOf } from "../../analysis/syntax/frame.ts";
import { prologueOf } from "../../analysis/syntax/parts.ts";
import { findTag } from "../../analysis/syntax/tags.ts";
import { documentedTypes } from "../../analysis/typescript/jsdoc.ts";
import { parametersOf } from "../../analysis/values/parameters.ts";
import type { Edit } from "../outcome.ts";
import { Draft } from "../text/draft.ts";
import { span } from "../text/spans.ts";
import { usesOnlyVar } from "../text/style.ts";

/** Each call grows by an argument. With more of them, a counter is the smaller change. */
const MAX_CALLS = 8;

/** The recursion of a group that is one function, if all of its calls are in sight and leave room for one more argument. */
export function takingDepth(group: Group): Recursion | undefined {
  const recursion = soleRecursionOf(group);
  if (!recursion || recursion.calls.length > MAX_CALLS || usesOnlyVar(recursion.file)) return undefined;
  const { file, routine, calls } = recursion;
  const { node: fn, variables } = routine;
  const parameters = parametersOf(fn, file);
  const argumentsAt = (mention: Node): number => {
    const args = callOf(mention)?.arguments;
    return args?.every(({ type }) => type !== AST.SpreadElement) ? args.length : Infinity;
  };
  // A call from a callback of unknown timing may be on the stack too, and would start the count anew.
  const isCounted = (mention: Node): boolean =>
    !contains(fn, mention) || calls.some(({ callee }) => callee === mention);
  const hasRoom =
    mentionsOf(file, routine)?.every((mention) => isCounted(mention) && argumentsAt(mention) <= parameters.length) &&
    calls.every(({ callee, isInferred }) => !isInferred && argumentsAt(callee) >= parameters.length - 1);
  // Overloads and a type on the variable would have to change too.
  const hasOneSignature =
    variables.every(({ defs, identifiers }) => defs.length === 1 && !identifiers[0]?.typeAnnotation) &&
    !documentedTypes(fn, file).has("@type");
  // A default forbids "use strict", and unties `arguments` and `var`s from the parameters.
  const takesDefault =
    prologueOf(fn).length === 0 &&
    !frameOf(fn, file).reflection &&
    parameters.every(({ isRest, variable }) => !isRest && (variable?.defs.length ?? 1) === 1);
  return hasRoom && hasOneSignature && takesDefault && parameters.length > 0 ? recursion : undefined;
}

/** Adds the parameter, and has each recursive call pass one more. */
export function passDepth(draft: Draft, { file, routine, calls }: Recursion, depth: string): void {
  const { node: fn } = routine;
  const { length } = parametersOf(fn, file);
  for (const { node, args = [] } of calls) {
    // The call's own parenthesis is its last token.
    const added = [...(args.length < length ? ["undefined"] : []), `${depth} + 1`];
    append(draft, node.range[1] - 1, args.at(-1), added);
  }
  const last = fn.params.at(-1) ?? fn;
  const next = file.source.getTokenAfter(last, ({ value }) => value !== ",");
  if (next?.value !== ")") draft.replace(last, `(${draft.text(last)}, ${depth} = 0)`);
  else append(draft, next.range[0], last, [`${depth} = 0`]);
}

/** Adds items to the list that a parenthesis closes, each on a line of its own if the last one has that. */
function append(draft: Draft, close: number, last: Node | undefined, items: readonly string[]): void {
  const { source } = draft.file;
  const parenthesis = source.getTokenByRangeStart(close);
  const end = parenthesis && source.getTokenBefore(parenthesis, ({ value }) => value !== ",");
  if (!end) return;
  const isBroken = last && source.getTokenBefore(last)?.loc.end.line !== last.loc.start.line;
  const added = items.map((item, index) => (last || index > 0 ? `,${isBroken ? "\n" : " "}` : "") + item);
  draft.replace(end, draft.text(span(...end.range)) + added.join(""));
}

/** A `@param` that starts a line, up to the next tag or the end of the comment. */
const PARAM = /(\r?\n[ \t]*\* *)@param\b *(\{)?[^]*?(?=(?:\r?\n[ \t]*\*[ \t]*)+(?:@|\/$))/g;

/** The `@param` line for the new parameter, where the others have theirs on lines of their own. */
export function documentDepth(file: File, { routine }: Recursion, depth: string): Edit[] {
  const comment = findTag(file, routine.node, /@param\b/)?.comment;
  const text = comment ? textOf(file, comment) : "";
  const last = [...text.matchAll(PARAM)].at(-1);
  if (!comment || !last) return [];
  const offset = comment.range[0] + last.index + last[0].length;
  const name = last[2] ? `{number} [${depth}]` : depth;
  return [{ range: [offset, offset], text: `${String(last[1])}@param ${name} How many calls deep this one is.` }];
}
