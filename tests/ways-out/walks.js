// Everyday walks, each with expressions that run it. `deep` ones overflow the recursion, and are true afterwards.

/** Declarations that the probes share. */
export const INPUTS = `
const make = (id, ...children) => ({ id, name: "n" + id, children });
const tree = () => make(1, make(2, make(3), make(4, make(5))), make(6), make(7, make(4)));
const nest = (wrap, inner) => Array.from({ length: 50_000 }).reduce(wrap, inner);
const tall = () => nest((child) => make(0, child), { ...make(-1), children: Array(300_000).fill(make(0)) });
const fork = (value, left = null, right = null) => ({ value, left, right });
const binary = () => fork(1, fork(2, fork(3), fork(4)), fork(5, null, fork(6)));
const leaning = () => nest((left) => fork(1, left), null);
const json = () => ({ a: 1, b: { c: [2, { d: null }], e: "x" }, f: 3 });
const graph = () => [[1, 2, 3], [3, 0], [], [2]];
const after = (value, run) => (run(value), value);
`;

const TREE = "interface Tree {\n  id: number;\n  name: string;\n  children: Tree[];\n}\n";
const FORK = "interface Fork {\n  value: number;\n  left: Fork | null;\n  right: Fork | null;\n}\n";

export const WALKS = {
  "for-of.js": {
    code: `export function walk(node, visit) {
  // Parents come first.
  visit(node.id);

  for (const child of node.children) {
    walk(child, visit);
  }
}`,
    probes: ["walk(tree(), log)", "walk({ id: 1, children: new Set([make(2), make(3)]) }, log)"],
    deep: "walk(tall(), () => {}) === undefined",
  },
  "for-each-with-depth.ts": {
    code: `${TREE}export function outline(node: Tree, lines: string[] = [], depth = 0) {
  lines.push(\`\${depth} \${node.name}\`);
  node.children.forEach((child) => outline(child, lines, depth + 1));
  return lines;
}`,
    probes: ["outline(tree())"],
    deep: "outline(tall()).length === 350_001",
  },
  "for-each-with-index.js": {
    code: `export function paths(node, path) {
  log(path);
  node.children?.forEach((child, index) => {
    if (!child) return;
    paths(child, \`\${path}/\${index}\`);
  });
}`,
    probes: ["paths(tree(), '')", "paths({ children: new Map([['a', {}], ['b', null], ['c', {}]]) }, '')"],
  },
  "trie.ts": {
    code: `interface Trie {
  word?: string;
  next: Map<string, Trie>;
}
export function print(trie: Trie): void {
  if (trie.word) log(trie.word);
  trie.next.forEach(print);
}`,
    probes: ["print({ next: new Map(['a', 'b'].map((word) => [word, { word, next: new Map() }])) })"],
  },
  "long-condition.js": {
    code: `export function report(node) {
  if (
    // Small ones are of no interest.
    node.id > 1 &&
    node.children.length > 1
  ) {
    return;
  }
  if (node.children.length > 0) node.children.forEach(report);
  else if (log(node.id) > 5) return;
}`,
    probes: ["report(tree())"],
  },
  "index-loop.js": {
    code: `export function mark(node) {
  if (node.id === 4) return;
  log(node.id);
  for (var i = 0, count = node.children.length; i < count; i++) mark(node.children[i]);
}`,
    probes: ["mark(tree())"],
  },
  "for-in.js": {
    code: `export function freeze(value) {
  Object.freeze(log(value));
  for (const key in value) {
    const field = value[key];
    if (typeof field !== "object") continue;
    freeze(field);
  }
}`,
    probes: ["freeze(json())"],
  },
  "object-values.ts": {
    code: `export function strings(value: unknown, found: Set<string>): void {
  if (typeof value === "string") {
    found.add(value);
  } else if (Array.isArray(value)) {
    for (const item of value) strings(item, found);
  } else if (typeof value === "object" && value !== null) {
    Object.values(value).forEach((field) => strings(field, found));
  }
}`,
    probes: ["after(new Set(), (found) => strings([json(), 'y', { z: 'z' }], found))"],
    deep: "after(new Set(), (found) => strings(nest((inner) => ({ a: [inner] }), 'x'), found)).has('x')",
  },
  "calls-under-ifs.ts": {
    code: `${FORK}export function mirror(root: Fork): Fork {
  [root.left, root.right] = [root.right, root.left];
  log(root.value);
  if (root.left) mirror(root.left); // was the right one
  if (root.right) mirror(root.right);
  return root;
}`,
    probes: ["mirror(binary())"],
  },
  "switch.ts": {
    code: `type Term = { kind: "name"; name: string } | { kind: "not"; of: Term } | { kind: "and" | "or"; a: Term; b: Term };
export function names(term: Term, out: string[]): void {
  switch (term.kind) {
    case "name":
      out.push(term.name);
      return;
    case "not":
      return names(term.of, out);
    case "and":
    case "or":
      names(term.a, out);
      names(term.b, out);
      break;

    // no default
  }
}`,
    probes: [
      "after([], (out) => names({ kind: 'or', a: { kind: 'not', of: { kind: 'name', name: 'p' } }, b: { kind: 'name', name: 'q' } }, out))",
    ],
  },
  "graph.ts": {
    code: `export function explore(edges: Map<number, number[]>, at: number, seen = new Set<number>()): Set<number> {
  seen.add(at);
  const neighbours = edges.get(at) ?? [];
  for (const neighbour of neighbours) {
    if (!seen.has(neighbour)) explore(edges, neighbour, seen);
  }
  return seen;
}`,
    probes: ["explore(new Map(graph().entries()), 0)", "explore(new Map(graph().entries()), 0, new Set([0, 3]))"],
    deep: "explore({ get: (at) => [(at + 1) % 50_000] }, 0).size === 50_000",
  },
  "graph-checked-first.js": {
    code: `export function connected(edges, at, goal, seen) {
  if (at === goal) return true;
  if (seen.has(at)) return false;
  seen.add(at);
  return edges[at].some((to) => connected(edges, to, goal, seen));
}`,
    probes: ["[2, 9].map((goal) => after(new Set(), (seen) => log(connected(graph(), 0, goal, seen))))"],
  },
  "graph-by-index.js": {
    code: `export function visit(edges, at, visited) {
  visited[at] = true;
  log(at);
  for (let i = 0; i < edges[at].length; i++) {
    if (!visited[edges[at][i]]) visit(edges, edges[at][i], visited);
  }
}`,
    probes: ["visit(graph(), 0, [])"],
  },
  "flatten.ts": {
    code: `type Nested = number | Nested[];
export function flatten(list: Nested[]): number[] {
  const flat: number[] = [];
  for (const item of list) {
    if (Array.isArray(item)) flat.push(...flatten(item));
    else flat.push(item);
  }
  return flat;
}`,
    probes: ["flatten([1, [2, [3, []], 4], 5])"],
    deep: "flatten(nest((inner) => [inner], Array(300_000).fill(1))).length === 300_000",
  },
  "flatten-by-index.js": {
    code: `export function flatten(list, flat) {
  for (let i = 0; i < list.length; i++) {
    const item = list[i];
    if (Array.isArray(item)) {
      flatten(item, flat);
      continue;
    }
    flat.push(item);
  }
  return flat;
}`,
    probes: ["flatten([1, [2, [3, []], 4], 5], [])"],
  },
  "flatten-by-reduce.js": {
    code: `export const flatten = (list) =>
  list.reduce((flat, item) => flat.concat(Array.isArray(item) ? flatten(item) : item), []);`,
    probes: ["flatten([1, [2, [3, []], 4], 5])"],
  },
  "search.ts": {
    code: `${TREE}export function find(node: Tree, test: (node: Tree) => boolean): Tree | undefined {
  if (test(node)) return node;
  for (const child of node.children) {
    const found = find(child, test);
    if (found !== undefined) return found;
  }
  return undefined;
}`,
    probes: ["[4, 9].map((id) => find(tree(), (node) => log(node.id) === id))"],
    deep: "find(tall(), ({ id }) => id < 0).id === -1",
  },
  "search-in-a-list.js": {
    code: `export function byId(nodes, id) {
  for (const node of nodes) {
    if (log(node.id) === id) return node;
    if (node.children) {
      const found = byId(node.children, id);
      if (found) return found;
    }
  }
  return null;
}`,
    probes: ["[4, 7, 9].map((id) => byId([make(8), tree()], id))"],
  },
  "search-binary.ts": {
    code: `${FORK}export function locate(node: Fork | null, value: number): Fork | null {
  if (node === null) return null;
  return log(node.value) === value ? node : (locate(node.left, value) ?? locate(node.right, value));
}`,
    probes: ["[4, 9].map((value) => locate(binary(), value))"],
    deep: "locate(leaning(), 2) === null",
  },
  "all.js": {
    code: `export const isValid = (node) => log(node.id) < 6 && node.children.every(isValid);`,
    probes: ["[tree(), make(1, make(2))].map(isValid)"],
  },
  "all-by-early-return.js": {
    code: `export function equal(a, b) {
  if (log(a.id) !== b.id || a.children.length !== b.children.length) return false;
  for (let i = 0; i < a.children.length; i++) {
    if (!equal(a.children[i], b.children[i])) return false;
  }
  return true;
}`,
    probes: ["equal(tree(), tree())", "equal(make(1, make(2), make(3)), make(1, make(9), make(3)))"],
  },
  "any.ts": {
    code: `${FORK}export function has(node: Fork | null, value: number): boolean {
  return node !== null && (log(node.value) === value || has(node.left, value) || has(node.right, value));
}`,
    probes: ["[4, 9].map((value) => has(binary(), value))"],
    deep: "!has(leaning(), 2)",
  },
  "sum-of-two.js": {
    code: `export function sum(node) {
  if (!node) return 0;
  return sum(node.left) + node.value + sum(node.right);
}`,
    probes: ["[binary(), null].map(sum)"],
    deep: "sum(leaning()) === 50_000",
  },
  "sum-of-constants.js": {
    code: `export function size(node) {
  if (!node) return 0;
  const left = size(node.left);
  const right = size(node.right);
  return 1 + left + right;
}`,
    probes: ["size(binary())"],
  },
  "sum-added-last.js": {
    code: `export function size(node) {
  let below = 0;
  const count = node.children.length;
  for (let i = 0; i < count; i++) below += size(node.children[i]);
  return 1 + below;
}`,
    probes: ["size(tree())"],
  },
  "all-with-defaults.js": {
    code: `export function isAscending(node, least = -Infinity) {
  if (!node) return true;
  if (log(node.value, least) < least) return false;
  return isAscending(node.left, node.value) && isAscending(node.right, node.value);
}`,
    probes: ["[binary(), fork(2, fork(1)), fork(undefined, fork(1))].map((node) => isAscending(node))"],
  },
  "graph-under-an-if.js": {
    code: `export function load(module, seen) {
  seen.add(log(module));
  if (module.imports) {
    for (const other of module.imports) if (!seen.has(other)) load(other, seen);
  }
}`,
    probes: [
      "((shared) => [shared, { imports: [{ imports: [shared] }, shared] }].map((module) => load(module, new Set())))({})",
    ],
  },
  "flat-map-of-a-list.js": {
    code: `export const ids = (nodes) => nodes.flatMap((node) => [node.id, ...ids(node.children ?? [])]);`,
    probes: ["ids([tree(), { id: 9 }])"],
  },
  "sum-by-reduce.ts": {
    code: `${TREE}export const count = (node: Tree): number => node.children.reduce((sum, child) => sum + count(child), 1);`,
    probes: ["count(tree())"],
    deep: "count(tall()) === 350_001",
  },
  "text.js": {
    code: `export function text(node) {
  if (node.children.length === 0) return node.name;
  return "/" + node.children.map(text).join("");
}`,
    probes: ["text(tree())"],
  },
  "flat-map.ts": {
    code: `${TREE}export function ids({ id, children }: Tree): number[] {
  return [id, ...children.flatMap(ids)];
}`,
    probes: ["ids(tree())"],
    deep: "ids(tall()).length === 350_001",
  },
  "concat.js": {
    code: `export function leaves(node) {
  if (node.children.length === 0) return [node.id];
  let found = [];
  node.children.forEach((child) => {
    found = found.concat(leaves(child));
  });
  return found;
}`,
    probes: ["[tree(), make(1)].map(leaves)"],
  },
  "generator.js": {
    code: `export function* nodes(node) {
  yield log(node.id);
  for (const child of node.children) yield* nodes(child);
}`,
    probes: ["[...nodes(tree())]", "(([first, second]) => [first, second])(nodes(tree()))"],
  },
  "private-method.ts": {
    code: `export class Folder {
  constructor(
    readonly bytes: number,
    readonly folders: Folder[] = [],
  ) {}
  get size(): number {
    return this.#measure();
  }
  #measure(): number {
    let size = this.bytes;
    for (const folder of this.folders) size += folder.#measure();
    return size;
  }
}`,
    probes: ["new Folder(1, [new Folder(2, [new Folder(4)]), new Folder(8)]).size"],
    deep: "nest((inner) => new Folder(1, [inner]), new Folder(0)).size === 50_000",
  },
  "closed-method.ts": {
    code: `${TREE}export class Index {
  readonly names: string[] = [];
  private add(node: Tree) {
    this.names.push(node.name);
    for (const child of node.children) this.add(child);
  }
}`,
    probes: ["after(new Index(), (index) => index.add(tree())).names"],
  },
  "jsdoc.js": {
    code: `// @ts-check
/** @typedef {{ id: number, children: Tree[] }} Tree */
/**
 * @param {Tree} node
 * @returns {number[]}
 */
export function ids(node) {
  /** @type {number[]} */
  const all = [node.id];
  for (const child of node.children) all.push(...ids(child));
  return all;
}`,
    probes: ["ids(tree())"],
  },
  "jsdoc-with-depth.js": {
    code: `// @ts-check
/** @typedef {{ id: number, children: Tree[] }} Tree */
/**
 * @param {Tree} node
 * @param {number} depth
 */
export function show(node, depth) {
  log(node.id, depth);
  for (const child of node.children) show(child, depth + 1);
}`,
    probes: ["show(tree(), 0)"],
  },
  "generic.ts": {
    code: `interface Box<T> {
  id: T;
  children?: readonly Box<T>[];
}
export function each<T>(box: Box<T>, visit: (id: T) => void): void {
  visit(box.id);
  for (const child of box.children ?? []) each(child, visit);
}`,
    probes: ["each(tree(), log)"],
  },
};
