// The textbook form: the accumulator is the running result.
import { textOf, type File } from "../../../analysis/file.ts";
import { flowOf } from "../../../analysis/flow/paths.ts";
import { isLast } from "../../../analysis/flow/position.ts";
import type { Call } from "../../../analysis/recursion/calls.ts";
import type { Recursion } from "../../../analysis/recursion/recursion.ts";
import { AST, numericValue, type Node } from "../../../analysis/syntax/ast.ts";
import { alternativesOf, declaredResult, elementOf } from "../../../analysis/typescript/declared-types.ts";
import { canRunEarly } from "../../../analysis/values/effects.ts";
import { isPrimitive, kindOf } from "../../../analysis/values/kinds.ts";
import { exactKind } from "../../../analysis/values/missing.ts";
import type { Step } from "../../../analysis/values/steps.ts";
import { Obstacle, type Edit } from "../../outcome.ts";
import type { Draft } from "../../text/draft.ts";
import { Precedence } from "../../text/precedence.ts";
import { typeCode } from "../../text/signature.ts";
import { span } from "../../text/spans.ts";
import { Helper, type Accumulator } from "../helper.ts";
import { exitsOf, Sites } from "../sites.ts";
import { layersOf, monoidOf, type Layer, type Monoid, type Tolerance } from "./monoids.ts";
import { rewriteResults } from "./results.ts";
import { vocabularyFor } from "./vocabulary.ts";

/** How one kind of value accumulates. */
interface Folder {
  readonly accumulators: Accumulator[];
  /** The accumulators' next values, and statements that must run first. */
  step(layers: readonly Layer[]): { lines: string[]; values: string[] };
  finish(base: Node): string;
}

const inTextOrder = (layers: readonly Layer[]): { before: Node[]; after: Node[] } => ({
  before: layers.toReversed().flatMap(({ before }) => before),
  after: layers.flatMap(({ after }) => after),
});

/** What runs before the call's arguments. A template converts its pieces at once, which can run an object's code. */
function evaluatedFirst(file: File, layers: readonly Layer[]): Node[] {
  return layers.flatMap(({ node, before }) =>
    node.type === AST.TemplateLiteral && !before.every((piece) => isPrimitive(file, piece)) ? [node] : before,
  );
}

function numericFolder(
  { draft, names, result }: Helper,
  { kind, operator, identity }: Extract<Monoid, { operator: string }>,
  layers: readonly Layer[],
  leaf: Node,
): Folder {
  const counts =
    operator === "+" &&
    layers.every(({ before, after }) => [...before, ...after].every((operand) => numericValue(operand) === 1));
  const name = names.take(counts ? "count" : vocabularyFor(leaf, kind).result, "accumulated");
  const combine = (operands: readonly Node[]): string =>
    operator.startsWith("Math")
      ? `${operator}(${[name, ...operands.map((operand) => draft.operand(operand))].join(", ")})`
      : [name, ...operands.map((operand) => draft.rightOperand(operand, operator))].join(` ${operator} `);
  return {
    accumulators: [{ name, type: result && kind, seed: identity }],
    step: (own) => ({ lines: [], values: [combine(Object.values(inTextOrder(own)).flat())] }),
    finish: (base) => (textOf(draft.file, base) === identity ? name : combine([base])),
  };
}

const isEmptyText = (file: File, node: Node): boolean => /^(""|''|``)$/.test(textOf(file, node));

interface Piece {
  readonly code: string;
  readonly isString: boolean;
}

