// The code for the indexes that a sweep goes through.
import { AST, contains, isTypeWrapper, memberName, parentOf, type Node } from "../../../analysis/syntax/ast.ts";
import { usesOfIn, type Variable } from "../../../analysis/syntax/scope.ts";
import type { Stop } from "../../../analysis/values/descent.ts";
import { offsetFrom } from "../../../analysis/values/parameters.ts";
import type { Draft } from "../../text/draft.ts";
import type { Names } from "../../text/names.ts";
import { nameWhole } from "../../text/signature.ts";
import type { Countdown, Indexing } from "./courses.ts";
import type { Sweep } from "./plan.ts";
import type { Slicing } from "./slicing.ts";

/** An expression, or none, and a whole number that is added to it. */
export interface Index {
  readonly code?: string;
  /** Whether the expression needs parentheses as an operand. */
  readonly isCompound?: boolean;
  readonly plus: number;
}

export interface Range {
  /** What has to run in front. */
  readonly setUp: readonly string[];
  readonly direction: -1 | 1;
  /** The index of the base case, and those of the first step and of the last. */
  readonly base: string;
  readonly first: string;
  readonly last: string;
  /** For a test that the index is past the last one, where `last` would read worse: `i < xs.length`. */
  readonly end?: string;
  /** For a test that the index is the last one, where `last` may be a numeric string. */
  readonly hit?: string;
  readonly seeds: readonly string[];
  /** The suffix of its literals. */
  readonly suffix: "" | "n";
  /** Edits the step so that it works at an index. */
  place(index: Index): void;
}

export function indexCode({ code, isCompound, plus }: Index, suffix = ""): string {
  if (code === undefined) return String(plus) + suffix;
  return plus === 0
    ? code
    : `${isCompound ? `(${code})` : code} ${plus < 0 ? "-" : "+"} ${String(Math.abs(plus))}${suffix}`;
}

function fitsBare(use: Node, { isCompound, plus }: Index): boolean {
  const parent = parentOf(use);
  if (parent.type === AST.BinaryExpression)
    return parent.left === use && /^[-+]$/.test(parent.operator) && (plus !== 0 || !isCompound);
  if (parent.type === AST.MemberExpression) return parent.property === use;
  return parent.type !== AST.UnaryExpression && !isTypeWrapper(parent) && parent.type !== AST.LogicalExpression;
}

/** Gives the counter another value in a part of the code. */
function placeCounter(draft: Draft, variable: Variable, part: Node, index: Index, suffix: string): void {
  const code = indexCode(index, suffix);
  const isSimple = index.code === undefined ? index.plus >= 0 : index.plus === 0 && !index.isCompound;
  for (const use of usesOfIn(variable, part)) {
    const isBare =
      use === part ||
      (isSimple ? index.code !== undefined || memberName(parentOf(use)) === undefined : fitsBare(use, index));
    draft.rename(use, isBare ? code : `(${code})`);
    if (
      index.plus === 1 &&
      index.code !== undefined &&
      !index.isCompound &&
      contains(part, parentOf(use)) &&
      offsetFrom(draft.file, use.parent, variable) === -1
    )
      draft.replace(parentOf(use), index.code);
  }
}

function codeWith(draft: Draft, node: Node, edit: () => void): string {
  return draft.aside(() => {
    edit();
    return draft.operand(node);
  });
}

