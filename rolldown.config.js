// Joins the compiled modules into one file, which loads in a fraction of their time.
import { AST_NODE_TYPES } from "@typescript-eslint/utils";
import { defineConfig } from "rolldown";
import { replacePlugin } from "rolldown/plugins";

// Most of the plugin runs before the engine has optimised it, where each `AST.Name` would be a property lookup,
// and each use of a top-level `const` a check that it is initialised.
const nodeTypes = Object.entries(AST_NODE_TYPES).map(([name, type]) => [`AST.${name}`, JSON.stringify(type)]);

const RUNTIME = "dist/compiler/runtime/index.js";

function bundle(input, file, options) {
  return {
    input,
    // Node reads plain ASCII faster.
    output: { file, topLevelVar: true, charset: "ascii", comments: false, paths: options?.paths },
    platform: "node",
    external: (id) =>
      /^(@typescript-eslint\/|eslint$|magic-string$|picomatch$|unplugin$)/.test(id) || id.endsWith("runtime/index.js"),
    // With the node types spelt out, this drops the import of all of the utils, which takes longer than the plugin's own.
    treeshake: { moduleSideEffects: "no-external" },
    logLevel: "warn",
    plugins: [replacePlugin(Object.fromEntries(nodeTypes))],
  };
}

export default defineConfig([
  bundle("dist/index.js", "dist/plugin.js"),
  bundle("dist/compiler/index.js", "dist/compiler.js", {
    paths: (id) => (id.endsWith("runtime/index.js") ? "./compiler-runtime.js" : id),
  }),
  // The text of the runtime goes into each compiled file.
  { input: RUNTIME, output: { file: "dist/compiler-runtime.js", minify: true }, logLevel: "warn" },
]);
