// A result that is stored only to be returned needs no accumulator.
import { itemsIn, parentOf, statementsIn, type Node } from "../../../analysis/syntax/ast.ts";
import { declaredResult } from "../../../analysis/typescript/declared-types.ts";
import type { File } from "../../../analysis/file.ts";
import type { Recursion } from "../../../analysis/recursion/recursion.ts";
import { statementOf } from "../../../analysis/flow/returns.ts";
import type { Step } from "../../../analysis/values/steps.ts";
import { Draft } from "../../text/draft.ts";
import type { Edit } from "../../outcome.ts";
import { endWithComments, span, type Span } from "../../text/spans.ts";

/** The text from the end of the declaration's line to the end of the `return`, if deleting it joins and loses nothing. */
function spareText(file: File, binding: Node, host: Node): Span | undefined {
  const { source } = file;
  const spare = span(endWithComments(file, binding), host.range[1]);
  const next = source.getTokenAfter(host, { includeComments: true });
  const endsLine = next?.loc.start.line !== host.loc.end.line;
  const closesBlock = next !== null && source.getText(next) === "}" && spare.range[0] === binding.range[1];
  const isLast = statementsIn(parentOf(host))?.at(-1) === host;
  return isLast && (endsLine || closesBlock) && itemsIn(source.ast.comments, spare).length === 0 ? spare : undefined;
}

/** Turns each `const result = f(…); return result;` into `return f(…);`, if the function has no other pending work. */
export function returnDirectly({ file, routine: { node: fn } }: Recursion, steps: readonly Step[]): Edit | undefined {
  // A call that is returned takes part in inferring the result type, and a stored one is `any`.
  if (fn.async || fn.generator || (file.isTypeScript && !declaredResult(file, fn))) return undefined;
  const relays = steps.flatMap(({ leaf, holes, bindings: [binding] }) => {
    const call = holes.get(leaf);
    if (!call || !binding || binding.declarations[0].id.typeAnnotation) return [];
    const host = statementOf(leaf);
    const spare = spareText(file, binding, host);
    return spare ? [{ call, binding, host, spare }] : [];
  });
  if (relays.length < steps.length) return undefined;
  const draft = new Draft(file, fn);
  for (const { call, binding, host, spare } of relays) {
    draft.replaceStatement(binding, [draft.returning(draft.text(call.node))]);
    // A block that is unfolded is built from its statements, and sees only the edits inside them.
    draft.replace(host, "");
    draft.replace(spare, "");
  }
  return draft.toEdit(fn);
}
