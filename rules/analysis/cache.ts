type Fact<Key, Rest extends unknown[], Value> = (key: Key, ...rest: Rest) => Value;

/** The tables that hold facts about the file being linted. */
const tables: Map<object, unknown>[] = [];

/** Computes a fact once for each key, until the next file is linted: a tree may come back with other settings or types. */
export function cached<Key extends object, Rest extends unknown[], Value>(
  compute: Fact<Key, Rest, Value>,
): Fact<Key, Rest, Value> {
  const table = new Map<Key, Value>();
  tables.push(table);
  return storedIn(table, compute);
}

export function clearCaches(): void {
  for (const table of tables) if (table.size > 0) table.clear();
}

/** Computes a fact once for as long as its key lives, which may be across files and runs. */
export function weaklyCached<Key extends object, Rest extends unknown[], Value>(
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
