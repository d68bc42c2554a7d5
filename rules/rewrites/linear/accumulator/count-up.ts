// Starts where the descent would stop, and does the same operations in the same order.
import { AST, contains, numericValue, parentOf, type Node } from "../../../analysis/syntax/ast.ts";
import { counterOf, type Counter } from "../../../analysis/values/counter.ts";
import { declaredResult } from "../../../analysis/typescript/declared-types.ts";
import { descentOf, type Descent, type Stop } from "../../../analysis/values/descent.ts";
import { builtInName, isLength, kindOf, kindOfType } from "../../../analysis/values/kinds.ts";
import type { Recursion } from "../../../analysis/recursion/recursion.ts";
import { statementOf } from "../../../analysis/flow/returns.ts";
import { isInHole, operationsAround, type Step } from "../../../analysis/values/steps.ts";
import { Branches } from "../branches.ts";
import type { Draft } from "../../text/draft.ts";
import { Helper } from "../helper.ts";
import { Obstacle, type Edit } from "../../outcome.ts";
import { Precedence } from "../../text/precedence.ts";
import { Sites } from "../sites.ts";
import { vocabularyFor } from "./vocabulary.ts";

interface Ascent {
  readonly recursion: Recursion;
  readonly helper: Helper;
  readonly step: Step;
  readonly counter: Counter;
  /** The results at the last levels, the latest first. */
  readonly accumulators: readonly string[];
}

function counterUsesIn({ counter, step }: Ascent, node: Node): Node[] {
  return counter.variable.references
    .map(({ identifier }) => identifier)
    .filter((use) => contains(node, use) && !isInHole(step, use));
}

function fitsWithoutParentheses(use: Node, value: string): boolean {
  const parent = parentOf(use);
  if (parent.type === AST.BinaryExpression)
    return parent.left === use && /^[-+]$/.test(parent.operator) && !value.includes("||");
  if (parent.type === AST.MemberExpression) return parent.property === use;
  return parent.type === AST.CallExpression || parent.type === AST.TemplateLiteral || parent.type === AST.NewExpression;
}

/** The code of a node with the counter at another value, and with the accumulators in the holes. */
function codeAt(ascent: Ascent, node: Node, value: string): string {
  const { draft } = ascent.helper;
  return draft.aside(() => {
    for (const use of counterUsesIn(ascent, node)) {
      const parent = parentOf(use);
      const [, previous] = /^([\p{ID_Continue}$]+) \+ 1n?$/u.exec(value) ?? [];
      const stepsBack =
        parent.type === AST.BinaryExpression && parent.operator === "-" && Number(numericValue(parent.right)) === 1;
      if (previous !== undefined && stepsBack) draft.replace(parent, previous);
      draft.rename(
        use,
        use === node || fitsWithoutParentheses(use, value) || /^[\w$]+$/.test(value) ? value : `(${value})`,
      );
    }
    for (const [hole, call] of ascent.step.holes) {
      draft.replace(hole, ascent.accumulators[Math.abs(ascent.counter.offsets.get(call) ?? 1) - 1] ?? "");
    }
    return draft.operand(node);
  });
}

function declare(
  { helper, counter, accumulators }: Ascent,
  counters: readonly string[],
  isDone: string,
  next: readonly string[],
): string {
  const { draft, name, result = "" } = helper;
  const parameters = [
    ...counters.map((own) => `${own}: ${counter.kind}`),
    ...accumulators.map((own) => `${own}: ${result}`),
  ];
  const body = `${isDone} ? ${accumulators[0] ?? ""} : ${name}${draft.list([...next, ...accumulators.slice(0, -1)])}`;
  const head = `const ${name} = ${draft.list(parameters)}: ${result}`;
  return draft.statement(
    draft.fits(`${head} => (${body})`) ? `${head} => (${body})` : `${head} =>\n${draft.indent(body)}`,
  );
}

/** Puts the lines in the step's place, behind the function's own base cases, or else in the place of the whole body. */
function place({ recursion, helper, step }: Ascent, lines: readonly string[], keepsBases: boolean): Edit {
  const { draft, names } = helper;
  const { node: fn } = recursion.routine;
  if (!keepsBases) return helper.finish(lines);
  const host = statementOf(step.leaf);
  const target = { exit: (code?: string) => [draft.returning(code)], site: () => [...lines] };
  const lowered = new Branches(draft, names, new Sites([step.leaf]), target).host(host, false);
  if (host === fn.body) return helper.finish(lowered);
  for (const binding of step.bindings) draft.remove(binding);
  draft.replaceStatement(host, lowered);
  return helper.finish(helper.body());
}

