// Walks of the tree, none of which is limited by the depth of the stack.
import { AST, type Node } from "./ast.ts";
import { cached } from "../cache.ts";
import type { File } from "../file.ts";

export function childrenOf(file: File, node: Node): Node[] {
  const children: Node[] = [];
  for (const key of file.source.visitorKeys[node.type] ?? []) {
    const value = node[key as keyof Node] as unknown as Node | (Node | null)[] | null | undefined;
    if (Array.isArray(value)) {
      for (const child of value) if (child) children.push(child);
    } else if (value) children.push(value);
  }
  return children;
}

/** Visits a tree, parents first, at any depth. A visit that returns `false` skips the node's children. */
export function walk(file: File, root: Node, visit: (node: Node, level: number) => boolean | undefined): void {
  const stack = [{ node: root, level: 1 }];
  for (let next = stack.pop(); next; next = stack.pop()) {
    const { node, level } = next;
    if (visit(node, level) === false) continue;
    for (const child of childrenOf(file, node).reverse()) stack.push({ node: child, level: level + 1 });
  }
}

/** The nodes of a tree that pass the test, leaving out what lies below a node that `skips`. */
export function findAll<Found extends Node>(
  file: File,
  root: Node,
  test: (node: Node) => node is Found,
  skips?: (node: Node) => boolean,
): Found[];
export function findAll(file: File, root: Node, test: (node: Node) => boolean, skips?: (node: Node) => boolean): Node[];
export function findAll(
  file: File,
  root: Node,
  test: (node: Node) => boolean,
  skips?: (node: Node) => boolean,
): Node[] {
  const found: Node[] = [];
  walk(file, root, (node) => {
    if (test(node)) found.push(node);
    return !skips?.(node);
  });
  return found;
}

interface Inventory {
  /** In source order. */
  readonly byType: Map<string, Node[]>;
  readonly depth: number;
}

/** One walk of a function or a file, which answers all later searches of it by type. */
export const inventoryOf: (root: Node, file: File) => Inventory = cached((root, file) => {
  const byType = new Map<string, Node[]>();
  let depth = 0;
  walk(file, root, (node, level) => {
    if (level > depth) depth = level;
    byType.getOrInsertComputed(node.type, () => []).push(node);
    return true;
  });
  return { byType, depth };
});

export function nodesOfType<Type extends AST>(file: File, root: Node, type: Type): readonly (Node & { type: Type })[] {
  return (inventoryOf(root, file).byType.get(type) ?? []) as (Node & { type: Type })[];
}
