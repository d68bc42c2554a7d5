import type { Node } from "../analysis/syntax/ast.ts";
import type { File } from "../analysis/file.ts";

export const MAX_QUOTE = 60;

function flatten(text: string): string {
  return text.replace(/\s*[\r\n]\s*/g, " ");
}

function shortened(text: string, length: number, keep: "end" | "start"): string {
  // Only a bounded piece is ever looked at, however long the code is.
  const piece = keep === "start" ? text.slice(0, length * 4) : text.slice(-length * 4);
  const characters = Array.from(flatten(piece));
  if (characters.length <= length && piece.length === text.length) return characters.join("");
  // A cut falls between words.
  if (keep === "start")
    return `${characters
      .slice(0, length)
      .join("")
      .replace(/(?<=\W)\w+$/, "")}…`;
  return `…${characters
    .slice(-length)
    .join("")
    .replace(/^\w+(?=\W)/, "")}`;
}

/** The user's code for a message: on one line, cut short, and with `…` in place of the hole. */
export function quote(file: File, { range }: Pick<Node, "range">, hole?: Node): string {
  const { text } = file.source;
  if (!hole) return `\`${shortened(text.slice(range[0], range[1]), MAX_QUOTE, "start")}\``;
  const before = shortened(text.slice(range[0], hole.range[0]), MAX_QUOTE / 2, "end");
  return `\`${before}…${shortened(text.slice(hole.range[1], range[1]), MAX_QUOTE / 2, "start")}\``;
}
