// The rule to compare with. It is large and only the benchmark needs it, so it has an install of its own.
import { createRequire } from "node:module";
import { join } from "node:path";
import { CACHE, installPinned } from "../real-code/install.js";

/** Returns the path of its main module. */
export function installPeer() {
  const directory = join(CACHE, "peer");
  // Without its peer dependencies, it finds the project's own ESLint.
  installPinned(directory, { "eslint-plugin-unicorn": "81.0.2" }, "--legacy-peer-deps");
  return createRequire(join(directory, "package.json")).resolve("eslint-plugin-unicorn");
}
