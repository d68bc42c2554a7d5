// Whether the arguments of one call keep its callee from making another.
import { cached } from "../../cache.ts";
import { textOf, type File } from "../../file.ts";
import { guardsAt, type Condition, type Guard } from "../../flow/guards.ts";
import { AST, dottedName, memberName, unwrap, type Node } from "../../syntax/ast.ts";
import { isGlobal, isReassigned, resolved, variableOf } from "../../syntax/scope.ts";
import type { Call } from "../calls.ts";
import type { Edge } from "../cycles/call-graph.ts";
import { isInFile } from "../cycles/groups.ts";
import type { Routine } from "../routines.ts";
import { across, argumentFor, isParameter, writesTo } from "./passing.ts";
import { elementValues, possibleValues, writtenValues, type Value } from "./possible-values.ts";
import { inequalitiesOf, numberOf, plus, propertyOf, sumOf, type Sum } from "./sums.ts";

const guardsOf = cached(({ from, call }: Edge, file: File): Guard[] =>
  call && isInFile(from) ? guardsAt(file, from.node, call.node) : [],
);

/** What an expression of the callee can be after the call. */
function valuesAfter(file: File, callee: Routine, call: Call, node: Node): Value[] | undefined {
  const variable = variableOf(file, node.type === AST.MemberExpression ? unwrap(node.object) : node);
  if (variable?.defs[0]?.node !== callee.node) return writtenValues(file, node);
  if (isReassigned(variable)) return undefined;
  const argument = argumentFor(file, callee, variable, call);
  if (node.type === AST.MemberExpression) {
    const name = memberName(node);
    const list = name === "length" && argument?.type === AST.ArrayExpression ? argument.elements : undefined;
    if (list?.every((element) => element?.type !== AST.SpreadElement)) return [{ type: "number", exact: list.length }];
    const value = argument && name !== undefined && propertyOf(file, resolved(file, argument), name);
    return value ? possibleValues(value, file) : undefined;
  }
  const runner = call.form === "per-element" && "callee" in call.node ? unwrap(call.node.callee) : undefined;
  if (runner && "object" in runner && callee.node.params[0] === variable.identifiers[0]) {
    return elementValues(file, runner.object);
  }
  return argument === null ? [{ type: "undefined", exact: undefined }] : argument && possibleValues(argument, file);
}

function compare(left: Value, operator: string | undefined, right: Value | undefined): boolean | undefined {
  const isNullish = ({ type }: Value): boolean => type === "null" || type === "undefined";
  if (!right) return "exact" in left ? Boolean(left.exact) : /^(array|function|object)$/.test(left.type) || undefined;
  if (operator === "==" && (isNullish(left) || isNullish(right))) return isNullish(left) && isNullish(right);
  if (operator !== "==" && operator !== "===") return undefined;
  if (left.type !== right.type) return operator === "==" ? undefined : false;
  return "exact" in left && "exact" in right ? left.exact === right.exact : undefined;
}

/** Whether the kinds of the arguments, or their constant values, make the condition fail. */
function failsByValue(file: File, callee: Routine, call: Call, { left, operator, right, outcome }: Condition): boolean {
  const valuesOf = (side: Node): Value[] | undefined => {
    const node = resolved(file, side);
    if (node.type === AST.UnaryExpression && node.operator === "typeof") {
      return valuesAfter(file, callee, call, unwrap(node.argument))?.map(({ type }) => ({
        type: "string",
        exact: type === "array" || type === "null" ? "object" : type,
      }));
    }
    const [tested] =
      node.type === AST.CallExpression && /^(Array\.)?isArray$/.test(dottedName(node.callee) ?? "")
        ? node.arguments
        : [];
    if (!tested) return valuesAfter(file, callee, call, node);
    return valuesAfter(file, callee, call, unwrap(tested))?.map(({ type }) => ({
      type: "boolean",
      exact: type === "array",
    }));
  };
  const isInstance = ({ type, className }: Value): boolean | undefined => {
    if (right && isGlobal(file, right, "Array")) return type === "array";
    return /^(array|function|object)$/.test(type) ? (right && className === textOf(file, right)) || undefined : false;
  };
  const lefts = valuesOf(left);
  if (!lefts) return false;
  const rights = right && operator !== "instanceof" ? valuesOf(right) : [undefined];
  const results = lefts.flatMap((a) =>
    operator === "instanceof" ? isInstance(a) : rights?.map((b) => compare(a, operator, b)),
  );
  return results.every((result) => result === !outcome);
}

const isFixed = (file: File, { terms }: Sum): boolean =>
  [...terms.keys()].every((at) => isParameter(at) && at.path.length === 0 && writesTo(at, file).length === 0);

/** Whether a number that the call passes is constant, or has changed sides, as in `if (n < 0) return f(-n)`. */
function failsByNumber(file: File, edge: Edge, condition: Condition): boolean {
  return inequalitiesOf(condition, file).some(({ sum, relation }) => {
    const after = isFixed(file, sum) ? across(file, edge, sum) : undefined;
    if (!after || !isFixed(file, after)) return false;
    if (after.terms.size === 0) return relation === ">" ? after.constant <= 0 : after.constant < 0;
    const known = guardsOf(edge, file).flatMap(([only, other]) => (only && !other ? inequalitiesOf(only, file) : []));
    return known.some((margin) => {
      const [quantity, factor] = [...margin.sum.terms][0] ?? [];
      const ratio = quantity && factor ? (after.terms.get(quantity) ?? 0) / factor : 0;
      const rest = ratio < 0 ? numberOf(plus(after, margin.sum, -ratio)) : NaN;
      return relation === ">" || margin.relation === ">" ? rest <= 0 : rest < 0;
    });
  });
}

/** Whether the condition is the test for an odd or even number that led to the call, which has moved it by one. */
function failsByParity(file: File, edge: Edge, { left, outcome }: Condition): boolean {
  const test = resolved(file, left);
  if (test.type !== AST.BinaryExpression || !/^(%2|&1)n?$/.test(test.operator + textOf(file, test.right))) return false;
  const sum = sumOf(file, test.left);
  const wasPassed = guardsOf(edge, file).some(
    ([only, other]) => !other && only?.left === left && only.outcome === outcome,
  );
  return wasPassed && sum !== undefined && Math.abs(numberOf(plus(across(file, edge, sum), sum, -1))) === 1;
}

/** Whether the callee of `first` can go on to make the call `second`. */
export function canFollow(file: File, first: Edge, second: Edge): boolean {
  const { to, call } = first;
  if (!call || !isInFile(to)) return true;
  const fails = (condition: Condition): boolean =>
    failsByValue(file, to, call, condition) ||
    failsByNumber(file, first, condition) ||
    failsByParity(file, first, condition);
  return !guardsOf(second, file).some((guard) => guard.every(fails));
}
