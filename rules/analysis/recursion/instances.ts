// Which class of the file a name or a type stands for. Annotations and JSDoc are read alike, from their text.
import {
  AST,
  closest,
  isClass,
  isFunction,
  unwrap,
  type ClassNode,
  type FunctionNode,
  type Node,
} from "../syntax/ast.ts";
import { annotationOf } from "../typescript/declared-types.ts";
import { textOf, type File } from "../file.ts";
import type { Key } from "./runs.ts";
import { constantValue, isReassigned, lookUp, valueDefinitions, variableOf, type Variable } from "../syntax/scope.ts";
import { isElement, type Source } from "./sources.ts";
import { documentedTypes } from "../typescript/jsdoc.ts";

const NOISE = /\b(null|readonly|undefined)\b|[\s!?()=;]/g;
const COLLECTION = /^(.*)\[\]$|^(?:Readonly)?(?:Array|Map|Object|Record|Set)\.?<(?:[^,<]*,)?(.*)>$|^\{\[.*?\]:(.*)\}$/;
const MAX_STEPS = 8;

function constructorIn(variable: Variable | undefined): ClassNode | FunctionNode | undefined {
  const [definition] = variable && !isReassigned(variable) ? valueDefinitions(variable) : [];
  // The definition of a parameter is its function.
  if (!definition || (definition.type as string) === "Parameter") return undefined;
  const node = unwrap(constantValue(variable) ?? definition.node);
  return isClass(node) || (isFunction(node) && node.type !== AST.ArrowFunctionExpression) ? node : undefined;
}

/** What a `new` expression builds an instance of. */
export function constructorNamed(file: File, callee: Node): ClassNode | FunctionNode | undefined {
  return constructorIn(variableOf(file, unwrap(callee)));
}

function typeOf(file: File, node: Node): Node | undefined {
  const isName = node.type === AST.Identifier;
  const declaration = isName ? closest(node, ({ type }) => type !== AST.AssignmentPattern) : node;
  const key = isName && declaration && isFunction(declaration) ? node.name : "@type";
  return annotationOf(node) ?? (declaration && documentedTypes(declaration, file).get(key)?.type);
}

/** The instances that the type of a declaration or an assignment says are at a path in it. */
export function declaredInstances(file: File, node: Node, path: readonly Key[]): Source[] {
  const type = path.length > 0 ? typeOf(file, node) : undefined;
  let text = type && textOf(file, type);
  for (let steps = 0; text !== undefined && steps < MAX_STEPS; steps++) {
    text = text.replaceAll(NOISE, "").replaceAll(/^\|+|\|+$/g, "");
    const [, ...elements]: (string | undefined)[] = COLLECTION.exec(text) ?? [];
    const element = elements.find((part) => part !== undefined);
    if (element !== undefined) {
      text = isElement(path[0]) ? element : undefined;
      path = path.slice(1);
      continue;
    }
    const name = /^[\p{ID_Continue}$]+(?=$|<[^|]*>$)/u.exec(text)?.[0];
    const variable = name === undefined ? undefined : lookUp(file.source.getScope(node), name);
    const alias = variable?.defs[0]?.node;
    if (alias?.type !== AST.TSTypeAliasDeclaration) {
      const body = constructorIn(variable)?.body;
      return body ? [{ node: body, path }] : [];
    }
    text = textOf(file, alias.typeAnnotation);
  }
  return [];
}
