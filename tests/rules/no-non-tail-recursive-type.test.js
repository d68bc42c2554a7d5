import { resolve } from "node:path";
import parser from "@typescript-eslint/parser";
import { Linter } from "eslint";
import ts from "typescript";
import { describe, expect, it } from "vitest";
import rule from "../../rules/no-non-tail-recursive-type.ts";
import { overText, overTuple, overWords } from "../support/aliases.js";
import { applyEdit } from "../support/edit.js";
import { rulesFor } from "../support/lint.js";
import { ruleTester } from "../support/rule-tester.js";
import { compileErrors, programOf } from "../support/typescript.js";

const FILE = "sample.ts";
const ALL = { allEagerPositions: true };

function verify(code, { options = [], languageOptions = { parser } } = {}) {
  const plugins = { test: { rules: { rule } } };
  const config = { files: ["**/*.ts"], languageOptions, plugins, rules: { "test/rule": ["error", ...options] } };
  return new Linter().verify(code, [config], FILE);
}

function suggested(code) {
  const [{ message, suggestions }] = verify(code);
  expect(suggestions, message).toHaveLength(1);
  return applyEdit(code, suggestions[0].fix);
}

/** The printed form of each type, in a module that has to compile. */
function resolved(code, types) {
  const module = `${code}\n${types.map((type, index) => `export type Probe${index} = ${type};`).join("\n")}`;
  expect(compileErrors(FILE, module)).toEqual([]);
  const program = programOf(FILE, module);
  const checker = program.getTypeChecker();
  const format = ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.InTypeAlias;
  const probes = program.getSourceFile(resolve(FILE)).statements.slice(-types.length);
  return probes.map(({ name }) => {
    const type = checker.getTypeAtLocation(name);
    return (type.isUnion() ? type.types : [type]).map((part) => checker.typeToString(part, undefined, format)).sort();
  });
}

const isTooDeep = (code, type) =>
  compileErrors(FILE, `${code}\nexport type Deep = ${type};`).some((error) => error.startsWith("TS2589"));

const LONG_TUPLE = `F<[${Array.from({ length: 200 }, (_, index) => `"${index}"`).join(", ")}]>`;
const LONG_TEXT = `F<"${"a_".repeat(200)}">`;
const ODD = ["any", "never"];
const TUPLES = ["[]", "['a']", "['a', 1, 'b']", "['a', never, any]", "['a' | 1, boolean]", "[1, 2?]", "[1, ...2[]]"];
const TEXTS = ["''", "'a'", "'a_b_c'", "'a__'", "'a' | 'A' | 'c_d'", "string", "`a_${string}`", "`a_${number}_b`"];

ruleTester.run("no-non-tail-recursive-type", rule, {
  valid: [
    { name: "a tail call", code: overTuple("(F<R>)") },
    { name: "an infer of the same name", code: "type F<T> = T extends [1, ...infer F] ? [0, ...F] : [];" },
    { name: "a namespace member of the same name", code: overTuple("[H, ...other.F<R>]") },
    { name: "a tree walk", code: "type F<T> = T extends [infer L, infer R] ? [...F<L>, ...F<R>] : [];" },
    { name: "a union over an object", code: "type F<T> = T extends { next: infer N } ? T | F<N> : never;" },
    { name: "an argument of an import", code: `import { Box } from "x"; ${overTuple("Box<F<R>>")}`, options: [ALL] },
  ],
  invalid: [
    {
      name: "the name is underlined, and the helper follows the alias",
      code: "export type F<T> = T extends [infer H, ...infer R]\n  ? [H, ...F<R>]\n  : [];",
      errors: [
        {
          messageId: "notTail",
          data: { name: "F", place: "under a spread" },
          line: 2,
          column: 12,
          endColumn: 13,
          suggestions: [
            {
              messageId: "inexactAccumulator",
              output: [
                "export type F<T> = T extends [infer H, ...infer R]\n  ? FWith<R, [H]>\n  : [];\n",
                "type FWith<T, Prefix extends unknown[]> = T extends [infer H, ...infer R]",
                "  ? FWith<R, [...Prefix, H]>\n  : Prefix;",
              ].join("\n"),
            },
          ],
        },
      ],
    },
    {
      name: "an intersection gets no suggestion",
      code: overTuple("H & F<R>", "unknown"),
      errors: [{ messageId: "notTail", data: { name: "F", place: "inside an intersection" }, suggestions: [] }],
    },
  ],
});

