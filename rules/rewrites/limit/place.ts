// Where the counter of a depth limit is declared.
import type { TSESTree } from "@typescript-eslint/utils";
import { textOf, type File } from "../../analysis/file.ts";
import type { Routine } from "../../analysis/recursion/routines.ts";
import { AST, closest, contains, isFunction, type Node } from "../../analysis/syntax/ast.ts";

type Container = TSESTree.BlockStatement | TSESTree.Program;

export interface Place {
  /** The function or the file whose statements get the declarations. */
  readonly owner: Node;
  readonly offset: number;
}

/** Comments that speak of the whole file, and have to stay on top. */
const HEADER = /^(#!|\/\/\/|\/\*!)|@(ts-(no)?check|flow|jsx|licen[cs]e|file|module)|copyright|eslint-(disable|env)\s/i;

const declarationIn = (statement: Node): Node =>
  ("declaration" in statement ? statement.declaration : undefined) ?? statement;

function runsNothing(file: File, statement: Node): boolean {
  const node = declarationIn(statement);
  switch (node.type) {
    case AST.ExportAllDeclaration:
    case AST.ExportNamedDeclaration:
    case AST.FunctionDeclaration:
    case AST.ImportDeclaration:
    case AST.TSDeclareFunction:
    case AST.TSInterfaceDeclaration:
    case AST.TSTypeAliasDeclaration:
      return true;
    case AST.VariableDeclaration:
      return node.declarations.every(
        ({ init }) =>
          !init || init.type === AST.Literal || isFunction(init) || textOf(file, init).startsWith("require("),
      );
    default:
      return node.type === AST.ExpressionStatement && typeof node.directive === "string";
  }
}

/** Whether hoisting may let code above `first` reach the function, or a `return` above it skip the declarations. */
function mayRunEarly(file: File, { body }: Container, first: Node, { node, variables }: Routine): boolean {
  const statementAt = (inner: Node): Node => body.find((statement) => contains(statement, inner)) ?? inner;
  const isHoisted = (statement: Node): boolean => declarationIn(statement).type === AST.FunctionDeclaration;
  const own = statementAt(node);
  if (!isHoisted(own)) return false;
  const names = [...variables, ...file.source.getDeclaredVariables(declarationIn(own)).slice(0, 1)];
  return names
    .flatMap(({ references }) => references.map(({ identifier }) => statementAt(identifier)))
    .some((user) => user !== own && (user.range[0] < first.range[0] || isHoisted(user)));
}

/** The start of a statement, with its overloads and the comments that belong to it. */
function startOf(file: File, { body }: Container, statement: Node): number {
  const above = body.filter(({ range }) => range[0] < statement.range[0]);
  const first =
    above[above.findLastIndex((node) => declarationIn(node).type !== AST.TSDeclareFunction) + 1] ?? statement;
  const decorators = (declarationIn(first) as Partial<TSESTree.ClassDeclaration>).decorators ?? [];
  const head = decorators.find(({ range }) => range[0] < first.range[0]) ?? first;
  let start: Node | TSESTree.Comment = head;
  for (const comment of file.source.getCommentsBefore(head).toReversed()) {
    const endsLine = file.source.getTokenBefore(comment)?.loc.end.line === comment.loc.start.line;
    const isApart =
      comment.loc.end.line < start.loc.start.line - 1 && (start !== head || !comment.value.includes("@param"));
    if (endsLine || isApart || HEADER.test(textOf(file, comment))) break;
    start = comment;
  }
  return start.range[0];
}

/** Outside all `members` of the group, and as close above the `checked` ones as is safe. */
export function placeFor(file: File, members: readonly Routine[], checked: readonly [Routine, ...Routine[]]): Place {
  const holdsAll = (node: Node): node is TSESTree.BlockStatement =>
    node.type === AST.BlockStatement &&
    isFunction(node.parent) &&
    members.every((member) => contains(node, member.node));
  const container: Container = closest(checked[0].node, holdsAll) ?? file.source.ast;
  const first = container.body.find((statement) => checked.some(({ node }) => contains(statement, node))) ?? container;
  const running = container.body.find((node) => node.range[0] < first.range[0] && !runsNothing(file, node));
  const isEarly = running && checked.some((routine) => mayRunEarly(file, container, first, routine));
  return { owner: container.parent ?? container, offset: startOf(file, container, isEarly ? running : first) };
}
