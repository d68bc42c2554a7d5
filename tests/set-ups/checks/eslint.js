// Each version of ESLint with its default parser, and each kind of config file.
import { eslintConfig, tsconfig } from "../configs.js";
import { expectReportsAndFixes } from "../expectations.js";
import { ESLINT_10, ESLINT_9, OLDEST_ESLINT } from "../installs.js";
import { createProject } from "../project.js";
import { JAVASCRIPT, JSX } from "../samples.js";
import { compiledResultsOf, resultsOf } from "../tools.js";

const COMMONJS_CONFIG = `const tailRecursion = require("eslint-plugin-tail-recursion");
module.exports = [tailRecursion.configs["stack-safe"]];
`;

const TYPESCRIPT_CONFIG = `import tailRecursion from "eslint-plugin-tail-recursion";
import { defineConfig } from "eslint/config";

// @ts-expect-error A misspelt preset is an error, so the plugin's type is not \`any\`.
void tailRecursion.configs.recomended;

export default defineConfig(
  tailRecursion.configs.recommended,
  { files: ["src/**"], extends: [tailRecursion.configs["stack-safe"]] },
  { plugins: { "tail-recursion": tailRecursion }, extends: ["tail-recursion/recommended"] },
);
`;

function checkJavaScript(project) {
  expectReportsAndFixes(project, { "src/main.js": JAVASCRIPT }, () => resultsOf(project, "src/main.js"));
}

function checkTypeScriptConfig(install) {
  const project = createProject(install, {
    "eslint.config.ts": TYPESCRIPT_CONFIG,
    "tsconfig.json": tsconfig({ noEmit: true, skipLibCheck: false, lib: ["es2023", "dom"] }, ["eslint.config.ts"]),
  });
  project.runTool("typescript/bin/tsc", []);
  checkJavaScript(project);
}

function checkJsx(install) {
  const entry = '{ files: ["**/*.jsx"], languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } } }';
  const project = createProject(install, {
    "eslint.config.js": eslintConfig("stack-safe", entry),
    "tsconfig.json": tsconfig({ allowJs: true, jsx: "react", jsxFactory: "h" }),
  });
  expectReportsAndFixes(project, { "src/main.jsx": JSX }, () => compiledResultsOf(project, "src/main.jsx"));
}

export const eslintChecks = {};

for (const install of [OLDEST_ESLINT, ESLINT_9, ESLINT_10]) {
  const name = `ESLint ${install.eslintVersion}`;
  eslintChecks[`${name}, eslint.config.js`] = () =>
    checkJavaScript(createProject(install, { "eslint.config.js": eslintConfig("recommended") }));
  eslintChecks[`${name}, eslint.config.cjs`] = () =>
    checkJavaScript(createProject(install, { "eslint.config.cjs": COMMONJS_CONFIG }));
  // `defineConfig` came with ESLint 9.22.
  if (install === OLDEST_ESLINT) continue;
  eslintChecks[`${name}, eslint.config.ts with defineConfig`] = () => checkTypeScriptConfig(install);
  eslintChecks[`${name}, JSX`] = () => checkJsx(install);
}
