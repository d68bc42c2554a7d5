import { medianOf, milliseconds, printFigure, ratioOf } from "../figures.js";

const job = { script: "lint-packages", packages: ["terser"] };

export default {
  title: "One and ten times the input, with recommended",
  rounds: 3,
  contenders: () => ({
    "none-1": { ...job, rules: "none" },
    "recommended-1": { ...job, rules: "recommended" },
    "none-10": { ...job, rules: "none", copies: 10 },
    "recommended-10": { ...job, rules: "recommended", copies: 10 },
  }),
  print(samples) {
    const [small, large] = [samples["recommended-1"], samples["recommended-10"]];
    for (const [label, key] of Object.entries({ "rule time": "ruleMs", "whole process": "processMs" })) {
      const detail = `${milliseconds(large, key)} against ${milliseconds(small, key)}`;
      printFigure(label, ratioOf(large, small, key), { atMost: 12, detail });
    }
    for (const copies of [1, 10]) {
      const [own, none] = [samples[`recommended-${copies}`], samples[`none-${copies}`]];
      printFigure(`peak memory over no rules, ${own[0].lines} lines`, 100 * (ratioOf(own, none, "peakMb") - 1), {
        unit: "%",
        atMost: 10,
        detail: `${medianOf(own, "peakMb").toFixed(0)} MB against ${medianOf(none, "peakMb").toFixed(0)} MB`,
      });
    }
  },
};
