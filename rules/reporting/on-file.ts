// Shares one analysis of a file among the rules that run on it.
import type { TSESLint } from "@typescript-eslint/utils";
import { cached, clearCaches } from "../analysis/cache.ts";
import { fileOf, type AnyContext, type File } from "../analysis/file.ts";

const sharedFile = cached((_source: File["source"], context: AnyContext) => fileOf(context));

/** The listeners of a rule that checks the file as a whole. */
export function onFile(context: AnyContext, check: (file: File) => void): TSESLint.RuleListener {
  // ESLint creates all rules for a file before it runs any, so this drops only what is known of the last one.
  clearCaches();
  return {
    // By now other rules have inferred most of the types that this one needs.
    "Program:exit"(): void {
      check(sharedFile(context.sourceCode, context));
    },
  };
}
