// Reads the statements of a walk as steps. What its results mean is left to a subclass for each kind of walk.
import type { TSESTree } from "@typescript-eslint/utils";
import type { File } from "../../analysis/file.ts";
import { childrenOfLoop, iterationOf, type Iteration } from "../../analysis/flow/children.ts";
import { flowOf, jumpTarget } from "../../analysis/flow/paths.ts";
import { returnsIn } from "../../analysis/flow/returns.ts";
import type { Recursion } from "../../analysis/recursion/recursion.ts";
import {
  AST,
  closest,
  indexFrom,
  isFunction,
  isLoop,
  itemsIn,
  unwrap,
  type FunctionNode,
  type Node,
} from "../../analysis/syntax/ast.ts";
import { prologueOf, statementsOf } from "../../analysis/syntax/parts.ts";
import type { Variable } from "../../analysis/syntax/scope.ts";
import { endWithComments, span, type Span } from "../text/spans.ts";
import { has, lastOf, UNFIT, when, type Step, type Steps } from "./steps.ts";

/** What the function returns once the work list is empty. */
export type Result =
  | { readonly kind: "procedure" | "search" | "test"; readonly last: Node | boolean | undefined }
  | { readonly kind: "array" | "bigint" | "number" | "string"; readonly variable: Variable | undefined };

/** The steps for a `return`, in the function or in a callback. */
export type OnReturn = (value: Node | undefined) => Steps;

export abstract class Reader {
  protected readonly recursion: Recursion;
  protected readonly file: File;
  protected readonly fn: FunctionNode;
  readonly #callees: readonly Node[];

  constructor(recursion: Recursion) {
    this.recursion = recursion;
    this.file = recursion.file;
    this.fn = recursion.routine.node;
    this.#callees = recursion.calls.map(({ callee }) => callee);
  }

  /** Known once the steps are read. None if they do not add up to this kind of walk. */
  abstract result(): Result | undefined;

  /** What a value that the function returns does to the result of the whole walk. */
  protected abstract returned(value: Node | undefined): Steps;

  /** The steps for a statement that only this kind of walk has. It may take in the next one, which it then maps to none. */
  protected special?(statement: Node, onReturn: OnReturn, next: Node | undefined): Steps | undefined;

  /** The same for an expression whose value is dropped. */
  protected acted?(node: Node): Steps;

  read(): Steps {
    return this.#body(this.fn, (value) => this.returned(value), "done");
  }

  protected calls(node: Node): boolean {
    return indexFrom(this.#callees, node.range[0]) < indexFrom(this.#callees, node.range[1]);
  }

  /** A visit, if the expression is a plain call of the function. */
  protected visit(node: Node): Steps | undefined {
    const call = this.recursion.calls.find((other) => other.form === "call" && other.node === unwrap(node));
    return call && [{ kind: "visit", call }];
  }

  /** A loop in place of an array method, whose callback's values `onValue` reads. */
  protected each({ children, callback }: Iteration, node: Node, onValue: OnReturn): Steps {
    const call = this.recursion.calls.find((other) => other.node === node);
    // A function that is passed by name also gets the index.
    const byName: Steps = call && this.fn.params.length === 1 ? [{ kind: "visit", call }] : UNFIT;
    const steps = callback ? this.#body(callback, onValue, "skip") : byName;
    return this.calls(children.list)
      ? UNFIT
      : [{ kind: "each", children, body: callback?.body ?? node, arms: [steps] }];
  }

  /**
   * The steps for an expression whose value is dropped.
   * @bounded rewrites decline deeply nested functions
   */
  protected effect(value: Node | undefined): Steps {
    if (!value) return [];
    const node = unwrap(value);
    if (!this.calls(node)) return [{ kind: "keep", node: value }];
    if (node.type === AST.ConditionalExpression)
      return when(node.test, false, this.effect(node.consequent), this.effect(node.alternate));
    if (node.type === AST.LogicalExpression && node.operator !== "??")
      return when(node.left, node.operator === "||", this.effect(node.right));
    const iteration = iterationOf(this.file, node);
    if (iteration?.method === "forEach" || iteration?.method === "map")
      return this.each(iteration, node, (inner) => this.effect(inner));
    return this.acted?.(node) ?? UNFIT;
  }

  #body(fn: FunctionNode, onValue: OnReturn, kind: "done" | "skip"): Steps {
    const onReturn: OnReturn = (value) => {
      const steps = onValue(value);
      return lastOf(steps)?.kind === "hit" ? steps : [...steps, { kind }];
    };
    if (fn.body.type !== AST.BlockStatement) return onReturn(fn.body);
    const start = prologueOf(fn).at(-1)?.range[1] ?? fn.body.range[0];
    const steps = this.#list(statementsOf(fn), span(start, fn.body.range[1]), onReturn);
    return flowOf(this.file).fallsOff(fn) ? [...steps, ...onValue(undefined)] : steps;
  }

