// Functions for the explicit stack, with the expressions that must give the same before and after the rewrite.
// `deep` is an expression that is true after a walk of 100,000 levels.

/** Appended to each module when it runs. */
export const DATA = `
;const tree = (id, ...kids) => ({ id, kids });
const sample = () => tree(1, tree(2, tree(3), tree(4)), tree(5, tree(6)));
const chain = (wrap = (kid) => tree(1, kid), leaf = tree(1)) => globalThis.Array.from({ length: 1e5 }).reduce((below) => wrap(below), leaf);
const pair = (id, left = null, right = null) => ({ id, left, right });
const binary = () => pair(0.1, pair(0.2, pair(1e16), pair(3)), pair(-1e16, null, pair(0.3)));
const spine = () => chain((left) => pair(1, left), null);
const watched = (name, items, failsAt) => ({
  [Symbol.iterator]() {
    let index = 0;
    log("open", name);
    return {
      next() {
        if (log(index, name) === failsAt) throw new Error("next");
        return { done: index >= items.length, value: items[index++] };
      },
      return() {
        throw new Error(log("close", name));
      },
    };
  },
});
const nested = (last, failsAt) => ({ id: 1, kids: watched("a", [{ id: 2, kids: watched("b", [tree(3), last], failsAt) }, tree(4)]) });
class Listing extends globalThis.Array {}
const sparse = () => ({ id: 1, kids: Object.assign(new globalThis.Array(4), { 1: tree(2), 2: tree(3, tree(4)) }) });
const growing = () => {
  const root = tree(1, tree(2), tree(3));
  root.kids.unshift({ kids: [], get id() { return root.kids.length < 5 ? root.kids.push(tree(9)) : 0; } });
  return root;
};
const shrinking = () => {
  const root = tree(1, tree(2), tree(3));
  root.kids.unshift({ kids: [], get id() { return root.kids.pop() ? 7 : 0; } });
  return root;
};`;

const TREE = "interface Tree {\n  id: number;\n  kids: Tree[];\n}\n";
const PAIR = "interface Pair {\n  id: number;\n  left: Pair | null;\n  right: Pair | null;\n}\n";

const ARRAYS = [
  "sample()",
  "sparse()",
  "growing()",
  "shrinking()",
  "{ id: 1, kids: Listing.of(sample()) }",
  "{ id: 1 }",
];
const ITERABLES = [
  ...ARRAYS,
  "nested(tree(5))",
  "nested(null)",
  "nested(tree(5), 1)",
  "{ id: 1, kids: new Set([sample()]) }",
];
const on = (inputs, name = "f") => inputs.map((input) => `${name}(${input})`);

/** The types, which the JavaScript case drops, stand between `«` and `»`. */
function inBothLanguages(name, form, source, probes, deep) {
  const types = (source.includes("Tree") ? TREE : "") + (source.includes("Pair") ? PAIR : "");
  return [
    { filename: `${name}.ts`, form, code: types + source.replace(/[«»]/g, ""), probes, deep },
    { filename: `${name}.js`, form, code: source.replace(/«[^»]*»/g, ""), probes, deep },
  ];
}

const oneCase = (filename, form, code, probes, deep, needsTypes) => ({
  filename,
  form,
  code,
  probes,
  deep,
  needsTypes,
});

const method = (name, result, expression, deep) =>
  inBothLanguages(
    name,
    "generator",
    `export function f(node«: Tree»)«: ${result}» {\n  log(node.id);\n  return ${expression};\n}`,
    on(ARRAYS),
    deep,
  );

