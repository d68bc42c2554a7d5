// The rule to compare with. It needs a newer Node than the plugin does, so it has an install of its own.
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import { CACHE, installPinned } from "../real-code/install.js";

const MIN_NODE = 22;

export function nodeForPeer() {
  const isNewEnough = (node) =>
    parseInt(spawnSync(node, ["-p", "process.versions.node"], { encoding: "utf8" }).stdout) >= MIN_NODE;
  const node = [process.execPath, process.env.BENCH_NODE].filter(Boolean).find(isNewEnough);
  if (node) return node;
  throw new Error(`eslint-plugin-unicorn needs Node ${MIN_NODE} or newer. Run on one, or set BENCH_NODE to its path.`);
}

/** Returns the path of its main module. */
export function installPeer() {
  const directory = join(CACHE, "peer");
  // Without its peer dependencies, it finds the project's own ESLint.
  installPinned(directory, { "eslint-plugin-unicorn": "81.0.2" }, "--legacy-peer-deps");
  return createRequire(join(directory, "package.json")).resolve("eslint-plugin-unicorn");
}
