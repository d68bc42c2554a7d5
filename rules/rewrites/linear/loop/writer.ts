import type { TSESTree } from "@typescript-eslint/utils";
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
import type { Call } from "../../../analysis/recursion/calls.ts";
import { flowOf, pathsAround, type Paths } from "../../../analysis/flow/paths.ts";
import type { Recursion } from "../../../analysis/recursion/recursion.ts";
import { statementOf, isEmptyReturn, resultValue, returnsIn } from "../../../analysis/flow/returns.ts";
import { nodesOfType } from "../../../analysis/syntax/walk.ts";
import { Branches } from "../branches.ts";
import { negated } from "../../text/conditions.ts";
import { Draft } from "../../text/draft.ts";
import { asIdentifier, Names } from "../../text/names.ts";
import { admitsUndefined, annotated, resultType } from "../../text/signature.ts";
import { removeDeadJumps, Sites } from "../sites.ts";
import { span, statementsOf } from "../../text/spans.ts";
import type { Entry } from "./entry.ts";
import { jumpLines } from "./jump.ts";
import { whileShapeOf, type Part } from "./shape.ts";
import type { Slots } from "./slots.ts";

const lastActive = (statements: readonly Node[]): Node | undefined =>
  statements.findLast(({ type }) => type !== AST.FunctionDeclaration && type !== AST.EmptyStatement);

