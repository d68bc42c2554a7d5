export interface Settings {
  readonly compiled: boolean;
  readonly properTailCalls: boolean;
  readonly reportBounded: boolean;
  readonly syncCallbacks: ReadonlySet<string>;
  readonly wrappers: ReadonlySet<string>;
}

const WRAPPERS = ["curry", "curryN", "memoize", "memoizeOne", "useCallback"];
const DEFAULTS: Settings = {
  compiled: false,
  properTailCalls: false,
  reportBounded: false,
  syncCallbacks: new Set(),
  wrappers: new Set(WRAPPERS),
};

function reject(path: string, problem: string): never {
  throw new TypeError(`settings["tail-recursion"]${path} ${problem}.`);
}

function readFlag(key: string, value: unknown = false): boolean {
  return typeof value === "boolean" ? value : reject(`.${key}`, "must be true or false");
}

function readNames(key: string, value: unknown = []): string[] {
  if (Array.isArray(value) && value.every((name): name is string => typeof name === "string" && name !== "")) {
    return value;
  }
  return reject(`.${key}`, `must be an array of function names, such as ["each", "_.map"]`);
}

export function readSettings(value: unknown): Settings {
  if (value === undefined) return DEFAULTS;
  if (typeof value !== "object" || value === null || Array.isArray(value)) reject("", "must be an object");
  const given = value as Record<string, unknown>;
  const stray = Object.keys(given).find((key) => !Object.hasOwn(DEFAULTS, key));
  if (stray !== undefined)
    reject(`.${stray}`, `is not a setting; the settings are ${Object.keys(DEFAULTS).join(", ")}`);
  return {
    compiled: readFlag("compiled", given.compiled),
    properTailCalls: readFlag("properTailCalls", given.properTailCalls),
    reportBounded: readFlag("reportBounded", given.reportBounded),
    syncCallbacks: new Set(readNames("syncCallbacks", given.syncCallbacks)),
    wrappers: new Set([...WRAPPERS, ...readNames("wrappers", given.wrappers)]),
  };
}
