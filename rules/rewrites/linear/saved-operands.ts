// Keeps what an expression evaluated before a recursive call in constants.
import { AST, dottedName, memberName, parentOf, unwrap, type Node } from "../../analysis/syntax/ast.ts";
import type { Draft } from "../text/draft.ts";
import type { Earlier } from "./earlier-operands.ts";
import { asIdentifier, capitalised, type Names } from "../text/names.ts";
import { annotated } from "../text/signature.ts";

function keyOf(value: Node): string | undefined {
  const parent = parentOf(value);
  return parent.type === AST.Property && parent.value === value && !parent.computed
    ? dottedName(parent.key)
    : undefined;
}

function nameFor({ node, as }: Earlier): [string, ...string[]] {
  const value = unwrap(node);
  const own = keyOf(node) ?? (value.type === AST.MemberExpression && !value.computed ? memberName(value) : undefined);
  const isElement = value.type === AST.MemberExpression && value.computed;
  const general = {
    copy: "fields",
    key: "key",
    list: "items",
    method: "method",
    text: "text",
    value: isElement ? "item" : "operand",
  }[as];
  if (value.type === AST.Identifier && as === "value") return [`current${capitalised(value.name)}`];
  return own === undefined ? [general, `first${capitalised(general)}`] : [asIdentifier(own), general];
}

/** The code that does the operand's share of the work. */
export function savedCode(draft: Draft, { node, as }: Earlier): string {
  const code = draft.operand(node);
  // Spread into a call, a tuple has to stay one.
  const isArgument = node.parent?.parent?.type !== AST.ArrayExpression;
  if (as === "list") return `[...${code}]${draft.file.isTypeScript && isArgument ? " as const" : ""}`;
  if (as === "copy") return `{ ...${code} }`;
  if (as === "text") return `\`\${${code}}\``;
  // Only an object literal converts a key exactly as an object literal does.
  if (as === "key") return `Reflect.ownKeys({ [${code}]: null })[0]`;
  const bindsNow = as === "method" && draft.file.isTypeScript && node.type === AST.MemberExpression;
  return bindsNow ? `${code}.bind(${draft.text(node.object)})` : code;
}

/** Declares a constant for each operand, and has the expression use it. */
export function saveOperands(draft: Draft, names: Names, operands: readonly Earlier[]): string[] {
  return operands.map((operand) => {
    const { node, as } = operand;
    const name = names.take(...nameFor(operand));
    const line = draft.statement(`const ${annotated(name, operand.type)} = ${savedCode(draft, operand)}`);
    if (as === "method" && !draft.file.isTypeScript && node.type === AST.MemberExpression) {
      const open = draft.file.source.getTokenAfter(node, ({ value }) => value === "(");
      if (open) draft.replace(open, `(${draft.operand(node.object)}, `);
      draft.replace(node, `${name}.call`);
    } else if (keyOf(node) === name && name !== "__proto__") draft.replace(parentOf(node), name);
    else if (node.type === AST.Identifier) draft.rename(node, name);
    else draft.replaceOperand(node, name);
    return line;
  });
}
