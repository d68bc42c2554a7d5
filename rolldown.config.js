// Joins the compiled modules into one file, which loads in a fraction of their time.
import { AST_NODE_TYPES } from "@typescript-eslint/utils";
import { defineConfig } from "rolldown";
import { replacePlugin } from "rolldown/plugins";

// Most of the plugin runs before the engine has optimised it, where each `AST.Name` would be a property lookup,
// and each use of a top-level `const` a check that it is initialised.
const nodeTypes = Object.entries(AST_NODE_TYPES).map(([name, type]) => [`AST.${name}`, JSON.stringify(type)]);

export default defineConfig({
  input: "dist/index.js",
  // Node reads plain ASCII faster.
  output: { file: "dist/plugin.js", topLevelVar: true, charset: "ascii", comments: false },
  platform: "node",
  external: /^@typescript-eslint\//,
  // With the node types spelt out, this drops the import of all of the utils, which takes longer than the plugin's own.
  treeshake: { moduleSideEffects: "no-external" },
  logLevel: "warn",
  plugins: [replacePlugin(Object.fromEntries(nodeTypes))],
});
