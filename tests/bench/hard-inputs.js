import { readFileSync } from "node:fs";
import { installedPath } from "../real-code/corpus.js";

const repeat = (count, piece, separator = "\n") => Array.from({ length: count }, (_, i) => piece(i)).join(separator);

const DEEP = [5000, 2000, 1000];

const manyCalls = (size) =>
  `function f(n) {\n${repeat(size, (i) => `  if (n % 1009 === ${i}) return ${i} + f(n - 1);`)}\n  return 0;\n}`;

function minifiedBundle(copies) {
  const code = readFileSync(installedPath("lodash/lodash.min.js"), "utf8");
  return repeat(copies, () => code.slice(code.indexOf("*/") + 2).trim(), ";");
}

/** Each input is measured at the first of its sizes that ESLint itself copes with, and at a tenth of that. */
export const HARD_INPUTS = {
  "plus-chain": {
    sizes: DEEP,
    write: (size) => `function f(n) {\n  return n === 0 ? 0 : f(n - 1) + ${repeat(size, () => "n", " + ")};\n}`,
  },
  "plus-chain-of-calls": {
    sizes: DEEP,
    write: (size) => `function f(n) {\n  return n <= 0 ? 0 : ${repeat(size, (i) => `f(n - ${i + 1})`, " + ")};\n}`,
  },
  "else-if-ladder": {
    sizes: DEEP,
    write: (size) =>
      `function f(n) {\n${repeat(size, (i) => `if (n === ${i}) return ${i};\nelse `, "")}return f(n - 1);\n}`,
  },
  "else-if-ladder-of-calls": {
    sizes: DEEP,
    write: (size) =>
      `function f(n) {\n${repeat(size, (i) => `if (n === ${i}) return f(n - 1);\nelse `, "")}return 0;\n}`,
  },
  "plain-functions": {
    sizes: [10_000],
    write: (size) => repeat(size, (i) => `function f${i}(n) { return n > 0 ? f${i + 1}(n) + 1 : 0; }`),
  },
  "recursive-functions": {
    sizes: [10_000],
    write: (size) =>
      repeat(size, (i) => `function f${i}(n) { return n > 0 ? ${i % 2 ? "n * " : ""}f${i}(n - 1) : 1; }`),
  },
  "one-cycle-of-functions": {
    sizes: [10_000],
    write: (size) => repeat(size, (i) => `function f${i}(n) { return n > 0 ? f${(i + 1) % size}(n - 1) + 1 : 0; }`),
  },
  "inner-helpers": {
    sizes: [3000],
    write: (size) =>
      `function f(n) {\n${repeat(size, (i) => `const h${i} = () => f(n.a${i});`)}\nreturn n && [${repeat(size, (i) => `h${i}()`, ", ")}];\n}`,
  },
  "chain-of-subclasses": {
    sizes: [3000],
    write: (size) =>
      `class C0 {}\n${repeat(size, (i) => `class C${i + 1} extends C${i} { f(n) { return n ? this.f(n - 1) : 0; } }`)}`,
  },
  "chain-of-helpers": {
    sizes: [3000],
    write: (size) =>
      repeat(
        size,
        (i) => `function h${i}(g) { return [g(), h${i + 1}(g)]; }\nfunction f${i}(n) { return n && h${i}(f${i}); }`,
      ),
  },
  "table-of-handlers": {
    sizes: [3000],
    write: (size) =>
      `const table = { ${repeat(size, (i) => `f${i}`, ", ")} };\n${repeat(size, (i) => `function f${i}(n) { return n && [table[n.a.type](n.a)]; }`)}`,
  },
  "methods-on-a-field": {
    sizes: [3000],
    write: (size) =>
      `class C {\n${repeat(size, (i) => `f${i}(n) { if (n) this.next = new C(); return n && [this.next.f${i}(n.a)]; }`)}\n}`,
  },
  "recursive-calls": { sizes: [1000], write: manyCalls },
  // The plugin declines to rewrite a function with more calls than this, which would hide the cost of rewriting.
  "rewritten-calls": { sizes: [500], write: manyCalls },
  "minified-bundle": { sizes: [10], write: minifiedBundle },
};
