// What a file puts in the place of a member, going by its name.
import {
  AST,
  closest,
  contains,
  dottedName,
  isDecorated,
  isStatic,
  isWriteTarget,
  keyName,
  memberName,
  parentOf,
  thisOwner,
  unwrap,
  type Node,
} from "../syntax/ast.ts";
import { cached } from "../cache.ts";
import type { Dispatch } from "./dispatch.ts";
import { perFile, type File } from "../file.ts";
import { groupBy } from "../group-by.ts";
import { classOf, elementsNamed, holdersOf, placeOf } from "./members.ts";
import type { Member, Routine } from "./routines.ts";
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
  const unnamed = new Set<Node | string | undefined>();
  const addUnnamed = (object: Node): void => {
    const isContainer = ({ type }: Node): boolean => type === AST.ClassBody || type === AST.ObjectExpression;
    const owner = unwrap(object).type === AST.ThisExpression ? thisOwner(object) : undefined;
    unnamed.add(owner ? closest(owner, isContainer) : placeOf(file, object)?.path);
  };
  walk(file, file.source.ast, (node) => {
    if (node.type === AST.MemberExpression && isWriteTarget(node)) {
      const name = memberName(node);
      if (name === undefined) addUnnamed(node.object);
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
        addUnnamed(target);
      }
    }
    return true;
  });
  return { named: groupBy(writes, ({ name }) => name), unnamed };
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

function isWritten(file: File, member: Member): boolean {
  const { definition, name, key } = member;
  if (key.type === AST.PrivateIdentifier && definition.type === AST.MethodDefinition) return false;
  const { named, unnamed } = writesIn(file);
  // Assigning to an accessor runs it, and does not replace it.
  const isDeleted = ({ parent }: Node): boolean => parent?.type === AST.UnaryExpression;
  const replaces = ({ node }: Write): boolean =>
    node.parent !== definition && (!member.accessor || node.type !== AST.MemberExpression || isDeleted(node));
  if (named.get(name)?.some(replaces)) return true;
  // In `api.client.get()`, a new `client` brings a new `get`.
  const links = holdersOf(member, file).flatMap(({ path }) => path.split(".").slice(1));
  const isRelinked = ({ node }: Write): boolean =>
    node.type === AST.MemberExpression && !(contains(parentOf(node), definition) && !contains(definition, node));
  if (links.some((link) => link !== "prototype" && named.get(link)?.some(isRelinked))) return true;
  if (key.type === AST.PrivateIdentifier) return false;
  return unnamed.has(definition.parent) || holdersOf(member, file).some(({ path }) => unnamed.has(path));
}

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
  if (isDecorated(member.definition)) return "decorated";
  if (member.key.type !== AST.PrivateIdentifier && isDecorated(classOf(member))) return "decorated";
  if (isWritten(file, member)) return "written";
  return member.key.type !== AST.PrivateIdentifier && isRedefined(member) ? "written" : undefined;
});
