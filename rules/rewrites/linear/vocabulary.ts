// The names that a person would give to a rewrite's variables.
import { AST, dottedName, unwrap, type Node } from "../../analysis/syntax/ast.ts";
import { methodCallOf } from "../../analysis/syntax/parts.ts";
import type { Variable } from "../../analysis/syntax/scope.ts";
import type { Kind } from "../../analysis/values/kinds.ts";
import { asIdentifier, capitalised, type Wishes } from "../text/names.ts";

/** Names for a running result and for one operand, best first. */
export interface Vocabulary {
  readonly result: Wishes;
  readonly operand: string;
}

const words = (operand: string, ...result: [string, ...string[]]): Vocabulary => ({
  operand,
  result: [...result, "result", "accumulated"],
});

const BY_OPERATION: Partial<Record<string, Vocabulary>> = {
  "+": words("term", "total", "sum"),
  "*": words("factor", "product", "total"),
  "&": words("mask", "bits"),
  "|": words("mask", "bits"),
  "^": words("mask", "bits"),
  "Math.max": words("candidate", "maximum", "highest"),
  "Math.min": words("candidate", "minimum", "lowest"),
};

export function vocabularyFor(expression: Node, kind: Kind | undefined): Vocabulary {
  let node = unwrap(expression);
  // `(n * …) % MOD` is still a product.
  if (node.type === AST.BinaryExpression && node.operator === "%") node = node.left;
  if (kind === "string" || node.type === AST.TemplateLiteral) return words("part", "text");
  if (kind === "array" || node.type === AST.ArrayExpression || methodCallOf(node)?.name === "concat")
    return words("item", "list");
  const operation =
    node.type === AST.BinaryExpression ? node.operator : node.type === AST.CallExpression && dottedName(node.callee);
  return (operation ? BY_OPERATION[operation] : undefined) ?? words("value", "result", "inner");
}

/** For a parameter's value at one level, in a function where `count` of them change. */
export function currentNames({ name }: Variable, count: number): Wishes {
  const qualified = `current${capitalised(name)}`;
  if (name.startsWith("cur")) return ["current", "here", "there"];
  return count === 1 ? ["current", qualified] : [qualified];
}

export function helperNames(name: string, suffix: "From" | "With"): Wishes {
  return [asIdentifier(name) + (name.endsWith(suffix) ? "Step" : suffix)];
}
