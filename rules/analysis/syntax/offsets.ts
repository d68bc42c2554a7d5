// From a place in the text back to the tree, without a walk of it.
import type { TSESTree } from "@typescript-eslint/utils";
import { AST, indexFrom, memberName, parentOf, type Node } from "./ast.ts";
import { cached } from "../cache.ts";
import { perFile, textOf, type File } from "../file.ts";
import { routinesIn, type Routine } from "../recursion/routines.ts";

function childAt(file: File, node: Node, offset: number): Node | undefined {
  for (const key of file.source.visitorKeys[node.type] ?? []) {
    const value = node[key as keyof Node] as unknown as Node | Node[] | null | undefined;
    // Only an array can have holes, which a binary search cannot step over.
    const items = Array.isArray(value) && key === "elements" ? value.filter(Boolean) : value;
    const child = Array.isArray(items) ? items[indexFrom(items, offset + 1) - 1] : items;
    if (child && child.range[0] <= offset && offset < child.range[1]) return child;
  }
  return undefined;
}

/** The name at an offset or, if it is a property's, the whole access. */
export function mentionAt(file: File, offset: number, root: Node = file.source.ast): Node {
  let node = root;
  for (let child: Node | undefined = node; child; child = childAt(file, node, offset)) node = child;
  const key = node.type === AST.TemplateElement ? node.parent : node;
  const parent = parentOf(key);
  return parent.type === AST.MemberExpression && parent.property === key && memberName(parent) ? parent : node;
}

const PROPERTY = /(?:\.|\*\/)\s*(#?[\w$\u0080-\uffff]+)|\[\s*["'`]([^"'`\n\]]+)/g;

/** Where the text has each name as a property, in order. Comments and strings count too. */
export const propertyOffsets = perFile((file) => {
  const offsets = new Map<string | undefined, number[]>();
  const { text } = file.source;
  for (let match = PROPERTY.exec(text); match; match = PROPERTY.exec(text)) {
    const name = match[1] ?? match[2];
    const known = offsets.get(name);
    if (known) known.push(PROPERTY.lastIndex - 1);
    else offsets.set(name, [PROPERTY.lastIndex - 1]);
  }
  return offsets;
});

/** The outermost function that ends at each offset. Unlike its start, that is the same in every tree of the text. */
export const routinesByEnd = perFile(
  (file) =>
    new Map<number | undefined, Routine>(
      routinesIn(file)
        .toReversed()
        .map((routine) => [routine.node.range[1], routine]),
    ),
);

/** The accesses to a property below a node. A search of the text spares nearly every method a walk of its tree. */
export function accessesTo(file: File, name: string, root: Node): TSESTree.MemberExpression[] {
  const known = accessesBelow(root);
  const accesses = known.get(name) ?? searchAccesses(file, name, root);
  known.set(name, accesses);
  return accesses;
}

const accessesBelow = cached<Node, [], Map<string, TSESTree.MemberExpression[]>>(() => new Map());

function searchAccesses(file: File, name: string, root: Node): TSESTree.MemberExpression[] {
  const text = textOf(file, root);
  const accesses = new Set<TSESTree.MemberExpression>();
  for (let at = name ? text.indexOf(name) : -1; at >= 0; at = text.indexOf(name, at + name.length)) {
    let before = at - 1;
    while (before > 0 && text.charAt(before) <= " ") before--;
    if (!`."'\`/`.includes(text.charAt(before)) || /[\w$]/.test(text.charAt(at + name.length))) continue;
    const access = mentionAt(file, root.range[0] + at, root);
    if (access.type === AST.MemberExpression && memberName(access) === name) accesses.add(access);
  }
  return [...accesses];
}
