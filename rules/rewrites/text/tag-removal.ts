import { contractsByRecursion } from "../../analysis/recursion/contracts.ts";
import type { File } from "../../analysis/file.ts";
import type { Recursion } from "../../analysis/recursion/recursion.ts";
import type { Tag } from "../../analysis/syntax/tags.ts";
import { joinEdits, type Edit } from "../outcome.ts";

/** Deletes a tag, with its line or its whole comment if it has that to itself. */
function removeTag(file: File, { comment, range: [start, end] }: Tag): Edit {
  const { text } = file.source;
  const before = text.slice(comment.range[0], start);
  const after = text.slice(end, comment.range[1]);
  if (/^[\s/*]*$/.test(before + after)) {
    const next = file.source.getTokenAfter(comment, { includeComments: true });
    return { range: [comment.range[0], next?.range[0] ?? comment.range[1]], text: "" };
  }
  const ownLines = /^[ \t]*\r?\n/.test(after) ? /(\r?\n[ \t*]*)+$/.exec(before)?.[0] : undefined;
  // A blank line above the tag goes too, unless more text follows.
  const lead = ownLines && (/^[\s*]*\/$/.test(after) ? ownLines : /\r?\n[ \t*]*$/.exec(before)?.[0]);
  const trail = lead === undefined ? 0 : (/^[ \t]*/.exec(after)?.[0].length ?? 0);
  return { range: [start - (lead ?? /[ \t]?$/.exec(before)?.[0] ?? "").length, end + trail], text: "" };
}

/** Adds the removal of a `@tailrec` tag to an edit that ends a recursion, if the tag then has nothing left to check. */
export function withoutSpentTag(recursion: Recursion, edit: Edit): Edit {
  const { file } = recursion;
  const contract = contractsByRecursion(file).get(recursion);
  return contract?.recursions.length === 1 ? joinEdits(file, [removeTag(file, contract.tag), edit]) : edit;
}
