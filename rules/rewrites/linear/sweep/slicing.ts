// The course of a list that each level takes one element off.
import { tokensOf, type File } from "../../../analysis/file.ts";
import { lastGuardStatement } from "../../../analysis/flow/preamble.ts";
import { invocationOf } from "../../../analysis/recursion/invocations.ts";
import { AST, closest, isWriteTarget, memberName, parentOf, type Node } from "../../../analysis/syntax/ast.ts";
import { methodCallOf } from "../../../analysis/syntax/parts.ts";
import {
  isCaptured,
  isReassigned,
  lookUp,
  scopeOf,
  usesOfIn,
  variableOf,
  type Variable,
} from "../../../analysis/syntax/scope.ts";
import { alternativesOf, elementOf } from "../../../analysis/typescript/declared-types.ts";
import { isNarrowedIn } from "../../../analysis/typescript/narrowing.ts";
import { excludesUndefined, isUndefined } from "../../../analysis/values/definedness.ts";
import { descentOf } from "../../../analysis/values/descent.ts";
import { kindCheckOf } from "../../../analysis/values/evidence.ts";
import { builtInName, kindOfType } from "../../../analysis/values/kinds.ts";
import { parametersOf, passedTo, type Parameter } from "../../../analysis/values/parameters.ts";
import type { Reading } from "../../../analysis/values/trials.ts";
import type { CourseBase } from "./courses.ts";
import type { Outline } from "./plan.ts";

/** `xs.slice(1)`, `[head, ...tail]` or `xs.slice(0, -1)`. */
export interface Slicing extends CourseBase {
  readonly kind: "slicing";
  readonly parameter: Parameter;
  readonly takes: "first" | "last";
  /** How many elements are left at the base case. */
  readonly left: number;
  /** The expressions that stand for the element which a level takes. */
  readonly elements: readonly Node[];
  /** The declaration of `[head, ...tail]`, which the sweep has no use for. */
  readonly splitting: Node | undefined;
  /** A pattern takes any iterable apart, and a test of the head ends at the first `undefined`. */
  readonly copy: "none" | "spread" | "untilUndefined";
}

function headAndTail(file: File, pattern: Node | undefined): [Variable, Variable] | undefined {
  const [head, rest, more] = pattern?.type === AST.ArrayPattern ? pattern.elements : [];
  if (head?.type !== AST.Identifier || rest?.type !== AST.RestElement || rest.argument.type !== AST.Identifier || more)
    return undefined;
  const [first, others] = [head, rest.argument].map((id) => lookUp(scopeOf(file, id), id.name));
  return first && others && ![first, others].some((own) => isReassigned(own) || isCaptured(own))
    ? [first, others]
    : undefined;
}

function takenBy(file: File, value: Node | undefined, list: Variable | undefined): Slicing["takes"] | undefined {
  const method = methodCallOf(value);
  if (!method || !list || variableOf(file, method.object) !== list) return undefined;
  const bounds = method.args.map((bound) => tokensOf(file, bound)).join();
  if (/^(slice|substr|substring)$/.test(method.name) && bounds === "1") return "first";
  return method.name === "slice" && (bounds === "0,- 1" || bounds === `0,${list.name} . length - 1`)
    ? "last"
    : undefined;
}

/** The access around a use of the list, if it gives the element at that end. */
function elementAt(file: File, use: Node, name: string, end: Slicing["takes"]): Node | undefined {
  const access = closest(
    use,
    (node) => node.type === AST.MemberExpression && node.computed && variableOf(file, node.object)?.name === name,
  );
  const call = parentOf(parentOf(use));
  const method = parentOf(use).type === AST.MemberExpression ? methodCallOf(call) : undefined;
  if (method?.object === use) {
    const index = method.args.map((argument) => tokensOf(file, argument)).join();
    return (
      end === "first" ? /^(at|charAt)$/.test(method.name) && index === "0" : method.name === "at" && index === "- 1"
    )
      ? call
      : undefined;
  }
  if (access?.type !== AST.MemberExpression || isWriteTarget(access) || invocationOf(file, access)) return undefined;
  return tokensOf(file, access.property) === (end === "first" ? "0" : `${name} . length - 1`) ? access : undefined;
}

