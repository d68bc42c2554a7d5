import { ESLintUtils } from "@typescript-eslint/utils";

/** The pages ship in the package, so the link opens offline and matches the installed version. */
const withDocs = ESLintUtils.RuleCreator((name) => new URL(`../../../docs/rules/${name}.md`, import.meta.url).href);

/** All options are flat, so a spread fills in the defaults. RuleCreator would clone them, for every rule and file. */
export const createRule: typeof withDocs = (rule) => ({
  ...withDocs(rule),
  create(context) {
    const options = [{ ...(rule.meta.defaultOptions?.[0] as object), ...(context.options[0] as object) }];
    return rule.create(context, options as unknown as typeof context.options);
  },
});
