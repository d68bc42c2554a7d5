import type { TSESTree } from "@typescript-eslint/utils";
import { AST, closest, contains, memberName, type Node } from "../../analysis/ast.ts";
import { libraryOwners } from "../../analysis/checker.ts";
import {
  alternativesOf,
  annotationOf,
  declaredType,
  isNullish,
  isObjectType,
  presentAlternativesOf,
  propertiesOf,
  typeName,
} from "../../analysis/declared-types.ts";
import { textOf, type File } from "../../analysis/file.ts";
import { builtInName, kindOf, kindOfType } from "../../analysis/kinds.ts";
import { constantValue, isReassigned, variableOf } from "../../analysis/scope.ts";
import type { Collection } from "./array-methods.ts";

const KEEPS_ARRAY = /^(concat|filter|flat|flatMap|map|reverse|slice|sort|toReversed|toSorted)$/;
const KEYED = /^(Readonly)?(Map|Set)$/;

/** Whether the node runs only after `Array.isArray` has said yes to it. */
function isTestedArray(file: File, node: Node): boolean {
  const variable = variableOf(file, node);
  if (!variable || isReassigned(variable)) return false;
  const guards = (ancestor: Node): boolean => {
    const isBranch = ancestor.type === AST.IfStatement || ancestor.type === AST.ConditionalExpression;
    const isAnd = ancestor.type === AST.LogicalExpression && ancestor.operator === "&&";
    const [test, guarded] = isBranch
      ? [ancestor.test, ancestor.consequent]
      : isAnd
        ? [ancestor.left, ancestor.right]
        : [];
    if (!guarded || test?.type !== AST.CallExpression || builtInName(file, test.callee) !== "Array.isArray")
      return false;
    return contains(guarded, node) && test.arguments.some((argument) => variableOf(file, argument) === variable);
  };
  return closest(node, guards) !== undefined;
}

/** Whether every member of a union that has the property declares an array, though each may declare another. */
function isArrayProperty(file: File, node: Node): boolean {
  const owner = node.type === AST.MemberExpression ? declaredType(file, node.object) : undefined;
  if (!owner || !alternativesOf(file, owner).every((part) => isNullish(part) || isObjectType(part))) return false;
  const types = propertiesOf(file, owner, memberName(node) ?? "").map((property) => annotationOf(property.node));
  return types.length > 0 && types.every((type) => type && kindOfType(file, { node: type }) === "array");
}

function declaredCollection(file: File, node: Node): Collection {
  if (kindOf(file, node) === "array" || isTestedArray(file, node) || isArrayProperty(file, node)) return "array";
  const declared = declaredType(file, node);
  const parts = presentAlternativesOf(file, declared);
  if (parts.length > 0 && parts.every((part) => kindOfType(file, part) === "array")) return "array";
  const type = parts.length === 1 ? parts[0]?.node : undefined;
  const isKeyed = type?.type === AST.TSTypeReference && KEYED.test(typeName(type)) && !variableOf(file, type.typeName);
  return isKeyed ? "entries" : "unknown";
}

/** What the types prove a value to be, if it is not `null` or `undefined`. */
export function collectionOf(file: File, node: Node): Collection {
  if (!file.isTypeScript) return "unknown";
  const seen = new Set([node]);
  for (const source of seen) {
    const collection = declaredCollection(file, source);
    if (collection !== "unknown") return source === node || collection === "array" ? collection : "unknown";
    const value = declaredType(file, source) ? undefined : constantValue(variableOf(file, source));
    if (value) seen.add(value);
    else if (source.type === AST.LogicalExpression && textOf(file, source.right) === "[]") seen.add(source.left);
    else if (source.type === AST.CallExpression && source.callee.type === AST.MemberExpression) {
      if (KEEPS_ARRAY.test(memberName(source.callee) ?? "")) seen.add(source.callee.object);
    }
  }
  return "unknown";
}

/** The same for a method's receiver, which the method's declaration tells most about. */
export function receiverCollection(file: File, { object, property }: TSESTree.MemberExpression): Collection {
  const owners = file.isTypeScript ? libraryOwners(file, property) : undefined;
  if (!owners?.length) return collectionOf(file, object);
  if (owners.every((owner) => /^(Readonly)?Array$/.test(owner))) return "array";
  return owners.length === 1 && KEYED.test(owners.join()) ? "entries" : "unknown";
}
