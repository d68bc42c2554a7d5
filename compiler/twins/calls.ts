// The calls of a twin. Each asks the runtime, which either makes the call at once or has the twin yield for it.
import type { TSESTree } from "@typescript-eslint/utils";
import { AST, isTypeWrapper, parentOf, tailParts, withWrappers, type Node } from "../../rules/analysis/syntax/ast.ts";
import { variableOf } from "../../rules/analysis/syntax/scope.ts";
import type { Piece } from "../output.ts";
import { asCall, later, lexicalIn, type Context } from "./context.ts";
import { isCompiledPrivate } from "./marks.ts";
import { calleeOf, isCall, isCallee, type CallNode } from "./survey.ts";

type Link = CallNode | TSESTree.MemberExpression;

/** As one piece, so that a long chain is not copied for each link. */
function joined(...pieces: Piece[]): Piece {
  return () => pieces;
}

function withoutTypes(node: Node): Node {
  while (isTypeWrapper(node)) node = node.expression;
  return node;
}

const isLink = (node: Node): node is Link => isCall(node) || node.type === AST.MemberExpression;
const isOptional = (link: Link): boolean => link.type !== AST.TaggedTemplateExpression && link.optional;
const innerOf = (link: Link): Node => withoutTypes(link.type === AST.MemberExpression ? link.object : calleeOf(link));

/** The node's range leaves out its parentheses. */
function listed(node: Node, context: Context): Piece {
  return node.type === AST.SequenceExpression ? joined("(", later(node, context), ")") : later(node, context);
}

/** A tag gets the same array of strings each time, so both copies of a template take theirs from one function. */
function argumentsOf(call: CallNode, context: Context): Piece {
  const list =
    call.type === AST.CallExpression
      ? call.arguments.map((argument) => listed(argument, context))
      : [`${context.names.strings(call)}()`, ...call.quasi.expressions.map((part) => listed(part, context))];
  return () => list.flatMap((piece, index) => (index === 0 ? [piece] : [",", piece]));
}

export function writeTagAsCall(call: TSESTree.TaggedTemplateExpression, context: Context): Piece[] {
  const tag = later(call.tag, context);
  const callee = call.range[0] < call.tag.range[0] ? joined("(", tag, ")") : tag;
  return asCall(call, context, [callee, "(", argumentsOf(call, context), ")"]);
}

export function writeCallOfHelper(call: CallNode, helper: string, context: Context): Piece[] {
  return asCall(call, context, [call.range[0], `${helper}(${context.names.level}+1,`, argumentsOf(call, context), ")"]);
}

function access(object: Piece, member: TSESTree.MemberExpression, context: Context): Piece {
  const key = later(member.property, context);
  const read = member.computed ? joined(object, "[", key, "]") : joined(object, ".", key);
  return isCompiledPrivate(member, context.plan) ? joined(`${context.names.mark}(`, read, ")") : read;
}

/** Whether reading it twice in a row is the same as reading it once. */
function canRepeat(node: Node, { plan }: Context): boolean {
  return node.type === AST.ThisExpression || variableOf(plan.file, node) !== undefined;
}

/** The receiver and the method, as two items of a list. `base` is the node of the object, where it is still as written. */
function receiverAndMethod(
  object: Piece,
  base: Node | undefined,
  member: TSESTree.MemberExpression,
  context: Context,
): Piece {
  if (base?.type === AST.Super) return joined(lexicalIn(context, "this"), ",", access(object, member, context));
  if (base && canRepeat(base, context)) return joined(object, ",", access(object, member, context));
  const { temporary } = context.names;
  return joined(`${temporary}=`, object, ",", access(temporary, member, context));
}

/** The member accesses and calls of an optional chain or of one plain call, in the order in which they run. */
function linksOf(node: Node): Link[] {
  if (isCall(node)) {
    const callee = innerOf(node);
    return callee.type === AST.MemberExpression ? [callee, node] : [node];
  }
  const links: Link[] = [];
  let inner: Node = node.type === AST.ChainExpression ? withoutTypes(node.expression) : node;
  while (isLink(inner)) {
    links.push(inner);
    inner = innerOf(inner);
  }
  return links.reverse();
}

