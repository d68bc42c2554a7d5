// One-file programs held in memory, for linting with types and for compiling fixed code.
import { resolve } from "node:path";
import parser from "@typescript-eslint/parser";
import ts from "typescript";

const { options } = ts.convertCompilerOptionsFromJson(
  {
    strict: true,
    allowJs: true,
    noEmit: true,
    target: "esnext",
    module: "preserve",
    moduleDetection: "force",
    jsx: "preserve",
    lib: ["es2023", "esnext.disposable"],
    types: [],
    skipLibCheck: true,
  },
  ".",
);

const AMBIENT = resolve("ambient.d.ts");
const host = ts.createCompilerHost(options, true);
const parsed = new Map([
  [AMBIENT, ts.createSourceFile(AMBIENT, "declare function log<T>(value: T, ...notes: unknown[]): T;", options.target)],
]);
let latest;

export function programOf(filename, code) {
  const path = resolve(filename);
  if (latest?.path === path && latest.code === code) return latest.program;
  const getSourceFile = (name, version) => {
    if (name === path) return ts.createSourceFile(name, code, version, true);
    if (!parsed.has(name)) parsed.set(name, host.getSourceFile(name, version));
    return parsed.get(name);
  };
  latest = { path, code, program: ts.createProgram([path, AMBIENT], options, { ...host, getSourceFile }) };
  return latest.program;
}

export const typedParser = {
  meta: { name: "typed-in-memory" },
  parseForESLint: (code, settings) =>
    parser.parseForESLint(code, { ...settings, programs: [programOf(settings.filePath, code)] }),
};

export function compileErrors(filename, code) {
  const program = programOf(filename, code);
  const file = program.getSourceFile(resolve(filename));
  return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map(
    ({ code, messageText }) => `TS${code} ${ts.flattenDiagnosticMessageText(messageText, " ")}`,
  );
}

export function toJavaScript(filename, code, module = ts.ModuleKind.CommonJS) {
  const compilerOptions = { target: ts.ScriptTarget.ES2022, module, alwaysStrict: true };
  return ts.transpileModule(code, { fileName: filename, compilerOptions }).outputText;
}
