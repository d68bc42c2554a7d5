// The packed plugin, and the few installs of it that all checks share. Each is made when a check first needs it.
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { run } from "./command.js";

export const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));

const { devDependencies, peerDependencies } = JSON.parse(readFileSync(join(REPOSITORY, "package.json"), "utf8"));
const scratch = realpathSync(mkdtempSync(join(tmpdir(), "tail-recursion-set-ups-")));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

function once(make) {
  let made;
  return () => (made ??= make());
}

export const tarball = once(() => {
  const { stdout } = run(REPOSITORY, ["npm", "pack", "--silent", "--ignore-scripts", "--pack-destination", scratch]);
  return join(scratch, stdout.trim());
});

function install(dependencies, name = `eslint-${dependencies.eslint}`) {
  const directory = join(scratch, name);
  return {
    eslintVersion: dependencies.eslint,
    prepare: once(() => {
      mkdirSync(directory, { recursive: true });
      writeFileSync(join(directory, "package.json"), JSON.stringify({ private: true, dependencies }));
      const flags = ["--prefer-offline", "--no-audit", "--no-fund", "--loglevel", "warn"];
      return { directory, warnings: run(directory, ["npm", "install", ...flags, tarball()]).stderr };
    }),
  };
}

export const OLDEST_ESLINT = install({ eslint: /\d+\.\d+\.\d+/.exec(peerDependencies.eslint)[0] });

export const ESLINT_9 = install({
  eslint: "9.39.5",
  jiti: "2.7.0",
  typescript: devDependencies.typescript,
  "typescript-eslint": devDependencies["typescript-eslint"],
});

export const ESLINT_10 = install({
  "@typescript/native": devDependencies["@typescript/native"],
  eslint: devDependencies.eslint,
  jiti: "2.7.0",
  oxlint: "1.101.0",
  typescript: devDependencies.typescript,
  "typescript-eslint": devDependencies["typescript-eslint"],
  vue: "3.5.49",
  "vue-eslint-parser": "10.5.1",
  "vue-tsc": "3.4.6",
});

export const BUNDLERS = install(
  {
    "@typescript-eslint/parser": devDependencies["@typescript-eslint/parser"],
    esbuild: "0.28.2",
    eslint: devDependencies.eslint,
    rolldown: devDependencies.rolldown,
    rollup: "5.2.1",
    terser: "5.51.4",
    typescript: devDependencies.typescript,
    vite: "8.4.6",
    vitest: devDependencies.vitest,
    webpack: "5.114.6",
  },
  "bundlers",
);
