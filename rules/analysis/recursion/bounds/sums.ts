// Numbers in the code as sums of the quantities that they depend on. Rounding is left out, since no bound turns on it.
import type { TSESTree } from "@typescript-eslint/utils";
import { cached } from "../../cache.ts";
import { perFile, tokensOf, type File } from "../../file.ts";
import { conditionsAt, type Condition } from "../../flow/guards.ts";
import { resultsOf, resultValue } from "../../flow/returns.ts";
import {
  AST,
  dottedName,
  isWriteTarget,
  keyName,
  loopAround,
  memberName,
  unwrap,
  type Node,
} from "../../syntax/ast.ts";
import { accessesTo } from "../../syntax/offsets.ts";
import { constantValue, isCaptured, isReassigned, variableOf, type Variable } from "../../syntax/scope.ts";
import { parametersOf } from "../../values/parameters.ts";
import { targetsOf } from "../cycles/call-graph.ts";
import { elementsNamed } from "../members.ts";

/** A variable, or a path of properties from it or from `this`. There is one object for each. */
export interface Quantity {
  readonly variable: Variable | undefined;
  readonly path: readonly string[];
}

export interface Sum {
  /** The factor of each quantity. */
  readonly terms: ReadonlyMap<Quantity, number>;
  /** `NaN` if it is small, but not known. */
  readonly constant: number;
}

const MAX_NESTING = 8;

const quantitiesIn = perFile(() => new Map<string, Quantity>());

export const constant = (value: number): Sum => ({ terms: new Map(), constant: value });

export const sumFor = (quantity: Quantity): Sum => ({ terms: new Map([[quantity, 1]]), constant: 0 });

function named(file: File, variable: Variable | undefined, path: readonly string[]): Sum {
  const key = [variable?.identifiers[0]?.range[0], ...path].join();
  return sumFor(quantitiesIn(file).getOrInsert(key, { variable, path }));
}

/** `a + factor * b` */
export function plus(a: Sum | undefined, b: Sum | undefined, factor = 1): Sum | undefined {
  if (!a || !b) return undefined;
  const terms = new Map(a.terms);
  for (const [quantity, own] of b.terms) {
    const total = (terms.get(quantity) ?? 0) + own * factor;
    if (total === 0) terms.delete(quantity);
    else terms.set(quantity, total);
  }
  return { terms, constant: a.constant + b.constant * factor };
}

/** The sum with another in the place of each quantity. */
export function replaced(sum: Sum | undefined, valueOf: (quantity: Quantity) => Sum | undefined): Sum | undefined {
  let result = sum && constant(sum.constant);
  for (const [quantity, factor] of sum?.terms ?? []) result = plus(result, valueOf(quantity), factor);
  return result;
}

/** The value of a sum that depends on nothing, or else `NaN`. */
export const numberOf = (sum: Sum | undefined): number => (sum?.terms.size === 0 ? sum.constant : NaN);

const writesAmong = cached((accesses: readonly Node[]) => accesses.filter(isWriteTarget));

/** The places in the file that write a property of this name. */
export const propertyWrites = (file: File, name: string): Node[] =>
  writesAmong(accessesTo(file, name, file.source.ast));

/** The value that an object literal gives a property, unless something can take its place. */
export function propertyOf(file: File, object: Node, name: string): Node | undefined {
  const property = object.type === AST.ObjectExpression ? elementsNamed(object, name).at(-1) : undefined;
  if (property?.type !== AST.Property || propertyWrites(file, name).length > 0) return undefined;
  return elementsNamed(object, "...").some(({ range }) => range[0] > property.range[0]) ? undefined : property.value;
}

/** The assignments among which a local variable has chosen when it is read, as in `if (largest !== i) sink(largest)`. */
export function choicesAt(file: File, read: Node): Node[] {
  const variable = variableOf(file, read);
  if (variable?.defs[0]?.node.type !== AST.VariableDeclarator || isCaptured(variable)) return [];
  const writes = variable.references.filter((reference) => reference.isWrite()).map(({ identifier }) => identifier);
  if (writes.length < 2 || writes.length > MAX_NESTING || writes.some(loopAround)) return [];
  const { init } = variable.defs[0].node;
  const isRuledOut = ({ left, operator, right, outcome }: Condition): boolean =>
    !outcome &&
    operator?.startsWith("==") === true &&
    [left, right].some((side) => side && variableOf(file, side) === variable) &&
    [left, right].some((side) => side && init && tokensOf(file, side) === tokensOf(file, init));
  return writes
    .slice(init && conditionsAt(file, variable.scope.block, read).some(isRuledOut) ? 1 : 0)
    .flatMap(({ parent }) => (parent.type === AST.UpdateExpression ? [] : [parent]));
}

/** The object and the key of a constant such as `const { length } = list`. */
function destructuredFrom(variable: Variable | undefined): [Node | null, string | undefined] | undefined {
  const property = variable && !isReassigned(variable) ? variable.identifiers[0]?.parent : undefined;
  if (property?.type !== AST.Property || property.parent.parent.type !== AST.VariableDeclarator) return undefined;
  return [property.parent.parent.init, keyName(property.key, property.computed)];
}

function oneOf([first, ...others]: (Sum | undefined)[]): Sum | undefined {
  return others.every((other) => plus(first, other, -1)?.terms.size === 0) ? plus(first, constant(NaN)) : undefined;
}

