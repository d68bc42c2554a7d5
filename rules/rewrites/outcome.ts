import type { TSESTree } from "@typescript-eslint/utils";
import type { File } from "../analysis/file.ts";

export interface Edit {
  readonly range: TSESTree.Range;
  readonly text: string;
}

/** What stands in the way of a rewrite, worded to follow "because". */
export class Obstacle {
  readonly reason: string;

  constructor(reason: string) {
    this.reason = reason;
  }
}

/** One edit that does the work of several, which must not overlap. */
export function joinEdits(file: File, edits: readonly [Edit, ...Edit[]]): Edit {
  const sorted = [...edits].sort((a, b) => a.range[0] - b.range[0]);
  return sorted.reduce((joined, { range, text }) => ({
    range: [joined.range[0], range[1]],
    text: joined.text + file.source.text.slice(joined.range[1], range[0]) + text,
  }));
}
