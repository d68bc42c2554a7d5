// Joins the compiled modules into one file, which loads in a fraction of their time.
import { AST_NODE_TYPES } from "@typescript-eslint/utils";
import { defineConfig } from "rolldown";
import { replacePlugin } from "rolldown/plugins";

// With the node types spelt out, nothing imports all of the utils, and the plugin loads in 23 ms in place of 88.
const nodeTypes = Object.entries(AST_NODE_TYPES).map(([name, type]) => [`AST.${name}`, JSON.stringify(type)]);

const RUNTIME = "dist/compiler/runtime/index.js";

function bundle(input, file, options) {
  return {
    input,
    output: { file, comments: false, paths: options?.paths },
    platform: "node",
    external: (id) =>
      /^(@typescript-eslint\/|eslint$|magic-string$|picomatch$|unplugin$)/.test(id) || id.endsWith("runtime/index.js"),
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