function operated(operator: string, left: Sum | undefined, right: Sum | undefined): Sum | undefined {
  if (operator === "+" || operator === "-") return plus(left, right, operator === "+" ? 1 : -1);
  if (operator === "*" && left?.terms.size === 0) [left, right] = [right, left];
  const by = numberOf(right);
  const factor = { "*": by, "/": 1 / by, "<<": 2 ** by, ">>": 2 ** -by, ">>>": 2 ** -by, "|": by ? NaN : by + 1 }[
    operator
  ];
  return Number.isFinite(factor) ? plus(constant(0), left, factor) : undefined;
}

type Reader = (node: Node | null | undefined, path?: readonly string[]) => Sum | undefined;

function resultOf(file: File, call: TSESTree.CallExpression, path: readonly string[], read: Reader): Sum | undefined {
  const { callee, arguments: args } = call;
  if (path.join() === "length" && "object" in callee && /^(slice|subarray|substring)$/.test(memberName(callee) ?? "")) {
    const length = read(callee.object, path);
    const [start, end] = args.map((node) => read(node)).map((at) => (numberOf(at) < 0 ? plus(length, at) : at));
    return plus(args[1] ? end : length, args[0] ? start : constant(0), -1);
  }
  if (/^(Math\.(ceil|floor|round|trunc)|parseInt)$/.test(dottedName(callee) ?? "")) return read(args[0], path);
  const fn = targetsOf(file, callee, false)[0]?.node;
  const [result] = fn && (fn.body.type !== AST.BlockStatement || fn.body.body.length === 1) ? resultsOf(file, fn) : [];
  if (!fn || !result || (fn.body !== result && fn.body !== result.parent)) return undefined;
  return replaced(read(resultValue(result), path), (quantity) => {
    const index = parametersOf(fn, file).findIndex(({ variable }) => variable && variable === quantity.variable);
    const owner = !quantity.variable && "object" in callee ? callee.object : args[index];
    return owner && read(owner, quantity.path);
  });
}

/** The value of an expression, or of a path of properties from it. For an assignment it is the value that it stores. */
export function sumOf(file: File, given: Node, path: readonly string[] = [], nesting = 0): Sum | undefined {
  if (nesting > MAX_NESTING) return undefined;
  const read: Reader = (part, below) => (part ? sumOf(file, part, below, nesting + 1) : undefined);
  const node = unwrap(given);
  switch (node.type) {
    case AST.ThisExpression:
      return named(file, undefined, path);
    case AST.Identifier: {
      const variable = variableOf(file, node);
      const [source, key] = destructuredFrom(variable) ?? [];
      if (source && key !== undefined) return read(source, [key, ...path]) ?? named(file, variable, path);
      const choices = path.length > 0 || isWriteTarget(node) ? [] : choicesAt(file, node);
      const value = choices.length > 0 ? oneOf(choices.map((node) => read(node))) : read(constantValue(variable), path);
      return value ?? (variable && named(file, variable, path));
    }
    case AST.MemberExpression: {
      const name = memberName(node);
      return name === undefined ? undefined : read(node.object, [name, ...path]);
    }
    case AST.ObjectExpression:
      return path[0] === undefined ? undefined : read(propertyOf(file, node, path[0]), path.slice(1));
    case AST.CallExpression:
      return resultOf(file, node, path, read);
    case AST.ConditionalExpression:
      return oneOf([read(node.consequent, path), read(node.alternate, path)]);
    case AST.VariableDeclarator:
      return read(node.init, path);
    case AST.AssignmentExpression:
      if (node.operator === "=") return read(node.right, path);
      return operated(node.operator.slice(0, -1), read(node.left), read(node.right));
    case AST.BinaryExpression:
      return path.length > 0 ? undefined : operated(node.operator, read(node.left), read(node.right));
    case AST.UnaryExpression:
      if (node.operator === "~") return plus(constant(-1), read(node.argument), -1);
      return operated(node.operator, constant(0), read(node.argument));
    case AST.UpdateExpression:
      // In terms of the variable's new value.
      return plus(read(node.argument), constant(node.prefix ? 0 : 1), node.operator === "++" ? -1 : 1);
    case AST.Literal:
      return path.length === 0 && /^(number|bigint)$/.test(typeof node.value)
        ? constant(Number(node.value))
        : undefined;
    default:
      return undefined;
  }
}

/** A sum that a condition has found to be above zero, at least zero, or other than zero. */
export interface Margin {
  readonly sum: Sum;
  readonly relation: "!=" | ">" | ">=";
}

export function marginsOf(file: File, { left, operator, right, outcome }: Condition): Margin[] {
  const difference = plus(sumOf(file, left), right ? sumOf(file, right) : constant(0), -1);
  const opposite = plus(constant(0), difference, -1);
  if (!difference?.terms.size || !opposite) return [];
  if (operator && /^[<>]/.test(operator)) {
    const sum = operator.startsWith(">") === outcome ? difference : opposite;
    return [{ sum, relation: operator.endsWith("=") === outcome ? ">=" : ">" }];
  }
  const differs = operator ? operator.startsWith("==") && !outcome : outcome;
  return differs ? [difference, opposite].map((sum) => ({ sum, relation: "!=" })) : [];
}

/** The margins of a test with `<`, `<=`, `>` or `>=`. */
export const inequalitiesOf = cached((condition: Condition, file: File): Margin[] =>
  /^[<>]/.test(String(condition.operator)) ? marginsOf(file, condition) : [],
);
