// TypeScript forgets some narrowing inside a closure, and some once a variable is assigned. These are the places.
import type { TSESTree } from "@typescript-eslint/utils";
import { cached } from "../cache.ts";
import { perFile, textOf, type File } from "../file.ts";
import { flowOf } from "../flow/paths.ts";
import {
  AST,
  contains,
  dottedName,
  isFunction,
  isWriteTarget,
  memberName,
  parentOf,
  statementsIn,
  unwrap,
  type FunctionNode,
  type Node,
} from "../syntax/ast.ts";
import { isDeclaredIn, isImport, isReassigned, referencesIn, variableOf, type Variable } from "../syntax/scope.ts";
import { findAll, walk } from "../syntax/walk.ts";
import { kindOf, kindOfType } from "../values/kinds.ts";
import { isChecked, isNarrowed } from "./checker.ts";
import { alternativesOf, annotationOf, declaredType, isObjectType, presentAlternativesOf } from "./declared-types.ts";

/** A variable or a property path whose type a test or an assignment may narrow. */
interface Subject {
  readonly node: Node;
  /** Whether the test can narrow a type that is no union, as `instanceof` and type guards can. */
  readonly refines: boolean;
}

const isPath = ({ type }: Node): boolean =>
  type === AST.Identifier || type === AST.MemberExpression || type === AST.ThisExpression;
const keyOf = (file: File, node: Node): string => dottedName(node) ?? textOf(file, node);

function subjectsOf(test: Node): Subject[] {
  const subjects: Subject[] = [];
  const queue: Subject[] = [{ node: test, refines: false }];
  for (const { node: wrapped, refines } of queue) {
    const node = unwrap(wrapped);
    const follow = (parts: Node[], isRefining = false): void => {
      for (const part of parts) queue.push({ node: part, refines: isRefining });
    };
    if (isPath(node) && memberName(node) !== "length") {
      subjects.push({ node, refines });
      // A test of a property narrows its object, if that is a discriminated union or may be absent.
      if (node.type === AST.MemberExpression) follow([node.object]);
    } else if (node.type === AST.UnaryExpression) follow([node.argument], node.operator === "typeof");
    else if (node.type === AST.LogicalExpression) follow([node.left, node.right]);
    else if (node.type === AST.CallExpression) {
      follow(
        node.callee.type === AST.MemberExpression ? [node.callee.object, ...node.arguments] : node.arguments,
        true,
      );
    } else if (node.type === AST.BinaryExpression && /^([=!]=|in)/.test(node.operator)) {
      follow([node.left, node.right], node.operator.startsWith("in"));
    } else if (node.type === AST.AssignmentExpression && isPath(node.left)) subjects.push({ node: node.left, refines });
  }
  return subjects;
}

/** A call statement narrows if its function declares `asserts`, as any imported one may. */
function mayAssert(file: File, { parent, callee }: TSESTree.CallExpression): boolean {
  if (parent.type !== AST.ExpressionStatement) return false;
  const variable = variableOf(file, callee.type === AST.MemberExpression ? callee.object : callee);
  if ((variable && isImport(variable)) || /assert|invariant/i.test(dottedName(callee) ?? "")) return true;
  const signatures = (variable?.defs ?? []).map(({ node, name }) =>
    "returnType" in node ? (node.returnType ?? name) : name,
  );
  return signatures.some((signature) => /assert/i.test(textOf(file, signature)));
}

function testIn(file: File, node: Node): Node | null | undefined {
  if ("test" in node) return node.test;
  if (node.type === AST.SwitchStatement) return node.discriminant;
  if (node.type === AST.LogicalExpression) return node.parent.type === AST.LogicalExpression ? null : node;
  if (node.type === AST.CallExpression) return mayAssert(file, node) ? node : null;
  if (node.type === AST.VariableDeclarator) return isCondition(node.init) ? node.init : null;
  return node.type === AST.AssignmentExpression ? node : null;
}

const CONDITIONS = new Set([AST.BinaryExpression, AST.CallExpression, AST.LogicalExpression, AST.UnaryExpression]);

function isCondition(node: Node | null): boolean {
  return node !== null && CONDITIONS.has(node.type);
}

const subjectsIn = cached((fn: FunctionNode, file: File): Map<string, Subject[]> => {
  const subjects: Subject[] = [];
  walk(file, fn.body, (node) => {
    const test = testIn(file, node);
    // A stored call narrows only if it is a type guard, whose result is a boolean.
    const isMereValue =
      node.type === AST.VariableDeclarator && test?.type === AST.CallExpression && !isTested(file, node.id);
    if (test && !isMereValue) for (const subject of subjectsOf(test)) subjects.push(subject);
    return true;
  });
  return Map.groupBy(subjects, ({ node }) => keyOf(file, node));
});

/** Whether a constant is used as a condition all by itself. */
function isTested(file: File, id: Node): boolean {
  return (variableOf(file, id)?.references ?? []).some(({ identifier }) => {
    const { parent } = identifier;
    return (
      ("test" in parent && parent.test === identifier) ||
      parent.type === AST.LogicalExpression ||
      parent.type === AST.UnaryExpression ||
      (parent.type === AST.CallExpression && mayAssert(file, parent))
    );
  });
}

/** Whether a type has no narrower form, short of a test that refines. */
export function isSingleType(file: File, type: Node): boolean {
  const [only, ...others] = alternativesOf(file, { node: type });
  return only !== undefined && others.length === 0 && (isObjectType(only) || kindOfType(file, only) !== undefined);
}

const declaresThisGuard = perFile((file) => /\bthis is\b/.test(file.source.text));

