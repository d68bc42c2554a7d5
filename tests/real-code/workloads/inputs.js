// Input that several workloads share.
import { readdirSync, readFileSync } from "node:fs";
import { installedPath } from "../corpus.js";

export const readInstalled = (path) => readFileSync(installedPath(path), "utf8");

/** Every `step`th JavaScript file of an installed directory, as pairs of path and text. */
export function sampleOf(directory, step) {
  return readdirSync(installedPath(directory))
    .filter((name) => name.endsWith(".js"))
    .sort()
    .filter((_, index) => index % step === 0)
    .map((name) => [`${directory}/${name}`, readInstalled(`${directory}/${name}`)]);
}

/** Real, irregular, nested data. */
export const manifests = () =>
  ["eslint", "prettier", "ramda", "rxjs", "terser", "zod"].map((name) =>
    JSON.parse(readInstalled(`${name}/package.json`)),
  );

export const NESTED_LIST = [1, [2, [3, [4, [5, []], 6]], [[7]], 8], [], [[[9, "ten"]]]];
