import { medianOf, printFigure } from "../figures.js";

export default {
  title: "Importing the plugin, with ESLint and typescript-eslint loaded",
  rounds: 11,
  contenders: () => ({ plugin: { script: "import" } }),
  print: ({ plugin }) => printFigure("import", medianOf(plugin, "importMs"), { unit: " ms", atMost: 30 }),
};
