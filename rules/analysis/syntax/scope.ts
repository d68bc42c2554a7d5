import type { TSESLint, TSESTree } from "@typescript-eslint/utils";
import { cached } from "../cache.ts";
import { perFile, type File } from "../file.ts";
import { AST, contains, isFunction, itemsIn, loopAround, unwrap, type FunctionNode, type Node } from "./ast.ts";

export type Scope = TSESLint.Scope.Scope;
export type Variable = TSESLint.Scope.Variable;
export type Reference = TSESLint.Scope.Reference;

export function lookUp(scope: Scope | null, name: string): Variable | undefined {
  for (; scope; scope = scope.upper) {
    const variable = scope.set.get(name);
    if (variable) return variable;
  }
  return undefined;
}

const referencesByIdentifier = cached(
  (scope: Scope) => new Map<Node, Reference>(scope.references.map((reference) => [reference.identifier, reference])),
);

/** The variable that an identifier reads or writes, unless it is a global that the file does not declare. */
export function variableOf(file: File, node: Node): Variable | undefined {
  if (node.type !== AST.Identifier) return undefined;
  for (let scope: Scope | null = file.source.getScope(node); scope; scope = scope.upper) {
    const reference = referencesByIdentifier(scope).get(node);
    if (reference) return reference.resolved?.defs.length ? reference.resolved : undefined;
  }
  return undefined;
}

export function isGlobal(file: File, node: Node, name: string): boolean {
  return node.type === AST.Identifier && node.name === name && !variableOf(file, node);
}

export function scopeOf(file: File, declaration: Node): Scope {
  return file.source.getScope(declaration);
}

/** The declarations that give a variable a value; overload signatures and merged types give none. */
export function valueDefinitions(variable: Variable): Variable["defs"] {
  if (variable.defs.length < 2) return variable.defs;
  return variable.defs.filter(({ node }) => !node.type.startsWith("TS"));
}

/** Whether the variable can hold more than one value in its life. */
export function hasSeveralValues(variable: Variable): boolean {
  const definitions = valueDefinitions(variable);
  if (definitions.length > 1) return true;
  const declaration = definitions[0]?.node;
  if (isNamespaceProperty(declaration)) return true;
  // A `var` in a loop is one variable for all rounds.
  if (declaration?.type === AST.VariableDeclarator && declaration.parent.kind === "var") {
    if (loopAround(declaration)) return true;
  }
  return variable.references.some((reference) => reference.isWrite() && reference.identifier !== definitions[0]?.name);
}

/** The same, for where one variable is asked about again and again. */
export const isReassigned = cached(hasSeveralValues);

/** A namespace's `export let` is a property, which any code can assign. */
export function isNamespaceProperty(declarator: Node | undefined): boolean {
  if (declarator?.type !== AST.VariableDeclarator || declarator.parent.kind === "const") return false;
  const { parent } = declarator.parent;
  return parent.type === AST.ExportNamedDeclaration && parent.parent.type === AST.TSModuleBlock;
}

/** The expression that a variable is declared with and keeps. */
export function constantValue(variable: Variable | undefined): TSESTree.Expression | undefined {
  return variable && valueKeptBy(variable);
}

/** The expression that a constant stands for, or else the expression itself, without wrappers. */
export function resolved(file: File, node: Node): Node {
  return unwrap(constantValue(variableOf(file, unwrap(node))) ?? node);
}

const BODIES = new Set([AST.BlockStatement, AST.Program]);

const valueKeptBy = cached((variable: Variable): TSESTree.Expression | undefined => {
  const declarator = isReassigned(variable) ? undefined : valueDefinitions(variable)[0]?.node;
  if (declarator?.type !== AST.VariableDeclarator || declarator.id.type !== AST.Identifier) return undefined;
  // A `var` is `undefined` wherever its declaration has not run.
  const isInReach = ({ identifier, init, from }: Reference): boolean =>
    init === true ||
    (contains(declarator.parent.parent, identifier) &&
      (identifier.range[0] >= declarator.range[1] || from.variableScope !== variable.scope));
  const isAlwaysSet =
    declarator.parent.kind !== "var" ||
    (BODIES.has(declarator.parent.parent.type) && variable.references.every(isInReach));
  return isAlwaysSet ? (declarator.init ?? undefined) : undefined;
});

export function isImport(variable: Variable): boolean {
  return variable.defs[0]?.node.type.includes("Import") ?? false;
}

/** Whether a closure mentions the variable, and so may outlive the value that it has now. */
export function isCaptured(variable: Variable): boolean {
  return variable.references.some((reference) => reference.from.variableScope !== variable.scope.variableScope);
}

export function isDeclaredIn(variable: Variable, region: Pick<Node, "range">): boolean {
  return variable.identifiers.some((identifier) => contains(region, identifier));
}

/** A scope and all scopes inside it. */
export const scopesIn = cached((root: Scope): Scope[] => {
  const scopes = [root];
  for (const scope of scopes) for (const child of scope.childScopes) scopes.push(child);
  return scopes;
});

const usesIn = cached((fn: FunctionNode, file: File): { range: TSESTree.Range; reference: Reference }[] =>
  scopesIn(scopeOf(file, fn))
    .flatMap((scope) => scope.references)
    .map((reference) => ({ range: reference.identifier.range, reference }))
    .sort((a, b) => a.range[0] - b.range[0]),
);

/** The uses of variables in a part of a function, in source order. */
export function referencesIn(file: File, fn: FunctionNode, region: Pick<Node, "range">): Reference[] {
  return itemsIn(usesIn(fn, file), region).map(({ reference }) => reference);
}

/** The variables that a function declares for itself, leaving out those of the functions inside it. */
export function localsOf(file: File, fn: FunctionNode): Variable[] {
  const scope = scopeOf(file, fn);
  return scopesIn(scope)
    .filter(({ variableScope, block }) => variableScope === scope && !block.type.startsWith("TS"))
    .flatMap(({ variables }) => variables.filter(({ defs }) => defs.length > 0));
}

const writtenGlobals = perFile((file) => {
  const scope = file.source.scopeManager?.scopes[0];
  const references = [
    ...(scope?.through ?? []),
    ...(scope?.variables.flatMap((variable) => variable.references) ?? []),
  ];
  return new Set(references.filter((reference) => reference.isWrite()).map(({ identifier }) => identifier.name));
});

export function isGlobalWritten(file: File, name: string): boolean {
  return writtenGlobals(file).has(name);
}

/** Whether each call of the function has a variable of its own: a parameter or a local, but not the function's name. */
export function isOwnVariable(fn: FunctionNode, variable: Variable): boolean {
  return isDeclaredIn(variable, fn.body) || fn.params.some((param) => isDeclaredIn(variable, param));
}

export function placesReading(variables: readonly Variable[]): Node[] {
  return variables.flatMap(({ references }) => references.filter((use) => use.isRead()).map((use) => use.identifier));
}

/** The places that read or assign a variable in a region. */
export function usesOfIn(variable: Variable, region: Pick<Node, "range">): Node[] {
  return variable.references.map(({ identifier }) => identifier).filter((use) => contains(region, use));
}

/** The function that a variable is declared as and keeps. */
export function functionHeldBy(variable: Variable | undefined): FunctionNode | undefined {
  const [definition] = variable && !isReassigned(variable) ? valueDefinitions(variable) : [];
  const isName = definition?.node.type === AST.FunctionDeclaration && definition.node.id === definition.name;
  const value = isName ? definition.node : constantValue(variable);
  return value && isFunction(value) ? value : undefined;
}
