import type { TSESTree } from "@typescript-eslint/utils";
import { AST, contains, parentOf, type Node } from "../syntax/ast.ts";
import type { File } from "../file.ts";
import { lookUp, variableOf, type Variable } from "../syntax/scope.ts";
import { findAll } from "../syntax/walk.ts";

export type Alias = TSESTree.TSTypeAliasDeclaration;
export type TypeReference = TSESTree.TSTypeReference;

export const CASE_CONVERSIONS = new Set(["Capitalize", "Lowercase", "Uncapitalize", "Uppercase"]);

export function isTypeReference(node: Node): node is TypeReference {
  return node.type === AST.TSTypeReference;
}

export function argumentsOf(reference: TypeReference): readonly Node[] {
  return reference.typeArguments?.params ?? [];
}

/** A variable's declaration as a type, leaving out a value of the same name. */
function typeDefinition(variable: Variable | undefined): Node | undefined {
  return variable?.defs.find(({ isTypeDefinition }) => isTypeDefinition)?.node;
}

/** What a type reference names, if this file declares or imports it. */
export function declarationOf(file: File, node: Node): Node | undefined {
  const variable = isTypeReference(node) ? variableOf(file, node.typeName) : undefined;
  const block = variable?.scope.block;
  // The scope manager lets an `infer` reach into its own condition, where TypeScript still sees the outer name.
  if (variable && block?.type === AST.TSConditionalType && !contains(block.trueType, node)) {
    return typeDefinition(lookUp(variable.scope.upper, variable.name));
  }
  return typeDefinition(variable);
}

/** The type parameter or `infer` that a type is, as a whole. */
export function typeVariableOf(file: File, node: Node): TSESTree.TSTypeParameter | undefined {
  const declaration = declarationOf(file, node);
  return declaration?.type === AST.TSTypeParameter ? declaration : undefined;
}

export function typeVariablesIn(file: File, root: Node): TSESTree.TSTypeParameter[] {
  return findAll(file, root, isTypeReference).flatMap((reference) => typeVariableOf(file, reference) ?? []);
}

export function isBuiltInType(file: File, node: Node, names: ReadonlySet<string>): boolean {
  if (!isTypeReference(node) || node.typeName.type !== AST.Identifier) return false;
  return names.has(node.typeName.name) && !declarationOf(file, node);
}

export function withoutReadonly(node: Node): Node {
  return (node.type === AST.TSTypeOperator && node.operator === "readonly" && node.typeAnnotation) || node;
}

export function withoutLabel(node: Node): Node {
  return node.type === AST.TSNamedTupleMember ? node.elementType : node;
}

/** The type after the dots of a tuple element. */
export function spreadType(element: Node): Node | undefined {
  return element.type === AST.TSRestType ? withoutLabel(element.typeAnnotation) : undefined;
}

const ARRAYS = new Set(["Array", "ReadonlyArray"]);

export function isArraySyntax(file: File, node: Node): boolean {
  const { type } = withoutReadonly(node);
  return type === AST.TSArrayType || type === AST.TSTupleType || isBuiltInType(file, node, ARRAYS);
}

/** The template or tuple that a variable is cut from: `${infer Piece}` or `[...infer Rest]`. */
export function patternOf(
  variable: TSESTree.TSTypeParameter,
): TSESTree.TSTemplateLiteralType | TSESTree.TSTupleType | undefined {
  if (variable.parent.type !== AST.TSInferType) return undefined;
  let holder = parentOf(variable.parent);
  if (holder.type === AST.TSTemplateLiteralType) return holder;
  if (holder.type === AST.TSNamedTupleMember) holder = holder.parent;
  return holder.type === AST.TSRestType && holder.parent.type === AST.TSTupleType ? holder.parent : undefined;
}
