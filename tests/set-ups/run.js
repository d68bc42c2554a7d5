// Usage: node tests/set-ups/run.js [name…], which runs the checks whose names contain one of the given words.
import { bundlerChecks } from "./checks/bundlers.js";
import { eslintChecks } from "./checks/eslint.js";
import { fixOnSaveChecks } from "./checks/fix-on-save.js";
import { otherFixerChecks } from "./checks/other-fixers.js";
import { oxlintChecks } from "./checks/oxlint.js";
import { packagingChecks } from "./checks/packaging.js";
import { typescriptChecks } from "./checks/typescript.js";
import { vueChecks } from "./checks/vue.js";

const checks = Object.entries({
  ...packagingChecks,
  ...eslintChecks,
  ...typescriptChecks,
  ...vueChecks,
  ...oxlintChecks,
  ...fixOnSaveChecks,
  ...otherFixerChecks,
  ...bundlerChecks,
});

const words = process.argv.slice(2);
const matches = (name, word) => name.toLowerCase().includes(word.toLowerCase());
const unknown = words.find((word) => !checks.some(([name]) => matches(name, word)));
if (unknown !== undefined) {
  console.error(`No check is named "${unknown}". There are:\n${checks.map(([name]) => `  ${name}`).join("\n")}`);
  process.exit(2);
}

const chosen = checks.filter(([name]) => words.length === 0 || words.some((word) => matches(name, word)));
let failed = 0;
for (const [name, check] of chosen) {
  try {
    const figures = await check();
    console.log(`ok    ${name}${figures ? ` (${figures})` : ""}`);
  } catch (error) {
    failed += 1;
    console.log(`FAIL  ${name}\n${error.message.replace(/^/gm, "      ")}`);
  }
}
console.log(`${chosen.length - failed} passed, ${failed} failed`);
process.exitCode = failed === 0 ? 0 : 1;
