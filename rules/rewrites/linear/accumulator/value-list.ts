// A pending list of plain values, where every level leaves the same expression and one value of its own.
import { flowOf } from "../../../analysis/flow/paths.ts";
import { isLast } from "../../../analysis/flow/position.ts";
import type { Call } from "../../../analysis/recursion/calls.ts";
import type { Recursion } from "../../../analysis/recursion/recursion.ts";
import { AST, contains, parentOf, type Node } from "../../../analysis/syntax/ast.ts";
import { frameOf } from "../../../analysis/syntax/frame.ts";
import { isDeclaredIn, isReassigned, referencesIn, type Variable } from "../../../analysis/syntax/scope.ts";
import { annotationOf, declaredResult } from "../../../analysis/typescript/declared-types.ts";
import { isSingleType, narrowedUses } from "../../../analysis/typescript/narrowing.ts";
import { kindOf, kindOfType } from "../../../analysis/values/kinds.ts";
import { movesThis } from "../../../analysis/values/parameters.ts";
import { areAlike, callsOf, isSimple, type Step } from "../../../analysis/values/steps.ts";
import { Obstacle, type Edit } from "../../outcome.ts";
import { isKeywordType, typeCode } from "../../text/signature.ts";
import { earlierOperands, type Earlier } from "../earlier-operands.ts";
import type { Helper } from "../helper.ts";
import { savedCode } from "../saved-operands.ts";
import { exitsOf, Sites } from "../sites.ts";
import { finishList } from "./fold.ts";
import { rewriteResults } from "./results.ts";
import { vocabularyFor } from "./vocabulary.ts";

/** The one value that the pending expression needs from its own level. */
type Carried =
  | { readonly operand: Earlier; readonly variable?: undefined }
  | { readonly variable: Variable; readonly operand?: undefined };

function carriedBy(helper: Helper, recursion: Recursion, step: Step): Carried | undefined {
  const { file, routine, calls } = recursion;
  const { leaf, holes, bindings } = step;
  const [hole] = holes.keys();
  const operands =
    !hole || callsOf(step).length > 1 ? undefined : bindings.length > 0 ? [] : earlierOperands(recursion, leaf, hole);
  if (!operands || operands instanceof Obstacle) return undefined;
  const isLeft = (node: Node): boolean =>
    ![...holes.keys(), ...operands.map((operand) => operand.node)].some((gone) => contains(gone, node));
  if (movesThis(calls) && frameOf(routine.node, file).thisUses.some((use) => contains(leaf, use) && isLeft(use)))
    return undefined;
  if (narrowedUses(file, routine.node, [leaf], 0).some(isLeft)) return undefined;
  const isOwn = (variable: Variable): boolean =>
    !isDeclaredIn(variable, leaf) &&
    (isDeclaredIn(variable, routine.node.body) || helper.parameters.some(({ node }) => isDeclaredIn(variable, node)));
  const variables = new Set(
    referencesIn(file, routine.node, leaf).flatMap(({ identifier, resolved }) =>
      resolved && isLeft(identifier) && isOwn(resolved) ? [resolved] : [],
    ),
  );
  const [operand] = operands;
  const [variable] = variables;
  if (operands.length + variables.size !== 1 || operand?.as === "method") return undefined;
  return operand ? { operand } : variable && !isReassigned(variable) ? { variable } : undefined;
}

/** The element type of the list, where the code shows it. */
function carriedType({ result }: Helper, { file }: Recursion, { operand, variable }: Carried): string | undefined {
  if (variable) {
    const [name] = variable.identifiers;
    const type = name && annotationOf(name);
    const isPlain = type && !name.optional && isSingleType(file, type) && /^[\w.<>[\], ]+$/.test(typeCode(file, type));
    return isPlain && type.type !== AST.TSTypeOperator ? typeCode(file, type) : undefined;
  }
  if (operand.as !== "value") return operand.as === "text" ? "string" : undefined;
  const parent = parentOf(operand.node);
  if (parent.type !== AST.BinaryExpression && parent.type !== AST.TemplateLiteral && result !== "number")
    return undefined;
  // An operand of arithmetic that gives a number is a number.
  const isArithmetic = parent.type === AST.BinaryExpression && (result === "number" || result === "bigint");
  const kind = kindOf(file, operand.node) ?? (isArithmetic ? result : undefined);
  return isKeywordType(kind) ? kind : undefined;
}

export function valueList(helper: Helper, recursion: Recursion, steps: readonly Step[]): Edit | Obstacle | undefined {
  const { draft, names } = helper;
  const { file, routine, calls } = recursion;
  const { node: fn } = routine;
  if (!areAlike(file, steps) || !isSimple(recursion)) return undefined;
  const plans = new Map<Node, { call: Call; step?: Step; carried?: Carried }>(
    calls.filter(isLast).map((call) => [call.node, { call }]),
  );
  const kinds = new Set<string>();
  for (const step of steps) {
    const carried = carriedBy(helper, recursion, step);
    const type = carried && file.isTypeScript ? carriedType(helper, recursion, carried) : "";
    if (!carried || type === undefined) return undefined;
    kinds.add(
      [
        type,
        carried.variable?.name ?? carried.operand?.as,
        step.bindings[0] && file.source.getDeclaredVariables(step.bindings[0])[0]?.name,
      ].join(),
    );
    plans.set(step.leaf, { call: callsOf(step)[0] ?? calls[0], step, carried });
  }
  const [first] = steps;
  const carried = first && plans.get(first.leaf)?.carried;
  if (!first || !carried || kinds.size > 1) return undefined;

  const declared = declaredResult(file, fn);
  const sites = new Sites(plans.keys());
  const exits = exitsOf(file, fn, sites);
  const words = vocabularyFor(
    first.leaf,
    declared ? kindOfType(file, { node: declared }) : kindOf(file, exits[0] ?? fn),
  );
  const list = names.take(words.operands, "pending");
  const reducer = draft.aside(() => {
    const [hole = first.leaf] = first.holes.keys();
    const result = first.bindings.length > 0 ? draft.text(hole) : names.peek(words.result, "result");
    const value = carried.variable?.name ?? names.peek(words.operand, "operand");
    if (first.bindings.length === 0) draft.replace(hole, result);
    if (carried.operand) draft.replaceOperand(carried.operand.node, value);
    return draft.arrow(`(${result}, ${value})`, draft.text(first.leaf), first.leaf);
  });
  const fallsOff = flowOf(file).fallsOff(fn);
  return finishList(helper, recursion, {
    list,
    item: { kind: "value", type: file.isTypeScript ? carriedType(helper, recursion, carried) : undefined, reducer },
    soleExit: exits.length === 1 && !fallsOff ? exits.find((exit) => !sites.within(exit)) : undefined,
    body: (bases) =>
      rewriteResults(helper, recursion, {
        sites,
        bases,
        needsStatements: (site) => plans.get(site)?.step !== undefined,
        site(node) {
          const { call = calls[0], step, carried: own } = plans.get(node) ?? {};
          const pushed = own?.operand ? savedCode(draft, own.operand) : own?.variable.name;
          const value = helper.call(call, [list]);
          for (const binding of step?.bindings ?? []) draft.remove(binding);
          return { lines: pushed === undefined ? [] : [draft.statement(`${list}.push(${pushed})`)], value };
        },
      }),
  });
}
