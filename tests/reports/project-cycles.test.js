import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import parser from "@typescript-eslint/parser";
import { Linter } from "eslint";
import { afterAll, describe, expect, it } from "vitest";
import rule from "../../rules/no-mutual-recursion.ts";

const root = realpathSync(mkdtempSync(join(tmpdir(), "project-cycles-")));
afterAll(() => rmSync(root, { recursive: true }));

const compilerOptions = {
  strict: true,
  allowJs: true,
  module: "preserve",
  target: "es2022",
  lib: ["es2022"],
  types: [],
};

/** Writes a project to a folder of its own, and lints its files as an editor does: one at a time, from their text. */
function project(files, { options = {}, typed = true, settings = {} } = {}) {
  const cwd = mkdtempSync(join(root, "project-"));
  writeFileSync(join(cwd, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  const parsed = [];
  const parseForESLint = (text, given) => {
    parsed.push(given.filePath.slice(cwd.length + 1));
    return parser.parseForESLint(text, given);
  };
  // In CI the parser would take this for a single run, in which no file changes.
  const parserOptions = { projectService: typed, tsconfigRootDir: root, disallowAutomaticSingleRunInference: true };
  const config = {
    files: ["**/*.{js,ts}"],
    languageOptions: { parser: { parseForESLint }, parserOptions },
    plugins: { test: { rules: { rule } } },
    rules: { "test/rule": ["error", options] },
    settings,
  };
  const linter = new Linter({ cwd });
  const lint = (name, text = files[name]) =>
    linter.verify(text, config, join(cwd, name)).map(({ message }) => message.split(" Limit its")[0]);
  const cycles = (name, text) => lint(name, text).map((message) => /: (.*?)(, through|\. )/.exec(message)[1]);
  return { lint, cycles, parsed };
}

const THREE_FILES = {
  "list.ts": `import { item } from "./item"; export function list(n: number): number { return 1 + item(n); }`,
  "item.ts": `import { value } from "./value"; export const item = (n: number): number => value(n);`,
  "value.ts": `import { list } from "./list"; export function value(n: number): number { return n && 2 * list(n - 1); }`,
};

describe("a cycle across three files", () => {
  it("is reported once in each file", () => {
    const { lint } = project(THREE_FILES);
    expect(Object.keys(THREE_FILES).map((name) => lint(name))).toEqual([
      [
        "Mutual recursion: list → item → value → list, through item.ts, value.ts. " +
          "This call is not in tail position: `1 + …` still runs after it returns.",
      ],
      [
        "Mutual recursion: item → value → list → item, through value.ts, list.ts. " +
          "This is a tail call, but `value` in value.ts makes one that is not.",
      ],
      [
        "Mutual recursion: value → list → item → value, through list.ts, item.ts. " +
          "This call is not in tail position: `2 * …` still runs after it returns.",
      ],
    ]);
  });

  it("needs type information", () => {
    expect(project(THREE_FILES, { typed: false }).lint("list.ts")).toEqual([]);
  });

  it("goes and comes back as another file changes", () => {
    const { cycles } = project(THREE_FILES);
    expect(cycles("list.ts")).toHaveLength(1);
    cycles("value.ts", THREE_FILES["value.ts"].replace("2 * list(n - 1)", "setTimeout(() => list(n - 1))"));
    expect(cycles("list.ts")).toEqual([]);
    cycles("value.ts");
    expect(cycles("list.ts")).toHaveLength(1);
  });

  it("does not parse the other files again while one is edited", () => {
    const { cycles, parsed } = project(THREE_FILES);
    cycles("list.ts");
    parsed.length = 0;
    expect(cycles("list.ts", `// edited\n${THREE_FILES["list.ts"]}`)).toHaveLength(1);
    expect(parsed).toEqual(["list.ts"]);
  });

  it("follows an edit that changes what another file's import stands for", () => {
    const files = {
      "a.ts": `import { b } from "./b"; export function a(): number { return 1 + b(); } export function c() { return 0; }`,
      "b.ts": `import { back } from "./a"; export function b(): number { return back(); }`,
    };
    const { cycles } = project(files);
    const exporting = (name) => cycles("a.ts", `${files["a.ts"]} export { ${name} as back };`);
    expect([cycles("a.ts"), exporting("a"), exporting("c")]).toEqual([[], ["a → b → a"], []]);
  });

  it("is passed over while another file has a syntax error", () => {
    const { cycles } = project({ ...THREE_FILES, "value.ts": `${THREE_FILES["value.ts"]} const = ;` });
    expect(cycles("list.ts")).toEqual([]);
  });
});

/** `a` calls what `b.ts` declares, and that calls `a` back. */
function pair(imports, call, declarations, more = {}, config = {}) {
  const files = {
    "a.ts": `${imports}; export function a(): number { return 1 + ${call}; }`,
    "b.ts": `import { a } from "./a"; ${declarations}`,
  };
  return project({ ...files, ...more }, config);
}

const NAMED = `import { b } from "./b"`;
const DEFAULT = `import b from "./b"`;
const B = "function b(): number { return a(); }";

describe("a call is followed through", () => {
  it.each([
    ["a renamed import", `import { b as c } from "./b"`, "c()", `export ${B}`],
    ["an export list", `import { c } from "./b"`, "c()", `${B} export { b as c };`],
    ["a default function", DEFAULT, "b()", `export default ${B}`],
    ["a default name", DEFAULT, "b()", `${B} export default b;`],
    ["a namespace import", `import * as ns from "./b"`, "ns.b()", `export ${B}`],
    ["overloads", NAMED, "b()", `export function b(): number; export ${B}`],
    ["an assertion", NAMED, "b!.call(null)", "export const b = (() => a()) as () => number;"],
    ["a wrapper", NAMED, "b()", "export const b = memoize(() => a());"],
    ["an alias", NAMED, "b()", `${B} export { c as b }; const c = b;`],
    ["a default object", `import o from "./b"`, "o.b()", `${B} export default { b };`],
    ["a default object's method", `import o from "./b"`, "o.b()", "export default { b() { return a(); } };"],
    ["a frozen object", `import { o } from "./b"`, "o.b()", `${B} export const o = Object.freeze({ b });`],
    ["a table", `import { o } from "./b"; let key: "x"`, "o[key]()", `${B} export const o = { x: b };`],
    ["a table of imports", `${NAMED}; const o = { x: b }; let key: "x"`, "o[key]()", `export ${B}`],
    ["a constructor", `import { b } from "./b"`, "+new b()", "export class b { constructor() { a(); } }"],
    ["an import with require", `import ns = require("./b")`, "ns.b()", `export ${B}`],
    ["a helper", NAMED, "b()", "const run = (f: () => 1) => f(); export const b = () => run(() => a());"],
    ["lodash", NAMED, "b()", `import { each } from "lodash"; export const b = () => each([], a);`],
    ["a callback", NAMED, "b()", "export const b = () => [0].map(() => a())[0];"],
    ["a namespace", `import { N } from "./b"`, "N.b()", `export namespace N { export ${B} }`],
    ["an object", `import { o } from "./b"`, "o.b()", "export const o = { b: () => a() };"],
    ["a static method", `import { B } from "./b"`, "B.b()", "export class B { static b() { return a(); } }"],
    ["a receiver", `import type { B } from "./b"; declare const o: B`, "o.b()", "export class B { b() { a(); } }"],
  ])("%s", (_, imports, call, declarations) => {
    const { cycles } = pair(imports, call, declarations);
    expect([cycles("a.ts"), cycles("b.ts")]).toEqual([["a → b → a"], ["b → a → b"]]);
  });

  it.each(["export default function () { return a(); }", "export default () => a();"])("%s", (declaration) => {
    const { cycles } = pair(DEFAULT, "b()", declaration);
    expect([cycles("a.ts"), cycles("b.ts")]).toEqual([["a → default → a"], ["default → a → default"]]);
  });

  it.each([
    [`export { b as c } from "./b"`, "{ c }", "c()"],
    [`export * from "./b"`, "* as all", "all.b()"],
    [`export * as ns from "./b"`, "{ ns }", "ns.b()"],
    [`export { b as default } from "./b"`, "c", "c()"],
  ])("%s", (barrel, clause, call) => {
    const { cycles } = pair(`import ${clause} from "./index"`, call, `export ${B}`, { "index.ts": barrel });
    expect([cycles("a.ts"), cycles("index.ts")]).toEqual([["a → b → a"], []]);
  });

  it("an inherited method, and one of the same class", () => {
    const { cycles } = project({
      "a.ts": `import type { B } from "./b"; export class A { a(b: B): number { return 1 + b.b(); } }`,
      "b.ts": `import { A } from "./a"; export class B extends A { b() { return this.c(); } c = () => this.a(this); }`,
    });
    expect([cycles("a.ts"), cycles("b.ts")]).toEqual([["a → b → c → a"], ["b → c → a → b"]]);
  });

  it("the other file's own functions, which make one group with it", () => {
    const { cycles } = pair(NAMED, "b()", "export const b = () => [c()]; function c(): unknown { return [b(), a()]; }");
    expect([cycles("a.ts"), cycles("b.ts")]).toEqual([["a → b → c → a"], ["b → c → b"]]);
  });

  it("a callback that the settings call synchronous", () => {
    const settings = { "tail-recursion": { syncCallbacks: ["_.each"] } };
    expect(pair(NAMED, "b()", "export const b = () => _.each([], a);", {}, { settings }).cycles("a.ts")).toHaveLength(
      1,
    );
  });
});

describe("in CommonJS, a call is followed through", () => {
  it.each([
    [`const { b } = require("./b")`, "b()", "exports.b = function () { return other.a(); };"],
    [`const ns = require("./b")`, "ns.b()", "function b() { return other.a(); } module.exports = { b };"],
    [`const ns = require("./b")`, "ns.b()", "const b = () => other.a(); module.exports.b = b;"],
    [`var b = require("./b")`, "b()", "function b() { return other.a(); } module.exports = b;"],
    [`var b = require("./b")`, "b()", "module.exports = function b() { return other.a(); };"],
    ["", `require("./b").b()`, "module.exports = { b() { return other.a(); } };"],
  ])("%s, %s, %s", (imports, call, declarations) => {
    const { cycles } = project({
      "a.js": `${imports}; exports.a = function () { return 1 + ${call}; };`,
      "b.js": `const other = require("./a"); ${declarations}`,
    });
    expect([cycles("a.js"), cycles("b.js")]).toEqual([["a → b → a"], ["b → a → b"]]);
  });
});

it("a file with a shebang keeps its report", () => {
  const { cycles } = project({ ...THREE_FILES, "list.ts": `#!/usr/bin/env node\n${THREE_FILES["list.ts"]}` });
  expect([cycles("item.ts").length, cycles("list.ts").length, cycles("value.ts").length]).toEqual([1, 1, 1]);
});

it.each([
  ["calls it", "[context.b()]", ["a → b → a"]],
  ["only keeps it", "[context.b]", []],
])("a function in a context object, where another file's helper %s", (_, body, expected) => {
  const { cycles } = project({
    "a.ts": `import { run } from "./run"; const context = { b }; const a = () => run(context); function b() { a(); }`,
    "run.ts": `export const run = (context: { b(): void }) => ${body};`,
  });
  expect(cycles("a.ts")).toEqual(expected);
});

describe("no cycle goes through", () => {
  it.each([
    [
      "a helper that keeps its callback",
      NAMED,
      "b()",
      "const keep = (f: () => 1) => [f]; export const b = () => keep(a);",
    ],
    ["a default value", NAMED, "b()", "const { c = a } = other; export const b = () => c();"],
    ["a reassigned object", `import { o } from "./b"`, "o.b()", "export let o = { b: () => a() }; o = other;"],
    ["a timer", NAMED, "b()", "export const b = () => setTimeout(() => a());"],
    ["an await", NAMED, "b()", "export async function b() { await 0; a(); }"],
    ["a generator that is only created", NAMED, "b()", "export function* b() { a(); }"],
    ["a reassigned export", NAMED, "b()", "export let b = () => a(); b = () => 0;"],
    ["a namesake", NAMED, "b()", "export const b = (a = () => 0) => a();"],
    ["a replaced method", `import { o } from "./b"`, "o.b()", "export const o = { b: () => a() }; o.b = () => 0;"],
    [
      "a look-alike",
      `import { o } from "./b"; declare const p: typeof o`,
      "p.b()",
      "export const o = { b: () => a() };",
    ],
    [
      "a `map` that only its type shows to be lazy",
      NAMED,
      "b()",
      "declare function s(): { map(f: () => void): 1 }; export const b = () => s().map(() => a());",
    ],
  ])("%s", (_, imports, call, declarations) => {
    const { lint } = pair(imports, call, declarations);
    expect([lint("a.ts"), lint("b.ts")]).toEqual([[], []]);
  });

  it("files that only import each other, which are not parsed", () => {
    const { lint, parsed } = pair(NAMED, "b()", "export const b = () => 0, c = () => a();");
    expect([lint("a.ts"), parsed]).toEqual([[], ["a.ts"]]);
  });
});

it("reports tail calls across files only when they are not allowed", () => {
  const files = {
    "a.ts": `import { b } from "./b"; export const a = (): void => b();`,
    "b.ts": `import { a } from "./a"; export const b = (): void => a();`,
  };
  expect(project(files).cycles("a.ts")).toEqual([]);
  expect(project(files, { options: { allowTailCalls: false } }).cycles("a.ts")).toEqual(["a → b → a"]);
});
