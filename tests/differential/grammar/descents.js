// What a function recurses on. A descent has its parameters, tests for the end, the arguments of the next call,
// and the expressions that it offers at the base (`numbers`) and after the guard (`elements`).

const parameter = (code, input) => ({ code, input });

function countdown(draw, inputs) {
  const n = draw.pick("n", "n", "n", "i", "größe");
  const bound = draw.pick(0, 0, 1, 1, 2, 3, -1);
  const [done, going] = draw.pick(["===", "!=="], ["<=", ">"], ["<", ">="], ["<=", ">"], ["==", "!="]);
  const spelled = draw.pick(
    [`${bound} >= ${n}`, `${bound} < ${n}`],
    [`!${n}`, n],
    [`${n} === 0 || ${n} === 1`, `${n} !== 0 && ${n} !== 1`],
    [`!(${n} > ${bound})`, `!(${n} <= ${bound})`],
    [`${n} < 0.5`, `${n} > 1.5`],
  );
  return {
    parameters: [parameter(`${n}«: number»`, inputs.count)],
    tests: draw.chance(25) ? spelled : [`${n} ${done} ${bound}`, `${n} ${going} ${bound}`],
    earlierTests: [`${n} < 0`, `${n} === 0`, `${n} === 1`, `${n} <= 0`, `!Number.isInteger(${n})`],
    next: [draw.chance(80) ? `${n} - 1` : draw.pick(`${n} - 2`, `Math.floor(${n} / 2)`, `--${n}`, `${n} - 0.5`)],
    sibling: [`${n} - ${draw.pick(2, 2, 2, 3, 1)}`],
    numbers: [n],
    variable: n,
  };
}

function bigintCountdown(draw, inputs) {
  return {
    parameters: [parameter("n«: bigint»", inputs.bigintCount)],
    tests: draw.pick(["n === 0n", "n !== 0n"], ["n <= 1n", "n > 1n"], ["n < 2n", "n >= 2n"]),
    earlierTests: ["n < 0n", "n === 1n"],
    next: [draw.pick("n - 1n", "n - 1n", "n / 2n")],
    sibling: ["n - 2n"],
    numbers: ["Number(n)"],
    elements: { bigint: ["n"] },
  };
}

/** The type of a list whose elements suit the result, its input, and the kind of its elements. */
function listFor(draw, inputs, kind) {
  const lists = {
    string: draw.pick(["readonly string[]", inputs.strings, kind], ["string", inputs.text, kind]),
    bigint: ["bigint[]", inputs.bigints, kind],
  };
  return lists[kind] ?? [draw.pick("number[]", "readonly number[]"), inputs.array, "number"];
}

function sliced(draw, inputs, kind) {
  const [type, input, element] = listFor(draw, inputs, kind);
  const [next, taken, opening] = draw.pick(
    ["xs.slice(1)", "xs[0]"],
    ["xs.slice(1)", "xs[0]"],
    ["xs.slice(0, -1)", draw.pick("xs[xs.length - 1]", "xs.at(-1)«!»")],
    ["rest", "first", ["const first = xs[0];", "const rest = xs.slice(1);"]],
    type === "string" ? ["xs.substring(1)", "xs.charAt(0)"] : ["tail", "head", ["const [head, ...tail] = xs;"]],
  );
  return {
    parameters: [parameter(`xs«: ${type}»`, next === "xs.substring(1)" ? inputs.onlyText : input)],
    tests: draw.pick(
      ["xs.length === 0", "xs.length !== 0"],
      ["!xs.length", "xs.length"],
      ["xs.length < 1", "xs.length > 0"],
      ["xs.length <= 1", "xs.length > 1"],
      ["xs.length === 1", "xs.length !== 1"],
    ),
    earlierTests: ["xs.length === 0", "xs.length === 1", "!xs", "xs.length === 2"],
    opening,
    next: [next],
    numbers: ["xs.length"],
    elements: { [element]: [taken] },
    bases: { [element]: [draw.pick("xs[0]", "xs[xs.length - 1]")] },
  };
}

function indexed(draw, inputs, kind) {
  const [type, input, element] = listFor(draw, inputs, kind);
  const end = draw.pick("xs.length", "xs.length", "xs.length - 1");
  return {
    parameters: [
      parameter(`xs«: ${type}»`, input),
      parameter(draw.pick("i«: number»", "i«: number»", "i = 0"), inputs.index),
    ],
    tests: draw.pick([`i === ${end}`, `i !== ${end}`], [`i >= ${end}`, `i < ${end}`]),
    next: ["xs", draw.pick("i + 1", "i + 1", "i + 1", "i + 2", "++i")],
    numbers: ["i", "xs.length"],
    elements: { [element]: ["xs[i]"] },
    variable: "i",
  };
}

