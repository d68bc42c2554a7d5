// Turns `?:`, `&&`, `||`, `??` and commas into statements, so that a call inside them can become several.
import type { TSESTree } from "@typescript-eslint/utils";
import { textOf } from "../../analysis/file.ts";
import { resultValue } from "../../analysis/flow/returns.ts";
import { isOnlyTested } from "../../analysis/recursion/callers.ts";
import type { Call } from "../../analysis/recursion/calls.ts";
import { routinesByKey } from "../../analysis/recursion/routines.ts";
import {
  AST,
  closest,
  isFunction,
  isTypeWrapper,
  parentOf,
  tailParts,
  unwrap,
  type Node,
} from "../../analysis/syntax/ast.ts";
import { isChecked } from "../../analysis/typescript/checker.ts";
import { narrows } from "../../analysis/typescript/narrowing.ts";
import { Effect, effectOf } from "../../analysis/values/effects.ts";
import { exactKind } from "../../analysis/values/missing.ts";
import { conditionFor, negated, negatesWell } from "../text/conditions.ts";
import type { Draft } from "../text/draft.ts";
import type { Names } from "../text/names.ts";
import { Precedence, precedenceOf } from "../text/precedence.ts";
import type { Jumps } from "./jumps.ts";

export interface Target {
  /** The statements for a jump. They end by leaving, which they may leave out if `isLast`. */
  jump(node: Node, call: Call, isLast: boolean): string[];
  /** The same for a choice between two jumps, where they can be one. */
  choice?(node: TSESTree.ConditionalExpression, isLast: boolean): string[] | undefined;
  /** The statements that end the function with a value. */
  exit(code: string): string[];
  /** The statements that run before the part that is left of cut code. */
  beforeCut?(node: Node): string[];
}

/** A test that decides between an exit and the rest of an expression. */
export interface Fork {
  readonly test: Node;
  readonly leavesIf: "falsy" | "present" | "truthy";
  readonly exit: () => string[];
  readonly rest: Node;
}

const LEAVES_IF = { "&&": "falsy", "??": "present", "||": "truthy" } as const;

export class Branches {
  readonly #draft: Draft;
  readonly #names: Names;
  readonly #jumps: Jumps;
  readonly #target: Target;

  constructor(draft: Draft, names: Names, jumps: Jumps, target: Target) {
    this.#draft = draft;
    this.#names = names;
    this.#jumps = jumps;
    this.#target = target;
  }

  /** Ends the function with what was the value of `origin`, under the assertions that were around it. */
  #exit(origin: Node, code: string, precedence: Precedence): string[] {
    const parts = new Set(this.#jumps.cuts.values());
    for (let child = origin; !parts.has(child) && tailParts(parentOf(child)).includes(child); child = parentOf(child)) {
      const parent = parentOf(child);
      if (!isTypeWrapper(parent)) continue;
      const operand = precedence < Precedence.Primary ? `(${code})` : code;
      const keyword = parent.type === AST.TSSatisfiesExpression ? "satisfies" : "as";
      const type = "typeAnnotation" in parent ? textOf(this.#draft.file, parent.typeAnnotation) : undefined;
      code = type === undefined ? `${operand}!` : `${operand} ${keyword} ${type}`;
      precedence = precedenceOf(parent);
    }
    return this.#target.exit(precedence === Precedence.Sequence ? `(${code})` : code);
  }

  #exitWith(node: Node): string[] {
    return this.#exit(node, this.#draft.text(node), precedenceOf(node));
  }

