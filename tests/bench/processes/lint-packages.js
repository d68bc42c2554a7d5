import { copyPath, countLines, packageNamed, readSources } from "../../real-code/corpus.js";
import { job, printSample } from "./job.js";
import { timedEslint } from "./timed-eslint.js";

const totals = { ruleMs: 0, parseMs: 0, reports: 0, lines: 0 };
for (const entry of job.packages.map(packageNamed)) {
  const lint = await timedEslint(job, copyPath(entry), entry.sourceType);
  const sources = readSources(entry);
  for (let copy = 0; copy < (job.copies ?? 1); copy++) {
    for (const [path, text] of sources) await lint(path, text, totals);
    totals.lines += countLines(sources.values());
  }
}
printSample({ ...totals, peakMb: process.resourceUsage().maxRSS / 1024 });