/** A long condition that can only be negated as a whole is easier to follow as it was, in an `if`. */
const readsWell = (test: string | undefined): test is string =>
  test !== undefined && !/^!\([^]*(&&|\|\||\n)/.test(test);

/** Writes the loop, once its variables are settled. */
export class LoopWriter {
  readonly #draft: Draft;
  readonly #recursion: Recursion;
  readonly #fn: FunctionNode;
  readonly #sites: Sites;
  readonly #paths: Paths;
  readonly #slots: Slots;
  readonly #entry: Entry | undefined;
  readonly #exits: readonly Node[];
  readonly #branches: Branches;
  readonly #label: string;
  #usesLabel = false;
  /** The statement being rewritten. */
  #host: Node;
  #isAfterLoop = false;

  constructor(
    draft: Draft,
    names: Names,
    recursion: Recursion,
    calls: readonly Call[],
    slots: Slots,
    entry: Entry | undefined,
    exits: readonly Node[],
  ) {
    const { file, routine } = recursion;
    this.#draft = draft;
    this.#recursion = recursion;
    this.#fn = this.#host = routine.node;
    this.#sites = new Sites(calls.map(({ node }) => node));
    this.#paths = pathsAround(file, jumpsOf(calls));
    this.#slots = slots;
    this.#entry = entry;
    this.#exits = exits;
    const labels = nodesOfType(file, entry?.caller ?? routine.node, AST.LabeledStatement);
    const wishes = [entry ? "descent" : asIdentifier(routine.name), "round", `round${String(labels.length + 2)}`];
    this.#label =
      wishes.find((name) => Names.isAllowed(name) && labels.every(({ label }) => label.name !== name)) ?? "rounds";
    const byNode = new Map(calls.map((call) => [call.node, call]));
    this.#branches = new Branches(draft, names, this.#sites, {
      exit: (code) => this.#exit(code),
      site: (node, isLast) => {
        const call = byNode.get(node);
        const lines = call ? jumpLines(draft, names, recursion, slots, call, () => this.#exit(this.#nothing())) : [];
        // With nothing to assign, `continue` is all that keeps a branch from being empty.
        return isLast && lines.length > 0 ? lines : [...lines, this.#jump("continue", isLoop)];
      },
    });
  }

  #jump(keyword: string, isCaptor: (node: Node) => boolean): string {
    const isInside =
      this.#host !== this.#fn && closest(this.#host, (node) => isCaptor(node) || node === this.#fn) !== this.#fn;
    this.#usesLabel ||= isInside;
    return this.#draft.statement(isInside ? `${keyword} ${this.#label}` : keyword);
  }

  /** `undefined` as a result, spelt out where the function has other results. */
  #nothing(): string | undefined {
    const { file } = this.#recursion;
    return this.#exits.some((exit) => exit !== this.#fn.body && !isEmptyReturn(file, exit)) ? "undefined" : undefined;
  }

  #exit(code: string | undefined): string[] {
    const draft = this.#draft;
    const { result, sharedResult } = this.#entry ?? {};
    if (result === undefined) return [draft.returning(code)];
    const store = `${this.#isAfterLoop ? `const ${this.#declaredResult(result, code)}` : result} = ${code ?? "undefined"}`;
    const lines = sharedResult ? [] : [draft.statement(store)];
    return this.#isAfterLoop
      ? lines
      : [...lines, this.#jump("break", (node) => isLoop(node) || node.type === AST.SwitchStatement)];
  }

  #declaredResult(name: string, code?: string): string {
    const type = resultType(this.#recursion.file, this.#fn);
    return annotated(
      name,
      typeof type !== "string" ||
        (/^(-?\d+n?|"[^"]*"|'[^']*')$/.test(code ?? "") && /^(number|string|bigint)$/.test(type))
        ? undefined
        : type,
    );
  }

  /** Rewrites the statements that jump, and gives the lines of a round. */
  #round({ statements, region }: Part): string[] {
    const draft = this.#draft;
    const hosts = this.#sites.hosts();
    const dead = removeDeadJumps(draft, hosts, this.#paths);
    const last = lastActive(statements.filter((node) => !dead.has(node)));
    const fallsOff = this.#paths.throughAll(statements).normal;
    const openIf = fallsOff && last ? this.#openIf(last) : undefined;
    let lastBranch: string[] | undefined;
    for (const host of hosts) {
      this.#host = host;
      const isLast = (!fallsOff || openIf !== undefined) && last !== undefined && endsWith(last, host, dead);
      const lines = this.#branches.host(host, isLast);
      const isIdle = isLast && lines.at(-1) === draft.statement("continue");
      const needed = isIdle && lines.length > 1 ? lines.slice(0, -1) : lines;
      if (host === openIf?.consequent) lastBranch = needed;
      else if (isIdle && lines.length === 1 && host === last && statements.length > 1) draft.remove(host);
      else draft.replaceStatement(host, needed);
    }
    for (const node of this.#entry?.result === undefined ? [] : returnsIn(this.#fn, draft.file)) {
      this.#host = node;
      if (contains(region, node) && !this.#sites.within(node) && !dead.has(node))
        draft.replaceStatement(node, this.#exitAt(node));
    }
    this.#host = this.#fn;
    if (!fallsOff) return draft.lines(statements, region);
    const exit = this.#exitAtEnd();
    if (!openIf) return [...draft.lines(statements, region), ...exit];
    const branch = lastBranch
      ? draft.withComments(span(openIf.test.range[1], openIf.range[1]), lastBranch)
      : draft.contents(openIf.consequent);
    draft.replace(openIf, draft.either(draft.text(openIf.test), branch, exit));
    return draft.lines(statements, region);
  }

  /** Where the body ran off its end. TypeScript may know that it cannot, as after an exhaustive `switch`. */
  #exitAtEnd(): string[] {
    if (admitsUndefined(this.#draft.file, this.#fn)) return this.#exit(this.#nothing());
    return this.#entry ? this.#exit("undefined as never") : [this.#draft.statement("break")];
  }

  #exitAt(statement: Node): string[] {
    const value = resultValue(statement);
    return this.#exit(value && this.#draft.operand(value));
  }

  /** The last `if` of a ladder that lacks only an `else` to have a jump or an exit on every path. */
  #openIf(statement: Node): TSESTree.IfStatement | undefined {
    let link = statement;
    while (link.type === AST.IfStatement && !this.#paths.through(link.consequent).normal) {
      const { consequent, alternate } = link;
      if (!alternate)
        return consequent.type === AST.BlockStatement || this.#sites.hosts().includes(consequent) ? link : undefined;
      link = alternate;
    }
    return undefined;
  }

  #after({ statements, region }: Part): string[] {
    const draft = this.#draft;
    const last = statements.at(-1);
    this.#isAfterLoop = true;
    if (last?.type === AST.ReturnStatement && this.#entry?.result !== undefined)
      draft.replace(last, this.#exitAt(last).join("\n"));
    else if (last?.type === AST.ReturnStatement && !last.argument && !this.#entry) draft.replace(last, "");
    const fallsOff = this.#entry && flowOf(draft.file).throughAll(statements).normal;
    return [...draft.lines(statements, region), ...(fallsOff ? this.#exitAtEnd() : [])];
  }

  #loop(head: string, round: readonly string[]): string[] {
    const draft = this.#draft;
    const { result, sharedResult } = this.#entry ?? {};
    const declaresResult = result !== undefined && !sharedResult && !this.#isAfterLoop;
    return [
      ...this.#slots.beforeLoop,
      ...(declaresResult ? [draft.statement(`let ${this.#declaredResult(result)}`)] : []),
      `${this.#usesLabel ? `${this.#label}: ` : ""}${head} ${draft.block(round)}`,
    ];
  }

  /** A body that is one `return`, or an expression. */
  #fromExpression(host: Node, value: Node, eachRound: readonly string[], mayHoistExit: boolean): string[] {
    const draft = this.#draft;
    const first = mayHoistExit ? this.#branches.guardOf(value) : undefined;
    const guard = readsWell(first?.stay) ? first : undefined;
    const round = [...eachRound, ...this.#branches.value(guard?.rest ?? value, true)];
    if (!guard) return this.#loop("for (;;)", draft.withComments(host, round));
    this.#isAfterLoop = true;
    return [...this.#loop(`while (${guard.stay})`, round), ...guard.exit()];
  }

  lines(eachRound: readonly string[]): string[] {
    const draft = this.#draft;
    const fn = this.#fn;
    const statements = statementsOf(fn);
    // A `break` would run into an exit that was moved behind the loop.
    const mayHoistExit = eachRound.length === 0 && (this.#entry?.result === undefined || this.#exits.length === 1);
    const [only = fn.body, second] = statements;
    const value = second ? undefined : resultValue(only);
    if (value) return this.#fromExpression(only, value, eachRound, mayHoistExit);

    const endsByBreak = this.#exits.includes(fn.body) && !admitsUndefined(draft.file, fn);
    const shape = mayHoistExit && !endsByBreak ? whileShapeOf(this.#recursion, this.#sites, this.#paths) : undefined;
    const [exit = fn.body] = this.#exits;
    const isExitLast =
      shape &&
      (this.#entry?.result === undefined ||
        ((shape.after.statements.at(-1) ?? fn.body) === statementOf(exit) &&
          !this.#paths.throughAll(shape.round.statements).normal));
    const test = shape && (shape.repeatsIf ? draft.text(shape.test) : negated(draft, shape.test));
    if (!shape || !isExitLast || !readsWell(test)) {
      return this.#loop("for (;;)", [...eachRound, ...this.#round({ statements, region: fn.body })]);
    }
    const round = this.#round(shape.round);
    const after = this.#after(shape.after);
    return [...this.#loop(`while (${test})`, round), ...after];
  }
}

/** Whether nothing in `statement` runs after `host`. */
function endsWith(statement: Node, host: Node, dead: ReadonlySet<Node>): boolean {
  for (let node = host; node !== statement; node = parentOf(node)) {
    const parent = parentOf(node);
    const isLastOfBlock =
      parent.type === AST.BlockStatement &&
      lastActive(statementsIn(parent)?.filter((item) => !dead.has(item)) ?? []) === node;
    const isHandler = parent.type === AST.CatchClause || (parent.type === AST.TryStatement && node === parent.handler);
    if (!contains(statement, parent) || !(isLastOfBlock || isHandler || parent.type === AST.IfStatement)) return false;
  }
  return true;
}

/** A call on an optional receiver ends the round either way, by a jump or by an exit. */
export const jumpsOf = (calls: readonly Call[]): Node[] =>
  calls.flatMap(({ node }) => (node.parent?.type === AST.ChainExpression ? [node.parent] : [node]));
