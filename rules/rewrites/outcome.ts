import type { TSESTree } from "@typescript-eslint/utils";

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
