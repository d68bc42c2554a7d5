import { AST, isStatement, type Node } from "../analysis/ast.ts";
import { perFile, walk, type File } from "../analysis/file.ts";

/** How the file is laid out, so that new code looks like the old. */
export interface Style {
  readonly lineEnd: string;
  readonly indentUnit: string;
  readonly semicolon: ";" | "";
  readonly quote: "'" | '"';
}

/** How many statements or lines settle a question of style. */
const SAMPLE = 40;

function usesSemicolons(file: File): boolean {
  const { text } = file.source;
  let votes = 0;
  let seen = 0;
  walk(file, file.source.ast, (node: Node) => {
    if (seen >= SAMPLE) return false;
    const isLoopHead = node.parent?.type.startsWith("For") && node.type === AST.VariableDeclaration;
    if (isStatement(node) && !isLoopHead && /^(Expression|Return|Throw|Variable|Import|TSTypeAlias)/.test(node.type)) {
      votes += text[node.range[1] - 1] === ";" ? 1 : -1;
      seen++;
    }
    return true;
  });
  return votes >= 0;
}

function indentUnitOf(lines: readonly string[]): string {
  const votes = new Map<string, number>();
  for (let index = 1, seen = 0; index < lines.length && seen < SAMPLE; index++) {
    const previous = lines[index - 1] ?? "";
    if (!previous.trimEnd().endsWith("{")) continue;
    const step = leadingSpace(lines[index] ?? "").slice(leadingSpace(previous).length);
    if (step === "") continue;
    votes.set(step, (votes.get(step) ?? 0) + 1);
    seen++;
  }
  return [...votes].sort((a, b) => b[1] - a[1])[0]?.[0] ?? (lines.some((line) => line.startsWith("\t")) ? "\t" : "  ");
}

export function leadingSpace(line: string): string {
  return /^[ \t]*/.exec(line)?.[0] ?? "";
}

export const styleOf = perFile((file): Style => {
  const { text, lines, ast } = file.source;
  const firstString = ast.tokens.find((token) => (token.type as string) === "String");
  return {
    lineEnd: /\r?\n/.exec(text)?.[0] ?? "\n",
    indentUnit: indentUnitOf(lines),
    semicolon: usesSemicolons(file) ? ";" : "",
    quote: firstString?.value.startsWith("'") ? "'" : '"',
  };
});
