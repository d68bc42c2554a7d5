import type { TSESTree } from "@typescript-eslint/utils";
import {
  AST,
  closest,
  contains,
  dottedName,
  isClass,
  keyName,
  memberName,
  parentOf,
  thisOwner,
  thisOwnerIn,
  unwrap,
  withWrappers,
  type ClassNode,
  type FunctionNode,
  type Node,
} from "../syntax/ast.ts";
import { cached } from "../cache.ts";
import { resolvesTo } from "../typescript/checker.ts";
import type { File } from "../file.ts";
import { isCalledOnThis } from "./own-this.ts";
import type { Member, Routine } from "./routines.ts";
import { isReassigned, lookUp, resolved, variableOf, type Variable } from "../syntax/scope.ts";

/** How `x.m` is known to be a member: `x` is `this`, names the object that holds it, or is another instance. */
export type MemberRoute = "this" | "holder" | "receiver";

/** An object that the text names: a constant, or a global, and a path of properties. */
export interface Place {
  readonly root: Variable | undefined;
  readonly path: string;
}

function placeOfName(variable: Variable | undefined, name: string, suffix: string): Place | undefined {
  if (variable && isReassigned(variable)) return undefined;
  // A class has an inner and an outer variable, which share their identifier.
  const path = `${name}@${String(variable?.identifiers[0]?.range[0] ?? "")}${suffix}`;
  return { root: variable, path: path.replace(/^module@\.exports/, "exports@") };
}

export function placeOf(file: File, node: Node, suffix = ""): Place | undefined {
  for (node = unwrap(node); node.type === AST.MemberExpression; node = unwrap(node.object)) {
    const name = memberName(node);
    if (name === undefined) return undefined;
    suffix = `.${name}${suffix}`;
  }
  return node.type === AST.Identifier ? placeOfName(variableOf(file, node), node.name, suffix) : undefined;
}

const KEEPS_FIRST_ARGUMENT = /^Object\.(assign|freeze|preventExtensions|seal)$/;

/** The objects whose properties the result of `Object.freeze(…)` and its like has. */
export function objectsKeptBy(call: Node): readonly Node[] {
  return call.type === AST.CallExpression && KEEPS_FIRST_ARGUMENT.test(dottedName(call.callee) ?? "")
    ? call.arguments
    : [];
}

/** Where a class or an object literal is stored, or copied to. */
export function placesOfValue(file: File, value: Node, suffix = ""): Place[] {
  const places: (Place | undefined)[] = [];
  for (;;) {
    const parent = parentOf(withWrappers(value));
    const name = parent.type === AST.Property ? keyName(parent.key, parent.computed) : undefined;
    const target = parent.type === AST.AssignmentExpression ? parent.left : objectsKeptBy(parent)[0];
    if (parent.type === AST.VariableDeclarator) places.push(placeOf(file, parent.id, suffix));
    if (target) places.push(placeOf(file, target, suffix));
    else if (name === undefined) return places.filter((place) => place !== undefined);
    else suffix = `.${name}${suffix}`;
    value = target ? parent : parentOf(parent);
  }
}

/** The names of a class or a function. */
export function placesOfConstructor(file: File, node: ClassNode | FunctionNode, suffix: string): Place[] {
  const declared = placeOfDeclaration(file, node, node.id, suffix);
  return [...(declared ? [declared] : []), ...placesOfValue(file, node, suffix)];
}

function placeOfDeclaration(file: File, declaration: Node, id: Node | null, suffix: string): Place | undefined {
  if (id?.type !== AST.Identifier) return undefined;
  return placeOfName(lookUp(file.source.getScope(declaration), id.name), id.name, suffix);
}

const elementsByName = cached((container: Node) => {
  const isBody = container.type === AST.ClassBody || container.type === AST.TSInterfaceBody;
  const listed =
    container.type === AST.ObjectExpression
      ? container.properties
      : container.type === AST.TSTypeLiteral
        ? container.members
        : [];
  const elements: readonly Node[] = isBody ? container.body : listed;
  return Map.groupBy(elements, (element) => {
    if (element.type === AST.SpreadElement) return "...";
    if (element.type === AST.TSIndexSignature) return "[]";
    return "key" in element && "computed" in element ? (keyName(element.key, element.computed) ?? "[]") : undefined;
  });
});

/** The elements of a class, an object or a type that have a name. Spreads go by `...`, and computed keys by `[]`. */
export function elementsNamed(container: Node, name: string): readonly Node[] {
  return elementsByName(container).get(name) ?? [];
}

export function classOf({ definition }: Member): ClassNode | undefined {
  return definition.parent.type === AST.ClassBody ? definition.parent.parent : undefined;
}

/** The `x` of a member that is defined as `x.m = …`. */
export function assignedObject({ definition }: Member): Node | undefined {
  return definition.type === AST.AssignmentExpression
    ? (definition.left as TSESTree.MemberExpression).object
    : undefined;
}

/** The names of the object that holds a member. */
export const holdersOf = cached((member: Member, file: File): Place[] => {
  const { definition } = member;
  if (definition.type === AST.Property) return placesOfValue(file, definition.parent);
  if (definition.type === AST.MethodDefinition || definition.type === AST.PropertyDefinition) {
    return placesOfConstructor(file, definition.parent.parent, definition.static ? "" : ".prototype");
  }
  const place =
    definition.type === AST.TSModuleDeclaration
      ? placeOfDeclaration(file, definition, definition.id, "")
      : placeOf(file, assignedObject(member) ?? definition);
  return place ? [place] : [];
});

/** Whether the node is the `this` of the routine, also through `const self = this`. */
export function isOwnThis(file: File, routine: Routine, node: Node): boolean {
  node = resolved(file, node);
  return node.type === AST.ThisExpression && thisOwner(node) === thisOwnerIn(routine.node);
}

function declaringClass(access: Node, name: string): Node | undefined {
  return closest(access, (node) => isClass(node) && elementsNamed(node.body, name).length > 0);
}

/** How a property access inside the routine refers to the routine itself, if it does. */
export function routeTo(
  file: File,
  routine: Routine,
  access: TSESTree.MemberExpression,
  asksTypes: boolean,
): MemberRoute | undefined {
  const { member } = routine;
  if (!member || memberName(access) !== member.name || access.object.type === AST.Super) return undefined;
  const isPrivateName = access.property.type === AST.PrivateIdentifier;
  if (isPrivateName !== (member.key.type === AST.PrivateIdentifier)) return undefined;
  if (isPrivateName) {
    const inner = closest(access, isClass);
    const isNested = inner && contains(routine.node, inner);
    if (isNested && declaringClass(access, member.name) !== classOf(member)) return undefined;
  }
  if (isOwnThis(file, routine, access.object)) return isCalledOnThis(file, routine) ? "this" : undefined;
  const place = placeOf(file, access.object);
  if (holdersOf(member, file).some(({ path }) => path === place?.path)) return "holder";
  // An object literal's type is its shape, so only a class tells that another receiver runs this very code.
  return isPrivateName || (asksTypes && classOf(member) && resolvesTo(file, access.property, member.key))
    ? "receiver"
    : undefined;
}
