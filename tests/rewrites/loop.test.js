import { describe, expect, it } from "vitest";
import { expectExactFix, expectNoFix } from "../support/promise.js";

const JAVASCRIPT = [
  ["swapped arguments", "function f(n, a, b, c) { return n ? f(n - 1, b, c, a) : a + b + c; }", "f(4, 'a', 'b', 'c')"],
  ["arguments with effects", "function f(n, s) { return n ? f(log(n - 1), log(s + n), log('extra')) : s; }", "f(2, 0)"],
  ["an argument that assigns", "function f(k, n) { return n <= 0 ? k : f(k, (k = n - 1)); }", "f('kept', 3)"],
  ["an omitted argument", "function f(n, note) { return n ? f(n - 1) : note; }", "[f(0, 1), f(2, 1)]"],
  [
    "defaults that run again",
    "function f(n, a = log(n), b = log([a])) { return n ? f(n - 1, n % 2 ? undefined : null) : b; }",
    "f(3, 'given')",
  ],
  [
    "a local that hides a default's name",
    "const u = 'outer'; function f(n, a = u) { const u = 'inner'; return n ? f(n - 1) : { a, u }; }",
    "f(1, 0)",
  ],
  ["rest and spread", "function f(a, ...r) { log(a, r); return r.length ? f(...r) : a; }", "f(1, 2, 3)"],
  [
    "patterns",
    "function f({ n, by = 1 }, [x, y]) { return n > 0 ? f({ n: n - by }, [y, x]) : x; }",
    "f({ n: 5, by: 2 }, 'ab')",
  ],
  ["closures", "function f(n, out) { out.push(() => n); return n ? f(n - 1, out) : out; }", "f(2, []).map((g) => g())"],
  [
    "var",
    "function f(n, out) { if (n === 2) { var v = n; } var w = v; out.push(() => [v, w]); return n ? f(n - 1, out) : out; }",
    "f(3, []).map((g) => g())",
  ],
  [
    "a hidden parameter",
    "function f(n) { if (!n) return 0; const m = log(n); { let n = m - 1; return f(n); } }",
    "f(2)",
  ],
  [
    "inner loops, labels and switch",
    "function f(n) { f: for (let i = 0; i < 3; i++) { switch (log(i)) { case 0: continue f; case 1: if (n) return f(n - 1); } } return 9; }",
    "f(2)",
  ],
  ["short circuits", "const f = (g, i) => g(i) && (g(-i) ?? f(g, i + 1));", "f((i) => log(i < 0 ? null : 3 - i), 1)"],
  [
    "falling off the end",
    "function f(n) { log(n); if (n > 2) f(n - 2); else if (n > 0) { f(n - 1); return; } }",
    "f(5)",
  ],
  [
    "a private method on another receiver",
    "class C { constructor(next) { this.next = next; } #f(d) { return this.next ? this.next.#f(log(d + 1)) : d; } go() { return this.#f(0); } } const f = (c) => c.go();",
    "f(new C(new C(new C(null))))",
  ],
  [
    "a template over several lines",
    "function f(n) {\n  const t = `a\n  b`\n  if (!n) return t\n  return f(n - 1)\n}",
    "f(1)",
  ],
];

