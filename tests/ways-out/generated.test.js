import { expect, it } from "vitest";
import { checkSeeds } from "./check.js";

const { WALK_PROGRAMS, WALK_SEED = "0" } = process.env;
const programs = Number(WALK_PROGRAMS ?? 50);

it("keeps what generated walks do, and ends their overflow", () => {
  const { offered, failures } = checkSeeds(Number(WALK_SEED), programs);
  if (WALK_PROGRAMS) console.log({ programs, ...offered, failures: failures.length });
  expect(failures.slice(0, 5)).toEqual([]);
  expect(offered.inexactWorkList).toBeGreaterThan(programs / 5);
  expect(offered.inexactLimit).toBeGreaterThan(programs * 0.9);
});
