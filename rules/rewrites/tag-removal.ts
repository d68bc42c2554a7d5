import type { File } from "../analysis/file.ts";
import type { Tag } from "../analysis/tags.ts";
import type { Edit } from "./outcome.ts";

/** Deletes a tag, with its line or its whole comment if it has that to itself. */
export function removeTag(file: File, { comment, range: [start, end] }: Tag): Edit {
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
