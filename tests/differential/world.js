// What generated programs and their inputs can call. All of it records what happens.

export const GLOBALS = ["log", "risky", "watchedItems", "loud", "watched", "spend"];

/** Tells `-0` from `0`, holes from `undefined`, and a shared object from a copy. It runs no getter. */
export function show(value, seen = new Map()) {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (Object(value) !== value) return Object.is(value, -0) ? "-0" : String(value);
  if (value === globalThis) return "globalThis";
  if (seen.has(value)) return `#${seen.get(value)}`;
  seen.set(value, seen.size);
  if (typeof value === "function") return "function";
  // An engine words these errors after the variables in the code.
  if (value instanceof TypeError || value instanceof ReferenceError) return value.name;
  if (value instanceof Error) return `${value.name}(${value.message})`;
  const fields = Object.keys(value).map(
    (key) => `${key}: ${show(Object.getOwnPropertyDescriptor(value, key).value, seen)}`,
  );
  return Array.isArray(value) ? `[${fields.join(", ")}; ${value.length}]` : `{${fields.join(", ")}}`;
}

/** The values of `GLOBALS`. `risky` throws each time that it has been called `patience` more times. */
export function worldOf({ record, spend, patience }) {
  let risks = 0;
  const log = (...values) => (record(values), values[0]);
  const risky = (value) => {
    log("risky", value);
    if (++risks % patience === 0) throw new Error(`risk ${risks}`);
    return value;
  };
  function* watchedItems(items) {
    try {
      for (const item of items) yield (log("next"), item);
    } finally {
      log("closed");
    }
  }
  const loud = (value) => ({ valueOf: () => log(value, "valueOf"), toString: () => log(String(value), "toString") });
  const watched = (fields) => {
    const getters = Object.keys(fields).map((key) => [key, { get: () => (log("get", key), fields[key]) }]);
    return Object.defineProperties({}, Object.fromEntries(getters));
  };
  return [log, risky, watchedItems, loud, watched, spend];
}

export const load = (text) => new Function(...GLOBALS, text);

export const loadInputs = (inputs) => inputs.map((input) => load(`return [${input}];`));
