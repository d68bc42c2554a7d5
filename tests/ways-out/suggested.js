import { applyEdit } from "../support/edit.js";
import { lint } from "../support/lint.js";

/** The code after the first suggestion of a kind, if there is one. */
export function suggested(messageId, code, options) {
  const suggestion = lint(code, { preset: "stack-safe", ...options })
    .flatMap(({ suggestions = [] }) => suggestions)
    .find((offered) => offered.messageId === messageId);
  return suggestion && applyEdit(code, suggestion.fix);
}
