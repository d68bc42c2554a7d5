// Which functions the compiler can give a generator twin.
import { perFile, type File } from "../file.ts";
import {
  AST,
  bySourceOrder,
  closest,
  isWriteTarget,
  itemsIn,
  keyName,
  memberName,
  parentOf,
  thisOwner,
  thisOwnerIn,
  withWrappers,
  type FunctionNode,
  type Node,
} from "./ast.ts";
import { isGlobal } from "./scope.ts";
import { walk } from "./walk.ts";

/** Whether the identifier names a variable or a label, and no property. */
export function isVariableName(node: Node, name: string): boolean {
  if (node.type !== AST.Identifier || node.name !== name) return false;
  const { parent } = node;
  if (parent.type === AST.MemberExpression) return parent.object === node || parent.computed;
  return (
    !("key" in parent && "computed" in parent) ||
    parent.computed ||
    parent.key !== node ||
    ("value" in parent && parent.value === node)
  );
}

/** What would mean something else in a generator. `isOwn` if it matters only to the function whose call it sees. */
function troubleAt(file: File, node: Node): { use: string; isOwn?: true } | undefined {
  const parent = parentOf(node);
  if (node.type === AST.WithStatement) return { use: "`with`" };
  if (node.type === AST.CallExpression && isGlobal(file, node.callee, "eval")) return { use: "direct `eval`" };
  if (isVariableName(node, "yield")) return { use: "`yield` as a name" };
  if (
    node.type === AST.Super &&
    (parent.type === AST.CallExpression || (parentOf(parent).type === AST.UnaryExpression && isWriteTarget(parent)))
  )
    return { use: "`super` for more than a member's value", isOwn: true };
  if (!isVariableName(node, "arguments")) return undefined;
  const isDeclared = file.source.getScope(node).set.get("arguments")?.defs.length;
  const isTakenApart = parent.type === AST.VariableDeclarator && parent.id.type === AST.ObjectPattern;
  const isPlain =
    thisOwner(node) && !isDeclared && !isWriteTarget(node) && memberName(parent) !== "callee" && !isTakenApart;
  return isPlain ? undefined : { use: "`arguments` for more than its values", isOwn: true };
}

const troublesIn = perFile((file) => {
  const troubles: { range: Node["range"]; node: Node; use: string; isOwn?: true }[] = [];
  walk(file, file.source.ast, (node) => {
    const trouble = troubleAt(file, node);
    if (trouble) troubles.push({ range: node.range, node, ...trouble });
    return true;
  });
  return troubles.sort(bySourceOrder);
});

/** Why the function has to stay as it is, worded to follow "because". */
export function obstacleToTwin(file: File, fn: FunctionNode): string | undefined {
  if (fn.async || fn.generator) return fn.async ? "it is async" : "it is a generator";
  const value = withWrappers(fn);
  const parent = parentOf(value);
  const kind = "kind" in parent && "value" in parent && parent.value === value ? parent.kind : undefined;
  if (kind === "get" || kind === "set") return "it is an accessor";
  if (kind === "constructor" || (parent.type === AST.NewExpression && parent.callee === value))
    return "it is a constructor";
  if (
    (parent.type === AST.PropertyDefinition || parent.type === AST.AccessorProperty) &&
    keyName(parent.key, parent.computed) === undefined
  )
    return "it is a field with a computed name";
  const troubles = troublesIn(file);
  if (troubles.length > 0 && closest(fn, ({ type }) => type === AST.WithStatement)) return "it is inside `with`";
  const trouble = itemsIn(troubles, fn).find(({ node, isOwn }) => !isOwn || thisOwner(node) === thisOwnerIn(fn));
  return trouble && `it uses ${trouble.use}`;
}
