import type { Group } from "../analysis/recursion/cycles/groups.ts";
import type { Suggestion } from "./offers.ts";

export const compiledMessages = {};

/** Whether the build makes the whole group safe. */
export function isCompiled(_group: Group): boolean {
  return false;
}

/** The sentence that ends a message about a group that its tags do not cover. */
export function compiledNote(_group: Group): string {
  return "";
}

export function tagSuggestions(_group: Group): Suggestion<keyof typeof compiledMessages>[] {
  return [];
}
