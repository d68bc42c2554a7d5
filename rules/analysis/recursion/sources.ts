// One step backwards from an expression: where its value, or the part of it at a path, may come from.
import type { TSESTree } from "@typescript-eslint/utils";
import {
  AST,
  dottedName,
  isClass,
  isFunction,
  keyName,
  memberName,
  parentOf,
  tailParts,
  unwrap,
  withWrappers,
  type FunctionNode,
  type Node,
} from "../syntax/ast.ts";
import { cached } from "../cache.ts";
import { CALLBACK_METHODS } from "./callbacks.ts";
import { targetsOf } from "./cycles/call-graph.ts";
import type { File } from "../file.ts";
import { keptValue, labelsOf, type Label } from "./cycles/member-targets.ts";
import { constructorNamed, declaredInstances } from "./instances.ts";
import { callOf } from "./invocations.ts";
import { elementsNamed, objectsKeptBy } from "./members.ts";
import { accessesTo } from "../syntax/offsets.ts";
import { returnsIn } from "../flow/returns.ts";
import { routinesByKey } from "./routines.ts";
import type { Key, Use } from "./runs.ts";
import { variableOf, type Variable } from "../syntax/scope.ts";

export interface Source extends Use {
  /** Whether it is one of several values that come and go. That tells a class, but not which function is called. */
  readonly isOneOfMany?: boolean;
  readonly isInField?: boolean;
}

/** So many writes to a field tell what it holds. */
const MAX_STORES = 20;

const GIVES_ELEMENT = /^(at|find|findLast|get|pop|shift)$/;
const KEEPS_ELEMENTS = /^(concat|filter|reverse|slice|sort|toReversed|toSorted|values)$/;
const ADDS_ELEMENT = /^(add|push|set|unshift)$/;

export const isElement = (key: Key | undefined): boolean => typeof key === "object" || /^\d+$/.test(key ?? "");

const oneOfMany = (source: Source): Source => ({ ...source, isOneOfMany: true });

/** What is stored in a place, or put into the collection that it holds, where the text mentions it. */
function storedAt(file: File, place: Node, path: readonly Key[]): Source[] {
  const target = withWrappers(place);
  const parent = parentOf(target);
  if (parent.type === AST.AssignmentExpression && parent.left === target) {
    return [{ node: parent.right, path }, ...declaredInstances(file, parent, path)];
  }
  if (parent.type !== AST.MemberExpression || parent.object !== target || path.length === 0) return [];
  const name = memberName(parent);
  const assignment = parent.parent;
  const isWritten = assignment.type === AST.AssignmentExpression && assignment.left === parent;
  const added = ADDS_ELEMENT.test(name ?? "") ? (callOf(parent)?.arguments ?? []).slice(name === "set" ? 1 : 0) : [];
  const fits = isElement(path[0]) || (isWritten && name === path[0] && path.length > 1);
  const values = !fits ? [] : isWritten ? [assignment.right] : added;
  // A table is filled under keys, and a queue by calls.
  return values.map((node) => ({ node, path: path.slice(1), isOneOfMany: !isWritten || name !== undefined }));
}

/** The mentions that store something, of all that a variable or a property has. */
const isStoredAt = (file: File, place: Node): boolean => storedAt(file, place, [place]).length > 0;

const storesOfVariable = cached(({ references }: Variable, file: File): Node[] =>
  references.map(({ identifier }) => identifier).filter((identifier) => isStoredAt(file, identifier)),
);

function parameterSources(file: File, fn: Node, name: Node, path: readonly Key[]): Source[] {
  if (!isFunction(fn)) return [];
  const index = fn.params.findIndex((param) => param.range[0] <= name.range[0] && name.range[1] <= param.range[1]);
  const call = parentOf(withWrappers(fn));
  const callee = call.type === AST.CallExpression ? unwrap(call.callee) : undefined;
  const method = (callee && memberName(callee)) ?? "";
  if (callee?.type === AST.MemberExpression && CALLBACK_METHODS.get(method)?.on === "collection") {
    const isItem = fn.params[method.startsWith("reduce") ? 1 : 0] === name;
    return isItem ? [{ node: callee.object, path: [call, ...path] }] : [];
  }
  // What a constructor is given, as in `new Scope(this)`.
  const references =
    routinesByKey(file)
      .get(fn)
      ?.variables.flatMap((variable) => variable.references) ?? [];
  const isPlain = name.parent?.type !== AST.Property && name.parent?.type !== AST.ArrayPattern;
  return references.flatMap(({ identifier: { parent } }) => {
    const node = isPlain && parent.type === AST.NewExpression ? parent.arguments[index] : undefined;
    return node ? [oneOfMany({ node, path })] : [];
  });
}

