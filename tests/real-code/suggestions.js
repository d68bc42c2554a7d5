import { applyEdit } from "../support/edit.js";

const STACK_RULES = ["tail-recursion/no-recursive-traversal", "tail-recursion/no-non-tail-recursion"];

/** Under `stack-safe` every exact accumulator is a fix, so the exact suggestions that remain are explicit stacks. */
export function stackSuggestionIn(messages) {
  return messages
    .filter(({ ruleId }) => STACK_RULES.includes(ruleId))
    .flatMap(({ suggestions = [] }) => suggestions)
    .find(({ messageId }) => !messageId.startsWith("inexact"));
}

export const applySuggestion = (text, { fix }) => applyEdit(text, fix);