/** `(a?.b)()` and `delete a?.b` need the reference, and not only its value. */
function isReference(chain: Node): boolean {
  if (chain.type !== AST.ChainExpression) return false;
  const parent = parentOf(withWrappers(chain));
  if (parent.type === AST.UnaryExpression) return parent.operator === "delete";
  return isCallee(chain) && withoutTypes(chain.expression).type === AST.MemberExpression;
}

/** Whether the call is a link of an optional chain, which is written as a whole or not at all. */
function isInChain(call: Node): boolean {
  let node = call;
  for (let parent = parentOf(node); parent.type !== AST.ChainExpression; node = parent, parent = parentOf(node)) {
    if (!isTypeWrapper(parent) && !(isLink(parent) && innerOf(parent) === withoutTypes(node))) return false;
  }
  return call.type !== AST.ChainExpression;
}

function isReturned(node: Node): boolean {
  while (tailParts(parentOf(node)).includes(node)) node = parentOf(node);
  return parentOf(node).type === AST.ReturnStatement || parentOf(node).type === AST.ArrowFunctionExpression;
}

/** What the twin does if its callee is compiled. `Steps` says how the driver takes each. */
function waitFor(call: Node, context: Context): string {
  if (context.plan.guardedCalls.has(call)) return "yield 1";
  return isReturned(call) ? context.names.runtime : "yield";
}

/** A variable makes each waiting generator larger. */
export function needsTemporary(call: CallNode, context: Context): boolean {
  const callee = innerOf(call);
  return isInChain(call) || (callee.type === AST.MemberExpression && !canRepeat(innerOf(callee), context));
}

function writeLinks(base: Node, links: readonly Link[], context: Context): Piece[] {
  const { temporary, call, runtime } = context.names;
  const tests: Piece[] = [];
  const stopIfMissing = (stored: Piece, read = ""): void => {
    tests.push(`(${temporary}=`, stored, `)${read}===null||${temporary}${read}===void 0?void 0:`);
  };
  const isTight =
    isCall(base) || [AST.Identifier, AST.MemberExpression, AST.Super, AST.ThisExpression].includes(base.type);
  let value = isTight ? later(base, context) : joined("(", later(base, context), ")");
  let method: Piece | undefined;
  for (const [index, link] of links.entries()) {
    if (isOptional(link) && method) {
      stopIfMissing(joined("[", method, "]"), "[1]");
      method = `${temporary}[0],${temporary}[1]`;
    } else if (isOptional(link)) {
      stopIfMissing(value);
      value = temporary;
    }
    const next = links[index + 1];
    if (link.type !== AST.MemberExpression) {
      const callee = innerOf(link);
      const { range } = callee.type === AST.MemberExpression ? callee.property : callee;
      const target = method ?? joined("void 0,", value);
      value = joined(
        "(",
        range[0],
        `${call}(`,
        target,
        ",[",
        argumentsOf(link, context),
        `])?${waitFor(link, context)}:${runtime}.value)`,
      );
      method = undefined;
    } else if (next && isCall(next)) {
      method = receiverAndMethod(value, index === 0 && !link.optional ? base : undefined, link, context);
    } else value = access(value, link, context);
  }
  return tests.length === 0 ? [value] : ["(", ...tests, value, ")"];
}

/** A call or an optional chain as a twin makes it; nothing if it stays as it is written. */
export function writeCall(node: Node, context: Context): Piece[] | undefined {
  const { calls } = context.plan;
  if (isReference(node) || (isCall(node) && (!calls.has(node) || isInChain(node)))) return undefined;
  const all = linksOf(node);
  const start = all.findLastIndex((link) => isCall(link) && !calls.has(link)) + 1;
  const links = all.slice(start);
  const base = links[0] && innerOf(links[0]);
  if (!base || isReference(base) || !links.some(isCall) || all.slice(0, start).some(isOptional)) return undefined;
  return writeLinks(base, links, context);
}
