// Which pending operations can be regrouped without changing the result.
import type { File } from "../file.ts";
import { cleanupAround } from "../flow/position.ts";
import { AST, contains, isTypeWrapper, memberName, numericValue, type Node } from "../syntax/ast.ts";
import { builtInName, isLength, isList, isPrimitive, kindOf } from "./kinds.ts";
import { exactKind, mayBeMissing } from "./missing.ts";
import { operationsAround } from "./steps.ts";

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

const isDenseArray = (node: Node): boolean => node.type === AST.ArrayExpression && !node.elements.includes(null);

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
    return inner.type === AST.SpreadElement && isDenseArray(node) ? around("list", elementsOf(node)) : undefined;
  if (node.type !== AST.CallExpression || inner.type === AST.SpreadElement) return undefined;
  const name = builtInName(file, node.callee);
  if (name === "Math.min" || name === "Math.max") return around(name, node.arguments);
  if (node.callee.type !== AST.MemberExpression || memberName(node.callee) !== "concat") return undefined;
  const { object } = node.callee;
  const lists = [object, ...node.arguments].filter((list) => !contains(inner, list));
  // `concat` appends a primitive as it is, and the elements of a literal.
  const isPlain = lists.every((list) => isDenseArray(list) || (list !== object && isPrimitive(file, list)));
  return isPlain
    ? around(
        "list",
        lists.flatMap((list) => (isDenseArray(list) ? elementsOf(list) : [list])),
      )
    : undefined;
}

/** Innermost first. */
export function layersOf(file: File, result: Node, expression: Node): Layer[] | undefined {
  const layers = operationsAround(result, expression).map(({ node, inner }) =>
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

export const operandsIn = (layers: readonly Layer[]): Node[] =>
  layers.flatMap(({ before, after }) => [...before, ...after]);

export interface Regrouping {
  readonly monoid: Monoid;
  /** Whether the seed would change a base value that the function returns with no step taken. */
  readonly altersBase: boolean;
}

function regroupNumbers(
  file: File,
  layers: readonly Layer[],
  bases: readonly Node[],
  tolerance: Tolerance,
): Regrouping | undefined {
  const operator = layers[0]?.operator ?? "";
  const identity = IDENTITIES[operator];
  const operands = operandsIn(layers);
  if (identity === undefined || operands.some(({ type }) => type === AST.SpreadElement)) return undefined;
  const values = [...operands, ...bases];
  if (
    file.ecmaVersion >= 2020 &&
    !operator.startsWith("Math") &&
    values.every((value) => exactKind(file, value) === "bigint")
  )
    return { monoid: { kind: "bigint", operator, identity: `${identity}n` }, altersBase: false };
  const monoid = { kind: "number", operator, identity } as const;
  const hasNumberBases = bases.every((base) => exactKind(file, base) === "number");
  if (operator.startsWith("Math")) return { monoid, altersBase: !hasNumberBases };
  if (!values.every((value) => (kindOf(file, value) ?? "number") === "number")) return undefined;
  if (operator === "*" || operator === "+") {
    const isCount = operator === "+" && values.every((value) => isSmallInteger(file, value));
    return isCount || tolerance === "numbers" || (tolerance === "rounding" && hasNumberBases)
      ? { monoid, altersBase: false }
      : undefined;
  }
  return hasNumberBases ? { monoid, altersBase: !bases.every((base) => isInt32(file, base)) } : undefined;
}

/** Each item of `steps` has the layers of one step, innermost first. */
export function regroupingOf(
  file: File,
  steps: readonly Layer[][],
  bases: readonly Node[],
  tolerance: Tolerance,
): Regrouping | undefined {
  const layers = steps.flat();
  const operators = new Set(layers.map(({ operator }) => operator));
  if ([...operators].every((operator) => operator === "+" || operator === "template")) {
    const isText = (node: Node): boolean => exactKind(file, node) === "string";
    const joins = ([first]: readonly Layer[]): boolean =>
      first !== undefined && (first.operator === "template" || operandsIn([first]).some(isText));
    // `+` makes a string of an array too.
    if (steps.every(joins) || bases.every((base) => isText(base) || (isList(file, base) && !mayBeMissing(file, base))))
      return { monoid: { kind: "string" }, altersBase: !bases.every(isText) };
  }
  if (operators.size !== 1) return undefined;
  if (!operators.has("list")) return regroupNumbers(file, layers, bases, tolerance);
  // Only a literal is sure to be a new array, which the original handed out as it was. A `finally` could discard
  // a result whose list is already reversed.
  const isPlain =
    bases.every((base) => isDenseArray(base) && !cleanupAround(file, base)) &&
    operandsIn(layers).every(({ type }) => type !== AST.SpreadElement);
  return isPlain ? { monoid: { kind: "array" }, altersBase: false } : undefined;
}
