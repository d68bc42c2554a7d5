import {
  AST,
  dottedName,
  isClass,
  isStatic,
  keyName,
  memberName,
  parentOf,
  withWrappers,
  type ClassNode,
  type Node,
} from "../syntax/ast.ts";
import { cached, weaklyCached } from "../cache.ts";
import type { Call } from "./calls.ts";
import { perFile, textOf, type File } from "../file.ts";
import { invocationOf } from "./invocations.ts";
import { classOf, elementsNamed } from "./members.ts";
import { accessesTo } from "../syntax/offsets.ts";
import type { Recursion } from "./recursion.ts";
import { replacementOf, writeOver } from "./replacement.ts";
import type { Member } from "./routines.ts";
import { placesReading } from "../syntax/scope.ts";
import { findTag, tagPattern } from "../syntax/tags.ts";
import { findAll } from "../syntax/walk.ts";

type Overriding = "overridable" | "overridden";

const MAX_QUOTE = 40;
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

/** The classes of a file: which one each extends, and which ones code elsewhere can get at. */
const hierarchyIn = perFile((file) => {
  const classes = (file.source.scopeManager?.scopes ?? []).flatMap(({ block, type }) =>
    isClass(block) && (type as string) === "class" ? [block] : [],
  );
  const parents = new Map<ClassNode, ClassNode>();
  const exposed = classes.filter((node) => {
    const holder = parentOf(withWrappers(node));
    const variables = [...file.source.getDeclaredVariables(node)];
    let escapes = node.type === AST.ClassDeclaration ? isExported(node) : !isContained(node);
    if (holder.type === AST.VariableDeclarator) {
      variables.push(...file.source.getDeclaredVariables(holder));
      escapes = isExported(holder.parent);
    }
    // Other scripts see the top level of a script.
    escapes ||= variables.some(({ scope }) => !scope.upper) && file.source.ast.sourceType === "script";
    for (const use of placesReading(variables).map(withWrappers)) {
      const parent = parentOf(use);
      // A variable that holds several classes in turn makes each a parent, of which only one is kept.
      if (isClass(parent) && parent.superClass === use && !parents.has(parent)) parents.set(parent, node);
      else escapes ||= !isContained(use);
    }
    return escapes;
  });
  const ancestorsOf = (nodes: readonly ClassNode[]): Set<ClassNode | undefined> => {
    const ancestors = new Set(nodes.map((node) => parents.get(node)));
    for (const node of ancestors) ancestors.add(node && parents.get(node));
    return ancestors;
  };
  const elements = classes.flatMap(({ body }) => body.body);
  const byKey = Map.groupBy(elements, overridingKey);
  return {
    extended: new Set(parents.values()),
    exposed: new Set([...exposed, ...ancestorsOf(exposed)]),
    /** The classes whose subclasses have one of these elements. */
    overriddenBy: weaklyCached((own: Node[]) => ancestorsOf(own.map((element) => element.parent?.parent as ClassNode))),
    byKey,
  };
});

/** An element overrides those that have the same key. One whose name is computed may override any. */
function overridingKey(element: Node): string | undefined {
  if (!("key" in element) || !("computed" in element) || dottedName(element.key)?.startsWith("Symbol."))
    return undefined;
  return `${isStatic(element) ? "static " : ""}${keyName(element.key, element.computed) ?? "[]"}`;
}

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

const overriderOf = cached((member: Member, owner: ClassNode, file: File): Overriding | undefined => {
  if (member.key.type === AST.PrivateIdentifier) return undefined;
  const { byKey, exposed, extended, overriddenBy } = hierarchyIn(file);
  const isOverridden = [member.name, "[]"].some((name) => {
    const elements = byKey.get(`${isStatic(member.definition) ? "static " : ""}${name}`) ?? [];
    return elements.some((element) => element !== member.definition) && overriddenBy(elements).has(owner);
  });
  if (isOverridden) return "overridden";
  if (!exposed.has(owner) || isPrivate(member) || (!extended.has(owner) && hasPrivateConstructor(owner)))
    return undefined;
  return findTag(file, member.definition, FINAL) || findTag(file, owner, FINAL) ? undefined : "overridable";
});

/** Whether code elsewhere can get at an object literal, to change it or to copy its methods. */
const exposureOf = cached((object: Node, file: File): { escapes: boolean; detached: Set<string | undefined> } => {
  const holder = parentOf(withWrappers(object));
  if (holder.type !== AST.VariableDeclarator || isExported(holder.parent))
    return { escapes: true, detached: new Set() };
  const thisUses = findAll(file, object, ({ type }) => type === AST.ThisExpression);
  const uses = [...placesReading(file.source.getDeclaredVariables(holder)), ...thisUses];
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
export function overridingOf({ file, routine: { member } }: Recursion, { route }: Call): Overriding | undefined {
  const owner = member && classOf(member);
  return owner && (route === "this" || route === "receiver") ? overriderOf(member, owner, file) : undefined;
}

function describeWrite(file: File, write: Node | undefined): string {
  if (!write) return "another property beside it may take the method's place";
  const target = write.type === AST.CallExpression ? write.callee : write;
  const text = textOf(file, target);
  const code = text.length > MAX_QUOTE || target.loc.start.line < target.loc.end.line ? "" : ` \`${text}\``;
  const what = target === write ? `the write${code && ` to${code}`}` : `the call${code && ` of${code}`}`;
  return `${what} on line ${String(write.loc.start.line)} may replace the method`;
}

function memberReason(recursion: Recursion, member: Member, call: Call): string | undefined {
  const { file, routine } = recursion;
  const overriding = overridingOf(recursion, call);
  if (overriding) return `a subclass ${overriding === "overridden" ? "overrides" : "can override"} the method`;
  const replacement = replacementOf(routine, file);
  if (replacement === "decorated") return "a decorator can replace the method";
  if (replacement) return describeWrite(file, writeOver(member, file));
  if (member.definition.type === AST.TSModuleDeclaration) return undefined;
  if (!classOf(member))
    return isShared(member, file) ? "other code can reach the object and replace the method" : undefined;
  if (call.route !== "holder" && mayBeOverriddenUnseen(file, member)) {
    return "a subclass of some `constructor` may override the method";
  }
  // Any object of the right shape can stand in for a class whose method is public, and each has its own fields.
  const isOwnCode = isPrivate(member) && member.definition.type === AST.MethodDefinition;
  return call.route === "receiver" && !isOwnCode
    ? "the other receiver may bring its own version of the method"
    : undefined;
}

/** Why the call cannot be taken for a jump to the start of the function, in words; nothing if it can. */
export function dispatchOf(recursion: Recursion, call: Call): string | undefined {
  const { member } = recursion.routine;
  if (call.isWrapped) return "every level has to go through the wrapper";
  if (call.form === "new") return "the call builds a new object";
  if (call.helpers) return "another function makes the call";
  const reason = member && call.route !== "variable" ? memberReason(recursion, member, call) : undefined;
  return reason ?? (call.isInferred ? "the call may reach other code too" : undefined);
}
