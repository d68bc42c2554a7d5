import parser from "@typescript-eslint/parser";
import { Linter } from "eslint";
import { importPlugin } from "./built-plugin.js";
import { censusRule } from "./census.js";
import { copyPath } from "./corpus.js";
import { applySuggestion, suggestionsIn } from "./suggestions.js";

function languageOf({ compilerOptions, sourceType = "module" }, project) {
  if (!compilerOptions) return { sourceType };
  if (!project) return { parser };
  const parseForESLint = (text, options) =>
    parser.parseForESLint(text, { ...options, programs: [project.programFor(options.filePath, text)] });
  return { parser: { meta: { name: "typed-in-memory" }, parseForESLint } };
}

/**
 * Runs `stack-safe` on the files of a package, with types if there is a project. Each step gives a version of a
 * file, `{ path, text, messages, functions }`, and throws if a rule crashes or a rewrite is broken or never ends.
 */
export async function createPackageLinter(pluginPath, entry, project) {
  let functions;
  const census = await censusRule(pluginPath, (found) => (functions = found));
  const linter = new Linter({ cwd: copyPath(entry) });
  const config = [
    (await importPlugin(pluginPath)).configs["stack-safe"],
    {
      files: ["**/*.{js,mjs,ts}"],
      languageOptions: languageOf(entry, project),
      plugins: { census: { rules: { functions: census } } },
      rules: { "census/functions": "error" },
    },
  ];
  // The packages' own comments name rules that are not loaded here.
  const optionsFor = (filename) => ({ filename, allowInlineConfig: false });

  function versionOf(path, text, messages) {
    const problem = messages.find(({ ruleId }) => !ruleId);
    if (problem) throw new Error(`${problem.message}, at: ${text.split("\n")[problem.line - 1]}`);
    return { path, text, messages, functions };
  }

  const lint = (path, text) => versionOf(path, text, linter.verify(text, config, optionsFor(path)));

  function fix(version) {
    const { path, text } = version;
    if (!version.messages.some((message) => message.fix)) return version;
    const { output, messages } = linter.verifyAndFix(text, config, optionsFor(path));
    const unsettled = messages.find((message) => message.fix);
    if (unsettled) throw new Error(`The fix does not settle: ${unsettled.message}`);
    return versionOf(path, output, messages);
  }

  /** One at a time, as in an editor. */
  function acceptSuggestions(start, kinds) {
    let version = start;
    for (let accepted = 0; accepted <= start.messages.length; accepted++) {
      const [suggestion] = suggestionsIn(version.messages, kinds);
      if (!suggestion) return version;
      version = lint(version.path, applySuggestion(version.text, suggestion));
    }
    throw new Error("The suggestions do not settle");
  }

  return { lint, fix, acceptSuggestions };
}
