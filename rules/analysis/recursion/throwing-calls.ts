// Whether a call may be how a function leaves: by a `throw` further down, or by ending the process.
import type { File } from "../file.ts";
import { AST, dottedName, type Node } from "../syntax/ast.ts";
import { methodCallOf } from "../syntax/parts.ts";
import { findAll } from "../syntax/walk.ts";
import { builtInName, kindOf, pureCallResult } from "../values/kinds.ts";
import { targetsOf } from "./cycles/call-graph.ts";
import { namesakesIn } from "./cycles/member-targets.ts";

const LOGGERS = /^((this\.)?(console|log|logger)\.(debug|error|info|log|trace|warn)|log|print)$/;
const HARMLESS_BUILT_INS = /^(Array|Date|Map|Math|Object|Promise|Set|JSON\.stringify|queueMicrotask|setTimeout)\b/;
const HARMLESS_METHODS = /^(add|concat|filter|has|includes|join|map|push|replace|set|slice|split|toString|unshift)$/;
const MAX_HELPERS = 50;

export const isCall = ({ type }: Node): boolean =>
  type === AST.CallExpression || type === AST.NewExpression || type === AST.TaggedTemplateExpression;

export function isLogging(file: File, call: Node): boolean {
  return (
    call.type === AST.CallExpression &&
    LOGGERS.test(dottedName(call.callee) ?? "") &&
    !targetsOf(file, call.callee, false)[0]
  );
}

function isHarmless(file: File, call: Node): boolean {
  if (!("callee" in call)) return false;
  if (isLogging(file, call) || HARMLESS_BUILT_INS.test(builtInName(file, call.callee) ?? "")) return true;
  if (call.type !== AST.CallExpression) return false;
  const method = methodCallOf(call);
  if (pureCallResult(file, call) || (method && kindOf(file, method.object))) return true;
  return method !== undefined && HARMLESS_METHODS.test(method.name) && !namesakesIn(file).has(method.name);
}

/** Any call may, unless it is to a common built-in, or to a function of this file of which the same holds. */
export function mayLeaveThrough(file: File, self: Node, calls: readonly Node[]): boolean {
  const seen = new Set([self]);
  // Callbacks count too, and a `throw` is no harmless call.
  const callsIn = (root: Node): Node[] => findAll(file, root, (at) => isCall(at) || at.type === AST.ThrowStatement);
  const open = new Set(calls.flatMap(callsIn));
  for (const call of open) {
    const helper = call.type === AST.CallExpression ? targetsOf(file, call.callee, false)[0]?.node : undefined;
    if (helper ? seen.size > MAX_HELPERS : !isHarmless(file, call)) return true;
    if (!helper || seen.has(helper)) continue;
    seen.add(helper);
    for (const inner of callsIn(helper)) open.add(inner);
  }
  return false;
}
