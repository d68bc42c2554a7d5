import type { Call } from "../../analysis/recursion/calls.ts";
import { classOf } from "../../analysis/recursion/members.ts";
import type { Recursion } from "../../analysis/recursion/recursion.ts";
import { AST, dottedName, type Node } from "../../analysis/syntax/ast.ts";
import { frameOf } from "../../analysis/syntax/frame.ts";
import { isAssignable } from "../../analysis/typescript/checker.ts";
import { declaredType, presentAlternativesOf, printType } from "../../analysis/typescript/declared-types.ts";
import { isTestedBefore } from "../../analysis/typescript/narrowing.ts";
import { mayBeMissing } from "../../analysis/values/missing.ts";
import { Obstacle } from "../outcome.ts";
import type { Draft } from "../text/draft.ts";

/** A method call checks its receiver, and a jump does not. A declared type or an earlier test makes the check needless. */
function mayBeAbsent({ file, routine }: Recursion, call: Call, receiver: Node): boolean {
  if (isOptionalOnReceiver(call) || (file.isTypeScript && !mayBeMissing(file, receiver))) return false;
  const name = dottedName(receiver);
  return name === undefined || !isTestedBefore(file, routine.node, name, receiver.range[0]);
}

export function isOptionalOnReceiver({ route, callee }: Call): boolean {
  return route === "receiver" && callee.type === AST.MemberExpression && callee.optional;
}

function hasOptionalLink(node: Node): boolean {
  while (
    node.type === AST.MemberExpression ||
    node.type === AST.CallExpression ||
    node.type === AST.TSNonNullExpression
  ) {
    if (node.type !== AST.TSNonNullExpression && node.optional) return true;
    node =
      node.type === AST.MemberExpression
        ? node.object
        : node.type === AST.CallExpression
          ? node.callee
          : node.expression;
  }
  return false;
}

/** The type of the variable that stands in for `this`; none in JavaScript. */
export function receiverType(recursion: Recursion, calls: readonly Call[]): Obstacle | string | undefined {
  const { file, routine } = recursion;
  const receivers = calls.flatMap(({ route, receiver }) => (route === "receiver" && receiver ? [receiver] : []));
  if (receivers.some(hasOptionalLink)) return new Obstacle("the receiver is an optional chain");
  if (calls.some((call) => call.route === "receiver" && call.receiver && mayBeAbsent(recursion, call, call.receiver)))
    return new Obstacle("the call runs on another object, which may be missing");
  if (!file.isTypeScript) return undefined;
  const owner = routine.member && classOf(routine.member);
  if (!owner?.id) return new Obstacle("the class has no name to give the receiver as a type");
  const result = routine.node.returnType;
  if (result && /\bthis\b/.test(file.source.getText(result))) return new Obstacle("the result has the type of `this`");
  const names = owner.typeParameters?.params.map(({ name }) => name.name);
  if (!names) return owner.id.name;
  const isSameInstantiation = (receiver: Node): boolean => {
    const declared = declaredType(file, receiver);
    const parts = presentAlternativesOf(file, declared);
    const isOwn = parts.every(
      ({ node, bindings }) =>
        node === owner && [...(bindings ?? [])].every(([name, bound]) => printType(file, bound) === name),
    );
    return (parts.length > 0 && isOwn) || isAssignable(file, receiver, owner) === true;
  };
  return receivers.every(isSameInstantiation)
    ? `${owner.id.name}<${names.join(", ")}>`
    : new Obstacle("the receiver may have other type arguments");
}

export function renameThis(draft: Draft, { file, routine }: Recursion, name: string): void {
  for (const use of frameOf(routine.node, file).thisUses) draft.replace(use, name);
}
