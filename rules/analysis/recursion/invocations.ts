import type { TSESTree } from "@typescript-eslint/utils";
import { AST, dottedName, keyName, memberName, parentOf, withWrappers, type Node } from "../syntax/ast.ts";
import { callbackIn, type Callback } from "./callbacks.ts";
import type { File } from "../file.ts";
import { runsInHelper } from "./runs.ts";
import { isGlobal } from "../syntax/scope.ts";

/** A place where a function runs on the current stack. */
export interface Invocation extends Omit<Callback, "form"> {
  /** The whole call. For a callback it is the call that takes the function. */
  readonly node: Node;
  readonly form: Callback["form"] | "accessor" | "call" | "new" | "tag";
  /** The arguments, where the text lists them. */
  readonly args?: readonly TSESTree.CallExpressionArgument[] | undefined;
  /** Whether running the callback is the last thing that the helpers do. */
  readonly endsHelpers?: boolean;
  readonly isBound?: boolean;
}

export function callOf(callee: Node): TSESTree.CallExpression | undefined {
  const outer = withWrappers(callee);
  return outer.parent?.type === AST.CallExpression && outer.parent.callee === outer ? outer.parent : undefined;
}

/** A cheap test, ahead of a question for the checker, that a function may run where it is mentioned. */
export function isCalledOrPassed(mention: Node): boolean {
  const { type } = parentOf(withWrappers(mention));
  return type === AST.CallExpression || type === AST.MemberExpression || type === AST.TaggedTemplateExpression;
}

function listedElements(list: Node | undefined): Invocation["args"] {
  if (!list) return [];
  const elements = list.type === AST.ArrayExpression ? list.elements : undefined;
  return elements?.every((element) => element !== null) ? elements : undefined;
}

/** How a call runs a function that is its argument, or a property of a literal that is. */
function asArgument(file: File, value: Node): Invocation | undefined {
  const parent = parentOf(value);
  if (parent.type === AST.NewExpression) {
    const isExecutor = parent.arguments[0] === value && isGlobal(file, parent.callee, "Promise");
    return isExecutor ? { node: parent, form: "callback" } : undefined;
  }
  if (parent.type === AST.Property && parent.value === value && parent.kind === "init") {
    const name = keyName(parent.key, parent.computed);
    // eslint-disable-next-line tail-recursion/no-mutual-recursion -- `reach` in runs.ts bounds the depth
    const runs = runsInHelper(file, withWrappers(parent.parent));
    return runs.find(({ path }) => path.length === 1 && (path[0] === name || typeof path[0] !== "string"))?.invocation;
  }
  if (parent.type !== AST.CallExpression) return undefined;
  const [first, receiver, list] = parent.arguments;
  if (first === value && dottedName(parent.callee) === "Reflect.apply") {
    return { node: parent, form: "call", args: listedElements(list), receiver, helpers: [] };
  }
  const callback = callbackIn(file, parent, value);
  if (callback) return { node: parent, ...callback };
  return runsInHelper(file, value).find(({ path }) => path.length === 0)?.invocation;
}

/** Where an expression whose value is a function gets to run at once. Anything of unknown timing is left out. */
export function invocationOf(file: File, fn: Node): Invocation | undefined {
  const value = withWrappers(fn);
  const parent = parentOf(value);
  const receiver = fn.type === AST.MemberExpression ? fn.object : undefined;
  const direct = callOf(fn);
  if (direct) return { node: direct, form: "call", args: direct.arguments, receiver };
  if (parent.type === AST.TaggedTemplateExpression) return { node: parent, form: "tag", receiver };
  if (parent.type === AST.NewExpression && parent.callee === value) {
    return { node: parent, form: "new", args: parent.arguments };
  }

  const forwarded = parent.type === AST.MemberExpression && parent.object === value ? callOf(parent) : undefined;
  if (!forwarded) return asArgument(file, value);
  const [first, ...rest] = forwarded.arguments;
  const method = memberName(parent);
  if (method === "bind") return asArgument(file, withWrappers(forwarded));
  if (method !== "call" && method !== "apply") return undefined;
  const args = method === "call" ? rest : rest.length > 1 ? undefined : listedElements(rest[0]);
  return { node: forwarded, form: "call", args: first?.type === AST.SpreadElement ? undefined : args, receiver: first };
}