export const rewritten = [
  ...inBothLanguages(
    "pre-order",
    "workList",
    `export function f(node«: Tree», depth = 0)«: void» {
  // Leaves are skipped.
  if (log(node.id, depth) === 3) return;
  // Each child in turn.
  for (const kid of node.kids) {
    if (kid.id === 4) continue; // Not this one.
    f(kid, depth + 1);
  }
}`,
    on(ARRAYS),
    "f(chain()) === undefined",
  ),
  oneCase(
    "closing.js",
    "workList",
    "export function f(node) {\n  log(node.id)\n  for (const kid of node.kids) if (kid?.id > 3) f(kid); else f(kid)\n}",
    [...on(ITERABLES), "f({ kids: { [Symbol.iterator]: () => ({ next: () => 1 }) } })"],
  ),
  oneCase(
    "closing.ts",
    "workList",
    "interface Tree {\n  id: number;\n  kids: Generator<Tree>;\n}\nexport function f(node: Tree, limit: number): void {\n  if (log(node.id) > limit) return;\n  for (const kid of node.kids) f(kid, limit);\n}",
    on(ITERABLES),
  ),
  ...inBothLanguages(
    "counted",
    "workList",
    `export function f(node«: Tree»)«: void» {
  log(node.id);
  for (let i = 0; i < node.kids.length; i++) f(node.kids[i]);
}`,
    on(ARRAYS),
    "f(chain()) === undefined",
  ),
  ...inBothLanguages(
    "post-order",
    "frames",
    `export function f(node«: Tree»)«: void» {
  const id = node.id * 2;
  for (const kid of node.kids) f(kid);
  log(id); // Last.
}`,
    on(ARRAYS),
    "f(chain()) === undefined",
  ),
  ...inBothLanguages(
    "loop-sum",
    "frames",
    `export function f(node«: Tree»)«: number» {
  let total = node.id / 10;
  for (const kid of node.kids) total += f(kid);
  if (total > 1) return total;
  return log(total);
}`,
    on(ARRAYS),
    "f(chain()) > 9999",
  ),
  oneCase(
    "loop-height.js",
    "frames",
    "export function f(node) {\n  let most = 0;\n  for (const kid of node.kids) most = Math.max(most, f(kid));\n  return node.id === 5 ? 1n : most + 1;\n}",
    on(ITERABLES),
    "f(chain()) === 100001",
  ),
  ...inBothLanguages(
    "binary-sum",
    "frames",
    `export function f(node«: Pair | null»)«: number» {
  if (node === null) return 0;
  // Floats, so the order shows.
  return node.id + f(node.left) + f(node.right);
}`,
    on(["binary()", "null", "undefined"]),
    "f(spine()) === 1e5",
  ),
  ...inBothLanguages(
    "binary-arrow",
    "frames",
    "export const f = (node«: Pair | null»)«: number» => (node ? 1 + Math.max(f(node.left), f(node.right)) : 0);",
    on(["binary()", "null"]),
    "f(spine()) === 1e5",
  ),
  ...inBothLanguages(
    "stored-results",
    "frames",
    `export function f(node«: Pair | null»)«: number[] | null» {
  if (!node) return [];
  const left = f(node.left); // First.
  const right = f(node.right);
  return log(node.id) !== 3 ? [left?.length ?? -1, right?.length ?? -1] : null;
}`,
    on(["binary()", "pair(1, pair(2))"]),
    "f(spine()).length === 2",
  ),
  ...inBothLanguages(
    "in-order",
    "frames",
    `export function f(node«: Pair»)«: void» {
  if (node.left) f(node.left); // Smaller.
  if (log(node.id) === 0.2) return;
  if (node.right) {
    log("right");
    f(node.right);
  }
}`,
    on(["binary()"]),
    "f(spine()) === undefined",
  ),
  oneCase(
    "discriminated.ts",
    "frames",
    'type Sum = { kind: "leaf"; value: number } | { kind: "sum"; left: Sum; right: Sum };\nexport function f(sum: Sum): number {\n  if (sum.kind === "leaf") return sum.value;\n  return f(sum.left) - f(sum.right);\n}',
    ['f({ kind: "sum", left: { kind: "leaf", value: 1 }, right: { kind: "leaf", value: 3 } })'],
  ),
  oneCase(
    "narrowed-between.ts",
    "generator",
    `${PAIR}export function f(node: Pair | null): number[] | null {\n  if (!node) return [];\n  const left = f(node.left);\n  if (left === null) return null;\n  const right = f(node.right);\n  return right && [left.length, right.length];\n}`,
    on(["binary()"]),
  ),
  ...[
    ["for-each", "(kid) => f(kid, depth + 1)", ", depth = 0"],
    ["for-each-block", "({ id, kids }) => {\n    if (id !== 4) f({ id, kids }, depth + id);\n  }", ", depth = 0"],
    ["for-each-by-name", "f", ""],
  ].map(([name, callback, more]) =>
    oneCase(
      `${name}.ts`,
      "workList",
      `${TREE}export function f(node: Tree${more}): void {\n  log(node.id);\n  node.kids.forEach(${callback});\n}`,
      on(ARRAYS),
      "f(chain()) === undefined",
    ),
  ),
  oneCase(
    "set-of-children.ts",
    "workList",
    "interface Tree {\n  id: number;\n  kids: Set<Tree>;\n}\nexport function f(node: Tree): void {\n  log(node.id);\n  for (const kid of node.kids) f(kid);\n}",
    ["f({ id: 1, kids: new Set([sample()]) })"],
  ),
  oneCase(
    "closures.js",
    "generator",
    "export function f(node) {\n  let count = 0;\n  const bump = () => count++;\n  for (const kid of node.kids) count += f(kid, bump());\n  return bump() + count + 1;\n}",
    on(ITERABLES),
  ),
  oneCase(
    "namesakes.js",
    "generator",
    "const kid = 7;\nexport function f(node) {\n  for (const kid of node.kids) f(kid);\n  log(kid);\n}",
    on(ITERABLES),
  ),
  oneCase(
    "vars.js",
    "generator",
    "export function f(node) {\n  for (const kid of node.kids) {\n    var last = log(last) ?? kid.id;\n    f(kid);\n  }\n}",
    on(ARRAYS),
  ),
  oneCase(
    "break.js",
    "generator",
    "export function f(node) {\n  for (const kid of node.kids) {\n    if (log(kid.id) === 3) break;\n    f(kid);\n  }\n}",
    on(ITERABLES),
  ),
  oneCase(
    "no-semicolons.js",
    "generator",
    "export function f(node) {\n  const seen = [node.id]\n  for (const kid of node.kids) {\n    log(seen)\n    f(kid).forEach((id) => seen.push(id))\n  }\n  return seen\n}",
    on(ITERABLES),
  ),
  oneCase(
    "pattern-default.js",
    "generator",
    "export function f(node) {\n  if (node.id > 2) throw new Error('deep');\n  const [a = f(tree(node.id + 1)), b = f(node)] = watched(node.id, [undefined, 1, 2]);\n  return a + b;\n}",
    on(["tree(1)"]),
  ),
  oneCase(
    "destructured.js",
    "generator",
    "export function f({ id, kids }, ...path) {\n  return [id, path, ...kids.map((kid) => f(kid, ...path, id))];\n}",
    [...on(ARRAYS), "f.length"],
  ),
  ...method("map", "unknown[]", "node.kids.map((kid, index) => [index, f(kid)])", "f(chain()).length === 1"),
  ...method("map-by-name", "unknown[]", "node.kids.map(f)", "f(chain()).length === 1"),
  ...method("some", "boolean", "node.id === 4 || node.kids.some((kid) => f(kid))", "!f(chain())"),
  ...method("every", "boolean", "node.id !== 4 && node.kids.every(f)", "f(chain())"),
  ...method("filter", "number", "node.kids.filter((kid) => f(kid) === 0).length", "f(chain()) < 2"),
  ...method(
    "flat-map",
    "number[]",
    "node.id > 2 ? [node.id] : node.kids.flatMap((kid) => f(kid))",
    "f(chain()).length === 0",
  ),
  ...method("find", "Tree | undefined", "node.id === 4 ? node : node.kids.find(f)", "!f(chain())"),
  ...method("find-last-index", "number", "node.kids.findLastIndex((kid) => f(kid) < 0)", "f(chain()) < 1"),
  ...method("reduce", "number", "node.kids.reduce((sum, kid) => sum + f(kid), 0.1)", "f(chain()) > 9999"),
  ...method(
    "reduce-right",
    "number[]",
    "node.kids.reduceRight«<number[]>»((ids, kid) => [...ids, f(kid).length], [])",
    "f(chain()).length === 1",
  ),
  ...method(
    "reduce-seedless",
    "Tree",
    "node.id > 2 ? node : node.kids.reduce((best, kid) => (f(kid).id > best.id ? kid : best))",
  ),
  ...method(
    "nested-callbacks",
    "unknown",
    "[node.kids].map((kids«: Tree[]») => kids.map(function (kid) {\n    return f(kid);\n  }))",
    "f(chain()).length === 1",
  ),
  ...inBothLanguages(
    "optional",
    "generator",
    `export function f(node«: { kids?: Tree[] }»)«: unknown» {
  node.kids?.forEach((kid) => {
    if (kid.id > 2) log(f(kid));
  });
  return node.kids?.map((kid) => f(kid));
}`,
    on(ARRAYS),
    "f(chain()).length === 1",
  ),
  ...inBothLanguages(
    "sets",
    "generator",
    `«interface Graph {\n  id: number;\n  next: Set<Graph>;\n}\n»export function f(node«: Graph»)«: void» {
  node.next.forEach((other) => {
    f(other);
  });
  log(node.id);
}`,
    ["f({ id: 1, next: new Set([{ id: 2, next: new Map([[1, { id: 3, next: [] }]]) }]) })"],
    "f(chain((kid) => ({ next: new Set([kid]) }), { next: new Set() })) === undefined",
  ),
  oneCase("foreign-receiver.js", "generator", "export const f = (node) => node.kids.map((kid) => f(kid));", [
    "f({ kids: { map: (run) => [log(run(sample()))] } })",
    "f({ kids: { map: (run) => run } })(sample())",
  ]),
  ...inBothLanguages(
    "method",
    "generator",
    `export class Walker {
  #seen = 0;
  #walk(node«: Tree»)«: number» {
    this.#seen += node.id;
    node.kids.forEach(this.#walk.bind(this));
    node.kids.some(this.#walk, this);
    return node.kids.reduce((sum, kid) => sum + this.#walk(kid), this.#seen);
  }
  start(node«: Tree»)«: number» {
    return this.#walk(node);
  }
}`,
    on(ARRAYS, "new Walker().start"),
  ),
  ...inBothLanguages(
    "other-receivers",
    "generator",
    `export class Item {
  kids«: Item[]» = [];
  #size()«: number» {
    let size = 1;
    for (let i = 0; i < this.kids.length; i++) size += this.kids[i].#size();
    return size;
  }
  size()«: number» {
    return this.#size();
  }
}`,
    ["[new Item()]", "[{ kids: [] }]", "[undefined]"].map(
      (kids) => `Object.assign(new Item(), { kids: ${kids} }).size()`,
    ),
    "chain((kid) => Object.assign(new Item(), { kids: [kid] }), new Item()).size() === 100001",
  ),
  oneCase(
    "optional-receivers.ts",
    "generator",
    "export class Item {\n  left?: Item;\n  right?: Item;\n  private size(base: number): number {\n    return (this.left?.size(base) ?? base) + (this.right?.size(base) ?? base);\n  }\n  count(): number {\n    return this.size(1);\n  }\n}",
    ["Object.assign(new Item(), { left: new Item() }).count()"],
    "chain((left) => Object.assign(new Item(), { left }), new Item()).count() > 1e5",
    true,
  ),
  oneCase(
    "polymorphic.ts",
    "generator",
    "interface Rose<T> {\n  id: T;\n  kids: Rose<T>[];\n}\nexport function f<T, U>(node: Rose<T>, change: (id: T) => U): Rose<U> {\n  return { id: change(node.id), kids: node.kids.map((kid) => ({ ...f(kid, change) })) };\n}",
    ["f(sample(), log)"],
    "f(chain(), String).id === '1'",
  ),
  oneCase(
    "guard.ts",
    "generator",
    'export function f(value: unknown): value is object {\n  return typeof value === "number" || (Array.isArray(value) && value.every(f));\n}',
    ["f([1, [2, ['3']]])", "f([[1]])"],
    "f(chain((kid) => [kid], 1))",
  ),
  oneCase(
    "hidden-globals.ts",
    "generator",
    `${TREE}export const Array = 1;\nexport interface Result {\n  kind: "a" | "b";\n  kids: Result[];\n}\nexport function f(node: Tree): Result {\n  return { kind: "a", kids: node.kids.map((kid) => ({ kind: "b", kids: [f(kid)] })) };\n}`,
    ["f(sample())"],
  ),
  oneCase(
    "result-as-receiver.js",
    "generator",
    "export function f(node) {\n  log(node.id)\n  if (node.id > 1) return node.kids\n  f(node.kids[0]).forEach((kid) => f(kid))\n  f(node.kids[1]).map(f).reverse()\n}",
    on(["sample()"]),
  ),
  oneCase(
    "function-results.js",
    "generator",
    "export function f(node) {\n  if (!node) return () => 0;\n  return f(node.left).name + f(node.right).name;\n}",
    on(["pair(1)"]),
  ),
  oneCase(
    "call-in-callback.ts",
    "generator",
    `${TREE}export function f(node: Tree): number {\n  const sizes = node.kids.map((kid) => {\n    const copy = { ...kid };\n    return f(copy);\n  });\n  return Math.max(0, ...sizes) + 1;\n}`,
    on(ARRAYS),
  ),
  oneCase(
    "parameter-properties.ts",
    "generator",
    'class Leaf {\n  readonly kind = "leaf";\n}\nclass Branch<Kid = Shape> {\n  readonly kind = "branch";\n  constructor(readonly kids: readonly Kid[]) {}\n}\ntype Shape = Leaf | Branch;\nexport const f = (shape: Shape): boolean => shape.kind === "leaf" || shape.kids.every(f);',
    ["f(new Branch([new Leaf()]))"],
  ),
  oneCase(
    "linked-names.ts",
    "generator",
    'type Item = { kind: "text"; value: string; kids: Item[] } | { kind: "size"; value: number; kids: Item[] };\nexport function f(item: Item): void {\n  const { kind, value } = item;\n  for (const kid of item.kids) f(kid);\n  if (kind === "text") log(value.length);\n}',
    ['f({ kind: "text", value: "a", kids: [] })'],
  ),
  ...inBothLanguages(
    "seed-with-effect",
    "generator",
    "export const f = (node«: Tree»)«: number» => [node.kids][0].reduce((sum«: number», kid«: Tree») => sum + f(kid), log(node.id));",
    on(ARRAYS),
    "f(chain()) === 100001",
  ).map((sample) => ({ ...sample, needsTypes: sample.filename.endsWith(".ts") })),
  oneCase(
    "shorthand.js",
    "generator",
    "export function f(node) {\n  if (!node) return 0;\n  let left = f(node.left);\n  left ||= log(node.id);\n  return { left, right: f(node.right) };\n}",
    on(["binary()"]),
  ),
];

