// Parameters that travel with the descent. Each `next` gives the arguments of a call, and is asked after the guard.
import { simpleWork, TYPES, valueOf } from "./expressions.js";

export function accumulator({ draw }, inputs, kind) {
  const name = draw.pick("acc", "total", "product", "result");
  return {
    parameters: [{ code: `${name}«: ${TYPES[kind]}»`, input: inputs[kind] }],
    next: (scope) => [simpleWork(scope, kind, name)],
    result: name,
  };
}

const invariant = (scope, inputs) => ({
  parameters: [{ code: "step«: number»", input: inputs.number }],
  next: () => ["step"],
  numbers: ["step"],
});

const untyped = (scope, inputs) => ({
  parameters: [{ code: "loose«: any»", input: inputs.number }],
  next: () => [scope.draw.pick("loose", "[loose]")],
});

const swapped = ({ draw }, inputs) => ({
  parameters: ["p", "q"].map((name) => ({ code: `${name}«: number»`, input: inputs.number })),
  next: () => draw.pick(["q", "p"], ["q", "p + q"], ["p", "(p = q + 1)"], ["q++", "q"]),
  numbers: ["p", "q"],
});

const thunks = () => ({
  parameters: [{ code: "out«: (() => unknown)[]»", input: () => "[]" }],
  next: () => ["out"],
  collector: "out",
});

const continuation = () => ({
  parameters: [{ code: "k«: (value: number) => number»", input: () => "(value) => log(value)" }],
  next: (scope) => [`(value) => k(value + ${scope.draw.pick(...scope.numbers)})`],
  baseNumbers: ["k(1)"],
});

const optional = ({ draw }, inputs) => ({
  parameters: [{ code: "note«?: number»", input: inputs.maybe }],
  next: (scope) => draw.pick([], ["note"], [valueOf(scope, "maybe")]),
  numbers: ["(note ?? 5)"],
});

const defaulted = (outer, inputs) => ({
  parameters: [{ code: `mark«: number» = ${valueOf(outer, "number")}`, input: inputs.maybeCount }],
  next: (scope) => scope.draw.pick([], ["mark"], ["undefined"], ["mark + 1"], [valueOf(scope, "maybe")]),
  numbers: ["mark"],
});

const freshBag = ({ draw }, inputs) => ({
  parameters: [{ code: "bag«: number[]» = []", input: () => draw.pick("undefined", inputs.array()) }],
  next: () => draw.pick([], ["bag"]),
  numbers: ["bag.push(1)", "bag.length"],
});

const rest = ({ draw }, inputs) => ({
  parameters: [{ code: "...more«: number[]»", input: () => `${inputs.number()}, ${inputs.number()}` }],
  next: (scope) => draw.pick([], ["...more"], [valueOf(scope, "number"), "...more.slice(0, 2)"]),
  numbers: ["more.length"],
});

const surplus = ({ draw }, inputs) => ({
  parameters: [{ input: inputs.number }],
  next: (scope) => draw.pick([], [`log(${valueOf(scope, "number")})`]),
});

export function passengersFor(scope, inputs, descent) {
  const { draw, isTyped } = scope;
  const mayRequire = !descent.parameters.some(({ code }) => code.includes("= 0"));
  const required =
    mayRequire && draw.chance(30) ? [draw.pick(invariant, untyped, swapped, thunks, thunks, continuation)] : [];
  const last = draw.chance(25)
    ? [draw.pick(optional, defaulted, defaulted, freshBag, rest, isTyped ? rest : surplus)]
    : [];
  return [...required, ...last].map((make) => make(scope, inputs));
}
