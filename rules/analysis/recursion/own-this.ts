// Whether `this`, in a member, is the object that has the member. Often it is not: libraries call methods on others.
import type { TSESTree } from "@typescript-eslint/utils";
import { AST, dottedName, keyName, memberName, parentOf, unwrap, withWrappers, type Node } from "../syntax/ast.ts";
import { cached } from "../cache.ts";
import { perFile, textOf, type File } from "../file.ts";
import { callOf } from "./invocations.ts";
import { assignedObject, elementsNamed, holdersOf, placeOf, placesOfValue } from "./members.ts";
import { accessesTo } from "../syntax/offsets.ts";
import type { Member, Routine } from "./routines.ts";
import { resolved } from "../syntax/scope.ts";
import { findTag } from "../syntax/tags.ts";

/** Functions that make a literal's methods those of an object or a class. */
const KEEPS_METHODS = /(^|\.)_*(assign|create|createClass|extends?|freeze|inherits?|mixin|seal|setPrototypeOf)$/;
const DESCRIPTOR_KEY = /^(configurable|enumerable|get|set|value|writable)$/;
const THIS_TAG = /(?<=@this\s+\{?)[\w$. ]+/;

const keyOf = (node: Node): string => (node.type === AST.Property ? (keyName(node.key, node.computed) ?? "") : "");

/** A descriptor's `get` takes nothing and its `set` one value, unlike those of a store. */
function isDescriptor({ properties }: TSESTree.ObjectExpression): boolean {
  return properties.every((property) => {
    const key = keyOf(property);
    const count = "value" in property && "params" in property.value ? property.value.params.length : undefined;
    return DESCRIPTOR_KEY.test(key) && (key === "get" ? !count : key !== "set" || (count ?? 1) === 1);
  });
}

function isHandedOver(value: Node): boolean {
  const parent = parentOf(withWrappers(value));
  if (parent.type !== AST.CallExpression && parent.type !== AST.NewExpression) return false;
  return !KEEPS_METHODS.test(memberName(unwrap(parent.callee)) ?? dottedName(parent.callee) ?? "");
}

/** Whether a literal is made for other code to take its functions from, by the place where it stands. */
const isForOthers = cached((literal: TSESTree.ObjectExpression, file: File): boolean => {
  const parent = parentOf(withWrappers(literal));
  if (isDescriptor(literal) || isHandedOver(literal)) return true;
  if (parent.type === AST.Property) return !/^(methods|prototype)$/.test(keyOf(parent));
  if (parent.type === AST.ArrayExpression || parent.type === AST.JSXExpressionContainer) return true;
  const [place] = placesOfValue(file, literal);
  const uses = place?.path.includes(".") ? [] : (place?.root?.references ?? []);
  // A constant that is passed on, or that is a part of other options, is no different.
  return uses.some(({ identifier }) => {
    const holder = parentOf(withWrappers(identifier));
    return isHandedOver(identifier) || /^(actions|computed|watch)$/.test(keyOf(holder));
  });
});

/** The places whose `name` the file calls, such as `api.users` for `api.users.name()`. */
const placesCalledBy = perFile(() => new Map<string, Set<string | undefined>>());

function isCalledByName(file: File, member: Member): boolean {
  const places = placesCalledBy(file).getOrInsertComputed(member.name, (name) => {
    const called = accessesTo(file, name, file.source.ast).filter(callOf);
    return new Set(called.map((access) => placeOf(file, access)?.path));
  });
  return holdersOf(member, file).some(({ path }) => places.has(`${path}.${member.name}`));
}

function isOwnOfLiteral(file: File, member: Member, literal: TSESTree.ObjectExpression): boolean {
  // In a Rollup plugin, the hook `load` calls the `load` of its context.
  const isHook = member.name === "load" && ["name", "resolveId"].some((key) => elementsNamed(literal, key).length > 0);
  return (!isHook && !isForOthers(literal, file)) || isCalledByName(file, member);
}

/** The methods that the file calls on an object that it picks, as in `Fonts.register.call(other)`. */
const borrowedIn = perFile((file) => {
  const accesses = ["apply", "bind", "call"].flatMap((name) => accessesTo(file, name, file.source.ast));
  return new Set(
    accesses.flatMap((access) => {
      const [first] = callOf(access)?.arguments ?? [];
      if (!first) return [];
      const method = unwrap(access.object);
      const receiver = resolved(file, first);
      if (method.type !== AST.MemberExpression || receiver.type === AST.ThisExpression) return [];
      const path = placeOf(file, method)?.path;
      // A prototype's method is called like this on the instances of its own class too.
      const isOwn = dottedName(method.object) === dottedName(first) || path?.includes(".prototype.");
      return path === undefined || (isOwn && receiver.type !== AST.ObjectExpression) ? [] : [path];
    }),
  );
});

function isDeclaredOnOther(file: File, { node }: Routine, member: Member): boolean {
  const [first] = node.params;
  const annotation = first?.type === AST.Identifier && first.name === "this" ? first.typeAnnotation : undefined;
  const type = annotation?.typeAnnotation ?? (mentionsThisTag(file) ? findTag(file, node, THIS_TAG) : undefined);
  if (!type) return false;
  const name = /^(?:typeof\s+)?([\w$]*)/.exec(textOf(file, type))?.[1] ?? "";
  return !/^(any|this)$/.test(name) && !holdersOf(member, file).some(({ path }) => path.startsWith(`${name}@`));
}

const mentionsThisTag = perFile((file) => file.source.text.includes("@this"));

const isOnHolder = cached((routine: Routine, member: Member, file: File): boolean => {
  const { definition } = member;
  if (definition.type === AST.TSModuleDeclaration) return false;
  if (routine.node.type === AST.ArrowFunctionExpression) {
    const object = assignedObject(member);
    return object ? unwrap(object).type === AST.ThisExpression : definition.type === AST.PropertyDefinition;
  }
  if (member.accessor) return true;
  if (isDeclaredOnOther(file, routine, member)) return false;
  if (holdersOf(member, file).some(({ path }) => borrowedIn(file).has(`${path}.${member.name}`))) return false;
  const { parent } = definition;
  return parent.type !== AST.ObjectExpression || isOwnOfLiteral(file, member, parent);
});

export function isCalledOnThis(file: File, routine: Routine): boolean {
  return routine.member !== undefined && isOnHolder(routine, routine.member, file);
}
