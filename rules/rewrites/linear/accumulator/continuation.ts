// The statements that run after a recursive call, moved into a closure.
import type { TSESTree } from "@typescript-eslint/utils";
import {
  AST,
  contains,
  indexFrom,
  isFunction,
  isLoop,
  isStatement,
  isUsing,
  parentOf,
  statementsIn,
  type Node,
} from "../../../analysis/syntax/ast.ts";
import { kindOf } from "../../../analysis/values/kinds.ts";
import { narrowedUses } from "../../../analysis/typescript/narrowing.ts";
import { flowOf, jumpTarget, type Paths } from "../../../analysis/flow/paths.ts";
import type { Recursion } from "../../../analysis/recursion/recursion.ts";
import { isEmptyReturn, isProcedure, resultValue } from "../../../analysis/flow/returns.ts";
import { isDeclaredIn, localsOf, lookUp, referencesIn } from "../../../analysis/syntax/scope.ts";
import { findAll } from "../../../analysis/syntax/walk.ts";
import type { Helper } from "../helper.ts";
import { Obstacle } from "../../outcome.ts";
import { admitsUndefined, annotated } from "../../text/signature.ts";
import { span, type Span } from "../../text/spans.ts";

/** The rest of one list of statements. */
interface Remainder {
  /** The statement that it follows. */
  readonly start: Node;
  readonly statements: Node[];
  readonly region: Span;
  /** The `break` that ends it. */
  readonly stop?: Node | undefined;
  /** The statement after which control goes on, if it gets to the end. */
  readonly then: Node | undefined;
}

export interface Following {
  readonly lines: readonly string[];
  /** The expression, if returning it is all that follows. */
  readonly value?: Node | undefined;
}

export const SEVERAL_CALLS = new Obstacle("the function can make more than one recursive call at a level");
const JUMP_FOLLOWS = new Obstacle("a `break` or `continue` follows the call");
const LOST_NARROWING = new Obstacle("TypeScript would lose a narrowed type inside the pending work");

export class Continuations {
  /** Statements that have left the helper's own body. */
  readonly moved: Node[] = [];
  readonly #helper: Helper;
  readonly #recursion: Recursion;
  /** Remainders that paths without a recursive call reach too, with the closure that they became, if any. */
  readonly #shared = new Map<Node, { remainder: Remainder; lines: string[]; declaration?: string }>();

  constructor(helper: Helper, recursion: Recursion) {
    this.#helper = helper;
    this.#recursion = recursion;
  }

