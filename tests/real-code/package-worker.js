// Checks one package, in a thread of its own because the compiler needs a larger heap than Node's default.
import { relative } from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import { copyPath, countLines, packageNamed, readSources } from "./corpus.js";
import { offersIn } from "./offers.js";
import { outcomesIn } from "./outcomes.js";
import { createPackageLinter } from "./package-linter.js";
import { Project } from "./project.js";
import { writeRunnableCopy } from "./runnable-copy.js";
import { SUGGESTIONS } from "./suggestions.js";
import { differencesBetween, runWorkload } from "./workload.js";

const { name, pluginPath, isQuick } = workerData;
const entry = packageNamed(name);
const sources = readSources(entry);
const project = entry.compilerOptions && new Project(entry);
const failures = [];

const STAGES = { fixed: (fn) => fn.isFixed, suggested: (fn) => fn.isChanged };
// Each accepted suggestion takes a new program, and the copy without types has the limits already.
const ACCEPTED = { untyped: SUGGESTIONS, typed: SUGGESTIONS.filter((kind) => kind !== "inexactLimit") };
const shortPath = (path) => `${name}/${relative(copyPath(entry), path)}`;

function reportsIn({ path, text, messages }) {
  const lines = text.split("\n");
  return messages.map(({ ruleId, line, message }) => ({
    ruleId,
    message,
    place: `${shortPath(path)}:${line}`,
    code: lines.slice(Math.max(0, line - 4), line + 2).join("\n"),
  }));
}

async function rewriteAll(mode) {
  const linter = await createPackageLinter(pluginPath, entry, mode === "typed" ? project : undefined);
  const files = [];
  for (const [path, text] of sources) {
    // The steps that work still count, so that one fault does not hide the others.
    const file = { outcomes: [] };
    try {
      file.original = file.fixed = file.suggested = linter.lint(path, text);
      file.fixed = file.suggested = linter.fix(file.original);
      file.outcomes = outcomesIn(file);
      if (!isQuick) file.suggested = linter.acceptSuggestions(file.fixed, ACCEPTED[mode]);
      file.outcomes = outcomesIn(file);
    } catch (error) {
      failures.push(`${shortPath(path)} (${mode}): ${error.stack}`);
    }
    if (file.original) files.push(file);
  }
  return files;
}

let originalResults;
const checkedCopies = new Map();

/** Compiles and runs the package with these versions of its files. Returns the rewritten functions that ran. */
function checkCopy(copy, versions, rewritten) {
  const changed = versions.filter(({ path, text }) => text !== sources.get(path));
  if (changed.length === 0) return [];
  const changes = new Map(changed.map(({ path, text }) => [path, text]));
  const contents = JSON.stringify([...changes]);
  if (checkedCopies.has(contents)) return checkedCopies.get(contents);

  for (const { path, line, message } of project?.newErrorsWith(changes) ?? []) {
    failures.push(`${shortPath(path)}:${line} (${copy}): ${message}`);
  }
  let functionsRun = [];
  try {
    const originals = [...sources].map(([path, text]) => ({ path, text }));
    originalResults ??= runWorkload(entry, writeRunnableCopy(entry, "unchanged", originals, [])).results;
    const run = runWorkload(entry, writeRunnableCopy(entry, copy, versions, rewritten));
    ({ functionsRun } = run);
    for (const difference of differencesBetween(originalResults, run.results)) {
      failures.push(`${name} (${copy}): ${difference}`);
    }
    if (functionsRun.length === 0) failures.push(`${name} (${copy}): the workload runs no rewritten function`);
  } catch (error) {
    failures.push(`${name} (${copy}): ${error.message}`);
  }
  checkedCopies.set(contents, functionsRun);
  return functionsRun;
}

async function checkMode(mode) {
  const files = await rewriteAll(mode);
  const functions = files
    .flatMap(({ outcomes }) => outcomes)
    .map((fn) => ({ ...fn, id: `${shortPath(fn.path)}:${fn.firstLine} ${fn.name}` }));
  const stages = Object.entries(STAGES).map(([stage, isRewritten]) => {
    const rewritten = functions.filter(isRewritten);
    const versions = files.map((file) => file[stage]);
    const run = isQuick ? undefined : checkCopy(`${mode}-${stage}`, versions, rewritten);
    return [stage, { rewritten: rewritten.length, run }];
  });
  return {
    name,
    mode,
    lines: countLines(sources.values()),
    reports: files.flatMap(({ original }) => reportsIn(original)),
    offers: files.flatMap(({ original }) =>
      offersIn(original).map((offer) => ({ ...offer, place: `${shortPath(original.path)}:${offer.line}` })),
    ),
    functions,
    ...Object.fromEntries(stages),
  };
}

const passes = [await checkMode("untyped")];
if (project) passes.push(await checkMode("typed"));
parentPort.postMessage({ passes, failures });