/** Where a declaration takes a variable's first value from. */
function declaredSources(file: File, name: Node, declaration: Node, path: readonly Key[]): Source[] {
  const hints = declaredInstances(file, name, path);
  if (declaration.type !== AST.VariableDeclarator)
    return [...hints, ...parameterSources(file, declaration, name, path)];
  const loop = declaration.parent.parent;
  const parent = parentOf(name);
  const isPart = parent.parent === declaration.id && parent.type === AST.Property;
  // The second of a pair is the value of an entry.
  const isEntry = parent === declaration.id && parent.type === AST.ArrayPattern && parent.elements[1] === name;
  if (isPart) path = [keyName(parent.key, parent.computed) ?? parent.key, ...path];
  if (loop.type === AST.ForOfStatement && (isEntry || isPart || name === declaration.id)) {
    return [{ node: loop.right, path: [loop, ...path] }];
  }
  return declaration.init && (isPart || name === declaration.id) ? [...hints, { node: declaration.init, path }] : hints;
}

function variableSources(file: File, node: Node, path: readonly Key[]): Source[] {
  const variable = variableOf(file, node);
  const [definition] = variable?.defs ?? [];
  if (!variable || !definition) return [];
  const stored = storesOfVariable(variable, file);
  const sources = [
    ...declaredSources(file, definition.name, definition.node, path),
    ...stored.flatMap((place) => storedAt(file, place, path)),
  ];
  const isReassigned = stored.some(({ parent }) => parent?.type === AST.AssignmentExpression) && !keptValue(file, node);
  return isReassigned ? sources.map(oneOfMany) : sources;
}

/** The accesses to a field that store something, by their object. One that is not told goes by the empty label. */
const fieldStores = cached((accesses: readonly TSESTree.MemberExpression[], file: File) => {
  const entries = accesses.flatMap((place) => {
    if (!isStoredAt(file, place)) return [];
    const labels = labelsOf(file, place.object);
    const isOther = labels.some((label) => typeof label !== "string" || label.includes("."));
    return (isOther ? labels : [...labels, ""]).map((label) => ({ label, place }));
  });
  return Map.groupBy(entries, ({ label }) => label);
});

function declaredFields(file: File, body: Node, name: string, path: readonly Key[]): Source[] {
  const parameters = elementsNamed(body, "constructor").flatMap((element) =>
    element.type === AST.MethodDefinition ? element.value.params : [],
  );
  return [...elementsNamed(body, name), ...parameters].flatMap((field): Source[] => {
    if (field.type === AST.PropertyDefinition) {
      return [...declaredInstances(file, field, path), ...(field.value ? [{ node: field.value, path }] : [])];
    }
    if (field.type !== AST.TSParameterProperty) return [];
    const id = field.parameter.type === AST.AssignmentPattern ? field.parameter.left : field.parameter;
    return dottedName(id) === name ? declaredInstances(file, id, path) : [];
  });
}

/** What the file shows a field to hold, on the object that has these labels. */
export function fieldSources(file: File, labels: readonly Label[], name: string, path: readonly Key[]): Source[] {
  const stores = fieldStores(accessesTo(file, name, file.source.ast), file);
  const storesOn = (label: Label) => stores.get(label)?.slice(0, MAX_STORES) ?? [];
  const places = new Set(labels.flatMap(storesOn).map(({ place }) => place));
  const sources = [...places].flatMap((place) => storedAt(file, place, path));
  const body = labels.find((label) => typeof label !== "string" && label.type !== AST.ObjectExpression);
  if (typeof body === "object") {
    sources.push(...declaredFields(file, isClass(body) ? body.body : body, name, path));

    // A tree's `node.left = new Node(…)` tells of the nodes' own `left`.
    const others = storesOn("").flatMap(({ place }) => storedAt(file, place, path));
    const builds = ({ node }: Source): boolean => {
      const value = unwrap(keptValue(file, node) ?? node);
      return value.type === AST.NewExpression && constructorNamed(file, value.callee)?.body === body;
    };
    sources.push(...others.filter(builds));
  }
  return sources.map((source) => ({ ...(sources.length > 1 ? oneOfMany(source) : source), isInField: true }));
}

