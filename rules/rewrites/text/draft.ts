import type { TSESTree } from "@typescript-eslint/utils";
import { commentsWithin, textOf } from "../../analysis/file.ts";
import {
  AST,
  bySourceOrder,
  contains,
  indexFrom,
  isFunction,
  parentOf,
  statementsIn,
  type FunctionNode,
  type Node,
} from "../../analysis/syntax/ast.ts";
import { prologueOf } from "../../analysis/syntax/parts.ts";
import { isChecked } from "../../analysis/typescript/checker.ts";
import { JOINS_LINE_ABOVE } from "./layout.ts";
import { OverlaidText } from "./overlaid-text.ts";
import { operatorPrecedence, Precedence, precedenceOf } from "./precedence.ts";
import { bodySpan, regionAfter, span, type Span } from "./spans.ts";

/** The expressions that people write as statements. */
const ACTIONS = new Set([
  AST.AssignmentExpression,
  AST.AwaitExpression,
  AST.CallExpression,
  AST.ChainExpression,
  AST.NewExpression,
  AST.SequenceExpression,
  AST.UpdateExpression,
]);

const withoutIndentation = (text: string): string => text.replace(/\n\s*/g, "\n");

const isCommentToken = (token?: { type: string }): boolean => token?.type === "Line" || token?.type === "Block";

/** The text of a declaration, with the edits that work on expressions, statements and comments. */
export class Draft extends OverlaidText {
  readonly #unfolded = new Set<Node>();

  /** An expression, in parentheses if it binds less tightly than its place needs. */
  operand(node: Node, needed = Precedence.Assignment): string {
    return precedenceOf(node) < needed ? `(${this.text(node)})` : this.text(node);
  }

  /** The right operand of a binary operator. */
  rightOperand(node: Node, operator: string): string {
    return precedenceOf(node) <= operatorPrecedence(operator) ? `(${this.text(node)})` : this.text(node);
  }

  /** Statements one to a line, with the comments and blank lines of the region that holds them. */
  lines(statements: readonly Node[], region: Span): string[] {
    const isOutside = (comment: Span): boolean => {
      const before = statements[indexFrom(statements, comment.range[0]) - 1];
      return !before || !contains(before, comment);
    };
    return this.items([...statements, ...this.commentsIn(region).filter(isOutside)]);
  }

  /** Statements and comments in source order, laid out as they were. */
  items(items: readonly (Node | TSESTree.Comment)[]): string[] {
    const lines: string[] = [];
    let previous: { readonly endLine: number; readonly isComment: boolean } | undefined;
    let deletedTo = -Infinity;
    for (const item of items.toSorted(bySourceOrder)) {
      const { start, end } = item.loc;
      // A semicolon on the next line guards what followed, and `joined` adds it again where it is needed.
      const isGuarded = /\n[ \t]*;$/.test(textOf(this.file, item));
      const text = this.text(item).replace(/\n[ \t]*;$/, "");
      const gap = previous ? Math.min(start.line - previous.endLine, Math.max(1, start.line - deletedTo)) : 1;
      if (text === "") {
        deletedTo = end.line;
        continue;
      }
      if (gap === 0 && (isCommentToken(item) || previous?.isComment)) lines.push(`${lines.pop() ?? ""} ${text}`);
      else lines.push(gap > 1 ? `\n${text}` : text);
      previous = { endLine: end.line - Number(isGuarded), isComment: isCommentToken(item) };
    }
    return lines;
  }

  contents(node: Node): string[] {
    return this.lines(node.type === AST.BlockStatement ? node.body : [node], node);
  }

  commentsIn(region: Span): TSESTree.Comment[] {
    return commentsWithin(this.file, region);
  }

  /** The lines, after those comments of the region that they have lost. Every rewritten statement passes through here. */
  withComments(region: Span, lines: readonly string[]): string[] {
    const comments = this.commentsIn(region);
    if (comments.length === 0) return [...lines];
    const code = withoutIndentation(lines.join("\n"));
    const searchFrom = new Map<string, number>();
    const lost = comments.filter((comment) => {
      const text = withoutIndentation(this.text(comment));
      const found = code.indexOf(text, searchFrom.get(text));
      if (found >= 0) searchFrom.set(text, found + 1);
      return found < 0;
    });
    return [...lost.map((comment) => this.text(comment)), ...lines];
  }

