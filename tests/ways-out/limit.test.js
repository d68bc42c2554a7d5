import { describe, expect, it } from "vitest";
import { rulesFor } from "../support/lint.js";
import { expectSameBehaviour } from "../support/promise.js";
import { observe } from "../support/run.js";
import { suggested } from "./suggested.js";

const limited = (code, options) => suggested("inexactLimit", code, options);
const nested = (levels) => `Array.from({ length: ${levels} }).reduce((inner) => [inner], 0)`;
const numbers = (count) => Array.from({ length: count }, (_, index) => index);

/** Each has a function `run` of nested arrays. */
const GROUPS = {
  "height.ts": `/** How deeply arrays are nested. */
export const run = (value: unknown): number => (Array.isArray(value) ? 1 + Math.max(0, ...value.map(run)) : 0);`,
  "overloads.ts": `export const separator = ",";

// Prints nested lists.
export function run(value: number): string;
export function run(value: unknown[]): string;
export function run(value: any): string {
  return Array.isArray(value) ? \`[\${value.map((item) => run(item)).join(separator)}
]\` : String(value);
}`,
  "called-before-it-is-declared.js": `// @ts-nocheck
const first = start();
export const second = first;

function start() {
  return run([1]);
}

function run(value) {
  "use strict";
  return Array.isArray(value) ? value.map(run) : value;
}`,
  "inner-function.js": `export function run(root) {
  return copy(root);

  function copy(value) {
    return Array.isArray(value) ? value.map(copy) : value;
  }
}`,
  "parameter.js": `/**
 * Wraps each leaf.
 * @param {unknown} value A list, or
 *   a leaf.
 * @param {string} [mark] For a leaf on top.
 * @returns {unknown}
 */
function wrap(value, mark) {
  return Array.isArray(value) ? value.map((item) => wrap(item)) : { value, mark };
}

export const run = (value) => wrap(value, "top");`,
  "parameter.ts": `const height = (
  value: unknown,
): number => (Array.isArray(value) ? 1 + Math.max(0, ...value.map((item) => height(item))) : 0);

export const run = (value: unknown) => height(value);`,
  "overridable.js": `export class Peeler {
  core(value) {
    return Array.isArray(value) ? this.core(value[0]) : value;
  }
}
const run = (value) => new Peeler().core(value);`,
  "two-cycles.js": `function list(items) {
  return items.length > 1 ? [...list(items.slice(0, 1)), ...list(items.slice(1))] : items.map(run);
}
export function run(value) {
  if (value instanceof Set) return [...value].map(run);
  return Array.isArray(value) ? list(value) : value;
}`,
};

const HEAVY = {
  "a cycle of thirty functions": `function run(value) { return Array.isArray(value) ? [step0(value[0])] : value; }
${numbers(30)
  .map((n) => `function step${n}(value) { return [${n < 29 ? `step${n + 1}` : "run"}(value)]; }`)
  .join("\n")}`,
  "callbacks within callbacks": `function run(value) {
  return Array.isArray(value) ? value.map((a) => [a].flatMap((b) => Array.from([b], (c) => [c].map((d) => [d].map((e) => run(e)))))) : value;
}`,
  "four hundred variables": `function run(value) {
  const ${numbers(400).map((n) => `v${n} = ${n}`)};
  return Array.isArray(value) ? [value.map(run), ${numbers(400).map((n) => `v${n}`)}] : value;
}`,
};

function expectLimit(filename, code) {
  const output = limited(code, { filename });
  expect(rulesFor(output, { filename, preset: "stack-safe" })).toEqual([]);
  const small = `run(${nested(3)})`;
  expectSameBehaviour(filename, code, output, [small]);
  const ring = "run(((ring) => (ring.push(ring), ring))([]))";
  const [before, deep, cyclic, after] = observe(filename, output, [small, `run(${nested(1e5)})`, ring, small]);
  expect([deep.error, cyclic.error]).toEqual(Array(2).fill(expect.stringContaining("Maximum depth exceeded in")));
  expect(after).toEqual(before);
  return output;
}

describe.each(Object.entries(GROUPS))("%s", (filename, text) => {
  const code = `${text}\n`;

  it("throws its own error, recovers from it and ends the reports", async () => {
    await expect(expectLimit(filename, code)).toMatchFileSnapshot(`snapshots/limit-${filename}.snap`);
  });
});

it.each(Object.entries(HEAVY))("is reached before the stack ends with %s", (_, code) => {
  expectLimit("sample.js", `${code}\nexport {};`);
});

it("allows as many levels as it names, and any number of siblings", () => {
  const output = limited(GROUPS["height.ts"]);
  const results = observe("sample.ts", output, [
    `run(${nested(999)})`,
    "run(Array(5000).fill([]))",
    `run(${nested(1000)})`,
  ]);
  expect(results.map(({ value }) => value)).toEqual(["999", "2", undefined]);
});

