// Makes a file of the program, which ESLint is not linting now, available to the same analyses as the one it is.
import type { TSESLint } from "@typescript-eslint/utils";
import type ts from "typescript";
import { weaklyCached } from "../../cache.ts";
import type { File } from "../../file.ts";
import { childrenOf, walk } from "../../syntax/walk.ts";
import { AST, parentOf, withWrappers, type Node } from "../../syntax/ast.ts";
import { importOf } from "../callbacks.ts";
import { routinesByEnd } from "../../syntax/offsets.ts";
import type { Routine } from "../routines.ts";
import { lastingBySettings, mayRunParameter, type CompilerNode } from "./compiler-tree.ts";
import { keepsItsPlace } from "./member-targets.ts";
import { compilerNodeOf, functionsNamed, moduleOf, servicesFor, type Module } from "./program.ts";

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

function otherFile(like: File, module: Module): File | undefined {
  const parsed = parse(module.sourceFile, like);
  if (!parsed) return undefined;
  const SourceCode = like.source.constructor as new (config: object) => File["source"];
  const source = new SourceCode({ ...parsed, text: module.sourceFile.text, parserServices: servicesFor(module) });
  const file = { ...like, source };
  linkParents(source.ast, file);
  return file;
}

const linkParents = weaklyCached((ast: Parsed["ast"], file: File): void => {
  walk(file, ast, (node) => {
    for (const child of childrenOf(file, node)) child.parent = node;
    return true;
  });
});

const filesOf = lastingBySettings((program: ts.Program) =>
  weaklyCached((sourceFile: ts.SourceFile, like: File) => otherFile(like, { program, sourceFile })),
);

export interface Located {
  readonly file: File;
  readonly routine: Routine;
}

/** Whether the name that a function is declared under always holds it. */
function isFixed(file: File, routine: Routine): boolean {
  const { member, node, variables, wrapper } = routine;
  const holder = parentOf(withWrappers(wrapper ?? node));
  const id = holder.type === AST.VariableDeclarator ? holder.id : node.type === AST.FunctionDeclaration && node.id;
  if (id) return variables.some(({ identifiers }) => (identifiers as Node[]).includes(id));
  return !member || keepsItsPlace(member, routine, file);
}

/** A function of the compiler's tree as ESLint's has it, in the same file or another. */
export function locate(like: File, { program, sourceFile }: Module, fn: CompilerNode): Located | undefined {
  const home = fn.getSourceFile();
  const file = home === sourceFile ? like : filesOf(program, like.settings)(home, like);
  const routine = file && routinesByEnd(file).get(fn.end);
  return routine && isFixed(file, routine) ? { file, routine } : undefined;
}

/** With types, the function of another file that an imported name stands for, if it may run this parameter. */
export function importedHelper(file: File, callee: Node, index: number): Located[] {
  const module = moduleOf(file);
  const isImported = module && importOf(file, callee.type === AST.MemberExpression ? callee.object : callee);
  const name = isImported && compilerNodeOf(file, callee);
  const [fn, other] = name ? functionsNamed(module.program, name, file.settings).functions : [];
  const located =
    module &&
    fn &&
    !other &&
    mayRunParameter(fn, index, file.settings) &&
    !fn.getSourceFile().fileName.includes("/node_modules/") &&
    locate(file, module, fn);
  return located ? [located] : [];
}
