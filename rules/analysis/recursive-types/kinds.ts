// What the text alone proves about the types in a recursive alias.
import type { TSESTree } from "@typescript-eslint/utils";
import type { File } from "../file.ts";
import { AST, parentOf, type Node } from "../syntax/ast.ts";
import { findAll } from "../syntax/walk.ts";
import {
  argumentsOf,
  CASE_CONVERSIONS,
  declarationOf,
  isArraySyntax,
  isBuiltInType,
  isTypeReference,
  patternOf,
  typeVariableOf,
  typeVariablesIn,
  type TypeReference,
} from "./syntax.ts";

/** What can be spread into a tuple, and what can be put into a template. */
export type Sequence = "array" | "text";

const TEXT_TYPES = new Set<string>([
  AST.TSBigIntKeyword,
  AST.TSBooleanKeyword,
  AST.TSLiteralType,
  AST.TSNullKeyword,
  AST.TSNumberKeyword,
  AST.TSStringKeyword,
  AST.TSTemplateLiteralType,
  AST.TSUndefinedKeyword,
]);

/** Whether all that a type leads to passes. `expand` gives a verdict, or the types that decide for it. */
function holdsThroughout(root: Node, expand: (node: Node) => boolean | readonly Node[]): boolean {
  const nodes = new Set([root]);
  for (const node of nodes) {
    const next = expand(node);
    if (next === false) return false;
    if (next !== true) for (const part of next) nodes.add(part);
  }
  return true;
}

export function isSequence(file: File, type: Node, sequence: Sequence): boolean {
  return holdsThroughout(type, (node) => {
    if (node.type === AST.TSNeverKeyword) return true;
    if (node.type === AST.TSUnionType) return node.types;
    const declaration = declarationOf(file, node);
    if (declaration?.type === AST.TSTypeAliasDeclaration) return [declaration.typeAnnotation];
    const variable = typeVariableOf(file, node);
    if (variable?.constraint) return [variable.constraint];
    if (variable)
      return patternOf(variable)?.type === (sequence === "array" ? AST.TSTupleType : AST.TSTemplateLiteralType);
    if (sequence === "array") return isArraySyntax(file, node);
    return TEXT_TYPES.has(node.type) || isBuiltInType(file, node, CASE_CONVERSIONS);
  });
}

/** Whether a piece of a template is made only of literals and of parts of a string. */
export function isStringPiece(file: File, piece: Node): boolean {
  return holdsThroughout(piece, (node) => {
    if (node.type === AST.TSLiteralType || node.type === AST.TSNeverKeyword) return true;
    if (node.type === AST.TSTemplateLiteralType || node.type === AST.TSUnionType) return node.types;
    if (node.type === AST.TSConditionalType) return [node.trueType, node.falseType];
    if (isTypeReference(node) && isBuiltInType(file, node, CASE_CONVERSIONS)) return argumentsOf(node);
    const variable = typeVariableOf(file, node);
    return variable !== undefined && isSlice(file, variable) && patternOf(variable)?.type === AST.TSTemplateLiteralType;
  });
}

/** Whether the type is a rest or a string that was cut from the input, or a string made of such pieces. */
export function isMadeOfSlices(file: File, type: Node): boolean {
  return holdsThroughout(type, (node) => {
    if (node.type === AST.TSTemplateLiteralType) return node.types;
    if (isTypeReference(node) && isBuiltInType(file, node, CASE_CONVERSIONS)) return argumentsOf(node);
    return isSlice(file, typeVariableOf(file, node));
  });
}

/** Whether the pieces touch, and come from a pattern with text in it, for which `any` infers each as `string`. */
export function mayMerge(file: File, pieces: readonly Node[], texts: readonly TSESTree.TemplateElement[]): boolean {
  const hasText = ({ value }: TSESTree.TemplateElement): boolean => value.raw !== "";
  const isDelimited = (variable: TSESTree.TSTypeParameter): boolean => {
    const pattern = patternOf(variable);
    return pattern?.type === AST.TSTemplateLiteralType && pattern.quasis.some(hasText);
  };
  return !texts.some(hasText) && pieces.filter((piece) => typeVariablesIn(file, piece).some(isDelimited)).length > 1;
}

/** The parts that may name an alias. A tuple, array or interface around one is deferred, and not shared with its equals. */
export function namedTypesIn(file: File, type: Node): Node[] {
  const isNamed = (node: Node): boolean =>
    node.type === AST.TSTypeQuery || (isTypeReference(node) && !typeVariableOf(file, node));
  return findAll(file, type, isNamed);
}

const ANONYMOUS_TYPES = new Set([AST.TSConstructorType, AST.TSFunctionType, AST.TSMappedType, AST.TSTypeLiteral]);

/** Whether a second copy of the text would be a second type, which a union keeps beside the first. */
export function hasIdentity(file: File, type: Node): boolean {
  const isAnonymous = (node: Node): boolean => ANONYMOUS_TYPES.has(node.type);
  return findAll(file, type, isAnonymous).length > 0 || namedTypesIn(file, type).some((named) => named !== type);
}

/** A piece of the string or the rest of the tuple that a condition distributes over: one type, and never `any`. */
function isSlice(file: File, variable: TSESTree.TSTypeParameter | undefined): boolean {
  const pattern = variable && patternOf(variable);
  if (!pattern) return false;
  const holder = pattern.parent.type === AST.TSTypeOperator ? parentOf(pattern.parent) : pattern.parent;
  return holder.type === AST.TSConditionalType && typeVariableOf(file, holder.checkType) !== undefined;
}

/** Tells which types are exactly one type after the first level: not a union, not `never` and not `any`. */
export class SingleTypes {
  readonly #file: File;
  readonly #sliced: ReadonlySet<Node>;

  constructor(file: File, parameters: readonly TSESTree.TSTypeParameter[], references: readonly TypeReference[]) {
    const getsSlice = (reference: TypeReference, index: number): boolean => {
      const argument = argumentsOf(reference)[index];
      return argument !== undefined && isMadeOfSlices(file, argument);
    };
    this.#file = file;
    this.#sliced = new Set(
      parameters.filter((_, index) => references.every((reference) => getsSlice(reference, index))),
    );
  }

  has(node: Node): boolean {
    const variable = typeVariableOf(this.#file, node);
    return variable !== undefined && this.#isSingle(variable);
  }

  /** Whether the condition can take both of its branches, or neither. */
  mayFork({ checkType }: TSESTree.TSConditionalType): boolean {
    if (checkType.type === AST.TSTupleType || checkType.type === AST.TSTemplateLiteralType) return false;
    if (checkType.type === AST.TSAnyKeyword) return true;
    if (checkType.type === AST.TSIndexedAccessType && !isLength(checkType.indexType)) return true;
    return !typeVariablesIn(this.#file, checkType).every((variable) => this.#isSingle(variable));
  }

  #isSingle(variable: TSESTree.TSTypeParameter): boolean {
    return this.#sliced.has(variable) || isSlice(this.#file, variable);
  }
}

function isLength(key: Node): boolean {
  return key.type === AST.TSLiteralType && key.literal.type === AST.Literal && key.literal.value === "length";
}
