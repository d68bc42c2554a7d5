// Which functions of a file an expression stands for, by following its value back to where it comes from.
import type { TSESTree } from "@typescript-eslint/utils";
import {
  AST,
  memberName,
  contains,
  dottedName,
  isClass,
  isFunction,
  parentOf,
  unwrap,
  type Node,
} from "../syntax/ast.ts";

import { cached } from "../cache.ts";
import { perFile, textOf, type File } from "../file.ts";
import {
  holderLabels,
  instanceLabels,
  keepsItsPlace,
  keptValue,
  labelsOf,
  storesOn,
  membersAt,
  namesakesIn,
  MAX_TABLE,
  type Label,
} from "./cycles/member-targets.ts";
import { callOf } from "./invocations.ts";
import { classOf, placeOf } from "./members.ts";
import type { Name, Store } from "./names.ts";

import { routinesByKey, type Routine } from "./routines.ts";
import type { Key, Run } from "./runs.ts";
import { variableOf } from "../syntax/scope.ts";
import { fieldSources, sourcesOf, type Source } from "./sources.ts";

/** These bound the work for one call. */
const MAX_SOURCES = MAX_TABLE;
const MAX_PATH = 6;

/** A key that says what kind of data is at hand. */
const KIND = /\btypeof\s+([\w$.]+)|([\w$.]+)\??\.(?:kind|nodeType|op|tag|type)\b/;

export interface Question {
  readonly caller: Routine | undefined;
  /** Its path leads from the expression to the function. */
  readonly run?: Run;
  /** Types are costly, so they are left out unless this is set. */
  readonly asksTypes?: boolean;
}

const isInstance = ({ type }: Node): boolean => type === AST.ClassBody || type === AST.BlockStatement;

function labelsAt(file: File, { node, isOneOfMany }: Source): Label[] {
  const owner = parentOf(node);
  if (isInstance(node) && (isClass(owner) || isFunction(owner))) return instanceLabels(owner, file);
  // A variable's own value is among its sources.
  if (node.type === AST.Identifier) return isOneOfMany ? [] : [placeOf(file, node)?.path ?? []].flat();
  const isWhole = node.type === AST.ThisExpression || (node.type === AST.ObjectExpression && !isOneOfMany);
  return isWhole ? labelsOf(file, node) : [];
}

/** The start of a key that is built, as in `"visit" + node.type`. */
function prefixOf(key: Node): string {
  while (key.type === AST.BinaryExpression) key = key.left;
  if (key.type === AST.TemplateLiteral) return key.quasis[0]?.value.raw ?? "";
  return key.type === AST.Literal ? String(key.value) : "";
}

/** Of an object's functions, those that a key which is computed at run time is likely to pick. */
function pickedBy(
  file: File,
  computed: Node,
  stores: Store[],
  caller: Routine | undefined,
  isOnThis: boolean,
): Store[] {
  const key = unwrap(keptValue(file, computed) ?? computed);
  const prefix = prefixOf(key);
  if (key.type === AST.Literal) return stores.filter(({ member }) => member.name === prefix);
  if (prefix) return stores.filter(({ member, routine }) => member.name.startsWith(prefix) && routine !== caller);
  // Among its own methods, a function picks those that are named after a kind, and no entry point or utility.
  const isAmongOwn =
    isOnThis ||
    stores.some(({ routine, member }) => routine === caller || member.definition.type === AST.MethodDefinition);
  if (!isAmongOwn) return stores;
  const [kind, first, second] = KIND.exec(textOf(file, key)) ?? [];
  if (kind === undefined) return [];
  const isOfOwnInput = caller?.node.params.some((param) => dottedName(param) === (first ?? second));
  const isTable = !isOnThis && !isOfOwnInput && stores.every(({ member }) => member.definition.type === AST.Property);
  return isTable ? stores : stores.filter(({ member, routine }) => /^[A-Z]/.test(member.name) && routine !== caller);
}

/** A key such as `Kind.List` or a symbol always picks the same function, and the text does not say which. */
function isConstantKey(file: File, key: Key): boolean {
  if (typeof key === "string") return false;
  const value = unwrap(keptValue(file, key) ?? key);
  const name = dottedName(value.type === AST.CallExpression ? value.callee : value) ?? "";
  return value.type === AST.CallExpression ? name.startsWith("Symbol") : /^[A-Z]/.test(name);
}

/** Whether `target` calls a dispatcher only with keys of its own choice, and so does not go where the data leads. */
function choosesKey(file: File, caller: Routine, key: Node, target: Routine): boolean {
  const index = caller.node.params.findIndex((param) => param === variableOf(file, key)?.identifiers[0]);
  if (index < 0) return false;
  const uses = caller.variables.flatMap(({ references }) => references.slice(0, MAX_SOURCES));
  const calls = uses.filter(({ identifier }) => contains(target.node, identifier)).map((use) => callOf(use.identifier));
  return calls.length > 0 && calls.every((call) => call?.arguments[index]?.type === AST.Literal);
}

