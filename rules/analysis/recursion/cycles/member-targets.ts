// Which function of a file a property access stands for. An object goes by labels: one for each way to tell it.
import type { TSESTree } from "@typescript-eslint/utils";
import {
  AST,
  closest,
  dottedName,
  isClass,
  isDecorated,
  isStatic,
  isWriteTarget,
  memberName,
  parentOf,
  thisOwner,
  unwrap,
  type Node,
} from "../../syntax/ast.ts";
import { cached } from "../../cache.ts";
import { perFile, type File } from "../../file.ts";
import { groupBy } from "../../group-by.ts";
import { invocationOf } from "../invocations.ts";
import { assignedObject, holdersOf, isCalledOnThis, placeOf } from "../members.ts";
import { mentionAt, routinesByOffset } from "../../syntax/offsets.ts";
import { isCopiedOver, isRedefined } from "../replacement.ts";
import { routinesIn, type Member, type Routine } from "../routines.ts";
import { constantValue, variableOf } from "../../syntax/scope.ts";
import { methodOffset } from "./program.ts";

/** The functions that are stored under one property name, on whatever object. */
export interface Namesakes {
  readonly routines: Routine[];
  /** Where the text has the name as a property. Comments and strings count too. */
  readonly offsets: number[];
}

const PROPERTY = /(?:\.\s*|\[["'])(#?[\w$\u0080-\uffff]+)/g;

export const namesakesIn = perFile((file): Map<string, Namesakes> => {
  const byName = new Map<string, Namesakes>();
  for (const [name, routines] of groupBy(routinesIn(file), ({ member }) => member?.name)) {
    byName.set(name, { routines, offsets: [] });
  }
  if (byName.size === 0) return byName;
  const { text } = file.source;
  for (let match = PROPERTY.exec(text); match; match = PROPERTY.exec(text)) {
    byName.get(match[1] ?? "")?.offsets.push(PROPERTY.lastIndex - 1);
  }
  return byName;
});

const routinesByNode = perFile(
  (file) => new Map<Node, Routine>(routinesIn(file).map((routine) => [routine.node, routine])),
);

const labelOf = ({ range }: Node, isOnClass = false): string => `${isOnClass ? "static " : ""}${range.join()}`;

/** The label of the object that a class element or a literal's property is on. */
const containerLabel = (element: Node): string =>
  labelOf(parentOf(element), element.type === AST.StaticBlock || isStatic(element));

function declaredLabels(file: File, member: Member): string[] {
  const { definition } = member;
  const paths = holdersOf(member, file).map(({ path }) => path);
  return definition.type === AST.TSModuleDeclaration ? paths : [containerLabel(definition), ...paths];
}

/** The labels of `this` in a function that is no method: a constructor, be it of a class or with a `prototype`. */
function constructedLabels(file: File, owner: Node, routine: Routine | undefined): string[] {
  const element = parentOf(owner).type === AST.MethodDefinition ? parentOf(owner) : owner;
  if (parentOf(element).type === AST.ClassBody) return [containerLabel(element)];
  const name = routine?.variables[0]?.references[0]?.identifier;
  const prototype = name && placeOf(file, name, ".prototype");
  return prototype ? [labelOf(owner), prototype.path] : [labelOf(owner)];
}

function labelsOf(file: File, expression: Node): string[] {
  for (let object = unwrap(expression); ;) {
    const value = unwrap(constantValue(variableOf(file, object)) ?? object);
    if (value.type !== AST.ThisExpression) {
      const place = placeOf(file, object);
      return place ? [place.path] : [];
    }
    const owner = thisOwner(value);
    if (!owner) return [];
    const fn = owner.type === AST.PropertyDefinition && owner.value ? unwrap(owner.value) : owner;
    const routine = routinesByNode(file).get(fn);
    if (!routine?.member || !isCalledOnThis(routine)) return constructedLabels(file, owner, routine);
    const assignedTo = assignedObject(routine.member);
    if (!assignedTo) return declaredLabels(file, routine.member);
    object = unwrap(assignedTo);
  }
}

const holderLabels = cached((member: Member, file: File): string[] => {
  const object = assignedObject(member);
  return object ? labelsOf(file, object) : declaredLabels(file, member);
});

/** `this.m = this.m.bind(this)` leaves the same code in place. */
function isRebinding(access: Node): boolean {
  const assignment = parentOf(access);
  const value = assignment.type === AST.AssignmentExpression ? unwrap(assignment.right) : undefined;
  return value?.type === AST.CallExpression && dottedName(value.callee) === `${dottedName(access) ?? ""}.bind`;
}

/** For one name, the functions that each object has under it. */
const storedUnder = cached(({ routines }: Namesakes, file: File) => {
  const entries = routines.flatMap((routine) =>
    (routine.member ? holderLabels(routine.member, file) : []).map((label) => ({ label, routine })),
  );
  return groupBy(entries, ({ label }) => label);
});

/** For one name, the objects on which something else than those functions is stored under it. */
const overwrittenUnder = cached(({ routines, offsets }: Namesakes, file: File): Set<string> => {
  const definitions = new Set<Node | undefined>(routines.map(({ member }) => member?.definition));
  const overwritten = new Set<string>();
  for (const offset of offsets) {
    const access = mentionAt(file, offset);
    if (access.type !== AST.MemberExpression || !isWriteTarget(access)) continue;
    if (definitions.has(access.parent) || isRebinding(access)) continue;
    for (const label of labelsOf(file, access.object)) overwritten.add(label);
  }
  return overwritten;
});

/** Whether nothing in the file puts other code in a member's place. */
export function keepsItsPlace(file: File, routine: Routine): boolean {
  const { member } = routine;
  const namesakes = member && namesakesIn(file).get(member.name);
  if (!namesakes) return false;
  const { definition, accessor } = member;
  if (isDecorated(definition)) return false;
  // A literal that is itself the source of such a copy brings the member, and does not replace it.
  const isTarget = definition.type === AST.Property && definition.parent.parent.type !== AST.CallExpression;
  if (isRedefined(member) || (isTarget && isCopiedOver(file, member.name))) return false;
  const stored = storedUnder(namesakes, file);
  const overwritten = overwrittenUnder(namesakes, file);
  const isRival = (other: Routine): boolean =>
    other !== routine && (!accessor || (other.member?.accessor ?? accessor) === accessor);
  return holderLabels(member, file).every(
    (label) => (accessor ?? !overwritten.has(label)) && !stored.get(label)?.some((entry) => isRival(entry.routine)),
  );
}

function receiverLabels(file: File, access: TSESTree.MemberExpression): string[] {
  if (access.property.type !== AST.PrivateIdentifier) return labelsOf(file, access.object);
  // A private name belongs to its class, whatever the receiver.
  const body = closest(access, isClass)?.body;
  return body ? [labelOf(body), labelOf(body, true)] : [];
}

/** The function that an access stands for, or the getter and the setter. Types are costly, so they can be left out. */
export function membersAt(file: File, access: TSESTree.MemberExpression, asksTypes: boolean): Routine[] {
  const namesakes = namesakesIn(file).get(memberName(access) ?? "");
  if (!namesakes) return [];
  const stored = storedUnder(namesakes, file);
  const entries = receiverLabels(file, access)
    .map((label) => stored.get(label))
    .find((found) => found !== undefined);
  // More than a getter and a setter are rivals.
  if (entries) return entries.slice(0, 2).flatMap(({ routine }) => (keepsItsPlace(file, routine) ? [routine] : []));
  const offset = asksTypes && invocationOf(file, access) ? methodOffset(file, access.property) : undefined;
  const method = offset === undefined ? undefined : routinesByOffset(file).get(offset);
  return method && keepsItsPlace(file, method) ? [method] : [];
}
