import type { Group } from "../analysis/recursion/cycles/groups.ts";
import type { Recursion } from "../analysis/recursion/recursion.ts";
import type { Suggestion } from "./offers.ts";

export const waysOutMessages = {};

export function workListSuggestions(_recursion: Recursion): Suggestion<keyof typeof waysOutMessages>[] {
  return [];
}

export function limitSuggestions(_group: Group): Suggestion<keyof typeof waysOutMessages>[] {
  return [];
}
