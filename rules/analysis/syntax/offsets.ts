// From a place in the text back to the tree, without a walk of it.
import type { TSESTree } from "@typescript-eslint/utils";
import { AST, indexFrom, memberName, parentOf, withWrappers, type Node } from "./ast.ts";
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
  const parent = parentOf(node);
  return parent.type === AST.MemberExpression && parent.property === node ? parent : node;
}

/** Where a function is declared: its names or, for a default export that has none, the statement. */
export function declarationsOf({ node, variables, member }: Routine): Node[] {
  const declarations: Node[] = variables.flatMap(({ identifiers }) => identifiers);
  if (member) declarations.push(member.key);
  const parent = parentOf(withWrappers(node));
  return declarations.length === 0 && !node.id && parent.type === AST.ExportDefaultDeclaration
    ? [parent]
    : declarations;
}

export const routinesByOffset = perFile((file) => {
  const routines = new Map<number, Routine>();
  for (const routine of routinesIn(file)) {
    for (const { range } of declarationsOf(routine)) routines.set(range[0], routine);
  }
  return routines;
});

/** The accesses to a property below a node. A search of the text spares nearly every method a walk of its tree. */
export function accessesTo(file: File, name: string, root: Node): TSESTree.MemberExpression[] {
  const text = textOf(file, root);
  const accesses = new Set<TSESTree.MemberExpression>();
  for (let at = name ? text.indexOf(name) : -1; at >= 0; at = text.indexOf(name, at + name.length)) {
    let before = at - 1;
    while (before > 0 && text.charAt(before) <= " ") before--;
    if (!`."'\`/`.includes(text.charAt(before)) || /[\w$]/.test(text.charAt(at + name.length))) continue;
    const mention = mentionAt(file, root.range[0] + at, root);
    const access = mention.type === AST.TemplateElement ? parentOf(mention.parent) : mention;
    if (access.type === AST.MemberExpression && memberName(access) === name) accesses.add(access);
  }
  return [...accesses];
}
