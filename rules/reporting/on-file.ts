// Shares one analysis of a file among the rules that run on it.
import type { TSESLint } from "@typescript-eslint/utils";
import { clearCaches } from "../analysis/cache.ts";
import { fileOf, fromContext, type AnyContext, type File } from "../analysis/file.ts";

/** ESLint creates all rules for a file, and runs them all, before it starts on the next. */
let current: { readonly file: File; readonly settings: unknown; waitingRules: number } | undefined;

/** The listeners of a rule that checks the file as a whole. */
export function onFile(context: AnyContext, check: (file: File) => void): TSESLint.RuleListener {
  const settings = fromContext(context, "settings");
  if (current?.file.source !== fromContext(context, "sourceCode") || current.settings !== settings) {
    clearCaches();
    current = { file: fileOf(context), settings, waitingRules: 0 };
  }
  const run = current;
  run.waitingRules++;
  return {
    // By now other rules have inferred most of the types that this one needs.
    "Program:exit"(): void {
      check(run.file);
      if (--run.waitingRules > 0) return;
      // A tree that is still held while the next file is parsed survives into the old generation.
      current = undefined;
      clearCaches();
    },
  };
}