function resultsOf(file: File, fn: FunctionNode, path: readonly Key[]): Source[] {
  const results = fn.body.type === AST.BlockStatement ? returnsIn(fn, file).map(({ argument }) => argument) : [fn.body];
  return results.flatMap((node) => (node && !fn.async && !fn.generator ? { node, path } : []));
}

function resultSources(file: File, call: TSESTree.CallExpression, { path, isInField }: Source): Source[] {
  const callee = unwrap(call.callee);
  // A factory tells what a field holds. Elsewhere, as in `this.clone().add(x)`, the second call is mostly the last.
  const [factory] = isInField && path.length > 0 ? targetsOf(file, callee, false) : [];
  if (factory) return resultsOf(file, factory.node, path).map(oneOfMany);
  if (callee.type !== AST.MemberExpression) return [];
  const name = memberName(callee) ?? "";
  const [first = call] = call.arguments;
  if (name === "bind") return [{ node: callee.object, path }];
  if (GIVES_ELEMENT.test(name)) return [{ node: callee.object, path: [first, ...path] }];
  if (!isElement(path[0])) return objectsKeptBy(call).map((node) => ({ node, path }));
  const mapper = name === "map" || name === "from" ? call.arguments.find(isFunction) : undefined;
  if (mapper && isFunction(mapper)) return resultsOf(file, mapper, path.slice(1));
  if (/^(Array|Object)$/.test(dottedName(callee.object) ?? "")) return name === "keys" ? [] : [{ node: first, path }];
  return KEEPS_ELEMENTS.test(name) || name === "entries" ? [{ node: callee.object, path }] : [];
}

function literalSources(node: TSESTree.ArrayExpression | TSESTree.ObjectExpression, path: readonly Key[]): Source[] {
  const [key, ...rest] = path;
  if (key === undefined) return [];
  if (node.type === AST.ArrayExpression) {
    const elements = typeof key === "string" ? [node.elements[Number(key)]] : node.elements;
    return elements.flatMap((element) =>
      !element
        ? []
        : element.type === AST.SpreadElement
          ? { node: element.argument, path }
          : { node: element, path: rest },
    );
  }
  // The functions that have a name are found by their holder, which tells whether they are replaced.
  const names = typeof key === "string" ? (rest.length > 0 ? [key] : []) : ["[]"];
  const parts =
    typeof key !== "string" && rest.length > 0 ? node.properties : names.flatMap((name) => elementsNamed(node, name));
  return parts.flatMap((part) =>
    part.type === AST.Property && part.kind === "init" ? { node: part.value, path: rest } : [],
  );
}

export function sourcesOf(file: File, source: Source): Source[] {
  const { node, path } = source;
  switch (node.type) {
    case AST.Identifier:
      return variableSources(file, node, path);
    case AST.MemberExpression:
      return [{ node: node.object, path: [memberName(node) ?? node.property, ...path] }];
    case AST.CallExpression:
      return resultSources(file, node, source);
    case AST.ArrayExpression:
    case AST.ObjectExpression:
      return literalSources(node, path);
    case AST.NewExpression: {
      const [entries] = node.arguments;
      const [key, ...rest] = path;
      if (entries && key && dottedName(node.callee) === "Map") {
        return isElement(key) ? [{ node: entries, path: [key, "1", ...rest] }] : [];
      }
      if (node.callee.type === AST.MemberExpression && memberName(node.callee) === "constructor") {
        return [{ node: node.callee.object, path }];
      }
      const body = constructorNamed(file, node.callee)?.body;
      return body ? [{ node: body, path }] : [];
    }
    case AST.AssignmentExpression:
      return [{ node: node.right, path }];
    case AST.LogicalExpression:
      return (node.operator === "&&" ? [node.right] : [node.left, node.right]).map((part) => ({ node: part, path }));
    default:
      return tailParts(node).map((part) => ({ node: part, path }));
  }
}