const plus = (code: string, amount: number): string =>
  amount === 0 ? code : `${code} ${amount < 0 ? "-" : "+"} ${String(Math.abs(amount))}`;

/** The first arguments: the level to start at, and the base values. `valueAt` gives the counter at a level. */
function startOf(ascent: Ascent, { level, exits }: Stop, valueAt: (level: number) => string, lead: number): string[] {
  return [valueAt(level + lead), ...exits.map((exit, back) => codeAt(ascent, exit, valueAt(level - back)))];
}

function countUpFromBase(ascent: Ascent, { whole, fraction, canMiss }: Descent): Edit {
  const { helper, counter, step } = ascent;
  const { draft, names } = helper;
  const n = counter.variable.name;
  const i = names.take("i", "k", "level");
  const literal = (value: number): string => `${String(value)}${counter.kind === "bigint" ? "n" : ""}`;
  const [thrown] = fraction?.exits.filter(({ type }) => type === AST.ThrowStatement) ?? [];
  const counted = thrown ? undefined : fraction;
  // A level below zero is rounded, so the counter then names the level to compute and not the last one computed.
  const lead = counted && counted.level < 0 ? 1 : 0;
  const following = `${i} + ${literal(1)}`;
  // `===` reads better once it is negated for a loop, but costs a tenth of a round that only adds and swaps.
  const reaches = !canMiss && lead === 0 && (whole.exits.length > 1 || counter.kind === "bigint") ? ">=" : "===";
  const declaration = declare(ascent, [i], `${i} ${reaches} ${plus(n, lead)}`, [
    following,
    codeAt(ascent, step.leaf, lead ? i : following),
  ]);
  const ofFraction = (level: number): string => (level === 0 ? `${n} % 1` : plus(`(${n} % 1)`, level));

  const before: string[] = [];
  let start = startOf(ascent, whole, literal, lead);
  if (fraction && thrown)
    before.push(draft.when(`${n} % 1 !== 0`, [codeAt(ascent, thrown, ofFraction(fraction.level))]));
  if (counted) {
    const isAlike = counted.exits.every((exit, index) => exit === whole.exits[index]);
    const gap = whole.level - counted.level;
    const orOne = (level: number): string => (level === 0 ? `${n} % 1 || 1` : plus(`(${n} % 1 || 1)`, level));
    if (isAlike && (gap === 0 || gap === 1)) {
      const valueAt = gap === 0 ? ofFraction : orOne;
      const first = counted.level + lead;
      const lowest = counted.exits.some((exit) => counterUsesIn(ascent, exit).length > 0)
        ? names.take("lowest")
        : undefined;
      if (lowest) before.push(draft.statement(`const ${lowest} = ${valueAt(first)}`));
      start = startOf(ascent, counted, lowest ? (level) => plus(lowest, level - first) : valueAt, lead);
    } else {
      const isWhole = names.take("isWhole");
      const others = startOf(ascent, counted, ofFraction, lead);
      before.push(draft.statement(`const ${isWhole} = ${n} % 1 === 0`));
      start = start.map((code, index) =>
        code === others[index] ? code : `${isWhole} ? ${code} : ${others[index] ?? ""}`,
      );
    }
  }
  const note = counted ? [`// Counts up from where counting down would stop, which is a fraction if ${n} is one.`] : [];
  const isPlain =
    canMiss &&
    counter.bases.length === 1 &&
    whole.exits.length === 1 &&
    /^===?$/.test(operatorOf(counter)) &&
    whole.exits.every((exit) => counterUsesIn(ascent, exit).length === 0);
  return place(ascent, [...note, ...before, declaration, draft.returning(helper.name + draft.list(start))], !isPlain);
}

/** The comparison of the only base case, turned so that it holds at the base. */
function operatorOf({ bases: [base] }: Counter): string {
  if (base?.test.type !== AST.BinaryExpression || base.equals) return "";
  const { operator } = base.test;
  return base.outcome ? operator : ({ "!==": "===", "!=": "==", "<": ">=" }[operator as string] ?? "");
}

