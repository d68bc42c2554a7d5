import { medianOf, printFigure } from "../figures.js";

export default {
  title: "Importing the plugin",
  rounds: 11,
  contenders: () => ({
    "after ESLint and typescript-eslint": { script: "import", withTypeScript: true },
    "after ESLint alone": { script: "import" },
  }),
  print(samples, contenders) {
    for (const [name, own] of Object.entries(samples)) {
      printFigure(name, medianOf(own, "importMs"), { unit: " ms", atMost: contenders[name].withTypeScript && 30 });
    }
  },
};
