import type { TSESTree } from "@typescript-eslint/utils";
import {
  AST,
  closest,
  isFunction,
  isLoop,
  isNamedIn,
  keyName,
  memberName,
  parentOf,
  withWrappers,
  type FunctionNode,
  type Node,
} from "../syntax/ast.ts";
import { perFile, type File } from "../file.ts";
import { hasSeveralValues, isNamespaceProperty, lookUp, type Scope, type Variable } from "../syntax/scope.ts";

type MemberDefinition =
  | TSESTree.AssignmentExpression
  | TSESTree.MethodDefinition
  | TSESTree.Property
  | TSESTree.PropertyDefinition
  | TSESTree.TSModuleDeclaration;

/** The property under which a function is stored. */
export interface Member {
  readonly name: string;
  readonly key: Node;
  readonly definition: MemberDefinition;
  readonly accessor: "get" | "set" | undefined;
}

/** A function together with the names by which code can reach it. */
export interface Routine {
  readonly node: FunctionNode;
  readonly scope: Scope;
  name: string;
  nameNode: Node;
  /** The variables that always hold this function, or its wrapper. */
  readonly variables: Variable[];
  member: Member | undefined;
  /** A call such as `memoize(…)`, whose result the outer names hold in place of the function. */
  wrapper: TSESTree.CallExpression | undefined;
}

/** Whether the variable is written here alone, and once: a second run would store another closure. */
function isOnlyWrite(variable: Variable, target: Node, scope: Scope): boolean {
  const declarator = variable.defs[0]?.node;
  if (declarator === target.parent && declarator?.type === AST.VariableDeclarator && declarator.parent.kind === "const")
    return true;
  const repeater = closest(target, (node) => isLoop(node) || node === variable.scope.block);
  return (
    scope.upper?.variableScope === variable.scope.variableScope &&
    repeater === variable.scope.block &&
    !isNamespaceProperty(declarator) &&
    variable.defs.every(({ node }) => node.type === AST.VariableDeclarator) &&
    variable.references.every((reference) => !reference.isWrite() || reference.identifier === target)
  );
}

function setName(routine: Routine, name: string, node: Node): void {
  routine.name = name;
  routine.nameNode = node;
}

function bindVariable(routine: Routine, id: TSESTree.Identifier, declaration: Node): void {
  const variable = lookUp(routine.scope.upper, id.name);
  if (!variable) return;
  setName(routine, id.name, id);
  if (declaration === routine.node ? !hasSeveralValues(variable) : isOnlyWrite(variable, id, routine.scope)) {
    routine.variables.push(variable);
  }
}

function bindMember(routine: Routine, name: string | undefined, key: Node, definition: MemberDefinition): void {
  if (name === undefined || routine.member) return;
  const kind = "kind" in definition ? definition.kind : undefined;
  if (kind === "constructor") return;
  routine.member = { name, key, definition, accessor: kind === "get" || kind === "set" ? kind : undefined };
  setName(routine, name, key);
}

function bindNamespaceMember(routine: Routine, id: TSESTree.Identifier, declaration: Node): void {
  const block = declaration.parent?.type === AST.ExportNamedDeclaration ? declaration.parent.parent : undefined;
  if (block?.type === AST.TSModuleBlock) bindMember(routine, id.name, id, block.parent);
}

/** Follows a function expression to the places that store it. */
function bindExpression(file: File, routine: Routine): void {
  for (let value = withWrappers(routine.node); ; value = withWrappers(parentOf(value))) {
    const parent = parentOf(value);
    switch (parent.type) {
      case AST.CallExpression:
        // Most function arguments are callbacks, whose call is stored nowhere.
        if (parent.callee === value || parent.parent.type === AST.ExpressionStatement) return;
        if (!isNamedIn(file.settings.wrappers, parent.callee)) return;
        // A second function, as in lodash’s `memoize`, only computes the cache key.
        if (parent.arguments.find(isFunction) !== routine.node && !routine.wrapper) return;
        routine.wrapper = parent;
        continue;
      case AST.AssignmentExpression:
        if (parent.right !== value || parent.operator !== "=") return;
        if (parent.left.type === AST.Identifier) bindVariable(routine, parent.left, parent);
        else if (parent.left.type === AST.MemberExpression) {
          bindMember(routine, memberName(parent.left), parent.left.property, parent);
        }
        continue;
      case AST.VariableDeclarator:
        if (parent.id.type !== AST.Identifier) return;
        bindVariable(routine, parent.id, parent);
        bindNamespaceMember(routine, parent.id, parent.parent);
        return;
      case AST.MethodDefinition:
      case AST.Property:
      case AST.PropertyDefinition:
        if (parent.value === value) bindMember(routine, keyName(parent.key, parent.computed), parent.key, parent);
        return;
      default:
        return;
    }
  }
}

function routineOf(file: File, scope: Scope, node: FunctionNode): Routine {
  const routine: Routine = {
    node,
    scope,
    name: "",
    nameNode: node,
    variables: [],
    member: undefined,
    wrapper: undefined,
  };
  if (node.type !== AST.FunctionDeclaration) bindExpression(file, routine);
  if (node.id) {
    bindVariable(routine, node.id, node);
    bindNamespaceMember(routine, node.id, node);
  }
  return routine;
}

/** Every function of the file. One that nothing stores has an empty name. */
export const routinesIn = perFile((file): Routine[] => {
  const routines: Routine[] = [];
  for (const scope of file.source.scopeManager?.scopes ?? []) {
    // A class field's initializer has a scope of its own, on the same node as the function that it may be.
    if ((scope.type as string) === "function" && isFunction(scope.block)) {
      routines.push(routineOf(file, scope, scope.block));
    }
  }
  return routines;
});
