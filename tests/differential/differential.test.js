import { beforeAll, expect, it } from "vitest";
import plugin from "../../index.ts";
import { checkBatch } from "./batch.js";
import { describeFault, summarise } from "./summary.js";

/** Batches 0, 1 and 3 are TypeScript, strict JavaScript and sloppy JavaScript. */
const SIZES = [
  [0, 100],
  [1, 70],
  [3, 30],
];
let summary;

beforeAll(() => {
  const results = SIZES.map(([batch, length]) => {
    const numbers = Array.from({ length }, (_, index) => batch * 200 + index);
    return checkBatch(plugin, { seed: 1, batch, numbers, isThorough: true });
  });
  summary = summarise(plugin, results);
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
