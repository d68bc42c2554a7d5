// What annotations alone say about a value, so that fixes do not need a type checker.
/* eslint-disable tail-recursion/no-mutual-recursion, tail-recursion/no-non-tail-recursion, tail-recursion/no-recursive-traversal -- at most MAX_STEPS deep */
import type { TSESTree } from "@typescript-eslint/utils";
import { textOf, type File } from "../file.ts";
import { elementsNamed } from "../recursion/members.ts";
import {
  AST,
  closest,
  dottedName,
  isClass,
  memberName,
  parentOf,
  thisOwner,
  type FunctionNode,
  type Node,
} from "../syntax/ast.ts";
import { constantValue, valueDefinitions, variableOf, type Variable } from "../syntax/scope.ts";
import { documentedTypes } from "./jsdoc.ts";

/** A type, class or interface node, with what its type parameters stand for. */
export interface Declared {
  readonly node: Node;
  readonly bindings?: ReadonlyMap<string, Declared> | undefined;
  /** `x?: T` and `a?.x` declare `T`, but may give `undefined`. */
  readonly isOptional?: boolean;
}

/** Bounds the chase through aliases, constants and property chains, which can be circular. */
const MAX_STEPS = 12;

export function typeName({ typeName }: TSESTree.TSTypeReference): string {
  return typeName.type === AST.Identifier ? typeName.name : "";
}

export function annotationOf(node: Node): TSESTree.TypeNode | undefined {
  const target = node.type === AST.AssignmentPattern ? node.left : node;
  const annotation = "typeAnnotation" in target ? target.typeAnnotation : undefined;
  return annotation?.type === AST.TSTypeAnnotation ? annotation.typeAnnotation : undefined;
}

function expand(file: File, { node, bindings }: Declared): Declared[] | undefined {
  if (node.type === AST.TSUnionType) return node.types.map((part) => ({ node: part, bindings }));
  if (node.type === AST.TSTypeOperator && node.operator === "readonly" && node.typeAnnotation) {
    return [{ node: node.typeAnnotation, bindings }];
  }
  if (node.type !== AST.TSTypeReference) return undefined;
  const bound = bindings?.get(typeName(node));
  if (bound) return [bound];
  const args = node.typeArguments?.params.map((argument) => ({ node: argument, bindings })) ?? [];
  const definitions = variableOf(file, node.typeName)?.defs ?? [];
  if (definitions.length === 0 && typeName(node) === "Readonly") return args;
  const target = definitions.length === 1 ? definitions[0]?.node : undefined;
  if (!target || !("typeParameters" in target) || target.type.includes("Function")) return undefined;
  const inner = new Map<string, Declared>();
  for (const [index, parameter] of (target.typeParameters?.params ?? []).entries()) {
    const argument = args[index] ?? (parameter.default && { node: parameter.default, bindings: new Map(inner) });
    if (!argument) return undefined;
    inner.set(parameter.name.name, argument);
  }
  return [{ node: target.type === AST.TSTypeAliasDeclaration ? target.typeAnnotation : target, bindings: inner }];
}

/** The members of a union, with the file's own aliases, interfaces and classes looked up. */
export function alternativesOf(file: File, type: Declared): Declared[] {
  let alternatives = [type];
  for (let step = 0; step < MAX_STEPS && alternatives.length < 200; step++) {
    const expanded = alternatives.map((alternative) => expand(file, alternative));
    if (expanded.every((parts) => !parts)) break;
    alternatives = alternatives.flatMap((alternative, index) => expanded[index] ?? [alternative]);
  }
  return alternatives;
}

export const isNullish = ({ node }: Declared): boolean =>
  node.type === AST.TSNullKeyword || node.type === AST.TSUndefinedKeyword || node.type === AST.TSVoidKeyword;

/** The members of a union apart from `null` and `undefined`. An unknown type has none. */
export function presentAlternativesOf(file: File, type: Declared | undefined): Declared[] {
  return type ? alternativesOf(file, type).filter((part) => !isNullish(part)) : [];
}

