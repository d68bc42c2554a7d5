// Writes what the loop does for one level: the function's own statements, with jumps for its calls.
import type { TSESTree } from "@typescript-eslint/utils";
import { flowOf, type Paths } from "../../../analysis/flow/paths.ts";
import { isEmptyReturn, isProcedure, resultValue, returnsIn } from "../../../analysis/flow/returns.ts";
import {
  AST,
  closest,
  contains,
  isLoop,
  parentOf,
  statementsIn,
  type FunctionNode,
  type Node,
} from "../../../analysis/syntax/ast.ts";
import { findAll, nodesOfType } from "../../../analysis/syntax/walk.ts";
import { admitsUndefined } from "../../../analysis/typescript/inference.ts";
import type { Parameter } from "../../../analysis/values/parameters.ts";
import { negated, negatesWell } from "../../text/conditions.ts";
import type { Draft } from "../../text/draft.ts";
import type { Names } from "../../text/names.ts";
import { span, type Span } from "../../text/spans.ts";
import { Branches, type Fork } from "../branches.ts";
import { choiceOf } from "./assignments.ts";
import { Jump } from "./jump.ts";
import type { LoopPlan } from "./loop.ts";
import { partOf, type Part } from "./shape.ts";
import type { Slots } from "./variables.ts";
import type { Additions } from "./writer.ts";

const isActive = ({ type }: Node): boolean => type !== AST.FunctionDeclaration && type !== AST.EmptyStatement;

/** Whether nothing of a loop's body follows the statement. */
function endsBody(statement: Node, body: Node): boolean {
  const passesOn = (node: Node): boolean =>
    node.parent?.type === AST.IfStatement ||
    (node.parent?.type === AST.BlockStatement && node.parent.body.at(-1) === node);
  while (statement !== body && passesOn(statement)) statement = parentOf(statement);
  return statement === body;
}

export class Levels {
  /** The loop's label, once a jump from inside another loop has needed one. */
  label: string | undefined;
  /** Whether the loop holds only the first statements of the body, so that their end leads on to the rest. */
  endsByBreak = false;
  readonly #draft: Draft;
  readonly #plan: LoopPlan;
  readonly #fn: FunctionNode;
  readonly #paths: Paths;
  readonly #branches: Branches;
  readonly #gone: ReadonlySet<Node>;
  #additions: Additions | undefined;
  #stepped: ReadonlySet<Parameter> = new Set();
  /** The statement being rewritten; none behind the loop. */
  #statement: Node | undefined;

