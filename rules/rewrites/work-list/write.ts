// A walk as a loop over a stack of its own.
import { textOf, type File } from "../../analysis/file.ts";
import { AST, closest, contains, isClass, parentOf, type Node } from "../../analysis/syntax/ast.ts";
import { findTag } from "../../analysis/syntax/tags.ts";
import { servicesOf } from "../../analysis/typescript/checker.ts";
import { frameOf } from "../../analysis/syntax/frame.ts";
import { isDeclaredIn } from "../../analysis/syntax/scope.ts";
import {
  alternativesOf,
  annotationOf,
  declaredResult,
  declaredType,
  printType,
  type Declared,
} from "../../analysis/typescript/declared-types.ts";
import { kindOf } from "../../analysis/values/kinds.ts";

import type { Edit } from "../outcome.ts";
import { Draft } from "../text/draft.ts";
import { Precedence } from "../text/precedence.ts";
import { capitalised, Names } from "../text/names.ts";
import { annotated, asTypeOperand, nameWhole, parameterType, patternSpan, typeCode } from "../text/signature.ts";
import { reversed } from "./headers.ts";
import type { ChildList } from "./child-list.ts";
import { valueIn, type Changing } from "./order.ts";
import { needsDefault, type WorkList } from "./plan.ts";
import { binding, Printer, type Vocabulary } from "./printer.ts";

const EMPTY = { array: "[]", bigint: "0n", number: "0" };

const TAKES_UNDEFINED = new Set<AST>([AST.TSAnyKeyword, AST.TSUndefinedKeyword, AST.TSUnknownKeyword]);

const CHECKED = /@(ts-check|import|satisfies|typedef)\b/;

/** Names that read badly behind `current`. */
const NAMES_NO_KIND = /^(cur|curr|current|root|self)$/;

const tuple = (items: readonly string[]): string => (items.length === 1 ? items.join() : `[${items.join(", ")}]`);

class Writer {
  readonly #plan: WorkList;
  readonly #file: File;
  readonly #draft: Draft;
  readonly #names: Names;
  readonly #words: Omit<Vocabulary, "visit">;

  constructor(plan: WorkList) {
    const { result, recursion } = plan;
    this.#plan = plan;
    this.#file = recursion.file;
    this.#draft = new Draft(this.#file, recursion.routine.node);
    this.#names = new Names(this.#file, recursion.routine.node);
    const collects = result.kind === "array";
    const wishes: [string, string] = collects || result.kind === "string" ? ["result", "output"] : ["total", "result"];
    const total = "variable" in result ? (result.variable?.name ?? this.#names.take(...wishes)) : "";
    this.#words = {
      stack: this.#names.take("stack", "pending"),
      total,
      collects,
      isUnordered: plan.isUnordered,
      done: "continue",
    };
  }

  edit(): Edit {
    const { result, childList, recursion } = this.#plan;
    const draft = this.#draft;
    const last = "last" in result ? result.last : undefined;
    const final =
      "variable" in result ? this.#words.total : typeof last === "object" ? textOf(this.#file, last) : last?.toString();
    const loop = childList ? this.#overChildren(childList, final) : this.#overCalls();
    draft.replaceBody(recursion.routine.node, [
      ...this.#total(),
      ...loop,
      ...(final === undefined ? [] : [draft.returning(final)]),
    ]);
    return draft.toEdit();
  }

  #total(): string[] {
    const { result, recursion } = this.#plan;
    if (!("variable" in result)) return [];
    const [file, draft] = [this.#file, this.#draft];
    const { kind, variable } = result;
    const name = variable?.identifiers[0];
    const declared = kind === "array" ? declaredResult(file, recursion.routine.node) : undefined;
    const type =
      (name && annotationOf(name)) ?? (declared && !/readonly/i.test(textOf(file, declared)) ? declared : undefined);
    const code = annotated(this.#words.total, type && file.isTypeScript ? typeCode(file, type) : undefined);
    const empty = kind === "string" ? draft.style.quote.repeat(2) : EMPTY[kind];
    const tags = name
      ? file.source.getCommentsBefore(parentOf(parentOf(name))).filter(({ value }) => value.includes("@type"))
      : [];
    return [
      ...tags.map((tag) => textOf(file, tag)),
      draft.statement(`${kind === "array" ? "const" : "let"} ${code} = ${empty}`),
    ];
  }

  /** The top of the stack, without the `undefined` that `pop` adds to its type. `typeOf` names a type that is not declared. */
  #pop(type: Declared | undefined, typeOf: string): string {
    const file = this.#file;
    const pop = `${this.#words.stack}.pop()`;
    const parts = type ? alternativesOf(file, type).map(({ node }) => node.type) : [];
    if (type?.isOptional || parts.some((part) => TAKES_UNDEFINED.has(part))) return pop;
    const code = type ? printType(file, type) : typeOf;
    if (!file.isTypeScript) return this.#isDocumented() ? `/** @type {${code}} */ (${pop})` : pop;
    return parts.includes(AST.TSNullKeyword) ? `${pop} as ${code}` : `${pop}!`;
  }

  /** Whether this is JavaScript whose types a compiler checks. Plain `@param` tags are often for readers alone. */
  #isDocumented(): boolean {
    const file = this.#file;
    const isChecked = servicesOf(file)?.program.getCompilerOptions().checkJs === true || CHECKED.test(file.source.text);
    return (
      !file.isTypeScript &&
      isChecked &&
      findTag(file, this.#plan.recursion.routine.node, /@(param|type)\s*\{/) !== undefined
    );
  }

