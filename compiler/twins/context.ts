// What the writers of functions, calls and marks share.
import { AST, contains, parentOf, withWrappers, type Node } from "../../rules/analysis/syntax/ast.ts";
import { childrenOf } from "../../rules/analysis/syntax/walk.ts";
import type { Piece } from "../output.ts";
import type { Plan } from "./plan.ts";
import { hasOwnThis, isDirective, type Lexical } from "./survey.ts";

/** The variables that the output adds. They are short, since most stand in every function or call. */
export class Names {
  readonly runtime: string;
  readonly call: string;
  readonly mark: string;
  readonly enter: string;
  readonly setUp: string;
  /** Holds a receiver, from its evaluation until the read of its method. */
  readonly temporary: string;
  readonly defaultExport: string;
  readonly level: string;
  readonly lexical: Readonly<Record<Lexical, string>>;
  /** Ends the names whose value is the file's own, since scripts share their top level. */
  readonly #own: string;

  constructor({ prefix, hash, isModule }: Plan) {
    this.#own = isModule ? "" : hash;
    this.runtime = prefix;
    this.call = `${prefix}c`;
    this.mark = `${prefix}m`;
    this.enter = `${prefix}e${this.#own}`;
    this.setUp = `${prefix}i${this.#own}`;
    this.temporary = `${prefix}o`;
    this.level = `${prefix}l`;
    this.defaultExport = `${prefix}d`;
    this.lexical = { arguments: `${prefix}a`, "new.target": `${prefix}n`, super: `${prefix}s`, this: `${prefix}t` };
  }

  argument(index: number): string {
    return `${this.runtime}${String(index)}`;
  }

  strings(template: Node): string {
    return `${this.runtime}q${this.#own}_${String(template.range[0])}`;
  }
}

export interface Context {
  readonly plan: Plan;
  readonly names: Names;
  /** Writes a node, and gives what is inside it as pieces for later. */
  readonly write: (node: Node, context: Context) => Piece[];
  /** In a second copy of the text. It runs only deep down, so its functions need no body of their own. */
  readonly isRepeated: boolean;
  /** Directly in a twin's body. */
  readonly yields: boolean;
  /** What a twin around this place has taken into variables. */
  readonly captured: ReadonlySet<Lexical>;
  /** In a helper that has the depth as a parameter: its name, and the calls that go to it. */
  readonly helper?: { readonly name: string; readonly calls: ReadonlySet<Node> };
}

export const NOTHING_CAPTURED: ReadonlySet<Lexical> = new Set();

export function lexicalIn({ captured, names }: Context, lexical: Lexical): string {
  if (!captured.has(lexical)) return lexical;
  return names.lexical[lexical] + (lexical === "this" ? ".value" : "");
}

export function later(node: Node, context: Context): Piece {
  return () => context.write(node, context);
}

export function copy(start: number, end: number, { isRepeated }: Context): Piece {
  return { range: [start, end], isCompact: isRepeated };
}

/** Other text for a range of a node. An empty range is an insertion. */
export interface Replacement {
  readonly range: Node["range"];
  readonly pieces: readonly Piece[];
}

export function insertion(offset: number, ...pieces: Piece[]): Replacement {
  return { range: [offset, offset], pieces };
}

/** A range of a node as it is written, with its children written in their turn. */
export function spliced(
  node: Node,
  context: Context,
  replacements: readonly Replacement[] = [],
  range: Node["range"] = node.range,
): Piece[] {
  // The key of a shorthand property is the same text as its value.
  const children = node.type === AST.Property && node.shorthand ? [node.value] : childrenOf(context.plan.file, node);
  const isReplaced = (child: Node): boolean =>
    replacements.some((other) => other.range[1] > child.range[0] && other.range[0] < child.range[1]);
  const contextOf = (child: Node): Context =>
    hasOwnThis(node, child) ? { ...context, captured: NOTHING_CAPTURED } : context;
  const parts = [
    ...replacements,
    ...children
      .filter((child) => contains({ range }, child) && !isReplaced(child))
      .map((child) => ({ range: child.range, pieces: [later(child, contextOf(child))] })),
  ].sort((a, b) => a.range[0] - b.range[0] || a.range[1] - b.range[1]);
  const pieces: Piece[] = [];
  let at = range[0];
  for (const part of parts) {
    if (part.range[0] < at) continue;
    pieces.push(copy(at, part.range[0], context), () => part.pieces);
    at = part.range[1];
  }
  pieces.push(copy(at, range[1], context));
  return pieces;
}

/** For a call that takes the place of a node: `new` would take the call's callee, and a keyword would run into its name. */
export function asCall(node: Node, { plan }: Context, pieces: readonly Piece[]): Piece[] {
  let head = withWrappers(node);
  while (parentOf(head).type === AST.MemberExpression || parentOf(head).type === AST.TaggedTemplateExpression)
    head = withWrappers(parentOf(head));
  const parent = parentOf(head);
  if (parent.type === AST.NewExpression && parent.callee === head) return ["(", ...pieces, ")"];
  return /\w/.test(plan.file.source.text.charAt(node.range[0] - 1)) ? [" ", ...pieces] : [...pieces];
}

/** The offset at which code can go first in a list of statements. Directives have to stay ahead of it. */
export function startOfCode(statements: readonly Node[], otherwise: number): { offset: number; separator: string } {
  const directive = statements.findLast(isDirective);
  return directive ? { offset: directive.range[1], separator: ";" } : { offset: otherwise, separator: "" };
}
