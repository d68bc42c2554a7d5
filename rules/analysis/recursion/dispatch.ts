import {
  AST,
  dottedName,
  isClass,
  isStatic,
  memberName,
  parentOf,
  withWrappers,
  type ClassNode,
  type Node,
} from "../syntax/ast.ts";
import { cached } from "../cache.ts";
import type { Call } from "./calls.ts";
import { perFile, type File } from "../file.ts";
import { invocationOf } from "./invocations.ts";
import { classOf, elementsNamed } from "./members.ts";
import { accessesTo } from "../syntax/offsets.ts";
import type { Recursion } from "./recursion.ts";
import { replacementOf } from "./replacement.ts";
import type { Member } from "./routines.ts";
import type { Variable } from "../syntax/scope.ts";
import { findTag, tagPattern } from "../syntax/tags.ts";
import { findAll } from "../syntax/walk.ts";

/** Why a call may reach other code than the function that it seems to call. */
export type Dispatch =
  "decorated" | "foreign" | "overridable" | "overridden" | "reflected" | "shared" | "wrapped" | "written";

const REASONS: Record<Dispatch, string> = {
  decorated: "a decorator can replace the method",
  foreign: "the other receiver may bring its own version of the method",
  overridable: "a subclass can override the method",
  overridden: "a subclass overrides the method",
  reflected: "a subclass of some `constructor` may override the method",
  shared: "other code can reach the object and replace the method",
  wrapped: "every level has to go through the wrapper",
  written: "this file also writes to a property of that name",
};

const FINAL = tagPattern("final|sealed");

function isExported(declaration: Node): boolean {
  return parentOf(declaration).type.startsWith("Export");
}

/** Whether a use of a class or an object gives nobody a hold on it. */
function isContained(use: Node): boolean {
  const value = withWrappers(use);
  const parent = parentOf(value);
  if (parent.type === AST.MemberExpression) return parent.object === value && memberName(parent) !== "prototype";
  if (parent.type === AST.NewExpression) return parent.callee === value;
  return (
    parent.type === AST.BinaryExpression || (parent.type.startsWith("TS") && parent.type !== AST.TSExportAssignment)
  );
}

function usesOf(variables: readonly Variable[]): Node[] {
  return variables.flatMap(({ references }) => references.filter((use) => use.isRead()).map((use) => use.identifier));
}

/** A class with its subclasses in this file, and whether code elsewhere can extend any of them. */
const familyOf = cached((root: ClassNode, file: File): { classes: ClassNode[]; escapes: boolean } => {
  const classes = new Set([root]);
  let escapes = false;
  for (const node of classes) {
    const holder = parentOf(withWrappers(node));
    const variables = [...file.source.getDeclaredVariables(node)];
    if (node.type === AST.ClassDeclaration) escapes ||= isExported(node);
    else if (holder.type === AST.VariableDeclarator) {
      variables.push(...file.source.getDeclaredVariables(holder));
      escapes ||= isExported(holder.parent);
    } else escapes ||= !isContained(node);
    // Other scripts see the top level of a script.
    escapes ||= variables.some(({ scope }) => !scope.upper) && file.source.ast.sourceType === "script";
    for (const use of usesOf(variables)) {
      const parent = parentOf(withWrappers(use));
      if (isClass(parent) && parent.superClass === withWrappers(use)) classes.add(parent);
      else escapes ||= !isContained(use);
    }
  }
  return { classes: [...classes], escapes };
});

/** In a file that takes a class from `x.constructor`, any subclass may extend one that it never names. */
const subclassesOfUnknown = perFile((file): ClassNode[] => {
  const { ast, scopeManager } = file.source;
  if (accessesTo(file, "constructor", ast).every(isContained)) return [];
  return (scopeManager?.scopes ?? []).flatMap(({ block }) => (isClass(block) && block.superClass ? [block] : []));
});

