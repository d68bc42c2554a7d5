// Parameters whose values go nowhere but into the next call.
import type { File } from "../file.ts";
import { AST, isTypeWrapper, memberName, parentOf, type Node } from "../syntax/ast.ts";
import { frameOf } from "../syntax/frame.ts";
import { isDeclaredIn, referencesIn, variableOf, type Variable } from "../syntax/scope.ts";
import { pureCallResult } from "../values/kinds.ts";
import { parametersOf, passedTo, type Parameter } from "../values/parameters.ts";
import { overridingOf } from "./dispatch.ts";
import { classOf } from "./members.ts";
import type { Recursion } from "./recursion.ts";

/** Whether all that the parent does with the node is to compute its own value from it. */
function onlyComputes(file: File, parent: Node, node: Node): boolean {
  switch (parent.type) {
    case AST.ArrayExpression:
    case AST.BinaryExpression:
    case AST.ObjectExpression:
    case AST.TemplateLiteral:
    case AST.UnaryExpression:
      return true;
    case AST.Property:
    case AST.SpreadElement:
      return parent.parent.type === AST.ArrayExpression || parent.parent.type === AST.ObjectExpression;
    case AST.ConditionalExpression:
      return node !== parent.test;
    case AST.LogicalExpression:
      return node === parent.right || parent.right.type === AST.Literal;
    case AST.MemberExpression:
      return memberName(parent) === "concat";
    case AST.CallExpression:
      return pureCallResult(file, parent) !== undefined;
    default:
      return isTypeWrapper(parent);
  }
}

/** Whether code that is not in sight may need the function's parameters. */
function hasOtherReaders(recursion: Recursion): boolean {
  const { file, routine, calls } = recursion;
  const owner = routine.member && classOf(routine.member);
  return (
    Boolean(owner?.superClass ?? (file.isTypeScript && owner?.implements.length)) ||
    frameOf(routine.node, file).reflection !== undefined ||
    calls.some(({ isWrapped, route }) => isWrapped || route === "receiver") ||
    calls.some((call) => overridingOf(recursion, call) === "overridden")
  );
}

/** The parameters that are read, but only to compute arguments for themselves or for others of their kind. */
export function recursionOnlyParameters(recursion: Recursion): Parameter[] {
  const { file, routine, calls } = recursion;
  const parameters = parametersOf(routine.node, file);
  const receivers = new Map<Node, Variable | undefined>(
    calls.flatMap(({ args }) =>
      passedTo(parameters, args).values.map((value, at) => [value, parameters[at]?.variable]),
    ),
  );
  /** The variable that a read ends up in, if it does nothing else. */
  const destinationOf = (read: Node): Variable | undefined => {
    let node = read;
    while (!receivers.has(node) && onlyComputes(file, parentOf(node), node)) node = parentOf(node);
    if (receivers.has(node)) return receivers.get(node);
    const parent = parentOf(node);
    if (parent.type === AST.VariableDeclarator && parent.id.type === AST.Identifier) {
      return file.source.getDeclaredVariables(parent)[0];
    }
    if (parentOf(parent).type !== AST.ExpressionStatement && !receivers.has(parent)) return undefined;
    const target = parent.type === AST.AssignmentExpression ? parent.left : node;
    const isStored = parent.type === AST.AssignmentExpression || parent.type === AST.UpdateExpression;
    const variable = isStored ? variableOf(file, target) : undefined;
    return variable && (receivers.get(parent) ?? variable) === variable ? variable : undefined;
  };
  const isIdle = ({ variable }: Parameter): boolean => {
    if (!variable || variable.name.startsWith("_")) return false;
    const reached = new Set([variable]);
    for (const { references } of reached) {
      for (const { identifier } of references.filter((reference) => reference.isRead())) {
        const destination = destinationOf(identifier);
        if (!destination || !isDeclaredIn(destination, routine.node)) return false;
        reached.add(destination);
      }
    }
    const isPassed = (argument: Node): boolean =>
      referencesIn(file, routine.node, argument).some(({ resolved }) => resolved && reached.has(resolved));
    return [...receivers.keys()].some(isPassed);
  };
  const idle = parameters.filter(isIdle);
  return idle.length > 0 && hasOtherReaders(recursion) ? [] : idle;
}
