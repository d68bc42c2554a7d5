// The questions that span files: what a module imports, and which declaration a callee stands for.
import type ts from "typescript";
import type { Node } from "../../syntax/ast.ts";
import { cached, weaklyCached } from "../../cache.ts";
import { servicesOf } from "../../typescript/checker.ts";
import type { File } from "../../file.ts";
import type { Settings } from "../../settings.ts";
import {
  compilerNodeAt,
  functionOf,
  innerOf,
  isImportOrExport,
  isMethod,
  lastNameOf,
  offsetOf,
  type CompilerNode,
} from "./compiler-tree.ts";
import { componentFinder } from "./components.ts";

/** A file as its program has it. */
export interface Module {
  readonly program: ts.Program;
  readonly sourceFile: ts.SourceFile;
}

/** There is none without types, or where offsets would not match, as for the script of a Vue component. */
export const moduleOf = cached((file: File): Module | undefined => {
  const services = servicesOf(file);
  const sourceFile = services?.esTreeNodeToTSNodeMap.get(file.source.ast);
  return services && sourceFile?.text === file.source.text ? { program: services.program, sourceFile } : undefined;
});

export const compilerNodeOf = (file: File, node: Node): CompilerNode | undefined =>
  servicesOf(file)?.esTreeNodeToTSNodeMap.get(node);

/** Parser services for a tree that was parsed without a project, from the text of one of the program's files. */
export function servicesFor({ program, sourceFile }: Module): object {
  const get = (node: Node): ts.Node => (node.parent ? compilerNodeAt(sourceFile, node.range) : sourceFile);
  return {
    program,
    esTreeNodeToTSNodeMap: { get },
    getSymbolAtLocation: (node: Node) => program.getTypeChecker().getSymbolAtLocation(get(node)),
    getTypeAtLocation: (node: Node) => program.getTypeChecker().getTypeAtLocation(get(node)),
  };
}

function importsOf(program: ts.Program, { statements }: ts.SourceFile): ts.SourceFile[] {
  const imports: ts.SourceFile[] = [];
  for (const { moduleSpecifier } of statements as readonly CompilerNode[]) {
    const symbol = moduleSpecifier && program.getTypeChecker().getSymbolAtLocation(moduleSpecifier);
    const imported = symbol?.valueDeclaration?.getSourceFile();
    if (imported && !imported.isDeclarationFile && !imported.fileName.includes("/node_modules/")) {
      imports.push(imported);
    }
  }
  return imports;
}

const importCyclesIn = weaklyCached((program: ts.Program) =>
  componentFinder<ts.SourceFile>((sourceFile) => importsOf(program, sourceFile)),
);

/** The files that import each other with this one. Imports of types count, since they are enough to call a method. */
export function importCycleOf({ program, sourceFile }: Module): readonly ts.SourceFile[] {
  return importCyclesIn(program)(sourceFile);
}

/** Follows imports and re-exports. */
function original(checker: ts.TypeChecker, symbol: ts.Symbol | undefined): ts.Symbol | undefined {
  return !symbol?.valueDeclaration && symbol?.declarations?.some(isImportOrExport)
    ? checker.getAliasedSymbol(symbol)
    : symbol;
}

/** The one declaration of a symbol that has code. A method of a union has none: the receiver may be of the other type. */
function implementationOf(symbol: ts.Symbol | undefined, settings: Settings): CompilerNode | undefined {
  const declarations = symbol?.declarations ?? [];
  const [found, rival] = declarations.filter((declaration) => functionOf(declaration, settings));
  const isOfUnion = found && isMethod(found) && declarations.some(({ parent }) => parent !== found.parent);
  return rival || isOfUnion ? undefined : found;
}

function memberOf(checker: ts.TypeChecker, holder: ts.Symbol | undefined, name: string): ts.Symbol | undefined {
  const declaration: CompilerNode | undefined = holder?.valueDeclaration;
  if (!holder || !declaration) return undefined;
  if (declaration === declaration.getSourceFile()) return checker.tryGetMemberInModuleExports(name, holder);
  const { properties } = innerOf(declaration.initializer ?? declaration);
  const key = properties?.find((property) => lastNameOf(property) === name)?.name;
  return key ? checker.getSymbolAtLocation(key) : (holder.exports as Map<string, ts.Symbol> | undefined)?.get(name);
}

/** What a chain of names stands for. It goes through modules, namespaces, classes and literals, and infers no type. */
function symbolByName(checker: ts.TypeChecker, callee: CompilerNode): ts.Symbol | undefined {
  const path: string[] = [];
  for (; callee.expression && callee.name; callee = innerOf(callee.expression)) path.push(lastNameOf(callee));
  let symbol = callee.text === undefined ? undefined : original(checker, checker.getSymbolAtLocation(callee));
  for (const name of path.reverse()) symbol = original(checker, memberOf(checker, symbol, name));
  return symbol;
}

/** The declaration of the function that a callee's names lead to. */
export function namedDeclaration(
  program: ts.Program,
  callee: CompilerNode,
  settings: Settings,
): CompilerNode | undefined {
  return implementationOf(symbolByName(program.getTypeChecker(), callee), settings);
}

/**
 * The method that the receiver's type gives a property. This infers types, and is the costly question. An object
 * literal's type is its shape, so only a class tells that another receiver runs this very code.
 */
export function typedMethod(program: ts.Program, property: ts.Node, settings: Settings): CompilerNode | undefined {
  const declaration = implementationOf(program.getTypeChecker().getSymbolAtLocation(property), settings);
  return declaration && isMethod(declaration) ? declaration : undefined;
}

/** Where this file declares the method that the receiver's type gives a property. */
export function methodOffset(file: File, property: Node): number | undefined {
  const module = moduleOf(file);
  const name = module && compilerNodeOf(file, property);
  const method = name && typedMethod(module.program, name, file.settings);
  return method && method.getSourceFile() === module.sourceFile ? offsetOf(method) : undefined;
}
