// What a file puts in the place of a member, going by its name.
import type { TSESTree } from "@typescript-eslint/utils";
import {
  AST,
  closest,
  contains,
  dottedName,
  isClass,
  isDecorated,
  isFunction,
  isStatic,
  isWriteTarget,
  keyName,
  memberName,
  parentOf,
  thisOwner,
  unwrap,
  withWrappers,
  type FunctionNode,
  type ClassNode,
  type Node,
} from "../syntax/ast.ts";
import { cached } from "../cache.ts";

import { perFile, type File } from "../file.ts";
import { constructorNamed } from "./instances.ts";
import { classOf, elementsNamed, holdersOf, placeOf, placesOfConstructor } from "./members.ts";
import { constructedBy, routinesByKey, type Member, type Routine } from "./routines.ts";
import { isImport, variableOf } from "../syntax/scope.ts";
import { walk } from "../syntax/walk.ts";

interface Write {
  readonly name: string;
  readonly node: Node;
}

const COPIES_PROPERTIES = /^(Object|Reflect)\.(assign|definePropert(y|ies)|set|setPrototypeOf)$/;

/** Everything in a file that may store a property: by name, or under a name that only shows at run time. */
const writesIn = perFile((file) => {
  const writes: Write[] = [];
  // Objects, by their path, or by the class body or literal around a `this`.
  const unnamed = new Map<Node | string | undefined, Node>();
  const addUnnamed = (object: Node, write: Node): void => {
    const isContainer = ({ type }: Node): boolean => type === AST.ClassBody || type === AST.ObjectExpression;
    const owner = unwrap(object).type === AST.ThisExpression ? thisOwner(object) : undefined;
    unnamed.set(owner ? closest(owner, isContainer) : placeOf(file, object)?.path, write);
  };
  walk(file, file.source.ast, (node) => {
    if (node.type === AST.MemberExpression && isWriteTarget(node)) {
      const name = memberName(node);
      if (name === undefined) addUnnamed(node.object, node);
      else writes.push({ name, node });
    } else if (node.type === AST.CallExpression) {
      const [target, key] = node.arguments;
      const name = key?.type === AST.Literal ? String(key.value) : undefined;
      // `defineProperty`, `spyOn` and their like take an object and a name.
      if (name !== undefined) writes.push({ name, node });
      else if (target && COPIES_PROPERTIES.test(dottedName(node.callee) ?? "")) {
        const sources = node.arguments.slice(1);
        const keys = sources.flatMap((source) => (source.type === AST.ObjectExpression ? source.properties : []));
        for (const key of keys)
          if (key.type === AST.Property) writes.push({ name: keyName(key.key, key.computed) ?? "", node });
        addUnnamed(target, node);
      }
    }
    return true;
  });
  return { named: Map.groupBy(writes, ({ name }) => name), unnamed };
});

/** Whether anything in the file stores a property of this name. */
export function isNameWritten(file: File, name: string): boolean {
  return writesIn(file).named.has(name);
}

/** Whether a call such as `Object.assign` is given a property of this name. */
export function isCopiedOver(file: File, name: string): boolean {
  const isCopy = ({ node }: Write): boolean =>
    node.type === AST.CallExpression && COPIES_PROPERTIES.test(dottedName(node.callee) ?? "");
  return mayCopyProperties(file) && (writesIn(file).named.get(name) ?? []).some(isCopy);
}

const mayCopyProperties = perFile((file) => /\.(assign|definePropert)/.test(file.source.text));

/** Whether a constructor function neither inherits nor is lent to another, for all that the file shows. */
const standsAlone = cached((fn: FunctionNode, file: File): boolean =>
  (routinesByKey(file).get(fn)?.variables ?? [])
    .flatMap(({ references }) => references)
    .every(({ identifier }) => {
      const parent = parentOf(withWrappers(identifier));
      if (memberName(parent) === "prototype") return parent.parent?.type === AST.MemberExpression;
      return parent.type !== AST.CallExpression && !/^(apply|bind|call)$/.test(memberName(parent) ?? "");
    }),
);

