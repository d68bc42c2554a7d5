// Text that remembers where its parts came from. A twin repeats a range of the source, which a `MagicString` cannot map.
import { SourceMap, type SourceMapSegment } from "magic-string";
import type { File } from "../rules/analysis/file.ts";
import { bySourceOrder, indexFrom, type Node } from "../rules/analysis/syntax/ast.ts";

/** A range of the source. A compact one leaves out comments and indentation. */
interface Copy {
  readonly range: Node["range"];
  readonly isCompact: boolean;
}

/** New text, a copy, the offset in the source that the next text stands for, or more of these to be worked out later. */
export type Piece = string | Copy | number | (() => readonly Piece[]);

/** The offset that new text has if it stands for nothing in the source. */
export const NOWHERE = -1;

/** Bundlers read these inside `import()` and the like. */
const BUNDLER_COMMENT = /webpack[A-Z]|@vite-|turbopack[A-Z]/;

export class Output {
  /** Offsets of `code` in rising order, each with the offset of the first source that it came from. */
  readonly anchors: { readonly range: Node["range"]; readonly origin: number }[] = [];
  code = "";

  /** Where an offset of this text came from. */
  originOf(offset: number): number {
    return this.anchors[indexFrom(this.anchors, offset + 1) - 1]?.origin ?? NOWHERE;
  }
}

/** Joins the pieces, without recursion. `earlier` is the output that the file was parsed from, if it is one. */
export function print(file: File, pieces: readonly Piece[], earlier: Output | undefined): Output {
  const { text, ast } = file.source;
  const tokens = [...ast.tokens, ...ast.comments.filter(({ value }) => BUNDLER_COMMENT.test(value))].sort(
    bySourceOrder,
  );
  const output = new Output();
  const parts: string[] = [];
  let length = 0;
  const add = (part: string): void => {
    parts.push(part);
    length += part.length;
  };
  const anchor = (offset: number): void => {
    const at = length;
    if (output.anchors.at(-1)?.range[0] === at) output.anchors.pop();
    output.anchors.push({ range: [at, at], origin: earlier && offset !== NOWHERE ? earlier.originOf(offset) : offset });
  };
  const addGap = (start: number, end: number, isCompact: boolean): void => {
    const gap = text.slice(start, end);
    // A line end may stand for a semicolon.
    if (gap !== "") add(!isCompact ? gap : /[\n\r\u2028\u2029]/.test(gap) ? "\n" : " ");
  };
  const copy = ({ range: [start, end], isCompact }: Copy): void => {
    let at = start;
    for (let index = Math.max(0, indexFrom(tokens, start) - 1); at < end; index++) {
      const token = tokens[index];
      if (!token || token.range[0] >= end) break;
      if (token.range[1] <= at) continue;
      const from = Math.max(at, token.range[0]);
      addGap(at, from, isCompact);
      at = Math.min(end, token.range[1]);
      anchor(from);
      add(text.slice(from, at));
    }
    addGap(at, end, isCompact);
  };
  const stack = pieces.toReversed();
  for (let piece = stack.pop(); piece !== undefined; piece = stack.pop()) {
    if (typeof piece === "string") add(piece);
    else if (typeof piece === "number") anchor(piece);
    else if (typeof piece === "object") copy(piece);
    else for (const part of piece().toReversed()) stack.push(part);
  }
  output.code = parts.join("");
  return output;
}

/** Finds the line, counted from 0, and the column of an offset. */
export function locator(text: string): (offset: number) => [line: number, column: number] {
  const starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  const lines = starts.map((start) => ({ range: [start, start] as Node["range"] }));
  return (offset) => {
    const line = indexFrom(lines, offset + 1) - 1;
    return [line, offset - (starts[line] ?? 0)];
  };
}

export function sourceMapOf(output: Output, source: string, filename: string): SourceMap {
  const [inOutput, inSource] = [locator(output.code), locator(source)];
  const mappings: SourceMapSegment[][] = [];
  for (const { range, origin } of output.anchors) {
    const [line, column] = inOutput(range[0]);
    while (mappings.length <= line) mappings.push([]);
    mappings[line]?.push(origin === NOWHERE ? [column] : [column, 0, ...inSource(origin)]);
  }
  // Node misreads a segment with no origin at the very end.
  mappings.push([]);
  return new SourceMap({ sources: [filename], sourcesContent: [source], names: [], mappings });
}
