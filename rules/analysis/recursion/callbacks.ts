// The functions of the language and of well-known libraries that call their callback before they return.
import type { TSESTree } from "@typescript-eslint/utils";
import {
  AST,
  dottedName,
  isFunction,
  isNamedIn,
  keyName,
  memberName,
  unwrap,
  type FunctionNode,
  type Node,
} from "../syntax/ast.ts";
import { libraryOwners } from "../typescript/checker.ts";
import { declaredType, isObjectType, presentAlternativesOf, typeName } from "../typescript/declared-types.ts";
import { type File } from "../file.ts";
import { membersByName } from "./routines.ts";
import { constantValue, isImport, resolved, valueDefinitions, variableOf } from "../syntax/scope.ts";

export interface CallbackMethod {
  /** What has the method: any collection, a string, or one of the globals `Array`, `Map` and `Object`. */
  readonly on: "collection" | "global" | "string";
  /** The index of the callback among the arguments. */
  readonly at: number;
  /** The index of the argument that becomes its `this`. */
  readonly thisAt?: number;
  /** Whether iterators and streams have a method of this name that calls back later. */
  readonly mayBeLazy?: true;
}

const methods = (names: string, method: CallbackMethod) => names.split(" ").map((name) => [name, method] as const);

/** The built-in methods that call a function once for each element. */
export const CALLBACK_METHODS: ReadonlyMap<string, CallbackMethod> = new Map([
  ...methods("filter flatMap map", { on: "collection", at: 0, thisAt: 1, mayBeLazy: true }),
  ...methods("every find findIndex findLast findLastIndex forEach some", { on: "collection", at: 0, thisAt: 1 }),
  ...methods("reduce reduceRight sort toSorted", { on: "collection", at: 0 }),
  ...methods("from", { on: "global", at: 1, thisAt: 2 }),
  ...methods("groupBy", { on: "global", at: 1 }),
  ...methods("replace replaceAll", { on: "string", at: 1 }),
]);

/** Those of lodash, Underscore, Ramda and jQuery. Case is ignored, as in the name of the package `lodash.foreach`. */
const LIBRARY_ITERATOR = new RegExp(
  "^(all|any|chain|collect|each(Right)?|every|filter|find(Last)?(Index|Key)?|flatMap(Deep)?|fold[lr]|" +
    "for(Each|In|Own)(Right|ObjIndexed)?|inject|map(Keys|Object|ObjIndexed|Values)?|none|partition|reduce(Right)?|" +
    "reject|some|times|transform|(count|group|key|max|min|omit|pick|sort|sum)By|" +
    "(assign|clone|cloneDeep|isEqual|merge|zip)With)$",
  "i",
);
const LIBRARY_NAME = /^(_|\$|jQuery|lodash|R)$/;
const LIBRARY_MODULE = /(?:^|\/)(?:jquery|lodash|ramda|underscore)(?:-es)?(?:[./].*)?$/;

/** For a search that has only names to go by: whether a call may be to one of those. */
export function mayBeLibraryIterator(owner: string, name: string, modules: readonly string[]): boolean {
  return LIBRARY_ITERATOR.test(name) && (LIBRARY_NAME.test(owner) || modules.some((path) => LIBRARY_MODULE.test(path)));
}

const COLLECTION = /^(Readonly)?(Array|Map|Set)$|^(Big)?(Int|Uint|Float)\d+(Clamped)?Array$|^String$|^NodeList/;
const LAZY_SOURCE = /^(Rx|Bacon|Kefir|Readable|Bluebird)$|(Generator|Iterator|Observable|Promise|Stream|Subject)$/;
const LAZY_MODULE = /^(node:)?(baconjs|bluebird|highland|ix|kefir|most|rx|rxjs|stream|xstream)\b/;
const GIVES_LAZY = /^(asObservable|catch|finally|matchAll|pipe|then)$/;

