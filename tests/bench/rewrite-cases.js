// Recursive functions for the plugin to rewrite. The baseline is a loop written for the purpose, or else the recursion itself.

const WALK_DRIVER = `let count = 0;
const grow = (depth) => ({ id: count++, children: Array.from({ length: depth && 2 + (count % 4) }, () => grow(depth - 1)) });
const tree = grow(8);
let hash;
const visit = (node) => { hash = (hash * 31 + node.id) & 0xffffff; };
function run() {
  hash = 0;
  walk(tree, visit);
  return hash;
}`;

export const REWRITE_CASES = {
  gcd: {
    atMost: 1.1,
    source: `function gcd(a: number, b: number): number {
      return b === 0 ? a : gcd(b, a % b);
    }`,
    plainLoop: `function gcd(a, b) {
      while (b !== 0) {
        const rest = a % b;
        a = b;
        b = rest;
      }
      return a;
    }`,
    driver: `function run() {
      let total = 0;
      for (let i = 1; i <= 5000; i++) total += gcd(832040 + i, 7 * i);
      return total;
    }`,
  },
  "array sum": {
    atMost: 1.1,
    source: `function sum(values: number[], i = 0, total = 0): number {
      return i >= values.length ? total : sum(values, i + 1, total + values[i]);
    }`,
    plainLoop: `function sum(values) {
      let total = 0;
      for (let i = 0; i < values.length; i++) total += values[i];
      return total;
    }`,
    driver: `const values = Array.from({ length: 5000 }, (_, i) => i / 7);
    function run() {
      let total = 0;
      for (let i = 0; i < 20; i++) total += sum(values);
      return total;
    }`,
  },
  fibonacci: {
    atMost: 1.1,
    source: `function fib(n: number): number {
      return n <= 1 ? n : fib(n - 1) + fib(n - 2);
    }`,
    plainLoop: `function fib(n) {
      if (n <= 1) return n;
      let previous = 0;
      let current = 1;
      for (let i = 1; i < n; i++) {
        const next = current + previous;
        previous = current;
        current = next;
      }
      return current;
    }`,
    driver: `function run() {
      let total = 0;
      for (let i = 0; i < 2000; i++) total += fib(i % 70);
      return total;
    }`,
  },
  "list sum in two loops": {
    atMost: 2.5,
    source: `function sum(list) {
      return list === null ? 0 : list.head + sum(list.tail);
    }`,
    driver: `let list = null;
    for (let i = 0; i < 5000; i++) list = { head: i / 7, tail: list };
    const run = () => sum(list);`,
  },
  "for…of walk as a work list": {
    atMost: 2,
    source: `function walk(node, visit) {
      visit(node);
      for (const child of node.children) walk(child, visit);
    }`,
    driver: WALK_DRIVER,
  },
  "forEach walk as a work list": {
    atMost: 2,
    source: `function walk(node, visit) {
      visit(node);
      node.children.forEach((child) => walk(child, visit));
    }`,
    driver: WALK_DRIVER,
  },
  "tree sum as a work list": {
    atMost: 2,
    source: `function sum(tree) {
      return tree === null ? 0 : tree.value + sum(tree.left) + sum(tree.right);
    }`,
    driver: `let count = 0;
    const grow = (depth) => (depth === 0 ? null : { value: count++ % 100, left: grow(depth - 1), right: grow(depth - 1) });
    const tree = grow(15);
    const run = () => sum(tree);`,
  },
};