function passesNaN(ascent: Ascent, node: Node): boolean {
  return operationsAround(node, ascent.step.leaf).every(({ node: operation }) =>
    operation.type === AST.BinaryExpression
      ? /^[-+*/%]$/.test(operation.operator) && kindOf(ascent.recursion.file, operation) === "number"
      : operation.type === AST.CallExpression &&
        /^Math\.(min|max)$/.test(builtInName(ascent.recursion.file, operation.callee) ?? ""),
  );
}

/** `xs.length`, less some whole number, with that number. */
function lengthBound(draft: Draft, bound: Node): { length: string; less: number } | undefined {
  const [length, less] =
    bound.type === AST.BinaryExpression && bound.operator === "-"
      ? [bound.left, numericValue(bound.right)]
      : [bound, 0];
  return isLength(draft.file, length) && typeof less === "number" && Number.isInteger(less)
    ? { length: draft.text(length), less }
    : undefined;
}

/** An index that runs up to the end of an array: it still counts the steps, while a second one reads from the end. */
function countBackFromEnd(ascent: Ascent): Edit | undefined {
  const { helper, counter, step } = ascent;
  const { draft, names } = helper;
  const [base, second] = counter.bases;
  if (!base || second || base.test.type !== AST.BinaryExpression || base.exit.type === AST.ThrowStatement)
    return undefined;
  const operator = operatorOf(counter);
  const bound = lengthBound(draft, base.test.right);
  const [tested, ...more] = counterUsesIn(ascent, base.test);
  if (!bound || tested !== base.test.left || more.length > 0 || !/^(===?|>=)$/.test(operator)) return undefined;
  const elements = counterUsesIn(ascent, step.leaf).map(parentOf);
  const isNumberElement = (node: Node): boolean =>
    node.type === AST.MemberExpression &&
    kindOf(draft.file, node.object) === "array" &&
    kindOf(draft.file, node) === "number";
  const isProved =
    helper.result === "number" && elements.every(isNumberElement) && elements.some((node) => passesNaN(ascent, node));
  if (!isProved || ![...step.holes.keys()].every((hole) => passesNaN(ascent, hole))) return undefined;

  const i = counter.variable.name;
  const last = names.take("last", "back");
  const isDone = `${i} ${operator} ${draft.operand(base.test.right, Precedence.Additive)}`;
  const declaration = declare(ascent, [i, last], isDone, [`${i} + 1`, `${last} - 1`, codeAt(ascent, step.leaf, last)]);
  const seed = `Number.isInteger(${i}) ? ${codeAt(ascent, base.exit, plus(bound.length, -bound.less))} : NaN`;
  const entry = draft.returning(helper.name + draft.list([i, plus(bound.length, -bound.less - 1), seed]));
  const note = "// Works from the last element back, as the recursion did. A fractional index finds no element.";
  // A base value that is the index itself would turn -0 into 0.
  const keepsBase = operator === ">=" || !counterUsesIn(ascent, base.exit).map(parentOf).every(isNumberElement);
  return place(ascent, [note, declaration, entry], keepsBase);
}

const EARLIER = ["current", "previous", "earlier", "earliest"] as const;

export function countUp(recursion: Recursion, steps: readonly Step[]): Edit | undefined {
  const { file, routine } = recursion;
  const [step, second] = steps;
  const declared = declaredResult(file, routine.node);
  const kind = declared && kindOfType(file, { node: declared });
  const counter = step && !second && kind && kind !== "array" ? counterOf(recursion, step) : undefined;
  if (!step || !counter) return undefined;
  const offsets = [...counter.offsets.values()];
  const descent = descentOf(file, counter);
  const ascends = counter.kind === "number" && offsets.length === 1 && offsets[0] === 1;
  const helper = descent || ascends ? Helper.for(recursion, "From") : undefined;
  if (!helper || helper instanceof Obstacle) return undefined;
  const order = descent?.whole.exits.length ?? 1;
  const wishes = order === 1 ? [vocabularyFor(step.leaf, kind).result] : EARLIER.slice(0, order);
  const ascent = { recursion, helper, step, counter, accumulators: wishes.map((wish) => helper.names.take(wish)) };
  // With a literal in the counter's place, a comparison is a compile error, and a placeholder is pointless.
  const needsVariable = ({ parent }: Node): boolean =>
    parent?.type === AST.TemplateLiteral || (parent?.type === AST.BinaryExpression && /^[=!]=/.test(parent.operator));
  if (descent?.whole.exits.some((exit) => counterUsesIn(ascent, exit).some(needsVariable))) return undefined;
  return descent ? countUpFromBase(ascent, descent) : countBackFromEnd(ascent);
}