  constructor(draft: Draft, names: Names, plan: LoopPlan, slots: Slots) {
    const { recursion, jumps } = plan;
    this.#draft = draft;
    this.#plan = plan;
    this.#fn = recursion.routine.node;
    this.#paths = jumps.paths(draft.file);
    this.#gone = new Set([...jumps.deadEnds(draft.file), ...plan.moved]);
    this.#branches = new Branches(draft, names, jumps, {
      exit: (code) => this.#exit(code),
      choice: (node, isLast) => {
        const line = this.#additions || this.#stepped.size > 0 ? undefined : choiceOf(draft, plan, slots, node);
        return line === undefined ? undefined : isLast ? [line] : [line, this.#leave("continue", isLoop)];
      },
      beforeCut: (node) => this.#additions?.beforeCut?.(node) ?? [],
      jump: (node, call, isLast) => {
        const first = this.#additions?.atJump(node) ?? [];
        const giveUp = (): string[] => this.#exit(this.#nothing());
        const lines = names.inBlock(() =>
          new Jump(draft, names, recursion, slots).lines(call, first, this.#stepped, giveUp),
        );
        return isLast ? lines : [...lines, this.#leave("continue", isLoop)];
      },
    });
  }

  /** The first test of a statement that is all that a level does. */
  forkOf(statement: Node): Fork | undefined {
    const value = this.#branches.returnedBy(statement);
    return value && this.#branches.forkOf(value);
  }

  #leave(keyword: string, isCaptor: (node: Node) => boolean): string {
    const from = this.#statement ?? this.#fn.body;
    if (closest(from, (node) => isCaptor(node) || node === this.#fn) === this.#fn)
      return this.#draft.statement(keyword);
    const taken = nodesOfType(this.#draft.file, this.#fn, AST.LabeledStatement).map(({ label }) => label.name);
    for (let number = 1; this.label === undefined || taken.includes(this.label); number++)
      this.label = number === 1 ? "outer" : `outer${String(number)}`;
    return this.#draft.statement(`${keyword} ${this.label}`);
  }

  /** `undefined` as a result, spelt out where the function has other results. */
  #nothing(): string | undefined {
    return isProcedure(this.#fn, this.#draft.file) ? undefined : "undefined";
  }

  #exit(code: string | undefined): string[] {
    const sequel = this.#additions?.sequel;
    if (!sequel) return [this.#draft.returning(code)];
    if (!this.#statement) return sequel.finish({ code });
    return [...sequel.keep(code), this.#leave("break", (node) => isLoop(node) || node.type === AST.SwitchStatement)];
  }

  /** Where the body ran off its end. TypeScript may know that it cannot, as after an exhaustive `switch`. */
  #exitAtEnd(): string[] {
    this.#statement = this.#fn.body;
    const { file } = this.#draft;
    if (this.endsByBreak) return [this.#draft.statement("break")];
    const empties = returnsIn(this.#fn, file).filter((node) => isEmptyReturn(file, node));
    const isBare = empties.length > 0 ? !empties[0]?.argument : !file.declaresTypes;
    if (this.#plan.hasSequel || isBare) return this.#exit(undefined);
    return admitsUndefined(file, this.#fn) ? this.#exit(this.#nothing()) : [this.#draft.statement("break")];
  }

  #exitAt(statement: Node): string[] {
    const value = isEmptyReturn(this.#draft.file, statement) ? undefined : resultValue(statement);
    return this.#exit(value && this.#draft.operand(value));
  }

  /** Rewrites the jumps and exits below a node, after which the level has more to do. */
  #rewriteIn(node: Node): void {
    const { jumps, hasSequel } = this.#plan;
    const exits = hasSequel
      ? returnsIn(this.#fn, this.#draft.file).filter((exit) => !jumps.within(exit) && !this.#plan.isMoved(exit))
      : [];
    for (const statement of [...jumps.statements(), ...exits]) {
      if (!contains(node, statement) || this.#gone.has(statement)) continue;
      this.#statement = statement;
      this.#draft.replaceStatement(
        statement,
        jumps.within(statement) ? this.#branches.statement(statement, false) : this.#exitAt(statement),
      );
    }
  }

  /** An `if` that ends the level. A branch that only leaves becomes a guard, if its test reads well that way round. */
  #lastIf({ test, consequent }: TSESTree.IfStatement, second: string[], secondLeaves: boolean): string[] {
    const draft = this.#draft;
    const part = partOf(consequent);
    const first = this.#last(part);
    const declares = part.statements.some(({ type }) => type.endsWith("Declaration"));
    if (!negatesWell(draft.file, test))
      return this.#branches.either(
        test,
        first.length === 0 && second.length > 0 ? [draft.statement("continue")] : first,
        second,
      );
    const needsNot =
      findAll(draft.file, test, (node) => node.type === AST.BinaryExpression && node.operator.startsWith("in")).length >
      0;
    return secondLeaves && !declares && !needsNot && this.#plan.jumps.calls.size === 1
      ? [draft.when(negated(draft, test), second), ...first]
      : this.#branches.either(test, first, second);
  }

  /** How many branches of an `if` would each need an exit of their own, where one below it serves for all. */
  #openEnds(statement: TSESTree.IfStatement): number {
    const ends: (Node | null | undefined)[] = [statement];
    let count = 0;
    for (const end of ends) {
      if (end?.type === AST.BlockStatement && this.#plan.jumps.within(end)) ends.push(end.body.at(-1));
      else if (end?.type === AST.IfStatement && this.#plan.jumps.within(end)) ends.push(end.consequent, end.alternate);
      else if (!end || this.#paths.through(end).normal) count++;
    }
    return count;
  }

  /** The `if` statements in front of the last one that each end in a jump, so that what follows is their `else`. */
  #chainBefore(active: readonly Node[], region: Span): TSESTree.IfStatement[] {
    const { jumps } = this.#plan;
    const final = active.at(-1);
    const chain: TSESTree.IfStatement[] = [];
    if (!final || !(final.type === AST.ReturnStatement || (jumps.within(final) && this.#branches.returnedBy(final))))
      return chain;
    for (const node of active.slice(0, -1).reverse()) {
      if (node.type !== AST.IfStatement || node.alternate || !jumps.within(node.consequent) || jumps.cuts.has(node))
        break;
      if (
        this.#paths.through(node.consequent).normal ||
        this.#draft.commentsIn(span(node.range[1], region.range[1])).length > 0
      )
        break;
      chain.push(node);
    }
    return chain;
  }

  /**
   * Statements after which the level is over: a jump among them needs no `continue`, and their end is an exit.
   * @bounded rewrites decline deeply nested functions
   */
  #last({ statements, region }: Part): string[] {
    const draft = this.#draft;
    const { jumps } = this.#plan;
    const active = statements.filter((node) => isActive(node) && !this.#gone.has(node));
    const chain = this.#chainBefore(active, region);
    const last = active.at(-1);
    for (const node of active.slice(0, -1 - chain.length)) this.#rewriteIn(node);
    let lines: string[] | undefined;
    this.#statement = last;
    if (last?.type === AST.IfStatement && jumps.within(last) && !jumps.cuts.has(last) && this.#openEnds(last) < 2)
      lines = this.#lastIf(
        last,
        last.alternate ? this.#last(partOf(last.alternate)) : this.#exitAtEnd(),
        !last.alternate,
      );
    else if (last && jumps.within(last) && this.#branches.returnedBy(last))
      lines = this.#branches.statement(last, true);
    else if (last?.type === AST.BlockStatement && jumps.within(last)) lines = [draft.block(this.#last(partOf(last)))];
    else if (
      last?.type === AST.TryStatement &&
      last.handler &&
      !last.finalizer &&
      !this.#paths.through(last.block).normal
    ) {
      this.#rewriteIn(last.block);
      const handling = this.#last(partOf(last.handler.body));
      draft.replace(last.handler.body, draft.block(handling.length > 0 ? handling : [draft.statement("continue")]));
      return draft.lines(statements, region);
    } else if (last) this.#rewriteIn(last);
    let previous = last;
    for (const node of chain) {
      if (!previous) break;
      lines = this.#lastIf(node, lines ? draft.withComments(previous, lines) : [draft.text(previous)], !lines);
      draft.replace(previous, "");
      previous = node;
    }
    if (previous && lines) draft.replace(previous, draft.joined(draft.withComments(previous, lines)));
    const fallsOff = !lines && this.#paths.throughAll(active).normal;
    return [...draft.lines(statements, region), ...(fallsOff ? this.#exitAtEnd() : [])];
  }

  /** Rewrites the calls in a loop of the function's own, which takes the place of a new one. */
  jumpIn({ body }: TSESTree.WhileStatement): void {
    for (const node of this.#gone) this.#draft.remove(node);
    for (const statement of this.#plan.jumps.statements()) {
      const isJump = this.#plan.jumps.calls.has(this.#branches.returnedBy(statement) ?? body);
      const lines = this.#branches.statement(statement, isJump && endsBody(statement, body));
      const isAlone = statementsIn(parentOf(statement))?.[1] === undefined;
      if (lines.length > 0 || isAlone)
        this.#draft.replaceStatement(statement, lines.length > 0 ? lines : [this.#draft.statement("continue")]);
      else if (this.#draft.commentsIn(statement).length > 0) this.#draft.replaceStatement(statement, []);
      else this.#draft.remove(statement);
    }
  }

  /** The body of the loop. Its header passes the parameters in `stepped`. */
  lines(repeated: Node | Part, stepped: ReadonlySet<Parameter>, additions: Additions | undefined): string[] {
    this.#additions = additions;
    this.#stepped = stepped;
    this.#statement = this.#fn.body;
    for (const node of this.#gone) this.#draft.remove(node);
    return "region" in repeated ? this.#last(repeated) : this.#branches.value(repeated, true);
  }

  /** What follows the last level, where the header has taken its test. */
  afterLoop(after: Part | (() => string[])): string[] {
    const draft = this.#draft;
    this.#statement = undefined;
    if (typeof after === "function") return after();
    const { statements, region } = after;
    const last = statements.at(-1);
    const { hasSequel } = this.#plan;
    if (last?.type === AST.ReturnStatement && (hasSequel || !last.argument))
      draft.replace(last, hasSequel ? draft.joined(this.#exitAt(last)) : "");
    const fallsOff = hasSequel && flowOf(draft.file).throughAll(statements).normal;
    return [...draft.lines(statements, region), ...(fallsOff ? this.#exit(undefined) : [])];
  }
}
