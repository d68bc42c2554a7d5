import { milliseconds, printFigure, ratioOf } from "../figures.js";

const PRESETS = ["recommended", "stack-safe"];
const job = { script: "lint-packages", packages: ["ramda", "terser", "zod"] };

export default {
  title: "A whole --fix run, as a ratio to a plain lint with the same preset",
  rounds: 3,
  contenders: () =>
    Object.fromEntries(
      PRESETS.flatMap((rules) => [
        [rules, { ...job, rules }],
        [`${rules}-fix`, { ...job, rules, fix: true }],
      ]),
    ),
  print(samples) {
    for (const preset of PRESETS) {
      const [fixed, plain] = [samples[`${preset}-fix`], samples[preset]];
      const times = `${milliseconds(fixed, "processMs")} against ${milliseconds(plain, "processMs")}`;
      const detail = `${times}; ${plain[0].lines} lines, ${plain[0].reports} reports become ${fixed[0].reports}`;
      printFigure(preset, ratioOf(fixed, plain, "processMs"), { detail });
    }
  },
};
