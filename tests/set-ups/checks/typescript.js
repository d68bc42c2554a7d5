import assert from "node:assert/strict";
import { tsconfig, typescriptEslintConfig } from "../configs.js";
import { expectReportsAndFixes } from "../expectations.js";
import { ESLINT_10, ESLINT_9 } from "../installs.js";
import { createProject } from "../project.js";
import { NEEDS_TYPES, TSX, TYPESCRIPT } from "../samples.js";
import { compiledResultsOf, eslint, resultsOf } from "../tools.js";

const typescriptProject = (install, preset, parserOptions, files) =>
  createProject(install, {
    "eslint.config.js": typescriptEslintConfig(preset, parserOptions),
    "tsconfig.json": tsconfig({ jsx: "react", jsxFactory: "h" }),
    ...files,
  });

function checkWithoutTypes(install) {
  const project = typescriptProject(install, "recommended", {}, NEEDS_TYPES);
  expectReportsAndFixes(project, { "src/main.ts": TYPESCRIPT }, () => compiledResultsOf(project, "src/main.ts"));
  // Otherwise the checks with types would pass without any.
  assert.deepEqual(eslint(project, Object.keys(NEEDS_TYPES)), []);
}

function checkWithTypes(install, projectService, compiler) {
  const project = typescriptProject(install, "stack-safe", { projectService });
  const sources = { "src/main.ts": TYPESCRIPT, ...NEEDS_TYPES };
  expectReportsAndFixes(project, sources, () => compiledResultsOf(project, "src/main.ts", compiler));
}

function checkOutsideTsconfig() {
  const parserOptions = { projectService: { allowDefaultProject: ["script.ts"] } };
  const project = typescriptProject(ESLINT_10, "recommended", parserOptions, {
    "src/empty.ts": "",
    "tsconfig.script.json": tsconfig({}, ["script.ts"]),
  });
  expectReportsAndFixes(project, { "script.ts": TYPESCRIPT }, () => {
    project.runTool("typescript/bin/tsc", ["--project", "tsconfig.script.json"]);
    return resultsOf(project, "out/script.js");
  });
}

function checkTsx(preset, parserOptions) {
  const project = typescriptProject(ESLINT_10, preset, parserOptions);
  expectReportsAndFixes(project, { "src/main.tsx": TSX }, () => compiledResultsOf(project, "src/main.tsx"));
}

export const typescriptChecks = {
  "typescript-eslint without types, ESLint 9": () => checkWithoutTypes(ESLINT_9),
  "typescript-eslint without types, ESLint 10": () => checkWithoutTypes(ESLINT_10),
  "typescript-eslint with projectService, ESLint 9": () => checkWithTypes(ESLINT_9, true),
  "typescript-eslint with projectService, ESLint 10": () => checkWithTypes(ESLINT_10, true),
  "a file outside the tsconfig": checkOutsideTsconfig,
  "TSX without types": () => checkTsx("recommended", {}),
  "TSX with projectService": () => checkTsx("stack-safe", { projectService: true }),
  "TypeScript 7 through the native back end": () =>
    checkWithTypes(ESLINT_10, { EXPERIMENTAL_backend: "tsgo" }, "@typescript/native"),
};
