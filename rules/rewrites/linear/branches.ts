// Turns `?:`, `&&`, `||`, `??` and commas into statements, so that a call inside them can become several.
/* eslint-disable tail-recursion/no-recursive-traversal -- rewrites decline deeply nested functions */
import type { TSESTree } from "@typescript-eslint/utils";
import { textOf, type File } from "../../analysis/file.ts";
import { resultValue } from "../../analysis/flow/returns.ts";
import { AST, isTypeWrapper, parentOf, tailParts, type Node } from "../../analysis/syntax/ast.ts";
import { narrows } from "../../analysis/typescript/narrowing.ts";
import { Effect, effectOf } from "../../analysis/values/effects.ts";
import { exactKind } from "../../analysis/values/missing.ts";
import { negated } from "../text/conditions.ts";
import type { Draft } from "../text/draft.ts";
import type { Names } from "../text/names.ts";
import { Precedence, precedenceOf } from "../text/precedence.ts";
import type { Sites } from "./sites.ts";

export interface Target {
  /** The expression whose value the exits give, if that is only a part of what is returned. */
  readonly root?: Node;
  /** The statements for a site. They end in a jump, which they may leave out if `isLast`. */
  site(node: Node, isLast: boolean): string[];
  /** The statements that end the function with a value. */
  exit(code: string | undefined, node?: Node): string[];
}

/** A test that decides between an exit and the rest of an expression. */
export interface Guard {
  readonly leave: string;
  readonly stay: string;
  readonly exit: () => string[];
  readonly rest: Node;
}

/** How a short-circuit operator can give its left value without keeping it in a variable. */
function shortcutOf(file: File, { left, operator }: TSESTree.LogicalExpression): "boolean" | "reread" | undefined {
  if (operator !== "??" && exactKind(file, left) === "boolean") return "boolean";
  const isPath = left.type === AST.Identifier || left.type === AST.MemberExpression;
  return isPath && effectOf(file, left) <= Effect.Reads ? "reread" : undefined;
}

export class Branches {
  readonly #draft: Draft;
  readonly #names: Names;
  readonly #sites: Sites;
  readonly #target: Target;

  constructor(draft: Draft, names: Names, sites: Sites, target: Target) {
    this.#draft = draft;
    this.#names = names;
    this.#sites = sites;
    this.#target = target;
  }

  /** Ends the function with what was the value of `origin`, under the assertions that were around it. */
  #exit(origin: Node, code: string, precedence: Precedence, node?: Node): string[] {
    for (
      let child = origin;
      child !== this.#target.root && tailParts(parentOf(child)).includes(child);
      child = parentOf(child)
    ) {
      const parent = parentOf(child);
      if (!isTypeWrapper(parent)) continue;
      const operand = precedence < Precedence.Primary ? `(${code})` : code;
      const keyword = parent.type === AST.TSSatisfiesExpression ? "satisfies" : "as";
      const type = "typeAnnotation" in parent ? textOf(this.#draft.file, parent.typeAnnotation) : undefined;
      code = type === undefined ? `${operand}!` : `${operand} ${keyword} ${type}`;
      precedence = precedenceOf(parent);
    }
    return this.#target.exit(precedence === Precedence.Sequence ? `(${code})` : code, node);
  }