describe("reports agree with the compiler", () => {
  const HELPERS = "type Box<T> = { value: T }; type Id<T> = T; type Const<T> = 1; interface Cell<T> { value: T }\n";

  it.each([
    "F<R> | never",
    "F<R> & unknown",
    "F<R> | unknown",
    "Id<F<R>>",
    "Const<F<R>>",
    "{ tail: F<R> }",
    "{ tail: [H, ...F<R>[]] }",
    "{ tail: F<R> }['tail']",
    "() => F<R>",
    "readonly F<R>[]",
    "[H, F<R>]",
    "[H, F<R>?]",
    "[H, ...F<R>[]]",
    "H | Promise<F<R>>",
    "H | Cell<F<R>>",
    "{ [K in 'a']: F<R> }",
  ])("%s adds no depth and is never reported", (step) => {
    const code = HELPERS + overTuple(step);
    expect(isTooDeep(code, LONG_TUPLE)).toBe(false);
    expect(verify(code, { options: [ALL] })).toEqual([]);
  });

  it.each([
    ["[H, ...F<R>]", "under a spread", true],
    ["[H, ...(R extends [] ? [] : F<R>)]", "under a spread", true],
    ["H | F<R>", "inside a union", true],
    ["{ a: H } & F<R>", "inside an intersection", true],
    ["[F<R>, ...R]", "next to a spread", false],
    ["Box<F<R>>", "as a type argument", false],
    ["Exclude<F<R>, H>", "as a type argument", false],
    ["(F<R> extends infer X ? [X] : never)", "in a condition", false],
    ["keyof F<R>", "under `keyof`", false],
    ["{ 0: F<R>; 1: H }[R extends [] ? 1 : 0]", "inside an indexed access", false],
    ["{ [K in H & string]: F<R> }[H & string]", "inside a mapped type", false],
  ])("%s runs out of depth and is reported %s", (step, place, byDefault) => {
    const code = HELPERS + overTuple(step);
    expect(isTooDeep(code, LONG_TUPLE)).toBe(true);
    expect(verify(code, { options: [ALL] }).map(({ message }) => message)).toEqual([expect.stringContaining(place)]);
    expect(verify(code)).toHaveLength(byDefault ? 1 : 0);
  });

  it("tells a mapped type over an array from one over an object", () => {
    const mapped = (guard) => `type F<T> = T extends ${guard} ? { [K in keyof T]: F<T[K]> } : T;`;
    const nested = `F<${"[".repeat(120)}1${"]".repeat(120)}>`;
    expect(isTooDeep(mapped("unknown[]"), nested)).toBe(true);
    expect(verify(mapped("unknown[]"), { options: [ALL] })).toHaveLength(1);
    expect(verify(mapped("object"), { options: [ALL] })).toEqual([]);
  });
});

describe("a suggestion keeps the types and lifts the limit", () => {
  const tuples = [
    overTuple("[H, ...F<R>]"),
    overTuple("[...F<R>, H]", "[1?]"),
    overTuple("[[H], ...F<R>, { a: H }]", "string[]"),
    overTuple("readonly [H, ...F<R>]"),
    overTuple("[head: H, ...rest: F<R>]", "[]"),
    overTuple("[H, ...F<R>]", "[0] | readonly [1]"),
    overTuple("[H, ...F<R>]", "T"),
    overTuple("[F<H>, ...F<R>]"),
    overTuple("H extends string ? [H, ...F<R>] : F<R>"),
    overTuple("H extends string ? [H, ...F<R>] : H extends 1 ? [...F<R>, H] : never"),
    overTuple("H | F<R>", "never"),
    overTuple("[H] extends [string] ? F<R> | [H] : F<R>", "'end'"),
    "type F<T, M = '-'> = T extends [infer H, ...infer R] ? [M, H, ...F<R>] : [];",
    "type F<T, E extends unknown[] = [0]> = T extends [infer H, ...infer R] ? [H, ...F<R, E>] : E;",
    "type L = 1[]; type F<T> = T extends [infer Prefix, ...infer FWith] ? [Prefix, ...F<FWith>] : L;",
  ];
  const texts = [
    overText("[H, ...F<R>]", "[]"),
    overText("[Uppercase<H>, ...F<R>]", "[]"),
    overText("`${F<R>}${H}`"),
    overText("`${H extends '_' ? '-' : Uppercase<H>}${F<R>}`", "'`$'"),
    overText("'seen' | H | F<R>", "never"),
    overWords("`${H}.${F<R>}`"),
    overWords("`${H}${F<Capitalize<R>>}`"),
    overWords("`<${H}>${F<R>}$`", "`(${T & string})`"),
    overWords("H extends 'x' ? F<R> : `${H}\\n\n${F<R>}`", "1"),
  ];

  it.each([...tuples.map((code) => [code, TUPLES, LONG_TUPLE]), ...texts.map((code) => [code, TEXTS, LONG_TEXT])])(
    "%s",
    (code, inputs, long) => {
      const rewritten = suggested(code);
      const types = [...inputs, ...ODD].map((input) => `F<${input}>`);
      expect(resolved(rewritten, types)).toEqual(resolved(code, types));
      expect([isTooDeep(code, long), isTooDeep(rewritten, long)]).toEqual([true, false]);
      expect(verify(rewritten)).toEqual([]);
    },
  );
});

