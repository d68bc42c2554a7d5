// What the callers of a function do, where the file shows all of them.
import { cached } from "../cache.ts";
import { perFile, type File } from "../file.ts";
import { isCommonJs } from "../flow/strict-mode.ts";
import { AST, closest, isFunction, parentOf, tailParts, type Node } from "../syntax/ast.ts";
import { placesReading } from "../syntax/scope.ts";
import { callOf } from "./invocations.ts";
import { routinesByKey, type Routine } from "./routines.ts";

/** Other files see the top level of a script, and a template that of a component. Neither exports anything. */
const hidesTopLevel = perFile(
  (file) => file.source.ast.body.some(({ type }) => type.startsWith("Export")) || isCommonJs(file),
);

const usesEval = perFile((file) => /\beval\s*\(/.test(file.source.text));

/** All places that read the function, unless code elsewhere can get at it without one. */
export function mentionsOf(file: File, { node, member, variables, wrapper }: Routine): Node[] | undefined {
  const declaration = node.type === AST.FunctionDeclaration ? node : node.parent.parent;
  const isStored = declaration === node || node.parent.type === AST.VariableDeclarator;
  // A variable that holds other values too is not among the routine's.
  const isWhole = variables.length === Number(declaration !== node) + Number(Boolean(node.id));
  if (member || wrapper || !isStored || !isWhole || declaration?.parent?.type.startsWith("Export")) return undefined;
  if (usesEval(file) || (!closest(node, isFunction) && !hidesTopLevel(file))) return undefined;
  return placesReading(variables);
}

/** The outermost expression whose value may be this one's. */
function outermostOf(value: Node): Node {
  const passesOn = (parent: Node): boolean =>
    parent.type === AST.LogicalExpression ? parent.operator !== "??" : tailParts(parent).includes(value);
  while (passesOn(parentOf(value))) value = parentOf(value);
  return value;
}

function isTest(value: Node): boolean {
  const parent = parentOf(value);
  if (parent.type === AST.UnaryExpression) return parent.operator === "!";
  if (parent.type === AST.SwitchCase) return false;
  return parent.type === AST.ExpressionStatement || ("test" in parent && parent.test === value);
}

/** Whether no code can tell more of the function's result than whether it is truthy. */
export const isOnlyTested = cached((first: Routine, file: File): boolean => {
  const routines = new Set([first]);
  let isUsed = false;
  for (const routine of routines) {
    const mentions = routine.node.async || routine.node.generator ? undefined : mentionsOf(file, routine);
    if (!mentions) return false;
    for (const mention of mentions) {
      const call = callOf(mention);
      if (!call) return false;
      const value = outermostOf(call);
      const caller = routinesByKey(file).get(closest(value, isFunction));
      const isResult = value.parent?.type === AST.ReturnStatement || value === caller?.node.body;
      if (isResult && caller) routines.add(caller);
      else if (isTest(value)) isUsed ||= caller !== first;
      else return false;
    }
  }
  return isUsed;
});
