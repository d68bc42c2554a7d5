// Runs two versions of a program, and finds the first difference.
import { load, loadInputs, show, worldOf } from "./world.js";

const FUEL = 300;
/** A rewrite may spend more for the same work: on helpers, closures and drivers. */
const FUEL_FOR_REWRITE = 30 * FUEL;
const FUEL_TO_OVERFLOW = 40_000;
const OUT_OF_FUEL = new Error("out of fuel");
const ARITHMETIC_ERROR = /^throws (TypeError|RangeError\(Division by zero\))$/;

function observe(setUp, makeInput, index, fuel, { isTraced = true, patience = [2, 100, 3, 100, 5][index % 5] } = {}) {
  const events = [];
  const record = (values) => isTraced && events.push(`log ${values.map((value) => show(value)).join(" ")}`);
  const spend = () => {
    if (--fuel < 0) throw OUT_OF_FUEL;
  };
  const world = worldOf({ record, spend, patience });
  const attempt = (run) => {
    try {
      return ["returns", run()];
    } catch (error) {
      return ["throws", error];
    }
  };
  const values = makeInput(...world);
  let handles;
  const [ending, result] = attempt(() => (handles = setUp(...world)()).call(values));
  if (fuel < 0) return { ending: "runs on" };
  if (result instanceof RangeError && /call stack|string length/.test(result.message)) return { ending: "overflows" };
  const seen = new Map();
  events.push(`${ending} ${show(result, seen)}`, `leaves the arguments ${show(values, seen)}`);
  fuel = Infinity;
  // A closure that got out shows which variables it holds.
  for (const closure of values.filter(Array.isArray).flat()) {
    if (typeof closure === "function") events.push(`closure ${show(attempt(closure))}`);
  }
  events.push(`state ${handles?.state()}`, `name ${handles?.subject.name}`, `length ${handles?.subject.length}`);
  return { ending, events };
}

/**
 * Runs the original, and returns a function that gives a rewrite's first difference from it.
 * A rewrite that `mayEnd` is free to return where the original never does.
 */
export function comparerFor({ inputs }, originalText) {
  const original = load(originalText);
  const makers = loadInputs(inputs);
  const expectations = makers.map((make, index) => observe(original, make, index, FUEL));
  const endings = [];
  // The inputs are small, so only a descent that never ends can fill the stack.
  const overflows = (index) =>
    (endings[index] ??= observe(original, makers[index], index, FUEL_TO_OVERFLOW, { isTraced: false }).ending) ===
    "overflows";
  const differenceAt = (rewrite, index, { mayEnd, isReordered }) => {
    const { events: expected } = expectations[index];
    if (!expected) {
      // A rewrite may build an exponential result in few steps, so it runs only where the original surely never ends.
      if (mayEnd || !overflows(index)) return undefined;
      const { ending, events } = observe(rewrite, makers[index], index, FUEL);
      return ending === "returns"
        ? { kind: "returns where the original never ends", detail: events.find((event) => event.startsWith("returns")) }
        : undefined;
    }
    const { ending, events } = observe(rewrite, makers[index], index, FUEL_FOR_REWRITE);
    if (!events) return { kind: "no longer ends", detail: ending };
    const at = expected.findIndex((event, position) => event !== events[position]);
    if (at < 0) return undefined;
    // Where bad operands fail in two ways, work that `isReordered` may come upon the other one first.
    if (isReordered && [expected[at], events[at]].every((event) => ARITHMETIC_ERROR.test(event))) return undefined;
    // A descent that only a failure of `risky` stopped has no end of its own.
    if (mayEnd && !observe(original, makers[index], index, FUEL, { patience: Infinity }).events) return undefined;
    const subject = [expected[at], events[at]].some((event) => event.startsWith("log"))
      ? "effects"
      : expected[at].split(" ")[0];
    return {
      kind: `behaviour differs (${subject})`,
      detail: `event ${at} was: ${expected[at]}\nand now is: ${events[at]}`,
    };
  };
  return (rewriteText, freedoms = {}) => {
    const rewrite = load(rewriteText);
    for (const [index, input] of inputs.entries()) {
      const difference = differenceAt(rewrite, index, freedoms);
      if (difference) return { ...difference, detail: `on (${input})\n${difference.detail}` };
    }
    return undefined;
  };
}
