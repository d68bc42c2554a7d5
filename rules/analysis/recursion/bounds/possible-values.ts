// What a test such as `typeof` or `===` could find an argument to be.
import { cached } from "../../cache.ts";
import { textOf, type File } from "../../file.ts";
import { AST, dottedName, isFunction, parentOf, unwrap, type Node } from "../../syntax/ast.ts";
import { isGlobal, isReassigned, resolved, variableOf } from "../../syntax/scope.ts";
import {
  alternativesOf,
  declaredType,
  elementOf,
  isObjectType,
  type Declared,
} from "../../typescript/declared-types.ts";
import { kindOf, kindOfType } from "../../values/kinds.ts";
import { invocationOf } from "../invocations.ts";

export interface Value {
  /** As `typeof` has it, but with "array" and "null" apart. */
  readonly type: string;
  /** Only present for a constant. */
  readonly exact?: unknown;
  readonly className?: string;
}

/** The value of an expression that spells it out. */
export function writtenValues(file: File, node: Node): Value[] | undefined {
  if (isGlobal(file, node, "undefined")) return [{ type: "undefined", exact: undefined }];
  if (isFunction(node)) return [{ type: "function" }];
  if (node.type === AST.ObjectExpression || "regex" in node) return [{ type: "object" }];
  if (node.type === AST.Literal) return [{ type: node.value === null ? "null" : typeof node.value, exact: node.value }];
  if (node.type === AST.NewExpression) {
    const className = textOf(file, node.callee);
    return [{ type: { Array: "array", Function: "function" }[className] ?? "object", className }];
  }
  const isEnumMember = "object" in node && variableOf(file, node.object)?.defs[0]?.node.type === AST.TSEnumDeclaration;
  return isEnumMember ? [{ type: "enum", exact: dottedName(node) }] : undefined;
}

function valuesOfType(file: File, type: Declared): Value[] | undefined {
  const values = alternativesOf(file, type).map((part) => {
    const { node } = part;
    const isBuiltIn =
      node.type === AST.TSTypeReference && /^(Date|Error|Map|RegExp|Set|URL)$/.test(textOf(file, node.typeName));
    const keyword = {
      [AST.TSFunctionType]: "function",
      [AST.TSNullKeyword]: "null",
      [AST.TSSymbolKeyword]: "symbol",
      [AST.TSUndefinedKeyword]: "undefined",
    }[node.type as string];
    return kindOfType(file, part) ?? keyword ?? (isBuiltIn || isObjectType(part) ? "object" : undefined);
  });
  return values.every((value) => value !== undefined) ? values.map((value) => ({ type: value })) : undefined;
}

/** What the arrays among the alternatives of a declared type hold. */
export function elementValues(file: File, list: Node): Value[] | undefined {
  const type = declaredType(file, list);
  const elements = type ? alternativesOf(file, type).flatMap((part) => elementOf(part) ?? []) : [];
  // An alternative that cannot be looked into may be an array of anything.
  const values = type && valuesOfType(file, type) ? elements.map((element) => valuesOfType(file, element)) : [];
  return values.length > 0 && values.every((some) => some !== undefined) ? values.flat() : undefined;
}

/** The list that an expression takes its value from: by an index, in a loop, or as a callback's parameter. */
function listOf(file: File, node: Node): Node | undefined {
  if (node.type === AST.MemberExpression) return node.computed ? node.object : undefined;
  const variable = variableOf(file, node);
  const definition = variable && !isReassigned(variable) ? variable.defs[0] : undefined;
  if (!definition) return undefined;
  const { name, node: declaration } = definition;
  const loop = parentOf(declaration).parent;
  if (loop?.type === AST.ForOfStatement && loop.left === declaration.parent && name.parent === declaration)
    return loop.right;
  const run = isFunction(declaration) && declaration.params[0] === name ? invocationOf(file, declaration) : undefined;
  const method = run?.form === "per-element" && "callee" in run.node ? unwrap(run.node.callee) : undefined;
  return method && "object" in method && !/\.reduce/.test(dottedName(method) ?? "") ? method.object : undefined;
}

export const possibleValues: (argument: Node, file: File) => Value[] | undefined = cached((argument, file) => {
  const node = resolved(file, argument);
  const list = listOf(file, node);
  const written = writtenValues(file, node) ?? (list && elementValues(file, list));
  if (written) return written;
  const owner = variableOf(file, node)?.defs[0]?.node.parent;
  if (owner?.type === AST.NewExpression && isGlobal(file, owner.callee, "Promise")) return [{ type: "function" }];
  const kind = kindOf(file, node);
  if (kind) return [{ type: kind }];
  const type = declaredType(file, node);
  return type && !type.isOptional ? valuesOfType(file, type) : undefined;
});
