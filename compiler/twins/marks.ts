// A twin knows a compiled callee by a mark, which the function gets when it is made. No other function may ever get one.
import type { TSESTree } from "@typescript-eslint/utils";
import { cached } from "../../rules/analysis/cache.ts";
import {
  AST,
  closest,
  isDecorated,
  isFunction,
  isStatic,
  isWriteTarget,
  keyName,
  parentOf,
  unwrap,
  withWrappers,
  type FunctionNode,
  type Node,
} from "../../rules/analysis/syntax/ast.ts";
import type { Piece } from "../output.ts";
import { asCall, insertion, spliced, type Context } from "./context.ts";
import type { Plan } from "./plan.ts";
import { isCallee } from "./survey.ts";

type Holder = TSESTree.ClassBody | TSESTree.ObjectExpression;
type Keyed = TSESTree.MethodDefinition | TSESTree.Property;

/** The method or property through which a function is marked, because a call around it is impossible or hides its name. */
function keyedBy(fn: Node): Keyed | undefined {
  const value = withWrappers(fn);
  const parent = parentOf(value);
  if (parent.type === AST.MethodDefinition) return parent.value === value ? parent : undefined;
  if (parent.type !== AST.Property || parent.value !== value) return undefined;
  return parent.method || keyName(parent.key, parent.computed) === undefined ? parent : undefined;
}

const membersOf = (holder: Holder): Node[] => (holder.type === AST.ClassBody ? holder.body : holder.properties);

/** Whether each key is known, and surely holds the function that is written at it. */
const isCertain = cached((holder: Holder): boolean => {
  const methods = new Set<string>();
  const accessors = new Set<string>();
  for (const member of membersOf(holder)) {
    if (member.type === AST.SpreadElement || isDecorated(member)) return false;
    if (member.type !== AST.Property && !(member.type === AST.MethodDefinition && isFunction(member.value))) continue;
    const name = keyName(member.key, member.computed);
    const key = `${String(isStatic(member))} ${String(name)}`;
    const isAccessor = member.kind === "get" || member.kind === "set";
    if (name === undefined || methods.has(key) || (!isAccessor && accessors.has(key))) return false;
    (isAccessor ? accessors : methods).add(key);
  }
  return holder.type === AST.ObjectExpression || !isDecorated(holder.parent);
});

const labelFor = (holder: Node, plan: Plan): string => `"${plan.hash}:${String(holder.range[0])}:"`;

/** The text by which the runtime tells a member from whatever else may have taken its key. */
export function labelOf(fn: FunctionNode, plan: Plan): string | undefined {
  const holder = keyedBy(fn)?.parent as Holder | undefined;
  return holder && !isCertain(holder) ? labelFor(holder, plan) : undefined;
}

/** The text before and after the object that holds the members. */
function markMembers(
  holder: Holder,
  members: readonly Keyed[],
  { names, plan }: Context,
): [string, string] | undefined {
  if (members.length === 0) return undefined;
  if (!isCertain(holder)) return [`${names.runtime}.markLabelled(`, `,${labelFor(holder, plan)})`];
  const keys = members.map(({ key, computed }) => JSON.stringify(keyName(key, computed)));
  return [`${names.runtime}.markKeys(`, `,${keys.join()})`];
}

function compiledMembers(holder: Holder, plan: Plan): Keyed[] {
  return membersOf(holder).flatMap((member) => {
    if (member.type !== AST.Property && member.type !== AST.MethodDefinition) return [];
    const value = unwrap(member.value);
    return plan.compiled.has(value) && keyedBy(value) && member.key.type !== AST.PrivateIdentifier ? member : [];
  });
}

export function writeObject(object: TSESTree.ObjectExpression, context: Context): Piece[] {
  const call = markMembers(object, compiledMembers(object, context.plan), context);
  const pieces = spliced(object, context);
  return call ? asCall(object, context, [call[0], () => pieces, call[1]]) : pieces;
}

/** A static block that comes first runs when all methods are there, and before other code can replace one. */
export function writeClassBody(body: TSESTree.ClassBody, context: Context): Piece[] {
  const members = compiledMembers(body, context.plan);
  const marks = [false, true].flatMap((onClass) => {
    const call = markMembers(
      body,
      members.filter((member) => isStatic(member) === onClass),
      context,
    );
    return call ? `${call[0]}${onClass ? "this" : "this.prototype"}${call[1]};` : [];
  });
  return spliced(body, context, marks.length > 0 ? [insertion(body.range[0] + 1, `static{${marks.join("")}}`)] : []);
}

const privateMembers = cached(
  (body: TSESTree.ClassBody) =>
    new Map(
      body.body.flatMap((member) =>
        "key" in member && member.key.type === AST.PrivateIdentifier ? [[member.key.name, member] as const] : [],
      ),
    ),
);

