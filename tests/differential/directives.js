// Whether the directives of a generated program still cover what they covered. Each one carries a note of its own.

const DIRECTIVE = /(eslint-disable[\w-]*|@ts-[\w-]+|istanbul ignore).*?(rule\d+\.)/;

/** The line that each directive covers, or with which the covered statement starts, by the directive's note. */
function coveredIn(code) {
  const lines = code.split("\n").map((line) => line.trim());
  return new Map(
    lines.flatMap((line, index) => {
      const [, name, note] = DIRECTIVE.exec(line) ?? [];
      if (!name) return [];
      const covered = name === "eslint-disable-line" ? line : lines[index + 1];
      // This one covers a whole statement, inside which a rewrite is free.
      return [[note, name === "istanbul ignore" ? covered.split("(")[0].split(/[ ;]/, 2).join(" ") : covered]];
    }),
  );
}

const anysIn = (code) => code.split(": any").length;

/** What went wrong, if anything did. */
export function directiveFault(original, rewritten) {
  const covered = coveredIn(rewritten);
  for (const [note, line] of coveredIn(original)) {
    if (covered.get(note) !== line) return `${note} covered: ${line}\nand now covers: ${covered.get(note)}`;
    const isSuppressed = line.includes(": any") && original.includes(`no-explicit-any -- ${note}`);
    if (isSuppressed && anysIn(rewritten) > anysIn(original)) return `${note} does not cover a copy of its \`any\``;
  }
  return undefined;
}
