export interface Settings {
  readonly properTailCalls: boolean;
  readonly syncCallbacks: ReadonlySet<string>;
  readonly wrappers: ReadonlySet<string>;
}

const WRAPPERS = ["curry", "curryN", "memoize", "memoizeOne", "useCallback"];
const DEFAULTS: Settings = { properTailCalls: false, syncCallbacks: new Set(), wrappers: new Set(WRAPPERS) };

function reject(path: string, problem: string): never {
  throw new TypeError(`settings["tail-recursion"]${path} ${problem}.`);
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
  const { properTailCalls = false, syncCallbacks, wrappers, ...unknown } = value as Record<string, unknown>;
  const [stray] = Object.keys(unknown);
  if (stray !== undefined)
    reject(`.${stray}`, `is not a setting; the settings are ${Object.keys(DEFAULTS).join(", ")}`);
  if (typeof properTailCalls !== "boolean") reject(".properTailCalls", "must be true or false");
  return {
    properTailCalls,
    syncCallbacks: new Set(readNames("syncCallbacks", syncCallbacks)),
    wrappers: new Set([...WRAPPERS, ...readNames("wrappers", wrappers)]),
  };
}