/** Whether a write goes to the prototype of an unrelated class or, in its constructor, to an instance of one. */
function isOnOtherClass(file: File, member: Member, { object }: TSESTree.MemberExpression): boolean {
  const own = classOf(member);
  const holders = holdersOf(member, file).map(({ path }) => path);
  let other: ClassNode | FunctionNode | undefined;
  if (object.type === AST.MemberExpression && memberName(object) === "prototype") {
    const variable = variableOf(file, object.object);
    if (object.object.type === AST.Identifier && (!variable || isImport(variable))) {
      return !holders.includes(placeOf(file, object)?.path ?? "");
    }
    other = constructorNamed(file, object.object);
  } else if (object.type === AST.ThisExpression && !own?.superClass) {
    const owner = thisOwner(object);
    const isConstructor = owner && isFunction(owner) && /^[A-Z]/.test(routinesByKey(file).get(owner)?.name ?? "");
    if (isConstructor && !contains(owner, member.definition)) other = constructedBy(owner) ?? owner;
  }
  if (!other || other === own || (isClass(other) ? other.superClass : own && !standsAlone(other, file))) return false;
  return !placesOfConstructor(file, other, ".prototype").some(({ path }) => holders.includes(path));
}

/** The first thing in the file that may store other code in a member's place. */
export const writeOver = cached((member: Member, file: File): Node | undefined => {
  const { definition, name, key } = member;
  if (key.type === AST.PrivateIdentifier && definition.type === AST.MethodDefinition) return undefined;
  const { named, unnamed } = writesIn(file);
  const replaces = ({ node }: Write): boolean => {
    if (node.type !== AST.MemberExpression) return true;
    // Assigning to an accessor runs it, and does not replace it.
    if (node.parent === definition || (member.accessor && node.parent.type !== AST.UnaryExpression)) return false;
    return !isOnOtherClass(file, member, node);
  };
  // In `api.client.get()`, a new `client` brings a new `get`.
  const paths = holdersOf(member, file).map(({ path }) => path);
  const links = paths.flatMap((path) => path.split(".").slice(1)).filter((link) => link !== "prototype");
  const isRelinked = ({ node }: Write): boolean =>
    node.type === AST.MemberExpression && !(contains(parentOf(node), definition) && !contains(definition, node));
  const write = named.get(name)?.find(replaces) ?? links.flatMap((link) => named.get(link)?.find(isRelinked) ?? [])[0];
  if (write || key.type === AST.PrivateIdentifier) return write?.node;
  return [definition.parent, ...paths].map((holder) => unnamed.get(holder)).find(Boolean);
});

/** Whether a later element of the same class or literal takes the member's place. */
export function isRedefined({ definition, name }: Member): boolean {
  const { parent } = definition;
  if ((elementsNamed(parent, "...").at(-1)?.range[0] ?? 0) > definition.range[0]) return true;
  return elementsNamed(parent, name).some((sibling) => {
    if (sibling === definition || isStatic(sibling) !== isStatic(definition)) return false;
    const isSignature =
      "value" in sibling && (sibling.value as Node | null)?.type === AST.TSEmptyBodyFunctionExpression;
    return !isSignature && !("kind" in sibling && (sibling.kind === "get" || sibling.kind === "set"));
  });
}

/** What the file itself puts in the place of a member. */
export const replacementOf = cached(({ member }: Routine, file: File): "decorated" | "written" | undefined => {
  if (!member) return undefined;
  if (isDecorated(member.definition)) return "decorated";
  if (member.key.type !== AST.PrivateIdentifier && isDecorated(classOf(member))) return "decorated";
  if (writeOver(member, file)) return "written";
  return member.key.type !== AST.PrivateIdentifier && isRedefined(member) ? "written" : undefined;
});