function countingUp(draft: Draft, names: Names, { recursion }: Sweep, course: Countdown): Range {
  const { variable, descent, remainder, mayBeText, mustHit } = course;
  const { whole, fraction = whole } = descent;
  const n = variable.name;
  const suffix = course.values === "bigint" ? "n" : "";
  const at = (node: Node, index: Index): string =>
    codeWith(draft, node, () => {
      placeCounter(draft, variable, node, index, suffix);
    });
  const startOf = ({ level, exits }: Stop, of: Omit<Index, "plus">): string[] => [
    indexCode({ ...of, plus: level + 1 }, suffix),
    ...exits.map((exit, back) => at(exit, { ...of, plus: level - back })),
  ];
  const ofFraction = { code: remainder === "orOne" ? `${n} % 1 || 1` : `${n} % 1`, isCompound: true };
  const setUp = remainder ? [`// \`${n} % 1\` keeps the result the same where ${n} is not a whole number.`] : [];
  let start = startOf(whole, {});
  if (remainder === "apart") {
    const isWhole = names.take("isWhole");
    const others = startOf(fraction, ofFraction);
    setUp.push(draft.statement(`const ${isWhole} = ${n} % 1 === 0`));
    start = start.map((code, index) =>
      code === others[index] ? code : `${isWhole} ? ${code} : ${String(others[index])}`,
    );
  } else if (remainder && fraction.exits.some((exit) => usesOfIn(variable, exit).length > 0)) {
    const code = names.take(remainder === "plain" ? "fraction" : "lowest");
    setUp.push(draft.statement(`const ${code} = ${ofFraction.code}`));
    start = startOf(fraction, { code });
  } else if (remainder) start = startOf(fraction, ofFraction);
  else if (fraction !== whole) setUp.push(draft.when(`${n} % 1 !== 0`, startOf(fraction, ofFraction).slice(1)));
  const [first = "", ...seeds] = start;
  return {
    setUp,
    direction: 1,
    base: indexCode({ plus: whole.level }, suffix),
    first,
    last: n,
    hit: mayBeText && mustHit ? `Number(${n})` : n,
    seeds,
    suffix,
    place(index) {
      placeCounter(draft, variable, recursion.routine.node.body, index, suffix);
    },
  };
}

function indexingBack(draft: Draft, { recursion }: Sweep, { variable, length, less, exits, mustHit }: Indexing): Range {
  const i = variable.name;
  const base = { code: draft.text(length), plus: -less };
  const first = indexCode({ ...base, plus: base.plus - 1 });
  return {
    setUp: mustHit ? [] : [`// \`${i} % 1\` keeps the result the same where ${i} is not a whole number.`],
    direction: -1,
    base: indexCode(base),
    first: mustHit ? first : `${first} + (${i} % 1)`,
    last: i,
    seeds: exits.map((exit) =>
      codeWith(draft, exit, () => {
        placeCounter(draft, variable, exit, base, "");
      }),
    ),
    suffix: "",
    place(index) {
      placeCounter(draft, variable, recursion.routine.node.body, index, "");
    },
  };
}

function slicingBack(draft: Draft, names: Names, { parameter, takes, left, elements, copy, exits }: Slicing): Range {
  const { variable, target } = parameter;
  const whole = variable?.name ?? (copy === "none" ? nameWhole(draft, names, parameter) : undefined);
  const list = copy === "none" && whole !== undefined ? whole : names.take("items", "values");
  const listed = whole === undefined ? draft.text(target).slice(1, -1).trim() : `...${whole}`;
  const setUp =
    copy === "none"
      ? []
      : [draft.statement(`const ${list} = [${listed}${copy === "untilUndefined" ? ", undefined" : ""}]`)];
  const length = copy === "untilUndefined" ? `${list}.indexOf(undefined)` : `${list}.length`;
  const place = (index: Index): void => {
    for (const element of elements) {
      const code = `${list}[${indexCode(index)}]`;
      const [argument] = element.type === AST.CallExpression ? element.arguments : [];
      if (argument) draft.replace(argument, indexCode(index));
      else if (element.type === AST.Identifier) draft.rename(element, code);
      else draft.replace(element, code);
    }
  };
  const base = takes === "first" ? { code: length, plus: -left } : { plus: left - 1 };
  const seeds = exits.map((exit) =>
    codeWith(draft, exit, () => {
      place(base);
    }),
  );
  const range = { setUp, base: indexCode(base), seeds, suffix: "", place } as const;
  return takes === "first"
    ? { ...range, direction: -1, first: indexCode({ ...base, plus: base.plus - 1 }), last: "0" }
    : { ...range, direction: 1, first: String(left), last: `${length} - 1`, end: length };
}

export function rangeOf(draft: Draft, names: Names, sweep: Sweep): Range {
  const { course } = sweep;
  if (course.kind === "countdown") return countingUp(draft, names, sweep, course);
  return course.kind === "indexing" ? indexingBack(draft, sweep, course) : slicingBack(draft, names, course);
}
