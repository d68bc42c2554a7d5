import type { File } from "../../analysis/file.ts";
import type { Routine } from "../../analysis/recursion/routines.ts";
import { AST, closest, contains, isOneLine, parentOf, type Node } from "../../analysis/syntax/ast.ts";
import type { Edit } from "../outcome.ts";
import { leadingSpace, styleOf } from "./style.ts";

const startsWith = (parent: Node, node: Node): boolean =>
  parent.type === AST.VariableDeclaration
    ? parent.declarations[0] === node
    : parent.type === AST.ExpressionStatement || parent.type.startsWith("Export");

/** Adds a tag to a function's documentation comment, or writes one. */
export function withTag(file: File, { node: fn, nameNode }: Routine, tag: string): Edit {
  const { source } = file;
  let node = nameNode === fn ? fn : (closest(nameNode, (ancestor) => contains(ancestor, fn)) ?? fn);
  while (startsWith(parentOf(node), node)) node = parentOf(node);
  const indent = leadingSpace(source.text.slice(node.range[0] - node.loc.start.column, node.range[0]));
  const newLine = styleOf(file).lineEnd + indent;
  const doc = source.getCommentsBefore(node).findLast((comment) => source.getText(comment).startsWith("/**"));
  if (!doc)
    return {
      range: [node.range[0], node.range[0]],
      text: `/** ${tag} */${indent.length === node.loc.start.column ? newLine : " "}`,
    };
  const text = source.getText(doc).slice(0, -"*/".length).trimEnd();
  const opened = isOneLine(doc) ? `/**${newLine} * ${text.slice("/**".length).trim()}` : text;
  return { range: doc.range, text: `${opened}${newLine} * ${tag}${newLine} */` };
}