export function elementOf({ node, bindings }: Declared): Declared | undefined {
  const isGeneric = node.type === AST.TSTypeReference && /^(Readonly)?Array$/.test(typeName(node));
  const element =
    node.type === AST.TSArrayType ? node.elementType : isGeneric ? node.typeArguments?.params[0] : undefined;
  return element && { node: element, bindings };
}

/** The same, with each type parameter standing for its constraint, which is what its properties come from. */
function shapesOf(file: File, type: Declared): Declared[] {
  return alternativesOf(file, type).flatMap((part) => {
    const parameter =
      part.node.type === AST.TSTypeReference ? variableOf(file, part.node.typeName)?.defs[0]?.node : undefined;
    return parameter?.type === AST.TSTypeParameter && parameter.constraint
      ? alternativesOf(file, { node: parameter.constraint })
      : [part];
  });
}

/** `constructor(readonly kids: Tree[])` declares a property too. */
function parameterProperties(container: Node, name: string): Node[] {
  return elementsNamed(container, "constructor")
    .flatMap((element) => (element.type === AST.MethodDefinition ? element.value.params : []))
    .flatMap((param) => (param.type === AST.TSParameterProperty ? [param.parameter] : []))
    .filter((param) => dottedName(param.type === AST.AssignmentPattern ? param.left : param) === name);
}

/** The declarations of a property, one for each member of the union that has it. */
export function propertiesOf(file: File, owner: Declared, name: string): Declared[] {
  const found: Declared[] = [];
  for (const { node, bindings } of shapesOf(file, owner)) {
    const container = node.type === AST.TSInterfaceDeclaration || isClass(node) ? node.body : node;
    const own = [...elementsNamed(container, name), ...parameterProperties(container, name)];
    if (own.length === 0 && mayHaveMore(node, container)) return [];
    found.push(...own.map((member) => ({ node: member, bindings })));
  }
  return found;
}

/** Whether a type can have properties that it does not list. */
function mayHaveMore(type: Node, container: Node): boolean {
  const inherits =
    type.type === AST.TSInterfaceDeclaration ? type.extends.length > 0 : isClass(type) && type.superClass !== null;
  return inherits || elementsNamed(container, "[]").length > 0;
}

export function isObjectType({ node }: Declared): boolean {
  return node.type === AST.TSTypeLiteral || node.type === AST.TSInterfaceDeclaration || isClass(node);
}

/** The type as text, with its type parameters filled in. */
export function printType(file: File, { node, bindings }: Declared): string {
  if (!bindings?.size) return textOf(file, node);
  return textOf(file, node).replace(/[\p{ID_Start}$_][\p{ID_Continue}$]*/gu, (name) => {
    const bound = bindings.get(name);
    return bound ? printType(file, bound) : name;
  });
}

const isOptional = (declaration: Node): boolean => "optional" in declaration && declaration.optional === true;

function theOnly(file: File, types: (Declared | undefined)[]): Declared | undefined {
  const [first] = types;
  const areAlike = first && types.every((type) => type && printType(file, type) === printType(file, first));
  return areAlike ? (types.find((type) => type?.isOptional) ?? first) : undefined;
}

function propertyType(file: File, owner: Declared, name: string | undefined): Declared | undefined {
  const alternatives = shapesOf(file, owner).filter((type) => !isNullish(type));
  if (name === undefined || /^\d+$/.test(name)) return theOnly(file, alternatives.map(elementOf));
  // A member of the union that cannot be looked into may have the property too.
  if (alternatives.some((type) => !isObjectType(type) && !type.node.type.endsWith("Keyword"))) return undefined;
  const types = propertiesOf(file, owner, name).map(({ node, bindings }) => {
    const annotation = annotationOf(node);
    return annotation && { node: annotation, bindings, isOptional: isOptional(node) };
  });
  return theOnly(file, types);
}

/** The signature that a function's annotations give it: its own, or that of the variable that it initialises. */
export function signatureOf(file: File, fn: FunctionNode): Pick<FunctionNode, "params" | "returnType"> {
  const { parent } = fn;
  const annotation = annotationOf(parent.type === AST.VariableDeclarator ? parent.id : parent);
  const [context, ...others] = annotation && !fn.typeParameters ? alternativesOf(file, { node: annotation }) : [];
  if (context?.node.type !== AST.TSFunctionType || others.length > 0) return fn;
  if (context.bindings?.size || context.node.typeParameters) return fn;
  const { params, returnType } = context.node;
  return {
    params: fn.params.map((param, index) => (annotationOf(param) ? param : (params[index] ?? param))),
    returnType: fn.returnType ?? returnType,
  };
}

