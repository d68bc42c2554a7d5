// Ways to stop subclasses from overriding a method.
import type { TSESTree } from "@typescript-eslint/utils";
import { cached } from "../analysis/cache.ts";
import { perFile, type File } from "../analysis/file.ts";
import type { Recursion } from "../analysis/recursion/recursion.ts";
import { isNameWritten } from "../analysis/recursion/replacement.ts";
import { AST, contains, keyName, memberName, thisOwner, type ClassNode, type Node } from "../analysis/syntax/ast.ts";
import { findAll } from "../analysis/syntax/walk.ts";
import { joinEdits, type Edit } from "./outcome.ts";
import { withTag } from "./text/tag-insertion.ts";

/** Adds `@final` to the method's comment. It compiles whatever else uses the method. */
export function markFinal({ file, routine }: Recursion): Edit | undefined {
  return routine.member && withTag(file, routine, "@final");
}

/** Every place in the file that has a name as a property, a key or a string. */
const mentionsByName = perFile((file) =>
  Map.groupBy(
    findAll(file, file.source.ast, () => true),
    (node) => {
      if (node.type === AST.TSQualifiedName) return node.right.name;
      if (node.type === AST.Literal) return typeof node.value === "string" ? node.value : undefined;
      return ("key" in node && "computed" in node ? keyName(node.key, node.computed) : memberName(node))?.replace(
        "#",
        "",
      );
    },
  ),
);

/** Names that the language itself looks up. */
const PROTOCOL = /^(next|return|throw|then|toString|toJSON|valueOf)$/;

/** Whether the file hands an instance to code that may rely on its public methods. */
const mayNeedShape = cached((owner: ClassNode, file: File): boolean => {
  const isBareThis = (node: Node): boolean =>
    node.type === AST.ThisExpression && node.parent.type !== AST.MemberExpression;
  const uses = file.source.getDeclaredVariables(owner).flatMap(({ references }) => references);
  return (
    !owner.id ||
    uses.some(({ identifier }) => !identifier.parent.type.startsWith("Export")) ||
    findAll(file, owner, isBareThis).length > 0
  );
});

/** Renames the method to `#name`, if this file only ever uses it as `this.name` in its own class. */
export function makePrivate({ file, routine: { member } }: Recursion): Edit | undefined {
  if (member?.definition.type !== AST.MethodDefinition || member.key.type !== AST.Identifier) return undefined;
  const { name, definition, key } = member;
  const owner = definition.parent.parent;
  // The name may be promised to a base class or an interface. A static `#name` is not inherited.
  const isPromised = owner.superClass !== null || (file.isTypeScript && owner.implements.length > 0);
  if (
    isPromised ||
    (definition.accessibility !== "protected" && mayNeedShape(owner, file)) ||
    PROTOCOL.test(name) ||
    definition.static ||
    isNameWritten(file, name)
  )
    return undefined;
  const isOnThis = (use: Node): use is TSESTree.MemberExpression => {
    if (use.type !== AST.MemberExpression || use.object.type !== AST.ThisExpression || use.computed) return false;
    const user = thisOwner(use);
    const element = user?.type === AST.FunctionExpression ? user.parent : user;
    return element?.parent === owner.body && "static" in element && !element.static;
  };
  const uses = (mentionsByName(file).get(name) ?? []).filter((mention) => mention !== definition);
  if (!uses.every(isOnThis)) return undefined;
  const modifier = file.source.getTokenBefore(
    key,
    ({ value, range }) => value === definition.accessibility || range[0] < definition.range[0],
  );
  const next =
    modifier && contains(definition, modifier) ? file.source.getTokenAfter(modifier, { includeComments: true }) : null;
  const removal: Edit[] = modifier && next ? [{ range: [modifier.range[0], next.range[0]], text: "" }] : [];
  const hash = ({ range: [start] }: Node): Edit => ({ range: [start, start], text: "#" });
  return joinEdits(file, [hash(key), ...removal, ...uses.map(({ property }) => hash(property))]);
}
