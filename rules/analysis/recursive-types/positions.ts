import type { TSESTree } from "@typescript-eslint/utils";
import { AST, type Node } from "../syntax/ast.ts";
import { cached } from "../cache.ts";
import type { File } from "../file.ts";
import { childrenOf } from "../syntax/walk.ts";
import {
  argumentsOf,
  CASE_CONVERSIONS,
  declarationOf,
  isArraySyntax,
  isBuiltInType,
  isTypeReference,
  patternOf,
  spreadType,
  typeVariableOf,
  withoutLabel,
  type Alias,
  type TypeReference,
} from "./syntax.ts";

/** What the checker still has to do with a type once it has resolved it. */
export type TypeWork =
  | "argument"
  | "condition"
  | "element"
  | "index"
  | "intersection"
  | "keyof"
  | "mapped"
  | "spread"
  | "template"
  | "union";

/** "deferred" also stands for what the text cannot tell, so that new syntax is never reported. */
type Position = TypeWork | "deferred" | "tail";

export interface TypeUse {
  readonly node: TypeReference;
  readonly position: Position;
  /** The branch, or the side of a condition, that holds the reference. */
  readonly branch: Node;
}

type Part = readonly [Node, Position];

/** The standard library's aliases. Its other generic types are interfaces, whose arguments wait. */
const BUILT_IN_ALIASES = new Set([
  ...CASE_CONVERSIONS,
  ...`Awaited ConstructorParameters Exclude Extract InstanceType NonNullable Omit Parameters Partial Pick Readonly Record
  Required ReturnType`.split(/\s+/),
]);

/** Of nested positions the highest rank counts, and the innermost among equals. All others rank 3. */
const RANKS: Partial<Record<Position, number>> = {
  tail: 0,
  union: 1,
  intersection: 1,
  spread: 2,
  template: 2,
  deferred: 4,
};

function nested(outer: Position, inner: Position): Position {
  return (RANKS[inner] ?? 3) >= (RANKS[outer] ?? 3) ? inner : outer;
}

const at = (position: Position, nodes: readonly Node[]): Part[] => nodes.map((node) => [node, position]);

function argumentParts(file: File, node: TypeReference): Part[] {
  const types = argumentsOf(node);
  if (types.length === 0) return [];
  if (isBuiltInType(file, node, BUILT_IN_ALIASES)) return at("argument", types);
  const alias = declarationOf(file, node);
  // An import may be an interface, and `type Id<T> = T` vanishes where it is written.
  if (alias?.type !== AST.TSTypeAliasDeclaration || typeVariableOf(file, alias.typeAnnotation)) {
    return at("deferred", types);
  }
  const { set } = file.source.getScope(alias);
  return types.map((type, index) => {
    const isUsed = set.get(alias.typeParameters?.params[index]?.name.name ?? "")?.references.length;
    return [type, isUsed ? "argument" : "deferred"];
  });
}

/** A tuple waits to be read, unless it spreads something other than a plain `T[]`. */
function tupleParts({ elementTypes }: TSESTree.TSTupleType): Part[] {
  const isEager = elementTypes.some((element) => (spreadType(element)?.type ?? AST.TSArrayType) !== AST.TSArrayType);
  return elementTypes.map((element) => {
    const spread = spreadType(element);
    if (!isEager) return [element, "deferred"];
    return spread ? [spread, "spread"] : [withoutLabel(element), "element"];
  });
}

/** The checker simplifies `T | never` to `T`, and `T | unknown` to `unknown`, before it instantiates anything. */
function memberParts({ type, types }: TSESTree.TSIntersectionType | TSESTree.TSUnionType): Part[] {
  const [work, neutral, absorbing] =
    type === AST.TSUnionType
      ? (["union", AST.TSNeverKeyword, AST.TSUnknownKeyword] as const)
      : (["intersection", AST.TSUnknownKeyword, AST.TSNeverKeyword] as const);
  if (types.some((member) => member.type === absorbing || member.type === AST.TSAnyKeyword)) {
    return at("deferred", types);
  }
  return at(types.filter((member) => member.type !== neutral).length > 1 ? work : "tail", types);
}

/** `{ [K in keyof T]: … }` builds all its elements at once when `T` is an array. */
function mapsOverArray(file: File, node: TSESTree.TSMappedType): boolean {
  const { constraint: keys, parent } = node;
  const source = keys.type === AST.TSTypeOperator && keys.operator === "keyof" ? keys.typeAnnotation : undefined;
  const variable = source && !node.nameType ? typeVariableOf(file, source) : undefined;
  if (!variable) return false;
  if (patternOf(variable)?.type === AST.TSTupleType) return true;
  if (variable.constraint && isArraySyntax(file, variable.constraint)) return true;
  const isGuarded = parent.type === AST.TSConditionalType && parent.trueType === node;
  return isGuarded && typeVariableOf(file, parent.checkType) === variable && isArraySyntax(file, parent.extendsType);
}

/** `{ … }[Key]` reads members at once. With a literal key it is just that member, whatever its position. */
function isIndexed({ parent }: TSESTree.TSMappedType | TSESTree.TSTypeLiteral): boolean {
  return parent.type === AST.TSIndexedAccessType && parent.indexType.type !== AST.TSLiteralType;
}

function mappedParts(file: File, node: TSESTree.TSMappedType): Part[] {
  const isEager = isIndexed(node) || mapsOverArray(file, node);
  return childrenOf(file, node).map((child) => [
    child,
    child === node.constraint || (isEager && child === node.typeAnnotation) ? "mapped" : "deferred",
  ]);
}

function partsOf(file: File, node: Node): Part[] {
  switch (node.type) {
    case AST.TSConditionalType:
      return [...at("condition", [node.checkType, node.extendsType]), ...at("tail", [node.trueType, node.falseType])];
    case AST.TSTypeReference:
      return argumentParts(file, node);
    case AST.TSTupleType:
      return tupleParts(node);
    case AST.TSTemplateLiteralType:
      return at("template", node.types);
    case AST.TSIntersectionType:
    case AST.TSUnionType:
      return memberParts(node);
    case AST.TSIndexedAccessType:
      return at("index", [node.objectType, node.indexType]);
    case AST.TSTypeOperator:
      return at(node.operator === "keyof" ? "keyof" : "tail", childrenOf(file, node));
    case AST.TSMappedType:
      return mappedParts(file, node);
    case AST.TSTypeLiteral:
      return node.members.map((member) => {
        const value = member.type === AST.TSPropertySignature ? member.typeAnnotation?.typeAnnotation : undefined;
        return value && isIndexed(node) ? [value, "index"] : [member, "deferred"];
      });
    default:
      return at("deferred", childrenOf(file, node));
  }
}

export function isEager(use: TypeUse): use is TypeUse & { position: TypeWork } {
  return use.position !== "tail" && use.position !== "deferred";
}

/** Every type reference in an alias's body, in source order, with what is left to do after it. */
export const typeUsesIn = cached((alias: Alias, file: File): TypeUse[] => {
  const uses: TypeUse[] = [];
  const body = alias.typeAnnotation;
  const stack: { node: Node; position: Position; branch: Node }[] = [{ node: body, position: "tail", branch: body }];
  for (let item = stack.pop(); item; item = stack.pop()) {
    const { node, position, branch } = item;
    if (isTypeReference(node)) uses.push({ node, position, branch });
    const startsBranches = position === "tail" && node.type === AST.TSConditionalType;
    for (const [part, inner] of partsOf(file, node).reverse()) {
      stack.push({ node: part, position: nested(position, inner), branch: startsBranches ? part : branch });
    }
  }
  return uses;
});
