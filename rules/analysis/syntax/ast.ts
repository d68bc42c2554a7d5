import { AST_NODE_TYPES, type TSESTree } from "@typescript-eslint/utils";

export const AST = AST_NODE_TYPES;
export type AST = TSESTree.AST_NODE_TYPES;
export type Node = TSESTree.Node;
export type FunctionNode =
  TSESTree.ArrowFunctionExpression | TSESTree.FunctionDeclaration | TSESTree.FunctionExpression;
export type ClassNode = TSESTree.ClassDeclaration | TSESTree.ClassExpression;
export type LoopNode =
  | TSESTree.DoWhileStatement
  | TSESTree.ForInStatement
  | TSESTree.ForOfStatement
  | TSESTree.ForStatement
  | TSESTree.WhileStatement;
export type TypeWrapper =
  | TSESTree.TSAsExpression
  | TSESTree.TSInstantiationExpression
  | TSESTree.TSNonNullExpression
  | TSESTree.TSSatisfiesExpression
  | TSESTree.TSTypeAssertion;

export function isFunction(node: Node): node is FunctionNode {
  const { type } = node;
  return type === AST.ArrowFunctionExpression || type === AST.FunctionDeclaration || type === AST.FunctionExpression;
}

export function isClass(node: Node): node is ClassNode {
  return node.type === AST.ClassDeclaration || node.type === AST.ClassExpression;
}

export function isLoop(node: Node): node is LoopNode {
  switch (node.type) {
    case AST.DoWhileStatement:
    case AST.ForInStatement:
    case AST.ForOfStatement:
    case AST.ForStatement:
    case AST.WhileStatement:
      return true;
    default:
      return false;
  }
}

export function isTypeWrapper(node: Node): node is TypeWrapper {
  switch (node.type) {
    case AST.TSAsExpression:
    case AST.TSInstantiationExpression:
    case AST.TSNonNullExpression:
    case AST.TSSatisfiesExpression:
    case AST.TSTypeAssertion:
      return true;
    default:
      return false;
  }
}

export function isStatement(node: Node): boolean {
  return node.type.endsWith("Statement") || node.type.endsWith("Declaration");
}

/** Whether statements of the same function can lie below the node. */
export function holdsStatements(node: Node): boolean {
  return isStatement(node) ? !isFunction(node) : node.type === AST.SwitchCase || node.type === AST.CatchClause;
}

export function isUsing(node: Node): boolean {
  return node.type === AST.VariableDeclaration && node.kind.endsWith("using");
}

export function isStatic(node: Node): boolean {
  return "static" in node && node.static;
}

/** Parsers without decorator support leave the list out. */
export function isDecorated(node: Node | undefined): boolean {
  return Boolean((node as Partial<ClassNode> | undefined)?.decorators?.length);
}

/** The expression inside any syntax that leaves no trace at run time. */
export function unwrap(node: Node): Node {
  while (isTypeWrapper(node) || node.type === AST.ChainExpression) node = node.expression;
  return node;
}

/** The inverse of `unwrap`: the outermost node that still stands for this value. */
export function withWrappers(node: Node): Node {
  while (node.parent && (isTypeWrapper(node.parent) || node.parent.type === AST.ChainExpression)) node = node.parent;
  return node;
}

/** A function or a class that takes the name of the variable that it is stored in. */
export function takesName(node: Node | null | undefined): boolean {
  const value = node && unwrap(node);
  return !!value && (isFunction(value) || isClass(value)) && !value.id;
}

export function parentOf(node: Node): Node {
  return node.parent ?? node;
}

export function contains(outer: Pick<Node, "range">, inner: Pick<Node, "range">): boolean {
  return outer.range[0] <= inner.range[0] && inner.range[1] <= outer.range[1];
}

export const isOneLine = ({ loc }: Pick<Node, "loc">): boolean => loc.start.line === loc.end.line;

export function bySourceOrder(a: Pick<Node, "range">, b: Pick<Node, "range">): number {
  return a.range[0] - b.range[0];
}

/** The nearest ancestor that passes the test. */
export function closest<Found extends Node>(node: Node, test: (node: Node) => node is Found): Found | undefined;
export function closest(node: Node, test: (node: Node) => boolean): Node | undefined;
export function closest(node: Node, test: (node: Node) => boolean): Node | undefined {
  // The parent of a program is `null`, whatever its type says.
  let ancestor = node.parent as Node | null | undefined;
  while (ancestor && !test(ancestor)) ancestor = ancestor.parent;
  return ancestor ?? undefined;
}

/** The nearest loop around the node, inside its own function. */
export function loopAround(node: Node): LoopNode | undefined {
  const found = closest(node, (ancestor) => isLoop(ancestor) || isFunction(ancestor));
  return found && isLoop(found) ? found : undefined;
}