/** A private method can be reached only through an instance and is never replaced, so it is marked where it is read. */
export function isCompiledPrivate({ property }: TSESTree.MemberExpression, plan: Plan): boolean {
  if (property.type !== AST.PrivateIdentifier) return false;
  const body = closest(
    property,
    (node): node is TSESTree.ClassBody => node.type === AST.ClassBody && privateMembers(node).has(property.name),
  );
  const member = body && privateMembers(body).get(property.name);
  return member?.type === AST.MethodDefinition && plan.compiled.has(member.value) && !isDecorated(member);
}

/** A private method as a value, which other code may hand to a twin. */
export function writeMember(member: TSESTree.MemberExpression, context: Context): Piece[] {
  const pieces = spliced(member, context);
  if (!isCompiledPrivate(member, context.plan) || isWriteTarget(member)) return pieces;
  const mayBeSkipped = closest(
    member,
    ({ type, range }) => type === AST.ChainExpression && range[0] === member.range[0],
  );
  if (mayBeSkipped || isCallee(member)) return pieces;
  return asCall(member, context, [`${context.names.mark}(`, ...pieces, ")"]);
}

/** The name that a function with none takes from its place. */
function inferredName(fn: FunctionNode, { plan }: Context): string | undefined {
  const value = withWrappers(fn);
  const parent = parentOf(value);
  const nameOf = (node: Node): string | undefined =>
    node.type === AST.Identifier && plan.file.source.getTokenAfter(node)?.value !== ")" ? node.name : undefined;
  switch (parent.type) {
    case AST.VariableDeclarator:
      return nameOf(parent.id);
    case AST.AssignmentExpression:
      return ["=", "&&=", "||=", "??="].includes(parent.operator) ? nameOf(parent.left) : undefined;
    case AST.AssignmentPattern:
      return nameOf(parent.left);
    case AST.ExportDefaultDeclaration:
      return "default";
    case AST.JSXExpressionContainer:
      // An attribute becomes a property.
      return parent.parent.type === AST.JSXAttribute ? plan.file.source.getText(parent.parent.name) : undefined;
    case AST.AccessorProperty:
    case AST.Property:
    case AST.PropertyDefinition: {
      const name = parent.value === value ? keyName(parent.key, parent.computed) : undefined;
      return name === "__proto__" && parent.type === AST.Property && !parent.computed ? undefined : name;
    }
    default:
      return undefined;
  }
}

/** Whether the function ends a statement that has no semicolon, where a call's parenthesis would join the next line. */
function needsSemicolon(fn: FunctionNode): boolean {
  for (let node: Node = fn; node.parent?.range[1] === fn.range[1]; node = node.parent) {
    const { parent } = node;
    if (parent.type === AST.VariableDeclaration) return !("init" in parent.parent && parent.parent.init === parent);
    if (parent.type.endsWith("Statement") || parent.type.includes("Export") || parent.parent?.type === AST.ClassBody)
      return true;
  }
  return false;
}

/** A compiled function where it is made. */
export function marked(fn: FunctionNode, pieces: Piece[], context: Context): Piece[] {
  if (fn.type === AST.FunctionDeclaration || keyedBy(fn)) return pieces;
  const name = fn.id ? undefined : inferredName(fn, context);
  let [open, close] = ["", ""];
  if (name !== undefined) {
    const key = `[${JSON.stringify(name)}]`;
    [open, close] = /^[a-z$][\w$]*$/i.test(name) ? [`{${name}:`, `}.${name}`] : [`{${key}:`, `}${key}`];
  }
  const call = asCall(fn, context, [fn.range[0], `${context.names.mark}(${open}`, () => pieces, `${close})`]);
  return needsSemicolon(fn) ? [...call, ";"] : call;
}

/** The compiled functions that these statements declare. Of several with one name, the last counts. */
export function declaredIn(statements: readonly Node[], plan: Plan): TSESTree.FunctionDeclaration[] {
  const byName = new Map<string | undefined, TSESTree.FunctionDeclaration>();
  for (let node of statements) {
    if (node.type === AST.ExportNamedDeclaration || node.type === AST.ExportDefaultDeclaration)
      node = node.declaration ?? node;
    while (node.type === AST.LabeledStatement) node = node.body;
    if (node.type === AST.FunctionDeclaration) byName.set(node.id?.name, node);
  }
  return [...byName.values()].filter((fn) => plan.compiled.has(fn));
}

export function marksFor(declared: readonly TSESTree.FunctionDeclaration[], { names }: Context): string {
  return declared.map(({ id }) => `${names.mark}(${id?.name ?? names.defaultExport});`).join("");
}

/** The assignments that replace a declared function. */
export function writesTo(fn: TSESTree.FunctionDeclaration, { file }: Plan): Node[] {
  const variable = fn.id ? file.source.getDeclaredVariables(fn)[0] : undefined;
  return variable?.references.filter((use) => use.isWrite()).map(({ identifier }) => identifier) ?? [];
}

/** The cases of a `switch` share their functions, and any of them may run first, so each marks those that stay. */
export const declaredInSwitch = cached((node: TSESTree.SwitchStatement, plan: Plan) =>
  declaredIn(
    node.cases.flatMap(({ consequent }) => consequent),
    plan,
  ).filter((fn) => writesTo(fn, plan).length === 0),
);
