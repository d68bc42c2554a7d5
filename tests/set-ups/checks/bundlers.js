// The compiler in each bundler, from the tarball, with minifying and source maps.
import assert from "node:assert/strict";
import { run } from "../command.js";
import { BUNDLERS, OLDEST_ESLINT } from "../installs.js";
import { createProject } from "../project.js";

const WALK = `import { early, leaf } from "./leaf.js";

/** @stacksafe */
export function walk(node«: any», fails«: boolean»)«: number» {
  if (node.kids.length > 0) return 1 + node.kids.map((kid«: any») => leaf(kid, fails))[0];
  if (fails) throw new Error("at the bottom");
  return early;
}

/** @tailrec */
export function count(n«: number», sum = 0)«: number» {
  return n === 0 ? sum : count(n - 1, sum + 1);
}

/** @stacksafe */
export function zero(n«: number»)«: number» {
  return n > 0 ? 0 * zero(n - 1) : 0;
}
`;

/** It runs first, in a cycle of imports, and so calls `zero` before any statement of that module has run. */
const leaf = (extension) => `import { walk, zero } from "./walk.${extension}";
export const early = globalThis.isBundled ? zero(1e5) : 0;
/** @stacksafe */
export const leaf = (node, fails) => walk(node, fails);
`;

const NEST = "const nest = (depth) => Array.from({ length: depth }).reduce((kid) => ({ kids: [kid] }), { kids: [] });";

const main = (extension) => `import { count, walk } from "./walk.${extension}";
import { height } from "nested";
${NEST}
const lineOf = (depth) => {
  try {
    walk(nest(depth), true);
  } catch ({ stack }) {
    return /walk\\.[jt]s:\\d+/.exec(stack)?.[0];
  }
};
console.log(JSON.stringify([walk(nest(1e5), false), count(1e7), height(nest(1e5)), lineOf(3), lineOf(1e4)]));
`;

const PLUGIN = `import tailRecursion from "eslint-plugin-tail-recursion/compiler";
const options = { everything: ["**/node_modules/nested/**"] };`;

function projectIn(extension, files) {
  return createProject(BUNDLERS, {
    [`src/walk.${extension}`]: WALK.replace(/«(.*?)»/g, extension === "ts" ? "$1" : ""),
    "src/leaf.js": leaf(extension),
    "src/main.js": main(extension),
    "node_modules/nested/package.json": { type: "module", main: "index.js" },
    "node_modules/nested/index.js": "export const height = ({ kids }) => (kids.length ? 1 + height(kids[0]) : 0);",
    ...files,
  });
}

function check(extension, build) {
  const project = projectIn(extension, { "flag.js": "globalThis.isBundled = true;" });
  project.runModule(`${PLUGIN}\n${build}`);
  assert.doesNotMatch(project.read("out/main.js"), /function walk\(node|eslint-plugin-tail-recursion/);
  const { stdout } = run(project.directory, [
    process.execPath,
    "--enable-source-maps",
    "--import",
    "./flag.js",
    "out/main.js",
  ]);
  assert.deepEqual(JSON.parse(stdout), [1e5, 1e7, 1e5, `walk.${extension}:6`, `walk.${extension}:6`]);
}

export const bundlerChecks = {
  "the compiler in Vite": () =>
    check(
      "ts",
      `import { build } from "vite";
      await build({ plugins: [tailRecursion.vite(options)], ssr: { noExternal: true },
        build: { ssr: "src/main.js", outDir: "out", minify: true, sourcemap: true } });`,
    ),
  "the compiler in Rollup": () =>
    check(
      "js",
      `import { rollup } from "rollup";
      import { minify } from "terser";
      const resolve = { name: "resolve", resolveId: (id) => (id === "nested" ? process.cwd() + "/node_modules/nested/index.js" : null) };
      const terser = { name: "terser", renderChunk: (code) => minify(code, { module: true, sourceMap: true }) };
      const bundle = await rollup({ input: "src/main.js", plugins: [tailRecursion.rollup(options), resolve, terser] });
      await bundle.write({ file: "out/main.js", sourcemap: true });`,
    ),
  "the compiler in Rolldown": () =>
    check(
      "ts",
      `import { build } from "rolldown";
      await build({ input: "src/main.js", plugins: [tailRecursion.rolldown(options)],
        output: { file: "out/main.js", minify: true, sourcemap: true } });`,
    ),
  "the compiler in esbuild": () =>
    check(
      "ts",
      `import { build } from "esbuild";
      await build({ entryPoints: ["src/main.js"], outdir: "out", bundle: true, minify: true, sourcemap: true, format: "esm",
        target: "es2020", plugins: [tailRecursion.esbuild(options)] });`,
    ),
  "the compiler in webpack": () =>
    check(
      "js",
      `import { promisify } from "node:util";
      import webpack from "webpack";
      const stats = await promisify(webpack)({ mode: "production", entry: "./src/main.js", devtool: "source-map",
        output: { path: process.cwd() + "/out" }, plugins: [tailRecursion.webpack(options)] });
      if (stats.hasErrors()) throw new Error(stats.toString());`,
    ),
  "the compiler in Vitest"() {
    const project = projectIn("ts", {
      "vitest.config.js": `${PLUGIN}\nexport default { plugins: [tailRecursion.vite(options)] };`,
      "walk.test.js": `import { expect, it } from "vitest";
        import { count, walk } from "./src/walk.ts";
        ${NEST}
        it("runs deep", () => expect([walk(nest(1e5), false), count(1e7)]).toEqual([1e5, 1e7]));
        it.each([3, 1e4])("fails %i levels down", (depth) => walk(nest(depth), true));`,
    });
    project.runTool("vitest/vitest.mjs", ["run", "--reporter", "json", "--outputFile", "report.json"], [1]);
    const [{ assertionResults }] = JSON.parse(project.read("report.json")).testResults;
    assert.deepEqual(
      assertionResults.map(({ status, failureMessages }) => /walk\.ts:\d+/.exec(failureMessages[0])?.[0] ?? status),
      ["passed", "walk.ts:6", "walk.ts:6"],
    );
  },
  "the compiler without TypeScript's parser"() {
    const output = createProject(OLDEST_ESLINT, {})
      .runModule(`import { compile } from "eslint-plugin-tail-recursion/compiler";
      const source = "/** @stacksafe */ const f = (n) => n && 1 + f(n - 1); f(1e5)";
      console.log((0, eval)((await compile(source)).code));
      await compile(source, { filename: "a.ts" }).catch((error) => console.log(error.message));`);
    assert.match(output, /^100000\na\.ts: .* Install @typescript-eslint\/parser/);
  },
};
