import { fileURLToPath, pathToFileURL } from "node:url";

export const PLUGIN_OPTION = {
  type: "string",
  default: fileURLToPath(new URL("../../dist/plugin.js", import.meta.url)),
};

export async function importPlugin(pluginPath) {
  return (await import(pathToFileURL(pluginPath))).default;
}

export function importAnalysis(pluginPath, name) {
  return import(new URL(`rules/analysis/${name}.js`, pathToFileURL(pluginPath)));
}