  #exitWith(node: Node): string[] {
    return this.#exit(node, this.#draft.text(node), precedenceOf(node), node);
  }

  #shortCircuit(node: TSESTree.LogicalExpression, test: string, opposite: string, value: string): Guard {
    const [leave, stay] = {
      "||": [test, opposite],
      "&&": [opposite, test],
      "??": [`${test} != null`, `${test} == null`],
    }[node.operator] as [string, string];
    return { leave, stay, exit: () => this.#exit(node, value, Precedence.Primary), rest: node.right };
  }

  /** The expression's first test, if that alone decides whether the function ends here. */
  guardOf(node: Node): Guard | undefined {
    const draft = this.#draft;
    if (this.#sites.nodes.has(node)) return undefined;
    if (node.type === AST.LogicalExpression) {
      const shortcut = shortcutOf(draft.file, node);
      const test = draft.text(node.left);
      const value = shortcut === "boolean" ? String(node.operator === "||") : test;
      return shortcut && this.#shortCircuit(node, test, negated(draft, node.left), value);
    }
    if (node.type !== AST.ConditionalExpression) return undefined;
    const { test, consequent, alternate } = node;
    const [holds, fails] = [draft.text(test), negated(draft, test)];
    if (!this.#sites.within(consequent))
      return { leave: holds, stay: fails, exit: () => this.#exitWith(consequent), rest: alternate };
    if (this.#sites.within(alternate)) return undefined;
    return { leave: fails, stay: holds, exit: () => this.#exitWith(alternate), rest: consequent };
  }

  /** Statements that do what `return node` did. */
  value(node: Node, isLast: boolean): string[] {
    const draft = this.#draft;
    const lines: string[] = [];
    while (this.#sites.within(node) && !this.#sites.nodes.has(node)) {
      let guard = this.guardOf(node);
      if (!guard && node.type === AST.LogicalExpression) {
        const name = this.#names.take("value", "found", "outcome");
        const assignment = `${name} = ${draft.operand(node.left)}`;
        // A test that is stored first no longer narrows what it tests.
        const isInPlace = draft.file.isTypeScript && node.operator !== "??" && narrows(draft.file, node.left);
        const test = isInPlace ? `(${assignment})` : name;
        lines.push(draft.statement(isInPlace ? `let ${name}` : `const ${assignment}`));
        guard = this.#shortCircuit(node, test, `!${test}`, name);
      }
      if (guard) lines.push(draft.when(guard.leave, guard.exit()));
      else if (node.type === AST.ConditionalExpression) {
        const consequent = this.value(node.consequent, isLast);
        if (isLast)
          return [...lines, draft.either(draft.text(node.test), consequent, this.value(node.alternate, true))];
        lines.push(draft.when(draft.text(node.test), consequent));
      } else if (node.type === AST.SequenceExpression) lines.push(...this.#effects(node.expressions.slice(0, -1)));
      node = guard?.rest ?? tailParts(node).at(-1) ?? node;
    }
    return [...lines, ...(this.#sites.nodes.has(node) ? this.#target.site(node, isLast) : this.#exitWith(node))];
  }

  #effects(nodes: readonly Node[]): string[] {
    return nodes
      .filter((node) => effectOf(this.#draft.file, node) > Effect.Reads)
      .map((node) => this.#draft.evaluating(node));
  }

  /** Statements that do what the expression statement `node;` did. */
  effect(node: Node, isLast: boolean): string[] {
    const draft = this.#draft;
    if (!this.#sites.within(node)) return this.#effects([node]);
    if (this.#sites.nodes.has(node)) return this.#target.site(node, isLast);
    const [first = [], second] = tailParts(node).map((part) => this.effect(part, isLast));
    if (node.type === AST.SequenceExpression) return [...this.#effects(node.expressions.slice(0, -1)), ...first];
    if (node.type === AST.LogicalExpression) {
      const { left, operator } = node;
      const isAbsent = `${draft.operand(left, Precedence.Relational)} == null`;
      return [
        draft.when(operator === "&&" ? draft.text(left) : operator === "||" ? negated(draft, left) : isAbsent, first),
      ];
    }
    if (node.type !== AST.ConditionalExpression || !second) return first;
    if (first.length === 0) return [draft.when(negated(draft, node.test), second)];
    return [
      second.length === 0
        ? draft.when(draft.text(node.test), first)
        : draft.either(draft.text(node.test), first, second),
    ];
  }

  /** The statements for a `return`, an expression statement or an expression body that holds sites. */
  host(host: Node, isLast: boolean): string[] {
    return host.type === AST.ExpressionStatement
      ? this.effect(host.expression, isLast)
      : this.value(resultValue(host) ?? host, isLast);
  }
}
