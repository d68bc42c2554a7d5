// What an expression evaluates before a recursive call inside it, and so has to keep if it is cut there.
import type { TSESTree } from "@typescript-eslint/utils";
import { elementsNamed, isOwnThis } from "../../analysis/recursion/members.ts";
import type { Recursion } from "../../analysis/recursion/recursion.ts";
import { isNameWritten } from "../../analysis/recursion/replacement.ts";
import {
  AST,
  bySourceOrder,
  contains,
  isTypeWrapper,
  memberName,
  parentOf,
  unwrap,
  type Node,
} from "../../analysis/syntax/ast.ts";
import {
  isCaptured,
  isDeclaredIn,
  isGlobalWritten,
  isImport,
  referencesIn,
  variableOf,
} from "../../analysis/syntax/scope.ts";
import { Effect, effectOf } from "../../analysis/values/effects.ts";
import { builtInName, isPrimitive } from "../../analysis/values/kinds.ts";
import { exactKind } from "../../analysis/values/missing.ts";
import { Obstacle } from "../outcome.ts";
import { contextOf, needsContext } from "./contextual-types.ts";

/** An operand, and how much of its use has happened by the time of the call. */
export interface Earlier {
  readonly node: Node;
  /** The annotation that gives it the type that its place gave it. */
  readonly type?: string;
  readonly as: "copy" | "key" | "list" | "method" | "text" | "value";
}

const UNSPLITTABLE = new Obstacle("the expression around the call cannot be cut in two");

/** Globals, imports and the class's own methods are the same function before and after the call. */
function isSteadyCallee({ file, routine }: Recursion, callee: Node): boolean {
  const root = variableOf(file, callee.type === AST.MemberExpression ? callee.object : callee);
  if (root && isImport(root))
    return callee.type !== AST.MemberExpression || root.defs[0]?.node.type === AST.ImportNamespaceSpecifier;
  if (callee.type !== AST.MemberExpression)
    return callee.type === AST.Identifier && !root && !isGlobalWritten(file, callee.name);
  if (/^([A-Z]\w*|console)\./.test(builtInName(file, callee) ?? "")) return true;
  const name = memberName(callee);
  const siblings = routine.member && name !== undefined ? elementsNamed(routine.member.definition.parent, name) : [];
  const isSibling = siblings.some(
    (node) => "kind" in node && (node.kind === "method" || ("method" in node && node.method)),
  );
  return isSibling && name !== undefined && isOwnThis(file, routine, callee.object) && !isNameWritten(file, name);
}

function calleeParts(
  recursion: Recursion,
  call: TSESTree.CallExpression | TSESTree.NewExpression,
): Earlier[] | Obstacle {
  const { file } = recursion;
  const callee = unwrap(call.callee);
  if (callee.type === AST.Super || (call.type === AST.CallExpression && call.parent.type === AST.ChainExpression))
    return UNSPLITTABLE;
  if (isSteadyCallee(recursion, callee)) return [];
  if (callee.type !== AST.MemberExpression || call.type === AST.NewExpression)
    return [{ node: call.callee, as: "value" }];
  if (callee !== call.callee || callee.object.type === AST.Super) return UNSPLITTABLE;
  // A missing element can turn a sum into `NaN`, whose method TypeScript's `bind` would miss too early.
  if (file.isTypeScript && callee.object.type === AST.BinaryExpression && !exactKind(file, callee.object))
    return UNSPLITTABLE;
  const receiver: Earlier = { node: callee.object, as: "value" };
  return exactKind(file, callee.object) && !callee.computed ? [receiver] : [receiver, { node: callee, as: "method" }];
}

function targetParts(
  { file, routine }: Recursion,
  { left, operator, right }: TSESTree.AssignmentExpression,
): Earlier[] | Obstacle {
  if (operator !== "=") {
    // `total += f()` reads `total` first, which no deeper call can change if it is a local.
    const variable = variableOf(file, left);
    const isLocal =
      variable && isDeclaredIn(variable, routine.node) && !isCaptured(variable) && !/[|&?]{2}/.test(operator);
    return isLocal &&
      referencesIn(file, routine.node, right).every((use) => use.resolved !== variable || !use.isWrite())
      ? []
      : UNSPLITTABLE;
  }
  if (left.type !== AST.MemberExpression) return [];
  if (left.object.type === AST.Super) return UNSPLITTABLE;
  return [left.object, ...(left.computed ? [left.property] : [])].map((node) => ({ node, as: "value" }));
}

