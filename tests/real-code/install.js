import { execSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const CACHE = fileURLToPath(new URL("../../.cache", import.meta.url));

/** Fills a directory anew, unless an earlier run finished filling it from the same recipe. */
export function fillOnce(directory, recipe, fill) {
  const stamp = join(directory, ".recipe.json");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === JSON.stringify(recipe)) return;
  rmSync(directory, { recursive: true, force: true });
  mkdirSync(directory, { recursive: true });
  fill();
  writeFileSync(stamp, JSON.stringify(recipe));
}

export function installPinned(directory, dependencies, flags = "") {
  fillOnce(directory, dependencies, () => {
    console.error(`Installing ${Object.keys(dependencies).join(", ")}`);
    writeFileSync(join(directory, "package.json"), JSON.stringify({ private: true, dependencies }));
    execSync(`npm install --ignore-scripts --no-audit --no-fund --loglevel error ${flags}`, {
      cwd: directory,
      stdio: ["ignore", "ignore", "inherit"],
    });
  });
}
