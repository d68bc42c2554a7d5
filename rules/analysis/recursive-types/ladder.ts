import type { TSESTree } from "@typescript-eslint/utils";
import { AST, type Node } from "../syntax/ast.ts";
import type { RecursiveType } from "./recursive-types.ts";
import { isTypeReference, spreadType, withoutReadonly, type TypeReference } from "./syntax.ts";

type Holder = TSESTree.TSTemplateLiteralType | TSESTree.TSTupleType | TSESTree.TSUnionType;

/** A branch that joins pieces to the recursive result: `[Head, ...F<Rest>]`. */
export interface JoiningBranch {
  /** The holder, with any `readonly`. */
  readonly branch: Node;
  readonly holder: Holder;
  readonly reference: TypeReference;
  readonly before: readonly Node[];
  readonly after: readonly Node[];
}

/** Nested conditional types, taken apart into their conditions and their final branches. */
export interface Ladder {
  readonly conditions: TSESTree.TSConditionalType[];
  readonly steps: JoiningBranch[];
  /** Branches that are the bare recursive reference. */
  readonly tails: TypeReference[];
  readonly bases: Node[];
}

function stepOf(branch: Node, recursive: ReadonlySet<Node>): JoiningBranch | undefined {
  const holder = withoutReadonly(branch);
  if (holder.type !== AST.TSTupleType && holder.type !== AST.TSTemplateLiteralType && holder.type !== AST.TSUnionType) {
    return undefined;
  }
  const pieces = holder.type === AST.TSTupleType ? holder.elementTypes : holder.types;
  const joined = holder.type === AST.TSTupleType ? pieces.map(spreadType) : pieces;
  const index = joined.findIndex((piece) => piece && recursive.has(piece));
  const reference = joined[index];
  if (!reference || !isTypeReference(reference)) return undefined;
  return { branch, holder, reference, before: pieces.slice(0, index), after: pieces.slice(index + 1) };
}

export function ladderOf({ alias, uses }: RecursiveType): Ladder {
  const recursive = new Set<Node>(uses.map(({ node }) => node));
  const ladder: Ladder = { conditions: [], steps: [], tails: [], bases: [] };
  const stack = [alias.typeAnnotation];
  for (let node = stack.pop(); node; node = stack.pop()) {
    const step = stepOf(node, recursive);
    if (step) ladder.steps.push(step);
    else if (isTypeReference(node) && recursive.has(node)) ladder.tails.push(node);
    else if (node.type !== AST.TSConditionalType) ladder.bases.push(node);
    else {
      ladder.conditions.push(node);
      stack.push(node.falseType, node.trueType);
    }
  }
  return ladder;
}

/** The references that go on to the next level. */
export function referencesOf({ steps, tails }: Ladder): TypeReference[] {
  return [...steps.map(({ reference }) => reference), ...tails];
}
