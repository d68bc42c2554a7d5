import type { TSESTree } from "@typescript-eslint/utils";
import { AST, closest, contains, isFunction, thisOwner, thisOwnerIn, type FunctionNode, type Node } from "./ast.ts";
import { cached } from "../cache.ts";
import type { File } from "../file.ts";
import { isDeclaredIn, isGlobal, lookUp, scopeOf } from "./scope.ts";
import { nodesOfType } from "./walk.ts";

/** What a function takes from its own call, apart from its parameters. */
export interface Frame {
  readonly thisUses: readonly Node[];
  readonly usesSuper: boolean;
  /** Syntax that sees the call or the scope itself, and so would see a rewrite. */
  readonly reflection: string | undefined;
  /** Whether JSX uses one of its variables without the scope analysis knowing, as in ESLint 9 with its own parser. */
  readonly hasUntrackedTag: boolean;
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

function reflectionIn(file: File, fn: FunctionNode, isOwn: (node: Node) => boolean): string | undefined {
  if (nodesOfType(file, fn, AST.WithStatement).length > 0) return "with";
  if (nodesOfType(file, fn, AST.CallExpression).some(({ callee }) => isGlobal(file, callee, "eval"))) return "eval";
  if (nodesOfType(file, fn, AST.MetaProperty).some((node) => node.meta.name === "new" && isOwn(node)))
    return "new.target";
  return scopeOf(file, fn).set.get("arguments")?.references.length ? "arguments" : undefined;
}

export const frameOf = cached((fn: FunctionNode, file: File): Frame => {
  const owner = thisOwnerIn(fn);
  const isOwn = (node: Node): boolean => thisOwner(node) === owner;
  const tags = nodesOfType(file, fn, AST.JSXIdentifier);
  return {
    thisUses: [...nodesOfType(file, fn, AST.ThisExpression), ...tags.filter(({ name }) => name === "this")].filter(
      isOwn,
    ),
    usesSuper: nodesOfType(file, fn, AST.Super).some(isOwn),
    reflection: reflectionIn(file, fn, isOwn),
    hasUntrackedTag: tags.some((tag) => isUntracked(file, fn, tag)),
  };
});

/** Whether the node is in a function inside `fn`. */
export function isInClosure(fn: FunctionNode, node: Node): boolean {
  for (let ancestor = node.parent; ancestor && contains(fn.body, ancestor); ancestor = ancestor.parent) {
    if (isFunction(ancestor)) return true;
  }
  return false;
}
