// `[Head, ...F<Rest>]` becomes `FWith<Rest, [Head]>`, where the helper is a copy of `F` that recurses in tail position.
import type { TSESTree } from "@typescript-eslint/utils";
import type { File } from "../../analysis/file.ts";
import { isTypeNameUsed } from "../../analysis/recursive-types/callers.ts";
import { referencesOf } from "../../analysis/recursive-types/ladder.ts";
import { argumentsOf, type Alias, type TypeReference } from "../../analysis/recursive-types/syntax.ts";
import { AST, bySourceOrder, type Node } from "../../analysis/syntax/ast.ts";
import type { Edit } from "../outcome.ts";
import { Draft } from "../text/draft.ts";
import { Names } from "../text/names.ts";
import { endWithComments, span, type Span } from "../text/spans.ts";
import { joinFor, lonePiece, type Join } from "./joins.ts";
import type { TypePlan } from "./plan.ts";

/** Leaves out a semicolon that only guards the start of the next line, as in `;[a, b] = pair`. */
function lastTokenOf({ source }: File, alias: Alias): Node | TSESTree.Token {
  const [closing = alias, last = alias] = source.getLastTokens(alias, 2);
  return source.getText(last) === ";" && closing.loc.end.line < last.loc.start.line ? closing : last;
}

class TypeRewrite {
  readonly #plan: TypePlan;
  readonly #draft: Draft;
  readonly #join: Join;
  readonly #helper: string;
  /** The accumulators for what goes before and after the recursive result, where some step has any. */
  readonly #prefix: string | undefined;
  readonly #suffix: string | undefined;
  /** Where they go among the parameters: before the first one that a reference leaves to its default. */
  readonly #slot: number;

