// What an expression evaluates before a recursive call inside it, and so has to keep if it is cut there.
import type { TSESTree } from "@typescript-eslint/utils";
import type { Recursion } from "../recursion/recursion.ts";
import { isNameWritten } from "../recursion/replacement.ts";
import { AST, bySourceOrder, isTypeWrapper, memberName, parentOf, unwrap, type Node } from "../syntax/ast.ts";
import { isCaptured, isDeclaredIn, isGlobalWritten, isImport, referencesIn, variableOf } from "../syntax/scope.ts";
import { conversionEffect, Effect, effectOf, worst } from "../values/effects.ts";
import { mayRunGetter } from "../values/hooks.ts";

/** An operand, and how much of its use has happened by the time of the call. */
interface Part {
  readonly node: Node;
  readonly as: "copy" | "list" | "text" | "value";
}

export interface Earlier extends Part {
  readonly effect: Effect;
}

/** A global, an import or a method is taken to be the same function before and after the call, unless the file replaces it. */
function calleeParts({ file }: Recursion, call: TSESTree.CallExpression | TSESTree.NewExpression): Part[] | undefined {
  const callee = unwrap(call.callee);
  if (callee.type === AST.Super || call.parent.type === AST.ChainExpression) return undefined;
  const isSteady = (node: Node): boolean => {
    const variable = variableOf(file, node);
    return node.type === AST.Identifier && (variable ? isImport(variable) : !isGlobalWritten(file, node.name));
  };
  if (callee.type !== AST.MemberExpression || call.type === AST.NewExpression)
    return isSteady(callee) ? [] : [{ node: call.callee, as: "value" }];
  const name = memberName(callee);
  if (name === undefined || isNameWritten(file, name) || mayRunGetter(file, name)) return undefined;
  return isSteady(callee.object) || callee.object.type === AST.Super ? [] : [{ node: callee.object, as: "value" }];
}

function targetParts(
  { file, routine }: Recursion,
  { left, operator, right }: TSESTree.AssignmentExpression,
): Part[] | undefined {
  if (operator !== "=") {
    // `total += f()` reads `total` first, which no deeper call can change if it is a local.
    const variable = variableOf(file, left);
    const isLocal =
      variable && isDeclaredIn(variable, routine.node) && !isCaptured(variable) && !/[|&?]{2}/.test(operator);
    return isLocal &&
      referencesIn(file, routine.node, right).every((use) => use.resolved !== variable || !use.isWrite())
      ? []
      : undefined;
  }
  if (left.type !== AST.MemberExpression) return [];
  if (left.object.type === AST.Super) return undefined;
  return [left.object, ...(left.computed ? [left.property] : [])].map((node) => ({ node, as: "value" }));
}

/** The parts of a list, an object or a template, as far as they lie in front of the offset. */
function listedParts(node: Node, offset: number): Part[] | undefined {
  const inFront = <Item extends Node>(items: readonly (Item | null)[]): Item[] =>
    items.filter((item): item is Item => item !== null && item.range[1] <= offset);
  const element = (item: Node): Part =>
    item.type === AST.SpreadElement ? { node: item.argument, as: "list" } : { node: item, as: "value" };
  const key = ({ computed, key }: TSESTree.Property): Part[] =>
    computed && key.range[1] <= offset ? [{ node: key, as: "value" }] : [];
  switch (node.type) {
    case AST.ArrayExpression:
      return inFront(node.elements).map(element);
    case AST.CallExpression:
    case AST.NewExpression:
      return inFront(node.arguments).map(element);
    case AST.TemplateLiteral:
      return inFront(node.expressions).map((piece) => ({ node: piece, as: "text" }));
    case AST.ObjectExpression:
      return inFront(node.properties).flatMap((item): Part[] =>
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

/** Syntax that evaluates nothing ahead of the part that holds the call, where that part surely runs. */
const PASSES_ON = new Set([
  AST.ChainExpression,
  AST.ConditionalExpression,
  AST.ExpressionStatement,
  AST.IfStatement,
  AST.LogicalExpression,
  AST.SpreadElement,
  AST.SwitchStatement,
  AST.UnaryExpression,
]);

function partsBefore(recursion: Recursion, parent: Node, child: Node): Part[] | undefined {
  const listed = listedParts(parent, child.range[0]);
  if ((parent.type === AST.CallExpression || parent.type === AST.NewExpression) && child !== parent.callee) {
    const callee = calleeParts(recursion, parent);
    return callee && [...callee, ...(listed ?? [])];
  }
  if (parent.type === AST.TemplateLiteral && parent.parent.type === AST.TaggedTemplateExpression) return undefined;
  if (listed) return listed;
  switch (parent.type) {
    case AST.BinaryExpression:
      return child === parent.right && parent.left.type !== AST.PrivateIdentifier
        ? [{ node: parent.left, as: "value" }]
        : [];
    case AST.MemberExpression:
      if (child === parent.object) return [];
      return parent.object.type === AST.Super || parent.optional || parent.parent.type === AST.ChainExpression
        ? undefined
        : [{ node: parent.object, as: "value" }];
    case AST.AssignmentExpression:
      return child === parent.right ? targetParts(recursion, parent) : [];
    case AST.SequenceExpression:
      return child === parent.expressions[0] ? [] : undefined;
    case AST.VariableDeclarator:
      return child === parent.init ? [] : undefined;
    case AST.VariableDeclaration:
      return child === parent.declarations[0] ? [] : undefined;
    case AST.ForInStatement:
    case AST.ForOfStatement:
      return child === parent.right ? [] : undefined;
    default:
      return PASSES_ON.has(parent.type) || isTypeWrapper(parent) ? [] : undefined;
  }
}

/** What `root` evaluates before `inner` and might not evaluate to the same later, in order. None if it cannot be cut there. */
export function earlierOperands(recursion: Recursion, root: Node, inner: Node): Earlier[] | undefined {
  const { file } = recursion;
  const queue: Part[] = [];
  for (let child = inner; child !== root; child = parentOf(child)) {
    const parts = partsBefore(recursion, parentOf(child), child);
    if (!parts) return undefined;
    queue.push(...parts);
  }
  const kept: Earlier[] = [];
  for (const { node, as } of queue) {
    const parent = parentOf(node);
    const isKey = (parent.type === AST.Property && parent.key === node) || as === "text";
    const ofUse = isKey ? conversionEffect(file, [node]) : Effect.None;
    if (as === "value" && ofUse === Effect.Writes) return undefined;
    const effect =
      as === "copy" || as === "list"
        ? effectOf(file, parent)
        : worst(effectOf(file, node), as === "text" ? ofUse : Effect.None);
    // A literal stays where it is, since its type depends on its place.
    const isLiteral = as === "value" && (node.type === AST.ArrayExpression || node.type === AST.ObjectExpression);
    if (isLiteral) queue.push(...(listedParts(node, Infinity) ?? []));
    else if (effect !== Effect.None)
      kept.push({ node, as: as === "text" && ofUse === Effect.None ? "value" : as, effect });
  }
  return kept.sort((a, b) => bySourceOrder(a.node, b.node));
}