const TYPESCRIPT = [
  [
    "an exhaustive switch",
    `type E = { k: "end"; v: number } | { k: "wrap"; e: E };
     function f(e: E): number { switch (e.k) { case "end": return e.v; case "wrap": return f(e.e); } }`,
    "[f({ k: 'wrap', e: { k: 'end', v: 1 } }), f({})]",
  ],
  [
    "a default that narrows",
    `interface S { up: S | undefined } const top: S = { up: undefined };
     function f(n: number, s: S | undefined = top): S { if (!n) return s; const up = s.up; return f(n - 1, up); }`,
    "f(2, { up: undefined })",
  ],
  [
    "an aliased condition",
    `type C = { next: C | null };
     function f(c: C | null): number { const done = c === null; if (done) return 0; return f(c.next); }`,
    "f({ next: null })",
  ],
  [
    "narrowing in a callback",
    `type C = { next?: C; xs: number[] };
     function f(c?: C): number { if (!c) return 0; log(c.xs.map((x) => x + c.xs.length)); return f(c.next); }`,
    "f({ xs: [1], next: { xs: [2, 3] } })",
  ],
  [
    "a destructured union",
    `type B = { kind: "box"; inner: B } | { kind: "gift"; inner: string };
     function f({ kind, inner }: B): string { return kind === "gift" ? inner : f(inner); }`,
    "f({ kind: 'box', inner: { kind: 'gift', inner: 'x' } })",
  ],
  [
    "a temporary that needs its context",
    `function f(n: number, a: { k: "x" | "y" }, b: { k: "x" | "y" }): string {
       return n ? f(n - 1, { k: b.k === "x" ? "y" : "x" }, { k: a.k }) : a.k + b.k;
     }`,
    "f(3, { k: 'x' }, { k: 'x' })",
  ],
  [
    "a generic list",
    "function f<T>(xs: T[], out: T[]): T[] { return xs.length ? f(xs.slice(1), [xs[0], ...out]) : out; }",
    "f([1, 2], [])",
  ],
  [
    "a spread tuple",
    "function f(n: number, a: string, b: number): string { const t: [string, number] = [a + b, n]; return n ? f(n - 1, ...t) : a; }",
    "f(2, '', 0)",
  ],
];

