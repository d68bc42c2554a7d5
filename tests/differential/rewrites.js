// The versions of programs that `--fix` and the exact suggestions give.
import { applyEdit } from "../support/edit.js";
import { formOf } from "./forms.js";

/** As many as ESLint makes. */
const MOST_PASSES = 10;

/** One pass of `--fix`: the earliest fixes that do not touch each other. */
function fixedOnce(version, messages) {
  const chosen = [];
  for (const message of messages.toSorted(
    (a, b) => a.fix.range[0] - b.fix.range[0] || a.fix.range[1] - b.fix.range[1],
  )) {
    if (message.fix.range[0] > (chosen.at(-1)?.fix.range[1] ?? -1)) chosen.push(message);
  }
  return {
    ...version,
    code: chosen.reduceRight((code, { fix }) => applyEdit(code, fix), version.code),
    forms: [
      ...version.forms,
      ...chosen.map(({ messageId, fix }) => formOf(messageId, version.code, applyEdit(version.code, fix))),
    ],
  };
}

function suggested({ program, code }, messages) {
  return messages
    .flatMap(({ suggestions = [] }) => suggestions)
    .filter(({ messageId }) => messageId === "accumulator" || messageId === "loop")
    .map(({ messageId, fix }) => ({
      program,
      code: applyEdit(code, fix),
      forms: [formOf(messageId, code, applyEdit(code, fix))],
      route: "suggestion",
    }));
}

/** Each version has the `messages` that are left on it. One that still has a fix after the last pass is `isUnsettled`. */
export function rewritesOf(originals, lint) {
  const finished = [];
  let versions = lint(originals).flatMap((messages, index) => [
    ...["recommended", "stack-safe"].map((route) => ({ ...originals[index], route })),
    ...suggested(originals[index], messages),
  ]);
  for (let pass = 0; versions.length > 0; pass++) {
    versions = lint(versions).flatMap((all, index) => {
      const version = versions[index];
      const messages = all.filter(({ fatal, ruleId }) => fatal || ruleId.startsWith(`${version.route}/`));
      const fixable = messages.filter(({ fix }) => fix);
      if (fixable.length > 0 && pass < MOST_PASSES) return [fixedOnce(version, fixable)];
      finished.push({ ...version, messages, isUnsettled: fixable.length > 0 });
      return [];
    });
  }
  return finished;
}
