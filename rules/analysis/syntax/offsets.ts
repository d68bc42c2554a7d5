// From a place in the text back to the tree, without a walk of it.
import type { TSESTree } from "@typescript-eslint/utils";
import { AST, bySourceOrder, indexFrom, itemsIn, memberName, parentOf, type Node } from "./ast.ts";
import { cached } from "../cache.ts";
import { perFile, type File } from "../file.ts";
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

/** A key is not consumed, since what looks like one may be code, as in `"[" + this.show(x) + "]"`. */
const PROPERTY = /(?:\.|\*\/)\s*(#?[\w$\u0080-\uffff]+)|\[[\s(]*["'`](?=([^"'`\n\]]+))/g;

/** Where the text has each name as a property, in order. Comments and strings count too. */
export const propertyOffsets = perFile((file) => {
  const offsets = new Map<string | undefined, number[]>();
  const { text } = file.source;
  for (let match = PROPERTY.exec(text); match; match = PROPERTY.exec(text)) {
    const name = match[1] ?? match[2];
    const offset = PROPERTY.lastIndex - (match[1] ? 1 : 0);
    offsets.getOrInsertComputed(name, () => []).push(offset);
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

const accessesByName = cached((offsets: readonly number[], name: string, file: File): TSESTree.MemberExpression[] =>
  [...new Set(offsets.map((offset) => mentionAt(file, offset)))]
    .filter((mention): mention is TSESTree.MemberExpression => memberName(mention) === name)
    .sort(bySourceOrder),
);

/** The accesses to a property below a node. A search of the text spares nearly every method a walk of its tree. */
export function accessesTo(file: File, name: string, root: Node): TSESTree.MemberExpression[] {
  const offsets = propertyOffsets(file).get(name);
  const accesses = offsets ? accessesByName(offsets, name, file) : [];
  return root === file.source.ast ? accesses : itemsIn(accesses, root);
}
