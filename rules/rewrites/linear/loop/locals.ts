// Keeps the function's own variables meaning the same once its body is a loop's body.
import type { TSESTree } from "@typescript-eslint/utils";
import type { Recursion } from "../../../analysis/recursion/recursion.ts";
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
import {
  isCaptured,
  isDeclaredIn,
  isReassigned,
  localsOf,
  lookUp,
  referencesIn,
  usesOfIn,
  type Variable,
} from "../../../analysis/syntax/scope.ts";
import { changingParameters } from "../../../analysis/values/parameters.ts";
import { Obstacle } from "../../outcome.ts";
import type { Draft } from "../../text/draft.ts";
import { capitalised, type Names } from "../../text/names.ts";
import { span } from "../../text/spans.ts";
import type { Body, LoopPlan } from "./loop.ts";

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

export interface LocalsPlan {
  /** A `var` outlives a level, so it gets another keyword wherever that shows, or is declared anew at the loop's start. */
  readonly vars: ReadonlyMap<TSESTree.VariableDeclaration, "const" | "hoisted" | "let">;
  /** The locals that hide a name which a jump needs. */
  readonly hiding: ReadonlySet<Variable>;
}

function planVars({ file, routine: { node: fn, scope } }: Recursion, body: Body): LocalsPlan["vars"] | Obstacle {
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
      if (node.type === AST.VariableDeclarator && node.parent.kind === "var" && !body.isMoved(node.id))
        declarations.add(node.parent);
  }
  const vars = new Map<TSESTree.VariableDeclaration, "const" | "hoisted" | "let">();
  for (const declaration of declarations) {
    const variables = file.source.getDeclaredVariables(declaration);
    const isInitialised = "left" in declaration.parent || declaration.declarations.every(({ init }) => init);
    if (comesFirst(declaration, variables)) {
      if (isInitialised && !variables.some(isCaptured)) continue;
      const isUsedEarly = variables.some(({ references }) =>
        references.some(
          ({ from }) => from.variableScope.block.type === AST.FunctionDeclaration && from.variableScope !== scope,
        ),
      );
      if (!loopAround(declaration) && !isUsedEarly && declaration.parent.type === AST.BlockStatement) {
        vars.set(declaration, isInitialised && !variables.some(isReassigned) ? "const" : "let");
        continue;
      }
    }
    if (file.isTypeScript) return new Obstacle("a `var` would keep its value from one level to the next");
    vars.set(declaration, "hoisted");
  }
  return vars;
}

/** A function or a class takes the name of the variable that it is first stored in. */
function namesItsValue({ defs, references }: Variable): boolean {
  const values = [
    ...defs.map(({ node }) => node),
    ...references.flatMap(({ writeExpr }) => (writeExpr ? [unwrap(writeExpr)] : [])),
  ];
  return values.some((node) => isFunction(node) || isClass(node));
}

/** A jump assigns the parameters, and runs their defaults, where a local may have one of those names. */
function hidingLocals(recursion: Recursion): Set<Variable> {
  const { file, routine, calls } = recursion;
  const { node: fn } = routine;
  const needed = changingParameters(recursion).flatMap(({ node, variable }) => [
    ...(variable ? [variable.name] : []),
    ...referencesIn(file, fn, node).flatMap(({ identifier, resolved }) =>
      resolved && isDeclaredIn(resolved, node) ? [] : [identifier.name],
    ),
  ]);
  const hiding = new Set<Variable>();
  for (const name of needed) {
    for (const call of calls) {
      let local = lookUp(file.source.getScope(call.node), name);
      while (local && local.defs.length > 0 && local.identifiers.every((id) => contains(fn.body, id))) {
        hiding.add(local);
        local = lookUp(local.scope.upper, name);
      }
    }
  }
  return hiding;
}

export function planLocals(recursion: Recursion, body: Body): LocalsPlan | Obstacle {
  const vars = planVars(recursion, body);
  if (vars instanceof Obstacle) return vars;
  const hiding = hidingLocals(recursion);
  const named = [...hiding].find(namesItsValue);
  return named ? new Obstacle(`the local \`${named.name}\` hides a name that the next level needs`) : { vars, hiding };
}

export function renameHidingLocals(draft: Draft, names: Names, { recursion, locals }: LoopPlan): void {
  const { body } = recursion.routine.node;
  for (const variable of locals.hiding) {
    const name = names.take(`local${capitalised(variable.name)}`);
    for (const mention of new Set([...variable.identifiers, ...usesOfIn(variable, body)])) draft.rename(mention, name);
  }
}

/** Gives the declaration that starts each level, if one is needed. */
export function renewVars(draft: Draft, { recursion: { file, routine }, locals }: LoopPlan): string[] {
  const hoisted = new Set<Variable>();
  for (const [declaration, fate] of locals.vars) {
    if (fate !== "hoisted") draft.replace(span(declaration.range[0], declaration.range[0] + "var".length), fate);
    else {
      for (const variable of file.source.getDeclaredVariables(declaration)) hoisted.add(variable);
      stripKeyword(draft, declaration);
    }
  }
  const fresh = [...hoisted].filter((variable) => !routine.node.params.some((param) => isDeclaredIn(variable, param)));
  return fresh.length === 0 ? [] : [draft.statement(`let ${fresh.map(({ name }) => name).join(", ")}`)];
}
