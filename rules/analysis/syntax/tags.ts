import type { TSESTree } from "@typescript-eslint/utils";
import { AST, isTypeWrapper, type Node } from "./ast.ts";
import { perFile, type File } from "../file.ts";

export interface Tag {
  readonly comment: TSESTree.Comment;
  readonly range: TSESTree.Range;
}

/** A tag starts a line of its comment, follows another tag, or ends the line; in the middle of a sentence it is prose. */
export function tagPattern(names: string): RegExp {
  return new RegExp(`(?<=^[\\s*/]*(?:@\\w+\\s+)*)@(?:${names})(?![\\w-])|(?<=[.!]\\s+)@(?:${names})(?=[\\s*/]*$)`, "m");
}

export const TAILREC = tagPattern("tailrec");

const STORES = new Set([AST.AssignmentExpression, AST.Property, AST.PropertyDefinition, AST.VariableDeclarator]);

/** Whether a comment in front of the parent is about this node. */
function isDocumentedBy(parent: Node, node: Node): boolean {
  switch (parent.type) {
    case AST.VariableDeclaration:
      return parent.declarations[0] === node;
    case AST.AssignmentExpression:
      return parent.right === node;
    case AST.CallExpression:
      // A wrapper such as `memoize(…)`, whose result is stored.
      return parent.callee !== node && STORES.has(parent.parent.type);
    case AST.ExportDefaultDeclaration:
    case AST.ExportNamedDeclaration:
    case AST.ExpressionStatement:
    case AST.MethodDefinition:
    case AST.Property:
    case AST.PropertyDefinition:
    case AST.VariableDeclarator:
      return true;
    default:
      return isTypeWrapper(parent);
  }
}

/** The node, then each enclosing declaration whose leading comments describe it. */
function documentedNodes(node: Node): Node[] {
  const nodes = [node];
  for (; node.parent && isDocumentedBy(node.parent, node); node = node.parent) nodes.push(node.parent);
  return nodes;
}

/** The tag in the comments in front of a function, class, member or type alias. */
export function findTag(file: File, node: Node, pattern: RegExp): Tag | undefined {
  for (const documented of documentedNodes(node)) {
    const previousLine = file.source.getTokenBefore(documented)?.loc.end.line;
    for (const comment of file.source.getCommentsBefore(documented)) {
      const trailsOtherCode =
        comment.loc.start.line === previousLine && comment.loc.end.line < documented.loc.start.line;
      const match = trailsOtherCode ? null : pattern.exec(file.source.getText(comment));
      if (!match) continue;
      const start = comment.range[0] + match.index;
      return { comment, range: [start, start + match[0].length] };
    }
  }
  return undefined;
}

export const mentionsTailrec = perFile((file) => file.source.text.includes("@tailrec"));

/** The words that follow a tag in its comment, up to the next tag. */
export function textAfter(file: File, { comment, range }: Tag): string {
  return file.source.text
    .slice(range[1], comment.range[1])
    .replace(/\s@[^]*/, "")
    .replace(/^[^\p{L}\p{N}]*/u, "");
}
