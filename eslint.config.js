import js from "@eslint/js";
import eslintPlugin from "eslint-plugin-eslint-plugin";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";
import tailRecursion from "./dist/plugin.js";

export default defineConfig(
  globalIgnores(["dist", "coverage", ".cache"]),
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ["index.ts", "{compiler,rules}/**/*.ts"],
    extends: [tseslint.configs.strictTypeChecked, tailRecursion.configs["stack-safe"]],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/explicit-module-boundary-types": "error" },
  },
  {
    // It imitates built-ins, and adds a private field to functions.
    files: ["compiler/runtime/*.ts"],
    rules: {
      "@typescript-eslint/no-extraneous-class": "off",
      "@typescript-eslint/no-unsafe-class-instance-assignment": "off",
      "@typescript-eslint/unbound-method": "off",
    },
  },
  {
    files: ["rules/*.ts"],
    extends: [eslintPlugin.configs.recommended],
    // It cannot follow a message id into `suggestionFor`.
    rules: { "eslint-plugin/no-unused-message-ids": "off" },
  },
);
