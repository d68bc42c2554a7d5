// A value can be `undefined` although its type says otherwise.
import type { File } from "../file.ts";
import { recursionsByNode } from "../recursion/recursion.ts";
import { AST, isFunction, isTypeWrapper, parentOf, type Node } from "../syntax/ast.ts";
import { methodCallOf } from "../syntax/parts.ts";
import { valueDefinitions, variableOf, type Variable } from "../syntax/scope.ts";
import { callKind, kindOf, type Kind } from "./kinds.ts";

const MAY_FIND_NOTHING = new Set<string | undefined>(["at", "find", "get", "pop", "shift"]);

function sourcesOf(file: File, variable: Variable): Node[] | undefined {
  const sources: Node[] = [];
  for (const { name, node } of valueDefinitions(variable)) {
    const parent = parentOf(name);
    if (parent.type === AST.ArrayPattern) return undefined;
    const index = isFunction(node) && parent === node ? (node.params as Node[]).indexOf(name) : -1;
    const skipped =
      isFunction(node) && node.params[0]?.type === AST.Identifier && node.params[0].name === "this" ? 1 : 0;
    for (const { args } of index < 0 ? [] : (recursionsByNode(file).get(node)?.calls ?? [])) {
      const argument = args?.[index - skipped];
      if (argument) sources.push(argument);
    }
  }
  for (const { writeExpr, identifier } of variable.references) {
    if (writeExpr && parentOf(identifier).type !== AST.Property) sources.push(writeExpr);
  }
  return sources;
}

/** Whether the value may be `undefined` although its type says otherwise: it is an element, or asserted with `!`. */
export function mayBeMissing(file: File, root: Node): boolean {
  const seen = new Set([root]);
  for (const node of seen) {
    let sources: Node[] | undefined = [];
    if (node.type === AST.TSNonNullExpression || node.type === AST.SpreadElement) return true;
    if (node.type === AST.MemberExpression && node.computed) return true;
    if (MAY_FIND_NOTHING.has(methodCallOf(node)?.name)) return true;
    if (node.type === AST.ConditionalExpression) sources = [node.consequent, node.alternate];
    else if (node.type === AST.LogicalExpression)
      sources = node.operator === "&&" ? [node.left, node.right] : [node.right];
    // A generic function may hand its argument back.
    else if (node.type === AST.CallExpression) sources = callKind(file, node) ? [] : node.arguments;
    // Missing bigints and strings add up to `NaN`.
    else if (node.type === AST.BinaryExpression || node.type === AST.UnaryExpression) {
      const operands = node.type === AST.BinaryExpression ? [node.left, node.right] : [node.argument];
      const hasText = operands.some(
        (operand) =>
          operand.type === AST.TemplateLiteral || (operand.type === AST.Literal && typeof operand.value === "string"),
      );
      sources = hasText || /^(boolean|number)$/.test(kindOf(file, node) ?? "") ? [] : operands;
    } else if (node.type === AST.SequenceExpression) sources = node.expressions.slice(-1);
    else if (node.type === AST.AssignmentExpression) sources = [node.right];
    else if (isTypeWrapper(node) || node.type === AST.ChainExpression) sources = [node.expression];
    else {
      const variable = variableOf(file, node);
      if (variable) sources = sourcesOf(file, variable);
    }
    if (!sources) return true;
    for (const source of sources) seen.add(source);
  }
  return false;
}

/** The kind that the value surely has. */
export function exactKind(file: File, node: Node): Kind | undefined {
  const kind = kindOf(file, node);
  return kind && !mayBeMissing(file, node) ? kind : undefined;
}
