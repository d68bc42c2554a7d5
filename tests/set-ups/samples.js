// Code as users write it. A comment announces each finding, and `results` is what must stay the same after a fix.

export const JAVASCRIPT = `export function fact(n) {
  return n <= 1 ? 1 : n * fact(n - 1); // fixes no-non-tail-recursion
}

export function count(list) {
  if (list === null) return 0;
  return 1 + count(list.tail); // fixes no-non-tail-recursion
}

export const isEven = (n) => n === 0 || !isOdd(n); // reports no-mutual-recursion
export const isOdd = (n) => n !== 0 && isEven(n - 1);

export function visit(node, seen) {
  seen.push(node.name);
  for (const child of node.children) visit(child, seen); // reports no-recursive-traversal
}

export class Scanner {
  skip(text, at) {
    return text[at] === " " ? this.skip(text, at + 1) : at; // reports no-overridable-recursion
  }
  get size() {
    return this.size; // reports no-infinite-recursion
  }
}

/** @tailrec */
export const double = (n) => n * 2; // reports enforce-tailrec

export const results = [
  Array.from({ length: 172 }, (_, n) => fact(n)),
  count({ head: 0.1, tail: { head: 0.2, tail: { head: 0.3, tail: null } } }),
];
`;

export const TYPESCRIPT = `export function fact(n: number): number {
  return n <= 1 ? 1 : n * fact(n - 1); // fixes no-non-tail-recursion
}

export const power = (base: bigint, n: number): bigint =>
  n === 0 ? 1n : base * power(base, n - 1); // fixes no-non-tail-recursion

export function copies<T>(item: T, n: number): T[] {
  return n <= 0 ? [] : [item, ...copies(item, n - 1)]; // fixes no-non-tail-recursion
}

export type Letters<Text> = Text extends \`\${infer First}\${infer Rest}\`
  ? [First, ...Letters<Rest>] // reports no-non-tail-recursive-type
  : [];

export const results = [Array.from({ length: 172 }, (_, n) => fact(n)), power(3n, 50), copies("a", 3)];
`;

/** Only types tell that `next` is a `Link`, and that the two files call each other. */
export const NEEDS_TYPES = {
  "src/link.ts": `import { first } from "./first.js";

export class Link {
  next = first<Link>([]);
  last(): Link {
    const { next } = this;
    return next ? Object.freeze(next.last()) : this; // reports no-non-tail-recursion
  }
}
`,
  "src/first.ts": "export const first = <T>(items: T[]): T | undefined => items[0];\n",
  "src/ping.ts": `import { pong } from "./pong.js";

export function ping(n: number): number {
  return n === 0 ? 0 : 1 + pong(n - 1); // reports no-mutual-recursion
}
`,
  "src/pong.ts": `import { ping } from "./ping.js";

export function pong(n: number): number {
  return n === 0 ? 0 : 2 * ping(n - 1); // reports no-mutual-recursion
}
`,
};

export const JSX = `export const h = (tag, props, ...children) => ({ tag: tag.name ?? tag, props, children });

// An element is not a call: the renderer decides when a component runs.
export const Nest = ({ depth }) => <div>{depth > 0 && <Nest depth={depth - 1} />}</div>;

export function stars(n) {
  return n <= 0 ? [] : [<b title={n}>it's a star</b>, ...stars(n - 1)]; // fixes no-non-tail-recursion
}

export const results = [stars(3), Nest({ depth: 2 })];
`;

export const TSX = `declare global {
  namespace JSX {
    type Element = object;
    type IntrinsicElements = Record<string, object>;
  }
}

export const h = (tag: unknown, props: object | null, ...children: unknown[]): object => ({ tag, props, children });

export const Nest = ({ depth }: { depth: number }): object => <div>{depth > 0 && <Nest depth={depth - 1} />}</div>;

export function rows<T>(item: T, n: number): JSX.Element[] {
  return n <= 0 ? [] : [<li value={item}>row {n}</li>, ...rows(item, n - 1)]; // fixes no-non-tail-recursion
}

export const results = rows("a", 3);
`;

/** Functions in the careless style that `prefer-const` and `curly` fix, in the very text that the plugin rewrites. */
export const CARELESS = `export function fact(n) {
  if (n <= 1) return 1;
  let previous = n - 1;
  return n * fact(previous);
}

export function gcd(a, b) {
  let rest = a % b;
  if (rest === 0) return b;
  else return gcd(b, rest);
}

export function binary(n) {
  let digit = String(n % 2);
  if (n < 2) return digit;
  else if (n > 1e6) return binary(1e6);
  return binary(Math.floor(n / 2)) + digit;
}

export function countDown(n, seen) {
  seen.push(n);
  if (n > 0) countDown(n - 1, seen);
}

const seen = [];
countDown(3, seen);
export const results = [fact(30), gcd(84, 36), binary(37), binary(2e6), seen];
`;
