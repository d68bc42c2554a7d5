import type { TSESTree } from "@typescript-eslint/utils";
import { textOf, type File } from "../../analysis/file.ts";
import {
  AST,
  bySourceOrder,
  contains,
  indexFrom,
  isFunction,
  isStatement,
  itemsIn,
  parentOf,
  statementsIn,
  type FunctionNode,
  type Node,
} from "../../analysis/syntax/ast.ts";
import { prologueOf } from "../../analysis/syntax/parts.ts";
import { isChecked } from "../../analysis/typescript/checker.ts";
import { castAround } from "../../analysis/typescript/jsdoc.ts";
import type { Edit } from "../outcome.ts";
import { JOINS_LINE_ABOVE, Layout } from "./layout.ts";
import { operatorPrecedence, Precedence, precedenceOf } from "./precedence.ts";
import { bodySpan, regionAfter, span, type Span } from "./spans.ts";
import { leadingSpace, styleOf } from "./style.ts";

/** New text for a range, or a block that was on one line and is to be laid out over several. */
interface Overlay extends Span {
  readonly text: TSESTree.BlockStatement | string;
}

const OPERATIONS = new Set([AST.BinaryExpression, AST.LogicalExpression, AST.MemberExpression, AST.SpreadElement]);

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

/**
 * The user's text for one declaration, with edits laid over it.
 *
 * Code goes in and comes out with `\n` line ends and no outer indentation, so pieces can be nested freely. A line end
 * that is part of a value, as in a template, is masked until `toEdit`, and so is never indented.
 */
export class Draft extends Layout {
  readonly file: File;
  readonly #root: Node;
  readonly #mask: string;
  readonly #masked: string;
  readonly #unfolded = new Set<Node>();
  readonly #names = new Map<Node, string>();
  /** In source order, an edit before those inside it. */
  #edits: Overlay[] = [];

  constructor(file: File, root: Node) {
    super(styleOf(file), leadingSpace(file.source.lines[root.loc.start.line - 1] ?? "").length);
    this.file = file;
    this.#root = root;

    const text = textOf(file, root);
    let unused = 0xe000;
    while (text.includes(String.fromCharCode(unused))) unused++;
    this.#mask = String.fromCharCode(unused);
    this.#masked = /[`\\]|=["']/.test(text) ? this.#maskValues(text) : text;
  }

