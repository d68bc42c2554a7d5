// From lines to source text. It relies on the grammar's strings and templates having no space in them.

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
    return mayBreak ? ` // ${nextComment()}\n` : ` /* ${nextComment()} */ `;
  });
  const above = draw.chance(10) ? `${/^\s*/.exec(line)[0]}// ${nextComment()}\n` : "";
  return above + inside + (draw.chance(10) ? ` // ${nextComment()}` : "");
}

export function layOut(draw, lines, { isTyped, isStrict, indent, hasSemicolons, lineEnd }) {
  let text = lines.map((line) => line.replace(/«(.*?)»/g, isTyped ? "$1" : ""));
  if (!isStrict) text = text.map((line) => line.replace(/^export /, ""));
  if (draw.chance(7)) return text.join(" ") + lineEnd;
  // A line that starts with a bracket would continue the one before it.
  if (!hasSemicolons)
    text = text.map((line, index) => (/^[([`]/.test(text[index + 1] ?? "") ? line : line.replace(/;$/, "")));
  text = indented(text, indent);
  let comments = 0;
  if (draw.chance(25)) text = text.map((line) => commented(draw, line, () => `note${++comments}.`));
  return `${text.join("\n")}\n`.replaceAll("\n", lineEnd);
}
