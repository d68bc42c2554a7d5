import {
  AST,
  bySourceOrder,
  closest,
  contains,
  dottedName,
  isClass,
  isFunction,
  parentOf,
  type Node,
} from "../syntax/ast.ts";
import { perFile, type File } from "../file.ts";
import { variableOf } from "../syntax/scope.ts";
import { findAll } from "../syntax/walk.ts";
import { argumentsOf, declarationOf, isTypeReference, type Alias, type TypeReference } from "./syntax.ts";

/** By last name, since the scope manager follows neither `space.Alias` nor merged namespaces. */
const referencesByName = perFile((file) => {
  const found: TypeReference[] = [];
  // The scopes list the first name of each, which spares a walk of the file.
  for (const { references } of file.source.scopeManager?.scopes ?? []) {
    for (const { identifier } of references) {
      let holder: Node = identifier.parent;
      while (holder.type === AST.TSQualifiedName) holder = holder.parent;
      if (isTypeReference(holder)) found.push(holder);
    }
  }
  return Map.groupBy(found.sort(bySourceOrder), ({ typeName }) =>
    dottedName(typeName.type === AST.TSQualifiedName ? typeName.right : typeName),
  );
});

export function isTypeNameUsed(file: File, name: string): boolean {
  return referencesByName(file).has(name);
}

function mayBindTypes(node: Node): boolean {
  if (isClass(node) || node.type === AST.TSMappedType || node.type === AST.TSTypeParameter) return true;
  return isFunction(node) || ("params" in node && "returnType" in node);
}

/** A local alias or a `typeof` can hide a type parameter, so all that a function declares counts as generic. */
function mayBeGeneric(file: File, node: Node, caller: TypeReference): boolean {
  if (node.type === AST.TSThisType || node.type === AST.ThisExpression || node.type === AST.TSInferType) return true;
  const definition = variableOf(file, node)?.defs[0];
  if (!definition || contains(caller, definition.name)) return false;
  const owner = closest(definition.name, (ancestor) => mayBindTypes(ancestor) && !isNamed(ancestor, definition.name));
  return owner !== undefined;
}

function isNamed(declaration: Node, name: Node): boolean {
  return "id" in declaration && declaration.id === name;
}

/** A use outside the alias whose arguments are not yet concrete, and which may rely on how the alias is written. */
export function genericCallerOf(file: File, alias: Alias): TypeReference | undefined {
  const isMember = parentOf(alias).type === AST.TSModuleBlock || parentOf(parentOf(alias)).type === AST.TSModuleBlock;
  return referencesByName(file)
    .get(alias.id.name)
    ?.find((caller) => {
      const declaration = declarationOf(file, caller);
      if (contains(alias, caller) || (declaration ? declaration !== alias : !isMember)) return false;
      const isGeneric = (node: Node): boolean => mayBeGeneric(file, node, caller);
      return argumentsOf(caller).some((argument) => findAll(file, argument, isGeneric).length > 0);
    });
}
