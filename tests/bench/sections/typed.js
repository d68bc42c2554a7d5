import { milliseconds, printFigure, ratioOf } from "../figures.js";
import { TYPESCRIPT_PACKAGES } from "../packages.js";

const job = { script: "lint-packages", packages: TYPESCRIPT_PACKAGES, typed: true, withTypeChecked: true };

export default {
  title: "recommended with types, on top of typescript-eslint's recommended-type-checked",
  rounds: 3,
  contenders: () => ({ without: { ...job, rules: "none" }, recommended: { ...job, rules: "recommended" } }),
  print({ without, recommended }) {
    printFigure("whole run, time added", 100 * (ratioOf(recommended, without, "processMs") - 1), {
      unit: "%",
      atMost: 3,
      detail: `${milliseconds(recommended, "processMs")} against ${milliseconds(without, "processMs")}`,
    });
    printFigure(
      "rule time, as a share of the whole run",
      100 * ratioOf(recommended, recommended, "ruleMs", "processMs"),
      {
        unit: "%",
        atMost: 3,
        detail: `${milliseconds(recommended, "ruleMs")} for ${recommended[0].lines} lines`,
      },
    );
  },
};
