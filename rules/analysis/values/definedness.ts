// Whether a value can be `undefined`, which decides whether a parameter's default runs.
import type { File } from "../file.ts";
import { flowOf } from "../flow/paths.ts";
import { resultValuesOf } from "../flow/returns.ts";
import { AST, dottedName, unwrap, type Node } from "../syntax/ast.ts";
import { methodCallOf } from "../syntax/parts.ts";
import { constantValue, functionHeldBy, isGlobal, isReassigned, variableOf } from "../syntax/scope.ts";
import { canBeNullish } from "../typescript/checker.ts";
import { alternativesOf, declaredType, isObjectType, type Declared } from "../typescript/declared-types.ts";
import { kindOfType, pureCallResult } from "./kinds.ts";
import { exactKind, mayBeMissing } from "./missing.ts";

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

const NEVER_UNDEFINED = new Set([
  AST.ArrayExpression,
  AST.ArrowFunctionExpression,
  AST.BinaryExpression,
  AST.ClassExpression,
  AST.FunctionExpression,
  AST.Literal,
  AST.NewExpression,
  AST.ObjectExpression,
  AST.TemplateLiteral,
  AST.UpdateExpression,
]);

function isTypedAsDefined(file: File, node: Node): boolean {
  if (!file.declaresTypes || mayBeMissing(file, node)) return false;
  const declared = declaredType(file, node);
  return (
    (declared !== undefined && !declared.isOptional && excludesUndefined(file, declared)) ||
    (file.isTypeScript && canBeNullish(file, node) === false)
  );
}

/** The expressions of which one gives the node its value, or at least stands in for an `undefined` one. */
function originsOf(file: File, node: Node): Node[] | undefined {
  if (node.type === AST.LogicalExpression && node.operator !== "&&") return [node.right];
  if (node.type === AST.ConditionalExpression) return [node.consequent, node.alternate];
  const callee = node.type === AST.CallExpression ? functionHeldBy(variableOf(file, node.callee)) : undefined;
  if (callee) return flowOf(file).fallsOff(callee) ? undefined : resultValuesOf(file, callee);
  const variable = variableOf(file, node);
  if (functionHeldBy(variable)) return [];
  const name = variable && !isReassigned(variable) ? variable.defs[0]?.name : undefined;
  const first = name?.parent.type === AST.AssignmentPattern ? name.parent.right : constantValue(variable);
  return first && [first];
}

export function isSurelyDefined(file: File, root: Node): boolean {
  const seen = new Set([root]);
  for (const value of seen) {
    const node = unwrap(value);
    const isOperation = node.type === AST.UnaryExpression && node.operator !== "void";
    const isPureCall =
      node.type === AST.CallExpression && pureCallResult(file, node) && methodCallOf(node)?.name !== "at";
    if (
      isOperation ||
      NEVER_UNDEFINED.has(node.type) ||
      isPureCall ||
      exactKind(file, value) ||
      isTypedAsDefined(file, value)
    )
      continue;
    const origins = originsOf(file, node);
    if (!origins) return false;
    for (const origin of origins) seen.add(origin);
  }
  return true;
}
