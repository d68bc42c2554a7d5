// Runs on Bun. Reads instrumented programs, and prints for each how much deeper than at first the stack ever got.
import { readFileSync } from "node:fs";
import { load, loadInputs, worldOf } from "./world.js";

const FUEL = 80;
Error.stackTraceLimit = FUEL;
Error.prepareStackTrace = (error, frames) => frames.length;

function growthOn(setUp, makeInput) {
  const depths = [];
  const spend = () => {
    if (depths.length === FUEL) throw new Error("out of fuel");
    depths.push(new Error().stack);
  };
  const world = worldOf({ record() {}, spend, patience: 2 });
  try {
    setUp(...world)().call(makeInput(...world));
  } catch {
    // Only the depth matters.
  }
  return Math.max(...depths) - Math.min(...depths);
}

const growths = JSON.parse(readFileSync(0, "utf8")).map(({ text, inputs }) => {
  const setUp = load(text);
  return Math.max(...loadInputs(inputs).map((makeInput) => growthOn(setUp, makeInput)));
});
console.log(JSON.stringify(growths));