export function slicingOf(outline: Outline): Slicing | undefined {
  const { recursion, parameter, guards, constants } = outline;
  const { file, routine, calls } = recursion;
  const { variable: list, isRest } = parameter;
  const [call, other] = calls;
  const [spread, more] = passedTo(parametersOf(routine.node, file), call.args).others;
  const passed = isRest
    ? spread?.type === AST.SpreadElement && !more
      ? spread.argument
      : undefined
    : outline.passedBy(call);
  if (other || !passed) return undefined;
  const splitting = constants.find(
    ({ id, init }) => id.type === AST.ArrayPattern && init && list && variableOf(file, init) === list,
  );
  const pattern = list ? splitting?.id : parameter.target;
  const [head, tail] = headAndTail(file, pattern) ?? [];
  const takes = tail ? (variableOf(file, passed) === tail ? "first" : undefined) : takenBy(file, passed, list);
  if (!takes || (pattern && !tail)) return undefined;

  const is = (node: Node, variable: Variable | undefined): boolean =>
    variable !== undefined && variableOf(file, node) === variable;
  const isHeadTest = (node: Node): boolean =>
    node.type === AST.BinaryExpression &&
    /^[=!]==$/.test(node.operator) &&
    is(node.left, head) &&
    isUndefined(file, node.right);
  const read: Reading = (node, length) => {
    if (node.type === AST.BinaryExpression && isHeadTest(node)) return (length === 0) === (node.operator === "===");
    if (node.type === AST.BinaryExpression)
      return kindCheckOf(file, node)?.kind === "string" && is(kindCheckOf(file, node)?.subject ?? node, list)
        ? false
        : undefined;
    if (node.type === AST.CallExpression)
      return builtInName(file, node.callee) === "Array.isArray" &&
        is(node.arguments[0] ?? node, list) &&
        node.parent.type === AST.UnaryExpression
        ? true
        : undefined;
    if (node.type !== AST.MemberExpression || memberName(node) !== "length") return undefined;
    return is(node.object, list) ? length : is(node.object, tail) ? Math.max(0, length - 1) : undefined;
  };
  const descent = descentOf(file, guards, { read, values: "length", order: 1 });
  const [exit] = descent?.whole.exits ?? [];
  if (!descent || !exit || descent.whole.level > 1) return undefined;
  const left = descent.whole.level;

  const elementsIn = (uses: (variable: Variable) => Node[], ends: Slicing["takes"][]): (Node | undefined)[] => [
    ...(list ? uses(list) : []).map((use) =>
      ends.map((end) => elementAt(file, use, list?.name ?? "", end)).find(Boolean),
    ),
    ...(head ? uses(head) : []),
    ...(tail ? uses(tail) : []).map(() => undefined),
  ];
  const inExit = elementsIn((own) => usesOfIn(own, exit), ["first", "last"]);
  const elements = [...elementsIn((own) => outline.usesInStep(own), [takes]), ...inExit];
  if (!elements.every((element) => element !== undefined) || (left === 0 && inExit.length > 0)) return undefined;

  const isSpare = descent.lastGuard.every(
    ({ value, exit: own }) => own === exit && (value === left || inExit.length === 0),
  );
  const needsParts = guards.filter(({ test }) => [head, tail].some((own) => own && usesOfIn(own, test).length > 0));
  const partsInExits = guards
    .slice(0, -1)
    .some((guard) => [head, tail].some((own) => own && usesOfIn(own, guard.exit).length > 0));
  if (partsInExits || needsParts.some((guard) => guard !== guards.at(-1))) return undefined;
  // Without the pattern, a guard that uses its parts has to go.
  if (
    pattern &&
    (needsParts.length > 0 || inExit.length > 0) &&
    !(isSpare && lastGuardStatement(routine.node, outline.allGuards))
  )
    return undefined;
  const declared = parameter.type && { node: parameter.type };
  const isArray = isRest || kindOfType(file, declared) === "array";
  const elementType = declared && alternativesOf(file, declared).map(elementOf)[0];
  const mayHoldUndefined =
    needsParts.some(({ test }) => head && usesOfIn(head, test).length > 0) &&
    !(elementType && excludesUndefined(file, elementType));
  if (
    file.isTypeScript &&
    (mayHoldUndefined || (pattern && !isArray) || (list && isNarrowedIn(file, routine.node, list)))
  )
    return undefined;
  if (mayHoldUndefined && (left > 0 || guards.length > 1 || !guards.every(({ test }) => isHeadTest(test))))
    return undefined;
  return {
    kind: "slicing",
    parameter,
    takes,
    left,
    elements: [...new Set(elements)],
    splitting,
    copy: mayHoldUndefined ? "untilUndefined" : pattern && !isArray ? "spread" : "none",
    exits: [exit],
    mustHit: descent.canMiss,
    isGuardSpare: { tail: isSpare, loop: isSpare },
  };
}
