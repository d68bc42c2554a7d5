// Writes the loop for a plan.
import { textOf } from "../../../analysis/file.ts";
import { isEmptyReturn, isProcedure, returnsIn } from "../../../analysis/flow/returns.ts";
import { AST, contains, type FunctionNode, type Node } from "../../../analysis/syntax/ast.ts";
import { operandsOf, statementsAfter, statementsOf } from "../../../analysis/syntax/parts.ts";
import { admitsUndefined } from "../../../analysis/typescript/inference.ts";
import { isRelational, neverEndsOnNaN } from "../../../analysis/values/ordering.ts";
import type { Parameter } from "../../../analysis/values/parameters.ts";
import type { Edit } from "../../outcome.ts";
import { conditionFor, negated, negatesWell } from "../../text/conditions.ts";
import { Draft } from "../../text/draft.ts";
import { isComment } from "../../text/layout.ts";
import { Names } from "../../text/names.ts";
import { Precedence, precedenceOf } from "../../text/precedence.ts";
import { regionAfter, span } from "../../text/spans.ts";
import type { Evaluation } from "./assignments.ts";
import { updateOf } from "./jump.ts";
import { Levels } from "./levels.ts";
import { renameHidingLocals, renewVars } from "./locals.ts";
import type { LoopPlan } from "./loop.ts";
import {
  headAndRestOf,
  isMatch,
  lineCountOf,
  needsNoCopies,
  ownLoopOf,
  partOf,
  peelOf,
  secondShapeOf,
  sharesVariables,
  steppedParameters,
  whileShapeOf,
  type Part,
} from "./shape.ts";
import { copiesFor, slotsFor } from "./variables.ts";

/** What a rewrite adds to the plain loop: accumulators, or what a second loop needs. */
export interface Additions {
  readonly before: readonly string[];
  /** What a jump does ahead of the call's arguments. */
  atJump(node: Node): Evaluation[];
  beforeCut?(node: Node): string[];
  /** With one, an exit leaves the loop and not the function. */
  readonly sequel?: Sequel;
}

interface Sequel {
  /** The statements that keep an exit's value for after the loop, and those that they need in front of it. */
  keep(code: string | undefined): string[];
  declarations(): string[];
  /** What follows the loop, given the value of its only exit, or else with the one that was kept. */
  finish(exit?: { code: string | undefined }): string[];
}

interface Header {
  /** A loop with no test ends by a `break`. */
  readonly test?: Node;
  readonly condition?: string;
  /** What repeats: statements, or what is left of an expression. */
  readonly repeated: Node | Part;
  readonly after: () => string[];
}

function isAmong(neighbours: readonly Node[], node: Node): boolean {
  const [first, last] = [neighbours[0], neighbours.at(-1)];
  return first !== undefined && last !== undefined && contains(span(first.range[0], last.range[1]), node);
}

const MAX_OTHER_EXITS = 2;
const MAX_LINES = 12;

export class LoopWriter {
  readonly draft: Draft;
  readonly names: Names;
  readonly #plan: LoopPlan;
  readonly #fn: FunctionNode;

  constructor(plan: LoopPlan) {
    const { file, routine } = plan.recursion;
    this.#plan = plan;
    this.#fn = routine.node;
    this.draft = new Draft(file, routine.node);
    this.names = new Names(file, routine.node);
  }

