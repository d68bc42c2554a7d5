import assert from "node:assert/strict";
import { format } from "prettier";
import { eslintConfig, typescriptEslintConfig } from "../configs.js";
import { openEditor } from "../editor.js";
import { EXAMPLES } from "../examples.js";
import { ESLINT_10 } from "../installs.js";
import { createProject } from "../project.js";
import { CARELESS } from "../samples.js";
import { resultsOf } from "../tools.js";

async function checkCoreFixers(preset) {
  const project = createProject(ESLINT_10, { "eslint.config.js": eslintConfig(preset), "main.js": CARELESS });
  const before = resultsOf(project, "main.js");
  const save = openEditor(project, { rules: { curly: "error", "prefer-const": "error" } });
  const { output, messages } = await save("main.js", CARELESS);
  assert.deepEqual(messages, []);
  assert.match(output, preset === "stack-safe" ? /while \(|for \(/ : /fact(From|With)/);
  project.write("main.js", output);
  assert.equal(resultsOf(project, "main.js"), before);
}

async function checkPrettier(preset) {
  const save = openEditor(createProject(ESLINT_10, { "eslint.config.js": typescriptEslintConfig(preset, {}) }));
  const figures = [];
  for (const printWidth of [80, 120]) {
    let fixed = 0;
    let alreadyFormatted = 0;
    for (const [filepath, code] of Object.entries(EXAMPLES)) {
      const options = { filepath, printWidth };
      const original = await format(code, options);
      const { output } = await save(filepath, original);
      if (output === original) continue;
      const formatted = await format(output, options);
      assert.equal((await save(filepath, formatted)).output, formatted);
      assert.equal(await format(formatted, options), formatted);
      fixed += 1;
      if (formatted === output) alreadyFormatted += 1;
    }
    assert.ok(fixed > 0, "Nothing was fixed.");
    figures.push(`${alreadyFormatted} of ${fixed} at ${printWidth} columns`);
  }
  return `fixes that need no formatting: ${figures.join(", ")}`;
}

export const otherFixerChecks = {};

for (const preset of ["recommended", "stack-safe"]) {
  otherFixerChecks[`fix on save with prefer-const and curly, ${preset}`] = () => checkCoreFixers(preset);
  otherFixerChecks[`fix on save with prettier, ${preset}`] = () => checkPrettier(preset);
}
