// The accumulators of a running result: how they start, what a step does to them, and what a base case makes of them.
import { textOf, type File } from "../../../analysis/file.ts";
import { AST, numericValue, type Node } from "../../../analysis/syntax/ast.ts";
import { isPrimitive, kindOf } from "../../../analysis/values/kinds.ts";
import { exactKind } from "../../../analysis/values/missing.ts";
import { operandsIn, type Layer, type Monoid } from "../../../analysis/values/monoids.ts";
import { resultKind, type Step } from "../../../analysis/values/steps.ts";
import type { Draft } from "../../text/draft.ts";
import type { Names } from "../../text/names.ts";
import { Precedence } from "../../text/precedence.ts";
import { span } from "../../text/spans.ts";
import { stepCode, stepInPlace } from "../step-code.ts";
import { vocabularyFor } from "../vocabulary.ts";
import type { Running } from "./running.ts";

export interface Accumulator {
  readonly name: string;
  readonly type: string | undefined;
  readonly seed: string;
}

/** What a step does: statements that run first, and the accumulators that it gives another value. */
export interface Update {
  readonly lines: readonly string[];
  /** By name, with the same as an assignment where there is a shorter way to write one. */
  readonly values: ReadonlyMap<string, { readonly code: string; readonly inPlace?: string | undefined }>;
}

export interface Accumulators {
  readonly all: readonly Accumulator[];
  update(step: Step, layers: readonly Layer[]): Update;
  /** None where the base value stays as it is. */
  finish(base: Node): string | undefined;
}

export const NO_UPDATE: Update = { lines: [], values: new Map() };

const inTextOrder = (layers: readonly Layer[]): { before: Node[]; after: Node[] } => ({
  before: layers.toReversed().flatMap(({ before }) => before),
  after: layers.flatMap(({ after }) => after),
});

const layersIn = ({ steps }: Running): Layer[] => [...steps.values()].flatMap(({ layers }) => layers);

function numeric(
  draft: Draft,
  names: Names,
  plan: Running,
  { kind, operator, identity }: Extract<Monoid, { operator: string }>,
): Accumulators {
  const layers = layersIn(plan);
  const isOne = (node: Node): boolean =>
    numericValue(node) === 1 || (node.type === AST.ConditionalExpression && numericValue(node.consequent) === 1);
  const counts = operator === "+" && operandsIn(layers).every(isOne);
  const { result } = vocabularyFor(layers[0]?.node ?? plan.recursion.routine.node, kind);
  const name = counts ? names.take("count", ...result) : names.take(...result);
  const isCall = operator.startsWith("Math");
  const combine = (operands: readonly Node[]): string =>
    isCall
      ? `${operator}(${[name, ...operands.map((operand) => draft.operand(operand))].join(", ")})`
      : [name, ...operands.map((operand) => draft.rightOperand(operand, operator))].join(` ${operator} `);
  return {
    all: [{ name, type: plan.type, seed: identity }],
    update(_, own) {
      const operands = Object.values(inTextOrder(own)).flat();
      const [only, second] = operands;
      const isStep = operator === "+" && only && numericValue(only) === 1;
      const inPlace =
        !only || second || isCall
          ? undefined
          : isStep
            ? draft.stepping(name, 1)
            : `${name} ${operator}= ${draft.operand(only)}`;
      return { lines: [], values: new Map([[name, { code: combine(operands), inPlace }]]) };
    },
    finish: (base) => (textOf(draft.file, base) === identity ? name : combine([base])),
  };
}

const isEmptyText = (file: File, node: Node): boolean => /^(""|''|``)$/.test(textOf(file, node));

interface Piece {
  readonly code: string;
  readonly isString: boolean;
  /** The code where no operator is next to it. */
  readonly bare?: string;
}

