import { perFile, type File } from "../../analysis/file.ts";
import { routinesIn } from "../../analysis/recursion/routines.ts";
import { AST, holdsStatements, type Node } from "../../analysis/syntax/ast.ts";
import { walk } from "../../analysis/syntax/walk.ts";

/** How the file is laid out, so that new code looks like the old. */
export interface Style {
  readonly lineEnd: string;
  readonly indentUnit: string;
  readonly semicolon: ";" | "";
  readonly quote: "'" | '"';
  /** What may follow the last argument or parameter of a list that has one to a line. */
  readonly trailingComma: "," | "";
  /** Whether every branch and loop has braces, as the rule `curly` asks. */
  readonly alwaysBraces: boolean;
  /** Whether `n += 1` is preferred to `n++`, as the rule `no-plusplus` asks. */
  readonly avoidsPlusPlus: boolean;
}

/** How many statements or lines settle a question of style. */
const SAMPLE = 40;

/** Statements that end in a semicolon, in a file that uses them. */
const TERMINATED = new Set([
  AST.ExpressionStatement,
  AST.ImportDeclaration,
  AST.ReturnStatement,
  AST.ThrowStatement,
  AST.TSTypeAliasDeclaration,
  AST.VariableDeclaration,
]);

const LISTS_DECLARATIONS = new Set([AST.ClassBody, AST.Program, AST.StaticBlock, AST.TSModuleBlock]);

function usesSemicolons(file: File): boolean {
  const { ast, text } = file.source;
  let votes = 0;
  let seen = 0;
  const vote = (node: Node): boolean => {
    if (!TERMINATED.has(node.type))
      return seen < SAMPLE && (holdsStatements(node) || LISTS_DECLARATIONS.has(node.type));
    if (node.type === AST.VariableDeclaration && node.parent.type.startsWith("For")) return false;
    votes += text[node.range[1] - 1] === ";" ? 1 : -1;
    seen++;
    return false;
  };
  walk(file, ast, vote);
  for (const { node } of routinesIn(file).slice(0, SAMPLE)) walk(file, node.body, vote);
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

/** The indentation of the line that an offset is on. */
export function indentationAt({ source }: File, offset: number): string {
  return leadingSpace(source.lines[source.getLocFromIndex(offset).line - 1] ?? "");
}

export const styleOf = perFile((file): Style => {
  const { text, lines, ast } = file.source;
  const firstString = ast.tokens.find((token) => (token.type as string) === "String");
  return {
    lineEnd: /\r?\n/.exec(text)?.[0] ?? "\n",
    indentUnit: indentUnitOf(lines),
    semicolon: usesSemicolons(file) ? ";" : "",
    quote: firstString?.value.startsWith("'") ? "'" : '"',
    trailingComma: file.ecmaVersion >= 2017 ? "," : "",
    alwaysBraces:
      /\bif ?\(/.test(text) &&
      !/\)[ \t]+(return|throw|break|continue)\b|^[ \t]*if ?\([^{\n]*\) [\w$][^{\n]*;\s*$/m.test(text),
    avoidsPlusPlus:
      text.includes("no-plusplus") || (/[-+]= 1\b(?!\.)/.test(text) && !/\w(\+\+|--)|(\+\+|--)\w/.test(text)),
  };
});

/** Whether the file keeps to ES5, by its settings or by habit. */
export const usesOnlyVar = perFile(({ ecmaVersion, source: { ast } }): boolean => {
  const hasOneOf = (...words: string[]): boolean => ast.tokens.some(({ value }) => words.includes(value));
  return ecmaVersion <= 5 || (!hasOneOf("const", "let") && hasOneOf("var"));
});
