// The suggestions for recursion that no fix ends.
import { cached } from "../analysis/cache.ts";
import { textOf, type File } from "../analysis/file.ts";
import type { Vertex } from "../analysis/recursion/cycles/call-graph.ts";
import { wholeGroup, type Group } from "../analysis/recursion/cycles/groups.ts";
import type { Recursion } from "../analysis/recursion/recursion.ts";
import { planLimit, writeLimit } from "../rewrites/limit/limit.ts";
import { Obstacle, type Edit } from "../rewrites/outcome.ts";
import { withoutSpentTag } from "../rewrites/text/tag-removal.ts";
import { planWorkList } from "../rewrites/work-list/plan.ts";
import type { Result } from "../rewrites/work-list/reader.ts";
import { allOf } from "../rewrites/work-list/steps.ts";
import { writeWorkList } from "../rewrites/work-list/write.ts";
import { suggestionFor, type Suggestion } from "./offers.ts";

export const waysOutMessages = {
  inexactWorkList:
    "Use a work list. It lists a node's children once, before it visits them, which shows if a visit changes them or the list is lazy or has holes. Cyclic input no longer throws.{{caveats}}",
  inexactLimit:
    "Limit the depth to {{levels}}. Deeper input then throws a `RangeError`, even if it fits the stack today.",
};

type WayOut = Suggestion<keyof typeof waysOutMessages>;

/** Nobody merges a rewrite that adds more. */
const MAX_ADDED_TOKENS = 90;

const TOKEN = /"[^"\n]*"|'[^'\n]*'|[\p{ID_Continue}$#]+|\.{3}|\+\+|--|[-+*<>=!&|?]+|\S/gu;

function ifShort(file: File, edit: Edit): Edit | undefined {
  const count = (code: string): number => code.match(TOKEN)?.length ?? 0;
  return count(edit.text) - count(textOf(file, edit)) <= MAX_ADDED_TOKENS ? edit : undefined;
}

/** What else a work list may change, by the kind of its result. */
const CAVEATS: Partial<Record<Result["kind"], string>> = {
  number: " Fractions are added in another order, and may round differently.",
  search: " The first find ends the search, even a falsy one.",
  test: " The result is always `true` or `false`.",
};

export const workListSuggestions = cached((recursion: Recursion): WayOut[] => {
  const plan = planWorkList(recursion);
  if (plan instanceof Obstacle) return [];
  const { file } = recursion;
  const listsKeys = allOf(plan.steps).some((step) => step.kind === "each" && step.children.by === "key");
  const caveats = (CAVEATS[plan.result.kind] ?? "") + (listsKeys ? " Inherited keys are left out." : "");
  const edit = ifShort(file, writeWorkList(plan));
  return suggestionFor(file, "inexactWorkList", edit && withoutSpentTag(recursion, edit), { caveats });
});

/** All findings in one group share its limit, which is kept under the group's first function. */
const limitOf = cached((_first: Vertex, group: Group): WayOut[] => {
  const { file } = group;
  const limit = planLimit(group);
  if (limit instanceof Obstacle) return [];
  return suggestionFor(file, "inexactLimit", ifShort(file, writeLimit(file, limit)), { levels: String(limit.levels) });
});

export function limitSuggestions(group: Group): WayOut[] {
  const whole = wholeGroup(group);
  return whole.edges[0] ? limitOf(whole.edges[0].from, whole) : [];
}
