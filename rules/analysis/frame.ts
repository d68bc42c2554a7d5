import type { TSESTree } from "@typescript-eslint/utils";
import { AST, closest, contains, isFunction, thisOwner, thisOwnerIn, type FunctionNode, type Node } from "./ast.ts";
import { cached, walk, type File } from "./file.ts";
import { isDeclaredIn, isGlobal, lookUp, scopeOf } from "./scope.ts";

/** What a function takes from its own call, apart from its parameters. */
export interface Frame {
  readonly thisUses: readonly Node[];
  readonly usesSuper: boolean;
  /** Syntax that sees the call or the scope itself, and so would see a rewrite. */
  readonly reflection: string | undefined;
  /** Whether JSX uses one of its variables without the scope analysis knowing, as in ESLint 9 with its own parser. */
  readonly hasUntrackedTag: boolean;
  readonly depth: number;
}

function isUntracked(file: File, fn: FunctionNode, tag: TSESTree.JSXIdentifier): boolean {
  const { parent, name } = tag;
  const isVariable =
    parent.type === AST.JSXMemberExpression
      ? parent.object === tag
      : parent.type === AST.JSXOpeningElement && !/^[a-z]/.test(name);
  const variable = isVariable ? lookUp(file.source.getScope(tag), name) : undefined;
  const isOpening = closest(tag, ({ type }) => type !== AST.JSXMemberExpression)?.type === AST.JSXOpeningElement;
  return (
    isOpening &&
    variable !== undefined &&
    isDeclaredIn(variable, fn) &&
    !variable.references.some(({ identifier }) => identifier === tag)
  );
}

export const frameOf = cached((fn: FunctionNode, file: File): Frame => {
  const thisUses: Node[] = [];
  let usesSuper = false;
  let reflection = scopeOf(file, fn).set.get("arguments")?.references.length ? "arguments" : undefined;
  let hasUntrackedTag = false;
  let depth = 0;
  const isOwn = (node: Node): boolean => thisOwner(node) === thisOwnerIn(fn);
  // The ends of the nodes around the one being visited.
  const ends: number[] = [];
  walk(file, fn, (node) => {
    while ((ends.at(-1) ?? Infinity) <= node.range[0]) ends.pop();
    depth = Math.max(depth, ends.push(node.range[1]));
    if (node.type === AST.ThisExpression && isOwn(node)) thisUses.push(node);
    else if (node.type === AST.Super) usesSuper ||= isOwn(node);
    else if (node.type === AST.WithStatement) reflection = "with";
    else if (node.type === AST.MetaProperty && node.meta.name === "new" && isOwn(node)) reflection = "new.target";
    else if (node.type === AST.CallExpression && isGlobal(file, node.callee, "eval")) reflection = "eval";
    else if (node.type === AST.JSXIdentifier && node.name === "this" && isOwn(node)) thisUses.push(node);
    else if (node.type === AST.JSXIdentifier) hasUntrackedTag ||= isUntracked(file, fn, node);
    return true;
  });
  return { thisUses, usesSuper, reflection, hasUntrackedTag, depth };
});

/** Whether the node is in a function inside `fn`. */
export function isInClosure(fn: FunctionNode, node: Node): boolean {
  for (let ancestor = node.parent; ancestor && contains(fn.body, ancestor); ancestor = ancestor.parent) {
    if (isFunction(ancestor)) return true;
  }
  return false;
}
