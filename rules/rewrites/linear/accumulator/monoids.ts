// Which pending operations can be regrouped without changing the result.
import type { File } from "../../../analysis/file.ts";
import { cleanupAround } from "../../../analysis/flow/position.ts";
import { AST, contains, isTypeWrapper, memberName, numericValue, type Node } from "../../../analysis/syntax/ast.ts";
import { builtInName, isLength, isPrimitive, kindOf, type Kind } from "../../../analysis/values/kinds.ts";
import { exactKind } from "../../../analysis/values/missing.ts";
import { operationsAround } from "../../../analysis/values/steps.ts";

/** One pending operation, with its operands on either side of the recursive result. */
export interface Layer {
  /** A binary operator, `Math.min`, `Math.max`, "template" or "list". */
  readonly operator: string;
  readonly node: Node;
  readonly before: readonly Node[];
  readonly after: readonly Node[];
}

export type Monoid =
  | { readonly kind: "array" | "string" }
  | { readonly kind: "bigint" | "number"; readonly operator: string; readonly identity: string };

const hasNoHoles = (node: Node): boolean => node.type === AST.ArrayExpression && !node.elements.includes(null);

function layerOf(file: File, node: Node, inner: Node): Layer | undefined {
  const around = (operator: string, operands: readonly Node[]): Layer => ({
    operator,
    node,
    before: operands.filter(({ range }) => range[1] <= inner.range[0]),
    after: operands.filter(({ range }) => range[0] >= inner.range[1]),
  });
  const elementsOf = (list: Node): Node[] =>
    list.type === AST.ArrayExpression ? list.elements.filter((item) => item !== null) : [];
  if (node.type === AST.BinaryExpression) return around(node.operator, [node.left, node.right]);
  if (node.type === AST.TemplateLiteral) return around("template", node.expressions);
  if (node.type === AST.ArrayExpression)
    return inner.type === AST.SpreadElement && hasNoHoles(node) ? around("list", elementsOf(node)) : undefined;
  if (node.type !== AST.CallExpression || inner.type === AST.SpreadElement) return undefined;
  const name = builtInName(file, node.callee);
  if (name === "Math.min" || name === "Math.max") return around(name, node.arguments);
  if (node.callee.type !== AST.MemberExpression || memberName(node.callee) !== "concat") return undefined;
  const { object } = node.callee;
  const lists = [object, ...node.arguments].filter((list) => !contains(inner, list));
  // `concat` appends a primitive as it is, and the elements of a literal.
  const isPlain = lists.every((list) => hasNoHoles(list) || (list !== object && isPrimitive(file, list)));
  return isPlain
    ? around(
        "list",
        lists.flatMap((list) => (hasNoHoles(list) ? elementsOf(list) : [list])),
      )
    : undefined;
}

/** Innermost first. */
export function layersOf(file: File, hole: Node, leaf: Node): Layer[] | undefined {
  const layers = operationsAround(hole, leaf).map(({ node, inner }) =>
    isTypeWrapper(node) ? undefined : layerOf(file, node, inner),
  );
  return layers.every((layer) => layer !== undefined) ? layers : undefined;
}

function arms(root: Node): Node[] {
  const nodes = [root];
  for (const node of nodes) if (node.type === AST.ConditionalExpression) nodes.push(node.consequent, node.alternate);
  return nodes.filter(({ type }) => type !== AST.ConditionalExpression);
}

/** Sums of these stay far below 2⁵³, where adding starts to round. */
function isSmallInteger(file: File, root: Node): boolean {
  return arms(root).every((node) => {
    const value = numericValue(node);
    if (value === undefined) return isLength(file, node);
    return typeof value === "number" && Object.is(value, value | 0);
  });
}

function isInt32(file: File, root: Node): boolean {
  return arms(root).every((node) =>
    node.type === AST.BinaryExpression
      ? /^([&|^]|<<|>>)$/.test(node.operator)
      : numericValue(node) !== undefined && isSmallInteger(file, node),
  );
}

const IDENTITIES: Partial<Record<string, string>> = {
  "+": "0",
  "*": "1",
  "&": "-1",
  "|": "0",
  "^": "0",
  "Math.max": "-Infinity",
  "Math.min": "Infinity",
};

/** How far a regrouping of `number` arithmetic may go: not at all, to other rounding, or also to taking operands for numbers. */
export type Tolerance = "exact" | "numbers" | "rounding";

function fitsNumbers(
  file: File,
  operator: string,
  operands: readonly Node[],
  bases: readonly Node[],
  tolerance: Tolerance,
): boolean {
  const areNumbers = operands.every((operand) => kindOf(file, operand) === "number");
  if (operator === "*" || operator === "+") {
    if (operator === "+" && [...operands, ...bases].every((node) => isSmallInteger(file, node))) return true;
    const areUnknown = operands.every((operand) => (kindOf(file, operand) ?? "number") === "number");
    // `*` makes a number of any operand, but `+` may join strings.
    return tolerance !== "exact" && (areNumbers || (areUnknown && (operator === "*" || tolerance === "numbers")));
  }
  // The seed would cut a base value to 32 bits, even where no step is taken.
  return areNumbers && (operator.startsWith("Math") || bases.every((base) => isInt32(file, base)));
}

export function monoidOf(
  file: File,
  layers: readonly Layer[],
  bases: readonly Node[],
  tolerance: Tolerance,
): Monoid | undefined {
  const kinds = new Set<Kind | undefined>(bases.map((base) => exactKind(file, base)));
  const [kind] = kinds;
  const operator = layers[0]?.operator ?? "";
  const operands = layers.flatMap(({ before, after }) => [...before, ...after]);
  if (kinds.size !== 1) return undefined;
  if (kind === "string") {
    const isText = ({ operator, before, after }: Layer): boolean =>
      (operator === "template" ? after : operator === "+" ? [...before, ...after] : undefined)?.every((piece) =>
        isPrimitive(file, piece),
      ) ?? false;
    return layers.every(isText) ? { kind } : undefined;
  }
  if (layers.some((layer) => layer.operator !== operator)) return undefined;
  if (kind === "array") {
    // Only a literal is sure to be a new array, which the original handed out as it was.
    const isPlain =
      operator === "list" && bases.every(hasNoHoles) && operands.every(({ type }) => type !== AST.SpreadElement);
    // A `finally` could discard a result whose list is already reversed.
    return isPlain && !bases.some((base) => cleanupAround(file, base)) ? { kind } : undefined;
  }
  const identity = IDENTITIES[operator];
  if (identity === undefined || operands.some(({ type }) => type === AST.SpreadElement)) return undefined;
  if (kind === "number")
    return fitsNumbers(file, operator, operands, bases, tolerance) ? { kind, operator, identity } : undefined;
  const isBigInt = kind === "bigint" && operands.every((operand) => exactKind(file, operand) === kind);
  return isBigInt ? { kind, operator, identity: `${identity}n` } : undefined;
}
