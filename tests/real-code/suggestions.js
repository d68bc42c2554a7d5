import { applyEdit } from "../support/edit.js";

/** The suggestions that rewrite recursion, in the order in which a user would prefer them. */
export const SUGGESTIONS = ["loop", "inexactAccumulator", "inexactWorkList", "inexactLimit"];

export function suggestionsIn(messages, kinds = SUGGESTIONS) {
  const offered = messages.flatMap(({ suggestions = [] }) => suggestions);
  return kinds.flatMap((kind) => offered.filter(({ messageId }) => messageId === kind));
}

export const applySuggestion = (text, { fix }) => applyEdit(text, fix);
