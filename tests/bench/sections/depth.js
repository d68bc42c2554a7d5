import { importPlugin } from "../../real-code/built-plugin.js";
import { DEPTH_CASES } from "../depth-cases.js";
import { printFigure } from "../figures.js";
import { asJavaScript, rewritten } from "../rewritten.js";

export default {
  title: "The depth that the tail form reaches before it is optimised, as a ratio to the original",
  rounds: 1,
  async contenders(pluginPath) {
    const { recommended } = (await importPlugin(pluginPath)).configs;
    return Object.fromEntries(
      Object.entries(DEPTH_CASES).map(([name, { source, byHand, argument }]) => {
        const versions = { fixed: rewritten(recommended, source), original: asJavaScript(source), byHand };
        return [name, { script: "depth", nodeFlags: ["--jitless"], versions, argument }];
      }),
    );
  },
  print(samples) {
    for (const [name, [{ fixed, original, byHand }]] of Object.entries(samples)) {
      const detail = `${fixed} levels against ${original}; ${(fixed / byHand).toFixed(2)}× the ${byHand} of f(n, acc)`;
      printFigure(name, fixed / original, { detail });
    }
  },
};