  /** Puts any number of statements in the place of one, adding braces where they are needed. */
  replaceStatement(node: Node, statements: readonly string[]): void {
    const { source } = this.file;
    const parent = parentOf(node);
    const list = statementsIn(parent);
    const [first = "", ...others] = statements;
    const previous = list?.[indexFrom(list, node.range[0]) - 1];
    const mayJoin =
      previous !== undefined && source.text[previous.range[1] - 1] !== ";" && JOINS_LINE_ABOVE.test(first);
    // After `if (…)`, a guarding semicolon would be the whole branch.
    const guarded = mayJoin ? `;${first}` : list ? first : first.replace(/^;/, "");
    const lines = this.withComments(node, statements.length > 0 ? [guarded, ...others] : []);
    if (lines.length > 1 || first.includes("\n")) this.#unfoldAround(node);
    const before = source.getTokenBefore(node, { includeComments: true });
    const after = source.getTokenAfter(node, { includeComments: true });
    const sharesLine = before?.loc.end.line === node.loc.start.line;
    const declares = lines.some((line) => /^(const|let) /.test(line));
    const isSingle = lines.length === 1 && !/^(if |\/[/*])/.test(lines[0] ?? "") && !declares;
    if (isSingle || (list && !(parent.type === AST.SwitchCase && (declares || sharesLine)))) {
      const code = this.joined(lines);
      const wouldRunOn =
        after?.loc.start.line === node.loc.end.line ||
        JOINS_LINE_ABOVE.test(textOf(this.file, source.getTokenAfter(node) ?? node));
      const needsSemicolon = wouldRunOn && source.text[node.range[1] - 1] === ";";
      this.replace(node, needsSemicolon && !this.style.semicolon && !/;$|^$/.test(code) ? `${code};` : code);
      return;
    }
    // The brace goes on the line of the `if` or `case`, and an `else` on the line of the closing one.
    const joinsBefore = before && !isCommentToken(before) && (!list || list[0] === node);
    const start = joinsBefore ? before.range[1] : node.range[0];
    const joinsAfter = after?.value === "else" && parent.type === AST.IfStatement && parent.consequent === node;
    const code = `${joinsBefore ? " " : ""}${this.block(lines)}${joinsAfter ? " " : ""}`;
    this.replace(span(start, joinsAfter ? after.range[0] : node.range[1]), code);
  }

  #unfoldAround(node: Node): void {
    for (
      let block = parentOf(node);
      !isFunction(block) && block.loc.start.line === node.loc.start.line;
      block = parentOf(block)
    ) {
      if (block.type !== AST.BlockStatement || isFunction(block.parent) || this.#unfolded.has(block)) continue;
      this.#unfolded.add(block);
      this.replace(block, block);
    }
  }

  /** Gives a function a new body, after any directives that the old one has. */
  replaceBody(fn: FunctionNode, lines: readonly string[]): void {
    const body = bodySpan(this.file, fn);
    const directives = prologueOf(fn).map((directive) => this.text(directive));
    const code = this.block(this.withComments(body, [...directives, ...lines]));
    this.replace(body, fn.body.type === AST.BlockStatement ? code : ` ${code}`);
  }

  /** Keeps the function's first statements, and puts the lines in the place of the rest. */
  replaceBodyAfter(fn: FunctionNode, first: readonly Node[], lines: readonly string[]): void {
    const rest = regionAfter(this.file, fn, first);
    const kept = this.lines(first, span(regionAfter(this.file, fn, []).range[0], rest.range[0]));
    const [head, ...others] = this.withComments(rest, lines);
    const hasGap = kept.length > 0 && /^[ \t]*\r?\n[ \t]*\r?\n/.test(textOf(this.file, rest));
    this.replaceBody(fn, [...kept, ...(head === undefined ? [] : [hasGap ? `\n${head}` : head]), ...others]);
  }

  /**
   * Deletes a comment, or a statement of a list, together with its line.
   * @bounded a comment has none of its own to delete
   */
  remove(node: Node | TSESTree.Comment): void {
    const before = this.file.source.getTokenBefore(node, { includeComments: true });
    // The type of a variable would pass to the next one.
    if (
      node.type === AST.VariableDeclaration &&
      before &&
      isCommentToken(before) &&
      /^\*\s*@type\b[^@]*\}\s*$/.test(before.value)
    )
      this.remove(before as TSESTree.Comment);
    const after = this.file.source.getTokenAfter(node, { includeComments: true });
    this.replace(node, "");
    if (after?.loc.start.line === node.loc.end.line) this.replace(span(node.range[0], after.range[0]), "");
    else if (before) this.replace(span(before.range[1], node.range[1]), "");
  }

  /** Deletes neighbouring cases of a `switch`, with the space that sets them apart. */
  removeCases(cases: readonly TSESTree.SwitchCase[]): void {
    const [first, last] = [cases[0], cases.at(-1)];
    if (!first || !last) return;
    const next = first.parent.cases[indexFrom(first.parent.cases, last.range[1])];
    const start = next ? first.range[0] : (this.file.source.getTokenBefore(first) ?? first).range[1];
    this.replace(span(start, next ? next.range[0] : last.range[1]), "");
  }

  /** The declaration of a variable, with its type in an annotation or in JSDoc. */
  declaring(keyword: "const" | "let", name: string, type: string | undefined, value?: string): string {
    const { isTypeScript } = this.file;
    const comment = type === undefined || isTypeScript || !isChecked(this.file) ? "" : `/** @type {${type}} */\n`;
    const annotation = type !== undefined && isTypeScript ? `: ${type}` : "";
    return comment + this.statement(`${keyword} ${name}${annotation}${value === undefined ? "" : ` = ${value}`}`);
  }

  /** An expression as a statement. Some would read as a declaration or a block. */
  evaluating(node: Node): string {
    const code = this.text(node);
    if (!ACTIONS.has(node.type)) return this.statement(`void ${this.operand(node, Precedence.Unary)}`);
    return this.statement(/^(\{|(async\s+)?function\b|class\b|let\b)/.test(code) ? `(${code})` : code);
  }
}
