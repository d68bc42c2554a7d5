// Each fix and suggestion in a file by itself, as a reviewer would see it.
import ts from "typescript";
import { applyEdit } from "../support/edit.js";
import { suggestionsIn } from "./suggestions.js";

/** By TypeScript's parser, so that the plugin does not measure itself. Tokens that touch the range count too. */
function tokensIn(path, text, [start, end]) {
  const file = ts.createSourceFile(path, text, ts.ScriptTarget.Latest);
  const pending = [file];
  let count = 0;
  for (const node of pending) {
    if (node.end < start || node.pos > end || ts.isJSDoc(node)) continue;
    if (ts.isToken(node)) count++;
    else for (const child of node.getChildren(file)) pending.push(child);
  }
  return count;
}

function linesAround(text, [start, end]) {
  const lineEnd = text.indexOf("\n", end);
  return text.slice(text.lastIndexOf("\n", start - 1) + 1, lineEnd < 0 ? undefined : lineEnd);
}

export function offersIn({ path, text, messages }) {
  const offers = new Map();
  for (const message of messages) {
    const fixes = message.fix ? [{ messageId: "fix", fix: message.fix }] : [];
    for (const { messageId, fix } of [...fixes, ...suggestionsIn([message])]) {
      const key = JSON.stringify(fix);
      if (offers.has(key)) continue;
      const output = applyEdit(text, fix);
      const written = [fix.range[0], fix.range[0] + fix.text.length];
      offers.set(key, {
        kind: messageId,
        line: message.line,
        addedTokens: tokensIn(path, output, written) - tokensIn(path, text, fix.range),
        before: linesAround(text, fix.range),
        after: linesAround(output, written),
      });
    }
  }
  return [...offers.values()];
}
