// Functions as people write them, each with the calls to try. `NAME` stands for the function.

const LIST = "{ value: 0.1, next: { value: 0.2, next: { value: 0.3, next: null } } }";
const NODE = "interface ListNode {\n  value: number;\n  next: ListNode | null;\n}\n\n";
const FOLDER = "{ name: 'c', parent: { name: 'b', parent: { name: 'a' } } }";
const COUNTS = "[0, 1, 2, 7, 25].map((n) => NAME(n))";
const ARRAYS = "[[], [4], [0.1, 0.2, 0.3], [1, 1e100, -1e100]].map((xs) => NAME(xs))";
const TEXTS = "['', 'a', 'level', 'a😀b'].map((text) => NAME(text))";
const LISTS = `[null, ${LIST}].map((list) => NAME(list))`;

const JAVASCRIPT = [
  [
    `function factorial(n) {
  return n <= 1 ? 1 : n * factorial(n - 1);
}`,
    [COUNTS, "factorial(170)", "factorial(4.5)", "factorial('6')"],
  ],
  [
    `function checkedFactorial(n) {
  if (!Number.isInteger(n) || n < 0) {
    throw new RangeError("Expected a whole number");
  }
  if (n === 0) return 1;
  return n * checkedFactorial(n - 1);
}`,
    [COUNTS, "checkedFactorial(-1)", "checkedFactorial(0.5)"],
  ],
  [
    `function power(base, exponent) {
  if (exponent === 0) return 1;
  return base * power(base, exponent - 1);
}`,
    ["power(2, 0)", "power(1.1, 40)"],
  ],
  [
    `function fibonacci(n) {
  if (n < 2) return n;
  return fibonacci(n - 1) + fibonacci(n - 2);
}`,
    [COUNTS, "fibonacci(5.5)"],
  ],
  ["const triangle = (n) => (n === 0 ? 0 : n + triangle(n - 1));", [COUNTS]],
  [
    `function sum(numbers) {
  if (numbers.length === 0) return 0;
  return numbers[0] + sum(numbers.slice(1));
}`,
    [ARRAYS, "sum(['a', 'b'])"],
  ],
  ["const product = ([head, ...tail]) => (head === undefined ? 1 : head * product(tail));", [ARRAYS]],
  [
    `function largest(numbers) {
  if (numbers.length === 1) return numbers[0];
  return Math.max(numbers[0], largest(numbers.slice(1)));
}`,
    ["largest([4])", "largest([1, 9, 3])", "largest([1, NaN])"],
  ],
  [
    `function reverse(text) {
  if (text === "") return "";
  return reverse(text.slice(1)) + text[0];
}`,
    [TEXTS],
  ],
  [
    `function repeat(text, times) {
  return times <= 0 ? "" : text + repeat(text, times - 1);
}`,
    ["repeat('ab', 3)", "repeat(1, 2)", "repeat('a', -1)"],
  ],
  [
    `function range(from, to) {
  if (from > to) return [];
  return [from, ...range(from + 1, to)];
}`,
    ["range(1, 4)", "range(2, 1)"],
  ],
  [
    `function length(list) {
  return list === null ? 0 : 1 + length(list.next);
}`,
    [LISTS],
  ],
  [
    `function total(list) {
  if (!list) return 0;
  return list.value + total(list.next);
}`,
    [LISTS],
  ],
  [
    `function pathOf(folder) {
  if (!folder.parent) return folder.name;
  return pathOf(folder.parent) + "/" + folder.name;
}`,
    [`pathOf(${FOLDER})`, "pathOf({ name: 7 })"],
  ],
  [
    `function occurrences(items, wanted) {
  if (items.length === 0) return 0;
  return (items[0] === wanted ? 1 : 0) + occurrences(items.slice(1), wanted);
}`,
    ["occurrences([1, 2, 1], 1)", "occurrences('banana', 'a')"],
  ],
  [
    `function printBackwards(list) {
  if (!list) return;
  printBackwards(list.next);
  log(list.value);
}`,
    [LISTS],
  ],
  [
    `function copy(list) {
  if (!list) return null;
  return { value: list.value, next: copy(list.next) };
}`,
    [LISTS],
  ],
  [
    `function reverseList(head) {
  if (!head || !head.next) return head;
  const reversed = reverseList(head.next);
  head.next.next = head;
  head.next = null;
  return reversed;
}`,
    [LISTS],
  ],
  [
    `function countdown(n) {
  if (n < 0) return;
  log(n);
  countdown(n - 1);
}`,
    [COUNTS],
  ],
  [
    `function isPalindrome(text) {
  if (text.length < 2) return true;
  if (text[0] !== text[text.length - 1]) return false;
  return isPalindrome(text.slice(1, -1));
}`,
    [TEXTS],
  ],
  [
    `function rootOf(folder) {
  return folder.parent ? rootOf(folder.parent) : folder;
}`,
    [`rootOf(${FOLDER})`],
  ],
  [
    `// @ts-check

/**
 * @param {number} n
 * @returns {number}
 */
function harmonic(n) {
  if (n === 0) return 0;
  return 1 / n + harmonic(n - 1);
}`,
    [COUNTS],
  ],
];

