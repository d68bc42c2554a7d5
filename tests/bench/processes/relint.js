import { copyPath, packageNamed } from "../../real-code/corpus.js";
import { medianOf } from "../figures.js";
import { job, printSample } from "./job.js";
import { timedEslint } from "./timed-eslint.js";

const { path, text, warmUpText = text, warmUps, repeats } = job;
const entry = packageNamed(job.package);
const lint = await timedEslint(job, entry ? copyPath(entry) : process.cwd(), entry?.sourceType);
// Each text differs, as after a keystroke, so that no parser can answer from its cache.
for (let edit = 0; edit < warmUps; edit++) await lint(path, `${warmUpText}\n// ${edit}`);
const samples = [];
for (let edit = 0; edit < repeats; edit++) samples.push(await lint(path, `${text}\n/* ${edit} */`));
printSample({ ...samples[0], ruleMs: medianOf(samples, "ruleMs"), parseMs: medianOf(samples, "parseMs") });
