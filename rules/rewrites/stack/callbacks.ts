// The array methods that lie between a function and its recursive calls. `yield` cannot cross their callbacks.
import type { TSESTree } from "@typescript-eslint/utils";
import {
  AST,
  closest,
  contains,
  isClass,
  isFunction,
  memberName,
  parentOf,
  type FunctionNode,
  type Node,
} from "../../analysis/ast.ts";
import type { Call } from "../../analysis/calls.ts";
import { annotationOf } from "../../analysis/declared-types.ts";
import { textOf, type File } from "../../analysis/file.ts";
import { frameOf } from "../../analysis/frame.ts";
import { invocationOf } from "../../analysis/invocations.ts";
import type { Recursion } from "../../analysis/recursion.ts";
import { resultsOf } from "../../analysis/returns.ts";
import { Obstacle } from "../outcome.ts";
import { hasStepwiseForm, isReduction, type Collection } from "./array-methods.ts";
import { receiverCollection } from "./collections.ts";

export interface MethodCall {
  readonly node: TSESTree.CallExpression;
  readonly callee: TSESTree.MemberExpression;
  readonly name: string;
  readonly collection: Collection;
  /** None where the recursive function is passed by name. */
  readonly callback: FunctionNode | undefined;
  readonly seed: Node | undefined;
}

const FOREIGN_CALLBACK = new Obstacle("the call is inside a callback that no loop can stand in for");

/** Whether an optional link of the callee can skip anything but exactly this call. */
export function skipsMore(file: File, call: Node, callee: TSESTree.MemberExpression): boolean {
  const end = closest(call, ({ type }) => !/^(Call|Member|TSNonNull)Expression$/.test(type));
  if (callee.optional) return parentOf(call).type !== AST.ChainExpression;
  return end?.type === AST.ChainExpression && textOf(file, callee).includes("?.");
}

function canBeGenerator(file: File, callback: FunctionNode, hasThisArgument: boolean): boolean {
  if (callback.async || callback.typeParameters) return false;
  if (callback.returnType?.typeAnnotation.type === AST.TSTypePredicate) return false;
  if (callback.type === AST.ArrowFunctionExpression) return true;
  const { thisUses, reflection } = frameOf(callback, file);
  const isSelfNamed = file.source
    .getDeclaredVariables(callback)
    .some(({ identifiers: [id], references }) => id === callback.id && references.length > 0);
  return !reflection && !isSelfNamed && (thisUses.length === 0 || !(hasThisArgument || file.isTypeScript));
}

/** An empty seed takes the elements' type from another overload, and a lone test makes the callback a type guard. */
function reliesOnInference(
  { file, calls }: Recursion,
  call: TSESTree.CallExpression,
  callback: FunctionNode,
  seed: Node | undefined,
): boolean {
  if (call.typeArguments || callback.returnType) return false;
  if (seed)
    return /^(\[\s*\]|\{\s*\}|null|undefined)$/.test(textOf(file, seed)) && !annotationOf(callback.params[0] ?? seed);
  const [only, other] = resultsOf(file, callback);
  const isLoneTest = only !== undefined && !other && !calls.some(({ node }) => contains(only, node));
  return isLoneTest && /^(every|filter|find|findLast)$/.test(memberName(call.callee) ?? "");
}

function methodCall(recursion: Recursion, node: Node, callback: FunctionNode | undefined): MethodCall | Obstacle {
  const { file, routine } = recursion;
  if (node.type !== AST.CallExpression || node.callee.type !== AST.MemberExpression) return FOREIGN_CALLBACK;
  const { callee } = node;
  const name = memberName(callee) ?? "";
  const [first, second, third] = node.arguments;
  if (!hasStepwiseForm(name) || callee.object.type === AST.Super || third) return FOREIGN_CALLBACK;
  if (node.optional || skipsMore(file, node, callee))
    return new Obstacle(`\`${name}\` is part of a longer optional chain`);
  const seed = isReduction(name) ? second : undefined;
  if (second && (seed ? seed.type === AST.SpreadElement : second.type !== AST.ThisExpression)) return FOREIGN_CALLBACK;
  if (callback && (callback !== first || !canBeGenerator(file, callback, second !== seed))) return FOREIGN_CALLBACK;
  if (file.isTypeScript && callback && reliesOnInference(recursion, node, callback, seed)) {
    return new Obstacle(`the type of \`${name}\` is inferred from its callback`);
  }
  const collection = receiverCollection(file, callee);
  const { params } = callback ?? routine.node;
  const fitsEntries = name === "forEach" && params.length < 3 && params.at(-1)?.type !== AST.RestElement;
  if (file.isTypeScript && collection !== "array" && !(collection === "entries" && fitsEntries)) {
    return new Obstacle(`the receiver of \`${name}\` is not known to be an array`);
  }
  return { node, callee, name, collection, callback, seed };
}

/** A function that is passed by name gets its `this` from `bind`, or from the method's second argument. */
export function withReceiver(call: Call): Call {
  if (call.form !== "per-element" || call.node.type !== AST.CallExpression) return call;
  const [first, second] = call.node.arguments;
  if (first?.type === AST.CallExpression) return { ...call, receiver: first.arguments[0] };
  return isReduction(memberName(call.node.callee) ?? "") ? call : { ...call, receiver: second };
}

function isPassedPlainly({ node, callee }: Call): boolean {
  const [first] = node.type === AST.CallExpression ? node.arguments : [];
  if (first?.type !== AST.CallExpression) return first === callee;
  return first.arguments.length === 1 && first.arguments[0]?.type === AST.ThisExpression;
}

/** Every method call that runs a recursive call, directly or through others. */
export function methodCallsOf(recursion: Recursion): MethodCall[] | Obstacle {
  const { file, routine, calls } = recursion;
  const found = new Map<Node, FunctionNode | undefined>();
  const sites = new Set(calls.map(({ node }) => node));
  for (const call of calls.filter(({ form }) => form !== "call")) {
    if (call.form !== "per-element" || call.route === "receiver" || !isPassedPlainly(call)) return FOREIGN_CALLBACK;
    found.set(call.node, undefined);
  }
  for (const site of sites) {
    const owner = closest(site, (node) => isFunction(node) || isClass(node));
    if (owner === routine.node) continue;
    if (!owner || !isFunction(owner) || !contains(owner.body, site)) return FOREIGN_CALLBACK;
    const invocation = invocationOf(file, owner);
    if (invocation?.form !== "per-element") return FOREIGN_CALLBACK;
    found.set(invocation.node, owner);
    sites.add(invocation.node);
  }
  const methods = [...found].map(([node, callback]) => methodCall(recursion, node, callback));
  return methods.find((method) => method instanceof Obstacle) ?? (methods as MethodCall[]);
}
