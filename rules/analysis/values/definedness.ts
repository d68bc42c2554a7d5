// Whether a value can be `undefined`, which decides whether a parameter's default runs.
import { AST, dottedName, unwrap, type Node } from "../syntax/ast.ts";
import { canBeNullish } from "../typescript/checker.ts";
import { alternativesOf, declaredType, isObjectType, type Declared } from "../typescript/declared-types.ts";
import type { File } from "../file.ts";
import { exactKind, kindOfType, mayBeMissing } from "./kinds.ts";
import { constantValue, isGlobal, isReassigned, variableOf } from "../syntax/scope.ts";

export function isUndefined(file: File, node: Node): boolean {
  return (
    isGlobal(file, node, "undefined") ||
    (node.type === AST.UnaryExpression && node.operator === "void" && node.argument.type === AST.Literal)
  );
}

/** Whether a type is known not to include `undefined`. */
export function excludesUndefined(file: File, type: Declared): boolean {
  return alternativesOf(file, type).every(
    (part) =>
      kindOfType(file, part) !== undefined ||
      isObjectType(part) ||
      part.node.type === AST.TSNullKeyword ||
      part.node.type === AST.TSFunctionType ||
      (part.node.type === AST.TSTypeReference &&
        /^(Readonly|Weak)?(Map|Set)$|^Record$/.test(dottedName(part.node.typeName) ?? "")),
  );
}

const NEVER_UNDEFINED = /^(Array|Object|New|Binary|Update|Class|Function|ArrowFunction)Expression$|Literal$/;

function isTypedAsDefined(file: File, node: Node): boolean {
  if (!file.isTypeScript || mayBeMissing(file, node)) return false;
  const declared = declaredType(file, node);
  return (
    (declared !== undefined && !declared.isOptional && excludesUndefined(file, declared)) ||
    canBeNullish(file, node) === false
  );
}

/** The expressions of which one gives the node its value, or at least stands in for an `undefined` one. */
function originsOf(file: File, node: Node): Node[] | undefined {
  if (node.type === AST.LogicalExpression && node.operator !== "&&") return [node.right];
  if (node.type === AST.ConditionalExpression) return [node.consequent, node.alternate];
  const variable = variableOf(file, node);
  const name = variable && !isReassigned(variable) ? variable.defs[0]?.name : undefined;
  const first = name?.parent.type === AST.AssignmentPattern ? name.parent.right : constantValue(variable);
  return first && [first];
}

export function isSurelyDefined(file: File, root: Node): boolean {
  const seen = new Set([root]);
  for (const value of seen) {
    const node = unwrap(value);
    const isOperation = node.type === AST.UnaryExpression && node.operator !== "void";
    if (isOperation || NEVER_UNDEFINED.test(node.type) || exactKind(file, value) || isTypedAsDefined(file, value))
      continue;
    const origins = originsOf(file, node);
    if (!origins) return false;
    for (const origin of origins) seen.add(origin);
  }
  return true;
}
