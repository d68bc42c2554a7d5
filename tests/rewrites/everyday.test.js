// The snapshots are for the reviewer: a change in how fixes read shows there.
import { describe, expect, it } from "vitest";
import { fix } from "../support/lint.js";
import { ALL_REPORTS, expectSameBehaviour } from "../support/promise.js";
import { EVERYDAY_FUNCTIONS } from "./everyday-functions.js";

const PRESETS = ["recommended", "stack-safe"];

describe.each(EVERYDAY_FUNCTIONS)("%s", (filename, code, probes) => {
  const fixed = (preset, typed) => fix(code, { filename, preset, typed, settings: ALL_REPORTS });

  it("reads as its snapshot", async () => {
    const sections = PRESETS.map((preset) => {
      const { output } = fixed(preset);
      return output === code ? `// ${preset}: unchanged\n` : `// ${preset}\n${output}`;
    });
    await expect([`// as written\n${code}`, ...sections].join("\n")).toMatchFileSnapshot(`snapshots/${filename}.snap`);
  });

  it("compiles and does the same under both presets, with and without types", () => {
    const outputs = PRESETS.flatMap((preset) => [false, true].map((typed) => fixed(preset, typed).output));
    for (const output of new Set(outputs)) expectSameBehaviour(filename, code, output, probes);
  });

  it("is no longer recursive under stack-safe", () => {
    expect(fixed("stack-safe").messages).toEqual([]);
  });
});
