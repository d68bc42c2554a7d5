import { resolve } from "node:path";
import parser from "@typescript-eslint/parser";
import { Linter } from "eslint";
import plugin from "../../index.ts";
import { typedParser } from "./typescript.js";

const linter = new Linter();

/** JavaScript without types goes through ESLint's default parser, as it does for users. */
function configOf({
  filename,
  preset = "recommended",
  typed = false,
  rules = {},
  coreRules,
  settings,
  languageOptions,
  linterOptions = {},
}) {
  const language = typed ? { parser: typedParser } : /\.tsx?$/.test(filename) ? { parser } : {};
  return [
    plugin.configs[preset],
    {
      files: ["**/*.{js,cjs,jsx,ts,tsx,astro,vue}"],
      languageOptions: { ...language, ...languageOptions },
      linterOptions,
      settings: settings ? { "tail-recursion": settings } : {},
      rules: {
        ...coreRules,
        ...Object.fromEntries(Object.entries(rules).map(([name, entry]) => [`tail-recursion/${name}`, entry])),
      },
    },
  ];
}

export function lint(code, { filename = "sample.ts", ...options } = {}) {
  return linter.verify(code, configOf({ filename, ...options }), resolve(filename));
}

export function fix(code, { filename = "sample.ts", ...options } = {}) {
  return linter.verifyAndFix(code, configOf({ filename, ...options }), { filename: resolve(filename) });
}

/** The rule of each report, or the text of a parse error. */
export const rulesFor = (code, options) =>
  lint(code, options).map(({ ruleId, message }) => ruleId?.split("/")[1] ?? message);