describe.each([
  ["sample.js", JAVASCRIPT],
  ["sample.ts", TYPESCRIPT],
])("a loop in %s", (filename, rows) => {
  it.each(rows)("is exact for %s", (_, code, probe) => {
    for (const output of expectExactFix(code, [probe, "[f.name, f.length]"], { filename, preset: "stack-safe" })) {
      expect(output).toMatch(/\b(for|while) \(/);
    }
  });
});

describe("a loop is declined, with the reason", () => {
  it.each([
    ["function f(n) { return n ? f(n - 1) : arguments.length; }", "uses `arguments`"],
    ["function f(n) { return n ? f(n - 1) : this; }", "`this` is not the same"],
    ["function f(n, r) { return n ? f.apply(null, r) : 0; }", "arguments are not written out"],
    ["const f = memoize((n) => (n ? f(n - 1) : 0));", "through the wrapper"],
    ["export const o = { f(n) { return n ? this.f(n - 1) : 0; } };", "other code can reach the object"],
    ["class C { f(n) { return n ? this.f(n - 1) : 0; } g() { this.f = null; } }", "may replace the method"],
    ["class C { @trace private f(n: number): number { return n ? this.f(n - 1) : 0; } }", "a decorator"],
    ["function f<A, B>(n: number, a: A, b: B): A | B { return n ? f(n - 1, b, a) : a; }", "other type arguments"],
    ["class C { next = this; #f(): void { this.next.#f(); } }", "no way out"],
    ["class C { #f(d = this.d) { return this.next ? this.next.#f() : d; } }", "a default value uses `this`"],
    ["function f(n, k) { return n ? f(n - 1, () => n) : k; }", "another `name`"],
    ["async function f(n) { if (n) f(n - 1); }", "does not wait"],
  ])("%s", (code, reason) => {
    expectNoFix(code, reason);
  });
});

it.each([
  ["number | undefined", "given === undefined"],
  ["undefined", 'typeof given === "undefined"'],
])("an argument of type %s is tested in the way that typed lint rules accept", (type, test) => {
  const code = `function f(n: number, given: ${type}, mark = 7): number { return n ? f(n - 1, given, given) : mark; }`;
  const [, typed] = expectExactFix(code, ["f(2, undefined, 1)"], { preset: "stack-safe" });
  expect(typed).toContain(`mark = ${test} ? 7 : given`);
});

it("a default that is a tagged template is not repeated", () => {
  expectNoFix("function f(n, d = tag`a`) { log(d); if (n) f(n - 1); }", "a tagged template");
});

const loopOf = (code, probes, filename = "sample.js") =>
  expectExactFix(code, probes, { filename, preset: "stack-safe" })[0];

describe("a `switch`", () => {
  const wrapped = "Array.from({ length: 3 }).reduce((inner) => ({ tag: 'wrap', inner }), { tag: 'leaf', size: 2 })";
  const sizeOf = (cases) => `export function size(node) {\n  switch (node.tag) {\n${cases}\n  }\n}\n`;
  const probes = [`size(${wrapped})`, "size({ tag: 'other', inner: { tag: 'leaf', size: 1 } })"];

  it("keeps its place below a loop over the cases that only descend", () => {
    const code = `type Tree = { tag: "wrap"; inner: Tree } | { tag: "leaf"; size: number };
export function size(node: Tree): number {
  switch (node.tag) {
    case "leaf":
      return node.size;
    case "wrap":
      return size(node.inner);
  }
}`;
    expect(loopOf(code, probes, "sample.ts")).toContain(`  while (node.tag === "wrap") node = node.inner;
  switch (node.tag) {
    case "leaf":
      return node.size;
  }
}`);
  });

  it.each([
    [
      "another case falls into them",
      "case 'other': log(1); case 'wrap': return size(node.inner); case 'leaf': return 1;",
    ],
    ["the default does", "case 'leaf': return 1; default: case 'wrap': return size(node.inner);"],
    ["an earlier case has the same label", "case 'wrap': return 0; case 'wrap': return size(node.inner);"],
    ["a label has an effect", "case log('leaf'): return 1; case 'wrap': return size(node.inner);"],
  ])("goes into the loop where %s", (_, cases) => {
    expect(loopOf(sizeOf(cases), probes)).toContain("for (;;)");
  });
});

describe("the left side of `&&`", () => {
  const chain = "const isChain = (node) => log(node.kind) && isChain(node.next);\n";
  const probes = ["run({ kind: 1, next: { kind: 0 } })"];

  it("is not kept where every caller only tests the result", () => {
    const code = `${chain}const isLong = (node) => node && isChain(node);\nexport const run = (node) => (isLong(node) ? "yes" : "no");`;
    expect(loopOf(code, probes)).toContain("while (log(node.kind)) node = node.next;\n  return false;");
  });

  it.each([
    ["returns it", "export const run = (node) => node && isChain(node);"],
    ["compares it", "export const run = (node) => (isChain(node) === 0 ? 1 : 2);"],
    ["has a default for it", "export const run = (node) => (isChain(node) ?? true ? 1 : 2);"],
    ["hands the function on", "export const run = (node) => !isChain(node) && [node].map(isChain);"],
    ["may be another script", "var run = (node) => (isChain(node) ? 1 : 2);"],
  ])("is kept where a caller %s", (_, caller) => {
    expect(loopOf(chain + caller, probes)).toContain("return value;");
  });

  it("is not kept where it calls a function of the file that gives a boolean", () => {
    const code = `const isWrap = (node) => node.kind === 1;\nexport const run = (node) => isWrap(node) && run(node.next);`;
    expect(loopOf(code, probes)).toContain("return false;");
  });
});

it("turns round a test that spans lines, operand by operand", () => {
  const code = `export function isPlain(node) {
  if (node.type === "Identifier") return true;
  return node.type === "MemberExpressionWithAVeryLongNameIndeed"
    && !node.computedOrOtherwiseDynamic
    && !node.optionalOrOtherwiseAbsent
    && isPlain(node.object);
}`;
  expect(loopOf(code, ["isPlain({ type: 'MemberExpressionWithAVeryLongNameIndeed', object: { type: 'Identifier' } })"]))
    .toContain(`  for (;;) {
    if (node.type === "Identifier") return true;
    if (
      node.type !== "MemberExpressionWithAVeryLongNameIndeed"
      || node.computedOrOtherwiseDynamic
      || node.optionalOrOtherwiseAbsent
    ) {`);
});

it("gives the open branches of an `if` one exit", () => {
  const code = `export function check(node) {
  log(node.type);
  if (node.type === "a") {
    log(1);
  } else if (node.type === "b") {
    log(2);
  } else if (node.inner) {
    check(node.inner);
  }
}`;
  expect(loopOf(code, ["check({ inner: { type: 'b' } })"]).match(/return/g)).toHaveLength(1);
});

it("has the exits of a first loop store the result that the second one updates", () => {
  const code = `export function dotted(name) {
  if (name.computed) return undefined;
  if (!name.owner) return name.part;
  const prefix = dotted(name.owner);
  if (prefix === undefined) return log("none");
  return \`\${prefix}.\${name.part}\`;
}`;
  const probes = ["{ part: 'a' }", "{ computed: true }"].map(
    (root) => `dotted({ part: 'c', owner: { part: 'b', owner: ${root} } })`,
  );
  expect(loopOf(code, probes)).toContain(`    if (prefix === undefined) {
      prefix = log("none");
      continue;
    }`);
});

it.each(["/* node:coverage ignore next 2 */", "// deno-lint-ignore no-explicit-any", "// $FlowFixMe[prop-missing]"])(
  "`%s` keeps the code that it covers",
  (directive) => {
    const code = `function f(node) {\n  ${directive}\n  if (!node.next) return node;\n  return f(node.next);\n}`;
    expectNoFix(code, "the directive on line 2", { filename: "sample.js" });
  },
);

it("a test of a length still tells a list from other values", () => {
  const code = "function first(value) { log(1); return value.length > 0 ? first(value[0]) : value; }";
  expect(loopOf(code, ["first([[5]])", "first([[]])"])).toContain("if (!value.length) return value;");
});

it.each([
  ["number | null", "0", "if (r === null) return null; const q = r - n; return q < -99 ? null : q;"],
  ["string | null", "null", "const found = r !== null; return found ? r.slice(n) : 'abc';"],
  ["string | number", "0", "if (typeof r === 'string') log([r.length, n]); return r;"],
  ["number", "0", "if (r === 1) log(n); return r;"],
  ["'a' | 'b' | 'c'", "'a'", "if (r === 'c') log(n); return 'b';"],
  ["() => number", "() => 0", "log([r.name, n]); return function () { return 1; };"],
])("a second loop keeps what the work knows of a result of type %s", (type, base, work) => {
  const code = `function f(n: number): ${type} { if (n === 0) return ${base}; const r = f(n - 1); ${work} }`;
  loopOf(code, ["f(0)", "f(3)"], "sample.ts");
});

it("the JSDoc type of a variable goes with it", () => {
  const code = `// @ts-check
/** @param {number} a @param {number} b @returns {string} */
function f(a, b) {
  if (!b) return "done";
  /** @type {string} */
  const found = f(log(b), a % b);
  return found;
}`;
  expect(loopOf(code, ["f(12, 8)"])).not.toContain("@type");
});

describe("a long rest that never repeats", () => {
  const rest = Array.from({ length: 7 }, (_, index) => `  log(node.size + ${index});`).join("\n");
  const code = (last) => `function show(node) {
  const inner = log(node.inner);
  if (inner) return show(inner);

${rest}
  return ${last};
}`;
  const probes = ["show({ inner: { inner: { size: 1 } } })"];

  it("stays below the loop", () => {
    expect(loopOf(code("node.size"), probes)).toContain(`    if (!inner) break;\n    node = inner;\n  }\n\n${rest}`);
  });

  it("goes into the loop where it needs a variable of its level", () => {
    expect(loopOf(code("inner"), probes)).not.toContain("break");
  });
});

it("a choice between two calls is one assignment", () => {
  const code =
    "function leaf(node) { if (!node.left) return node; return node.isLeft ? leaf(node.left) : leaf(node.right); }";
  expect(loopOf(code, ["leaf({ left: {}, right: { isLeft: true, left: { id: 1 } } })"])).toContain(
    "node = node.isLeft ? node.left : node.right;",
  );
});

it("the body is not indented to a signature that is aligned with its parameters", () => {
  const code =
    "function last(node,\n              seen) {\n  seen.push(node);\n  return node.next ? last(node.next, seen) : node;\n}";
  expect(loopOf(code, ["last({ next: {} }, [])"])).toMatch(/\n {2}for \(;;\) \{\n {4}seen[^]*\n {2}\}\n\}$/);
});

