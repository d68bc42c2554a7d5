// Every edit passes through here on its way to becoming a fix or a suggestion.
import type { TSESLint } from "@typescript-eslint/utils";
import type { File } from "../analysis/file.ts";
import { Obstacle, type Edit } from "../rewrites/outcome.ts";
import { keepingDirectives } from "../rewrites/text/directives.ts";

export type Suggestion<MessageId extends string> = TSESLint.SuggestionReportDescriptor<MessageId>;

export interface Fix {
  readonly fix: TSESLint.ReportFixFunction | null;
  /** The sentence that ends a message whose finding would normally have a fix. */
  readonly note: string;
}

export function fixFor(file: File, outcome: Edit | Obstacle | undefined): Fix {
  const edit = outcome && !(outcome instanceof Obstacle) ? keepingDirectives(file, outcome) : outcome;
  if (edit instanceof Obstacle) return { fix: null, note: ` It is not fixed, because ${edit.reason}.` };
  return { fix: edit ? (fixer) => fixer.replaceTextRange(edit.range, edit.text) : null, note: "" };
}

/** A list of one suggestion, or of none where there is no edit. */
export function suggestionFor<MessageId extends string>(
  file: File,
  messageId: MessageId,
  outcome: Edit | Obstacle | undefined,
  data: Record<string, string> = {},
): Suggestion<MessageId>[] {
  const { fix } = fixFor(file, outcome);
  return fix ? [{ messageId, data, fix }] : [];
}
