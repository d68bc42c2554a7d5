// The files for a person to read. An entry that is the same with and without types is listed once.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CACHE } from "./install.js";

const DIRECTORY = join(CACHE, "real-code");

function titleOf({ id, kind, isAsync, isGenerator, isOverridable }) {
  const traits = [kind, isAsync && "async", isGenerator && "generator", isOverridable && "overridable"];
  return `${id} (${traits.filter(Boolean).join(", ")})`;
}

const offerEntry = ({ place, kind, addedTokens, before, after }) =>
  `${place} (${kind}, ${addedTokens} tokens more)\n${before}\n--- becomes\n${after}`;

const LISTINGS = {
  "reports.txt": ({ reports }) =>
    reports.map(({ place, ruleId, message, code }) => `${place} ${ruleId}\n${message}\n${code}`),
  "fixes.txt": ({ offers }) => offers.filter(({ kind }) => kind === "fix").map(offerEntry),
  "suggestions.txt": ({ offers }) => offers.filter(({ kind }) => kind !== "fix").map(offerEntry),
  "declined.txt": ({ functions }) =>
    functions
      .filter((fn) => !fn.isLoop && !fn.isBounded)
      .map((fn) => `${titleOf(fn)}\nReason: ${fn.reason}\n${fn.code}`),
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
