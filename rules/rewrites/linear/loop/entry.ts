// A helper that is called once, right after its declaration, can become a loop in its caller's body.
import type { TSESTree } from "@typescript-eslint/utils";
import { textOf, tokensOf } from "../../../analysis/file.ts";
import { cleanupAround } from "../../../analysis/flow/position.ts";
import type { Call } from "../../../analysis/recursion/calls.ts";
import type { Recursion } from "../../../analysis/recursion/recursion.ts";
import {
  AST,
  closest,
  contains,
  isFunction,
  loopAround,
  takesName,
  type FunctionNode,
  type Node,
} from "../../../analysis/syntax/ast.ts";
import { frameOf } from "../../../analysis/syntax/frame.ts";
import {
  isCaptured,
  isReassigned,
  localsOf,
  referencesIn,
  scopeOf,
  variableOf,
  type Reference,
  type Variable,
} from "../../../analysis/syntax/scope.ts";
import { annotationOf } from "../../../analysis/typescript/declared-types.ts";
import { isSingleType } from "../../../analysis/typescript/narrowing.ts";
import { isSurelyDefined } from "../../../analysis/values/definedness.ts";
import { kindOf } from "../../../analysis/values/kinds.ts";
import { exactKind } from "../../../analysis/values/missing.ts";
import {
  isConstantDefault,
  isInvariant,
  isSettled,
  parametersOf,
  passedTo,
  type Parameter,
} from "../../../analysis/values/parameters.ts";
import type { Draft } from "../../text/draft.ts";
import { isKeywordType, parameterType, resultType } from "../../text/signature.ts";
import { span } from "../../text/spans.ts";
import type { Start } from "./slots.ts";

export interface Entry {
  readonly caller: FunctionNode;
  readonly declaration: Node;
  readonly statement: Node;
  /** The constant that takes the helper's result, unless the caller returns it. */
  readonly result: string | undefined;
  /** The parameter that every exit returns, if the constant is just that under the same name. */
  readonly sharedResult: Variable | undefined;
  starts(draft: Draft): Map<Parameter, Start>;
}

interface Found {
  readonly caller: FunctionNode;
  readonly declaration: Node;
  readonly statement: Node;
  readonly call: TSESTree.CallExpression;
  readonly result: Variable | undefined;
}

function findEntry({ file, routine }: Recursion, calls: readonly Call[]): Found | undefined {
  const { node: fn, variables } = routine;
  const declaration =
    fn.parent.type === AST.VariableDeclarator && !fn.parent.id.typeAnnotation ? fn.parent.parent : undefined;
  const caller = closest(fn, isFunction);
  if (
    fn.type !== AST.ArrowFunctionExpression ||
    fn.async ||
    fn.typeParameters ||
    !caller ||
    caller.async ||
    caller.generator
  )
    return undefined;
  if (declaration?.declarations.length !== 1 || declaration.parent.type !== AST.BlockStatement) return undefined;
  const uses = variables[0]?.references.filter(
    (use) => !use.init && !calls.some(({ callee }) => callee === use.identifier),
  );
  const call = uses?.length === 1 ? uses[0]?.identifier.parent : undefined;
  if (call?.type !== AST.CallExpression || call.callee !== uses?.[0]?.identifier) return undefined;
  const { body } = declaration.parent;
  const statement = body[body.indexOf(declaration) + 1];
  if (!statement || cleanupAround(file, statement) || frameOf(caller, file).reflection) return undefined;
  if (call.parent === statement && statement.type === AST.ReturnStatement) {
    const isSameType = resultType(file, fn) === resultType(file, caller);
    return isSameType ? { caller, declaration, statement, call, result: undefined } : undefined;
  }
  if (statement.type !== AST.VariableDeclaration || statement.kind !== "const" || statement.declarations.length !== 1)
    return undefined;
  const { id, init } = statement.declarations[0] ?? {};
  const isPlain =
    init === call &&
    id?.type === AST.Identifier &&
    !id.typeAnnotation &&
    typeof (resultType(file, fn) ?? "") === "string";
  return isPlain ? { caller, declaration, statement, call, result: variableOf(file, id) } : undefined;
}

/** Whether the loop can use the caller's own variable for a parameter. */
function canReuse(
  recursion: Recursion,
  calls: readonly Call[],
  { caller, statement }: Found,
  parameter: Parameter,
  value: Node,
): boolean {
  const { file } = recursion;
  const variable = variableOf(file, value.type === AST.SpreadElement ? value.argument : value);
  if (!variable || (parameter.variable && parameter.variable.name !== variable.name)) return false;
  const own = parametersOf(caller, file).find((candidate) => candidate.variable === variable);
  const isSame = (a: Node | undefined, b: Node | undefined): boolean =>
    (a && tokensOf(file, a)) === (b && tokensOf(file, b));
  if (parameter.fallback && !(own && isSame(own.fallback, parameter.fallback) && isSettled(file, caller, own)))
    return false;
  if (isInvariant(recursion, parameter, calls)) {
    const [name] = variable.identifiers;
    return !isReassigned(variable) && isSame(name && annotationOf(name), parameter.type);
  }
  const typeOf = (declared: Parameter): string | undefined =>
    parameterType(file, declared) ??
    (file.isTypeScript && declared.fallback ? exactKind(file, declared.fallback) : undefined);
  if (!own || own.bound || typeOf(own) !== typeOf(parameter) || own.isRest !== parameter.isRest) return false;
  const runsOnce = !loopAround(statement);
  // A use in front may have narrowed it, and one behind would see the loop's assignments.
  const mayPrecede = !file.isTypeScript || isKeywordType(typeOf(own));
  const isHarmless = ({ identifier }: Reference): boolean =>
    !contains(caller.body, identifier) ||
    contains(statement, identifier) ||
    (mayPrecede && identifier.range[0] < statement.range[0]);
  return !isCaptured(variable) && variable.references.every(isHarmless) && runsOnce;
}