  #list(statements: readonly Node[], region: Span, onReturn: OnReturn): Steps {
    const { source } = this.file;
    const commentsIn = (start: number, end: number): TSESTree.Comment[] =>
      itemsIn(source.ast.comments, span(start, end));
    let [at] = region.range;
    const steps: Step[] = [];
    for (const [index, statement] of statements.entries()) {
      const own = this.#statement(statement, onReturn, statements[index + 1]);
      if (has(own, "unfit")) return UNFIT;
      let above = commentsIn(at, statement.range[0]);
      const isSpaced = /\n\s*\n/.test(source.text.slice(at, (above[0] ?? statement).range[0]));
      at = Math.min(endWithComments(this.file, statement), region.range[1]);
      const behind = commentsIn(statement.range[1], at);
      const [first, ...others] = own;
      // A declaration that moves takes its type along.
      if (statement.type === AST.VariableDeclaration && first?.kind !== "keep")
        above = above.filter(({ value }) => !value.includes("@type"));
      // Several visits will change places, so none of them takes the comments.
      if (first && (first.kind !== "visit" || others.length === 0))
        steps.push({ ...first, isSpaced, above, behind }, ...others);
      else steps.push({ kind: "nothing", isSpaced, above: [...above, ...behind] }, ...own);
    }
    return [...steps, { kind: "nothing", above: commentsIn(at, region.range[1]) }];
  }

  #arm(node: Node | null, onReturn: OnReturn): Steps {
    if (!node) return [];
    return node.type === AST.BlockStatement ? this.#list(node.body, node, onReturn) : this.#statement(node, onReturn);
  }

  /** Whether a `return` would be written just as it is. */
  #isFinal({ argument }: TSESTree.ReturnStatement, onReturn: OnReturn): boolean {
    const [step, other] = onReturn(argument ?? undefined);
    return (
      step?.kind === "hit" && !other && step.value === (argument?.type === AST.Literal ? argument.value : argument)
    );
  }

  /** @bounded rewrites decline deeply nested functions */
  #statement(node: Node, onReturn: OnReturn, next?: Node): Steps {
    const special = this.special?.(node, onReturn, next);
    if (special) return special;
    const returns = itemsIn(returnsIn(closest(node, isFunction) ?? this.fn, this.file), node);
    const isPlain = !this.calls(node) && flowOf(this.file).through(node).jumps.length === 0;
    if (isPlain && returns.every((statement) => this.#isFinal(statement, onReturn))) return [{ kind: "keep", node }];
    switch (node.type) {
      case AST.ExpressionStatement:
        return this.effect(node.expression);
      case AST.ReturnStatement:
        return onReturn(node.argument ?? undefined);
      case AST.IfStatement:
        if (this.calls(node.test)) return UNFIT;
        return when(node.test, false, this.#arm(node.consequent, onReturn), this.#arm(node.alternate, onReturn));
      case AST.SwitchStatement: {
        const arms = node.cases.map((clause) => {
          const [block, other] = clause.consequent;
          if (block?.type === AST.BlockStatement && !other) return this.#arm(block, onReturn);
          return this.#list(clause.consequent, clause, onReturn);
        });
        return [{ kind: "switch", node, arms }];
      }
      case AST.BreakStatement:
        return !node.label && !isLoop(jumpTarget(node)) ? [{ kind: "break" }] : UNFIT;
      case AST.ContinueStatement:
        return node.label ? UNFIT : [{ kind: "skip" }];
      default: {
        const children = childrenOfLoop(this.file, node);
        if (!children || !isLoop(node) || !this.calls(node.body)) return UNFIT;
        return [{ kind: "each", children, body: node.body, arms: [this.#arm(node.body, onReturn)] }];
      }
    }
  }
}
