import assert from "node:assert/strict";
import { eslint } from "./tools.js";

/** The findings that samples announce with a comment: `// fixes rule`, or `// reports rule` for one that stays. */
function announced(sources, verbs) {
  const announcement = new RegExp(`// (?:${verbs.join("|")}) ([a-z-]+)$`);
  return Object.entries(sources).flatMap(([path, text]) =>
    text.split("\n").flatMap((line, index) => {
      const rule = announcement.exec(line)?.[1];
      return rule ? [`${path}:${index + 1} tail-recursion/${rule}`] : [];
    }),
  );
}

const withoutLines = (findings) => findings.map((finding) => finding.replace(/:\d+/, "")).sort();

/** The linter reports just what the sources announce, fixes what they say it does, and the code behaves as before. */
export function expectReportsAndFixes(project, sources, observe, lint = eslint) {
  for (const [path, text] of Object.entries(sources)) project.write(path, text);
  const paths = Object.keys(sources);
  const before = observe();
  assert.deepEqual(lint(project, paths).sort(), announced(sources, ["fixes", "reports"]).sort());
  assert.deepEqual(withoutLines(lint(project, ["--fix", ...paths])), withoutLines(announced(sources, ["reports"])));
  assert.ok(
    paths.some((path) => project.read(path) !== sources[path]),
    "No file was changed.",
  );
  assert.equal(observe(), before);
}
