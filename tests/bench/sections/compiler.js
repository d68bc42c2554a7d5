import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { RECURSIONS, TAIL } from "../compiler-cases.js";
import { printFigure, ratioOf } from "../figures.js";

const DEPTH = 20_000;

function contender(input, run, codes, sizes = {}) {
  const versions = Object.entries(codes).map(([name, code]) => [
    name,
    { code: `${code}\n${input}\nconst run = () => ${run};`, size: sizes[name] ?? DEPTH },
  ]);
  return { script: "compare-calls", versions: Object.fromEntries(versions) };
}

export default {
  title: "Compiled code, as a ratio of CPU time",
  rounds: 5,
  async contenders(pluginPath) {
    const { compile } = await import(pathToFileURL(join(dirname(pluginPath), "compiler.js")));
    // A script's functions are globals that other code may replace, which rules out the fastest form.
    const compileModule = async (source) => ({
      code: (await compile(`${source}\nexport {};`)).code.replace("export {};", ""),
    });
    const contenders = {};
    for (const [name, { source, byHand, shallow, deep, run }] of Object.entries(RECURSIONS)) {
      const { code: compiled } = await compileModule(source);
      contenders[name] = contender(shallow, run, { compiled, source, byHand });
      contenders[`${name}, deep`] = contender(deep, run, { compiled, byHand });
    }
    const { source, byHand, deep, run } = RECURSIONS["tree sum"];
    const { code } = await compileModule(source);
    contenders.deeper = contender(deep, run, { compiled: code, byHand }, { compiled: 10 * DEPTH, byHand: 10 * DEPTH });
    contenders.tail = contender(TAIL.deep, TAIL.run, {
      compiled: (await compile(TAIL.source)).code,
      byHand: TAIL.byHand,
    });
    return contenders;
  },
  print(samples) {
    const ratio = (name, key, baseline) => ratioOf(samples[name], samples[name], key, baseline);
    for (const [name, { atMost }] of Object.entries(RECURSIONS)) {
      const detail = `a generator driver takes ${ratio(name, "byHand", "source").toFixed(1)}×`;
      printFigure(`${name}, against the recursion`, ratio(name, "compiled", "source"), { atMost, detail });
      printFigure(`${name}, deep, against a driver`, ratio(`${name}, deep`, "compiled", "byHand"), { atMost: 1.5 });
    }
    printFigure("tree sum, ten times as deep, against a driver", ratio("deeper", "compiled", "byHand"), {
      atMost: 1.5,
    });
    printFigure("@tailrec, against a plain loop", ratio("tail", "compiled", "byHand"), { atMost: 1.1 });
    const wrong = Object.keys(samples).filter((name) => new Set(samples[name][0].results).size > 1);
    if (wrong.length > 0) throw new Error(`The versions give different results: ${wrong.join("; ")}`);
  },
};