/** The parts of a list, an object or a template, as far as they lie in front of the offset. */
function listedParts(node: Node, offset: number): Earlier[] | undefined {
  const inFront = <Item extends Node>(items: readonly (Item | null)[]): Item[] =>
    items.filter((item): item is Item => item !== null && item.range[1] <= offset);
  const element = (item: Node): Earlier =>
    item.type === AST.SpreadElement ? { node: item.argument, as: "list" } : { node: item, as: "value" };
  const key = ({ computed, key }: TSESTree.Property): Earlier[] =>
    computed && key.range[1] <= offset ? [{ node: key, as: "key" }] : [];
  switch (node.type) {
    case AST.ArrayExpression:
      return inFront(node.elements).map(element);
    case AST.CallExpression:
    case AST.NewExpression:
      return inFront(node.arguments).map(element);
    case AST.TemplateLiteral:
      return inFront(node.expressions).map((piece) => ({ node: piece, as: "text" }));
    case AST.ObjectExpression:
      return inFront(node.properties).flatMap((item): Earlier[] =>
        item.type === AST.SpreadElement
          ? [{ node: item.argument, as: "copy" }]
          : [...key(item), { node: item.value, as: "value" }],
      );
    case AST.Property:
      return key(node);
    default:
      return undefined;
  }
}

function partsBefore(recursion: Recursion, parent: Node, child: Node): Earlier[] | Obstacle {
  const listed = listedParts(parent, child.range[0]);
  if ((parent.type === AST.CallExpression || parent.type === AST.NewExpression) && child !== parent.callee) {
    const callee = calleeParts(recursion, parent);
    return callee instanceof Obstacle ? callee : [...callee, ...(listed ?? [])];
  }
  if (parent.type === AST.TemplateLiteral && parent.parent.type === AST.TaggedTemplateExpression) return UNSPLITTABLE;
  if (listed) return listed;
  switch (parent.type) {
    case AST.BinaryExpression:
      return child === parent.right && parent.left.type !== AST.PrivateIdentifier
        ? [{ node: parent.left, as: "value" }]
        : [];
    case AST.MemberExpression:
      if (child === parent.object) return [];
      return parent.object.type === AST.Super || parent.optional || parent.parent.type === AST.ChainExpression
        ? UNSPLITTABLE
        : [{ node: parent.object, as: "value" }];
    case AST.AssignmentExpression:
      return child === parent.right ? targetParts(recursion, parent) : [];
    case AST.SequenceExpression:
      return child === parent.expressions[0] ? [] : UNSPLITTABLE;
    case AST.VariableDeclarator:
      return child === parent.init ? [] : UNSPLITTABLE;
    case AST.ForInStatement:
    case AST.ForOfStatement:
      return child === parent.right ? [] : UNSPLITTABLE;
    default: {
      const passesOn =
        /^(Chain|Conditional|Logical|Unary)Expression$|^SpreadElement$|^(Expression|If|Switch|Throw)Statement$|^VariableDeclaration$/;
      return passesOn.test(parent.type) || isTypeWrapper(parent) ? [] : UNSPLITTABLE;
    }
  }
}

/** What `root` evaluates before `hole` and could not evaluate later, in order. Nothing between them is conditional. */
export function earlierOperands(recursion: Recursion, root: Node, hole: Node): Earlier[] | Obstacle {
  const { file } = recursion;
  const queue: Earlier[] = [];
  for (let child = hole; child !== root; child = parentOf(child)) {
    const parts = partsBefore(recursion, parentOf(child), child);
    if (parts instanceof Obstacle) return parts;
    queue.push(...parts);
  }
  const kept: Earlier[] = [];
  for (const { node, as } of queue) {
    const use =
      (as === "text" && isPrimitive(file, node)) || (as === "key" && (file.isTypeScript || isPrimitive(file, node)))
        ? "value"
        : as;
    // A literal stays where it is, since its type depends on its place.
    const isLiteral = use === "value" && (node.type === AST.ArrayExpression || node.type === AST.ObjectExpression);
    if (isLiteral) queue.push(...(listedParts(node, Infinity) ?? []));
    else if (use !== "value" || effectOf(file, node) !== Effect.None) {
      const type =
        file.isTypeScript && use !== "method" && needsContext(file, node) ? contextOf(recursion, root, node) : "";
      if (type === undefined) return new Obstacle("an operand gets its type from its place in the expression");
      kept.push(type ? { node, as: use, type } : { node, as: use });
    }
  }
  return kept.sort((a, b) =>
    contains(a.node, b.node) ? 1 : contains(b.node, a.node) ? -1 : bySourceOrder(a.node, b.node),
  );
}
