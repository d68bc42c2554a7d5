import type { TSESLint } from "@typescript-eslint/utils";
import type { Recursion } from "../analysis/recursion.ts";
import { Obstacle } from "../rewrites/outcome.ts";
import { toExplicitStack } from "../rewrites/stack/stack.ts";
import { withoutSpentTag } from "../rewrites/tag-removal.ts";
import { suggestionFor } from "./offers.ts";

export const explicitStackMessages = {
  workList: "Keep the remaining children in a work list.",
  frames: "Keep the waiting calls on an explicit stack of frames.",
  generator:
    "Run the body as a generator on an explicit stack. Any depth works, but each call can take tens of times as long.",
};

/** The suggestion of the form that suits the function, if one does. */
export function explicitStackSuggestions(
  recursion: Recursion,
): TSESLint.SuggestionReportDescriptor<keyof typeof explicitStackMessages>[] {
  const stack = toExplicitStack(recursion);
  return stack instanceof Obstacle ? [] : suggestionFor(stack.form, withoutSpentTag(recursion, stack));
}

/** The sentence that ends a message whose finding would normally have this suggestion. */
export function whyNoExplicitStack(recursion: Recursion): string {
  const stack = toExplicitStack(recursion);
  return stack instanceof Obstacle ? ` No explicit stack is suggested, because ${stack.reason}.` : "";
}
