// Which object an expression surely is, and which functions it has. An object goes by labels: one for each way to tell it.
import type { TSESTree } from "@typescript-eslint/utils";
import {
  AST,
  closest,
  memberName,
  dottedName,
  isClass,
  isDecorated,
  isFunction,
  isStatic,
  isWriteTarget,
  parentOf,
  thisOwner,
  thisOwnerIn,
  unwrap,
  withWrappers,
  type ClassNode,
  type FunctionNode,
  type Node,
} from "../../syntax/ast.ts";
import { cached } from "../../cache.ts";
import { callbackIn } from "../callbacks.ts";
import { perFile, type File } from "../../file.ts";
import { methodEnd } from "./program.ts";
import { callOf, isCalledOrPassed } from "../invocations.ts";
import { assignedObject, holdersOf, objectsKeptBy, placeOf, placesOfConstructor, placesOfValue } from "../members.ts";
import { namesIn, type Name, type Store } from "../names.ts";
import { accessesTo, routinesByEnd } from "../../syntax/offsets.ts";
import { isCalledOnThis } from "../own-this.ts";
import { isCopiedOver, isRedefined } from "../replacement.ts";
import { routinesByKey, type Member, type Routine } from "../routines.ts";
import { constantValue, variableOf } from "../../syntax/scope.ts";

/** The path of a place, a literal, a class, or for all instances the body of their class or constructor. */
export type Label = Node | string;

/** Bounds the chase through constants, which can be circular. */
const MAX_STEPS = 12;
/** Of a larger table only so many functions are followed, or each of them could have a call to each. */
export const MAX_TABLE = 200;

/** What may be found under each name of a property. */
export const namesakesIn = (file: File): ReadonlyMap<unknown, Name> => namesIn(file).byKey;

const pathOf = ({ path }: { path: string }): string => path;

export const instanceLabels = cached((node: ClassNode | FunctionNode, file: File): Label[] => [
  node.body,
  ...placesOfConstructor(file, node, ".prototype").map(pathOf),
]);

function elementLabels(file: File, element: Node, owner: ClassNode): Label[] {
  if (element.type !== AST.StaticBlock && !isStatic(element)) return instanceLabels(owner, file);
  return [owner, ...placesOfConstructor(file, owner, "").map(pathOf)];
}

/** What `bind`, `call` or the second argument of `forEach` makes the `this` of a function expression. */
function givenThis(file: File, fn: Node): Node | undefined {
  const value = withWrappers(fn);
  const parent = parentOf(value);
  if (parent.type === AST.MemberExpression) return callOf(parent)?.arguments[0];
  return parent.type === AST.CallExpression ? callbackIn(file, parent, value)?.receiver : undefined;
}

/** The functions that are declared on their own, and then stored on a prototype. */
const prototypesIn = perFile((file) => {
  const prototypes = new Map<Routine, string[]>();
  for (const { routine, member } of namesIn(file).stores) {
    const paths = routine.member || member.name === "constructor" ? [] : holdersOf(member, file).map(pathOf);
    if (paths.some((path) => path.endsWith(".prototype"))) prototypes.set(routine, paths);
  }
  return prototypes;
});

/** The labels of `this`, or the expression that it is the same as. */
function meaningOfThis(file: File, node: Node): Label[] | Node {
  const owner = thisOwner(node);
  if (!owner) return [];
  const routine = routinesByKey(file).get(owner);
  if (routine?.member && !isCalledOnThis(file, routine)) return [];
  const element = isFunction(owner) ? (routine?.member?.definition ?? owner.parent) : owner;
  const container = parentOf(element);
  if (container.type === AST.ClassBody) return elementLabels(file, element, container.parent);
  if (routine?.member) return assignedObject(routine.member) ?? container;
  return (
    givenThis(file, owner) ?? (routine ? (prototypesIn(file).get(routine) ?? instanceLabels(routine.node, file)) : [])
  );
}

export function labelsOf(file: File, expression: Node): Label[] {
  const labels: Label[] = [];
  for (let next: Node | undefined = expression, steps = 0; next && steps < MAX_STEPS; steps++) {
    const node = unwrap(next);
    if (node.type === AST.ObjectExpression) return [...labels, node, ...placesOfValue(file, node).map(pathOf)];
    if (node.type === AST.ThisExpression) {
      const meaning = meaningOfThis(file, node);
      if (Array.isArray(meaning)) return [...labels, ...meaning];
      next = meaning;
      continue;
    }
    const place = placeOf(file, node.type === AST.AssignmentExpression ? node.left : node);
    if (place) labels.push(place.path);
    next = node.type === AST.AssignmentExpression ? node.right : (keptValue(file, node) ?? objectsKeptBy(node)[0]);
  }
  return labels;
}

/** The value of a constant, or of a variable that is declared bare and assigned once. */
export function keptValue(file: File, node: Node): Node | undefined {
  const variable = variableOf(file, node);
  return variable && (constantValue(variable) ?? onlyAssigned(variable));
}

