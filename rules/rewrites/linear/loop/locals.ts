// Keeps the function's own variables meaning the same once its body is a loop's body.
import type { TSESTree } from "@typescript-eslint/utils";
import {
  AST,
  contains,
  isClass,
  isFunction,
  isLoop,
  loopAround,
  statementsIn,
  unwrap,
  type Node,
} from "../../../analysis/syntax/ast.ts";
import type { Call } from "../../../analysis/recursion/calls.ts";
import { parametersOf } from "../../../analysis/values/parameters.ts";
import type { Recursion } from "../../../analysis/recursion/recursion.ts";
import {
  isCaptured,
  isDeclaredIn,
  isReassigned,
  localsOf,
  lookUp,
  referencesIn,
  type Variable,
} from "../../../analysis/syntax/scope.ts";
import type { Draft } from "../../text/draft.ts";
import { capitalised, type Names } from "../../text/names.ts";
import { Obstacle } from "../../outcome.ts";

/** Whether the declaration runs before every use of its variables, as that of a `let` must. */
function comesFirst(declaration: TSESTree.VariableDeclaration, variables: readonly Variable[]): boolean {
  const { parent } = declaration;
  const region =
    statementsIn(parent) || parent.type === AST.ForStatement
      ? parent
      : "left" in parent && isLoop(parent)
        ? parent.body
        : undefined;
  return variables.every(({ defs: [definition, ...others], references }) => {
    const isAfter = (use: Node): boolean =>
      use === definition?.name ||
      (region !== undefined && contains(region, use) && use.range[0] >= (definition?.node.range[1] ?? 0));
    return others.length === 0 && references.every(({ identifier }) => isAfter(identifier));
  });
}

function stripKeyword(draft: Draft, declaration: TSESTree.VariableDeclaration): void {
  const { parent, declarations } = declaration;
  const assignments = declarations.filter(({ init }) => init).map((declarator) => draft.text(declarator));
  if ("left" in parent && parent.left === declaration) draft.replace(declaration, draft.text(declarations[0]));
  else if (parent.type === AST.ForStatement && parent.init === declaration)
    draft.replace(declaration, assignments.join(", "));
  else if (assignments.length === 0 && statementsIn(parent)) draft.remove(declaration);
  else
    draft.replaceStatement(
      declaration,
      assignments.map((code) => draft.statement(code.startsWith("{") ? `(${code})` : code)),
    );
}

/** A `var` outlives a round, so it becomes a `let` wherever that shows. Gives the declarations that start a round. */
export function renewVars(draft: Draft, { file, routine: { node: fn, scope } }: Recursion): Obstacle | string[] {
  const declarations = new Set<TSESTree.VariableDeclaration>();
  for (const { defs } of localsOf(file, fn)) {
    const functions = defs.filter(({ node }) => node.type === AST.FunctionDeclaration && node !== fn);
    if (functions.length > 0 && defs.some(({ node }) => node !== functions[0]?.node && !node.type.startsWith("TS"))) {
      return new Obstacle("an inner function shares its name with another variable");
    }
    if (!scope.isStrict && functions.some(({ node }) => node.parent !== fn.body)) {
      return new Obstacle("a function is declared inside a block in sloppy mode");
    }
    for (const { node } of defs)
      if (node.type === AST.VariableDeclarator && node.parent.kind === "var") declarations.add(node.parent);
  }
  const hoisted = new Set<Variable>();
  for (const declaration of declarations) {
    const variables = file.source.getDeclaredVariables(declaration);
    const isInitialised = "left" in declaration.parent || declaration.declarations.every(({ init }) => init);
    if (comesFirst(declaration, variables)) {
      if (isInitialised && !variables.some(isCaptured)) continue;
      const isOncePerRound = !loopAround(declaration);
      const isUsedEarly = variables.some(({ references }) =>
        references.some(
          ({ from }) => from.variableScope.block.type === AST.FunctionDeclaration && from.variableScope !== scope,
        ),
      );
      const keyword = file.source.getFirstToken(declaration);
      if (keyword && isOncePerRound && !isUsedEarly && declaration.parent.type === AST.BlockStatement) {
        draft.replace(keyword, isInitialised && !variables.some(isReassigned) ? "const" : "let");
        continue;
      }
    }
    if (file.isTypeScript) return new Obstacle("a `var` would keep its value from one round to the next");
    for (const variable of variables) hoisted.add(variable);
    stripKeyword(draft, declaration);
  }
  const fresh = [...hoisted].filter((variable) => !fn.params.some((param) => isDeclaredIn(variable, param)));
  return fresh.length === 0 ? [] : [draft.statement(`let ${fresh.map(({ name }) => name).join(", ")}`)];
}

/** A function or a class takes the name of the variable that it is first stored in. */
function namesItsValue({ defs, references }: Variable): boolean {
  const values = [
    ...defs.map(({ node }) => node),
    ...references.flatMap(({ writeExpr }) => (writeExpr ? [unwrap(writeExpr)] : [])),
  ];
  return values.some((node) => isFunction(node) || isClass(node));
}

/** Defaults and patterns move into the body, so a local that hides a name from them gets another. */
export function unhideDefaults(
  draft: Draft,
  names: Names,
  { file, routine }: Recursion,
  calls: readonly Call[],
): Obstacle | undefined {
  const { node: fn } = routine;
  const hiding = new Set<Variable>();
  for (const { node } of parametersOf(fn, file)) {
    for (const { identifier, resolved } of referencesIn(file, fn, node)) {
      const isOwn = resolved !== null && isDeclaredIn(resolved, node);
      for (const call of isOwn ? [] : calls) {
        let local = lookUp(file.source.getScope(call.node), identifier.name);
        for (
          ;
          local && local.identifiers.every((id) => contains(fn.body, id)) && local.defs.length > 0;
          local = lookUp(local.scope.upper, identifier.name)
        ) {
          hiding.add(local);
        }
      }
    }
  }
  for (const variable of hiding) {
    if (namesItsValue(variable))
      return new Obstacle(`the local \`${variable.name}\` hides a name that a default value uses`);
    const name = names.take(`local${capitalised(variable.name)}`);
    const mentions = new Set<Node>([
      ...variable.identifiers,
      ...variable.references.map(({ identifier }) => identifier),
    ]);
    for (const mention of mentions) if (contains(fn.body, mention)) draft.rename(mention, name);
  }
  return undefined;
}