const decline = (filename, code, reason) => ({ filename, code, reason });

export const declined = [
  decline("generator.js", "function* f(n) { for (const k of n) yield* f(k); }", "is a generator"),
  decline("async.js", "async function f(n) { for (const k of n) await f(k); }", "is async"),
  decline("overridable.js", "export class A { f(n) { for (const k of n) this.f(k); } }", "can override"),
  decline("super.js", "class A extends B { #f(n) { super.g(); n.forEach((k) => this.#f(k)); } }", "`super`"),
  decline("arguments.js", "function g() { const f = (n) => n.map((k) => f(k) + arguments[0]); }", "`arguments`"),
  decline("sort.js", "function f(n) { return n.sort((a, b) => f(a) - f(b)); }", "inside a callback"),
  decline("bound.js", "function f(d, n) { return n.map(f.bind(null, d)); }", "inside a callback"),
  decline(
    "this-argument.js",
    "function f(n) { return n.map(function (k) { return f(k) + this.x; }, n); }",
    "inside a callback",
  ),
  decline("chain.js", "function f(n) { return n?.kids.map(f); }", "optional chain"),
  decline(
    "imported.ts",
    'import type { T } from "t";\nconst f = (n: T): unknown => n.kids.map(f);',
    "not known to be an array",
  ),
  decline(
    "guard.ts",
    "function f(v: unknown[]): v is 1[] { for (const k of v as [][]) if (f(k)) log(k); return true; }",
    "type guard",
  ),
  decline(
    "tested-chain.ts",
    "interface T { kids?: T[] }\nconst f = (n: T): number => (n.kids?.some(f) ? n.kids.length : 0);",
    "optional chain",
  ),
];
