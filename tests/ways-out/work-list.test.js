import { describe, expect, it } from "vitest";
import { rulesFor } from "../support/lint.js";
import { expectCommentsKept, expectSameResults } from "../support/promise.js";
import { observe } from "../support/run.js";
import { compileErrors } from "../support/typescript.js";
import { suggested } from "./suggested.js";
import { INPUTS, WALKS } from "./walks.js";

const workList = (code, options) => suggested("inexactWorkList", code, options);

describe.each(Object.entries(WALKS))("%s", (filename, { code: text, probes, deep }) => {
  const code = `${text}\n`;

  it("reads as its snapshot", async () => {
    await expect(workList(code, { filename })).toMatchFileSnapshot(`snapshots/${filename}.snap`);
  });

  it("compiles, does the same and ends the reports, with and without types", () => {
    for (const output of new Set([false, true].map((typed) => workList(code, { filename, typed })))) {
      expect(compileErrors(filename, output)).toEqual([]);
      expectCommentsKept(code, output);
      expectSameResults(filename, code + INPUTS, output + INPUTS, probes);
      expect(rulesFor(output, { filename, preset: "stack-safe" })).toEqual([]);
      if (deep) expect(observe(filename, output + INPUTS, [deep])[0].value).toBe("true");
    }
  });
});

it.each(["for-of.js", "switch.ts", "graph.ts", "calls-under-ifs.ts"])("follows the layout of %s", (filename) => {
  const code = `${WALKS[filename].code}\n`;
  const restyle = (text) => text.replaceAll("  ", "\t").replaceAll("\n", "\r\n");
  expect(workList(restyle(code), { filename })).toBe(restyle(workList(code, { filename })));
});

it("guards a line that would run on in a file without semicolons", () => {
  const code = `${WALKS["calls-under-ifs.ts"].code.replace(/;(?=$| \/\/)/gm, "")}\n`;
  const output = workList(code, { filename: "sample.ts" });
  expect(output).not.toMatch(/;$/m);
  expectSameResults("sample.ts", code + INPUTS, output + INPUTS, ["mirror(binary())"]);
});

it.each([
  ["if (value) log(1);", true],
  ["if (value !== null && value.x) log(1);", true],
  ["if (value === null) return;", true],
  ["if (!value) return;", false],
  ['if (typeof value !== "object" || value === null) return;', false],
])("lists the keys of a value that may be missing after `%s`", (guard, needsFallback) => {
  const code = `function f(value) { ${guard} log(typeof value); for (const key in value) f(value[key]); }\n`;
  const output = workList(code, { filename: "sample.js" });
  expect(output.includes("?? {}")).toBe(needsFallback);
  expectSameResults("sample.js", code, output, ["f({ a: null, b: { c: 1 } })"]);
});

it("lists the keys of an `any` that is `null`", () => {
  const code = "function f(value: any): void { log(typeof value); for (const key in value) f(value[key]); }\n";
  expectSameResults("sample.ts", code, workList(code, { filename: "sample.ts" }), ["f({ a: null })"]);
});

it.each([
  "type T = { [key: string]: T } | null; function f(t: T): void { log(t); for (const key in t) f(t[key]); }",
  "function f<T extends object>(t: T): void { for (const k in t) { const v = t[k]; if (v instanceof Object) f(v); } }",
])("keeps a `for…in` that the types need: %s", (code) => {
  expect(workList(code, { filename: "sample.ts" })).toBeUndefined();
});

it("takes a child straight into the `var` that names it", () => {
  const code =
    "function f(a) { for (var i = 0; i < a.length; i++) { var x = a[i]; if (x.length) f(x); else log(x); } }\n";
  const output = workList(code, { filename: "sample.js" });
  expect(output).toContain("const x = stack.pop();");
  expectSameResults("sample.js", code, output, ["f([1, [2, [3]], 4])"]);
});

it("drops a `@tailrec` tag, which has nothing left to check", () => {
  const { code } = WALKS["for-of.js"];
  expect(workList(`/** @tailrec */\n${code}`)).toBe(workList(code));
});