  #remainderAfter(start: Node): Obstacle | Remainder {
    const { file, routine } = this.#recursion;
    const parent = parentOf(start);
    const list = statementsIn(parent);
    if (isLoop(parent)) return new Obstacle("a loop goes on after the call");
    if (parent.type === AST.TryStatement && parent.finalizer === start)
      return new Obstacle("a return or an error goes on after the `finally` block");
    if (!list) return { start, statements: [], region: span(0, 0), then: parent };
    const following = list.slice(indexFrom(list, start.range[1]));
    const stop = following.find((node) => node.type === AST.BreakStatement);
    const taken = stop ? following.slice(0, following.indexOf(stop)) : following;
    const end = stop || parent.type === AST.SwitchCase ? (taken.at(-1) ?? start).range[1] : parent.range[1];
    const region = span(start.range[1], end);
    const { normal, jumps } = flowOf(file).throughAll(taken);
    if (jumps.length > 0) return JUMP_FOLLOWS;
    const isLastCase = parent.type === AST.SwitchCase && parent.parent.cases.at(-1) === parent;
    if (normal && !stop && parent.type === AST.SwitchCase && !isLastCase)
      return new Obstacle("the `case` falls through");
    // A function that earlier code calls stays where it is.
    const isNeededEarlier = (node: Node): boolean =>
      node.type === AST.FunctionDeclaration &&
      (file.source.getDeclaredVariables(node)[0]?.references ?? []).some(
        ({ identifier }) => !contains(region, identifier),
      );
    const statements = taken.filter((node) => !isNeededEarlier(node));
    const then = !normal || parent === routine.node.body ? undefined : stop ? jumpTarget(stop) : parent;
    return { start, statements, region, stop, then };
  }

  /** `parts` go into one closure, which is made at the offset. */
  #obstacleToMoving(
    parts: readonly Node[],
    offset: number,
    isKept: (use: Node) => boolean = () => false,
  ): Obstacle | undefined {
    const { file, routine, calls } = this.#recursion;
    const isMoved = (node: Node): boolean => parts.some((part) => contains(part, node)) && !isKept(node);
    if (calls.some(({ node }) => isMoved(node))) return SEVERAL_CALLS;
    const isSplit = localsOf(file, routine.node).some(
      ({ identifiers, references }) =>
        identifiers.some(isMoved) &&
        !(identifiers.every(isMoved) && references.every(({ identifier }) => isMoved(identifier))),
    );
    if (isSplit) return new Obstacle("a variable that is declared after the call is also used before it");
    if (parts.some((part) => findAll(file, part, isUsing, isFunction).length > 0)) {
      return new Obstacle("a `using` declaration follows the call");
    }
    return narrowedUses(file, routine.node, parts, offset).every(isKept) ? undefined : LOST_NARROWING;
  }

  #take(remainder: Remainder): void {
    this.moved.push(...remainder.statements);
    if (remainder.stop && remainder.statements.length > 0) this.#helper.draft.remove(remainder.stop);
    for (const node of [...remainder.statements, ...this.#commentsOf(remainder)]) this.#helper.draft.remove(node);
  }

  /** The comments between the statements. With no statements, they stay where they are. */
  #commentsOf({ statements: [first], region }: Remainder): TSESTree.Comment[] {
    const list = first && statementsIn(parentOf(first));
    return list
      ? this.#helper.draft.commentsIn(region).filter((comment) => !list.some((node) => contains(node, comment)))
      : [];
  }

  #text(remainder: Remainder): string[] {
    const { draft } = this.#helper;
    const { statements } = remainder;
    const last = statements.at(-1);
    const endsIdly = last !== undefined && this.#isProcedure && isEmptyReturn(draft.file, last);
    return draft.items([...(endsIdly ? statements.slice(0, -1) : statements), ...this.#commentsOf(remainder)]);
  }

  get #isProcedure(): boolean {
    return isProcedure(this.#recursion.routine.node, this.#recursion.file);
  }

  /** One short statement is repeated rather than given a name. */
  #isRepeatable({ start, statements: [only, second], then }: Remainder, from: Node): boolean {
    const { file, routine } = this.#recursion;
    if (!only || second || then || only.loc.start.line !== only.loc.end.line || only.type.endsWith("Declaration"))
      return false;
    const scope = file.source.getScope(from);
    const assigned = new Set(
      referencesIn(file, routine.node, start).flatMap((use) => (use.isWrite() ? [use.resolved] : [])),
    );
    return (
      findAll(file, only, ({ type }) => type === AST.TaggedTemplateExpression).length === 0 &&
      narrowedUses(file, routine.node, [only], start.range[0]).length === 0 &&
      referencesIn(file, routine.node, only).every(({ identifier, resolved }) => {
        const isSame =
          (resolved && isDeclaredIn(resolved, only)) || (lookUp(scope, identifier.name) ?? null) === resolved;
        // Each copy would see a narrower type than the original did.
        return (
          isSame &&
          !(
            file.isTypeScript &&
            assigned.has(resolved) &&
            !/^(number|bigint|string)$/.test(kindOf(file, identifier) ?? "")
          )
        );
      })
    );
  }

  /** The lines that go on after `completed`, for a closure that is made at `from`. */
  #resume(completed: Node | undefined, from: Node): Obstacle | string[] {
    const { draft, names, result } = this.#helper;
    const chain: Remainder[] = [];
    for (let node = completed; node && !this.#shared.has(node);) {
      const remainder = this.#remainderAfter(node);
      if (remainder instanceof Obstacle) return remainder;
      chain.unshift(remainder);
      completed = node = remainder.then;
    }
    let lines = completed ? (this.#shared.get(completed)?.lines ?? []) : this.#ending();
    const isIdle = (node: Node): boolean => this.#isProcedure && isEmptyReturn(draft.file, node);
    const filled = chain.filter(({ statements }) => !statements.every(isIdle));
    for (const remainder of filled) {
      const { start, statements, then } = remainder;
      const obstacle = this.#obstacleToMoving(statements, start.range[0]);
      if (obstacle) return obstacle;
      const continues = flowOf(draft.file).throughAll(statements).normal;
      const body = [...this.#text(remainder), ...(continues || then ? lines : [])];
      const isOnlyCall = this.#recursion.calls.filter(({ node }) => contains(start, node)).length === 1;
      if (filled.length === 1 && isOnlyCall && this.#isRepeatable(remainder, from)) {
        this.#shared.set(start, { remainder, lines: (lines = body) });
        continue;
      }
      const name = names.takeOutside("finish", "carryOn");
      const declaration = draft.statement(`const ${name} = ${annotated("()", result)} => ${draft.block(body)}`);
      lines = [this.#isProcedure ? draft.statement(`${name}()`) : draft.returning(`${name}()`)];
      this.#shared.set(start, { remainder, lines, declaration });
    }
    return lines;
  }

  /** What a closure does where the function ran off its end. */
  #ending(): string[] {
    const { draft } = this.#helper;
    const needsValue =
      draft.file.isTypeScript && !this.#isProcedure && admitsUndefined(draft.file, this.#recursion.routine.node);
    return needsValue ? [draft.returning("undefined")] : [];
  }

  /** Takes what follows `root`, which has a recursive call in it. The nodes that `isKept` accepts stay in the helper. */
  after(root: Node, isKept: (use: Node) => boolean): Following | Obstacle {
    const flow = flowOf(this.#recursion.file);
    const { normal, jumps } = flow.through(root);
    if (jumps.length > 0) return JUMP_FOLLOWS;
    if (!normal || !isStatement(root)) return this.#obstacleToMoving([root], root.range[0], isKept) ?? { lines: [] };
    const remainder = this.#remainderAfter(root);
    if (remainder instanceof Obstacle) return remainder;
    const { statements, then } = remainder;
    const obstacle = this.#obstacleToMoving([root, ...statements], root.range[0], isKept);
    const resumed = obstacle ?? (flow.throughAll(statements).normal ? this.#resume(then, root) : []);
    if (resumed instanceof Obstacle) return resumed;
    const lines = [...this.#text(remainder), ...resumed];
    const [only] = statements;
    const isBare = only && statements.length === 1 && this.#helper.draft.commentsIn(remainder.region).length === 0;
    this.#take(remainder);
    return { lines, value: isBare && !this.#isProcedure ? resultValue(only) : undefined };
  }

  get areShared(): boolean {
    return this.#shared.size > 0;
  }

  /** The statements in whose place the helper calls a shared closure and returns. */
  get replaced(): Node[] {
    return [...this.#shared.values()].flatMap(({ remainder, declaration }) =>
      declaration ? remainder.statements.slice(0, 1) : [],
    );
  }

  /** Once all else is rewritten: declares the shared closures, and has the other paths call them. */
  settle(paths: Paths, exit: readonly string[]): void {
    const { draft } = this.#helper;
    const innermostFirst = [...this.#shared].sort(([a], [b]) => a.range[1] - a.range[0] - (b.range[1] - b.range[0]));
    for (const [start, { remainder, lines, declaration }] of innermostFirst) {
      const isReached = paths.through(start).normal;
      if (declaration !== undefined || !isReached) this.#take(remainder);
      if (declaration === undefined) continue;
      const ending = isReached ? [...lines, ...(this.#isProcedure ? exit : [])] : [];
      draft.replaceStatement(start, [declaration, draft.text(start), ...ending]);
    }
  }
}
