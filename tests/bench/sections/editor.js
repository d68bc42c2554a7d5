import { readFileSync } from "node:fs";
import { join } from "node:path";
import { copyPath, countLines } from "../../real-code/corpus.js";
import { milliseconds, printFigure, ratioOf } from "../figures.js";

function editing(name, file) {
  const path = join(copyPath({ name }), file);
  const text = readFileSync(path, "utf8");
  const label = `${name}/${file}, ${countLines([text])} lines`;
  return { script: "relint", rules: "recommended", package: name, path, text, label, warmUps: 15, repeats: 11 };
}

export default {
  title: "A warm re-lint with recommended: rule time as a share of parse time",
  rounds: 3,
  // Files of about 2,000 lines that have findings, since a file with none costs close to nothing.
  contenders: () => ({
    javascript: editing("eslint", "lib/rules/no-unused-vars.js"),
    typescript: editing("zod", "src/v4/core/compile.ts"),
    "typescript-typed": { ...editing("zod", "src/v4/core/compile.ts"), typed: true },
  }),
  print(samples, contenders) {
    for (const [name, own] of Object.entries(samples)) {
      const times = `${milliseconds(own, "ruleMs")} against ${milliseconds(own, "parseMs")}`;
      const detail = `${times}; ${contenders[name].label}, ${own[0].reports} reports`;
      printFigure(name, 100 * ratioOf(own, own, "ruleMs", "parseMs"), { unit: "%", atMost: 5, detail });
    }
  },
};
