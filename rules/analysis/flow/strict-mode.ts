// Whether a function runs in strict mode. ESLint takes most files for modules, also those that run as CommonJS.
import { AST, closest, isClass, isFunction, type FunctionNode, type Node } from "../syntax/ast.ts";
import { perFile, type File } from "../file.ts";
import { scopeOf } from "../syntax/scope.ts";

function isModuleSyntax(statement: Node): boolean {
  if (statement.type === AST.ImportDeclaration) return statement.importKind !== "type";
  if (statement.type === AST.ExportNamedDeclaration) return statement.exportKind !== "type";
  return statement.type === AST.ExportAllDeclaration || statement.type === AST.ExportDefaultDeclaration;
}

export const isCommonJs = perFile(({ source }): boolean => {
  const { ast, parserServices, scopeManager } = source;
  if (parserServices?.esTreeNodeToTSNodeMap?.get(ast).fileName.endsWith(".cts")) return true;
  if (ast.body.some(({ type }) => type === AST.TSExportAssignment)) return true;
  const globals = scopeManager?.scopes[0];
  const uses = [...(globals?.through ?? []), ...(globals?.variables.flatMap(({ references }) => references) ?? [])];
  return !ast.body.some(isModuleSyntax) && uses.some(({ identifier }) => /^(exports|module)$/.test(identifier.name));
});

function makesStrict(node: Node): boolean {
  const block = isFunction(node) ? node.body : node.type === AST.Program ? node : undefined;
  if (block?.type !== AST.BlockStatement && block?.type !== AST.Program) return isClass(node);
  return block.body.some((statement) => "directive" in statement && statement.directive === "use strict");
}

export function isStrict(file: File, fn: FunctionNode): boolean {
  return isCommonJs(file) ? makesStrict(fn) || closest(fn, makesStrict) !== undefined : scopeOf(file, fn).isStrict;
}
