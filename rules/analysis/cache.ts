type Fact<Key, Rest extends unknown[], Value> = (key: Key, ...rest: Rest) => Value;

/** The tables that hold facts about the file being linted. Most files fill only a few. */
const filled = new Set<Map<object, unknown>>();

/** Computes a fact once for each key, until the next file is linted: a tree may come back with other settings or types. */
export function cached<Key extends object, Rest extends unknown[], Value>(
  compute: Fact<Key, Rest, Value>,
): Fact<Key, Rest, Value> {
  const table = new Map<Key, Value>();
  return (key, ...rest) => {
    if (table.has(key)) return table.get(key) as Value;
    const value = compute(key, ...rest);
    filled.add(table.set(key, value));
    return value;
  };
}

export function clearCaches(): void {
  for (const table of filled) table.clear();
  filled.clear();
}

/** Computes a fact once for as long as its key lives, which may be across files and runs. */
export function weaklyCached<Key extends object, Rest extends unknown[], Value>(
  compute: Fact<Key, Rest, Value>,
): Fact<Key, Rest, Value> {
  const table = new WeakMap<Key, Value>();
  return (key, ...rest) => table.getOrInsertComputed(key, () => compute(key, ...rest));
}