const TYPESCRIPT = [
  [
    `function factorial(n: number): number {
  if (n === 0) return 1;
  return n * factorial(n - 1);
}`,
    [COUNTS, "factorial(170)"],
  ],
  ["const bigFactorial = (n: bigint): bigint => (n <= 1n ? 1n : n * bigFactorial(n - 1n));", ["bigFactorial(30n)"]],
  [
    `function tribonacci(n: number): number {
  if (n === 0) return 0;
  if (n === 1 || n === 2) return 1;
  return tribonacci(n - 1) + tribonacci(n - 2) + tribonacci(n - 3);
}`,
    ["[0, 1, 2, 3, 12].map((n) => tribonacci(n))"],
  ],
  [
    `function sumFrom(numbers: readonly number[], index = 0): number {
  if (index === numbers.length) return 0;
  return numbers[index] + sumFrom(numbers, index + 1);
}`,
    [ARRAYS, "sumFrom([1, 2, 3], 1)"],
  ],
  [
    `function sum(numbers: number[]): number {
  if (numbers.length === 0) return 0;
  const [first, ...others] = numbers;
  return first + sum(others);
}`,
    [ARRAYS],
  ],
  [
    `function reversed<T>(items: readonly T[]): T[] {
  if (items.length === 0) return [];
  return [...reversed(items.slice(1)), items[0]];
}`,
    [ARRAYS],
  ],
  [
    `function map<T, U>(items: T[], change: (item: T) => U): U[] {
  if (items.length === 0) return [];
  return [change(items[0]), ...map(items.slice(1), change)];
}`,
    ["map([1, 2, 3], (item) => log(item * 2))"],
  ],
  [
    `function indent(depth: number): string {
  return depth > 0 ? \`  \${indent(depth - 1)}\` : "";
}`,
    [COUNTS],
  ],
  [
    `interface Folder {
  name: string;
  parent?: Folder;
}

function pathOf(folder: Folder): string {
  return folder.parent ? \`\${pathOf(folder.parent)}/\${folder.name}\` : folder.name;
}`,
    [`pathOf(${FOLDER})`],
  ],
  [
    `interface Folder {
  parent?: Folder;
}

function ancestors(folder: Folder): Folder[] {
  if (!folder.parent) return [];
  return [folder.parent, ...ancestors(folder.parent)];
}`,
    [`ancestors(${FOLDER})`],
  ],
  [
    `${NODE}function size(list: ListNode | null): number {
  if (list === null) return 0;
  return size(list.next) + 1;
}`,
    [LISTS],
  ],
  [
    `${NODE}function smallest(list: ListNode | null): number {
  return list ? Math.min(list.value, smallest(list.next)) : Infinity;
}`,
    [LISTS],
  ],
  [
    `${NODE}function total(list: ListNode | null): number {
  if (!list) return 0;
  // The last value is added first.
  return list.value + total(list.next);
}`,
    [LISTS],
  ],
  [
    `${NODE}function append(list: ListNode | null, value: number): ListNode {
  if (!list) return { value, next: null };
  return { ...list, next: append(list.next, value) };
}`,
    ["append(null, 1)", `append(${LIST}, 1)`],
  ],
  [
    `${NODE}function includes(list: ListNode | null, wanted: number): boolean {
  return list !== null && (list.value === wanted || includes(list.next, wanted));
}`,
    [`[0.3, 4].map((wanted) => includes(${LIST}, wanted))`],
  ],
  [
    `function collatz(n: number): number {
  if (n === 1) return 0;
  return 1 + collatz(n % 2 === 0 ? n / 2 : 3 * n + 1);
}`,
    ["[1, 6, 27].map((n) => collatz(n))"],
  ],
  [
    `function gcd(a: number, b: number): number {
  return b === 0 ? a : gcd(b, a % b);
}`,
    ["gcd(48, 18)", "gcd(5, 0)"],
  ],
  [
    `function indexOf<T>(items: readonly T[], wanted: T, from = 0): number {
  if (from >= items.length) return -1;
  if (items[from] === wanted) return from;
  return indexOf(items, wanted, from + 1);
}`,
    ["indexOf([1, 2, 3], 3)", "indexOf([1], 2)"],
  ],
  [
    `class Sets {
  readonly #parents = [0, 0, 1, 2];

  has(item: number): boolean {
    return this.#find(item) === 0;
  }

  #find(item: number): number {
    const parent = this.#parents[item];
    return parent === item ? item : this.#find(parent);
  }
}`,
    ["new Sets().has(3)"],
  ],
];

function rowsOf(extension, rows) {
  return rows.map(([code, probes]) => {
    const [, name] = /^(?:function|const|class) (\w+)/m.exec(code);
    const stem = name.replace(/(?<=.)[A-Z]/g, "-$&").toLowerCase();
    return [`${stem}.${extension}`, `${code}\n`, probes.map((probe) => probe.replace("NAME", name))];
  });
}

export const EVERYDAY_FUNCTIONS = [...rowsOf("js", JAVASCRIPT), ...rowsOf("ts", TYPESCRIPT)];