  /** How a short-circuit operator can give its left value without keeping it in a variable. */
  #shortcutOf({ left, operator }: TSESTree.LogicalExpression): "boolean" | "reread" | undefined {
    const { file } = this.#draft;
    if (operator !== "??" && exactKind(file, left) === "boolean") return "boolean";
    // A compiler would hold `true` and `false` to the result type, and a cut value is no result.
    const isFree = operator !== "??" && !isChecked(file) && this.#jumps.cuts.size === 0;
    const routine = isFree ? routinesByKey(file).get(closest(left, isFunction)) : undefined;
    if (routine && isOnlyTested(routine, file)) return "boolean";
    const isPath = left.type === AST.Identifier || left.type === AST.MemberExpression;
    return isPath && effectOf(file, left) <= Effect.Fails ? "reread" : undefined;
  }

  /** The expression's first test, if that alone decides whether the function ends here. */
  forkOf(node: Node): Fork | undefined {
    const draft = this.#draft;
    if (this.#jumps.calls.has(node) || this.#jumps.cuts.has(node)) return undefined;
    if (node.type === AST.LogicalExpression) {
      const shortcut = this.#shortcutOf(node);
      const exit = (): string[] =>
        this.#exit(
          node,
          shortcut === "boolean" ? String(node.operator === "||") : draft.text(node.left),
          Precedence.Primary,
        );
      return shortcut && { test: node.left, leavesIf: LEAVES_IF[node.operator], exit, rest: node.right };
    }
    if (node.type !== AST.ConditionalExpression) return undefined;
    const { test, consequent, alternate } = node;
    if (!this.#jumps.within(consequent))
      return { test, leavesIf: "truthy", exit: () => this.#exitWith(consequent), rest: alternate };
    if (this.#jumps.within(alternate)) return undefined;
    return { test, leavesIf: "falsy", exit: () => this.#exitWith(alternate), rest: consequent };
  }

  /** The `if` that leaves with the left operand, which has to be kept in a variable. */
  #keptAndTested(node: TSESTree.LogicalExpression): string[] {
    const draft = this.#draft;
    const name = this.#names.take("value", "found", "outcome");
    const assignment = `${name} = ${draft.operand(node.left)}`;
    // A test that is stored first no longer narrows what it tests.
    const isInPlace = draft.file.isTypeScript && node.operator !== "??" && narrows(draft.file, node.left);
    const kept = isInPlace ? `(${assignment})` : name;
    return [
      draft.statement(isInPlace ? `let ${name}` : `const ${assignment}`),
      draft.when(
        { "&&": `!${kept}`, "??": `${kept} != null`, "||": kept }[node.operator],
        this.#exit(node, name, Precedence.Primary),
      ),
    ];
  }

  /**
   * Statements that do what `return node` did.
   * @bounded rewrites decline deeply nested functions
   */
  value(node: Node, isLast: boolean): string[] {
    const draft = this.#draft;
    const lines: string[] = [];
    for (;;) {
      const call = this.#jumps.calls.get(node);
      if (call) return [...lines, ...this.#target.jump(node, call, isLast)];
      if (!this.#jumps.within(node)) return [...lines, ...this.#exitWith(node)];
      const choice = node.type === AST.ConditionalExpression ? this.#target.choice?.(node, isLast) : undefined;
      if (choice) return [...lines, ...choice];
      const part = this.#jumps.cuts.get(node);
      const fork = this.forkOf(node);
      if (part) lines.push(...(this.#target.beforeCut?.(node) ?? []));
      else if (fork?.leavesIf === "falsy" && !negatesWell(draft.file, fork.test))
        return [...lines, ...this.either(fork.test, this.value(fork.rest, isLast), fork.exit(), isLast)];
      else if (fork) {
        const code = (fork.leavesIf === "falsy" ? negated : conditionFor)(draft, fork.test);
        lines.push(draft.when(fork.leavesIf === "present" ? `${code} != null` : code, fork.exit()));
      } else if (node.type === AST.LogicalExpression) lines.push(...this.#keptAndTested(node));
      else if (node.type === AST.ConditionalExpression)
        return [
          ...lines,
          ...this.either(node.test, this.value(node.consequent, isLast), this.value(node.alternate, isLast), isLast),
        ];
      else if (node.type === AST.SequenceExpression) lines.push(...this.#effects(node.expressions.slice(0, -1)));
      node = part ?? fork?.rest ?? tailParts(node).at(-1) ?? node;
    }
  }

  /** One of two branches, of which either may be empty. Unless they come last, the first one never gets to its end. */
  either(test: Node, first: readonly string[], second: readonly string[], isLast = true): string[] {
    const draft = this.#draft;
    if (!isLast) return [draft.when(conditionFor(draft, test), first), ...second];
    if (second.length === 0)
      return first.length === 0 ? this.#effects([test]) : [draft.when(conditionFor(draft, test), first)];
    return [
      first.length === 0
        ? draft.when(negated(draft, test), second)
        : draft.either(conditionFor(draft, test), first, second),
    ];
  }

  #effects(nodes: readonly Node[]): string[] {
    return nodes
      .filter((node) => effectOf(this.#draft.file, node) > Effect.Reads)
      .map((node) => this.#draft.evaluating(node));
  }

  /**
   * Statements that do what the expression statement `node;` did.
   * @bounded rewrites decline deeply nested functions
   */
  #effect(node: Node): string[] {
    const draft = this.#draft;
    const call = this.#jumps.calls.get(node);
    if (call) return this.#target.jump(node, call, false);
    if (!this.#jumps.within(node)) return this.#effects([node]);
    const [first = [], second = []] = tailParts(node).map((part) => this.#effect(part));
    if (node.type === AST.SequenceExpression) return [...this.#effects(node.expressions.slice(0, -1)), ...first];
    if (node.type === AST.ConditionalExpression) return this.either(node.test, first, second);
    if (node.type !== AST.LogicalExpression) return first;
    if (node.operator === "??")
      return [draft.when(`${draft.operand(node.left, Precedence.Relational)} == null`, first)];
    return node.operator === "&&" ? this.either(node.left, first, []) : this.either(node.left, [], first);
  }

  /** What the statement returns in effect, unless it only may jump and otherwise goes on. */
  returnedBy(statement: Node): Node | undefined {
    if (this.#jumps.cuts.has(statement)) return statement;
    if (statement.type !== AST.ExpressionStatement) return resultValue(statement);
    return this.#jumps.calls.has(unwrap(statement.expression)) ? statement.expression : undefined;
  }

  /** The statements for a statement or an expression body that holds jumps. */
  statement(statement: Node, isLast: boolean): string[] {
    const value = this.returnedBy(statement);
    if (value) return this.value(value, isLast);
    return statement.type === AST.ExpressionStatement ? this.#effect(statement.expression) : [];
  }
}
