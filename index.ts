import { createRequire } from "node:module";
import type { ESLint, Linter, Rule } from "eslint";
import enforceTailrec from "./rules/enforce-tailrec.ts";
import noInfiniteRecursion from "./rules/no-infinite-recursion.ts";
import noMutualRecursion from "./rules/no-mutual-recursion.ts";
import noNonTailRecursion from "./rules/no-non-tail-recursion.ts";
import noNonTailRecursiveType from "./rules/no-non-tail-recursive-type.ts";
import noOverridableRecursion from "./rules/no-overridable-recursion.ts";
import noRecursionOnlyParameter from "./rules/no-recursion-only-parameter.ts";
import noRecursiveTraversal from "./rules/no-recursive-traversal.ts";
import preferLoop from "./rules/prefer-loop.ts";

type RuleName =
  | "enforce-tailrec"
  | "no-infinite-recursion"
  | "no-mutual-recursion"
  | "no-non-tail-recursion"
  | "no-non-tail-recursive-type"
  | "no-overridable-recursion"
  | "no-recursion-only-parameter"
  | "no-recursive-traversal"
  | "prefer-loop";

const rules: Record<RuleName, unknown> = {
  "enforce-tailrec": enforceTailrec,
  "no-infinite-recursion": noInfiniteRecursion,
  "no-mutual-recursion": noMutualRecursion,
  "no-non-tail-recursion": noNonTailRecursion,
  "no-non-tail-recursive-type": noNonTailRecursiveType,
  "no-overridable-recursion": noOverridableRecursion,
  "no-recursion-only-parameter": noRecursionOnlyParameter,
  "no-recursive-traversal": noRecursiveTraversal,
  "prefer-loop": preferLoop,
};

/** Written with ESLint's own types, since `defineConfig` rejects those of typescript-eslint. */
interface Plugin extends ESLint.Plugin {
  meta: { name: string; version: string; namespace: string };
  rules: Record<RuleName, Rule.RuleModule>;
  configs: Record<"recommended" | "stack-safe", Linter.Config>;
}

const NAMESPACE = "tail-recursion";
const manifest = createRequire(import.meta.url)("eslint-plugin-tail-recursion/package.json") as Plugin["meta"];

const plugin = {
  meta: { name: manifest.name, version: manifest.version, namespace: NAMESPACE },
  rules,
} as unknown as Plugin;

function preset(name: string, entries: Partial<Record<RuleName, Linter.RuleEntry>>): Linter.Config {
  return {
    name: `${NAMESPACE}/${name}`,
    plugins: { [NAMESPACE]: plugin },
    rules: Object.fromEntries(Object.entries(entries).map(([rule, entry]) => [`${NAMESPACE}/${rule}`, entry])),
  };
}

plugin.configs = {
  recommended: preset("recommended", {
    "enforce-tailrec": "error",
    "no-infinite-recursion": "error",
    "no-mutual-recursion": "warn",
    "no-non-tail-recursion": "error",
    "no-non-tail-recursive-type": "warn",
    "no-overridable-recursion": "warn",
    "no-recursion-only-parameter": "warn",
    "no-recursive-traversal": "warn",
  }),
  "stack-safe": preset("stack-safe", {
    "enforce-tailrec": "error",
    "no-infinite-recursion": "error",
    "no-mutual-recursion": ["error", { allowTailCalls: false }],
    "no-non-tail-recursion": ["error", { autofix: "linear" }],
    "no-non-tail-recursive-type": "error",
    "no-overridable-recursion": "error",
    "no-recursion-only-parameter": "error",
    "no-recursive-traversal": "error",
    "prefer-loop": "error",
  }),
};

export default plugin;
export { plugin as "module.exports" };
