import { readInstalled, sampleOf } from "./inputs.js";

const LARGE_FILES = ["lodash/core.js", "prettier/doc.mjs", "terser/lib/parse.js", "zod/v4/core/util.js"];

/** Minifies real files. */
export default async function* (load) {
  const { minify } = await load("main.js");
  const files = [...LARGE_FILES.map((path) => [path, readInstalled(path)]), ...sampleOf("eslint/lib/rules", 10)];
  for (const [path, text] of files) {
    const compress = { passes: 2, unsafe: true, global_defs: { DEBUG: false, LIMITS: { depth: [1, { of: 2 }] } } };
    yield [path, (await minify(text, { compress, ecma: 2020, toplevel: true })).code];
    yield [`${path} as a tree`, JSON.stringify((await minify(text, { format: { spidermonkey: true } })).ast).length];
  }
}
