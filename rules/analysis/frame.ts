import { AST, contains, isFunction, thisOwner, thisOwnerIn, type FunctionNode, type Node } from "./ast.ts";
import { cached, walk, type File } from "./file.ts";
import { isGlobal, scopeOf } from "./scope.ts";

/** What a function takes from its own call, apart from its parameters. */
export interface Frame {
  readonly thisUses: readonly Node[];
  readonly usesSuper: boolean;
  /** Syntax that sees the call or the scope itself, and so would see a rewrite. */
  readonly reflection: string | undefined;
  readonly depth: number;
}

export const frameOf = cached((fn: FunctionNode, file: File): Frame => {
  const thisUses: Node[] = [];
  let usesSuper = false;
  let reflection = scopeOf(file, fn).set.get("arguments")?.references.length ? "arguments" : undefined;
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
    return true;
  });
  return { thisUses, usesSuper, reflection, depth };
});

/** Whether the node is in a function inside `fn`. */
export function isInClosure(fn: FunctionNode, node: Node): boolean {
  for (let ancestor = node.parent; ancestor && contains(fn.body, ancestor); ancestor = ancestor.parent) {
    if (isFunction(ancestor)) return true;
  }
  return false;
}