const onlyAssigned = cached((variable: NonNullable<ReturnType<typeof variableOf>>): Node | undefined => {
  const [write, other] = variable.references.filter((reference) => reference.isWrite());
  const parent = write?.identifier.parent;
  const isBare = variable.defs.every(({ node }) => node.type === AST.VariableDeclarator);
  return !other && isBare && parent?.type === AST.AssignmentExpression && parent.operator === "="
    ? parent.right
    : undefined;
});

/** Whether an expression is the `this` of a routine, also inside a callback that is given that `this`. */
export function isOnSameThis(file: File, routine: Routine, expression: Node): boolean {
  for (let next: Node | undefined = expression, steps = 0; next && steps < MAX_STEPS; steps++) {
    const node = unwrap(next);
    const owner = node.type === AST.ThisExpression ? thisOwner(node) : undefined;
    if (owner && owner === thisOwnerIn(routine.node)) return true;
    next = owner ? givenThis(file, owner) : keptValue(file, node);
  }
  return false;
}

export const holderLabels = cached((member: Member, file: File): Label[] => {
  const { definition } = member;
  if (definition.type === AST.TSModuleDeclaration) return holdersOf(member, file).map(pathOf);
  const owner = parentOf(definition.parent);
  if (definition.parent.type === AST.ClassBody && isClass(owner)) return elementLabels(file, definition, owner);
  return labelsOf(file, assignedObject(member) ?? definition.parent);
});

/** The functions that each object has, among these. */
const storesByLabel = cached((stores: readonly Store[], file: File) => {
  const entries = stores.flatMap((store) => holderLabels(store.member, file).map((label) => ({ label, store })));
  return Map.groupBy(entries, ({ label }) => label);
});

/** `this.m = this.m.bind(this)` leaves the same code in place, and `exports.m = void 0` only declares it. */
function changesNothing(access: Node): boolean {
  let value = parentOf(access);
  while (value.type === AST.AssignmentExpression) value = unwrap(value.right);
  if (value.type === AST.UnaryExpression) return value.operator === "void";
  return value.type === AST.CallExpression && dottedName(value.callee) === `${dottedName(access) ?? ""}.bind`;
}

/** For one name, the objects on which something else than its functions is stored under it. */
const overwrittenUnder = cached(({ stores }: Name, name: string, file: File): Set<Label> => {
  const definitions = new Set<Node | undefined>(stores.map(({ member }) => member.definition));
  const overwritten = new Set<Label>();
  for (const access of accessesTo(file, name, file.source.ast).filter(isWriteTarget)) {
    if (definitions.has(access.parent) || changesNothing(access)) continue;
    for (const label of labelsOf(file, access.object)) overwritten.add(label);
  }
  return overwritten;
});

/** Whether nothing in the file surely puts other code in a member's place. */
export const keepsItsPlace = cached((member: Member, routine: Routine, file: File): boolean => {
  const { definition, accessor } = member;
  if (isDecorated(definition)) return false;
  // A literal that is itself the source of such a copy brings the member, and does not replace it.
  const isTarget = definition.type === AST.Property && definition.parent.parent.type !== AST.CallExpression;
  if (isRedefined(member) || (isTarget && isCopiedOver(file, member.name))) return false;
  const name = namesakesIn(file).get(member.name);
  if (!name) return true;
  const isRival = ({ store }: { store: Store }): boolean =>
    store.routine !== routine && (!accessor || (store.member.accessor ?? accessor) === accessor);
  return holderLabels(member, file).every(
    (label) =>
      (accessor ?? !overwrittenUnder(name, member.name, file).has(label)) &&
      !storesByLabel(name.stores, file).get(label)?.some(isRival),
  );
});

/** The functions that an object has under a name or, without one, under any. */
export function storesOn(file: File, labels: readonly Label[], name: string | undefined): Store[] {
  const stores = name === undefined ? namesIn(file).stores : namesakesIn(file).get(name)?.stores;
  if (!stores) return [];
  // More than a getter and a setter under one name are rivals.
  const limit = name === undefined ? MAX_TABLE : 2;
  const entries = labels.flatMap((label) => storesByLabel(stores, file).get(label)?.slice(0, limit) ?? []);
  const found = new Set(entries.map(({ store }) => store));
  return [...found].filter(({ member, routine }) => keepsItsPlace(member, routine, file));
}

/** The function that an access surely stands for, or the getter and the setter. Types are costly, so they can be left out. */
export function membersAt(file: File, access: TSESTree.MemberExpression, asksTypes: boolean): Routine[] {
  const name = memberName(access);
  if (name === undefined || !namesakesIn(file).has(name)) return [];
  // A private name belongs to its class, whatever the receiver.
  const owner = access.property.type === AST.PrivateIdentifier ? closest(access, isClass) : undefined;
  const stores = storesOn(file, owner ? [owner, owner.body] : labelsOf(file, access.object), name);
  if (stores.length > 0) return stores.map(({ routine }) => routine);
  const end = asksTypes && isCalledOrPassed(access) ? methodEnd(file, access.property) : undefined;
  const method = end === undefined ? undefined : routinesByEnd(file).get(end);
  return method?.member && keepsItsPlace(method.member, method, file) ? [method] : [];
}
