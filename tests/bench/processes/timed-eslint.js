import { ESLint } from "eslint";
import tseslint from "typescript-eslint";
import { importPlugin } from "../../real-code/built-plugin.js";

// ESLint's timers read this clock. The thread's CPU time leaves out the other work on the machine.
const clock = (since = [0, 0]) => {
  // On Linux this brings the thread's count up to date.
  process.cpuUsage();
  const { user, system } = process.threadCpuUsage();
  return [0, (user + system) * 1000 - since[1]];
};
process.hrtime = Object.assign(clock, { bigint: process.hrtime.bigint });

async function configOf({ rules, pluginPath, peerPath }) {
  if (rules === "none") return {};
  if (rules === "peer") {
    return { plugins: { unicorn: await importPlugin(peerPath) }, rules: { "unicorn/no-useless-recursion": "error" } };
  }
  const { configs } = await importPlugin(pluginPath);
  return configs[rules] ?? { plugins: configs.recommended.plugins, rules: { [`tail-recursion/${rules}`]: "error" } };
}

/**
 * Makes a function that lints a text and adds ESLint's own timings to `totals`.
 * `rules` is "none", "peer", a preset or one rule, and `ruleMs` is the time of those rules only.
 */
export async function timedEslint(job, cwd, sourceType = "module") {
  const { typed, withTypeChecked, fix = false } = job;
  const config = await configOf(job);
  const parserOptions = typed ? { projectService: true, tsconfigRootDir: cwd } : { tsconfigRootDir: cwd };
  const overrideConfig = [
    { languageOptions: { sourceType } },
    ...(withTypeChecked ? tseslint.configs.recommendedTypeChecked : []),
    { files: ["**/*.ts"], languageOptions: { parser: tseslint.parser, parserOptions } },
    config,
  ];
  const options = { cwd, overrideConfigFile: true, overrideConfig, allowInlineConfig: false, stats: true, fix };
  const eslint = new ESLint(options);

  return async (filePath, text, totals = { ruleMs: 0, parseMs: 0, reports: 0 }) => {
    const [{ messages, stats }] = await eslint.lintText(text, { filePath });
    const problem = messages.find(({ ruleId }) => !ruleId);
    if (problem) throw new Error(`${filePath}: ${problem.message}`);
    const isTimed = (ruleId) => ruleId in (config.rules ?? {});
    for (const { parse, rules = {} } of stats.times.passes) {
      totals.parseMs += parse.total;
      for (const [ruleId, { total }] of Object.entries(rules)) if (isTimed(ruleId)) totals.ruleMs += total;
    }
    totals.reports += messages.filter(({ ruleId }) => isTimed(ruleId)).length;
    return totals;
  };
}