export function declaredResult(file: File, fn: FunctionNode): TSESTree.TypeNode | undefined {
  return signatureOf(file, fn).returnType?.typeAnnotation ?? documentedTypes(fn, file).get("@returns")?.type;
}

function variableType(file: File, variable: Variable, steps: number): Declared | undefined {
  const [definition] = valueDefinitions(variable);
  if (definition?.name.type !== AST.Identifier) return undefined;
  const { name, node } = definition;
  const parent = parentOf(name);
  const param = parent.type === AST.AssignmentPattern || parent.type === AST.RestElement ? parent : name;
  const index = "params" in node && "body" in node ? (node.params as Node[]).indexOf(param) : -1;
  const annotation = annotationOf(index < 0 ? name : (signatureOf(file, node as FunctionNode).params[index] ?? name));
  if (annotation) return { node: annotation, isOptional: isOptional(annotation.parent.parent ?? name) };
  const documented = documentedTypes(node, file).get(index < 0 ? "@type" : name.name);
  if (documented) return { node: documented.type, isOptional: documented.isOptional && param === name };
  const pattern = parentOf(param);
  if (pattern.type === AST.ArrayPattern && param.type !== AST.AssignmentPattern) {
    const whole = annotationOf(pattern);
    const source = pattern.parent.type === AST.VariableDeclarator ? pattern.parent.init : null;
    const list = whole ? { node: whole } : source && declaredType(file, source, steps);
    const element = list ? propertyType(file, list, undefined) : undefined;
    return param === name ? element : list && alternativesOf(file, list).every(elementOf) ? list : undefined;
  }
  const loop = node.parent.parent;
  const source =
    loop?.type === AST.ForOfStatement && loop.left === node.parent && parent === node ? loop.right : undefined;
  const list = source && declaredType(file, source, steps);
  if (list) return propertyType(file, list, undefined);
  const value = constantValue(variable);
  return value && declaredType(file, value, steps);
}

/** The declared type of an expression, before any narrowing. */
export function declaredType(file: File, node: Node, steps = MAX_STEPS): Declared | undefined {
  if (!file.declaresTypes || steps-- === 0) return undefined;
  switch (node.type) {
    case AST.Identifier: {
      const variable = variableOf(file, node);
      return variable && variableType(file, variable, steps);
    }
    case AST.ThisExpression: {
      const owner = thisOwner(node);
      const member = owner?.type === AST.FunctionExpression ? owner.parent : owner;
      const owningClass = member?.parent?.type === AST.ClassBody ? closest(member, isClass) : undefined;
      return owningClass && { node: owningClass };
    }
    case AST.MemberExpression: {
      const owner = declaredType(file, node.object, steps);
      return owner && propertyType(file, owner, memberName(node));
    }
    case AST.CallExpression: {
      if (node.callee.type === AST.MemberExpression && /^(concat|filter|slice)$/.test(memberName(node.callee) ?? "")) {
        const list = declaredType(file, node.callee.object, steps);
        return list && alternativesOf(file, list).every(elementOf) ? list : undefined;
      }
      const callee = declaredType(file, node.callee, steps);
      const isPlain = callee?.node.type === AST.TSFunctionType && !callee.node.typeParameters;
      const result = isPlain ? callee.node.returnType?.typeAnnotation : undefined;
      return result && { node: result, bindings: callee?.bindings };
    }
    case AST.TSAsExpression:
    case AST.TSTypeAssertion:
      return { node: node.typeAnnotation };
    case AST.ChainExpression: {
      const type = declaredType(file, node.expression, steps);
      return type && { ...type, isOptional: true };
    }
    case AST.TSNonNullExpression:
    case AST.TSSatisfiesExpression:
      return declaredType(file, node.expression, steps);
    default:
      return undefined;
  }
}