it("a JSDoc cast stays next to its parenthesis", () => {
  const code = `function last(node) {
  if (node.isSkipped) {
    return last(node.next);
  }
  /** @type {Function} */
  (log)(node.id);
  return node.next ? last(node.next) : node;
}`;
  expect(loopOf(code, ["last({ isSkipped: true, next: { id: 1 } })"])).toMatch(/\*\/\s*\(log\)/);
});

const SIX_LINES = "  log(0);\n".repeat(6);

it.each([
  [
    "a parameter that a closure holds",
    "sample.js",
    `function f(name, checks) {\n  name = name.trim();\n  checks.push(() => name);\n  if (name.startsWith("@")) return f(name.slice(1), checks);\n${SIX_LINES}  return name;\n}`,
    "f('@ a ', [])",
  ],
  [
    "what a constant has narrowed",
    "sample.ts",
    `function f(x: string | number): string {\n  const isNumber = typeof x === "number";\n  if (isNumber) return f(String(x));\n${SIX_LINES}  return x.toUpperCase();\n}`,
    "f(1)",
  ],
  [
    "a type that a comment declares",
    "sample.js",
    `// @ts-check\n/** @param {number} x @returns {number} */\nfunction f(x) {\n  /** @typedef {{ a: number }} Box */\n  log(x);\n  if (x > 0) return f(x - 1);\n${SIX_LINES}  /** @type {Box} */\n  const box = { a: 1 };\n  return box.a;\n}`,
    "f(2)",
  ],
])("a long rest still sees %s", (_, filename, code, probe) => {
  expect(loopOf(code, [probe], filename)).not.toContain("break");
});

