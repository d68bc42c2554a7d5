import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import ts from "typescript";
import { copyPath } from "./corpus.js";

/** Makes each of the functions note that it ran. Unlike V8's coverage, this needs no map back through TypeScript. */
function withProbes({ text, functions }, probes) {
  const insertions = probes.flatMap(({ key, id }) => {
    const { start, expression } = functions.find((candidate) => candidate.key === key).body;
    const probe = `globalThis.functionsRun.add(${JSON.stringify(id)})`;
    if (!expression) return [[start, `;${probe};`]];
    return [
      [expression[0], `(${probe}, `],
      [expression[1], ")"],
    ];
  });
  return insertions
    .sort(([a], [b]) => b - a)
    .reduce((result, [at, insertion]) => result.slice(0, at) + insertion + result.slice(at), text);
}

const transpiled = new Map();

function toJavaScript(text, { target, module }) {
  if (!transpiled.has(text)) {
    transpiled.set(text, ts.transpileModule(text, { compilerOptions: { target, module } }).outputText);
  }
  return transpiled.get(text);
}

/** Writes these versions of a package's files as JavaScript, with probes in the given functions. */
export function writeRunnableCopy(entry, copy, versions, probes) {
  const directory = copyPath(entry, copy);
  rmSync(directory, { recursive: true, force: true });
  cpSync(copyPath(entry), directory, { recursive: true });
  for (const version of versions) {
    const path = join(directory, relative(copyPath(entry), version.path));
    const ownProbes = probes.filter((probe) => probe.path === version.path);
    const text = withProbes(version, ownProbes);
    if (!entry.compilerOptions) {
      writeFileSync(path, text);
      continue;
    }
    // Compile errors give lines of this text.
    writeFileSync(path, version.text);
    writeFileSync(path.replace(/\.ts$/, ".js"), toJavaScript(text, entry.compilerOptions));
  }
  return directory;
}
