// Makes a file of the program, which ESLint is not linting now, available to the same analyses as the one it is.
import type { TSESLint } from "@typescript-eslint/utils";
import type ts from "typescript";
import { weaklyCached } from "../../cache.ts";
import type { File } from "../../file.ts";
import { childrenOf } from "../../syntax/walk.ts";
import { servicesFor, type Module } from "./program.ts";

type Parsed = Pick<TSESLint.SourceCode.SourceCodeConfig, "ast" | "scopeManager" | "visitorKeys">;

/** The compiler keeps a source file for as long as its text stays, so this is never stale. */
const parse = weaklyCached(({ text, fileName }: ts.SourceFile, { languageOptions }: File): Parsed | undefined => {
  const { parser, parserOptions } = languageOptions;
  if (!parser || !("parseForESLint" in parser)) return undefined;
  try {
    const { ast, scopeManager, visitorKeys } = parser.parseForESLint(text, {
      ...parserOptions,
      // With `project: false` the parser may count this as the file's one typed parse, and isolate the real one.
      ...{ project: null, projectService: false, programs: null },
      ...{ comment: true, loc: true, range: true, tokens: true },
      filePath: fileName,
      sourceType: "module",
    }) as Parsed;
    return { ast, scopeManager, visitorKeys };
  } catch {
    // A syntax error is reported when that file is linted.
    return undefined;
  }
});

export function otherFile(like: File, module: Module): File | undefined {
  const parsed = parse(module.sourceFile, like);
  if (!parsed) return undefined;
  const SourceCode = like.source.constructor as new (config: object) => File["source"];
  const source = new SourceCode({ ...parsed, text: module.sourceFile.text, parserServices: servicesFor(module) });
  const file = { ...like, source, facts: [] };
  linkParents(source.ast, file);
  return file;
}

const linkParents = weaklyCached((ast: Parsed["ast"], file: File): void => {
  const pending: Parameters<typeof childrenOf>[1][] = [ast];
  for (let node = pending.pop(); node; node = pending.pop()) {
    for (const child of childrenOf(file, node)) {
      child.parent = node;
      pending.push(child);
    }
  }
});
