// The plugin as a user gets it: packed or cloned, installed elsewhere, and run by the real ESLint.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, describe, expect, it } from "vitest";

const root = mkdtempSync(join(tmpdir(), "tail-recursion-"));
const checkout = join(root, "checkout");
const { devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe" });

const FACTORIAL = "export function fact(n) {\n  return n <= 1 ? 1 : n * fact(n - 1);\n}\n";
const CONFIG = `import tailRecursion from "eslint-plugin-tail-recursion";
export default [tailRecursion.configs.recommended];`;
const PRINT_ALL = `import { fact } from "./fact.js"; console.log(Array.from({ length: 172 }, (_, n) => fact(n)).join());`;

beforeAll(() => {
  const sources = [
    "package.json",
    "package-lock.json",
    ".npmrc",
    "tsconfig.json",
    "rolldown.config.js",
    "index.ts",
    "rules",
    "compiler",
    "docs",
  ];
  for (const path of sources) cpSync(path, join(checkout, path), { recursive: true });
  run(checkout, "git", "init");
  run(checkout, "git", "add", ".");
  run(checkout, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Sources");
});
afterAll(() => rmSync(root, { recursive: true }));

describe.each([
  [
    "a tarball",
    () => join(root, run(".", "npm", "pack", "--silent", "--ignore-scripts", "--pack-destination", root).trim()),
  ],
  ["a git URL", () => `git+file://${checkout}`],
])("installed from %s", (name, source) => {
  const project = join(root, name.replaceAll(" ", "-"));
  const eslint = (...args) => spawnSync("npx", ["eslint", ...args], { cwd: project, encoding: "utf8" });

  beforeAll(() => {
    mkdirSync(project);
    const files = { "package.json": '{ "type": "module" }', "eslint.config.js": CONFIG, "fact.js": FACTORIAL };
    for (const [path, text] of Object.entries(files)) writeFileSync(join(project, path), text);
    run(project, "npm", "install", "--prefer-offline", "--no-audit", `eslint@${devDependencies.eslint}`, source());
  }, 600_000);

  it("reports a factorial and fixes it without changing a result", () => {
    const factorials = () => run(project, "node", "--input-type=module", "-e", PRINT_ALL);
    const before = factorials();
    const report = eslint("--format", "json-with-metadata", "fact.js");
    const { results, metadata } = JSON.parse(report.stdout);
    expect([report.status, results[0].messages[0].message]).toEqual([
      1,
      "`fact` is not in tail position: `n * …` still runs after it returns.",
    ]);
    expect(existsSync(fileURLToPath(metadata.rulesMeta["tail-recursion/no-non-tail-recursion"].docs.url))).toBe(true);

    expect(eslint("--fix", "fact.js").status).toBe(0);
    expect(readFileSync(join(project, "fact.js"), "utf8")).toContain("factFrom(i + 1, i * product)");
    expect(factorials()).toBe(before);
  });

  it("compiles a tagged function to run at any depth", () => {
    const script = `import { compile } from "eslint-plugin-tail-recursion/compiler";
      console.log(eval((await compile("/** @stacksafe */ const f = (n) => n && 1 + f(n - 1); f(1e5)")).code));`;
    expect(run(project, "node", "--input-type=module", "-e", script).trim()).toBe("100000");
  });

  it("loads nothing of the compiler", () => {
    const bundle = readFileSync(join(project, "node_modules/eslint-plugin-tail-recursion/dist/plugin.js"), "utf8");
    expect(bundle).not.toMatch(/"(unplugin|magic-string|picomatch)"|compiler(-runtime)?\.js|tail-recursion\.runtime/);
  });

  it("does not load TypeScript", () => {
    const script = `require("eslint-plugin-tail-recursion").configs.recommended.rules;
      console.log(Object.keys(require.cache).filter((path) => /node_modules.(typescript|ts-api-utils)\\W/.test(path)));`;
    expect(run(project, "node", "--input-type=commonjs", "-e", script).trim()).toBe("[]");
  });
});
