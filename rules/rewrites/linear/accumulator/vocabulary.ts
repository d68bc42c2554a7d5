import { AST, dottedName, memberName, unwrap, type Node } from "../../../analysis/syntax/ast.ts";
import type { Kind } from "../../../analysis/values/kinds.ts";

/** Names for a running result, for one operand, and for a list of operands. */
export interface Vocabulary {
  readonly result: string;
  readonly operand: string;
  readonly operands: string;
}

const words = (result: string, operand: string): Vocabulary => ({ result, operand, operands: `${operand}s` });

const BY_OPERATION: Partial<Record<string, Vocabulary>> = {
  "+": words("total", "term"),
  "*": words("product", "factor"),
  "&": words("bits", "mask"),
  "|": words("bits", "mask"),
  "^": words("bits", "mask"),
  "Math.max": words("maximum", "candidate"),
  "Math.min": words("minimum", "candidate"),
};

export function vocabularyFor(leaf: Node, kind: Kind | undefined): Vocabulary {
  let node = unwrap(leaf);
  // `(n * …) % MOD` is still a product.
  if (node.type === AST.BinaryExpression && node.operator === "%") node = node.left;
  const callee = node.type === AST.CallExpression ? node.callee : undefined;
  if (kind === "string" || node.type === AST.TemplateLiteral) return words("text", "part");
  if (kind === "array" || node.type === AST.ArrayExpression || (callee && memberName(callee) === "concat"))
    return words("list", "item");
  const operation = node.type === AST.BinaryExpression ? node.operator : callee && dottedName(callee);
  return BY_OPERATION[operation ?? ""] ?? words("result", "operand");
}