  #maskValues(text: string): string {
    const start = this.#root.range[0];
    let masked = "";
    for (const { range, loc } of itemsIn(this.file.source.ast.tokens, this.#root)) {
      if (loc.start.line === loc.end.line) continue;
      masked += text.slice(masked.length, range[0] - start);
      masked += text.slice(range[0] - start, range[1] - start).replaceAll("\n", this.#mask);
    }
    return masked + text.slice(masked.length);
  }

  indentAt(offset: number): string {
    const { source } = this.file;
    return leadingSpace(source.lines[source.getLocFromIndex(offset).line - 1] ?? "");
  }

  /** Lays code over a part of the text. It hides the edits inside that part, and an earlier edit of the same part. */
  replace({ range }: Span, text: Overlay["text"]): void {
    let index = indexFrom(this.#edits, range[0]);
    while (this.#edits[index]?.range[0] === range[0] && (this.#edits[index]?.range[1] ?? 0) > range[1]) index++;
    this.#edits.splice(index, 0, { range, text });
  }

  /** Puts a name in the place of an operand, and of the parentheses that the operand needed. */
  replaceOperand(node: Node, name: string): void {
    const { source } = this.file;
    const parent = parentOf(node);
    const [open, close] = [source.getTokenBefore(node), source.getTokenAfter(node)];
    const isParenthesised =
      OPERATIONS.has(parent.type) && open?.value === "(" && close?.value === ")" && !castAround(this.file, node);
    this.replace(node, name);
    if (isParenthesised) this.replace(span(open.range[0], close.range[1]), name);
  }

  /** Renames one mention of a variable, keeping the key of a shorthand property. */
  rename(identifier: Node, name: string): void {
    const value =
      identifier.parent?.type === AST.AssignmentPattern && identifier.parent.left === identifier
        ? identifier.parent
        : identifier;
    const isShorthand = value.parent?.type === AST.Property && value.parent.shorthand;
    const old = identifier.type === AST.Identifier ? identifier.name : textOf(this.file, identifier);
    if (old === name) return;
    this.#names.set(identifier, name);
    // A declaration's range includes its annotation.
    const target = this.file.source.getFirstToken(identifier) ?? identifier;
    this.replace(target, isShorthand ? `${old}: ${name}` : name);
  }

  /** The name that a mention of a variable now has. */
  nameAt(identifier: Node): string {
    return this.#names.get(identifier) ?? textOf(this.file, identifier);
  }

  /** Builds code under edits that are forgotten afterwards. */
  aside<Result>(build: () => Result): Result {
    const kept = [...this.#edits];
    const result = build();
    this.#edits = kept;
    return result;
  }

  /**
   * A part of the text as it now reads.
   * @bounded rewrites decline deeply nested functions
   */
  text(part: Node | Span): string {
    const isExpression = "parent" in part && !isStatement(part) && !isFunction(part);
    const [start, end] = (isExpression ? castAround(this.file, part) : undefined) ?? part.range;
    const offset = this.#root.range[0];
    const original = (from: number, to: number): string =>
      this.#masked.slice(from - offset, to - offset).replaceAll("\r\n", "\n");
    let text = "";
    let at = start;
    for (let index = indexFrom(this.#edits, start); ; index++) {
      const edit = this.#edits[index];
      if (!edit || edit.range[0] >= end) break;
      if (edit.range[0] < at || edit.range[1] > end) continue;
      const code = typeof edit.text === "string" ? edit.text : this.block(this.contents(edit.text));
      text += original(at, edit.range[0]) + this.#indentRest(code, edit.range[0]);
      at = edit.range[1];
    }
    text += original(at, end);
    if (!text.includes("\n")) return text;
    const { length } = this.indentAt(start);
    return length === 0 ? text : text.replace(/\n[ \t]*/g, (space) => `\n${space.slice(length + 1)}`);
  }

  #indentRest(code: string, offset: number): string {
    return code.includes("\n") ? code.replace(/\n(?!\n)/g, `\n${this.indentAt(offset)}`) : code;
  }

  /** An expression, in parentheses if it binds less tightly than its place needs. */
  operand(node: Node, needed = Precedence.Assignment): string {
    return precedenceOf(node) < needed ? `(${this.text(node)})` : this.text(node);
  }

  /** A test for the parentheses of an `if` or a loop, on lines of its own if it had them. */
  condition(test: Node): string {
    const isBroken = isStatement(parentOf(test)) && parentOf(test).loc.start.line < test.loc.start.line;
    return isBroken ? `\n${this.indent(this.text(test))}\n` : this.text(test);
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
    let previous: Node | TSESTree.Comment | undefined;
    let deletedTo = -Infinity;
    for (const item of items.toSorted(bySourceOrder)) {
      // A semicolon on the next line guards what followed, and `joined` adds it again where it is needed.
      const text = this.text(item).replace(/\n[ \t]*;$/, "");
      const gap = previous
        ? Math.min(item.loc.start.line - previous.loc.end.line, Math.max(1, item.loc.start.line - deletedTo))
        : 1;
      if (text === "") {
        deletedTo = item.loc.end.line;
        continue;
      }
      const isComment = (node?: { type: string }): boolean => node?.type === "Line" || node?.type === "Block";
      if (gap === 0 && (isComment(item) || isComment(previous))) lines.push(`${lines.pop() ?? ""} ${text}`);
      else lines.push(gap > 1 ? `\n${text}` : text);
      previous = item;
    }
    return lines;
  }

  /** What a block holds, or a lone statement. */
  contents(node: Node): string[] {
    return this.lines(node.type === AST.BlockStatement ? node.body : [node], node);
  }

  commentsIn(region: Span): TSESTree.Comment[] {
    return itemsIn(this.file.source.ast.comments, region);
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
    const joinsBefore = before && !/^(Line|Block)$/.test(before.type) && (!list || list[0] === node);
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

  /** Deletes a comment, or a statement of a list, together with its line. */
  remove(node: Node | TSESTree.Comment): void {
    const before = this.file.source.getTokenBefore(node, { includeComments: true });
    const after = this.file.source.getTokenAfter(node, { includeComments: true });
    this.replace(node, "");
    if (after?.loc.start.line === node.loc.end.line) this.replace(span(node.range[0], after.range[0]), "");
    else if (before) this.replace(span(before.range[1], node.range[1]), "");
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

  /** The finished edit for a part of the text. */
  toEdit({ range }: Span = this.#root): Edit {
    const code = this.#indentRest(this.text({ range }), range[0]);
    return { range, text: code.replaceAll("\n", this.style.lineEnd).replaceAll(this.#mask, "\n") };
  }
}
