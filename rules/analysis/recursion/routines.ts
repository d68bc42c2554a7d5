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
  type ClassNode,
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

function memberOf(name: string | undefined, key: Node, definition: MemberDefinition): Member | undefined {
  const kind = "kind" in definition ? definition.kind : undefined;
  if (name === undefined || kind === "constructor") return undefined;
  return { name, key, definition, accessor: kind === "get" || kind === "set" ? kind : undefined };
}

/** The property that a value is stored under, right where it stands. */
export function memberAt(value: Node): Member | undefined {
  const parent = parentOf(value);
  switch (parent.type) {
    case AST.AssignmentExpression:
      if (parent.right !== value || parent.operator !== "=" || parent.left.type !== AST.MemberExpression) break;
      return memberOf(memberName(parent.left), parent.left.property, parent);
    case AST.MethodDefinition:
    case AST.Property:
    case AST.PropertyDefinition:
      if (parent.value !== value || parent.parent.type === AST.ObjectPattern) break;
      return memberOf(keyName(parent.key, parent.computed), parent.key, parent);
    default:
  }
  return undefined;
}

function bindMember(routine: Routine, member: Member | undefined): void {
  if (!member || routine.member) return;
  routine.member = member;
  setName(routine, member.name, member.key);
}

/** The class that a function is the constructor of. */
export function constructedBy({ parent }: FunctionNode): ClassNode | undefined {
  return parent.type === AST.MethodDefinition && parent.kind === "constructor" ? parent.parent.parent : undefined;
}

/** `new` reaches a constructor by the names of its class. */
function bindClass(file: File, routine: Routine, node: ClassNode): void {
  const holder = parentOf(withWrappers(node));
  const declarations = holder.type === AST.VariableDeclarator ? [node, holder] : [node];
  for (const variable of declarations.flatMap((declaration) => file.source.getDeclaredVariables(declaration))) {
    setName(routine, variable.name, routine.node);
    if (!hasSeveralValues(variable)) routine.variables.push(variable);
  }
}

function bindNamespaceMember(routine: Routine, id: TSESTree.Identifier, declaration: Node): void {
  const block = declaration.parent?.type === AST.ExportNamedDeclaration ? declaration.parent.parent : undefined;
  if (block?.type === AST.TSModuleBlock) bindMember(routine, memberOf(id.name, id, block.parent));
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
        else bindMember(routine, memberAt(value));
        continue;
      case AST.VariableDeclarator:
        if (parent.id.type !== AST.Identifier) return;
        bindVariable(routine, parent.id, parent);
        bindNamespaceMember(routine, parent.id, parent.parent);
        return;
      case AST.ExportDefaultDeclaration:
        setName(routine, "default", routine.node);
        return;
      default:
        bindMember(routine, memberAt(value));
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
  const owner = constructedBy(node);
  if (owner) bindClass(file, routine, owner);
  else if (node.type !== AST.FunctionDeclaration || !node.id) bindExpression(file, routine);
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

/** The routine of each function, and of each variable that always holds one. */
export const routinesByKey = perFile((file) => {
  const routines = new Map<Node | Variable | undefined, Routine>();
  for (const routine of routinesIn(file)) {
    routines.set(routine.node, routine);
    for (const variable of routine.variables) routines.set(variable, routine);
  }
  return routines;
});

/** The last function of the file that is stored under each property name. */
export const membersByName = perFile(
  (file) => new Map(routinesIn(file).map(({ member, node }) => [member?.name, node])),
);
