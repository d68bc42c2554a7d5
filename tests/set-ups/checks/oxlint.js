import assert from "node:assert/strict";
import { tsconfig, typescriptEslintConfig } from "../configs.js";
import { EXAMPLES } from "../examples.js";
import { expectReportsAndFixes } from "../expectations.js";
import { ESLINT_10 } from "../installs.js";
import { createProject } from "../project.js";
import { JAVASCRIPT, TYPESCRIPT } from "../samples.js";
import { compiledResultsOf, eslint, oxlint } from "../tools.js";

/** With no import or export, oxlint gives a TypeScript file no module scope. */
const SCRIPT = `function triangle(n: bigint): bigint {
  return n === 0n ? 0n : n + triangle(n - 1n); // fixes no-non-tail-recursion
}

Object.assign(globalThis, { triangle });
`;

/** One run of oxlint applies one round of fixes, and does not report on the fixed code. */
function oxlintUntilFixed(project, args) {
  if (!args.includes("--fix")) return oxlint(project, args);
  for (let round = 0; round < 3; round += 1) oxlint(project, args);
  return oxlint(
    project,
    args.filter((arg) => arg !== "--fix"),
  );
}

function oxlintProject(preset, files) {
  const project = createProject(ESLINT_10, files);
  project.write(".oxlintrc.json", {
    jsPlugins: ["eslint-plugin-tail-recursion"],
    categories: { correctness: "off" },
    rules: project.require("eslint-plugin-tail-recursion").configs[preset].rules,
  });
  return project;
}

function check(preset, sources) {
  const project = oxlintProject(preset, { "tsconfig.json": tsconfig({ allowJs: true }) });
  const [main] = Object.keys(sources);
  expectReportsAndFixes(project, sources, () => compiledResultsOf(project, main), oxlintUntilFixed);
}

/** oxlint's tree differs in details, such as `null` for a missing part, and none of them may change a fix. */
function checkAgainstEslint() {
  const preset = "stack-safe";
  const [byOxlint, byEslint] = [oxlintUntilFixed, eslint].map((lint) => {
    const project = oxlintProject(preset, { ...EXAMPLES, "eslint.config.js": typescriptEslintConfig(preset, {}) });
    const findings = lint(project, ["src"]).sort();
    lint(project, ["--fix", "src"]);
    return { findings, texts: Object.keys(EXAMPLES).map(project.read) };
  });
  assert.notDeepEqual(byEslint.texts, Object.values(EXAMPLES));
  assert.deepEqual(byOxlint, byEslint);
  return `${byEslint.texts.length} files, ${byEslint.findings.length} findings`;
}

export const oxlintChecks = {
  "oxlint, JavaScript": () => check("recommended", { "src/main.js": JAVASCRIPT }),
  "oxlint, TypeScript": () => check("stack-safe", { "src/main.ts": TYPESCRIPT, "src/script.ts": SCRIPT }),
  "oxlint reports and fixes as ESLint does": checkAgainstEslint,
};
