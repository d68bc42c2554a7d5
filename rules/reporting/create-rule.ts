import { ESLintUtils } from "@typescript-eslint/utils";

/** The pages ship in the package, so the link opens offline and matches the installed version. */
export const createRule = ESLintUtils.RuleCreator(
  (name) => new URL(`../../../docs/rules/${name}.md`, import.meta.url).href,
);
