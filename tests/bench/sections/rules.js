import { milliseconds, printFigure, ratioOf } from "../figures.js";
import { MIXED_PACKAGES } from "../packages.js";
import { installPeer } from "../peer.js";

const TARGETS = {
  peer: undefined,
  "no-non-tail-recursion": 1.2,
  recommended: 2,
  "stack-safe": undefined,
};

export default {
  title: "Rule time without types, as a ratio to unicorn's no-useless-recursion",
  rounds: 5,
  contenders() {
    const job = { script: "lint-packages", peerPath: installPeer(), packages: MIXED_PACKAGES };
    return Object.fromEntries(Object.keys(TARGETS).map((rules) => [rules, { ...job, rules }]));
  },
  print(samples) {
    for (const [name, atMost] of Object.entries(TARGETS)) {
      const own = samples[name];
      const whole = `${milliseconds(own, "processMs")}, ${ratioOf(own, samples.peer, "processMs").toFixed(2)}×`;
      const detail = `${milliseconds(own, "ruleMs")}; whole process ${whole}; ${own[0].reports} reports`;
      printFigure(name, ratioOf(own, samples.peer, "ruleMs"), { atMost, detail });
    }
    console.log(`  ${samples.peer[0].lines} lines`);
  },
};
