import type { TSESTree } from "@typescript-eslint/utils";
import { AST, memberName, parentOf, withWrappers, type Node } from "../syntax/ast.ts";
import { callbackIn } from "./callbacks.ts";
import type { File } from "../file.ts";
import { isGlobal } from "../syntax/scope.ts";

/** A place where a function runs on the current stack. */
export interface Invocation {
  /** The whole call. For a callback it is the call that takes the function. */
  readonly node: Node;
  readonly form: "accessor" | "call" | "callback" | "per-element" | "tag";
  /** The arguments, where the text lists them. */
  readonly args?: readonly TSESTree.CallExpressionArgument[] | undefined;
  /** The expression that becomes `this`. */
  readonly receiver?: Node | undefined;
}

function callOf(callee: Node): TSESTree.CallExpression | undefined {
  const outer = withWrappers(callee);
  return outer.parent?.type === AST.CallExpression && outer.parent.callee === outer ? outer.parent : undefined;
}

function listedElements(list: Node | undefined): Invocation["args"] {
  if (!list) return [];
  const elements = list.type === AST.ArrayExpression ? list.elements : undefined;
  return elements?.every((element) => element !== null) ? elements : undefined;
}

/** Where an expression whose value is a function gets to run at once. Anything of unknown timing is left out. */
export function invocationOf(file: File, fn: Node): Invocation | undefined {
  let value = withWrappers(fn);
  let parent = parentOf(value);
  const receiver = fn.type === AST.MemberExpression ? fn.object : undefined;
  const direct = callOf(fn);
  if (direct) return { node: direct, form: "call", args: direct.arguments, receiver };
  if (parent.type === AST.TaggedTemplateExpression) return { node: parent, form: "tag", receiver };

  const forwarded = parent.type === AST.MemberExpression && parent.object === value ? callOf(parent) : undefined;
  if (forwarded) {
    const [first, ...rest] = forwarded.arguments;
    const method = memberName(parent);
    if (method === "call" || method === "apply") {
      const args = method === "call" ? rest : rest.length > 1 ? undefined : listedElements(rest[0]);
      return {
        node: forwarded,
        form: "call",
        args: first?.type === AST.SpreadElement ? undefined : args,
        receiver: first,
      };
    }
    if (method !== "bind") return undefined;
    value = withWrappers(forwarded);
    parent = parentOf(value);
  }
  if (parent.type === AST.NewExpression) {
    const isExecutor = parent.arguments[0] === value && isGlobal(file, parent.callee, "Promise");
    return isExecutor ? { node: parent, form: "callback" } : undefined;
  }
  const callback = parent.type === AST.CallExpression ? callbackIn(file, parent, value) : undefined;
  return callback && { node: parent, form: callback.form };
}
