// A work list of a loop's children, for a loop that does more with a child than to visit it, such as to test `seen`.
import type { File } from "../../analysis/file.ts";
import { elementReads, type Children } from "../../analysis/flow/children.ts";
import { AST, contains, dottedName, type Node } from "../../analysis/syntax/ast.ts";
import {
  constantValue,
  isDeclaredIn,
  isReassigned,
  referencesIn,
  scopesIn,
  variableOf,
  type Variable,
} from "../../analysis/syntax/scope.ts";
import { isSteady, readsProgress } from "../../analysis/values/steadiness.ts";
import { span } from "../text/spans.ts";
import { inStackOrder, valueIn, type Terms } from "./order.ts";
import { has, lastOf, when, type Step, type Steps } from "./steps.ts";

export interface ChildList {
  /** What the function does before its loop. It is written twice: for the first node, and in place of the call. */
  readonly entry: Steps;
  readonly children: Children;
  readonly body: Steps;
  /** The name or pattern of the child, if the code has one. */
  readonly element: Node | undefined;
  /** The mentions of `list[i]` that stand for the child. */
  readonly reads: readonly Node[];
}

/** The declarator of a step that declares one variable, which keeps its value. */
function constantIn(file: File, step: Step | undefined): { id: Node; init: Node | null } | undefined {
  const node = step?.kind === "keep" ? step.node : undefined;
  if (node?.type !== AST.VariableDeclaration || node.declarations.length > 1 || node.kind.endsWith("using"))
    return undefined;
  const uses = file.source.getDeclaredVariables(node).flatMap(({ references }) => references);
  return uses.some((use) => use.isWrite() && !use.init) ? undefined : node.declarations[0];
}

const lastWork = (steps: Steps): Step | undefined =>
  steps.findLast(({ kind }) => kind !== "done" && kind !== "nothing");

/** Turns an `if` around the last steps into a guard before them. */
function unnested(steps: Steps): Steps {
  const last = lastWork(steps);
  if (last?.kind !== "if" || last.arms[1].length > 0) return steps;
  return [
    ...steps.slice(0, steps.indexOf(last)),
    ...when(last.test, !last.isNegated, [{ kind: "done" }]),
    ...last.arms[0],
  ];
}

export function childListOf(terms: Terms, all: Steps, total: Variable | undefined): ChildList | undefined {
  const { recursion, changing } = terms;
  const { file, routine, calls } = recursion;
  const { node: fn } = routine;
  const steps = unnested(all);
  const loop = lastWork(steps);
  if (loop?.kind !== "each" || calls.length > 1) return undefined;
  const {
    children,
    body,
    arms: [inner],
  } = loop;
  const reads = children.element ? (children.key ? undefined : []) : elementReads(file, children, body);
  if (!reads || has(inner, "each") || has(inStackOrder({ ...terms, commutes: false }, inner), "unfit"))
    return undefined;

  // A constant that only names the list is not declared twice.
  const before = steps.slice(0, steps.indexOf(loop));
  const named = variableOf(file, children.list);
  const isNamed = constantValue(named) !== undefined && constantIn(file, lastOf(before))?.id === named?.identifiers[0];
  const list = (isNamed ? constantValue(named) : undefined) ?? children.list;
  const entry = before.filter((step) => !isNamed || step !== lastOf(before));

  const head = span(
    fn.body.range[0],
    Math.min(children.list.range[0], (children.key ?? children.element ?? body).range[0]),
  );
  const variables = scopesIn(routine.scope)
    .flatMap((scope) => scope.variables)
    .filter((variable) => variable !== total);
  const ofParent = new Set<Variable>(variables.filter((variable) => isDeclaredIn(variable, head)));
  if (ofParent.size > (isNamed ? 1 : 0) || has(entry, "switch") || readsProgress(recursion, list)) return undefined;
  for (const target of changing) {
    const value = valueIn(recursion, calls[0], target);
    if (target === "this" || !target.variable || target.fallback || isReassigned(target.variable) || !value)
      return undefined;
    const isUsedOnce = target.variable.references.length === 1 && isSteady(recursion, value);
    if (!reads.includes(value) && dottedName(value) === undefined && !isUsedOnce) return undefined;
    ofParent.add(target.variable);
  }
  const needsParent = referencesIn(file, fn, body).some(
    ({ resolved, identifier }) =>
      resolved && ofParent.has(resolved) && !reads.some((read) => contains(read, identifier)),
  );
  // What the entry mentions must not be hidden inside the loop.
  const ofLoop = new Set(
    variables.filter((variable) => isDeclaredIn(variable, span(head.range[1], fn.range[1]))).map(({ name }) => name),
  );
  const isHidden = [head, list]
    .flatMap((region) => referencesIn(file, fn, region))
    .some(({ identifier, resolved }) => ofLoop.has(identifier.name) && !(resolved && ofParent.has(resolved)));
  if (needsParent || isHidden) return undefined;

  const alias = constantIn(file, inner[0]);
  const isAlias = reads.length === 1 && alias !== undefined && alias.init === reads[0];
  const element = isAlias ? alias.id : children.element;
  return { entry, children: { ...children, list }, body: inner.slice(isAlias ? 1 : 0), element, reads };
}
