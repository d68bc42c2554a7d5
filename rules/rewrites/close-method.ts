// Ways to stop subclasses from overriding a method.
import type { TSESTree } from "@typescript-eslint/utils";
import { AST, contains, keyName, memberName, type ClassNode, type Node } from "../analysis/ast.ts";
import { isNameWritten } from "../analysis/dispatch.ts";
import { findAll, type File } from "../analysis/file.ts";
import { classOf, routeTo } from "../analysis/members.ts";
import type { Recursion } from "../analysis/recursion.ts";
import { routinesIn } from "../analysis/routines.ts";
import { joinEdits, type Edit } from "./outcome.ts";
import { leadingSpace, styleOf } from "./style.ts";

/** Adds `@final` to the method's comment. It compiles whatever else uses the method. */
export function markFinal({ file, routine }: Recursion): Edit | undefined {
  const definition = routine.member?.definition;
  if (!definition) return undefined;
  const { source } = file;
  const [start] = definition.range;
  const line = source.lines[definition.loc.start.line - 1] ?? "";
  const indent = leadingSpace(line);
  const newLine = styleOf(file).lineEnd + indent;
  const doc = source.getCommentsBefore(definition).findLast((comment) => source.getText(comment).startsWith("/**"));
  if (!doc)
    return {
      range: [start, start],
      text: `/** @final */${indent.length === definition.loc.start.column ? newLine : " "}`,
    };
  const isOneLine = doc.loc.start.line === doc.loc.end.line;
  const text = source.getText(doc).slice(0, -"*/".length).trimEnd();
  const opened = isOneLine ? `/**${newLine} * ${text.slice("/**".length).trim()}` : text;
  return { range: doc.range, text: `${opened}${newLine} * @final${newLine} */` };
}

/** Whether the class could need the member to be public for its own type to check. */
function isPartOfContract(owner: ClassNode, file: File, name: string): boolean {
  const mentionsName = (node: Node): boolean =>
    (node.type === AST.Literal && node.value === name) ||
    ("key" in node && "computed" in node && node.parent !== owner.body && keyName(node.key, node.computed) === name);
  return (
    owner.superClass !== null ||
    (file.isTypeScript && owner.implements.length > 0) ||
    findAll(file, file.source.ast, mentionsName).length > 0
  );
}

/** Renames the method to `#name`, if only its own class uses it in this file. */
export function makePrivate({ file, routine }: Recursion): Edit | undefined {
  const { member } = routine;
  const owner = member && classOf(member);
  if (!member || !owner || member.definition.type !== AST.MethodDefinition || member.key.type !== AST.Identifier)
    return undefined;
  const { name, definition, key } = member;
  const namesakes = owner.body.body.filter(
    (node) => "key" in node && keyName(node.key, node.computed)?.replace("#", "") === name,
  );
  // A static `#name` is not inherited, so `this.#name` throws in a subclass.
  if (definition.static || namesakes.length > 1 || isNameWritten(file, name) || isPartOfContract(owner, file, name))
    return undefined;
  const uses = findAll(file, file.source.ast, (node): node is TSESTree.MemberExpression => memberName(node) === name);
  const isOnThis = (use: TSESTree.MemberExpression): boolean =>
    !use.computed &&
    routinesIn(file).some(
      (user) =>
        user.member?.definition.parent === owner.body &&
        !("static" in user.member.definition && user.member.definition.static) &&
        contains(user.node, use) &&
        routeTo(file, { ...user, member }, use) === "this",
    );
  if (!uses.every(isOnThis)) return undefined;
  const modifier = file.source
    .getTokens(definition)
    .find(({ value, range }) => range[0] < key.range[0] && value === definition.accessibility);
  const hash = ({ range: [start] }: Node): Edit => ({ range: [start, start], text: "#" });
  const removal: Edit[] = modifier
    ? [
        {
          range: [
            modifier.range[0],
            file.source.getTokenAfter(modifier, { includeComments: true })?.range[0] ?? modifier.range[1],
          ],
          text: "",
        },
      ]
    : [];
  return joinEdits(file, [hash(key), ...removal, ...uses.map(({ property }) => hash(property))]);
}
