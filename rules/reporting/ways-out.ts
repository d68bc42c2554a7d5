// The suggestions for recursion that no fix ends.
import { cached } from "../analysis/cache.ts";
import { isBounded } from "../analysis/recursion/bounds/bounds.ts";
import { wholeGroup, type Group } from "../analysis/recursion/cycles/groups.ts";
import type { Recursion } from "../analysis/recursion/recursion.ts";
import { planLimit, writeLimit } from "../rewrites/limit/limit.ts";
import { Obstacle } from "../rewrites/outcome.ts";
import { ifShort } from "../rewrites/text/size.ts";
import { withoutSpentTag } from "../rewrites/text/tag-removal.ts";
import { planWorkList } from "../rewrites/work-list/plan.ts";
import type { Result } from "../rewrites/work-list/reader.ts";
import { allOf } from "../rewrites/work-list/steps.ts";
import { writeWorkList } from "../rewrites/work-list/write.ts";
import { suggestionFor, type Suggestion } from "./offers.ts";

export const waysOutMessages = {
  inexactWorkList:
    "Use a work list. It takes a node's children for iterable and lists them once, before it visits them, which shows if a visit changes them or the list is lazy or has holes. Cyclic input no longer throws.{{caveats}}",
  inexactLimit:
    "Limit the depth to {{levels}}. Deeper input then throws a `RangeError`, even if it fits the stack today.",
};

type WayOut = Suggestion<keyof typeof waysOutMessages>;

/** What else a work list may change, by the kind of its result. */
const CAVEATS: Partial<Record<Result["kind"], string>> = {
  number: " Fractions are added in another order, and may round differently.",
  search: " The first find ends the search, even a falsy one, and the siblings behind it are still read.",
  test: " The result is always `true` or `false`, and the siblings behind the deciding child are still read.",
  string: " Each piece is taken for a string.",
};

const UNORDERED =
  " The result is always `true` or `false`, and the nodes are tested in another order, so none may rely on the answer for another.";

export const workListSuggestions = cached((recursion: Recursion): WayOut[] => {
  const plan = planWorkList(recursion);
  if (plan instanceof Obstacle) return [];
  const { file } = recursion;
  const listsKeys = allOf(plan.steps).some((step) => step.kind === "each" && step.children.by === "key");
  const caveats = plan.isUnordered
    ? UNORDERED
    : (CAVEATS[plan.result.kind] ?? "") + (listsKeys ? " Inherited keys are left out." : "");
  const edit = ifShort(file, writeWorkList(plan));
  if (edit instanceof Obstacle) return [];
  return suggestionFor(file, "inexactWorkList", withoutSpentTag(recursion, edit), { caveats });
});

/** All findings in one group share its limit. */
const limitOf = cached((group: Group): WayOut[] => {
  const { file } = group;
  const limit = planLimit(group);
  if (limit instanceof Obstacle) return [];
  const edit = writeLimit(file, limit);
  // Two checks are always short enough, and the edit may span a whole class.
  const offered = limit.checked.length > 2 ? ifShort(file, edit) : edit;
  return suggestionFor(file, "inexactLimit", offered, { levels: String(limit.levels) });
});

export function limitSuggestions(group: Group): WayOut[] {
  return group.file.settings.reportBounded && isBounded(group) ? [] : limitOf(wholeGroup(group));
}