it("follows the file's layout and language version", () => {
  const code = "'use strict'\r\nfunction copy(list) {\r\n\treturn list.map(copy)\r\n}\r\n";
  const options = { filename: "sample.js", languageOptions: { ecmaVersion: 5, sourceType: "script" } };
  const output = limited(code, options);
  expect(output).not.toMatch(/[;"]|[^\r]\n|^ /m);
  expect(rulesFor(output, options)).toEqual([]);
});

it.each([
  ["an async function", "async function f(n) { await Promise.all(n.map(f)); }"],
  ["a generator", "function* f(n) { for (const c of n) yield* f(c); yield n; }"],
  ["a call in a default value", "function f(n, kids = n.map((c) => f(c))) { return kids; }"],
  [
    "a group that needs four checks",
    numbers(4)
      .map((n) => `function f${n}(x) { return [x.map(f${n}), f${(n + 1) % 4}(x.next)]; }`)
      .join("\n"),
  ],
])("is not offered for %s", (_, code) => {
  expect(rulesFor(code, { filename: "sample.js" })).not.toEqual([]);
  expect(limited(code, { filename: "sample.js" })).toBeUndefined();
});

it("parts an abbreviation from the next word in the constant's name", () => {
  const code = "export const toJSON = (value) => (Array.isArray(value) ? value.map(toJSON) : value);";
  expect(limited(code, { filename: "sample.js" })).toContain("const MAX_TO_JSON_DEPTH = 1000;");
});

it.each([
  ["is exported", "export function f(n) { return [n.map((c) => f(c))]; }"],
  ["is passed by name", "function f(n) { return [n.map((c) => f(c))]; }\nexport const run = (ns) => ns.map(f);"],
  ["gets more arguments", "function f(n) { return [n.map((c) => f(c))]; }\nexport const run = (n) => f(n, 5000);"],
  ["gets a spread", "function f(n) { return [n.map((c) => f(c))]; }\nexport const run = (n) => f(...n);"],
  ["has a prologue", "function f(n) { 'use strict'; return [n.map((c) => f(c))]; }\nexport const run = (n) => f(n);"],
  [
    "calls itself from a callback of unknown timing",
    "function f(n) { n.on(() => f(n.l)); return [n.map((c) => f(c))]; }\nexport const run = (n) => f(n);",
  ],
  [
    "makes many calls",
    `function f(n) { return n && [${numbers(9).map((at) => `f(n[${at}])`)}]; }\nexport const run = (n) => f(n);`,
  ],
  [
    "keeps to ES5",
    "(function () { var run = f([]); function f(n) { return [n.map(function (c) { return f(c); })]; } })();",
  ],
  ["may be seen by other scripts", "function f(n) { return [n.map((c) => f(c))]; }"],
])("keeps the signature of a function that %s", (_, code) => {
  expect(limited(code, { filename: "sample.js" })).toContain("function f(n) {");
});

it("gives a bare parameter its parentheses", () => {
  const code = "const f = n => [n.map(c => f(c))];\nexport const run = n => f(n);";
  expect(limited(code, { filename: "sample.js" })).toContain("const f = (n, depth = 0) => {");
});

it.each([
  "function f(m, n) { return m === 0 ? n + 1 : n === 0 ? f(m - 1, 1) : f(m - 1, f(m, n - 1)); }",
  "function f(m, n) { if (!m) return n; return { l: f(null, n), m: f(m.l, n), r: f(m.r, n) }; }",
])("ends the reports where one call lies on no cycle: %s", (fn) => {
  const output = limited(`${fn}\nexport const run = (m) => f(m, 1);`, { filename: "sample.js" });
  expect(output).toContain("depth = 0) {");
  expect(rulesFor(output, { filename: "sample.js" })).toEqual([]);
  expect(limited(output, { filename: "sample.js", settings: { reportBounded: true } })).toBeUndefined();
});

it("documents the parameter behind a type of several lines", () => {
  const comment = "/**\n * @param {{\n     l: any\n   }} n\n *\n * @returns {any}\n */";
  const code = `${comment}\nfunction f(n) { return n && { l: f(n.l), r: f(n.r) }; }\nexport const run = (n) => f(n);`;
  expect(limited(code, { filename: "sample.js" })).toContain(
    "}} n\n * @param {number} [depth] How many calls deep this one is.\n *\n * @returns",
  );
});

it("puts a lone constant at the top level, below the licence", () => {
  const licence = "/** See the LICENSE file. */\n";
  const code = `${licence}export function run(root) {\n  const copy = (n) => [n.map((c) => copy(c))];\n  return copy(root);\n}\n`;
  expect(limited(code, { filename: "sample.js" })).toContain(
    `${licence}const MAX_COPY_DEPTH = 1000;\n\nexport function`,
  );
});
