// A result that is stored only to be returned needs no accumulator.
import { declaredResult } from "../../analysis/declared-types.ts";
import type { Recursion } from "../../analysis/recursion.ts";
import { hostOf } from "../../analysis/returns.ts";
import type { Step } from "../../analysis/steps.ts";
import { Draft } from "../draft.ts";
import type { Edit } from "../outcome.ts";

/** Turns each `const result = f(…); return result;` into `return f(…);`, if the function has no other pending work. */
export function returnDirectly({ file, routine: { node: fn } }: Recursion, steps: readonly Step[]): Edit | undefined {
  // A call that is returned takes part in inferring the result type, and a stored one is `any`.
  if (fn.async || fn.generator || (file.isTypeScript && !declaredResult(file, fn))) return undefined;
  const relays = steps.flatMap(({ leaf, holes, bindings: [binding] }) => {
    const call = holes.get(leaf);
    return call && binding && !binding.declarations[0].id.typeAnnotation ? [{ call, binding, host: hostOf(leaf) }] : [];
  });
  if (relays.length < steps.length) return undefined;
  const draft = new Draft(file, fn);
  for (const { call, binding, host } of relays) {
    const lines = draft.withComments(binding, [draft.returning(draft.text(call.node))]);
    draft.remove(binding);
    draft.replaceStatement(host, lines);
  }
  return draft.toEdit(fn);
}