/** A layer's text on one side of the recursive result. A template is cut there, so that its escapes stay as they are. */
function piecesOf(draft: Draft, { node, before, after }: Layer, side: "after" | "before"): Piece[] {
  const operands = (side === "before" ? before : after).filter((piece) => !isEmptyText(draft.file, piece));
  const asPiece = (piece: Node): Piece => ({
    code: draft.operand(piece, Precedence.Multiplicative),
    isString: exactKind(draft.file, piece) === "string",
    bare: draft.operand(piece),
  });
  if (node.type !== AST.TemplateLiteral) return operands.map(asPiece);
  const quasis = side === "before" ? node.quasis.slice(0, before.length + 1) : node.quasis.slice(before.length + 1);
  // A template with no text of its own is not needed around strings.
  if (
    quasis.every(({ value }) => value.raw === "") &&
    operands.every((piece) => kindOf(draft.file, piece) === "string")
  ) {
    return operands.map(asPiece);
  }
  const [opening, closing] = node.quasis.slice(before.length);
  const region =
    side === "before"
      ? span(node.range[0] + 1, (opening?.range[1] ?? 0) - 2)
      : span((closing?.range[0] ?? 0) + 1, node.range[1] - 1);
  const text = draft.text(region);
  const quote = /^[ -~]*$/.test(text) && !/["'`\\]|\$\{/.test(text) ? draft.style.quote : "`";
  return text === "" ? [] : [{ code: quote + text + quote, isString: true }];
}

/** Joins pieces that are next to each other. Two numbers would add up, unless a string comes into it first. */
const startsAsText = (pieces: readonly Piece[]): boolean =>
  pieces.length < 2 || pieces.slice(0, 2).some(({ isString }) => isString);

function text(draft: Draft, names: Names, plan: Running): Accumulators {
  const has = (side: "after" | "before"): boolean =>
    layersIn(plan).some((layer) => piecesOf(draft, layer, side).length > 0);
  const suffix = has("after") ? names.take("suffix", "text") : undefined;
  const prefix = has("before") || suffix === undefined ? names.take("prefix", "text") : undefined;
  const present = (...codes: (string | undefined)[]): string[] => codes.filter((code) => code !== undefined);
  return {
    all: present(prefix, suffix).map((name) => ({ name, type: plan.type, seed: draft.style.quote.repeat(2) })),
    update(_, own) {
      const before = own.toReversed().flatMap((layer) => piecesOf(draft, layer, "before"));
      const after = own.flatMap((layer) => piecesOf(draft, layer, "after"));
      const values = new Map<string, { code: string; inPlace?: string | undefined }>();
      if (prefix !== undefined && before.length > 0) {
        const added = before.map(({ code }) => code).join(" + ");
        values.set(prefix, {
          code: `${prefix} + ${added}`,
          inPlace: startsAsText(before)
            ? `${prefix} += ${(before.length === 1 ? before[0]?.bare : undefined) ?? added}`
            : undefined,
        });
      }
      if (suffix !== undefined && after.length > 0) {
        const codes = [...after.map(({ code }) => code), suffix];
        const nested = (): string =>
          codes.reduceRight((rest, code) => `${code} + ${rest === suffix ? rest : `(${rest})`}`);
        values.set(suffix, { code: startsAsText(after) ? codes.join(" + ") : nested() });
      }
      return { lines: [], values };
    },
    finish(base) {
      // `+` prefers an object's `valueOf`, and a template its `toString`.
      const isConverted = layersIn(plan)[0]?.operator === "template" && !isPrimitive(draft.file, base);
      const code = isConverted ? `\`\${${draft.text(base)}}\`` : draft.operand(base, Precedence.Multiplicative);
      return present(prefix, isEmptyText(draft.file, base) ? undefined : code, suffix).join(" + ");
    },
  };
}

/** Pushing keeps the time linear, where a copy at each level would not. */
function list(draft: Draft, names: Names, plan: Running): Accumulators {
  const { before: leads, after: trails } = inTextOrder(layersIn(plan));
  const leading = leads.length > 0 ? names.take("items", "result", "leading") : undefined;
  const trailing =
    trails.length === 0 ? undefined : leading ? names.take("trailing") : names.take("items", "reversed", "result");
  const lists = [leading, trailing].filter((name) => name !== undefined);
  const push = (name: string | undefined, items: readonly Node[]): string[] =>
    name === undefined || items.length === 0
      ? []
      : [draft.statement(`${name}.push${draft.list(items.map((item) => draft.operand(item)))}`)];
  return {
    all: lists.map((name) => ({ name, type: plan.type, seed: "[]" })),
    update(_, own) {
      const { before, after } = inTextOrder(own);
      return { lines: [...push(leading, before), ...push(trailing, after.reverse())], values: new Map() };
    },
    finish(base) {
      const own =
        base.type === AST.ArrayExpression ? base.elements.flatMap((item) => (item ? [draft.operand(item)] : [])) : [];
      const [head, tail] = [leading, trailing && `${trailing}.reverse()`];
      if (own.length === 0 && lists.length === 1) return head ?? tail;
      return `[${[...(head ? [`...${head}`] : []), ...own, ...(tail ? [`...${tail}`] : [])].join(", ")}]`;
    },
  };
}

function repeating(draft: Draft, names: Names, { recursion, steps, type }: Running, base: Node): Accumulators {
  const [expression = base] = steps.keys();
  const name = names.take(...vocabularyFor(expression, kindOf(draft.file, base)).result);
  return {
    all: [{ name, type, seed: draft.operand(base) }],
    update(step) {
      const inPlace = stepInPlace(draft, step, name, resultKind(recursion, step, [base]));
      return { lines: [], values: new Map([[name, { code: stepCode(draft, step, () => name), inPlace }]]) };
    },
    finish: () => name,
  };
}

export function accumulatorsFor(draft: Draft, names: Names, plan: Running): Accumulators {
  const { carrying } = plan;
  switch (carrying.kind) {
    case "none":
      return { all: [], update: () => NO_UPDATE, finish: () => undefined };
    case "repeat":
      return repeating(draft, names, plan, carrying.base);
    case "string":
      return text(draft, names, plan);
    case "array":
      return list(draft, names, plan);
    default:
      return numeric(draft, names, plan, carrying);
  }
}
