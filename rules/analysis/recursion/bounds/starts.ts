// Where a counter starts, as far as the file shows.
import { cached } from "../../cache.ts";
import type { File } from "../../file.ts";
import { AST, closest, isFunction, keyName, type Node } from "../../syntax/ast.ts";
import { accessesTo } from "../../syntax/offsets.ts";
import { placesReading } from "../../syntax/scope.ts";
import { nodesOfType } from "../../syntax/walk.ts";
import { parametersOf } from "../../values/parameters.ts";
import { invocationOf } from "../invocations.ts";
import type { Routine } from "../routines.ts";
import { argumentFor, isParameter, writesTo } from "./passing.ts";
import { numberOf, plus, sumFor, sumOf, type Quantity, type Sum } from "./sums.ts";

/** Each method of a name reads all accesses to that name. Past this its start is unknown, which keeps the time linear. */
const MAX_ACCESSES = 200;

/** What the file's classes, literals and enums give a property of this name. */
function declaredValues(file: File, name: string): (Node | null | undefined)[] {
  const { ast } = file.source;
  const fields = [...nodesOfType(file, ast, AST.PropertyDefinition), ...nodesOfType(file, ast, AST.Property)];
  return [
    ...fields
      .filter(({ key, computed, parent }) => keyName(key, computed) === name && parent.type !== AST.ObjectPattern)
      .map(({ value }) => value),
    ...nodesOfType(file, ast, AST.TSEnumMember).map(
      ({ id, initializer }) => keyName(id, false) === name && initializer,
    ),
  ].filter((value) => value !== false);
}

/** The values from which a variable or a field can set out, when it is counted upwards and when downwards. */
const stateStarts = cached((quantity: Quantity, file: File): number[][] => {
  const name = quantity.path.at(-1);
  const declared = name === undefined ? [quantity.variable?.defs[0]?.node] : declaredValues(file, name);
  const initial = declared.flatMap((node) => (node ? [numberOf(sumOf(file, node))] : []));
  const writes = writesTo(quantity, file).map(({ node, value }) => ({
    fn: closest(node, isFunction),
    step: numberOf(plus(value, sumFor(quantity), -1)),
    value,
  }));
  return [1, -1].map((direction) => {
    // A step back must undo one forwards. Otherwise it is a stock, such as a size, that can grow to anything.
    const counting = new Set(writes.filter(({ step }) => step * direction > 0).map(({ fn }) => fn));
    const others = writes.filter(({ fn, step }) => Number.isNaN(step) || !counting.has(fn));
    return [...new Set([...initial, ...others.map(({ value }) => numberOf(value))])];
  });
});

function isPublic({ node, member, variables }: Routine): boolean {
  if (member) return !member.name.startsWith("#") && Reflect.get(member.definition, "accessibility") !== "private";
  const declaration = variables[0]?.defs[0]?.parent ?? node;
  return declaration.parent.type.startsWith("Export");
}

/** The values that a parameter gets by default, and from calls other than those of the recursion. */
function parameterStarts(
  file: File,
  routine: Routine,
  quantity: Quantity,
  direction: number,
  recursive: ReadonlySet<Node>,
): number[] {
  const { variable } = quantity;
  const { node, member, variables } = routine;
  const fallback = parametersOf(node, file).find((parameter) => parameter.variable === variable)?.fallback;
  const accesses = member ? accessesTo(file, member.name, file.source.ast) : [];
  if (accesses.length > MAX_ACCESSES) return [NaN];
  const invocations = [...placesReading(variables), ...accesses]
    .filter((mention) => !recursive.has(mention))
    .map((mention) => invocationOf(file, mention));
  // With no default, callers that are not in sight choose the start. A function that only its group calls is let off.
  if (!fallback && invocations.length > 0 && (isPublic(routine) || invocations.includes(undefined))) return [NaN];
  const values = invocations.flatMap((invocation) =>
    invocation ? [argumentFor(file, routine, variable, invocation)] : [],
  );
  const sums = [...(fallback ? [fallback] : []), ...values].map((value) => (value ? sumOf(file, value) : undefined));
  // A call of its own that lies on no cycle goes on counting from wherever it is, which may be past the limit.
  const countsOn = (sum: Sum | undefined): boolean =>
    writesTo(quantity, file).length === 0 && numberOf(plus(sum, sumFor(quantity), -1)) * direction >= 0;
  return sums.map((sum) => (countsOn(sum) ? direction * Infinity : numberOf(sum)));
}

/**
 * The values that a quantity can have when the recursion enters the function. `NaN` stands for any. `recursive` holds the
 * functions of the recursion, and the names by which they call each other.
 */
export function startsOf(
  file: File,
  routine: Routine,
  quantity: Quantity,
  direction: number,
  recursive: ReadonlySet<Node>,
): number[] {
  const owner = quantity.path.length === 0 && isParameter(quantity) && quantity.variable?.defs[0]?.node;
  if (!owner) return stateStarts(quantity, file)[direction > 0 ? 0 : 1] ?? [NaN];
  if (owner === routine.node) return parameterStarts(file, routine, quantity, direction, recursive);
  return recursive.has(owner) ? [] : [NaN];
}
