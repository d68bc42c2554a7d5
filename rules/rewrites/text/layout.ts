import { AST, type Node } from "../../analysis/syntax/ast.ts";
import type { Style } from "./style.ts";

/** Lines are wrapped beyond this column. */
const WIDTH = 100;

/** A statement that starts like this continues the line above it, if that has no semicolon. */
export const JOINS_LINE_ABOVE = /^(\/\*(?:(?!\*\/)[^])*\*\/\s*)*([([`<]|-(?!-)|\+(?!\+)|\/(?![/*]))/;

/** What cannot be the body of an `if` or a loop by itself, or reads badly there. */
const NEEDS_BRACES =
  /^((abstract|async|class|const|declare|enum|for|function|if|interface|let|type|using)\b|[\w$]+:|;|\/[/*])/;

/** Builds new code in the file's style, from pieces that have `\n` line ends and no outer indentation. */
export class Layout {
  readonly style: Style;
  readonly #margin: number;

  /** `margin` is the indentation of the declaration that the code goes into. */
  constructor(style: Style, margin: number) {
    this.style = style;
    this.#margin = margin;
  }

  statement(code: string): string {
    return `${!this.style.semicolon && JOINS_LINE_ABOVE.test(code) ? ";" : ""}${code}${this.style.semicolon}`;
  }

  returning(code?: string): string {
    return this.statement(code === undefined ? "return" : `return ${code}`);
  }

  indent(code: string): string {
    return code.replace(/(^|\n)(?!\n|$)/g, `$1${this.style.indentUnit}`);
  }

  /** One below the other, with a semicolon wherever a line would continue the one above. */
  joined(lines: readonly string[]): string {
    const guarded = [...lines];
    let previous: string | undefined;
    for (const [index, line] of lines.entries()) {
      if (isComment(line)) continue;
      if (previous !== undefined && !this.#isClosed(previous) && JOINS_LINE_ABOVE.test(line.trimStart())) {
        // Nothing may stand between a cast and its parenthesis.
        const at = /^\s*\/\*\*\s*@(type|satisfies)\b/.test(lines[index - 1] ?? "") ? index - 1 : index;
        guarded[at] = String(lines[at]).replace(/^\n*/, "$&;");
      }
      previous = line;
    }
    return guarded.join("\n");
  }

  /** Whether a statement surely ends in a semicolon. One in a comment behind it does not count. */
  #isClosed(code: string): boolean {
    return this.style.semicolon !== "" && /;\s*$/.test(code.replace(/\/\/.*$/, ""));
  }

  block(lines: readonly string[]): string {
    return lines.length === 0 ? "{}" : `{\n${this.indent(this.joined(lines).replace(/^\n+/, ""))}\n}`;
  }

  /** An `if` or a loop, on one line where the body is a single short statement and the file does that too. */
  headed(head: string, lines: readonly string[]): string {
    const [only = ""] = lines;
    const isPlain = lines.length === 1 && !only.includes("\n") && !NEEDS_BRACES.test(only);
    return `${head} ${isPlain && !this.style.alwaysBraces && this.fits(`${head} ${only}`) ? only : this.block(lines)}`;
  }

  when(test: string, lines: readonly string[]): string {
    return this.headed(`if (${test})`, lines);
  }

  /** `n++`, `n -= 2` or their like, for a variable that holds a number or, with the suffix `n`, a bigint. */
  stepping(name: string, amount: number, suffix = ""): string {
    const sign = amount < 0 ? "-" : "+";
    const isShort = Math.abs(amount) === 1 && !this.style.avoidsPlusPlus;
    return isShort ? name + sign + sign : `${name} ${sign}= ${String(Math.abs(amount))}${suffix}`;
  }

  /** `if` with an `else`. */
  either(test: string, consequent: readonly string[], alternate: readonly string[]): string {
    const [only = ""] = alternate;
    const isElseIf = alternate.length === 1 && only.startsWith("if (");
    return `if (${test}) ${this.block(consequent)} else ${isElseIf ? only : this.block(alternate)}`;
  }

  /** Arguments or parameters in parentheses, one to a line if they are long. */
  list(items: readonly string[]): string {
    const inline = `(${items.join(", ")})`;
    if (items.length < 2 || inline.includes("\n") || inline.length <= WIDTH - 30) return inline;
    return `(\n${this.indent(items.join(",\n"))}${items.at(-1)?.startsWith("...") ? "" : this.style.trailingComma}\n)`;
  }

  /** An arrow function with an expression for its body. */
  arrow(head: string, body: string, node?: Pick<Node, "type">): string {
    const needsParentheses = body.startsWith("{") || node?.type === AST.SequenceExpression;
    const inline = `${head} => ${needsParentheses || node?.type === AST.ConditionalExpression ? `(${body})` : body}`;
    if (this.fits(inline.slice(head.lastIndexOf("\n") + 1)) || /^[{[`]/.test(body)) return inline;
    return `${head} =>\n${this.indent(needsParentheses ? `(${body})` : body)}`;
  }

  /** Whether code fits on one line in the declaration's body. */
  fits(code: string): boolean {
    return !code.includes("\n") && this.#margin + code.length + 4 <= WIDTH;
  }
}

/** Whether a line of a block is a comment and nothing else. */
export const isComment = (line: string): boolean => /^\s*(\/\/.*|\/\*(?:(?!\*\/)[^])*\*\/)$/.test(line);
