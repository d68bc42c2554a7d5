import { clearCaches } from "../rules/analysis/cache.ts";
import type { File } from "../rules/analysis/file.ts";
import { CompileError, Refusal } from "./errors.ts";
import { checkContracts, loopsIn, withEdits } from "./loops.ts";
import { checkCompileOptions, limitsOf, type CompileOptions } from "./options.ts";
import { locator, print, sourceMapOf, type Output } from "./output.ts";
import { parse, type Parse } from "./parse.ts";
import { planFor } from "./twins/plan.ts";
import { checkTags } from "./twins/tags.ts";
import { withTwins } from "./twins/program.ts";

export interface SourceMap {
  version: number;
  sources: string[];
  sourcesContent?: (string | null)[] | undefined;
  names: string[];
  mappings: string;
  /** The map as JSON. */
  toString(): string;
  /** The map as a data URL. */
  toUrl(): string;
}

export interface Compiled {
  code: string;
  /** `null` if the code is unchanged. */
  map: SourceMap | null;
}

export const TAGS = /@(tailrec|stacksafe)/;

/** It must not wait for anything: the caches of the analysis belong to one file at a time. */
function transform(file: File, parseAgain: Parse, filename: string, options: CompileOptions): Output | undefined {
  const { allTailCalls = false, everything = false } = options;
  const { text } = file.source;
  let output: Output | undefined;
  try {
    checkContracts(file);
    checkTags(file);
    const hasLoops = allTailCalls || text.includes("@tailrec");
    for (let edits; hasLoops && (edits = loopsIn(file, allTailCalls)).length > 0;) {
      output = print(file, withEdits(file, edits), output);
      clearCaches();
      file = parseAgain(output.code);
    }
    const plan = planFor(file, everything, limitsOf(options));
    return plan ? print(file, withTwins(plan), output) : output;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const [line, column] = locator(text)(output?.originOf(error.offset) ?? error.offset);
    throw new CompileError(error.message, filename, { line: line + 1, column });
  } finally {
    clearCaches();
  }
}

/** Makes the tagged functions of one file run at any depth. The result is in the language of the source. */
export async function compile(source: string, options: CompileOptions = {}): Promise<Compiled> {
  if (typeof source !== "string") throw new TypeError("tail-recursion: the source must be a string.");
  checkCompileOptions(options);
  const { filename = "input.js" } = options;
  const unchanged = { code: source, map: null };
  if (!options.everything && !options.allTailCalls && !TAGS.test(source)) return unchanged;
  const { file, parseAgain } = await parse(source, filename);
  // Like ESLint, editors and engines do not count a byte order mark as a column.
  const output = transform(file, parseAgain, filename, options);
  return output ? { code: output.code, map: sourceMapOf(output, file.source.text, filename) } : unchanged;
}