function canDeclare({ file, routine }: Recursion, parameter: Parameter, value: Node | undefined): value is Node {
  const { variable, fallback, type, isRest, isOptional } = parameter;
  if (!value || !variable || isRest || isOptional || takesName(value)) return false;
  if (fallback && (value === fallback ? !isConstantDefault(file, routine.node, value) : !isSurelyDefined(file, value)))
    return false;
  // A variable of a union type is narrowed by its first value, and a parameter is not.
  return !file.isTypeScript || (type !== undefined && (isSingleType(file, type) || value.type === AST.ThisExpression));
}

function sharedResultOf(
  recursion: Recursion,
  calls: readonly Call[],
  result: Variable,
  exits: readonly Node[],
): Variable | undefined {
  const { file, routine } = recursion;
  const parameter = parametersOf(routine.node, file).find(({ variable }) => variable?.name === result.name);
  const isReturned = exits.every((exit) => variableOf(file, exit) === parameter?.variable);
  return parameter && isReturned && isInvariant(recursion, parameter, calls) ? parameter.variable : undefined;
}

/** Whether the helper's body and its call mean the same as statements of the caller. */
function keepsMeaning(
  { file, routine }: Recursion,
  { caller, call, declaration, result }: Found,
  exits: readonly Node[],
): boolean {
  if (referencesIn(file, caller, call).some((use) => use.isWrite())) return false;
  if (result && (exits.length === 0 || exits.some(takesName))) return false;
  if (!file.isTypeScript) return true;
  // The result becomes a `let`, which TypeScript narrows less, and the caller's variables get narrowed more.
  const mentionedBefore = new Set(
    referencesIn(file, caller, span(caller.range[0], declaration.range[0])).map(({ resolved }) => resolved),
  );
  const staysWide = ({ identifier, resolved }: Reference): boolean =>
    !resolved ||
    !mentionedBefore.has(resolved) ||
    !isReassigned(resolved) ||
    /^(bigint|number|string)$/.test(kindOf(file, identifier) ?? "");
  const reads = result?.references.filter((use) => use.isRead()) ?? [];
  return reads.length < 2 && referencesIn(file, caller, routine.node).every(staysWide);
}

/** `exits` are the places where the helper gives a result, including the end of its body if it can get there. */
export function entryOf(recursion: Recursion, calls: readonly Call[], exits: readonly Node[]): Entry | undefined {
  const { file, routine } = recursion;
  const found = findEntry(recursion, calls);
  if (!found || !keepsMeaning(recursion, found, exits)) return undefined;
  const { caller, declaration, statement, call, result } = found;
  const parameters = parametersOf(routine.node, file);
  const { values, others, spreads } = passedTo(parameters, call.arguments);
  if (spreads || others.length > (parameters.at(-1)?.isRest ? 1 : 0)) return undefined;

  const reused = new Map<Parameter, string>();
  const declared = new Map<Parameter, Node>();
  for (const [index, parameter] of parameters.entries()) {
    const value = parameter.isRest
      ? others.find(({ type }) => type === AST.SpreadElement)
      : (values[index] ?? parameter.fallback);
    if (value && canReuse(recursion, calls, found, parameter, value)) {
      reused.set(parameter, textOf(file, value.type === AST.SpreadElement ? value.argument : value));
    } else if (canDeclare(recursion, parameter, value)) declared.set(parameter, value);
    else return undefined;
  }
  if (new Set(reused.values()).size < reused.size) return undefined;

  // The helper's variables join the caller's.
  const sharedResult = result && sharedResultOf(recursion, calls, result, exits);
  const outside = referencesIn(file, caller, caller).filter(({ identifier, resolved }) => {
    const isInnerOwn =
      resolved && resolved.scope.variableScope !== scopeOf(file, caller) && contains(caller, resolved.scope.block);
    return !contains(declaration, identifier) && !isInnerOwn;
  });
  const taken = new Set(
    [...localsOf(file, caller), ...outside.map(({ identifier }) => identifier)].map(({ name }) => name),
  );
  const isJoined = (variable: Variable): boolean =>
    variable === sharedResult || [...reused.keys()].some((parameter) => parameter.variable === variable);
  if (localsOf(file, routine.node).some((variable) => taken.has(variable.name) && !isJoined(variable)))
    return undefined;
  if (
    result &&
    !sharedResult &&
    referencesIn(file, caller, declaration).some(({ identifier }) => identifier.name === result.name)
  )
    return undefined;

  const starts = (draft: Draft): Map<Parameter, Start> => {
    const all = new Map<Parameter, Start>([...reused].map(([parameter, name]) => [parameter, { reuses: name }]));
    for (const [parameter, value] of declared) {
      const type = parameterType(file, parameter);
      const isInferred =
        isKeywordType(type) && exactKind(file, value) === type && !/^(Identifier|Member|Call|TS)/.test(value.type);
      // `boolean` is a union, which a first value would narrow.
      const code =
        type === "boolean" && value.type === AST.Literal ? `${draft.text(value)} as boolean` : draft.operand(value);
      all.set(parameter, { code, type: isInferred ? undefined : type });
    }
    return all;
  };
  return { caller, declaration, statement, result: result?.name, sharedResult, starts };
}
