import { AST, contains, parentOf, withWrappers, type FunctionNode, type Node } from "../syntax/ast.ts";
import type { File } from "../file.ts";
import { invocationOf, type Invocation } from "../recursion/invocations.ts";
import { isProcedure } from "./returns.ts";
import { isStrict } from "./strict-mode.ts";
import { awaitsIn, surroundingsIn, type Surroundings, type Work } from "./surroundings.ts";

export interface Position {
  /** None for a tail call. */
  readonly pending: Work | undefined;
  /** The loop or per-element call that makes the call again. */
  readonly repeatedBy: Node | undefined;
  /** Whether the call's value is the function's, as opposed to a call statement after which the function ends. */
  readonly isReturned: boolean;
  /** Whether the call stands in a function inside the caller, such as a callback. */
  readonly isNested: boolean;
  /** Set where a library or the project's own functions lie between caller and callee: the latter. */
  readonly helpers?: Invocation["helpers"];
}

/** A generator's body runs only when something iterates over it. */
function isIteratedAtOnce(call: Node): boolean {
  const value = withWrappers(call);
  const parent = parentOf(value);
  if (parent.type === AST.YieldExpression) return parent.delegate;
  return parent.type === AST.SpreadElement || (parent.type === AST.ForOfStatement && parent.right === value);
}

/** What the ECMAScript specification, as JavaScriptCore implements it, asks of a tail call on top of its position. */
function engineObstacle(
  file: File,
  fn: FunctionNode,
  { node, form, isBound }: Invocation,
  around: Surroundings,
): Work | undefined {
  if (fn.async) return { kind: "asyncFunction", node: fn };
  if (fn.generator) return { kind: "delegation", node: fn };
  if (form === "accessor") return { kind: "operand", node };
  if (form === "new") return { kind: "callback", node };
  if (isBound) return { kind: "wrapper", node };
  if (!isStrict(file, fn)) return { kind: "sloppy", node: fn };
  if (around.forIn) return { kind: "forIn", node: around.forIn };
  return around.isReturned ? undefined : { kind: "missingReturn", node };
}

function pendingAt(file: File, fn: FunctionNode, invocation: Invocation, around: Surroundings): Work | undefined {
  const { node, form, endsHelpers } = invocation;
  if ((form === "callback" && !endsHelpers) || form === "per-element") return { kind: "callback", node };
  const work = around.next ?? around.cleanup;
  if (work) return work;
  if (!around.isReturned && !isProcedure(fn, file)) return { kind: "discarded", node };
  return file.settings.properTailCalls ? engineObstacle(file, fn, invocation, around) : undefined;
}

/**
 * What is left for `caller` to do after it invokes `callee`. There is no position where the callee starts on a fresh
 * stack, or where nothing shows that the caller runs it at all.
 */
export function positionOf(
  file: File,
  invocation: Invocation,
  caller: FunctionNode,
  callee = caller,
): Position | undefined {
  if (callee.generator && !isIteratedAtOnce(invocation.node)) return undefined;
  let pending: Work | undefined;
  let repeatedBy: Node | undefined;
  let helpers: Invocation["helpers"];
  for (let step: Invocation | undefined = invocation; step;) {
    const around = surroundingsIn(file).of(step.node);
    const { fn } = around;
    if (!fn) return undefined;
    const { args = [] } = step;
    const isFresh = around.afterAwait || (fn.async && args.some((argument) => awaitsIn(file).surelyHits(argument)));
    if (isFresh && !callee.generator) return undefined;
    const work = pendingAt(file, fn, step, around);
    if (work?.kind === "callback" ? pending?.kind !== "callback" : !pending) pending = work;
    repeatedBy ??= step.form === "per-element" ? step.node : around.repeatedBy;
    if (step.helpers) helpers = [...(helpers ?? []), ...step.helpers];
    if (fn === caller) {
      return { pending, repeatedBy, isReturned: around.isReturned, isNested: step !== invocation, helpers };
    }
    // eslint-disable-next-line tail-recursion/no-mutual-recursion -- `reach` in runs.ts bounds the depth
    step = fn.generator || !contains(caller, fn) ? undefined : invocationOf(file, fn);
  }
  return undefined;
}

/** What must still happen after a `return` or a statement at this place. */
export function cleanupAround(file: File, node: Node): Work | undefined {
  return surroundingsIn(file).of(node).cleanup;
}

const ENGINE_ONLY = new Set<Work["kind"]>(["asyncFunction", "forIn", "missingReturn", "sloppy", "wrapper"]);

/** Whether the call is the last thing that its caller does, whatever an engine makes of that. */
export function isLast({ pending }: Position): boolean {
  return !pending || ENGINE_ONLY.has(pending.kind);
}
