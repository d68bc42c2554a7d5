import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY } from "./installs.js";
import { CARELESS, JAVASCRIPT, TYPESCRIPT } from "./samples.js";

function incorrectCodeInRulePages() {
  const pages = join(REPOSITORY, "docs", "rules");
  return readdirSync(pages).flatMap((page) => {
    const blocks = readFileSync(join(pages, page), "utf8").matchAll(/^```([jt]s) incorrect.*\n([^]*?)^```/gm);
    return Array.from(blocks, ([, extension, code]) => [extension, code]);
  });
}

/** The declarations of a sample one by one, without its announcements and results. */
export const declarationsOf = (sample) =>
  sample
    .replace(/ \/\/ .*/g, "")
    .split(/(?<=\n)\n(?=\S)/)
    .filter((declaration) => !declaration.includes("results"));

/** Many small files by path, for the checks that compare texts and run nothing. */
export const EXAMPLES = Object.fromEntries(
  [
    ...incorrectCodeInRulePages(),
    ...[JAVASCRIPT, CARELESS].flatMap(declarationsOf).map((code) => ["js", code]),
    ...declarationsOf(TYPESCRIPT).map((code) => ["ts", code]),
  ].map(([extension, code], index) => [`src/example-${index}.${extension}`, code]),
);
