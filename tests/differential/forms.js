// Which rewrite an edit is. The counts show that a run did not pass by declining.

const FIXED_FORMS = ["regroup", "count-up", "value list", "closure list", "loop", "explicit return"];
const NOT_STACK_SUGGESTIONS = /^(notTail|traversal|accumulator|inexact.*)$/;

export function formsOf({ rules }) {
  const ids = ["no-non-tail-recursion", "no-recursive-traversal"].flatMap((name) =>
    Object.keys(rules[name].meta.messages),
  );
  return [...FIXED_FORMS, ...new Set(ids.filter((id) => !NOT_STACK_SUGGESTIONS.test(id)))];
}

/** One messageId covers all the accumulators, so their text tells them apart. */
export function formOf(messageId, { text }) {
  if (messageId === "tailRecursion" || messageId === "lastCall") return "loop";
  if (messageId !== "notTail" && messageId !== "accumulator") return messageId;
  if (/From\d* = /.test(text)) return "count-up";
  if (!/With\d* = /.test(text)) return "explicit return";
  if (/(step|resume|work)\d*\(\w*\)/.test(text)) return "closure list";
  return text.includes(".reduceRight") ? "value list" : "regroup";
}