/** The module that a name is imported or required from, and the name that it has there, if it is not the whole. */
export function importOf(file: File, name: Node): { module: string; member: string | undefined } | undefined {
  const [definition] = variableOf(file, name)?.defs ?? [];
  if (!definition) return undefined;
  const { node, parent } = definition;
  if (parent?.type === AST.ImportDeclaration) {
    const member = node.type === AST.ImportSpecifier ? keyName(node.imported, false) : undefined;
    return { module: parent.source.value, member };
  }
  const value = node.type === AST.VariableDeclarator && node.init ? unwrap(node.init) : node;
  const call = value.type === AST.MemberExpression ? value.object : value;
  const [path] = call.type === AST.CallExpression && dottedName(call.callee) === "require" ? call.arguments : [];
  if (path?.type !== AST.Literal) return undefined;
  const property = definition.name.parent;
  const member = property.type === AST.Property ? keyName(property.key, property.computed) : memberName(value);
  return { module: String(path.value), member };
}

function libraryIteratorOf(file: File, callee: Node): string | undefined {
  const method = memberName(callee);
  if (method !== undefined && !LIBRARY_ITERATOR.test(method)) return undefined;
  const root = callee.type === AST.MemberExpression ? unwrap(callee.object) : callee;
  const source = importOf(file, root);
  if (!source) {
    const value = constantValue(variableOf(file, root));
    const isOwn = value?.type === AST.ObjectExpression;
    return root.type === AST.Identifier && LIBRARY_NAME.test(root.name) && !isOwn ? method : undefined;
  }
  const name = method ?? source.member ?? /(\w+)(\.js)?$/.exec(source.module)?.[1];
  return name && LIBRARY_MODULE.test(source.module) && LIBRARY_ITERATOR.test(name) ? name : undefined;
}

/** Whether the code shows that a value is an iterator, a promise or an observable, by where it comes from. */
function isLazy(file: File, value: Node): boolean {
  for (let steps = 0; steps < 20; steps++) {
    value = unwrap(value);
    if (value.type === AST.Identifier) {
      if (value.name.endsWith("$") && value.name !== "$") return true;
      const constant = constantValue(variableOf(file, value));
      if (!constant) return false;
      value = constant;
      continue;
    }
    if (value.type !== AST.CallExpression && value.type !== AST.NewExpression) {
      return memberName(value)?.endsWith("$") ?? false;
    }
    const callee = unwrap(value.callee);
    const name = memberName(callee) ?? "";
    const owner = callee.type === AST.MemberExpression ? unwrap(callee.object) : callee;
    if (GIVES_LAZY.test(name) || (/^(entries|keys|values)$/.test(name) && value.arguments.length === 0)) return true;
    if (callee.type === AST.MemberExpression && dottedName(callee.property) === "Symbol.iterator") return true;
    if (CALLBACK_METHODS.get(name)?.mayBeLazy || name === "take" || name === "drop") {
      value = owner;
      continue;
    }
    const ownerName = memberName(owner) ?? dottedName(owner) ?? "";
    if (/^[A-Z]/.test(ownerName) && LAZY_SOURCE.test(ownerName)) return true;
    return LAZY_MODULE.test(importOf(file, owner)?.module ?? "") || givesLazy(file, callee);
  }
  return false;
}

function givesLazy(file: File, callee: Node): boolean {
  const variable = variableOf(file, callee);
  const isOwnMethod = callee.type === AST.MemberExpression && callee.object.type === AST.ThisExpression;
  const fn = variable
    ? (constantValue(variable) ?? valueDefinitions(variable)[0]?.node)
    : isOwnMethod && membersByName(file).get(memberName(callee));
  if (!fn || !("generator" in fn)) return false;
  const result = fn.returnType?.typeAnnotation;
  return fn.generator || fn.async || (result?.type === AST.TSTypeReference && LAZY_SOURCE.test(typeName(result)));
}

