import type { TSESLint } from "@typescript-eslint/utils";
import { contractsByRecursion } from "../analysis/contracts.ts";
import type { Recursion } from "../analysis/recursion.ts";
import { joinEdits, Obstacle } from "../rewrites/outcome.ts";
import { toExplicitStack } from "../rewrites/stack/stack.ts";
import { removeTag } from "../rewrites/tag-removal.ts";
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
  if (stack instanceof Obstacle) return [];
  const { file } = recursion;
  const contract = contractsByRecursion(file).get(recursion);
  // With no recursion left, a `@tailrec` tag has nothing to check.
  const edit = contract?.recursions.length === 1 ? joinEdits(file, [removeTag(file, contract.tag), stack]) : stack;
  return suggestionFor(stack.form, edit);
}

/** The sentence that ends a message whose finding would normally have this suggestion. */
export function whyNoExplicitStack(recursion: Recursion): string {
  const stack = toExplicitStack(recursion);
  return stack instanceof Obstacle ? ` No explicit stack is suggested, because ${stack.reason}.` : "";
}
