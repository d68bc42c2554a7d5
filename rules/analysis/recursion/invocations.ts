import type { TSESTree } from "@typescript-eslint/utils";
import {
  AST,
  dottedName,
  isFunction,
  isNamedIn,
  memberName,
  parentOf,
  unwrap,
  withWrappers,
  type Node,
} from "../syntax/ast.ts";
import { libraryOwners } from "../typescript/checker.ts";
import { alternativesOf, declaredType, typeName } from "../typescript/declared-types.ts";
import { perFile, type File } from "../file.ts";
import { routinesIn } from "./routines.ts";
import { constantValue, isGlobal, isImport, variableOf } from "../syntax/scope.ts";

/** A place where a function runs on the current stack. */
export interface Invocation {
  /** The whole call. For a callback it is the call that takes the function. */
  readonly node: Node;
  readonly form: "accessor" | "call" | "callback" | "per-element" | "tag";
  /** The arguments, where the text lists them. */
  readonly args?: readonly TSESTree.CallExpressionArgument[] | undefined;
  /** The expression that becomes `this`. */
  readonly receiver?: Node | undefined;
}

const PER_ELEMENT = new Set(
  `every filter find findIndex findLast findLastIndex flatMap forEach map reduce reduceRight some sort toSorted`.split(
    " ",
  ),
);
const LAZY_ON_ITERATORS = new Set(["filter", "flatMap", "map"]);
const PER_ELEMENT_STATICS = new Set(["Array.from", "Map.groupBy", "Object.groupBy"]);
const COLLECTION = /^(Readonly)?(Array|Map|Set)$|^(Big)?(Int|Uint|Float)\d+(Clamped)?Array$|^String$|^NodeList/;

const ownMethodNames = perFile((file) => new Set(routinesIn(file).map(({ member }) => member?.name)));

function isIterator(node: Node): boolean {
  if (node.type !== AST.CallExpression) return false;
  return node.arguments.length === 0 && /^(entries|keys|values)$/.test(memberName(unwrap(node.callee)) ?? "");
}

/** Streams, parsers and iterators have a lazy `map` too, so the name counts only while nothing speaks against it. */
function isCollectionMethod(file: File, callee: TSESTree.MemberExpression, name: string): boolean {
  const owners = libraryOwners(file, callee.property);
  if (owners) return owners.some((owner) => COLLECTION.test(owner) || !LAZY_ON_ITERATORS.has(name));
  const receiver = unwrap(callee.object);
  const declared = declaredType(file, callee.object);
  if (declared) {
    const isForeign = (type: Node): boolean =>
      type.type === AST.TSTypeReference
        ? !COLLECTION.test(typeName(type))
        : /Interface|TypeLiteral|Class/.test(type.type);
    return !alternativesOf(file, declared).every(({ node }) => isForeign(node) || /Null|Undefined/.test(node.type));
  }
  if (name === "forEach") return true;
  const variable = variableOf(file, receiver);
  const value = unwrap(constantValue(variable) ?? receiver);
  if (value.type === AST.ArrayExpression) return true;
  const isModule =
    (variable && isImport(variable)) || (value.type === AST.CallExpression && dottedName(value.callee) === "require");
  // A class, such as a database model, is no collection.
  const isClassName = receiver.type === AST.Identifier && /^[A-Z][a-z]/.test(receiver.name);
  if (isModule || isClassName || (LAZY_ON_ITERATORS.has(name) && isIterator(value))) return false;
  return !ownMethodNames(file).has(name);
}

function callbackForm(file: File, call: Node, argument: Node): Invocation["form"] | undefined {
  if (call.type === AST.NewExpression) {
    return call.arguments[0] === argument && isGlobal(file, call.callee, "Promise") ? "callback" : undefined;
  }
  if (call.type !== AST.CallExpression) return undefined;
  const callee = unwrap(call.callee);
  const name = memberName(callee) ?? dottedName(callee) ?? "";
  if (isNamedIn(file.settings.syncCallbacks, callee)) {
    return PER_ELEMENT.has(name) || /each|map/i.test(name) ? "per-element" : "callback";
  }
  if (callee.type !== AST.MemberExpression) return undefined;
  if (call.arguments[0] === argument) {
    const [first] = isFunction(argument) ? argument.params : [];
    const takesError = name === "find" && first?.type === AST.Identifier && /^err(or)?$/.test(first.name);
    return PER_ELEMENT.has(name) && !takesError && isCollectionMethod(file, callee, name) ? "per-element" : undefined;
  }
  if (call.arguments[1] !== argument) return undefined;
  if (PER_ELEMENT_STATICS.has(dottedName(callee) ?? "") && !variableOf(file, callee.object)) return "per-element";
  if (!/^replace(All)?$/.test(name)) return undefined;
  // Routers and histories have a `replace` too, but none that takes a regular expression.
  const [pattern = call] = call.arguments;
  const isText =
    "regex" in (constantValue(variableOf(file, pattern)) ?? pattern) ||
    libraryOwners(file, callee.property)?.includes("String");
  return isText && isCollectionMethod(file, callee, name) ? "per-element" : undefined;
}

function callOf(callee: Node): TSESTree.CallExpression | undefined {
  const outer = withWrappers(callee);
  return outer.parent?.type === AST.CallExpression && outer.parent.callee === outer ? outer.parent : undefined;
}

function listedElements(list: Node | undefined): Invocation["args"] {
  if (!list) return [];
  const elements = list.type === AST.ArrayExpression ? list.elements : undefined;
  return elements?.every((element) => element !== null) ? elements : undefined;
}

/** Where an expression whose value is a function gets to run at once. Anything of unknown timing is left out. */
export function invocationOf(file: File, fn: Node): Invocation | undefined {
  let value = withWrappers(fn);
  let parent = parentOf(value);
  const receiver = fn.type === AST.MemberExpression ? fn.object : undefined;
  const direct = callOf(fn);
  if (direct) return { node: direct, form: "call", args: direct.arguments, receiver };
  if (parent.type === AST.TaggedTemplateExpression) return { node: parent, form: "tag", receiver };

  const forwarded = parent.type === AST.MemberExpression && parent.object === value ? callOf(parent) : undefined;
  if (forwarded) {
    const [first, ...rest] = forwarded.arguments;
    const method = memberName(parent);
    if (method === "call" || method === "apply") {
      const args = method === "call" ? rest : rest.length > 1 ? undefined : listedElements(rest[0]);
      return {
        node: forwarded,
        form: "call",
        args: first?.type === AST.SpreadElement ? undefined : args,
        receiver: first,
      };
    }
    if (method !== "bind") return undefined;
    value = withWrappers(forwarded);
    parent = parentOf(value);
  }
  const form = callbackForm(file, parent, value);
  return form && { node: parent, form };
}
