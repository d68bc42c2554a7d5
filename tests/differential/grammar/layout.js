// From lines to source text. It relies on the grammar's strings and templates having no space in them.
import { annotated, FIXED_SPACE } from "./annotations.js";

/** Stands in front of code that does not compile. */
export const EXPECT_ERROR = "⚠";

const DIRECTIVES = [
  (line, note) => `// eslint-disable-next-line @typescript-eslint/no-explicit-any -- ${note}\n${line}`,
  (line, note) => `// eslint-disable-next-line no-console -- ${note}\n${line}`,
  (line, note) => `${line} // eslint-disable-line no-console -- ${note}`,
  (line, note) => `// @ts-ignore ${note}\n${line}`,
  (line, note) => `/* istanbul ignore next -- ${note} */\n${line}`,
];

function indented(lines, unit) {
  let depth = 0;
  return lines.map((line) => {
    if (line.startsWith("}")) depth -= 1;
    const text = unit.repeat(depth) + line;
    if (line.endsWith("{")) depth += 1;
    return text;
  });
}

function commented(draw, line, nextComment) {
  const inside = line.replace(/(?<=\S) |(?<=\()/g, (gap, offset) => {
    if (!draw.chance(6)) return gap;
    const mayBreak = /[,(*?|&{]/.test(line[offset - 1]) && draw.chance(50);
    // Comments do not nest.
    if (line.lastIndexOf("/*", offset) > line.lastIndexOf("*/", offset - 2)) return gap;
    return mayBreak ? ` // ${nextComment()}\n` : ` /* ${nextComment()} */ `;
  });
  const above = draw.chance(10) ? `${/^\s*/.exec(line)[0]}// ${nextComment()}\n` : "";
  return above + inside + (draw.chance(10) ? ` // ${nextComment()}` : "");
}

export function layOut(draw, lines, dialect) {
  const { isStrict, indent, hasSemicolons, lineEnd } = dialect;
  let notes = 0;
  const finished = (code) =>
    code
      .replaceAll(EXPECT_ERROR, () => `\n// @ts-expect-error rule${++notes}.\n`)
      .replaceAll(FIXED_SPACE, " ")
      .replaceAll("\n", lineEnd);
  let text = lines.map((line) => annotated(dialect, line));
  if (!isStrict) text = text.map((line) => line.replace(/^export /, ""));
  if (draw.chance(7)) return finished(`${text.join(" ")}\n`);
  // A line that starts with a bracket would continue the one before it.
  if (!hasSemicolons)
    text = text.map((line, index) => (/^[([`]/.test(text[index + 1] ?? "") ? line : line.replace(/;$/, "")));
  text = indented(text, indent);
  if (draw.chance(25)) text = text.map((line) => commented(draw, line, () => `note${++notes}.`));
  else if (draw.chance(20)) {
    const at = draw.below(text.length);
    if (!/^\s*(\}|\/\*)/.test(text[at])) text[at] = draw.pick(...DIRECTIVES)(text[at], `rule${++notes}.`);
  }
  return finished(`${text.join("\n")}\n`);
}
