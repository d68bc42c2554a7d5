// What a walk does for one node, in a form that no longer waits for any result.
import type { TSESTree } from "@typescript-eslint/utils";
import type { Children } from "../../analysis/flow/children.ts";
import type { Call } from "../../analysis/recursion/calls.ts";
import type { Node } from "../../analysis/syntax/ast.ts";

/** The comments and the blank line around the statement that a step comes from. */
interface Trivia {
  readonly isSpaced?: boolean;
  readonly above?: readonly TSESTree.Comment[];
  readonly behind?: readonly TSESTree.Comment[];
}

type Action =
  /** Code that stays as it is. It is a statement, or an expression whose value is dropped. */
  | { readonly kind: "keep"; readonly node: Node }
  | { readonly kind: "if"; readonly test: Node; readonly isNegated: boolean; readonly arms: readonly [Steps, Steps] }
  | { readonly kind: "switch"; readonly node: TSESTree.SwitchStatement; readonly arms: readonly Steps[] }
  | { readonly kind: "each"; readonly children: Children; readonly body: Node; readonly arms: readonly [Steps] }
  | { readonly kind: "visit"; readonly call: Call }
  /** Adds a value to the running result, or with `isList` each of its items. */
  | { readonly kind: "add"; readonly value: Node; readonly isList?: boolean }
  /** Ends the whole walk, with the value or else with `true` or `false`. */
  | { readonly kind: "hit"; readonly value: Node | boolean }
  /** `done` is finished with the node, `skip` with one child, and `break` with a `switch`. */
  | { readonly kind: "break" | "done" | "skip" }
  /** Only carries comments. */
  | { readonly kind: "nothing" }
  /** Code that a work list cannot take. */
  | { readonly kind: "unfit" };

export type Step = Action & Trivia;
export type Steps = readonly Step[];
export type Each = Step & { kind: "each" };

export const UNFIT: Steps = [{ kind: "unfit" }];

export const armsOf = (step: Step): readonly Steps[] => ("arms" in step ? step.arms : []);

export function when(test: Node, isNegated: boolean, then: Steps, otherwise: Steps = []): Steps {
  return [{ kind: "if", test, isNegated, arms: [then, otherwise] }];
}

/** The steps and all those inside them. */
export function allOf(steps: Steps): Step[] {
  const all = [...steps];
  for (const step of all) for (const arm of armsOf(step)) for (const inner of arm) all.push(inner);
  return all;
}

export const has = (steps: Steps, kind: Step["kind"]): boolean => allOf(steps).some((step) => step.kind === kind);

export const lastOf = (steps: Steps): Step | undefined => steps.findLast(({ kind }) => kind !== "nothing");

export const isJump = (step: Step | undefined): boolean =>
  step?.kind === "break" || step?.kind === "done" || step?.kind === "skip";