const linkedList = (draw, inputs) => ({
  parameters: [parameter("list«: List | null»", inputs.list)],
  tests: draw.pick(["list === null", "list !== null"], ["!list", "list"]),
  next: ["list.next"],
  elements: { number: ["list.value"] },
});

const slicedText = (draw, inputs) => ({
  parameters: [parameter("text«: string»", inputs.text)],
  tests: draw.pick(['text === ""', 'text !== ""'], ["text.length <= 1", "text.length > 1"]),
  next: ["text.slice(1)"],
  numbers: ["text.length"],
  elements: { string: ["text[0]", "text.charAt(0)"] },
});

const headAndTail = (draw, inputs) => ({
  parameters: [parameter("[head, ...tail]«: number[]»", inputs.array)],
  tests: draw.pick(["head === undefined", "head !== undefined"], ["tail.length === 0", "tail.length > 0"]),
  bases: { number: ["head"] },
  next: ["tail"],
  numbers: ["tail.length"],
  elements: { number: ["head"], array: ["tail"] },
});

const drainedQueue = (draw, inputs) => ({
  parameters: [parameter("queue«: number[]»", inputs.array)],
  tests: ["queue.length === 0", "queue.length > 0"],
  next: [draw.pick("(queue.pop(), queue)", "queue.slice(1)")],
  numbers: ["queue.length"],
  elements: { number: ["queue[0]"], array: ["queue"] },
});

const genericItems = (draw, inputs) => ({
  typeParameters: "«<T>»",
  parameters: [
    parameter("items«: readonly T[]»", inputs.strings),
    parameter("size«: (item: T) => number»", () => "(item) => log(String(item).length)"),
  ],
  tests: ["items.length === 0", "items.length > 0"],
  next: ["items.slice(1)", "size"],
  numbers: ["items.length"],
  elements: { number: ["size(items[0])"] },
});

const restItems = (draw, inputs) => ({
  parameters: [parameter("...items«: number[]»", () => `...${inputs.array().replace(/^[^[].*/, "[]")}`)],
  tests: ["items.length === 0", "items.length > 0"],
  next: ["...items.slice(1)"],
  numbers: ["items.length"],
  elements: { number: ["items[0]"] },
  takesNoMore: true,
});

const destructuredRange = (draw, inputs) => ({
  parameters: [parameter("{ left, by = 1 }«: { left: number; by?: number }»", inputs.range)],
  tests: ["left <= 0", "left > 0"],
  next: [draw.pick("{ left: left - by }", "{ by, left: left - 1 }")],
  numbers: ["left", "by"],
});

function parcel(draw, inputs) {
  const [pattern, owner] = draw.pick(["parcel", "parcel."], ["{ kind, content }", ""]);
  return {
    parameters: [parameter(`${pattern}«: Parcel»`, inputs.parcel)],
    tests: [`${owner}kind === "gift"`, `${owner}kind === "box"`],
    next: [`${owner}content`],
    elements: { number: [`${owner}content.kind.length`] },
  };
}

const euclid = (draw, inputs) => ({
  parameters: [parameter("a«: number»", inputs.amount), parameter("b«: number»", inputs.amount)],
  tests: draw.pick(["b === 0", "b !== 0"], ["!b", "b"]),
  next: ["b", "a % b"],
  numbers: ["a", "b"],
  variable: "a",
});

export const tree = (draw, inputs) => ({
  parameters: [parameter("node«: Tree | null»", inputs.tree)],
  tests: draw.pick(["node === null", "node !== null"], ["!node", "node"]),
  next: ["node.left"],
  sibling: ["node.right"],
  elements: { number: ["node.value"] },
});

/** The receiver is what changes, so only a method can use it. */
export const chainOfReceivers = () => ({
  parameters: [],
  tests: ["this.next === null", "this.next !== null"],
  next: [],
  numbers: ["this.value"],
  receiver: "this.next",
});

export const COUNTERS = [countdown, countdown, countdown, countdown, bigintCountdown, indexed, indexed];
export const SLICES = [sliced, sliced, sliced, sliced, headAndTail, slicedText, restItems];
export const BRANCHING = [countdown, countdown, bigintCountdown, tree, tree];
export const DESCENTS = [
  ...[countdown, countdown, countdown, bigintCountdown, indexed, indexed, linkedList, linkedList, slicedText],
  ...[sliced, headAndTail, drainedQueue, genericItems, restItems, destructuredRange, parcel, euclid],
];