describe("the message says why nothing is offered", () => {
  const PLAIN = overTuple("[H, ...F<R>]");

  it.each([
    [overTuple("[...R, ...F<R>]"), "rest or optional"],
    [overTuple("[H?, ...F<R>]"), "rest or optional"],
    [overTuple("[h: H, ...rest: F<R>]", "1[]"), "label"],
    [overTuple("H extends 1 ? readonly [H, ...F<R>] : [H, ...F<R>]"), "different kinds"],
    [overTuple("[H, ...F<R>]", "Other<T>"), "not declared to be an array"],
    [overTuple("[Needs<F<H>>, ...F<R>]"), "another place"],
    [overTuple("[H, ...(R extends [] ? [] : F<R>)]"), "not a direct part"],
    [overTuple("`${H & string}${F<R>}`", "''"), "how they are grouped"],
    [overWords("`${H}${H}${F<R>}`"), "how they are grouped"],
    [overTuple("H extends string ? H | F<R> : F<R>", "never"), "distribute"],
    [overTuple("{ a: H } | F<R>", "never"), "a copy"],
    [overTuple("H | F<R>", "unknown"), "absorb"],
    ["type F<T, E extends 0[]> = T extends { next: infer N } ? [1, ...F<N, E>] : E;", "absorb"],
    [`// @ts-expect-error\n${PLAIN}`, "suppresses"],
    [`${PLAIN} type G<T> = F<T>;`, "generic argument"],
    [`${PLAIN} type G = { [K in "a"]: F<[K]> };`, "generic argument"],
    [`${PLAIN} function g<T>(x: T) { let y: F<typeof x>; }`, "generic argument"],
    [`${PLAIN} function g<T>() { type L = [T]; let y: F<L>; }`, "generic argument"],
    [`${PLAIN} interface I { y: F<[this]> }`, "generic argument"],
    [`namespace n { export ${PLAIN} } type G<T> = n.F<T>;`, "generic argument"],
  ])("%s", (code, reason) => {
    const [report] = verify(code);
    expect(report.message).toContain(reason);
    expect(report.suggestions).toBeUndefined();
  });

  it("is not stopped by concrete callers", () => {
    const callers = "class C {} const c = 1; type A<T> = T; type G = F<[C, typeof c, A<1>, <U>(u: U) => U]>;";
    expect(suggested(PLAIN + callers)).toContain("FWith");
  });
});

describe("layout", () => {
  const lines = (...parts) => parts.join("\n");
  const INDENTED = lines(
    "namespace n {",
    "\texport type F<",
    "\t\tT, // the input",
    "\t> = T extends [infer H, ...infer R]",
    "\t\t? [",
    "\t\t\tH, // first",
    "\t\t\t...F</* then */ R>,",
    "\t\t]",
    "\t\t: [] // done",
    "\t;[1].sort()",
    "}",
  );

  it("keeps comments, indentation and a style without semicolons", () => {
    expect(suggested(INDENTED)).toBe(
      lines(
        "namespace n {",
        "\texport type F<",
        "\t\tT, // the input",
        "\t> = T extends [infer H, ...infer R]",
        "\t\t? // first",
        "\t\t/* then */ FWith<R, [H]>",
        "\t\t: [] // done",
        "",
        "\ttype FWith<T, Prefix extends unknown[]> = T extends [infer H, ...infer R]",
        "\t\t? // first",
        "\t\t/* then */ FWith<R, [...Prefix, H]>",
        "\t\t: Prefix",
        "\t;[1].sort()",
        "}",
      ),
    );
  });

  it("treats CRLF and a byte order mark like any other file", () => {
    const onWindows = (code) => code.replaceAll("\n", "\r\n");
    const [{ suggestions }] = verify(`\uFEFF${onWindows(INDENTED)}`);
    expect(applyEdit(onWindows(INDENTED), suggestions[0].fix)).toBe(onWindows(suggested(INDENTED)));
  });

  it("does not hide a global type that the file uses", () => {
    expect(suggested(`${overTuple("[H, ...F<R>]")} let x: FWith;`)).toContain("type FWith2<");
  });
});

it("is silent on JavaScript", () => {
  expect(verify("function f(n) { return [n, ...f(n)]; }", { languageOptions: {} })).toEqual([]);
});

it("rewrites a long ladder", () => {
  const rungs = Array.from({ length: 500 }, (_, index) => `T extends [${index}, ...infer R] ? [1, ...F<R>] :`);
  const code = `type F<T> =\n${rungs.join("\n")} [];`;
  expect(verify(code)).toHaveLength(500);
  expect(verify(suggested(code))).toEqual([]);
});

it("mends an alias that breaks its `@tailrec` tag", () => {
  const code = `/** @tailrec */ ${overTuple("[H, ...F<R>]")}`;
  expect(rulesFor(code)).toContain("enforce-tailrec");
  expect(rulesFor(suggested(code))).toEqual([]);
});