  /** The condition under which a level goes on, if it can be written plainly. */
  #condition(test: Node, repeatsIf: boolean, repeated: readonly Node[], hasOtherExit: boolean): string | undefined {
    const { recursion, isExact } = this.#plan;
    if (repeatsIf) return conditionFor(this.draft, test);
    if (negatesWell(recursion.file, test)) return negated(this.draft, test);
    const mayTurnRound = !isExact && !hasOtherExit && isRelational(test) && neverEndsOnNaN(recursion, test, repeated);
    return mayTurnRound ? negated(this.draft, test, true) : undefined;
  }

  #header(whole: Part, levels: Levels): Header | undefined {
    const { exits, recursion, jumps, hasSequel } = this.#plan;
    const { file } = recursion;
    const [only = this.#fn.body, second] = whole.statements;
    const fork = second ? undefined : levels.forkOf(only);
    const shape = fork ? undefined : whileShapeOf(this.#plan, whole);
    const test = fork?.test ?? shape?.test;
    const repeated = fork ? [fork.rest] : (shape?.repeated.statements ?? []);
    const after = fork
      ? exits.filter((exit) => !contains(exit, fork.rest) && !contains(fork.rest, exit))
      : (shape?.after.statements ?? []);
    const fallsOff = shape !== undefined && jumps.paths(file).throughAll(repeated).normal;
    const otherExits = exits.filter((exit) => isAmong(repeated, exit));
    const hasOtherExit = fallsOff || otherExits.length > 0;
    // One exit among many reads better where it stands than far below the rest.
    const isLong = otherExits.length > MAX_OTHER_EXITS || lineCountOf(repeated) > MAX_LINES;
    const leavesNothing =
      after.length > 0 && after.every((node) => node.type === AST.ReturnStatement && !node.argument);
    if (isLong && otherExits.length > 0 && !leavesNothing) return undefined;
    const repeatsIf = shape?.repeatsIf ?? fork?.leavesIf === "falsy";
    if (test && hasOtherExit && !repeatsIf && isMatch(test)) return undefined;
    // A `break` would run into an exit that was moved behind the loop.
    const breaks = hasSequel ? hasOtherExit : fallsOff && !admitsUndefined(file, this.#fn);
    const returns = returnsIn(this.#fn, file).filter((exit) => isAmong(after, exit));
    const endsPlainly = !hasSequel || returns.every((node) => node === after.at(-1));
    const doesNothing = isProcedure(this.#fn, file) && after.every((node) => isEmptyReturn(file, node));
    if (!test || !endsPlainly || (breaks && !doesNothing) || !needsNoCopies(this.#plan, [test, ...after]))
      return undefined;
    const condition =
      fork?.leavesIf === "present"
        ? `${this.draft.text(test)} == null`
        : this.#condition(test, repeatsIf, repeated, hasOtherExit);
    if (condition === undefined) return undefined;
    if (fork) return { test, condition, repeated: fork.rest, after: () => levels.afterLoop(fork.exit) };
    return shape && { test, condition, repeated: shape.repeated, after: () => levels.afterLoop(shape.after) };
  }

  #doubleHeader(whole: Part, levels: Levels): Header | undefined {
    const { draft } = this;
    const plan = this.#plan;
    const first = plan.hasSequel || !sharesVariables(plan) ? undefined : whileShapeOf(plan, whole);
    const second = first && secondShapeOf(plan, first);
    if (!second || !needsNoCopies(plan, first.after.statements)) return undefined;
    const conditions = [first, second].map(({ test, repeatsIf }) => {
      if (repeatsIf) return draft.operand(test, Precedence.And);
      // The opposite of `a && b` would need parentheses, and that of `!(a || b)` too.
      const isTight = operandsOf(test, "||").every(
        (part) => precedenceOf(part.type === AST.UnaryExpression ? part.argument : part) >= Precedence.Equality,
      );
      return isTight && negatesWell(draft.file, test) ? negated(draft, test) : undefined;
    });
    const condition = conditions.join(" && ");
    return conditions.includes(undefined) || !draft.fits(`while (${condition}) {`)
      ? undefined
      : { test: first.test, condition, repeated: second.repeated, after: () => levels.afterLoop(first.after) };
  }

  #peeledHeader(whole: Part, levels: Levels): Header | undefined {
    const { draft } = this;
    const peel = peelOf(this.#plan, whole.statements[0]);
    if (!peel || !needsNoCopies(this.#plan, whole.statements)) return undefined;
    const { subject, cases, labels, jump } = peel;
    return {
      test: subject,
      condition: labels
        .map((label) => `${draft.operand(subject, Precedence.Relational)} === ${draft.text(label)}`)
        .join(" || "),
      repeated: partOf(jump),
      after() {
        draft.removeCases(cases);
        return levels.afterLoop(whole);
      },
    };
  }

  #earlyEnd(whole: Part, levels: Levels): Header | undefined {
    const split = headAndRestOf(this.#plan, whole);
    if (!split || !sharesVariables(this.#plan) || !needsNoCopies(this.#plan, split.after.statements)) return undefined;
    levels.endsByBreak = true;
    return { repeated: split.repeated, after: () => levels.afterLoop(split.after) };
  }

  /** `add` is called once the variables have their names, and may edit the text. */
  write(add?: () => Additions): Edit {
    const { draft, names } = this;
    const plan = this.#plan;
    const fn = this.#fn;
    const statements = statementsOf(fn).filter((node) => !plan.onTop.includes(node) && !plan.moved.includes(node));
    const whole = { statements, region: regionAfter(draft.file, fn, plan.onTop) };

    renameHidingLocals(draft, names, plan);
    const slots = slotsFor(draft, names, plan);
    const levels = new Levels(draft, names, plan, slots);
    const own = add ? undefined : ownLoopOf(plan);
    if (own) {
      levels.jumpIn(own);
      draft.replaceBodyAfter(
        fn,
        [],
        [...slots.beforeLoop, ...draft.lines(statementsOf(fn), regionAfter(draft.file, fn, []))],
      );
      return draft.toEdit(fn);
    }
    const header =
      this.#doubleHeader(whole, levels) ??
      this.#header(whole, levels) ??
      this.#peeledHeader(whole, levels) ??
      this.#earlyEnd(whole, levels);
    const condition = header?.condition;
    const hasRoom = condition === undefined ? !header : draft.fits(`for (; ${condition}; next) {`);
    const stepped = hasRoom ? steppedParameters(plan, header?.test, statements[0]) : new Map<Parameter, Node>();
    const steps = [...slots.ofParameter].flatMap(([parameter, { target }]) => {
      const step = stepped.get(parameter);
      return step ? [updateOf(draft, target, parameter.variable, step) ?? `${target} = ${draft.operand(step)}`] : [];
    });
    const repeated = header?.repeated ?? (fn.body.type === AST.BlockStatement ? whole : fn.body);
    const copies = copiesFor(draft, names, plan, slots, "region" in repeated ? repeated.region : repeated);
    const vars = renewVars(draft, plan);
    const additions = add?.();
    const body = [...copies, ...vars, ...levels.lines(repeated, new Set(stepped.keys()), additions)];

    const label = levels.label === undefined ? "" : `${levels.label}: `;
    const isIdle = body.every(isComment);
    const isWhile = condition !== undefined && (steps.length === 0 || isIdle);
    const head = isWhile
      ? `while (${condition})`
      : `for (;${condition === undefined ? "" : ` ${condition}`};${steps.length > 0 ? ` ${steps.join(", ")}` : ""})`;
    const filling = isWhile && steps.length > 0 ? steps : ["continue"];
    const loop = draft.headed(label + head, isIdle ? [...body, ...filling.map((code) => draft.statement(code))] : body);
    const after = header?.after() ?? additions?.sequel?.finish() ?? [];
    const declarations = header ? [] : (additions?.sequel?.declarations() ?? []);
    // What stays below the loop keeps the blank line above it.
    const lastJump = statements.findLast((node) => plan.jumps.within(node));
    const [next] = lastJump ? statementsAfter(lastJump) : [];
    const gap = header && lastJump && next ? textOf(draft.file, span(lastJump.range[1], next.range[0])) : "";
    const isSpaced = /\n\s*\n/.test(gap);
    const rest = after.map((line, index) => (isSpaced && index === 0 ? `\n${line}` : line));
    const lines = [...(additions?.before ?? []), ...slots.beforeLoop, ...declarations, loop, ...rest];
    draft.replaceBodyAfter(fn, plan.onTop, lines);
    return draft.toEdit(fn);
  }
}
