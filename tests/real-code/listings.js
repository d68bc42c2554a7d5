// The files for a person to read. An entry that is the same with and without types is listed once.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CACHE } from "./install.js";

const DIRECTORY = join(CACHE, "real-code");

function titleOf({ id, kind, isAsync, isGenerator, isOverridable }) {
  const traits = [kind, isAsync && "async", isGenerator && "generator", isOverridable && "overridable"];
  return `${id} (${traits.filter(Boolean).join(", ")})`;
}

function rewriteEntry(fn, { fixed, suggested }) {
  const section = (title, code, { run }) =>
    code ? `\n--- ${title}${run && !run.includes(fn.id) ? ", not run by the workload" : ""}\n${code}` : "";
  const rewrites = section("fixed", fn.fixedCode, fixed) + section("suggested", fn.suggestedCode, suggested);
  return `${titleOf(fn)}\n${fn.code}${rewrites}`;
}

const isRewritten = (fn) => fn.isLoop || fn.hasSuggestion;

const LISTINGS = {
  "reports.txt": ({ reports }) =>
    reports.map(({ place, ruleId, message, code }) => `${place} ${ruleId}\n${message}\n${code}`),
  "rewrites.txt": (pass) =>
    pass.functions.filter((fn) => fn.fixedCode ?? fn.suggestedCode).map((fn) => rewriteEntry(fn, pass)),
  "declined.txt": ({ functions }) =>
    functions.filter((fn) => !isRewritten(fn)).map((fn) => `${titleOf(fn)}\nReason: ${fn.reason}\n${fn.code}`),
};

export function writeListings(passes) {
  mkdirSync(DIRECTORY, { recursive: true });
  for (const [name, entriesOf] of Object.entries(LISTINGS)) {
    const modesByEntry = new Map();
    for (const pass of passes) {
      for (const entry of entriesOf(pass)) modesByEntry.set(entry, [...(modesByEntry.get(entry) ?? []), pass.mode]);
    }
    const entries = [...modesByEntry].map(([entry, modes]) => `=== [${[...new Set(modes)].join(", ")}] ${entry}\n`);
    writeFileSync(join(DIRECTORY, name), entries.join("\n"));
    console.log(`Wrote ${entries.length} entries to ${join(DIRECTORY, name)}`);
  }
}
