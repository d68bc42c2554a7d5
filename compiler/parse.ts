// Text in, the `File` that the linter's analysis works on out. ESLint parses, so that both see the same tree and scopes.
import { Linter } from "eslint";
import { fileOf, type AnyContext, type File } from "../rules/analysis/file.ts";
import { CompileError } from "./errors.ts";

export type Parse = (text: string) => File;

const linter = new Linter();

async function typeScriptParser(): Promise<Linter.Parser | Error> {
  try {
    return (await import("@typescript-eslint/parser")).default;
  } catch (error) {
    return error as Error;
  }
}

function attempt(text: string, name: string, languageOptions: Linter.LanguageOptions): File | Linter.LintMessage[] {
  let file: File | undefined;
  const create = (context: unknown): Record<string, never> => {
    file = fileOf(context as AnyContext);
    return {};
  };
  const config: Linter.Config = {
    files: [name],
    languageOptions,
    plugins: { compiler: { rules: { read: { create } } } },
    rules: { "compiler/read": "error" },
  };
  const messages = linter.verify(text, config, { filename: name, allowInlineConfig: false });
  return file ?? messages;
}

/** The ways to read a file, the likeliest first. One with no import or export may be a script, and so sloppy. */
function sourceTypesOf(extension: string, text: string): Linter.SourceType[] {
  if (extension.startsWith("m") || extension.includes("ts")) return ["module"];
  return extension !== "cjs" && /^\s*(import|export)\b/m.test(text) ? ["module", "commonjs"] : ["commonjs", "module"];
}

/** Reads the text, and gives a function that reads later versions of it in the same way. */
export async function parse(text: string, filename: string): Promise<{ file: File; parseAgain: Parse }> {
  const extension = /\.([cm]?[jt]sx?)$/.exec(filename)?.[1] ?? "js";
  const isTypeScript = extension.includes("ts");
  const name = `input.${extension}`;
  const failures: Linter.LintMessage[] = [];
  // TypeScript's parser also reads JavaScript that ESLint's does not, such as decorators.
  for (const needsTypeScript of isTypeScript ? [true] : [false, true]) {
    const parser = needsTypeScript ? await typeScriptParser() : undefined;
    if (parser instanceof Error) {
      if (!isTypeScript) break;
      const advice = "Install @typescript-eslint/parser and typescript, which are optional peers of this package.";
      throw new Error(`${filename}: TypeScript's parser cannot be loaded. ${advice}`, { cause: parser });
    }
    for (const sourceType of sourceTypesOf(extension, text)) {
      const options = { sourceType, ...(parser ? { parser } : { parserOptions: { ecmaFeatures: { jsx: true } } }) };
      const file = attempt(text, name, options);
      if (Array.isArray(file)) {
        failures.push(...file);
        continue;
      }
      const parseAgain: Parse = (next) => {
        const result = attempt(next, name, options);
        if (!Array.isArray(result)) return result;
        throw new Error(`${filename}: the compiler wrote a loop that does not parse. ${String(result[0]?.message)}`);
      };
      return { file, parseAgain };
    }
  }
  const { message, line, column } = { message: "It does not parse.", line: 1, column: 1, ...failures[0] };
  throw new CompileError(message, filename, { line, column: Math.max(0, column - 1) });
}
