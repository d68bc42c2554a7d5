// The command lines that a user runs. A linter's finding is written "file:line rule".
import { relative } from "node:path";

const CLEAN_OR_FINDINGS = [0, 1];

export function eslint(project, args) {
  const report = project.runTool("eslint/bin/eslint.js", ["--format", "json", ...args], CLEAN_OR_FINDINGS);
  return JSON.parse(report).flatMap(({ filePath, messages }) =>
    messages.map(
      ({ line, ruleId, message }) => `${relative(project.directory, filePath)}:${line} ${ruleId ?? message}`,
    ),
  );
}

export function oxlint(project, args) {
  const report = project.runTool("oxlint/bin/oxlint", ["--format", "json", ...args], CLEAN_OR_FINDINGS);
  return JSON.parse(report).diagnostics.map(
    ({ filename, labels, code, message }) =>
      `${filename}:${labels[0]?.span.line} ${code?.replace(/\((.*)\)/, "/$1") ?? message}`,
  );
}

/** The `results` that a module exports, as text in which no two numbers look alike. */
export const resultsOf = (project, path) =>
  project.runModule(`import { results } from "./${path}";
    console.dir(results, { depth: null, maxArrayLength: null, maxStringLength: null });`);

/** Compiles the project, which fails on any type error, and runs what became of one source file. */
export function compiledResultsOf(project, source, compiler = "typescript") {
  project.runTool(`${compiler}/bin/tsc`, []);
  return resultsOf(project, `out/${source.replace(/\.\w+$/, ".js")}`);
}
