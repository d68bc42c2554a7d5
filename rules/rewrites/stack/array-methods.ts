// Array methods as generators. Any other receiver gets its own method, whose callback starts a driver of its own.

/** What a receiver is known to be. Only JavaScript can leave that open. */
export type Collection = "array" | "entries" | "unknown";

interface Method {
  /** The type of the method's result. */
  readonly gives: string;
  /** The type of the callback's result, if that matters. */
  readonly takes?: string;
  readonly before?: string;
  readonly round: string;
  readonly after?: string;
  readonly isBackwards?: boolean;
  /** Whether the result is of the receiver's own class. */
  readonly makesArray?: boolean;
}

const VISIT = "yield callback(items[index], index, items)";

const finder = (isBackwards: boolean): Method => ({
  gives: "List[number] | undefined",
  round: "const item = items[index];\nif (yield callback(item, index, items)) return item;",
  after: "return undefined;",
  isBackwards,
});

const indexFinder = (isBackwards: boolean): Method => ({
  gives: "number",
  round: `if (${VISIT}) return index;`,
  after: "return -1;",
  isBackwards,
});

const reducer = (isBackwards: boolean): Method => ({
  gives: "Result",
  takes: "Result",
  round: "if (index in items) total = «(»yield callback(total, items[index], index, items)«) as Result»;",
  after: "return total;",
  isBackwards,
});

/** Without a seed, the first element that exists is the seed. */
const seedlessReducer = (isBackwards: boolean): Method => ({
  gives: "List[number]",
  takes: "List[number]",
  before: "let total«!: List[number]»;\nlet hasTotal = false;",
  round: `if (!(index in items)) continue;
total = hasTotal ? yield callback(total, items[index], index, items) : items[index];
hasTotal = true;`,
  after: 'if (!hasTotal) throw new TypeError("Reduce of empty array with no initial value");\nreturn total;',
  isBackwards,
});

const METHODS = new Map<string, Method>(
  Object.entries({
    every: { gives: "boolean", round: `if (index in items && !(${VISIT})) return false;`, after: "return true;" },
    filter: {
      gives: "List[number][]",
      before: "const kept«: List[number][]» = [];",
      round: `if (!(index in items)) continue;
const item = items[index];
if (yield callback(item, index, items)) kept.push(item);`,
      after: "return kept;",
      makesArray: true,
    },
    find: finder(false),
    findIndex: indexFinder(false),
    findLast: finder(true),
    findLastIndex: indexFinder(true),
    flatMap: {
      gives: "Result[]",
      takes: "Result | readonly Result[]",
      before: "const results«: unknown[]» = [];",
      round: `if (index in items) for (const result of [${VISIT}].flat()) results.push(result);`,
      after: "return results« as Result[]»;",
      makesArray: true,
    },
    forEach: { gives: "void", round: `if (index in items) ${VISIT};` },
    map: {
      gives: "Result[]",
      takes: "Result",
      before: "const results = new Array«<Result>»(length);",
      round: `if (index in items) results[index] = «(»${VISIT}«) as Result»;`,
      after: "return results;",
      makesArray: true,
    },
    reduce: reducer(false),
    reduceRight: reducer(true),
    some: { gives: "boolean", round: `if (index in items && (${VISIT})) return true;`, after: "return false;" },
  }),
);

const FOR_EACH_ENTRY = `function* $name<Key, Value>(
  items: { entries(): Iterable<[Key, Value]>; forEach(callback: (value: Value, key: Key) => void): void },
  callback: (value: Value, key: Key) => $Steps<unknown>,
): Generator<$Frame, void, unknown> {
  const kind: unknown = items.constructor;
  if (kind === Set || kind === Map) {
    for (const [key, value] of items.entries()) yield callback(value, key);
  } else items.forEach((value, key) => $run(callback(value, key)));
}`;

const FOR_EACH_OF_ANY = `function* $name(items, callback) {
  if (Array.isArray(items) && items.forEach === Array.prototype.forEach) {
    const { length } = items;
    for (let index = 0; index < length; index++) {
      if (index in items) ${VISIT};
    }
  } else if (items instanceof Set ? items.constructor === Set : items instanceof Map && items.constructor === Map) {
    for (const [key, value] of items.entries()) yield callback(value, key, items);
  } else return items.forEach((...args) => $run(callback(...args)));
}`;

export const isReduction = (name: string): boolean => name.startsWith("reduce");

export const hasStepwiseForm = (name: string): boolean => METHODS.has(name);

const indented = (code: string): string => code.replace(/^/gm, "  ");

/** The template of a generator that does what the method does. It takes the receiver and the method's arguments. */
export function stepwiseMethod(name: string, collection: Collection, hasSeed: boolean): string {
  if (name === "forEach" && collection !== "array") return collection === "entries" ? FOR_EACH_ENTRY : FOR_EACH_OF_ANY;
  const method = isReduction(name) && !hasSeed ? seedlessReducer(name !== "reduce") : METHODS.get(name);
  if (!method) return "";
  const { gives, takes = "unknown", before, round, after, isBackwards, makesArray } = method;
  const isForeign = [
    ...(collection === "array" ? [] : ["!Array.isArray(items)"]),
    `items.${name} !== Array.prototype.${name}`,
    ...(makesArray ? ["items.constructor !== Array"] : []),
  ];
  const args = `${isReduction(name) ? "total, " : ""}item, index`;
  const forward =
    collection === "array" ? `(${args}) => $run(callback(${args}, items))` : "(...args) => $run(callback(...args))";
  const own = `items.${name}${hasSeed ? "«<Result>»" : ""}(${forward}${hasSeed ? ", total" : ""});`;
  const rounds = isBackwards ? "let index = length - 1; index >= 0; index--" : "let index = 0; index < length; index++";
  const body = [
    `if (${isForeign.join(" || ")}) {\n${indented(gives === "void" ? `${own}\nreturn;` : `return ${own}`)}\n}`,
    "const { length } = items;",
    before,
    `for (${rounds}) {\n${indented(round)}\n}`,
    after,
  ];
  const total = isReduction(name) ? `total: ${takes}, ` : "";
  return `function* $name«<List extends readonly unknown[]${takes.includes("Result") ? ", Result" : ""}>»(
  items«: List»,
  callback«: (${total}item: List[number], index: number, items: List) => $Steps<${takes}>»,${hasSeed ? "\n  total«: Result»," : ""}
)«: Generator<$Frame, ${gives}, unknown>» {
${indented(body.filter((line) => line !== undefined).join("\n"))}
}`;
}
