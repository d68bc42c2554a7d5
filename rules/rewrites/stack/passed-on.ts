import { parentOf, withWrappers } from "../../analysis/ast.ts";
import type { Parameter } from "../../analysis/parameters.ts";
import type { Recursion } from "../../analysis/recursion.ts";

/** Whether the parameter would be unused if the recursive calls no longer passed it. */
export function isOnlyPassedOn({ calls }: Recursion, { variable }: Parameter): boolean {
  return (variable?.references ?? []).every(
    ({ identifier, init }) => init === true || calls.some(({ node }) => node === parentOf(withWrappers(identifier))),
  );
}
