import type { TSESTree } from "@typescript-eslint/utils";
import { textOf, type File } from "../../analysis/file.ts";
import { AST, indexFrom, isFunction, isStatement, itemsIn, parentOf, type Node } from "../../analysis/syntax/ast.ts";
import { castAround } from "../../analysis/typescript/jsdoc.ts";
import type { Edit } from "../outcome.ts";
import { Layout } from "./layout.ts";
import { span, type Span } from "./spans.ts";
import { indentationAt, styleOf } from "./style.ts";

/** New text for a range, or a block that was on one line and is to be laid out over several. */
interface Overlay extends Span {
  readonly text: TSESTree.BlockStatement | string;
}

const OPERATIONS = new Set([AST.BinaryExpression, AST.LogicalExpression, AST.MemberExpression, AST.SpreadElement]);

/**
 * The user's text for one declaration, with edits laid over it.
 *
 * Code goes in and comes out with `\n` line ends and no outer indentation, so pieces can be nested freely. A line end
 * that is part of a value, as in a template, is masked until `toEdit`, and so is never indented.
 */
export abstract class OverlaidText extends Layout {
  readonly file: File;
  readonly #root: Node;
  readonly #mask: string;
  readonly #masked: string;
  readonly #names = new Map<Node, string>();
  /** In source order, an edit before those inside it. */
  #edits: Overlay[] = [];

  constructor(file: File, root: Node) {
    super(styleOf(file), indentationAt(file, root.range[0]).length);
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
    const root = this.#root;
    // The last line of a signature may be aligned with its parameters.
    const opensBody = isFunction(root) && root.body.type === AST.BlockStatement && offset === root.body.range[0];
    return indentationAt(this.file, opensBody ? root.range[0] : offset);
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

  /** What a block holds, or a lone statement. */
  abstract contents(node: Node): string[];

  /** The finished edit for a part of the text. */
  toEdit({ range }: Span = this.#root): Edit {
    const code = this.#indentRest(this.text({ range }), range[0]);
    return { range, text: code.replaceAll("\n", this.style.lineEnd).replaceAll(this.#mask, "\n") };
  }
}
