// Adds up the results of batches, and words them.
import { FORMS } from "./forms.js";

const countOf = (items, wanted) => items.filter((item) => item === wanted).length;

export function summarise(results) {
  const sum = (key) => results.reduce((total, result) => total + result[key], 0);
  const all = (key) => results.flatMap((result) => result[key]);
  const kinds = new Map();
  for (const fault of all("faults").sort((a, b) => a.original.length - b.original.length)) {
    if (!kinds.has(fault.kind)) kinds.set(fault.kind, { smallest: fault, numbers: new Set() });
    kinds.get(fault.kind).numbers.add(fault.number);
  }
  const used = all("forms");
  return {
    programs: sum("programs"),
    versions: sum("versions"),
    runOnBun: sum("runOnBun"),
    dropped: all("dropped"),
    forms: Object.fromEntries(FORMS.map((form) => [form, countOf(used, form)])),
    faults: [...kinds.values()].sort((a, b) => b.numbers.size - a.numbers.size),
  };
}

export function describeFault({ smallest: { kind, number, how, original, rewritten, detail }, numbers }) {
  return [
    `=== ${numbers.size} × ${kind}`,
    `programs ${[...numbers].slice(0, 12).join(", ")}`,
    `--- program ${number}`,
    original.trimEnd(),
    `--- ${how}`,
    rewritten.trimEnd(),
    "--- fault",
    `${detail.slice(0, 1500)}\n`,
  ].join("\n");
}

export function describeCounts({ programs, versions, runOnBun, dropped, forms, faults }) {
  const reasons = [...new Set(dropped)].map((code) => `${code} × ${countOf(dropped, code)}`);
  return [
    `${programs} programs, ${versions} rewritten versions, ${runOnBun} run on Bun`,
    `${dropped.length} more did not compile, and were dropped: ${reasons.join(", ")}`,
    "Programs rewritten, by form:",
    ...Object.entries(forms).map(([form, count]) => `${String(count).padStart(8)}  ${form}`),
    `${faults.length} kinds of fault`,
    ...faults.map(({ smallest, numbers }) => `${String(numbers.size).padStart(8)}  ${smallest.kind}`),
  ].join("\n");
}