function mayBeOverriddenUnseen(file: File, member: Member): boolean {
  const overrides = (node: ClassNode): boolean =>
    node !== classOf(member) && elementsNamed(node.body, member.name).length > 0;
  return !isPrivate(member) && subclassesOfUnknown(file).some(overrides);
}

function isPrivate({ definition, key }: Member): boolean {
  return (
    key.type === AST.PrivateIdentifier || ("accessibility" in definition && definition.accessibility === "private")
  );
}

function hasPrivateConstructor({ body }: ClassNode): boolean {
  return elementsNamed(body, "constructor").some((node) => "accessibility" in node && node.accessibility === "private");
}

const overriderOf = cached((member: Member, owner: ClassNode, file: File): Dispatch | undefined => {
  if (member.key.type === AST.PrivateIdentifier) return undefined;
  const { classes, escapes } = familyOf(owner, file);
  const overrides = ({ body }: ClassNode): boolean =>
    [...elementsNamed(body, member.name), ...elementsNamed(body, "[]")].some(
      (node) =>
        isStatic(node) === isStatic(member.definition) &&
        !("key" in node && dottedName(node.key)?.startsWith("Symbol.")),
    );
  if (classes.slice(1).some(overrides)) return "overridden";
  if (!escapes || isPrivate(member) || (classes.length === 1 && hasPrivateConstructor(owner))) return undefined;
  return findTag(file, member.definition, FINAL) || findTag(file, owner, FINAL) ? undefined : "overridable";
});

/** Whether code elsewhere can get at an object literal, to change it or to copy its methods. */
const exposureOf = cached((object: Node, file: File): { escapes: boolean; detached: Set<string | undefined> } => {
  const holder = parentOf(withWrappers(object));
  if (holder.type !== AST.VariableDeclarator || isExported(holder.parent))
    return { escapes: true, detached: new Set() };
  const thisUses = findAll(file, object, ({ type }) => type === AST.ThisExpression);
  const uses = [...usesOf(file.source.getDeclaredVariables(holder)), ...thisUses];
  // A method that is taken off its object can run on another.
  const detached = uses
    .filter((use) => invocationOf(file, parentOf(use))?.receiver !== use)
    .map((use) => memberName(parentOf(use)));
  return { escapes: !uses.every(isContained), detached: new Set(detached) };
});

function isShared({ definition, name }: Member, file: File): boolean {
  if (definition.type !== AST.Property) return true;
  const { escapes, detached } = exposureOf(definition.parent, file);
  return escapes || detached.has(name);
}

/** Whether a subclass can replace the method that this call reaches. */
export function overridingOf({ file, routine: { member } }: Recursion, { route }: Call): Dispatch | undefined {
  const owner = member && classOf(member);
  return owner && (route === "this" || route === "receiver") ? overriderOf(member, owner, file) : undefined;
}

function kindOf(recursion: Recursion, call: Call): Dispatch | undefined {
  const { file, routine } = recursion;
  const { member } = routine;
  if (call.isWrapped) return "wrapped";
  if (call.route === "variable" || !member) return undefined;
  const replacement = overridingOf(recursion, call) ?? replacementOf(routine, file);
  if (replacement || member.definition.type === AST.TSModuleDeclaration) return replacement;
  if (!classOf(member)) return isShared(member, file) ? "shared" : undefined;
  if (call.route !== "holder" && mayBeOverriddenUnseen(file, member)) return "reflected";
  // Any object of the right shape can stand in for a class whose method is public, and each has its own fields.
  const isOwnCode = isPrivate(member) && member.definition.type === AST.MethodDefinition;
  return call.route === "receiver" && !isOwnCode ? "foreign" : undefined;
}

/** Why the call cannot be taken for a jump to the start of the function, in words; nothing if it can. */
export function dispatchOf(recursion: Recursion, call: Call): string | undefined {
  const kind = kindOf(recursion, call);
  return kind && REASONS[kind];
}
