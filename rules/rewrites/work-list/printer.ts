// Steps as statements.
import { textOf } from "../../analysis/file.ts";
import { AST, contains, isLoop, isStatement, parentOf, type Node } from "../../analysis/syntax/ast.ts";
import { Effect, effectOf } from "../../analysis/values/effects.ts";
import { conditionFor, negated, testedForItems } from "../text/conditions.ts";
import type { Draft } from "../text/draft.ts";
import type { Names } from "../text/names.ts";
import { span } from "../text/spans.ts";
import { countingDown, forwards, isIndexable, reversed } from "./headers.ts";
import { isJump, lastOf, type Each, type Step, type Steps } from "./steps.ts";

export interface Vocabulary {
  readonly stack: string;
  /** The running result, and whether it is an array. */
  readonly total: string;
  readonly collects: boolean;
  readonly isUnordered: boolean;
  /** The statement for being done with a node. */
  readonly done: string;
  /** What a visit puts on the stack, or else the statements that take its place. */
  readonly visit: (step: Step & { kind: "visit" }, child: string | undefined) => string[] | string;
}

/** A name or a pattern, without its annotation. */
export function binding(draft: Draft, node: Node): string {
  const annotation = "typeAnnotation" in node ? node.typeAnnotation : undefined;
  return node.type === AST.Identifier
    ? node.name
    : draft.text(span(node.range[0], annotation?.range[0] ?? node.range[1]));
}

export class Printer {
  readonly #draft: Draft;
  readonly #names: Names;
  readonly #words: Vocabulary;
  /** The child in the loop that is being written, for a function that was passed by name. */
  #child: string | undefined;

  constructor(draft: Draft, names: Names, words: Vocabulary) {
    this.#draft = draft;
    this.#names = names;
    this.#words = words;
  }

