// What the build takes, refuses and writes.
import { SourceMap } from "node:module";
import { runInNewContext } from "node:vm";
import { describe, expect, it } from "vitest";
import { lint } from "../support/lint.js";
import { compile, tailRecursion, traceOf } from "./support.js";

describe("stops", () => {
  it("at a broken @tailrec, with the rule's message and position", async () => {
    const source = "\n/** @tailrec */\nexport function sum(n) {\n  return n ? sum(n - 1) + sum(n - 2) : 0;\n}";
    const { message, line, column } = lint(source, { filename: "a.js" }).find(({ ruleId }) =>
      ruleId.endsWith("tailrec"),
    );
    await expect(compile(source, { filename: "a.js" })).rejects.toMatchObject({
      message: `a.js:${line}:${column}: ${message.replace(/ It is not fixed.*/, "")}`,
      line,
      column,
    });
  });

  it.each([
    [
      "// @tailrec\nasync function f(n) { if (n) return f(n - 1); }",
      /2:16: `f` .* cannot become a loop, because it is async/,
    ],
    ["// @stacksafe\nasync function f() { f(); }", /2:16: `f` is tagged `@stacksafe`, but .* it is async/],
    ["// @stacksafe\nfunction* f() { yield* f(); }", /it is a generator/],
    ["class A {\n  // @stacksafe\n  constructor() { new A(); } }", /3:14: .* it is a constructor/],
    ["class A {\n  // @stacksafe\n  get a() { return this.b.a; } }", /it is an accessor/],
    ["// @stacksafe\nfunction f() { eval('f()'); }", /it uses direct `eval`/],
    ["// @stacksafe\nconst limit = 1;", /1:1: This `@stacksafe` tag does not stand before a function/],
    ["// @stacksafe\nfunction f( {", /input.js:2:14: Parsing error/],
  ])("at %j", (source, message) => expect(compile(source)).rejects.toThrow(message));

  it.each([
    [{ nativDepth: 1 }, /`nativDepth` is not an option; the options are allTailCalls, everything/],
    [{ nativeDepth: -1 }, /`nativeDepth` must be a whole number/],
    [{ maxDepth: "9" }, /`maxDepth` must be .*, not '9'/],
    [{ everything: [1] }, /`everything` must be/],
    [null, /must be an object/],
  ])("at the options %j", async (options, message) => {
    await expect(compile("", options)).rejects.toThrow(message);
    expect(() => tailRecursion.rollup(options)).toThrow(message);
  });
});

it("does not parse a file with no tag", async () => {
  expect(await compile("not ( code")).toEqual({ code: "not ( code", map: null });
});

it("leaves the functions outside the tagged cycle as they are", async () => {
  const others = ["function helper(n) { return show(n); }", "export function main() { return walk(1); }"];
  const { code } = await compile(
    `${others.join("\n")}\n// @stacksafe\nfunction walk(n) { return helper(n) + walk(n.next); }`,
  );
  for (const text of others) expect(code).toContain(text);
});

it("takes a tag on an overload, and keeps a hashbang, pragmas and directives first", async () => {
  const head = '#!/usr/bin/env node\n/** @jsx h */\n// @ts-nocheck\n"use client";';
  const source = `\uFEFF${head.replace("// @ts-nocheck\n", "")}\r\nclass A {\r\n// @stacksafe\r\nm(): 1;\r\nm() { return this.m(); } }`;
  const { code } = await compile(source, { filename: "a.tsx" });
  expect([code.startsWith(head), code.includes("function*")]).toEqual([true, true]);
});

it("keeps the calls that bundlers look for", async () => {
  const calls = ['require("a")', 'import.meta.glob("b")', 'import(/* webpackIgnore: true */ "c")'];
  const { code } = await compile(`export const f = () => f(${calls.join()});`, { everything: true });
  for (const call of calls) expect(code.split(call)).toHaveLength(3);
});

it("writes at most three times the input, however deeply functions nest", async () => {
  const work =
    "const total = items.length * weight + offset;\nif (total > limit) throw new RangeError(`too large: ${total}`);\n";
  let source = "return log(total);";
  for (let level = 60; level > 0; level--)
    source = `function level${level}(items) {\n${work}${source}\n}\nreturn level${level}([1]);`;
  source = `const weight = 2, offset = 1, limit = 9; attempt(() => { ${source} });`;
  const { code } = await compile(source, { everything: true });
  expect(code.length / source.length).toBeLessThan(3);
  expect(traceOf(code)).toEqual(["3", "3"]);
});

describe("the source map leads an error to its line", () => {
  const source = (tag) => `// ${tag}
    function down(n, fail) {
      /* a comment
         of two lines */
      if (n > 0) {
        return down(n - 1, fail);
      }
      if (fail) return fail();
      throw new Error("at the bottom");
    }`;
  it.each([
    ["@stacksafe", 1],
    ["@stacksafe", 1000],
    ["@tailrec", 1000],
  ])("under %s, %i levels down", async (tag, depth) => {
    const { code, map } = await compile(source(tag));
    const down = runInNewContext(`${code};down`, {}, "compiled.js");
    const lineOf = (fail) => {
      try {
        down(depth, fail);
      } catch ({ stack }) {
        const positions = Array.from(stack.matchAll(/compiled\.js:(\d+):(\d+)/g), ([, line, column]) => [
          line - 1,
          column - 1,
        ]);
        return positions.map((at) => new SourceMap(map).findEntry(...at).originalLine + 1).find(Boolean);
      }
    };
    expect([lineOf(), lineOf(() => JSON.parse("{"))]).toEqual([9, 8]);
  });
});

it("the plugin compiles whole files by their globs, and leaves other dependencies alone", async () => {
  const { transform } = tailRecursion.raw({ everything: ["**/node_modules/deep/**", "lib/*.js", "!**/skip.js"] }, {});
  const isChanged = async (id, source = "const f = () => f();") => Boolean(await transform.handler(source, id));
  const tagged = "/** @stacksafe */ const f = () => f();";
  expect([
    await isChanged("/a/node_modules/.pnpm/deep@1/node_modules/deep/index.js?v=1"),
    await isChanged(`${process.cwd()}/lib/a.js`),
    await isChanged("/a/src/a.js", tagged),
    await isChanged(`${process.cwd()}/lib/skip.js`),
    await isChanged("/a/node_modules/other/index.js", tagged),
  ]).toEqual([true, true, true, false, false]);
});