/** Streams, parsers and iterators have a lazy `map` too, so the name counts only while nothing speaks against it. */
function isBuiltIn(file: File, callee: TSESTree.MemberExpression, name: string, method: CallbackMethod): boolean {
  const owners = libraryOwners(file, callee.property);
  if (owners) return owners.some((owner) => COLLECTION.test(owner) || !method.mayBeLazy);
  const declared = declaredType(file, callee.object);
  if (declared) {
    return presentAlternativesOf(file, declared).some((type) =>
      type.node.type === AST.TSTypeReference ? COLLECTION.test(typeName(type.node)) : !isObjectType(type),
    );
  }
  if (name === "forEach") return true;
  const receiver = unwrap(callee.object);
  const variable = variableOf(file, receiver);
  if (resolved(file, receiver).type === AST.ArrayExpression) return true;
  const isModule = variable && (isImport(variable) || importOf(file, receiver));
  // A class, such as a database model, is no collection.
  const isClassName = receiver.type === AST.Identifier && /^[A-Z][a-z]/.test(receiver.name);
  if (isModule || isClassName || (method.mayBeLazy && isLazy(file, receiver))) return false;
  return !membersByName(file).has(name);
}

function runsBuiltIn(file: File, call: TSESTree.CallExpression, argument: Node): CallbackMethod | undefined {
  const callee = unwrap(call.callee);
  const name = memberName(callee) ?? "";
  const method = CALLBACK_METHODS.get(name);
  if (!method || callee.type !== AST.MemberExpression || call.arguments[method.at] !== argument) return undefined;
  if (method.on === "global") {
    const isGlobal = /^(Array|Map|Object)$/.test(dottedName(callee.object) ?? "") && !variableOf(file, callee.object);
    return isGlobal ? method : undefined;
  }
  const [first] = isFunction(argument) ? argument.params : [];
  if (name === "find" && first?.type === AST.Identifier && /^err(or)?$/.test(first.name)) return undefined;
  // Routers and histories have a `replace` too, but none that takes a regular expression.
  const [pattern = call] = call.arguments;
  const fits =
    method.on === "collection" ||
    "regex" in (constantValue(variableOf(file, pattern)) ?? pattern) ||
    libraryOwners(file, callee.property)?.includes("String");
  return fits && isBuiltIn(file, callee, name, method) ? method : undefined;
}

export interface Callback {
  readonly form: "callback" | "per-element";
  /** The expression that becomes its `this`. */
  readonly receiver?: Node | undefined;
  /** Set where the language does not run it: the functions of the project that do, if any. */
  readonly helpers?: readonly FunctionNode[] | undefined;
}

/** How a call runs one of its arguments, if its callee is known to do so before it returns. */
export function callbackIn(file: File, call: TSESTree.CallExpression, argument: Node): Callback | undefined {
  const callee = unwrap(call.callee);
  if (isNamedIn(file.settings.syncCallbacks, callee)) {
    const name = memberName(callee) ?? dottedName(callee) ?? "";
    const repeats = CALLBACK_METHODS.get(name)?.on === "collection" || /each|map/i.test(name);
    return { form: repeats ? "per-element" : "callback" };
  }
  const iterator = libraryIteratorOf(file, callee);
  if (iterator) {
    const { length } = call.arguments;
    const takesSeed = /^(fold|inject|reduce|transform)/.test(iterator);
    // Where the function comes first, the call is curried, and does nothing until it has the data too.
    const isCalledAgain = call.parent.type === AST.CallExpression && call.parent.callee === call;
    if (call.arguments[0] === argument && length < (takesSeed ? 3 : 2) && !isCalledAgain) return undefined;
    return {
      form: "per-element",
      helpers: [],
      receiver: call.arguments[1] === argument ? call.arguments[takesSeed ? 3 : 2] : undefined,
    };
  }
  const method = runsBuiltIn(file, call, argument);
  return method && { form: "per-element", receiver: method.thisAt ? call.arguments[method.thisAt] : undefined };
}