  #while(declaration: string, lines: readonly string[]): string {
    return `while (${this.#words.stack}.length > 0) ${this.#draft.block([this.#draft.statement(declaration), ...lines])}`;
  }

  /** Gives what changes a name inside the loop, so that it hides no parameter. */
  #bind(target: Changing, isAlone: boolean): { first: string; current: string; type: string } {
    const [file, draft, names] = [this.#file, this.#draft, this.#names];
    const { node: fn } = this.#plan.recursion.routine;
    if (target === "this") {
      const current = names.take("current", "node");
      for (const use of frameOf(fn, file).thisUses) draft.replace(use, current);
      const { id, typeParameters } = closest(fn, isClass) ?? {};
      const parameters = typeParameters ? `<${typeParameters.params.map(({ name }) => name.name).join(", ")}>` : "";
      return { first: "this", current, type: id ? id.name + parameters : "this" };
    }
    const { variable, fallback } = target;
    const known = parameterType(file, target) ?? (fallback && kindOf(file, fallback)?.match(/^(?!array).*/)?.[0]);
    if (!variable) {
      const current = draft.text(patternSpan(file, target));
      const first = nameWhole(draft, names, target);
      return { first, current, type: known ?? `typeof ${first}` };
    }
    const own = `current${capitalised(variable.name.replace(/^cur(r|rent)?(?=[A-Z])/, ""))}`;
    const current = NAMES_NO_KIND.test(variable.name)
      ? names.take("node", "current", "item")
      : isAlone
        ? names.take("current", own)
        : names.take(own);
    for (const { identifier } of variable.references)
      if (contains(fn.body, identifier)) draft.rename(identifier, current);
    const pattern =
      fallback && needsDefault(this.#plan.recursion, target) ? `${current} = ${draft.text(fallback)}` : current;
    return { first: variable.name, current: pattern, type: known ?? `typeof ${variable.name}` };
  }

  #overCalls(): string[] {
    const [file, draft] = [this.#file, this.#draft];
    const { changing, steps, recursion } = this.#plan;
    const { stack } = this.#words;
    const slots = changing.map((target) => this.#bind(target, changing.length === 1));
    const visit: Vocabulary["visit"] = ({ call }, child) =>
      tuple(
        changing
          .map((target) => valueIn(recursion, call, target))
          .map((value) => (value ? draft.operand(value) : call.args ? "undefined" : String(child))),
      );
    const lines = new Printer(draft, this.#names, { ...this.#words, visit }).lines(steps, true);
    const parameters = changing.filter((target) => target !== "this");
    const isWritten = recursion.routine.scope.variables.some(
      (variable) =>
        parameters.some(({ node }) => isDeclaredIn(variable, node)) &&
        variable.references.some((use) => use.isWrite() && !use.init),
    );
    const declaration = `${isWritten ? "let" : "const"} ${tuple(slots.map(({ current }) => current))}`;
    const item = tuple(slots.map((slot) => slot.type));
    const type = `${slots.length > 1 ? item : asTypeOperand(item)}[]`;
    const only = changing.length === 1 ? parameters[0] : undefined;
    const needsType = !only || only.bound !== undefined;
    const start = draft.statement(
      `const ${annotated(stack, needsType && file.isTypeScript ? type : undefined)} = [${tuple(slots.map(({ first }) => first))}]`,
    );
    if (needsType && this.#isDocumented()) {
      // In JavaScript, this form of the loop spares a cast.
      const next = this.#names.take("next", "entry");
      const head = `for (let ${next} = ${stack}.pop(); ${next}; ${next} = ${stack}.pop())`;
      return [
        `/** @type {${type}} */`,
        start,
        `${head} ${draft.block([draft.statement(`${declaration} = ${next}`), ...lines])}`,
      ];
    }
    return [
      start,
      this.#while(
        `${declaration} = ${this.#pop(only?.type && { node: only.type, isOptional: only.isOptional }, item)}`,
        lines,
      ),
    ];
  }

  #overChildren({ entry, children, body, element, reads }: ChildList, final: string | undefined): string[] {
    const [file, draft, names] = [this.#file, this.#draft, this.#names];
    const { changing, recursion } = this.#plan;
    const { stack } = this.#words;
    const forFirst = new Printer(draft, names, {
      ...this.#words,
      done: final ? `return ${final}` : "return",
      visit: () => [],
    });
    const start = [
      ...forFirst.lines(entry, false),
      draft.statement(`const ${stack} = ${reversed(draft, children, "values")}`),
    ];
    const child = element ? binding(draft, element) : names.take("current", "item");
    for (const read of reads) draft.replace(read, child);
    const next = names.take("child", "next", "inner");
    const visit: Vocabulary["visit"] = ({ call }) =>
      draft.aside(() => {
        for (const target of changing) {
          const value = valueIn(recursion, call, target);
          const uses = target === "this" ? [] : (target.variable?.references ?? []);
          for (const { identifier } of uses)
            if (value && !reads.some((read) => contains(read, identifier)))
              draft.rename(identifier, draft.operand(value, Precedence.Primary));
        }
        const head = `for (const ${next} of ${reversed(draft, children, "values")})`;
        const uncommented = entry.map((step) => ({ ...step, isSpaced: false, above: [], behind: [] }));
        return [...printer.lines(uncommented, false), printer.loop(head, [draft.statement(`${stack}.push(${next})`)])];
      });
    const printer: Printer = new Printer(draft, names, { ...this.#words, visit });
    const sample: Node | undefined =
      reads[0] ??
      file.source.getDeclaredVariables(parentOf(element ?? children.list))[0]?.references.at(-1)?.identifier;
    return [
      ...start,
      this.#while(
        `const ${child} = ${this.#pop(sample && declaredType(file, sample), `(typeof ${stack})[number]`)}`,
        printer.lines(body, true),
      ),
    ];
  }
}

export const writeWorkList = (plan: WorkList): Edit => new Writer(plan).edit();
