// Does the work on a pending list, from the base case outwards.
import { AST, type Node } from "../../../analysis/syntax/ast.ts";
import { cleanupAround } from "../../../analysis/flow/position.ts";
import type { Recursion } from "../../../analysis/recursion/recursion.ts";
import { statementOf, isEmptyReturn } from "../../../analysis/flow/returns.ts";
import type { Helper } from "../helper.ts";
import { Obstacle, type Edit } from "../../outcome.ts";
import { annotated, isKeywordType } from "../../text/signature.ts";

export interface PendingList {
  readonly list: string;
  readonly item:
    | { readonly kind: "action" | "closure" }
    /** `reducer` is the function that takes the result so far and one value. */
    | { readonly kind: "value"; readonly type: string | undefined; readonly reducer: string };
  /** The base value, if there is only one. */
  readonly soleExit: Node | undefined;
  /** Rewrites the body, given new code for base values, as `rewriteResults` does. */
  body(bases: ReadonlyMap<Node, string>): Obstacle | string[] | undefined;
}

/** Whether the fold can stand in the base case: nothing there catches its errors or hides a name from it. */
function canFoldAt({ file, routine }: Recursion, exit: Node): boolean {
  if (isEmptyReturn(file, exit) || cleanupAround(file, exit)) return false;
  let scope = file.source.getScope(statementOf(exit));
  while (scope !== routine.scope && scope.upper && scope.variables.length === 0) scope = scope.upper;
  return scope === routine.scope && exit.type !== AST.SequenceExpression;
}

export function finishList(helper: Helper, recursion: Recursion, pending: PendingList): Edit | Obstacle {
  const { draft, names, result } = helper;
  const { list, item, soleExit } = pending;
  const step = names.peek("step", "resume", "work");
  const inner = names.peek("result", "value", "inner");
  const element =
    item.kind === "value"
      ? item.type
      : item.kind === "action"
        ? "(() => void)"
        : `((${inner}: ${result ?? ""}) => ${result ?? ""})`;
  const type = result === undefined ? undefined : `${element ?? ""}[]`;
  const reducer = item.kind === "value" ? item.reducer : `(${inner}, ${step}) => ${step}(${inner})`;
  const fold = (base: string): string =>
    `${list}.reduceRight${result === undefined || (isKeywordType(result) && result !== "boolean") ? "" : `<${result}>`}${draft.list([reducer, base])}`;

  const foldsInside = item.kind !== "action" && soleExit !== undefined && canFoldAt(recursion, soleExit);
  const lines = pending.body(new Map(foldsInside ? [[soleExit, fold(draft.operand(soleExit))]] : []));
  if (lines instanceof Obstacle) return lines;
  const accumulators = [{ name: list, type, seed: foldsInside || item.kind === "action" ? "[]" : list }];
  // A procedure's helper returns the list, so that its tail call has a `return` in front without returning `void`.
  const declaration = helper.declaration(accumulators, item.kind === "action" ? type : result, lines);
  const entry = helper.entry(accumulators);
  if (foldsInside) return helper.finish([declaration, draft.returning(entry)]);
  if (item.kind === "action") {
    const run = draft.statement(`for (const ${step} of ${list}.reverse()) ${step}()`);
    return helper.finish([declaration, draft.statement(`const ${list} = ${entry}`), run]);
  }
  const base = names.take("base", "baseValue");
  return helper.finish([
    draft.statement(`const ${annotated(list, type)} = []`),
    declaration,
    draft.statement(`const ${base} = ${entry}`),
    draft.returning(fold(base)),
  ]);
}
