import { createRequire } from "node:module";
import type { ESLint, Linter, Rule } from "eslint";
import noInfiniteRecursion from "./rules/no-infinite-recursion.ts";

const rules = {
  "no-infinite-recursion": noInfiniteRecursion,
};

type RuleName = keyof typeof rules;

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
    "no-infinite-recursion": "error",
  }),
  "stack-safe": preset("stack-safe", {
    "no-infinite-recursion": "error",
  }),
};

export default plugin;
export { plugin as "module.exports" };