  constructor(file: File, plan: TypePlan) {
    this.#plan = plan;
    this.#draft = new Draft(file, plan.alias);
    this.#join = joinFor(this.#draft, plan);
    const names = new Names(file, plan.alias);
    do this.#helper = names.take(`${plan.alias.id.name}With`);
    while (isTypeNameUsed(file, this.#helper));
    const sides = plan.steps.map((step) => this.#join.sides(step));
    if (sides.some(([, after]) => after.length > 0)) this.#suffix = names.take("Suffix", "After");
    if (plan.shape === AST.TSUnionType) this.#prefix = names.take("Members", "Found");
    else if (!this.#suffix || sides.some(([before]) => before.length > 0))
      this.#prefix = names.take("Prefix", "Before");
    this.#slot = referencesOf(plan).reduce(
      (least, reference) => Math.min(least, argumentsOf(reference).length),
      Infinity,
    );
  }

  get #accumulators(): string[] {
    return [this.#prefix, this.#suffix].filter((name) => name !== undefined);
  }

  /** Of two values, those that have an accumulator to go to. */
  #passed(prefix: string, suffix: string): string[] {
    return [...(this.#prefix ? [prefix] : []), ...(this.#suffix ? [suffix] : [])];
  }

  /** The parts between the accumulators given, or the one accumulator itself if nothing is added to it. */
  #around(prefix: string | undefined, parts: readonly string[], suffix: string | undefined): string {
    const only = parts.length === 0 && !(prefix && suffix) ? (prefix ?? suffix) : undefined;
    const whole = (name?: string): string[] => (name ? [this.#join.whole(name)] : []);
    return only ?? this.#join.build([...whole(prefix), ...parts, ...whole(suffix)]);
  }

  #list(head: string, items: readonly string[]): string {
    const inline = `${head}<${items.join(", ")}>`;
    return this.#draft.fits(inline) ? inline : `${head}<\n${this.#draft.indent(items.join(",\n"))}\n>`;
  }

  #call(reference: TypeReference, accumulators: readonly string[]): string {
    const given = argumentsOf(reference).map((argument) => this.#draft.text(argument));
    return this.#list(this.#helper, given.toSpliced(this.#slot, 0, ...accumulators));
  }

  #replace(region: Span, code: string): void {
    const draft = this.#draft;
    const lines = draft.withComments(region, [code]);
    const separated = lines.map((line, index) =>
      index === lines.length - 1 ? line : line + (line.startsWith("//") ? "\n" : " "),
    );
    draft.replace(region, separated.join(""));
  }

  #editFirstSteps(): void {
    for (const step of this.#plan.steps) {
      if (this.#plan.shape === AST.TSUnionType) {
        // Given `any`, the first level can infer `never` for the rest, and its members must outlive that.
        this.#replace(step.reference, this.#call(step.reference, ["never"]));
        continue;
      }
      const [before, after] = this.#join.sides(step);
      const seed = (parts: string[], nodes: readonly Node[]): string => {
        const code = this.#join.build(parts);
        return lonePiece(this.#draft, nodes, code) ?? code;
      };
      this.#replace(
        step.branch,
        this.#call(step.reference, this.#passed(seed(before, step.before), seed(after, step.after))),
      );
    }
  }

  #editHelperHead(): void {
    const { alias, unconstrained } = this.#plan;
    const { constraint } = this.#join;
    const parameters = alias.typeParameters?.params ?? [];
    const own = parameters.map((node) => this.#draft.text(node) + (unconstrained.has(node) ? constraint : ""));
    const initial = parameters[this.#slot - 1]?.default ? ` = ${this.#join.build([])}` : "";
    const added = this.#accumulators.map((name) => name + constraint + initial);
    const head = span(alias.id.range[0], (alias.typeParameters ?? alias.id).range[1]);
    // Comments between the parameters stay with the original.
    this.#draft.replace(head, this.#list(this.#helper, own.toSpliced(this.#slot, 0, ...added)));
  }

  #helperBranches(): [Node, string][] {
    const { steps, tails, bases, shape, isReadonly, hasDeferredSeed } = this.#plan;
    const [prefix, suffix] = [this.#prefix, this.#suffix];
    const result = (base: Node): string => {
      const parts = this.#join.contents(base);
      const code = this.#around(prefix, parts, suffix);
      if (!isReadonly && !hasDeferredSeed) return code;
      return `${isReadonly ? "readonly " : ""}${code.startsWith("[") ? code : `[...${code}]`}`;
    };
    return [
      ...steps.map((step): [Node, string] => {
        const [before, after] = this.#join.sides(step);
        const grown = this.#passed(this.#around(prefix, before, undefined), this.#around(undefined, after, suffix));
        return [step.branch, this.#call(step.reference, grown)];
      }),
      ...tails.map((tail): [Node, string] => [tail, this.#call(tail, this.#accumulators)]),
      // A tuple or template that holds `never` is `never`.
      ...bases
        .filter((base) => base.type !== AST.TSNeverKeyword || shape === AST.TSUnionType)
        .map((base): [Node, string] => [base, result(base)]),
    ].sort(([a], [b]) => bySourceOrder(a, b));
  }

  toEdit(): Edit {
    const { alias } = this.#plan;
    const draft = this.#draft;
    const { source } = draft.file;
    const last = lastTokenOf(draft.file, alias);
    const declaration = span(alias.range[0], last.range[1]);
    const helper = draft.aside(() => {
      this.#editHelperHead();
      for (const [branch, code] of this.#helperBranches()) this.#replace(branch, code);
      draft.replace(declaration, `\n\ntype ${draft.text(span(alias.id.range[0], last.range[1]))}`);
      return draft.toEdit(declaration).text;
    });
    this.#editFirstSteps();
    const end = endWithComments(draft.file, last);
    const text = draft.toEdit(declaration).text + source.text.slice(last.range[1], end) + helper;
    return { range: [alias.range[0], end], text };
  }
}

export function typeAccumulator(file: File, plan: TypePlan): Edit {
  return new TypeRewrite(file, plan).toEdit();
}