function canNarrow(file: File, { node, refines }: Subject): boolean {
  if (node.type === AST.ThisExpression) return refines && declaresThisGuard(file);
  const declared = declaredType(file, node);
  if (!declared) return kindOf(file, node) === undefined || isNarrowed(file, node) === true;
  const parts = alternativesOf(file, declared);
  const isPlain = parts.every((part) => kindOfType(file, part) ?? (isObjectType(part) && !refines));
  return parts.length > 1 || !isPlain || declared.isOptional === true;
}

/** `let x;` and `const xs = []` get their type from later assignments, which a closure does not follow. */
function hasEvolvingType(file: File, { defs: [definition] }: Variable): boolean {
  const declarator = definition?.node;
  if (declarator?.type !== AST.VariableDeclarator || declarator.id.type !== AST.Identifier) return false;
  if (annotationOf(declarator.id) || parentOf(declarator.parent).type.startsWith("For")) return false;
  return !declarator.init || /^(\[\s*\]|null|undefined)$/.test(textOf(file, declarator.init));
}

/**
 * The uses in `parts` that may have another type inside a closure made at the offset.
 * Tests between that offset and the parts are lost even for constants.
 */
export function narrowedUses(file: File, fn: FunctionNode, parts: readonly Node[], offset: number): Node[] {
  const [first] = parts;
  if (!isChecked(file) || !first) return [];
  const start = first.range[0];
  const assigned = new Set<Variable>();
  const between = statementsIn(parentOf(first))?.filter(({ range }) => range[0] >= offset && range[1] <= start);
  const canLeaveBetween = !between?.every(
    (node) => node.type === AST.IfStatement && !flowOf(file).through(node).leaves,
  );
  const isLost = (use: Node): boolean => {
    const variable = variableOf(file, use);
    if (use.type === AST.Identifier && (!variable || parts.some((part) => isDeclaredIn(variable, part)))) return false;
    if (variable && hasEvolvingType(file, variable)) return true;
    if (isWriteTarget(use)) {
      if (variable && parentOf(parentOf(use)) === first) assigned.add(variable);
      return false;
    }
    if (variable && assigned.has(variable)) return false;
    const from = variable && !isReassigned(variable) ? offset : 0;
    const tests = (subjectsIn(fn, file).get(keyOf(file, use)) ?? []).filter(({ node }) => {
      if (node.range[0] < from || node.range[1] > start) return false;
      if (node.range[0] < offset) return true;
      // Where all paths through a branch join again, so do their types.
      return isWriteTarget(node) ? !hasValue(variable) : canLeaveBetween;
    });
    return (
      tests.length > 0 &&
      ((use.type === AST.ThisExpression ? undefined : isNarrowed(file, use)) ??
        tests.some((test) => canNarrow(file, test)))
    );
  };
  return parts.flatMap((part) => findAll(file, part, isPath)).filter(isLost);
}

function hasValue(variable: Variable | undefined): boolean {
  const node = variable?.defs[0]?.node;
  return node !== undefined && (isFunction(node) || (node.type === AST.VariableDeclarator && node.init !== null));
}

export function narrows(file: File, test: Node): boolean {
  return subjectsOf(test).some((subject) => canNarrow(file, subject));
}

/** Whether a test that is kept in a constant narrows something through this variable. */
function isNarrowedByAlias(file: File, variable: Variable, test: Node): boolean {
  return subjectsOf(test).some((subject) => {
    let root = subject.node;
    while (root.type === AST.MemberExpression) root = unwrap(root.object);
    return variableOf(file, root) === variable && canNarrow(file, subject);
  });
}

/** Whether some narrowing in the function holds only as long as nothing assigns to the parameter. */
export function narrowsAsConstant(file: File, fn: FunctionNode, variable: Variable): boolean {
  const subjects = subjectsIn(fn, file);
  return variable.references.some(({ identifier }) => {
    const { parent } = identifier;
    if (parent.type === AST.MemberExpression && parent.computed && parent.property === identifier) {
      const key = keyOf(file, parent);
      const isReadAgain = variable.references.some(
        ({ identifier: other }) => other !== identifier && keyOf(file, other.parent) === key,
      );
      return isReadAgain && (subjects.get(key)?.some((subject) => canNarrow(file, subject)) ?? false);
    }
    let declarator: Node = parent;
    while (declarator.type !== AST.VariableDeclarator && declarator !== fn) declarator = parentOf(declarator);
    if (declarator.type !== AST.VariableDeclarator || !declarator.init || !contains(declarator.init, identifier))
      return false;
    if (isCondition(declarator.init))
      return isTested(file, declarator.id) && isNarrowedByAlias(file, variable, declarator.init);
    // `const { kind } = shape` lets a test of `kind` narrow `shape`.
    const declared = declaredType(file, identifier);
    const variants = presentAlternativesOf(file, declared);
    const isDiscriminated =
      variants.length !== 1 || !variants.every((part) => isObjectType(part) || kindOfType(file, part));
    const isDirect =
      declarator.init === identifier || (declarator.init === parent && parent.type === AST.MemberExpression);
    return (
      isDiscriminated &&
      isDirect &&
      referencesIn(file, fn, declarator.id).some((alias) => subjects.has(alias.identifier.name))
    );
  });
}

/** Whether a test narrows the variable anywhere in the function. A closure forgets that once the variable is assigned. */
export function isNarrowedIn(file: File, fn: FunctionNode, variable: Variable): boolean {
  return isChecked(file) && (subjectsIn(fn, file).get(variable.name) ?? []).some((subject) => canNarrow(file, subject));
}

/** Whether a test that ends before the offset is about the variable or property path. */
export function isTestedBefore(file: File, fn: FunctionNode, path: string, offset: number): boolean {
  return (subjectsIn(fn, file).get(path) ?? []).some(({ node }) => node.range[1] <= offset && !isWriteTarget(node));
}
