import type { TSESLint } from "@typescript-eslint/utils";
import type { Node } from "./ast.ts";
import { readSettings, type Settings } from "./settings.ts";

/** What every analysis starts from. All rules get the same one for a file, so it is also the key of their caches. */
export interface File {
  readonly source: Readonly<TSESLint.SourceCode>;
  readonly settings: Settings;
  readonly isTypeScript: boolean;
  /** The year of the newest syntax that may be written, or 3 or 5. */
  readonly ecmaVersion: number;
  /** The results of `perFile` functions. */
  readonly facts: unknown[];
}

export type AnyContext = Readonly<TSESLint.RuleContext<string, readonly unknown[]>>;

/** ESLint runs all rules on one file before it starts on the next. */
let latest: { file: File; settings: unknown } | undefined;
const tables: Map<object, unknown>[] = [];

export function fileOf(context: AnyContext): File {
  const { sourceCode: source, settings } = context;
  if (latest?.file.source === source && latest.settings === settings) return latest.file;
  for (const table of tables) if (table.size > 0) table.clear();
  const { filename, languageOptions } = context;
  const file: File = {
    source,
    settings: readSettings(settings["tail-recursion"]),
    isTypeScript:
      /\.[cm]?tsx?$/.test(filename) || (/\.(svelte|vue)$/.test(filename) && /\blang=["']?ts/.test(source.text)),
    ecmaVersion: typeof languageOptions.ecmaVersion === "number" ? languageOptions.ecmaVersion : Infinity,
    facts: [],
  };
  latest = { file, settings };
  return file;
}

let factCount = 0;

/** Computes a fact once for each file. */
export function perFile<Value>(compute: (file: File) => NonNullable<Value>): (file: File) => Value {
  const index = factCount++;
  return (file) => (file.facts[index] ??= compute(file)) as Value;
}

type Fact<Key, Rest extends unknown[], Value> = (key: Key, ...rest: Rest) => Value;

/** Computes a fact once for each key of the file being linted. Weak maps would keep dead trees until a full collection. */
export function cached<Key extends object, Rest extends unknown[], Value>(
  compute: Fact<Key, Rest, Value>,
): Fact<Key, Rest, Value> {
  const table = new Map<Key, Value>();
  tables.push(table);
  return storedIn(table, compute);
}

/** Computes a fact once for as long as its key lives, which may be across files and runs. */
export function remembered<Key extends object, Rest extends unknown[], Value>(
  compute: Fact<Key, Rest, Value>,
): Fact<Key, Rest, Value> {
  return storedIn(new WeakMap(), compute);
}

function storedIn<Key extends object, Rest extends unknown[], Value>(
  values: WeakMap<Key, Value>,
  compute: Fact<Key, Rest, Value>,
): Fact<Key, Rest, Value> {
  return (key, ...rest) => {
    const known = values.get(key);
    if (known !== undefined || values.has(key)) return known as Value;
    const value = compute(key, ...rest);
    values.set(key, value);
    return value;
  };
}

export function childrenOf(file: File, node: Node): Node[] {
  const children: Node[] = [];
  for (const key of file.source.visitorKeys[node.type] ?? []) {
    const value = node[key as keyof Node] as unknown as Node | (Node | null)[] | null | undefined;
    if (Array.isArray(value)) {
      for (const child of value) if (child) children.push(child);
    } else if (value) children.push(value);
  }
  return children;
}

/** Visits a tree, parents first, at any depth. A visit that returns `false` skips the node's children. */
export function walk(file: File, root: Node, visit: (node: Node) => boolean | undefined): void {
  const { visitorKeys } = file.source;
  const stack = [root];
  for (let node = stack.pop(); node; node = stack.pop()) {
    const keys = visit(node) === false ? [] : (visitorKeys[node.type] ?? []);
    // Backwards and by index, since this runs mostly before the engine has optimised it.
    for (let index = keys.length - 1; index >= 0; index--) {
      const value = node[keys[index] as keyof Node] as unknown as Node | (Node | null)[] | null | undefined;
      if (!Array.isArray(value)) {
        if (value) stack.push(value);
        continue;
      }
      for (let at = value.length - 1; at >= 0; at--) {
        const child = value[at];
        if (child) stack.push(child);
      }
    }
  }
}

/** The nodes of a tree that pass the test, leaving out what lies below a node that `skips`. */
export function findAll<Found extends Node>(
  file: File,
  root: Node,
  test: (node: Node) => node is Found,
  skips?: (node: Node) => boolean,
): Found[];
export function findAll(file: File, root: Node, test: (node: Node) => boolean, skips?: (node: Node) => boolean): Node[];
export function findAll(
  file: File,
  root: Node,
  test: (node: Node) => boolean,
  skips?: (node: Node) => boolean,
): Node[] {
  const found: Node[] = [];
  walk(file, root, (node) => {
    if (test(node)) found.push(node);
    return !skips?.(node);
  });
  return found;
}

export function textOf(file: File, { range }: Pick<Node, "range">): string {
  return file.source.text.slice(range[0], range[1]);
}

/** The text without its layout, for telling whether two pieces of code say the same. */
export function tokensOf(file: File, node: Node): string {
  return file.source
    .getTokens(node)
    .map((token) => textOf(file, token))
    .join(" ");
}
