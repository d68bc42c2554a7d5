import type { TSESLint } from "@typescript-eslint/utils";
import { Obstacle, type Edit } from "../rewrites/outcome.ts";

function asFix({ range, text }: Edit): TSESLint.ReportFixFunction {
  return (fixer) => fixer.replaceTextRange(range, text);
}

export function fixFor(outcome: Edit | Obstacle | undefined): TSESLint.ReportFixFunction | null {
  return outcome && !(outcome instanceof Obstacle) ? asFix(outcome) : null;
}

/** A list of one suggestion, or of none where there is no edit. */
export function suggestionFor<MessageId extends string>(
  messageId: MessageId,
  outcome: Edit | Obstacle | undefined,
  data: Record<string, string> = {},
): TSESLint.SuggestionReportDescriptor<MessageId>[] {
  const fix = fixFor(outcome);
  return fix ? [{ messageId, data, fix }] : [];
}

/** The sentence that ends a message whose finding would normally have a fix. */
export function whyNotFixed(outcome: Edit | Obstacle | undefined): string {
  return outcome instanceof Obstacle ? ` It is not fixed, because ${outcome.reason}.` : "";
}