it.each([
  ["work after the children", "function f(n) { for (const c of n.kids) f(c); log(n); }"],
  ["work between two calls", "function f(n) { if (!n) return; f(n.left); log(n); f(n.right); }"],
  ["work after each child", "function f(n) { for (const c of n.kids) { f(c); log(c); } }"],
  ["a loop that can stop", "function f(n) { for (const c of n.kids) { if (c.last) break; f(c); } }"],
  ["a return from the loop", "function f(n) { for (const c of n.kids) { if (c.last) return; f(c); } }"],
  ["a case that falls through", "function f(n) { switch (n.t) { case 1: f(n.a); f(n.b); case 2: log(n); } }"],
  ["an argument with an effect", "function f(n, id) { for (const c of n.kids) f(c, id + next()); }"],
  ["a test of what visits change", "function f(n) { n.done = 1; if (!n.a.done) f(n.a); if (!n.b.done) f(n.b); }"],
  [
    "a test of an outer counter",
    "let k = 0; function f(n, d) { k++; for (const c of n.kids) if (k < d) f(c, d + 1); }",
  ],
  ["a list that visits shorten", "function f(n) { n.up.kids.shift(); for (const c of n.down.kids) f(c); }"],
  ["a default that a child may need", "function f(ns = []) { for (const n of ns) f(n.kids); }"],
  ["an index for a second parameter", "function f(n, depth) { log(depth); n.kids.forEach(f); }"],
  ["a `var` that nodes would share", "function f(n) { var x; if (n.a) x = 1; log(x); n.kids.forEach(f); }"],
  [
    "a `var` that children would share",
    "function f(n) { n.kids.forEach((c) => { var x; if (c.a) x = 1; log(x); f(c); }); }",
  ],
  ["a `var` of a callback with a namesake", "function f(n) { log(x); n.kids.forEach((c) => { var x = c.a; f(x); }); }"],
  ["a child that is named as its list", "function f(n) { const kid = n.kids; log(n); kid.forEach((kid) => f(kid)); }"],
  [
    "a collection whose length is read",
    "function f(n) { const all = [n]; seen.push(all.length); for (const c of n.kids) all.push(...f(c)); return all; }",
  ],
  ["a total that is read", "function f(n) { let t = 1; for (const c of n.kids) t += f(c); n.size = t; return t; }"],
  [
    "a total that is dropped",
    "function f(n) { let t = 1; if (n.a) return 0; for (const c of n.kids) t += f(c); return t; }",
  ],
  ["a height", "function f(n) { return n ? 1 + Math.max(f(n.left), f(n.right)) : 0; }"],
  ["a sum of unknown kind", "function f(n) { return n.leaf ? n.value : f(n.left) + f(n.right); }"],
  ["text behind a child", "function f(n) { return n ? f(n.left) + n.name + f(n.right) : ''; }"],
  ["a leaf that is no array", "function f(n) { return Array.isArray(n) ? n.flatMap(f) : n; }"],
  ["all and any in one", "function f(n) { return n.or ? n.kids.some(f) : n.kids.every(f); }"],
  ["a negated call", "function f(n) { return n.kids.some((c) => !f(c)); }"],
  ["a find that may be a miss", "function f(n) { if (!n || n.hit) return n; return f(n.left) ?? f(n.right) ?? null; }"],
  [
    "a miss that passes for a find",
    "function f(n) { for (const c of n.kids) { const r = f(c); if (r !== undefined) return r; } return null; }",
  ],
  [
    "a find beside `false`",
    "function f(n) { if (!n) return false; if (n.hit) return n; return f(n.left) || f(n.right); }",
  ],
  [
    "a cycle through another function",
    "function f(n) { if (n.a) g(n.a); for (const c of n.kids) f(c); } function g(n) { f(n.b); log(n); }",
  ],
  ["a call that no rule sees", "function f(n) { n.each(f); for (const c of n.kids) f(c); }"],
  ["a method that can be overridden", "export class C { f(n) { for (const c of n.kids) this.f(c); } }"],
  ["a `finally`", "function f(n) { try { for (const c of n.kids) f(c); } finally { log(n); } }"],
])("offers only a limit for %s", (_, code) => {
  expect(workList(code, { filename: "sample.js" })).toBeUndefined();
  expect(suggested("inexactLimit", code, { filename: "sample.js" })).toBeDefined();
});

it.each([
  ["node.isLeaf", false],
  ["isLeaf(node) && kinds.has(node.kind)", false],
  ["isWanted(node)", true],
  ["log(node)", true],
  ["node.isType ? typeof state === 'object' : state.length > 0", true],
  ["state[node.key].isSet", true],
  ["/a/g.test(node.name)", true],
  ["++state.count > 3", true],
  ["kinds.has(node.kind) || !kinds.add(node.kind)", true],
])("a test by `%s` keeps the order only where that could show", (test, keepsOrder) => {
  const code = `function any(node, isWanted, kinds, state) {
  if (${test}) return true;
  return node.children.some((child) => any(child, isWanted, kinds, state));
}\n`;
  expect(workList(code, { filename: "sample.js" }).includes("of current.children) stack")).toBe(!keepsOrder);
});

it("is not offered where the children may be an iterator, and their index is needed", () => {
  const code = "const same = (a, b) => a.id === b.id && childrenOf(a).every((child, i) => same(child, b.children[i]));";
  expect(workList(code, { filename: "sample.js" })).toBeUndefined();
  expect(workList(code.replace("childrenOf(a)", "a.children"), { filename: "sample.js" })).toContain(".entries()");
});
