// The real code that both the real-code run and the benchmarks read.
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { CACHE, fillOnce, installPinned } from "./install.js";

const ROOT = join(CACHE, "corpus");

/**
 * `sources` picks the files to lint, and `alsoNeeds` is what they need beside them to run.
 * `compilerOptions` marks a TypeScript package, and follows the strict settings of its own repository.
 */
export const PACKAGES = [
  {
    name: "effect",
    version: "3.22.6",
    sources: ["src"],
    compilerOptions: {
      strict: true,
      exactOptionalPropertyTypes: true,
      noUnusedLocals: true,
      noFallthroughCasesInSwitch: true,
      noImplicitOverride: true,
      target: "es2022",
      module: "esnext",
      lib: ["es2022", "dom", "dom.iterable"],
      types: ["node"],
    },
  },
  { name: "eslint", version: "9.39.5", sources: ["lib"], alsoNeeds: ["conf"], sourceType: "commonjs" },
  { name: "lodash", version: "4.18.1", sources: ["lodash.js"], sourceType: "commonjs" },
  // These two files are bundled, but not minified.
  { name: "prettier", version: "3.10.3", sources: ["index.mjs", "doc.mjs"], alsoNeeds: ["plugins"] },
  { name: "ramda", version: "0.32.0", sources: ["es"] },
  {
    name: "rxjs",
    version: "7.8.2",
    sources: ["src"],
    compilerOptions: {
      strict: true,
      noImplicitReturns: true,
      target: "es2020",
      module: "commonjs",
      lib: ["esnext", "dom"],
      types: [],
    },
  },
  { name: "terser", version: "5.51.4", sources: ["lib"], alsoNeeds: ["main.js", "tools"] },
  {
    name: "zod",
    version: "4.6.7",
    sources: ["src"],
    compilerOptions: {
      strict: true,
      exactOptionalPropertyTypes: true,
      noUnusedLocals: true,
      noUnusedParameters: true,
      noImplicitReturns: true,
      noImplicitOverride: true,
      target: "es2020",
      module: "esnext",
      lib: ["esnext", "dom"],
      types: ["node"],
    },
  },
];

const NOT_LIBRARY_CODE = /[\\/](tests|benchmarks)$/;

export const packageNamed = (name) => PACKAGES.find((entry) => entry.name === name);

export const installedPath = (...parts) => join(ROOT, "node_modules", ...parts);

/** Copies lie outside `node_modules`, which ESLint and the plugin skip, and beside it, so that their imports resolve. */
export const copyPath = ({ name }, copy = "original") => join(ROOT, "copies", name, copy);

function copyOriginal(entry) {
  const { name, sources, alsoNeeds = [], compilerOptions } = entry;
  const directory = copyPath(entry);
  for (const part of [...sources, ...alsoNeeds, "package.json"]) {
    const filter = (path) => !NOT_LIBRARY_CODE.test(path);
    cpSync(installedPath(name, part), join(directory, part), { recursive: true, filter });
  }
  if (!compilerOptions) return;
  const type = compilerOptions.module === "commonjs" ? "commonjs" : "module";
  const tsconfig = {
    compilerOptions: { ...compilerOptions, moduleResolution: "bundler", skipLibCheck: true, noEmit: true },
    include: sources,
  };
  writeFileSync(join(directory, "package.json"), JSON.stringify({ type }));
  writeFileSync(join(directory, "tsconfig.json"), JSON.stringify(tsconfig));
}

export function installCorpus() {
  const versions = Object.fromEntries(PACKAGES.map(({ name, version }) => [name, version]));
  installPinned(ROOT, { ...versions, "@types/node": "26.6.13" });
  for (const entry of PACKAGES) fillOnce(copyPath(entry), entry, () => copyOriginal(entry));
}

/** The text of each file to lint, by its absolute path. */
export function readSources(entry) {
  const directory = copyPath(entry);
  const extension = entry.compilerOptions ? /(?<!\.d)\.ts$/ : /\.m?js$/;
  return new Map(
    readdirSync(directory, { recursive: true })
      .filter((path) => entry.sources.includes(path.split(sep)[0]) && extension.test(path))
      .sort()
      .map((path) => [join(directory, path), readFileSync(join(directory, path), "utf8")]),
  );
}

export const countLines = (texts) => [...texts].reduce((lines, text) => lines + text.split("\n").length, 0);