  /**
   * `isLast` says that the round of a loop ends behind these steps, so that they need not jump there.
   * @bounded rewrites decline deeply nested functions
   */
  lines(steps: Steps, isLast: boolean): string[] {
    const draft = this.#draft;
    const jump = lastOf(steps);
    const needless = isLast && jump?.kind !== "break" && isJump(jump) ? jump : undefined;
    const last = lastOf(steps.filter((step) => step !== needless));
    const lines: string[] = [];
    let run: { target: string; items: string[] } | undefined;
    for (const step of steps) {
      const [above, behind] = [step.above, step.behind].map((comments = []) =>
        comments.map((comment) => draft.text(comment)),
      );
      const push = this.#pushOf(step);
      const isBare = !above?.length && !behind?.length;
      if (push && isBare && run?.target === push.target) {
        run.items.push(push.item);
        lines.push(`${lines.pop()?.startsWith("\n") ? "\n" : ""}${this.#push(run.target, run.items)}`);
        continue;
      }
      const code = push
        ? [this.#push(push.target, [push.item])]
        : step === needless
          ? []
          : this.#step(step, isLast && step === last);
      const [first, ...others] = [
        ...(above ?? []),
        ...code.slice(0, -1),
        [...code.slice(-1), ...(behind ?? [])].join(" "),
      ].filter(Boolean);
      if (first === undefined) continue;
      lines.push(step.isSpaced ? `\n${first}` : first, ...others);
      run = push && isBare ? { target: push.target, items: [push.item] } : undefined;
    }
    return lines;
  }

  loop(head: string, lines: readonly string[], isBraced = false): string {
    const [only = ""] = lines;
    const isShort =
      !isBraced && lines.length === 1 && !/^(if |for |\/[/*])/.test(only) && this.#draft.fits(`    ${head} ${only}`);
    return `${head} ${isShort ? only : this.#draft.block(lines)}`;
  }

  #push(target: string, items: readonly string[]): string {
    const inline = `${target}.push(${items.join(", ")})`;
    return this.#draft.statement(this.#draft.fits(inline) ? inline : `${target}.push${this.#draft.list(items)}`);
  }

  #pushOf(step: Step): { target: string; item: string } | undefined {
    const { stack, total, collects, visit } = this.#words;
    if (step.kind === "add" && collects && !step.isList)
      return { target: total, item: this.#draft.operand(step.value) };
    const item = step.kind === "visit" ? visit(step, this.#child) : undefined;
    return typeof item === "string" ? { target: stack, item } : undefined;
  }

  #step(step: Step, isLast: boolean): string[] {
    const draft = this.#draft;
    const { total, done, visit } = this.#words;
    switch (step.kind) {
      case "keep":
        return [isStatement(step.node) ? draft.text(step.node) : draft.evaluating(step.node)];
      case "if":
        return this.#if(step, isLast);
      case "switch":
        return [this.#switch(step, isLast)];
      case "each":
        return [this.#names.inBlock(() => this.#each(step))];
      case "visit":
        return [visit(step, this.#child)].flat();
      case "add": {
        if (!step.isList) return [draft.statement(`${total} += ${draft.operand(step.value)}`)];
        // A spread of very many arguments overflows the stack too.
        const item = this.#names.peek("item", "element");
        return [this.loop(`for (const ${item} of ${draft.operand(step.value)})`, [this.#push(total, [item])])];
      }
      case "hit":
        return [draft.returning(typeof step.value === "boolean" ? String(step.value) : draft.text(step.value))];
      case "done":
        return [draft.statement(done)];
      case "skip":
        return [draft.statement("continue")];
      case "break":
        return [draft.statement("break")];
      default:
        return [];
    }
  }

  #if({ test, isNegated, arms }: Step & { kind: "if" }, isLast: boolean): string[] {
    const draft = this.#draft;
    const [then = [], otherwise = []] = arms.map((arm) => this.lines(arm, isLast));
    const isSwapped = then.length === 0;
    const condition = this.#condition(test, isNegated !== isSwapped);
    const source = parentOf(test);
    if (!isSwapped && otherwise.length > 0) {
      const needsElse = source.type === AST.IfStatement || lastOf(arms[0])?.kind !== "hit";
      return needsElse ? [draft.either(condition, then, otherwise)] : [draft.when(condition, then), ...otherwise];
    }
    const lines = isSwapped ? otherwise : then;
    if (lines.length === 0) {
      // The test still has to run, if it does anything.
      const acts = effectOf(draft.file, test) === Effect.Writes;
      return acts ? [draft.when(this.#condition(test, isNegated), this.lines(arms[0], false))] : [];
    }
    const isBraced = source.type === AST.IfStatement && source.consequent.type === AST.BlockStatement;
    return [
      isBraced || lines[0]?.startsWith("for ")
        ? `if (${condition}) ${draft.block(lines)}`
        : draft.when(condition, lines),
    ];
  }

  /** What stands between the parentheses of an `if`, laid out as it was. */
  #condition(test: Node, isNegated: boolean): string {
    const draft = this.#draft;
    const source = parentOf(test);
    if (source.type === AST.IfStatement && !isNegated) {
      const open = draft.file.source.getFirstToken(source, 1);
      const close = draft.file.source.getTokenBefore(source.consequent);
      if (open && close) return draft.text(span(open.range[1], close.range[0]));
    }
    // A work list takes whatever has a `length` for a list.
    if (isNegated && testedForItems(test) && test.type === AST.BinaryExpression)
      return `${draft.text(test.left)} === 0`;
    return isNegated ? negated(draft, test) : conditionFor(draft, test);
  }

  #switch({ node, arms }: Step & { kind: "switch" }, isLast: boolean): string {
    const draft = this.#draft;
    for (const [index, { consequent, range }] of node.cases.entries()) {
      const [first, other] = consequent;
      const colon = first && draft.file.source.getTokenBefore(first);
      const arm = arms[index];
      if (!colon || !arm) continue;
      const last = isLast ? lastOf(arm) : undefined;
      const lines = this.lines(
        arm.map((step) => (step === last && step.kind === "done" ? { ...step, kind: "break" } : step)),
        false,
      );
      if (first.type === AST.BlockStatement && !other) draft.replace(first, draft.block(lines));
      else draft.replace(span(colon.range[1], range[1]), `\n${draft.indent(draft.joined(lines).trimStart())}`);
    }
    return draft.text(node);
  }

  #each({ children, body, arms: [steps] }: Each): string {
    const draft = this.#draft;
    const { file } = draft;
    const { list, by, element, key } = children;
    const isBraced = body.type === AST.BlockStatement;
    const { isUnordered } = this.#words;
    const loop = parentOf(body);
    if (isUnordered && isLoop(loop) && loop.body === body) {
      const head = draft.text(span(loop.range[0], (file.source.getTokenBefore(body) ?? body).range[1]));
      return this.loop(head, this.lines(steps, true), isBraced);
    }
    const declared = element?.type === AST.Identifier ? file.source.getDeclaredVariables(parentOf(element)) : [];
    const [use, otherUse] =
      declared
        .find(({ identifiers }) => identifiers[0] === element)
        ?.references.filter(({ identifier }) => contains(body, identifier)) ?? [];
    if (
      !isUnordered &&
      isIndexable(file, children) &&
      (!element || (use && !otherUse && use.identifier.parent.type !== AST.Property))
    ) {
      const index = this.#names.take("i", "index", "j");
      this.#child = `${draft.text(list)}[${index}]`;
      if (use) draft.replace(use.identifier, this.#child);
      return this.loop(countingDown(draft, children, index), this.lines(steps, true), isBraced);
    }
    this.#child = element ? undefined : this.#names.take("child", "item");
    const name =
      key && textOf(file, key.type === AST.Identifier ? span(key.range[0], key.range[0] + key.name.length) : key);
    const child = element ? binding(draft, element) : this.#child;
    const pattern = name === undefined ? child : element ? `[${name}, ${binding(draft, element)}]` : name;
    const head =
      by === "index" && name
        ? countingDown(draft, children, name)
        : `for (const ${String(pattern)} of ${isUnordered ? forwards(draft, children) : reversed(draft, children, "keys")})`;
    return this.loop(head, this.lines(steps, true), isBraced);
  }
}
