// The ways in which a walk goes over the children of a node.
import type { TSESTree } from "@typescript-eslint/utils";
import { tokensOf, type File } from "../file.ts";
import {
  AST,
  contains,
  isFunction,
  isWriteTarget,
  memberName,
  numericValue,
  parentOf,
  type FunctionNode,
  type Node,
} from "../syntax/ast.ts";
import { frameOf } from "../syntax/frame.ts";
import { resolved, variableOf } from "../syntax/scope.ts";

export interface Children {
  /** The iterable, or the object whose keys are listed. */
  readonly list: Node;
  /** `forEach` stands apart from the methods of arrays, since sets and maps have it too. */
  readonly by: "arrayMethod" | "forEach" | "index" | "iterator" | "key";
  /** The name or pattern of one child. A function that is passed by name has none. */
  readonly element?: Node | undefined;
  /** The name of its index or key. */
  readonly key?: Node | undefined;
  /** The first index and the length, in a counting loop. */
  readonly start?: Node;
  readonly end?: Node;
  /** Whether the list may be missing, as in `node.children?.forEach(…)`. */
  readonly isOptional?: boolean;
}

/** A call of a method that takes a function first, such as `list.map(callback)`. */
export interface Iteration {
  readonly method: string;
  readonly children: Children;
  /** None for a function that is passed by name. */
  readonly callback: FunctionNode | undefined;
  /** The argument after the function. */
  readonly seed: Node | undefined;
}

/** Whether the variables of a declaration keep their first value through `region`. */
function staysPut(file: File, declaration: Node, region: Node): boolean {
  return file.source
    .getDeclaredVariables(declaration)
    .every(({ references }) => references.every((use) => !use.isWrite() || !contains(region, use.identifier)));
}

function countedIn(file: File, { init, test, update, body }: TSESTree.ForStatement): Children | undefined {
  if (init?.type !== AST.VariableDeclaration || test?.type !== AST.BinaryExpression || !update) return undefined;
  const [counter, cache, ...others] = init.declarations;
  if (!counter) return undefined;
  const { id: key, init: start } = counter;
  const name = tokensOf(file, key);
  const countsUp = [`${name} ++`, `++ ${name}`, `${name} += 1`].includes(tokensOf(file, update));
  if (!countsUp || test.operator !== "<" || tokensOf(file, test.left) !== name || others.length > 0) return undefined;
  const limit = variableOf(file, test.right);
  if (cache && (limit?.defs[0]?.node !== cache || limit.references.length > 2)) return undefined;
  const length = cache ? cache.init : resolved(file, test.right);
  if (length?.type !== AST.MemberExpression || memberName(length) !== "length") return undefined;
  const isWhole = start && Number.isInteger(numericValue(start));
  return isWhole && staysPut(file, init, body)
    ? { list: length.object, by: "index", key, start, end: cache ? length : test.right }
    : undefined;
}

export function childrenOfLoop(file: File, loop: Node): Children | undefined {
  if (loop.type === AST.ForStatement) return countedIn(file, loop);
  if (loop.type !== AST.ForOfStatement && loop.type !== AST.ForInStatement) return undefined;
  const { left, right: list, body } = loop;
  if (left.type !== AST.VariableDeclaration || left.kind.endsWith("using") || !staysPut(file, left, body))
    return undefined;
  const [{ id }] = left.declarations;
  return loop.type === AST.ForInStatement ? { list, by: "key", key: id } : { list, by: "iterator", element: id };
}

export function iterationOf(file: File, node: Node): Iteration | undefined {
  if (node.type !== AST.CallExpression || node.callee.type !== AST.MemberExpression || node.optional) return undefined;
  const method = memberName(node.callee);
  const [first, seed, ...others] = node.arguments;
  if (!method || !first || others.length > 0 || (method === "reduce") !== (seed !== undefined)) return undefined;
  const callback = isFunction(first) ? first : undefined;
  const [element, key, whole] = callback?.params.slice(seed ? 1 : 0) ?? [];
  if (callback) {
    const { thisUses, reflection } = frameOf(callback, file);
    const hasOwnFrame = callback.type !== AST.ArrowFunctionExpression && (thisUses.length > 0 || reflection);
    const isPlain = callback.params.every(({ type }) => type !== AST.AssignmentPattern && type !== AST.RestElement);
    if (callback.async || callback.generator || hasOwnFrame || !isPlain || whole) return undefined;
    if (!staysPut(file, callback, callback.body)) return undefined;
  }
  const isOptional = parentOf(node).type === AST.ChainExpression;
  const by = method === "forEach" ? method : "arrayMethod";
  return { method, callback, seed, children: { list: node.callee.object, by, element, key, isOptional } };
}

/** The mentions of `list[key]` in a loop over indices or keys, if the key serves for nothing else. */
export function elementReads(file: File, { list, key, start }: Children, loop: Node): Node[] | undefined {
  if (!key || (start && numericValue(start) !== 0)) return undefined;
  const [variable] = file.source.getDeclaredVariables(parentOf(key));
  const reads = variable?.references
    .map(({ identifier }) => identifier)
    .filter((use) => contains(loop, use))
    .map(parentOf);
  const isRead = (node: Node): boolean =>
    node.type === AST.MemberExpression && !isWriteTarget(node) && tokensOf(file, node.object) === tokensOf(file, list);
  return reads?.every(isRead) ? reads : undefined;
}
