import { beforeAll, expect, it } from "vitest";
import plugin from "../../index.ts";
import { checkBatch } from "./batch.js";
import { describeFault, summarise } from "./summary.js";

/** TypeScript; JavaScript that is strict, checked through JSDoc, sloppy, full of getters, and for ES2015. */
const SIZES = [
  [0, 80],
  [1, 60],
  [2, 30],
  [3, 20],
  [5, 20],
  [6, 20],
];
let summary;

beforeAll(async () => {
  const results = await Array.fromAsync(SIZES, ([batch, length]) => {
    const numbers = Array.from({ length }, (_, index) => batch * 100 + index);
    return checkBatch(plugin, { seed: 1, batch, numbers, isThorough: true });
  });
  summary = summarise(results);
});

it("keeps the promise on generated programs", () => {
  expect(summary.faults.map(describeFault).join("\n")).toBe("");
});

it("reaches every form of rewrite, and Bun", () => {
  expect(Object.keys(summary.forms).filter((form) => summary.forms[form] === 0)).toEqual([]);
  expect(summary.runOnBun).toBeGreaterThan(0);
});

it("generates few programs that do not compile", () => {
  expect(summary.dropped.length).toBeLessThan(summary.programs / 10);
});
