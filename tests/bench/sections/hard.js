import { milliseconds, printFigure, ratioOf } from "../figures.js";
import { HARD_INPUTS } from "../hard-inputs.js";
import { sampleOnce } from "../sampler.js";

const job = { script: "relint", path: "hard.js", repeats: 1 };

function eslintCopesWith(text) {
  try {
    sampleOnce({ ...job, rules: "none", text, warmUps: 0 });
    return true;
  } catch (error) {
    // With the stack nearly full, the parser's own overflow check can bring V8 down.
    if (/call stack|stack space|RegExpCompiler/.test(error.message)) return false;
    throw error;
  }
}

function contendersFor([name, { sizes, write }]) {
  const size = sizes.slice(0, -1).find((candidate) => eslintCopesWith(write(candidate))) ?? sizes.at(-1);
  const small = write(size / 10);
  // A cold start would add the same to both times, and flatter the ratio.
  const warm = { ...job, rules: "stack-safe", warmUpText: small, warmUps: 2 };
  return [
    [`${name}-1`, { ...warm, text: small, repeats: 3 }],
    [`${name}-10`, { ...warm, text: write(size), size }],
  ];
}

export default {
  title: "Hard input with stack-safe: rule time at ten times the size, which is 100 if it is quadratic",
  rounds: 1,
  contenders: () => Object.fromEntries(Object.entries(HARD_INPUTS).flatMap(contendersFor)),
  print(samples, contenders) {
    for (const name of Object.keys(HARD_INPUTS)) {
      const [small, large] = [samples[`${name}-1`], samples[`${name}-10`]];
      const times = `${milliseconds(large, "ruleMs")} against ${milliseconds(small, "ruleMs")}`;
      printFigure(`${name}, ${contenders[`${name}-10`].size}`, ratioOf(large, small, "ruleMs"), {
        atMost: 12,
        detail: `${times}; parsing ${milliseconds(large, "parseMs")}; ${large[0].reports} reports`,
      });
    }
  },
};
