// The questions that span files: what a module imports, and which declaration a callee stands for.
import type ts from "typescript";
import type { Node } from "../../syntax/ast.ts";
import { cached, weaklyCached } from "../../cache.ts";
import { servicesOf } from "../../typescript/checker.ts";
import type { File } from "../../file.ts";
import type { Settings } from "../../settings.ts";
import {
  compilerNodeAt,
  importedPaths,
  innerOf,
  isFunction,
  isListed,
  isMethod,
  lastNameOf,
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
  // ESLint turns a leading `#!` into `//` before it parses.
  const isSame = sourceFile?.text.slice("#!".length) === file.source.text.slice("#!".length);
  return services && sourceFile && isSame ? { program: services.program, sourceFile } : undefined;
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

function importsOf(program: ts.Program, sourceFile: ts.SourceFile): ts.SourceFile[] {
  const imports: ts.SourceFile[] = [];
  for (const path of importedPaths(sourceFile)) {
    const symbol = program.getTypeChecker().getSymbolAtLocation(path);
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

/** `SymbolFlags.Alias` and `NodeFlags.Let`, spelt out because importing `typescript` takes most of a second. */
const ALIAS = 0x200000;
const LET = 1;
const MAX_VALUES = 200;

/** A symbol or an expression, and the properties to take from it. No name stands for any. */
interface Lookup {
  readonly of: CompilerNode | ts.Symbol | undefined;
  readonly path: readonly (string | undefined)[];
}

function fromSymbol(checker: ts.TypeChecker, alias: ts.Symbol, path: Lookup["path"]): Lookup[] {
  const symbol = alias.flags & ALIAS ? checker.getAliasedSymbol(alias) : alias;
  const declarations: CompilerNode[] = symbol.declarations ?? [];
  const declaration: CompilerNode | undefined = declarations.find(isFunction) ?? symbol.valueDeclaration;
  const [name, ...rest] = path;
  if (!declaration) return [];
  const isModule = declaration === declaration.getSourceFile();
  const exported = symbol.exports as Map<string, ts.Symbol> | undefined;
  const own = name === undefined ? undefined : exported?.get(name);
  const member =
    own ?? (isModule && name !== undefined ? checker.tryGetMemberInModuleExports(name, symbol) : undefined);
  if (member) return [{ of: member, path: rest }];
  if (isModule) return [{ of: exported?.get("export="), path }];
  // In JavaScript, the declaration of `exports.f = …` is its left side.
  const assigned = declaration.parent.left === declaration ? declaration.parent.right : declaration.right;
  const value = assigned ?? declaration.initializer;
  if (value && declaration.parent.flags & LET && !isFunction(innerOf(value))) return [];
  // A parameter and a part of a pattern have only a default.
  if (declaration.parent.parameters?.includes(declaration) || declaration.parent.elements) return [];
  return [{ of: value ?? declaration, path }];
}

function fromNode(checker: ts.TypeChecker, node: CompilerNode, path: Lookup["path"], settings: Settings): Lookup[] {
  const [name, ...rest] = path;
  const { argumentExpression: key, expression, properties = node.elements } = node;
  if (node.parent.properties && !isFunction(node)) {
    return [{ of: node.initializer ?? checker.getShorthandAssignmentValueSymbol(node), path }];
  }
  if (properties) {
    const picked =
      path.length === 0 ? [] : properties.filter((part) => name === undefined || lastNameOf(part) === name);
    return picked.map((part) => ({ of: part, path: rest }));
  }
  if (node.members)
    return path.length === 0 ? [{ of: node.members.find((part) => isFunction(part) && !part.name), path }] : [];
  if (expression && node.arguments) {
    if (lastNameOf(expression) === "require") return [{ of: node.arguments[0], path }];
    const isKept = isListed(settings.wrappers, expression) || lastNameOf(expression) === "freeze";
    if (lastNameOf(expression) === "bind") return [{ of: expression.expression, path }];
    const value = node.arguments.map(innerOf).find((part) => isFunction(part) || (part.arguments ?? part.properties));
    return isKept ? [{ of: value, path }] : [];
  }
  // A key such as `Kind.List` or `"list"` picks one function, and need not pick the one that leads back.
  if (key) return /^[A-Z"'\d]/.test(key.getText()) ? [] : [{ of: expression, path: [undefined, ...path] }];
  if (expression) return [{ of: expression, path: [lastNameOf(node), ...path] }];
  return node.text === undefined ? [] : [{ of: checker.getSymbolAtLocation(node), path }];
}

export interface Named {
  readonly functions: readonly CompilerNode[];
  /** Whether only the callee's own file and declaration files were read, so that an edit elsewhere changes nothing. */
  readonly isLocal: boolean;
}

/** The functions that a callee's names lead to, through modules, classes, aliases and tables. It infers no type. */
export function functionsNamed(program: ts.Program, callee: CompilerNode, settings: Settings): Named {
  const checker = program.getTypeChecker();
  const home = callee.getSourceFile();
  const functions: CompilerNode[] = [];
  const lookups: Lookup[] = [{ of: callee, path: [] }];
  let isLocal = true;
  for (const { of, path } of lookups) {
    if (!of || lookups.length > 4 * MAX_VALUES) continue;
    if (!("kind" in of)) {
      const owner = of.valueDeclaration?.getSourceFile();
      isLocal &&= !(of.flags & ALIAS) && (owner === home || owner?.isDeclarationFile === true);
      lookups.push(...fromSymbol(checker, of, path));
      continue;
    }
    const node = innerOf(of);
    if (isFunction(node)) functions.push(...(path.length === 0 ? [node] : []));
    else if (node !== node.getSourceFile()) {
      const next = fromNode(checker, node, path, settings);
      // Another file may come to declare a name that is unknown today.
      isLocal &&= node.text === undefined || next[0]?.of !== undefined;
      lookups.push(...next.slice(0, MAX_VALUES));
    }
  }
  return { functions, isLocal };
}

/**
 * The method that the receiver's type gives a property. This infers types, and is the costly question. An object
 * literal's type is its shape, so only a class tells that another receiver runs this very code.
 */
export function typedMethod(program: ts.Program, property: ts.Node): CompilerNode | undefined {
  const declarations = program.getTypeChecker().getSymbolAtLocation(property)?.declarations ?? [];
  const [found, rival] = declarations.filter(isFunction);
  // A method of a union has no one implementation: the receiver may be of the other type.
  return found && !rival && isMethod(found) && declarations.every(({ parent }) => parent === found.parent)
    ? found
    : undefined;
}

/** Where, in this file, the method ends that the receiver's type gives a property. */
export function methodEnd(file: File, property: Node): number | undefined {
  const module = moduleOf(file);
  const name = module && compilerNodeOf(file, property);
  const method = name && typedMethod(module.program, name);
  return method && method.getSourceFile() === module.sourceFile ? method.end : undefined;
}
