import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import type { ESLintUtils } from "@typescript-eslint/utils";

const require = createRequire(import.meta.url);
// An `import` of this CommonJS package would have Node scan its files for export names.
const { RuleCreator } = require("@typescript-eslint/utils/eslint-utils") as typeof ESLintUtils;
const manifest = pathToFileURL(require.resolve("eslint-plugin-tail-recursion/package.json"));

/** The pages ship in the package, so the link opens offline and matches the installed version. */
const withDocs = RuleCreator((name) => new URL(`docs/rules/${name}.md`, manifest).href);

/** All options are flat, so a spread fills in the defaults. RuleCreator's clones of them take 8% of the rule time. */
export const createRule: typeof withDocs = (rule) => ({
  ...withDocs(rule),
  create(context) {
    const defaults = rule.meta.defaultOptions?.[0] as object | undefined;
    const options = defaults ? [{ ...defaults, ...(context.options[0] as object) }] : [];
    return rule.create(context, options as unknown as typeof context.options);
  },
});
