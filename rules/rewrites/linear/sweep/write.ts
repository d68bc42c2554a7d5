// Writes a sweep, as tail calls or as a loop.
import { statementOf } from "../../../analysis/flow/returns.ts";
import { AST, type Node } from "../../../analysis/syntax/ast.ts";
import { statementsOf } from "../../../analysis/syntax/parts.ts";
import { kindOf } from "../../../analysis/values/kinds.ts";
import type { Edit } from "../../outcome.ts";
import { Draft } from "../../text/draft.ts";
import { isComment } from "../../text/layout.ts";
import { Names } from "../../text/names.ts";
import { Precedence } from "../../text/precedence.ts";
import { arrowHead, isKeywordType } from "../../text/signature.ts";
import { endWithComments, regionAfter, span } from "../../text/spans.ts";
import { Branches } from "../branches.ts";
import { Jumps } from "../jumps.ts";
import { accumulatorDeclaration, givesItsType, stepCode, stepInPlace } from "../step-code.ts";
import { helperNames, vocabularyFor } from "../vocabulary.ts";
import type { Sweep } from "./plan.ts";
import { indexCode, rangeOf, type Range } from "./range.ts";

const EARLIER = ["current", "previous", "earlier", "earliest"] as const;

interface Parts {
  readonly draft: Draft;
  readonly range: Range;
  readonly index: string;
  /** The results at the last levels, the latest first. */
  readonly results: readonly [string, ...string[]];
  /** Builds code from the step, at the index or at the one that follows it. */
  atIndex<Code>(isAhead: boolean, build: () => Code): Code;
  step(): string;
}

function partsOf(sweep: Sweep, draft: Draft, names: Names): Parts {
  const { step, course, aliases, distances, kind } = sweep;
  const range = rangeOf(draft, names, sweep);
  const index = names.take("i", "k", "j");
  const [, ...earlier] = EARLIER.slice(0, course.exits.length).map((name) => names.peek(name));
  const { result } = vocabularyFor(step.expression, kind ?? kindOf(draft.file, course.exits[0] ?? step.expression));
  const results = [earlier.length > 0 ? names.take(EARLIER[0]) : names.take(...result), ...earlier] as const;
  return {
    draft,
    range,
    index,
    results,
    atIndex: (isAhead, build) =>
      draft.aside(() => {
        range.place({ code: index, plus: isAhead ? range.direction : 0 });
        for (const [use, value] of aliases) draft.rename(use, draft.operand(value, Precedence.Primary));
        return build();
      }),
    step: () => stepCode(draft, step, (call) => results[(distances.get(call) ?? 1) - 1] ?? results[0]),
  };
}

/** A lone comment is about the start of the range, which comes after the declarations. */
function withSetUp({ setUp }: Range, declarations: readonly string[]): string[] {
  return setUp.every(isComment) ? [...declarations, ...setUp] : [...setUp, ...declarations];
}

function tailLines(sweep: Sweep, parts: Parts, names: Names): string[] {
  const { draft, range, index, results } = parts;
  const { recursion, course, type } = sweep;
  const { direction, suffix, last, hit = last, end } = range;
  const name = names.take(...helperNames(recursion.routine.name, "From"));
  const isPast = end === undefined ? `${index} ${direction > 0 ? ">" : "<"} ${last}` : `${index} >= ${end}`;
  const next = [
    indexCode({ code: index, plus: direction }, suffix),
    parts.atIndex(course.mustHit, () => parts.step()),
    ...results.slice(0, -1),
  ];
  const indexType = type === undefined ? undefined : suffix ? "bigint" : "number";
  const head = arrowHead(
    draft,
    name,
    [{ code: index, type: indexType }, ...results.map((code) => ({ code, type }))],
    type,
  );
  const body = `${course.mustHit ? `${index} === ${hit}` : isPast} ? ${results[0]} : ${name}${draft.list(next)}`;
  const entry = draft.returning(name + draft.list([course.mustHit ? range.base : range.first, ...range.seeds]));
  return [...withSetUp(range, [draft.statement(draft.arrow(head, body, { type: AST.ConditionalExpression }))]), entry];
}

function loopLines({ recursion, step, course, kind, type, failsEarly }: Sweep, parts: Parts, names: Names): string[] {
  const { draft, range, index, results } = parts;
  const { direction, suffix, last, hit = last, end } = range;
  // Where a level fails on input that never hits the base case, the loop has to run into that failure too.
  const isAhead = failsEarly && course.mustHit;
  const goesOn = end === undefined ? `${index} ${direction > 0 ? "<=" : ">="} ${last}` : `${index} < ${end}`;
  const header = `let ${index} = ${isAhead ? range.base : range.first}; ${isAhead ? `${index} !== ${hit}` : goesOn}`;
  const [latest, ...earlier] = results;
  const body = parts.atIndex(isAhead, () => {
    if (earlier.length === 0)
      return [draft.statement(stepInPlace(draft, step, latest, kind) ?? `${latest} = ${parts.step()}`)];
    const next = names.take("next");
    const shifts = results.map((name, at) => draft.statement(`${name} = ${results[at - 1] ?? next}`));
    return [accumulatorDeclaration(draft, "const", next, type, parts.step(), isKeywordType(type)), ...shifts.reverse()];
  });
  const isInferred = (exit: Node | undefined): boolean => exit !== undefined && givesItsType(recursion, exit, type);
  const declarations = range.seeds.map((seed, at) =>
    accumulatorDeclaration(draft, "let", results[at] ?? latest, type, seed, isInferred(course.exits[at])),
  );
  const loop = draft.headed(`for (${header}; ${draft.stepping(index, direction, suffix)})`, body);
  return [...withSetUp(range, declarations), loop, draft.returning(latest)];
}

export function writeSweep(sweep: Sweep, form: "loop" | "tail"): Edit {
  const { recursion, step, course, spareFrom, constants } = sweep;
  const { file, routine } = recursion;
  const { node: fn } = routine;
  const [draft, names] = [new Draft(file, fn), new Names(file, fn)];
  const lines = (form === "tail" ? tailLines : loopLines)(sweep, partsOf(sweep, draft, names), names);
  const statements = statementsOf(fn);
  for (const declaration of new Set([...step.bindings, ...constants.map(({ parent }) => parent)]))
    draft.remove(declaration);

  // A comment about the guard would lose its subject.
  const guardRegion =
    spareFrom && regionAfter(file, fn, statements.slice(0, Math.max(0, statements.indexOf(spareFrom))));
  const isExplained =
    guardRegion &&
    course.kind !== "slicing" &&
    draft.commentsIn(span(guardRegion.range[0], endWithComments(file, spareFrom))).length > 0;
  const statement = statementOf(step.expression);
  const jumps = new Jumps(new Map([[step.expression, recursion.calls[0]]]));
  const lowered = (): string[] =>
    new Branches(draft, names, jumps, { exit: (code) => [draft.returning(code)], jump: () => lines }).statement(
      statement,
      false,
    );
  if (spareFrom && course.isGuardSpare[form] && !isExplained)
    draft.replaceBodyAfter(fn, statements.slice(0, Math.max(0, statements.indexOf(spareFrom))), lines);
  else if (statement === fn.body) draft.replaceBody(fn, lowered());
  else {
    draft.replaceStatement(statement, lowered());
    draft.replaceBodyAfter(fn, [], draft.lines(statements, regionAfter(file, fn, [])));
  }
  return draft.toEdit(fn);
}
