import type { TSESTree } from "@typescript-eslint/utils";
import {
  AST,
  closest,
  contains,
  isClass,
  keyName,
  memberName,
  parentOf,
  thisOwner,
  thisOwnerIn,
  unwrap,
  withWrappers,
  type ClassNode,
  type Node,
} from "../syntax/ast.ts";
import { cached } from "../cache.ts";
import { resolvesTo } from "../typescript/checker.ts";
import type { File } from "../file.ts";
import { groupBy } from "../group-by.ts";
import type { Member, Routine } from "./routines.ts";
import { constantValue, isReassigned, lookUp, variableOf, type Variable } from "../syntax/scope.ts";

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

/** Where a class or an object literal is stored. */
function placeOfValue(file: File, value: Node, suffix: string): Place | undefined {
  for (;;) {
    const parent = parentOf(withWrappers(value));
    if (parent.type === AST.VariableDeclarator) return placeOf(file, parent.id, suffix);
    if (parent.type === AST.AssignmentExpression) return placeOf(file, parent.left, suffix);
    const name = parent.type === AST.Property ? keyName(parent.key, parent.computed) : undefined;
    if (name === undefined) return undefined;
    suffix = `.${name}${suffix}`;
    value = parentOf(parent);
  }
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
  return groupBy(elements, (element) => {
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
  let places: (Place | undefined)[];
  if (definition.type === AST.AssignmentExpression) {
    const object = assignedObject(member);
    places = [object && placeOf(file, object)];
  } else if (definition.type === AST.TSModuleDeclaration) {
    places = [placeOfDeclaration(file, definition, definition.id, "")];
  } else if (definition.type === AST.Property) {
    places = [placeOfValue(file, definition.parent, "")];
  } else {
    const owner = definition.parent.parent;
    const suffix = definition.static ? "" : ".prototype";
    places = [placeOfDeclaration(file, owner, owner.id, suffix), placeOfValue(file, owner, suffix)];
  }
  return places.filter((place) => place !== undefined);
});

/** Whether the node is the `this` of the routine, also through `const self = this`. */
export function isOwnThis(file: File, routine: Routine, node: Node): boolean {
  node = unwrap(node);
  node = unwrap(constantValue(variableOf(file, node)) ?? node);
  return node.type === AST.ThisExpression && thisOwner(node) === thisOwnerIn(routine.node);
}

/** Whether `this`, inside the routine, is the object that has it as a member. */
export function isCalledOnThis({ node, member }: Routine): boolean {
  if (!member || member.definition.type === AST.TSModuleDeclaration) return false;
  if (node.type !== AST.ArrowFunctionExpression || member.definition.type === AST.PropertyDefinition) return true;
  const object = assignedObject(member);
  return object !== undefined && unwrap(object).type === AST.ThisExpression;
}

function declaringClass(access: Node, name: string): Node | undefined {
  return closest(access, (node) => isClass(node) && elementsNamed(node.body, name).length > 0);
}

/** How a property access inside the routine refers to the routine itself, if it does. */
export function routeTo(file: File, routine: Routine, access: TSESTree.MemberExpression): MemberRoute | undefined {
  const { member } = routine;
  if (!member || memberName(access) !== member.name || access.object.type === AST.Super) return undefined;
  const isPrivateName = access.property.type === AST.PrivateIdentifier;
  if (isPrivateName !== (member.key.type === AST.PrivateIdentifier)) return undefined;
  if (isPrivateName) {
    const inner = closest(access, isClass);
    const isNested = inner && contains(routine.node, inner);
    if (isNested && declaringClass(access, member.name) !== classOf(member)) return undefined;
  }
  if (isOwnThis(file, routine, access.object)) return isCalledOnThis(routine) ? "this" : undefined;
  const place = placeOf(file, access.object);
  if (holdersOf(member, file).some(({ path }) => path === place?.path)) return "holder";
  // An object literal's type is its shape, so only a class tells that another receiver runs this very code.
  return isPrivateName || (classOf(member) && resolvesTo(file, access.property, member.key)) ? "receiver" : undefined;
}
