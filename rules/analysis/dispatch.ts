import {
  AST,
  closest,
  contains,
  dottedName,
  isClass,
  isWriteTarget,
  keyName,
  memberName,
  parentOf,
  thisOwner,
  unwrap,
  withWrappers,
  type ClassNode,
  type Node,
} from "./ast.ts";
import { cached, findAll, perFile, walk, type File } from "./file.ts";
import { invocationOf } from "./invocations.ts";
import { classOf, elementsNamed, holdersOf, placeOf } from "./members.ts";
import type { Call, Recursion } from "./recursion.ts";
import type { Member, Routine } from "./routines.ts";
import type { Variable } from "./scope.ts";
import { findTag, tagPattern } from "./tags.ts";

/** Why a call may reach other code than the function that it seems to call. */
export type Dispatch = "decorated" | "foreign" | "overridable" | "overridden" | "shared" | "wrapped" | "written";

const FINAL = tagPattern("final|sealed");
const COPIES_PROPERTIES = /^(Object|Reflect)\.(assign|definePropert(y|ies)|set|setPrototypeOf)$/;

/** Everything in a file that may store a property: by name, or under a name that only shows at run time. */
const writesIn = perFile((file) => {
  const named = new Map<string, Node[]>();
  // Objects, by their path, or by the class body or literal around a `this`.
  const unnamed = new Set<Node | string | undefined>();
  const addUnnamed = (object: Node): void => {
    const isContainer = ({ type }: Node): boolean => type === AST.ClassBody || type === AST.ObjectExpression;
    const owner = unwrap(object).type === AST.ThisExpression ? thisOwner(object) : undefined;
    unnamed.add(owner ? closest(owner, isContainer) : placeOf(file, object)?.path);
  };
  const add = (name: string, node: Node): void => {
    const nodes = named.get(name) ?? [];
    named.set(name, nodes);
    nodes.push(node);
  };
  walk(file, file.source.ast, (node) => {
    if (node.type === AST.MemberExpression && isWriteTarget(node)) {
      const name = memberName(node);
      if (name === undefined) addUnnamed(node.object);
      else add(name, node);
    } else if (node.type === AST.CallExpression) {
      const [target, key] = node.arguments;
      const name = key?.type === AST.Literal ? String(key.value) : undefined;
      // `defineProperty`, `spyOn` and their like take an object and a name.
      if (name !== undefined) add(name, node);
      else if (target && COPIES_PROPERTIES.test(dottedName(node.callee) ?? "")) {
        const sources = node.arguments.slice(1);
        const keys = sources.flatMap((source) => (source.type === AST.ObjectExpression ? source.properties : []));
        for (const key of keys) if (key.type === AST.Property) add(keyName(key.key, key.computed) ?? "", node);
        addUnnamed(target);
      }
    }
    return true;
  });
  return { named, unnamed };
});

/** Whether anything in the file stores a property of this name. */
export function isNameWritten(file: File, name: string): boolean {
  return writesIn(file).named.has(name);
}

/** Whether a call such as `Object.assign` is given a property of this name. */
export function isCopiedOver(file: File, name: string): boolean {
  const isCopy = (node: Node): boolean =>
    node.type === AST.CallExpression && COPIES_PROPERTIES.test(dottedName(node.callee) ?? "");
  return mayCopyProperties(file) && (writesIn(file).named.get(name) ?? []).some(isCopy);
}

const mayCopyProperties = perFile((file) => /\.(assign|definePropert)/.test(file.source.text));

function isWritten(file: File, member: Member): boolean {
  const { definition, name, key } = member;
  if (key.type === AST.PrivateIdentifier && definition.type === AST.MethodDefinition) return false;
  const { named, unnamed } = writesIn(file);
  // Assigning to an accessor runs it, and does not replace it.
  const isDeleted = ({ parent }: Node): boolean => parent?.type === AST.UnaryExpression;
  const replaces = (node: Node): boolean =>
    node.parent !== definition && (!member.accessor || node.type !== AST.MemberExpression || isDeleted(node));
  if (named.get(name)?.some(replaces)) return true;
  // In `api.client.get()`, a new `client` brings a new `get`.
  const links = holdersOf(member, file).flatMap(({ path }) => path.split(".").slice(1));
  const isRelinked = (node: Node): boolean =>
    node.type === AST.MemberExpression && !(contains(parentOf(node), definition) && !contains(definition, node));
  if (links.some((link) => link !== "prototype" && named.get(link)?.some(isRelinked))) return true;
  if (key.type === AST.PrivateIdentifier) return false;
  return unnamed.has(definition.parent) || holdersOf(member, file).some(({ path }) => unnamed.has(path));
}

const isStatic = (node: Node): boolean => "static" in node && node.static;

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
export const replacementOf = cached(({ member }: Routine, file: File): Dispatch | undefined => {
  if (!member) return undefined;
  // Parsers without decorator support leave the list out.
  const isDecorated = (node: Partial<Pick<ClassNode, "decorators">> & { type: string } = { type: "" }): boolean =>
    Boolean(node.decorators?.length);
  if (isDecorated(member.definition)) return "decorated";
  if (member.key.type !== AST.PrivateIdentifier && isDecorated(classOf(member))) return "decorated";
  if (isWritten(file, member)) return "written";
  return member.key.type !== AST.PrivateIdentifier && isRedefined(member) ? "written" : undefined;
});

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

/** Why the call cannot be taken for a jump to the start of the function; nothing if it can. */
export function dispatchOf(recursion: Recursion, call: Call): Dispatch | undefined {
  const { file, routine } = recursion;
  const { member } = routine;
  if (call.isWrapped) return "wrapped";
  if (call.route === "variable" || !member) return undefined;
  const replacement = overridingOf(recursion, call) ?? replacementOf(routine, file);
  if (replacement || member.definition.type === AST.TSModuleDeclaration) return replacement;
  if (!classOf(member)) return isShared(member, file) ? "shared" : undefined;
  // Any object of the right shape can stand in for a class whose method is public, and each has its own fields.
  const isOwnCode = isPrivate(member) && member.definition.type === AST.MethodDefinition;
  return call.route === "receiver" && !isOwnCode ? "foreign" : undefined;
}
