import { inspect } from "node:util";

interface SharedOptions {
  /** Turns tail recursion into a loop wherever that is possible, with or without a tag. */
  readonly allTailCalls?: boolean | undefined;
  /** How many calls of compiled functions run on the stack, before they go on on the heap. The default is 200. */
  readonly nativeDepth?: number | undefined;
  /** How many calls may be in progress before one throws a `RangeError`. The default is 1,000,000. */
  readonly maxDepth?: number | undefined;
}

export interface CompileOptions extends SharedOptions {
  /** Its extension gives the language. Errors and the source map name it. */
  readonly filename?: string | undefined;
  /** Treats each function as if it were tagged `@stacksafe`. */
  readonly everything?: boolean | undefined;
}

export interface PluginOptions extends SharedOptions {
  /** Globs for the files in which each function is treated as if it were tagged `@stacksafe`, or `true` for all. */
  readonly everything?: boolean | string | readonly string[] | undefined;
}

export interface Limits {
  readonly nativeDepth: number;
  readonly maxDepth: number;
}

type Check = readonly [expected: string, holds: (value: unknown) => boolean];

const isText = (value: unknown): boolean => typeof value === "string" && value !== "";
const isBetween = (value: unknown, low: number, high: number): boolean =>
  Number.isInteger(value) && Number(value) >= low && Number(value) <= high;

const FLAG: Check = ["true or false", (value) => typeof value === "boolean"];
const SHARED: Record<keyof SharedOptions, Check> = {
  allTailCalls: FLAG,
  maxDepth: ["a whole number above 0, or Infinity", (value) => value === Infinity || isBetween(value, 1, Infinity)],
  nativeDepth: ["a whole number from 0 to 1000000", (value) => isBetween(value, 0, 1e6)],
};

function check(options: unknown, checks: Record<string, Check>): void {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new TypeError(`tail-recursion: the options must be an object, not ${inspect(options)}.`);
  }
  for (const [key, value] of Object.entries(options)) {
    const known = Object.hasOwn(checks, key) ? checks[key] : undefined;
    if (!known) {
      const names = Object.keys(checks).sort().join(", ");
      throw new TypeError(`tail-recursion: \`${key}\` is not an option; the options are ${names}.`);
    }
    const [expected, holds] = known;
    if (value !== undefined && !holds(value)) {
      throw new TypeError(`tail-recursion: \`${key}\` must be ${expected}, not ${inspect(value)}.`);
    }
  }
}

export function checkCompileOptions(options: unknown): void {
  check(options, { ...SHARED, everything: FLAG, filename: ["a path", isText] });
}

export function checkPluginOptions(options: unknown): void {
  const isGlobs = (value: unknown): boolean => typeof value === "boolean" || [value].flat().every(isText);
  check(options, { ...SHARED, everything: ["a list of globs, or true or false", isGlobs] });
}

export function limitsOf({ nativeDepth = 200, maxDepth = 1_000_000 }: SharedOptions): Limits {
  return { nativeDepth: Math.min(nativeDepth, maxDepth), maxDepth: Math.min(maxDepth, Number.MAX_SAFE_INTEGER) };
}
