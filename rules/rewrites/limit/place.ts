// Where the counter of a depth limit is declared.
import type { TSESTree } from "@typescript-eslint/utils";
import { textOf, type File } from "../../analysis/file.ts";
import type { Routine } from "../../analysis/recursion/routines.ts";
import { AST, closest, contains, indexFrom, isFunction, type Node } from "../../analysis/syntax/ast.ts";

type Container = TSESTree.BlockStatement | TSESTree.Program;

export interface Place {
  /** The function or the file whose statements get the declarations. */
  readonly owner: Node;
  readonly offset: number;
}

/** Comments that speak of the whole file, and have to stay on top. */
const HEADER =
  /^(#!|\/\/\/|\/\*!)|@(ts-(no)?check|flow|jsx|file|module)|copyright|licen[cs]e\b|eslint-(disable|env)\s/i;

const declarationIn = (statement: Node): Node =>
  ("declaration" in statement ? statement.declaration : undefined) ?? statement;

/** Whether a statement calls nothing, although it may mention a function. */
function runsNothing(statement: Node): boolean {
  const node = declarationIn(statement);
  if (node.type === AST.VariableDeclaration) return node.declarations.every(({ init }) => !init || isFunction(init));
  return node.type === AST.FunctionDeclaration || node.type === AST.ExportNamedDeclaration;
}

/** The first statement above `first` that may run one of the functions, which hoisting allows. */
function earlyCaller(file: File, { body }: Container, first: Node, routines: readonly Routine[]): Node | undefined {
  const statementAt = ({ range }: Node): Node => body[indexFrom(body, range[0] + 1) - 1] ?? first;
  const users = new Set(routines.map(({ node }) => statementAt(node)));
  for (const user of users) {
    const node = declarationIn(user);
    const [name] = node.type === AST.FunctionDeclaration && node.id ? file.source.getDeclaredVariables(node) : [];
    for (const { identifier } of name?.references ?? []) users.add(statementAt(identifier));
  }
  const above = body.slice(0, indexFrom(body, first.range[0]));
  const user = above.findIndex((node) => users.has(node) && declarationIn(node).type !== AST.FunctionDeclaration);
  return user < 0 ? undefined : above.slice(user).find((node) => !runsNothing(node));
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

/** The innermost body that is outside all members of a group. */
export function containerOf(file: File, members: readonly Routine[], { node: one }: Routine): Container {
  const holdsAll = (node: Node): node is TSESTree.BlockStatement =>
    node.type === AST.BlockStatement &&
    isFunction(node.parent) &&
    members.every((member) => contains(node, member.node));
  return closest(one, holdsAll) ?? file.source.ast;
}

/** As close above the checked functions as is safe. */
export function placeFor(file: File, container: Container, checked: readonly Routine[]): Place {
  const first = container.body.find((statement) => checked.some(({ node }) => contains(statement, node))) ?? container;
  const offset = startOf(file, container, earlyCaller(file, container, first, checked) ?? first);
  return { owner: container.parent ?? container, offset };
}
