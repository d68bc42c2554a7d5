import { describe, expect, it } from "vitest";
import { rulesFor } from "../support/lint.js";
import { expectCommentsKept, expectSameResults } from "../support/promise.js";
import { observe } from "../support/run.js";
import { compileErrors } from "../support/typescript.js";
import { suggested } from "./suggested.js";
import { INPUTS, WALKS } from "./walks.js";

const workList = (code, options) => suggested("inexactWorkList", code, options);

describe.each(Object.entries(WALKS))("%s", (filename, { code: text, probes, deep }) => {
  const code = `${text}\n`;

  it("reads as its snapshot", async () => {
    await expect(workList(code, { filename })).toMatchFileSnapshot(`snapshots/${filename}.snap`);
  });

  it("compiles, does the same and ends the reports, with and without types", () => {
    for (const output of new Set([false, true].map((typed) => workList(code, { filename, typed })))) {
      expect(compileErrors(filename, output)).toEqual([]);
      expectCommentsKept(code, output);
      expectSameResults(filename, code + INPUTS, output + INPUTS, probes);
      expect(rulesFor(output, { filename, preset: "stack-safe" })).toEqual([]);
      if (deep) expect(observe(filename, output + INPUTS, [deep])[0].value).toBe("true");
    }
  });
});