function search(file: File, first: Source, caller: Routine | undefined): Set<Routine> {
  const targets = new Set<Routine>();
  const sources = [first];
  const seen = new Map<Node, Set<number>>();
  const keys = new Set<Node>();
  for (const [index, source] of sources.entries()) {
    const { path, isOneOfMany = false } = source;
    const node = unwrap(source.node);
    const lengths = seen.getOrInsert(node, new Set());
    if (index > 2 * MAX_SOURCES) break;
    if (path.length > MAX_PATH || lengths.has(path.length) || path.some((key) => isConstantKey(file, key))) continue;
    lengths.add(path.length);
    const [key, ...rest] = path;
    if (typeof key === "object") keys.add(key);
    const routine = path.length === 0 ? routinesByKey(file).get(variableOf(file, node) ?? node) : undefined;
    if (routine && !isOneOfMany) targets.add(routine);
    // A loop whose list of work starts at `this` calls a method of its items only where they differ from `this`.
    const isStartOfWork = node.type === AST.ThisExpression && rest.length === 0 && index > 1 && !source.isInField;
    if (routine || (isStartOfWork && typeof key === "string")) continue;
    const next = sourcesOf(file, { ...source, node });
    const labels = key === undefined ? [] : labelsAt(file, { node, path, isOneOfMany });
    if (key !== undefined && rest.length === 0) {
      const stores = storesOn(file, labels, typeof key === "string" ? key : undefined);
      for (const store of typeof key === "string"
        ? stores
        : pickedBy(file, key, stores, caller, node.type === AST.ThisExpression))
        targets.add(store.routine);
    } else if (typeof key === "string" && labels.length > 0) {
      next.push(...fieldSources(file, labels, key, rest).slice(0, MAX_SOURCES));
      const names = path.slice(0, -1).filter((part) => typeof part === "string");
      const places = labels.flatMap((label) => (typeof label === "string" ? [[label, ...names].join(".")] : []));
      const last = path.at(-1);
      const isNamed = names.length === rest.length && typeof last === "string";
      if (isNamed) for (const store of storesOn(file, places, last)) targets.add(store.routine);
    }
    for (const each of next.slice(0, MAX_SOURCES))
      sources.push({ ...source, ...each, isOneOfMany: isOneOfMany || each.isOneOfMany === true });
  }
  for (const target of targets) {
    if (caller && [...keys].some((key) => choosesKey(file, caller, key, target))) targets.delete(target);
  }
  return targets;
}

/** In `context.visit(child, context)`, the object is one that the file builds for its functions to hand around. */
function contextTargets(file: File, access: TSESTree.MemberExpression, { invocation }: Run): Routine[] {
  const context = variableOf(file, unwrap(access.object));
  const stores = namesakesIn(file).get(memberName(access))?.stores ?? [];
  const [store] = stores;
  if (!context || !store || (context.defs[0]?.type as string) !== "Parameter") return [];
  const isHandedOn = invocation.args?.some((argument) => variableOf(file, unwrap(argument)) === context);
  const isOnlyOne = stores.every(({ routine }) => routine === store.routine);
  const isInLiteral = stores.some(({ member }) => member.definition.type === AST.Property);
  return isHandedOn && isOnlyOne && isInLiteral && keepsItsPlace(store.member, store.routine, file)
    ? [store.routine]
    : [];
}

const buildsUnnamed = perFile(({ source }) => /@(param|type)\s*\{|\.constructor\(/.test(source.text));

const isBuiltOrDeclared = cached((declaration: Node, file: File): boolean =>
  file.source
    .getDeclaredVariables(declaration)
    .flatMap(({ references }) => references)
    .some(({ identifier: { parent } }) => parent.type === AST.NewExpression || parent.type === AST.TSTypeReference),
);

/** Whether a method of this name is on a class whose instances the file may tell. */
const hasInstances = cached(({ stores }: Name, file: File): boolean =>
  stores.some(({ member }) =>
    holderLabels(member, file).some((label) => {
      if (typeof label === "string") return label.endsWith(".prototype") && !classOf(member);
      const owner = parentOf(label);
      const isNamed = owner.type === AST.ClassDeclaration;
      return isInstance(label) && (!isNamed || buildsUnnamed(file) || isBuiltOrDeclared(owner, file));
    }),
  ),
);

export function reachedBy(file: File, expression: Node, { caller, run, asksTypes = false }: Question): Routine[] {
  const node = unwrap(expression);
  const path = run?.path ?? [];
  const access = node.type === AST.MemberExpression && path.length === 0 ? node : undefined;

  const members = access ? membersAt(file, access, asksTypes) : [];
  if (members.length > 0) return members;
  // A table is reached from its own name, so a method's name alone can only lead to an instance.
  const name = access && namesakesIn(file).get(memberName(access));
  const found = name && !hasInstances(name, file) ? [] : [...search(file, { node, path }, caller)];
  return found.length === 0 && access && run ? contextTargets(file, access, run) : found;
}
