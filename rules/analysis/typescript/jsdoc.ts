// JSDoc types, as the nodes that an annotation would have given. Their ranges lie in the comment.
import type { TSESTree } from "@typescript-eslint/utils";
import { cached } from "../cache.ts";
import { textOf, type File } from "../file.ts";
import { AST, type Node } from "../syntax/ast.ts";
import { findTag } from "../syntax/tags.ts";

const KEYWORDS = new Map([
  ["any", AST.TSAnyKeyword],
  ["bigint", AST.TSBigIntKeyword],
  ["boolean", AST.TSBooleanKeyword],
  ["null", AST.TSNullKeyword],
  ["number", AST.TSNumberKeyword],
  ["string", AST.TSStringKeyword],
  ["undefined", AST.TSUndefinedKeyword],
  ["unknown", AST.TSUnknownKeyword],
  ["void", AST.TSVoidKeyword],
]);

const TYPED_TAG = /@(param|returns?|type)\s*\{((?:[^{}\r\n]|\{[^{}\r\n]*\})+)\}[ \t]*(\[?)([^\s=\]*]*)/dg;
const ARRAY = /^(?:readonly )?(\w+)\[\]$|^(?:Readonly)?Array\.?<(\w+)>$/d;

export interface DocumentedType {
  readonly type: TSESTree.TypeNode;
  readonly isOptional: boolean;
}

/** Keywords, their arrays and unions of those are understood. Any other type is a node that nothing looks into. */
function typeAt(file: File, parent: Node, start: number, text: string): TSESTree.TypeNode {
  const nodeAt = (offset: number, code: string, fields: object = {}): object => ({
    type: KEYWORDS.get(code.toLowerCase()) ?? AST.TSImportType,
    range: [offset, offset + code.length],
    loc: { start: file.source.getLocFromIndex(offset), end: file.source.getLocFromIndex(offset + code.length) },
    parent,
    ...fields,
  });
  const types = Array.from(text.matchAll(/[^|\s](?:[^|]*[^|\s])?/g), ({ 0: code, index }) => {
    const [from, to] = ARRAY.exec(code)?.indices?.findLast(Boolean) ?? [];
    if (from === undefined) return nodeAt(start + index, code);
    const elementType = nodeAt(start + index + from, code.slice(from, to));
    return nodeAt(start + index, code, { type: AST.TSArrayType, elementType });
  });
  const isUnion = types.length > 1 && !/[({]|<[^>]*\|/.test(text);
  const whole = nodeAt(start, text, isUnion ? { type: AST.TSUnionType, types } : {});
  return (types.length === 1 ? types[0] : whole) as TSESTree.TypeNode;
}

/** The types in the comment before a function or a variable: by parameter name, and under `@returns` and `@type`. */
export const documentedTypes = cached((node: Node, file: File): ReadonlyMap<string, DocumentedType> => {
  const types = new Map<string, DocumentedType>();
  const tag =
    !file.isTypeScript && file.declaresTypes
      ? findTag(file, node, /^\/\*\*(?![^]*@(callback|typedef))[^]*@\w+\s*\{/)
      : undefined;
  if (!tag) return types;
  for (const { 1: kind, 2: text = "", 3: bracket, 4: name = "", indices } of textOf(file, tag.comment).matchAll(
    TYPED_TAG,
  )) {
    if (text.trim() === "" || text.startsWith("...")) continue;
    const type = typeAt(file, node, tag.comment.range[0] + (indices?.[2]?.[0] ?? 0), text.replace(/=$/, ""));
    // `@param {number} options.size` adds to the type of `options`, which its own tag then no longer gives.
    if (kind === "param" && name.includes(".")) types.delete(name.slice(0, name.indexOf(".")));
    const key = kind === "param" ? name : kind === "type" ? "@type" : "@returns";
    types.set(key, { type, isOptional: bracket === "[" || text.endsWith("=") });
  }
  return types;
});

/** The comment and the parentheses of a cast, if the node is what they hold or starts with them. */
export function castAround(file: File, node: Node): TSESTree.Range | undefined {
  if (file.isTypeScript || !file.declaresTypes) return undefined;
  const { source } = file;
  const castBefore = (open: TSESTree.Token | null): TSESTree.Comment | undefined => {
    const comment = open?.value === "(" ? source.getCommentsBefore(open).at(-1) : undefined;
    return comment && /^\*\s*@(type|satisfies)\b/.test(comment.value) ? comment : undefined;
  };
  const close = source.getTokenAfter(node);
  const around = close?.value === ")" ? castBefore(source.getTokenBefore(node)) : undefined;
  if (close && around) return [around.range[0], close.range[1]];
  const leading = castBefore(source.getFirstToken(node));
  return leading && [leading.range[0], node.range[1]];
}
