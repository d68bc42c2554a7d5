import type { File } from "../analysis/file.ts";
import { memberName, type Node } from "../analysis/syntax/ast.ts";

const MAX_QUOTE = 50;

/** The whole of a short piece of code on one line, with `…` in place of a part. Code is never cut. */
export function wholeQuote(file: File, node: Node, part?: Node): string | undefined {
  const { text } = file.source;
  const [start, end] = node.range;
  const [from, to] = part?.range ?? [end, end];
  if (from - start + end - to > 4 * MAX_QUOTE) return undefined;
  const code = text.slice(start, from) + (part ? "…" : "") + text.slice(to, end);
  // Comments and statements lose their meaning on one line, and a backtick would end the quote.
  if (/`|\/[*/]|[;{]\s*\n.*\n.*\n/.test(code)) return undefined;
  const line = code.replace(/(?<=[([])\s*\n\s*|,?\s*\n\s*(?=[)\].])/g, "").replace(/\s*\n\s*/g, " ");
  return line.length <= MAX_QUOTE ? `\`${line}\`` : undefined;
}

/** The code for a message. If it is long, the name of its last property stands for it, or else the given words. */
export function quote(file: File, node: Node, words = "another function"): string {
  const name = memberName(node);
  return wholeQuote(file, node) ?? (name === undefined ? words : `\`${name}\``);
}
