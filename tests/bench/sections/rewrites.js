import { importPlugin } from "../../real-code/built-plugin.js";
import { printFigure, ratioOf } from "../figures.js";
import { REWRITE_CASES } from "../rewrite-cases.js";
import { asJavaScript, rewritten } from "../rewritten.js";

export default {
  title: "The code that stack-safe writes, as a ratio of CPU time",
  rounds: 5,
  async contenders(pluginPath) {
    const preset = (await importPlugin(pluginPath)).configs["stack-safe"];
    return Object.fromEntries(
      Object.entries(REWRITE_CASES).map(([name, { source, plainLoop, driver }]) => {
        const versions = {
          rewritten: { code: `${rewritten(preset, source)}\n${driver}` },
          baseline: { code: `${plainLoop ?? asJavaScript(source)}\n${driver}` },
        };
        return [name, { script: "compare-calls", versions }];
      }),
    );
  },
  print(samples) {
    for (const [name, { plainLoop, atMost }] of Object.entries(REWRITE_CASES)) {
      const own = samples[name];
      if (new Set(own[0].results).size > 1) throw new Error(`${name} gives another result`);
      const label = `${name}, against ${plainLoop ? "a plain loop" : "the recursion"}`;
      printFigure(label, ratioOf(own, own, "rewritten", "baseline"), { atMost });
    }
  },
};
