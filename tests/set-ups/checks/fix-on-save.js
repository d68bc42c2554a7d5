import assert from "node:assert/strict";
import { eslintConfig, tsconfig, typescriptEslintConfig } from "../configs.js";
import { openEditor } from "../editor.js";
import { declarationsOf } from "../examples.js";
import { halfTyped } from "../half-typed.js";
import { ESLINT_10 } from "../installs.js";
import { createProject } from "../project.js";
import { CARELESS, JAVASCRIPT, TYPESCRIPT } from "../samples.js";

async function check(config, path, samples) {
  const project = createProject(ESLINT_10, { "eslint.config.js": config, "tsconfig.json": tsconfig(), [path]: "" });
  const save = openEditor(project);
  const texts = samples.flatMap(declarationsOf).flatMap((declaration) => [...halfTyped(declaration)]);
  let parsed = 0;
  let fixed = 0;
  for (const text of texts) {
    const { output, messages } = await save(path, text).catch((error) => assert.fail(`${text}\n${error.stack}`));
    const syntaxError = messages.find(({ fatal }) => fatal);
    if (!syntaxError) parsed += 1;
    if (output === text) continue;
    fixed += 1;
    assert.ok(!syntaxError, `${text}\nwas fixed to\n${output}\n${syntaxError?.message}`);
  }
  assert.ok(fixed > 0, "Nothing was fixed.");
  return `${texts.length} texts, ${parsed} parse, ${fixed} fixed`;
}

// The parser otherwise takes a CI job for a single run, and keeps no program up to date as it does in an editor.
const WITH_TYPES = { projectService: true, disallowAutomaticSingleRunInference: true };

export const fixOnSaveChecks = {
  "fix on save, half-typed JavaScript": () => check(eslintConfig("stack-safe"), "src/main.js", [JAVASCRIPT, CARELESS]),
  "fix on save, half-typed TypeScript": () =>
    check(typescriptEslintConfig("recommended", {}), "src/main.ts", [TYPESCRIPT]),
  "fix on save, half-typed TypeScript with projectService": () =>
    check(typescriptEslintConfig("stack-safe", WITH_TYPES), "src/main.ts", [TYPESCRIPT]),
};
