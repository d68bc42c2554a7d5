// What a quantity is when a callee starts, in terms of what its caller started with.
import { cached } from "../../cache.ts";
import type { File } from "../../file.ts";
import { pathsAround } from "../../flow/paths.ts";
import { leadsOnTo } from "../../flow/same-path.ts";
import { AST, bySourceOrder, contains, itemsIn, parentOf, withWrappers, type Node } from "../../syntax/ast.ts";
import { isDeclaredIn, type Variable } from "../../syntax/scope.ts";
import { parametersOf, passedTo } from "../../values/parameters.ts";
import type { Edge } from "../cycles/call-graph.ts";
import { isInFile } from "../cycles/groups.ts";
import type { Invocation } from "../invocations.ts";
import type { Routine } from "../routines.ts";
import { constant, numberOf, plus, propertyWrites, replaced, sumFor, sumOf, type Quantity, type Sum } from "./sums.ts";

export interface Write {
  readonly range: Node["range"];
  readonly node: Node;
  /** What the quantity is afterwards. */
  readonly value: Sum | undefined;
}

const MAX_WRITES = 20;

export const isParameter = ({ variable }: Quantity): boolean => String(variable?.defs[0]?.type) === "Parameter";

/** The expression that a call gives a parameter, or the default. It is `null` if there is neither. */
export function argumentFor(
  file: File,
  { node, wrapper }: Routine,
  variable: Variable | undefined,
  { args }: Invocation,
): Node | null | undefined {
  const parameters = parametersOf(node, file);
  const index = parameters.findIndex((parameter) => parameter.variable === variable && !parameter.isRest);
  // A curried function may have been given its first arguments already.
  if (!variable || !args || index < 0 || (wrapper && args.length < parameters.length)) return undefined;
  const { values, spreads } = passedTo(parameters, args);
  return values[index] ?? (spreads ? undefined : (parameters[index]?.fallback ?? null));
}

function writeAt(file: File, quantity: Quantity, target: Node, path?: readonly string[]): Write {
  const node = parentOf(withWrappers(target));
  const step = node.type === AST.UpdateExpression ? constant(node.operator === "++" ? 1 : -1) : undefined;
  const value = step ? plus(sumFor(quantity), step) : sumOf(file, node, path);
  return { range: node.range, node, value };
}

/** All that changes a quantity in the file, in source order. */
export const writesTo = cached((quantity: Quantity, file: File): Write[] => {
  const { variable, path } = quantity;
  const ofVariable = (variable?.references ?? []).filter((reference) => reference.isWrite() && !reference.init);
  const ofProperty = path.slice(-1).flatMap((name) => propertyWrites(file, name));
  return [
    ...ofVariable
      // A default is a write to the scope analysis.
      .filter(({ identifier }) => identifier !== variable?.identifiers[0])
      .map(({ identifier }) => writeAt(file, quantity, identifier, path)),
    ...ofProperty.filter((at) => sumOf(file, at)?.terms.has(quantity)).map((at) => writeAt(file, quantity, at)),
  ].sort(bySourceOrder);
});

function surelyPrecedes(file: File, write: Node, call: Node): boolean {
  let branch = write;
  while (!contains(parentOf(branch), call)) branch = parentOf(branch);
  return branch.type !== AST.SwitchCase && !pathsAround(file, [write]).through(branch).normal;
}

function valueAt(file: File, caller: Node, call: Node, quantity: Quantity): Sum | undefined {
  const writes = itemsIn(writesTo(quantity, file), { range: [caller.range[0], call.range[1]] });
  if (writes.length > MAX_WRITES) return undefined;
  let current: Sum | undefined = sumFor(quantity);
  /** What the steps add that only some paths take. They are harmless if they undo each other. */
  let uncertain = 0;
  for (const { node, value } of writes) {
    if (contains(node, call) || !leadsOnTo(file, node, call)) continue;
    const before: Sum | undefined = current;
    if (surelyPrecedes(file, node, call)) current = replaced(value, (at) => (at === quantity ? before : sumFor(at)));
    else uncertain += numberOf(plus(value, sumFor(quantity), -1));
  }
  return uncertain === 0 ? current : undefined;
}

function sourceOf(file: File, quantity: Quantity, { to, call }: Edge): Sum | undefined {
  const { variable, path } = quantity;
  if (variable && !(isInFile(to) && isDeclaredIn(variable, to.node))) return sumFor(quantity);
  if (!call || !isInFile(to)) return undefined;
  const receiver = call.receiver ?? ("object" in call.callee ? call.callee.object : undefined);
  const source = variable ? argumentFor(file, to, variable, call) : receiver;
  if (source) return sumOf(file, source, path);
  return !variable && to.node.type === AST.ArrowFunctionExpression ? sumFor(quantity) : undefined;
}

/** A sum at the start of the callee, in terms of the start of the caller. */
export function across(file: File, edge: Edge, sum: Sum): Sum | undefined {
  const { from, call } = edge;
  const passed = replaced(sum, (quantity) => sourceOf(file, quantity, edge));
  return call && isInFile(from) ? replaced(passed, (at) => valueAt(file, from.node, call.node, at)) : passed;
}