it.each([
  ["sample.js", "function f(n) { log(n); if (n.length > 0) return f({ length: n.length - 2 }); }", "f({ length: 3 })"],
  [
    "sample.ts",
    "function f(x: [number], n: number): number { if (x.length > 0) return n; return f([n], n); }",
    "f([1], 2)",
  ],
])("%s: a `length` that is negative or fixed is tested as before", (filename, code, probe) => {
  expect(loopOf(code, [probe], filename)).not.toContain("=== 0");
});

it.each([
  "log(x)\n  ;/** @type {number[]} */ ([x]).forEach((v) => log(v))\n  return f(x - 1)",
  "log(x) // note\n  ;/* c */ [x].forEach((v) => log(v))\n  return f(x - 1)",
  "log(x)\n  // log(0);\n  ;[x].forEach((v) => log(v))\n  return f(x - 1)",
  "log(x) // was: log(0);\n  ;[x].forEach((v) => log(v))\n  return f(x - 1)",
  "log(x)\n  return (/** @type {number[]} */ ([x]).forEach((v) => log(v)), f(x - 1))",
])("without semicolons, comments do not make statements run together: %j", (body) => {
  const code = `function f(x) {\n  if (x === 0) return 0\n  ${body}\n}\n`;
  expect(loopOf(code, ["f(2)"])).toMatch(/^ *;.*\[x\]/m);
});

it.each([
  ["if (!node) return node; if (node.isWrap) return f(node.inner); return node;", "while (node && node.isWrap)"],
  ["if (!node) return null; if (node.isWrap) return f(node.inner); return node;", "for (; node; "],
  [
    "if (!node) return node; if (node.isWrap) { if (log(node.inner)) return f(node.inner); } return node;",
    "for (; node; ",
  ],
  [
    "if (!(node || log(0))) return node; if (node.isWrap) return f(node.inner); return node;",
    "for (; node || log(0); ",
  ],
])("two tests share a header only where they leave alike: %s", (body, header) => {
  const probes = ["f(null)", "f({ isWrap: true, inner: { id: 1 } })", "f({ isWrap: true })"];
  expect(loopOf(`function f(node) { ${body} }`, probes)).toContain(header);
});

it("a call at the very end of the function's own loop leaves no `continue`", () => {
  const code = `function take(queue) {
  while (queue.length > 0) {
    const item = queue.shift();
    if (item !== 0) {
      if (item > 0) return item;
      return take(queue);
    }
    log(item);
  }
}`;
  expect(loopOf(code, ["take([0, -1, 2])"])).toContain("continue");
  expect(loopOf(code.replace("    log(item);\n", ""), ["take([0, -1, 2])"])).not.toContain("continue");
});

it("a second loop that only counts takes no statements", () => {
  const code = "function f(n) { if (n === 0) return true; if (f(n - 1)) return false; return true; }";
  expectNoFix(code, "cannot be cut in two", { filename: "sample.js" });
});