/** A layer's text on one side of the recursive result. A template is cut there, so that its escapes stay as they are. */
function piecesOf(draft: Draft, { node, before, after }: Layer, side: "after" | "before"): Piece[] {
  const operands = (side === "before" ? before : after).filter((piece) => !isEmptyText(draft.file, piece));
  const asPiece = (piece: Node): Piece => ({
    code: draft.operand(piece, Precedence.Multiplicative),
    isString: exactKind(draft.file, piece) === "string",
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

function stringFolder({ draft, names, result }: Helper, layers: readonly Layer[]): Folder {
  const has = (side: "after" | "before"): boolean => layers.some((layer) => piecesOf(draft, layer, side).length > 0);
  const suffix = has("after") ? names.take("suffix") : undefined;
  const prefix = has("before") || suffix === undefined ? names.take("prefix") : undefined;
  const present = (...codes: (string | undefined)[]): string[] => codes.filter((code) => code !== undefined);
  return {
    accumulators: present(prefix, suffix).map((name) => ({
      name,
      type: result && "string",
      seed: draft.style.quote.repeat(2),
    })),
    step(own) {
      const before = own.toReversed().flatMap((layer) => piecesOf(draft, layer, "before"));
      const after = own.flatMap((layer) => piecesOf(draft, layer, "after"));
      const codes = [...after.map(({ code }) => code), suffix ?? ""];
      // Two numbers side by side would add up, unless a string is joined on first.
      const startsAsText = after.length < 2 || after.slice(0, 2).some(({ isString }) => isString);
      const joined = startsAsText
        ? codes.join(" + ")
        : codes.reduceRight((rest, code) => `${code} + ${rest === suffix ? rest : `(${rest})`}`);
      return {
        lines: [],
        values: present(prefix && [prefix, ...before.map(({ code }) => code)].join(" + "), suffix && joined),
      };
    },
    finish(base) {
      const isEmpty = isEmptyText(draft.file, base);
      return present(prefix, isEmpty ? undefined : draft.operand(base, Precedence.Multiplicative), suffix).join(" + ");
    },
  };
}

/** Pushing keeps the time linear, where a copy at each level would not. */
function arrayFolder({ draft, names }: Helper, layers: readonly Layer[], type: string | undefined): Folder {
  const trailing = layers.some(({ after }) => after.length > 0) ? names.take("reversed", "trailing") : undefined;
  const leading =
    layers.some(({ before }) => before.length > 0) || trailing === undefined
      ? names.take("items", "leading")
      : undefined;
  const lists = [leading, trailing].filter((name) => name !== undefined);
  const push = (list: string | undefined, items: readonly Node[]): string[] =>
    items.length === 0
      ? []
      : [draft.statement(`${list ?? ""}.push${draft.list(items.map((item) => draft.operand(item)))}`)];
  return {
    accumulators: lists.map((name) => ({ name, type, seed: "[]" })),
    step(own) {
      const { before, after } = inTextOrder(own);
      return { lines: [...push(leading, before), ...push(trailing, after.reverse())], values: lists };
    },
    finish(base) {
      const own =
        base.type === AST.ArrayExpression ? base.elements.flatMap((item) => (item ? [draft.operand(item)] : [])) : [];
      const parts = [...(leading ? [`...${leading}`] : []), ...own, ...(trailing ? [`...${trailing}.reverse()`] : [])];
      return own.length === 0 && lists.length === 1 ? parts.join("").slice("...".length) : `[${parts.join(", ")}]`;
    },
  };
}

/** The accumulator's type, if the declared result has room for any value of the kind. */
function accumulatorType({ file, routine }: Recursion, { kind }: Monoid): string | undefined {
  const declared = declaredResult(file, routine.node);
  const parts = declared ? alternativesOf(file, { node: declared }) : [];
  if (kind !== "array") return parts.some(({ node }) => textOf(file, node) === kind) ? kind : undefined;
  const element = parts.length === 1 && parts[0] ? elementOf(parts[0]) : undefined;
  if (!element || element.bindings?.size) return undefined;
  const code = typeCode(file, element.node);
  return /^[\w.<>[\], ]+$/.test(code) && !/^(readonly|keyof|typeof) /.test(code) ? `${code}[]` : `(${code})[]`;
}

export function regroup(recursion: Recursion, steps: readonly Step[], tolerance: Tolerance): Edit | undefined {
  const { file, routine, calls } = recursion;
  const { node: fn } = routine;
  const plans = new Map<Node, { call: Call; layers: Layer[]; step?: Step }>(
    calls.filter(isLast).map((call) => [call.node, { call, layers: [] }]),
  );
  for (const step of steps) {
    const [only, ...others] = step.holes;
    const layers = only && others.length === 0 ? layersOf(file, only[0], step.leaf) : undefined;
    if (!only || !layers) return undefined;
    // Through a constant, even the left operands run after the call.
    const late = [...(step.bindings.length > 0 ? evaluatedFirst(file, layers) : []), ...inTextOrder(layers).after];
    if (!late.every((operand) => canRunEarly(recursion, operand))) return undefined;
    plans.set(step.leaf, { call: only[1], layers, step });
  }
  const sites = new Sites(plans.keys());
  const bases = exitsOf(file, fn, sites);
  const layers = [...plans.values()].flatMap((plan) => plan.layers);
  const fallsOff = flowOf(file).fallsOff(fn);
  const monoid =
    fallsOff || bases.some((base) => sites.within(base)) ? undefined : monoidOf(file, layers, bases, tolerance);
  const type = monoid && accumulatorType(recursion, monoid);
  if (!monoid || (file.isTypeScript && type === undefined)) return undefined;
  const helper = Helper.for(recursion, "With");
  if (helper instanceof Obstacle) return undefined;

  const folder =
    "operator" in monoid
      ? numericFolder(helper, monoid, layers, steps[0]?.leaf ?? fn)
      : monoid.kind === "string"
        ? stringFolder(helper, layers)
        : arrayFolder(helper, layers, type);
  const { accumulators } = folder;
  const needsStatements = monoid.kind === "array";
  if (!needsStatements)
    for (const plan of plans.values()) helper.evaluateFirst(evaluatedFirst(file, plan.layers), plan.call);
  const lines = rewriteResults(helper, recursion, {
    sites,
    bases: new Map(bases.map((base) => [base, folder.finish(base)])),
    needsStatements: (site) => needsStatements && plans.get(site)?.step !== undefined,
    site(node) {
      const { call = calls[0], layers: own = [], step } = plans.get(node) ?? {};
      const next = step ? folder.step(own) : { lines: [], values: accumulators.map(({ name }) => name) };
      const value = helper.call(call, next.values);
      for (const binding of step?.bindings ?? []) helper.draft.remove(binding);
      return { lines: next.lines, value };
    },
  });
  const declaration = helper.declaration(accumulators, helper.result, lines);
  return helper.finish([declaration, helper.draft.returning(helper.entry(accumulators))]);
}