/** The index of the first item that starts at or after the offset, in a list in source order. */
export function indexFrom(items: readonly Pick<Node, "range">[], offset: number): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((items[middle]?.range[0] ?? offset) < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The items that start inside the region, of a list in source order. */
export function itemsIn<Item extends Pick<Node, "range">>(
  items: readonly Item[],
  { range }: Pick<Node, "range">,
): Item[] {
  return items.slice(indexFrom(items, range[0]), indexFrom(items, range[1]));
}

/** The statements that a node runs one after the other, if it is a node that lists some. */
export function statementsIn(node: Node): readonly Node[] | undefined {
  if (node.type === AST.BlockStatement || node.type === AST.StaticBlock) return node.body;
  return node.type === AST.SwitchCase ? node.consequent : undefined;
}

/** A property's name where the text alone gives it; private names keep their `#`. */
export function keyName(key: Node, computed: boolean): string | undefined {
  if (key.type === AST.PrivateIdentifier) return `#${key.name}`;
  if (key.type === AST.Identifier) return computed ? undefined : key.name;
  if (key.type === AST.Literal) return String(key.value);
  if (key.type === AST.TemplateLiteral && key.expressions.length === 0) return key.quasis[0]?.value.cooked ?? undefined;
  return undefined;
}

export function memberName(node: Node): string | undefined {
  return node.type === AST.MemberExpression ? keyName(node.property, node.computed) : undefined;
}

/** `a.b.c` for a chain of plain names, also one that starts at `this`. */
export function dottedName(node: Node): string | undefined {
  let suffix = "";
  for (node = unwrap(node); node.type === AST.MemberExpression; node = unwrap(node.object)) {
    const name = memberName(node);
    if (name === undefined) return undefined;
    suffix = `.${name}${suffix}`;
  }
  if (node.type === AST.ThisExpression) return `this${suffix}`;
  return node.type === AST.Identifier ? node.name + suffix : undefined;
}

/** Whether the callee is one of the names, written in full (`_.each`) or by its last part (`each`). */
export function isNamedIn(names: ReadonlySet<string>, callee: Node): boolean {
  return names.size > 0 && (names.has(dottedName(callee) ?? "") || names.has(memberName(unwrap(callee)) ?? ""));
}

/** Whether an expression is assigned, updated or deleted, and not only read. */
export function isWriteTarget(node: Node): boolean {
  const target = withWrappers(node);
  const parent = parentOf(target);
  switch (parent.type) {
    case AST.AssignmentExpression:
    case AST.AssignmentPattern:
    case AST.ForInStatement:
    case AST.ForOfStatement:
      return parent.left === target;
    case AST.UnaryExpression:
      return parent.operator === "delete";
    case AST.Property:
      return parent.value === target && parent.parent.type === AST.ObjectPattern;
    default:
      return (
        parent.type === AST.UpdateExpression || parent.type === AST.ArrayPattern || parent.type === AST.RestElement
      );
  }
}

/** The function, class field or static block that gives `this` its value at the node. */
export function thisOwner(node: Node): Node | undefined {
  for (let child = node; child.parent; child = child.parent) {
    const { parent } = child;
    if (parent.type === AST.StaticBlock) return parent;
    if (parent.type === AST.FunctionDeclaration || parent.type === AST.FunctionExpression) return parent;
    const isField = parent.type === AST.PropertyDefinition || parent.type === AST.AccessorProperty;
    if (isField && parent.value === child) return parent;
  }
  return undefined;
}

/** What `this` belongs to inside a function's body. */
export function thisOwnerIn(fn: FunctionNode): Node | undefined {
  return fn.type === AST.ArrowFunctionExpression ? thisOwner(fn) : fn;
}

/** The value of a number or bigint literal, with its sign. */
export function numericValue(node: Node): bigint | number | undefined {
  const isNegative = node.type === AST.UnaryExpression && node.operator === "-";
  const literal = isNegative ? node.argument : node;
  const value = literal.type === AST.Literal ? literal.value : undefined;
  if (typeof value !== "number" && typeof value !== "bigint") return undefined;
  return isNegative ? -value : value;
}

/** The parts of an expression that are in tail position if it is. */
export function tailParts(node: Node): Node[] {
  if (node.type === AST.ConditionalExpression) return [node.consequent, node.alternate];
  if (node.type === AST.LogicalExpression) return [node.right];
  if (node.type === AST.SequenceExpression) return node.expressions.slice(-1);
  return isTypeWrapper(node) || node.type === AST.ChainExpression ? [node.expression] : [];
}
