// A default or a pattern can run other code, so a compiled function evaluates them after it has looked at the depth.
import type { TSESTree } from "@typescript-eslint/utils";
import type { File } from "../../rules/analysis/file.ts";
import { AST, type FunctionNode, type Node } from "../../rules/analysis/syntax/ast.ts";

export interface Parameter {
  /** All of it but its decorators. */
  readonly range: Node["range"];
  /** The name or pattern. */
  readonly target: Node;
  readonly annotation: Node | undefined;
  readonly fallback: Node | undefined;
  readonly isRest: boolean;
  /** Whether it moves into the body. All after the first that has to do so too, since a default cannot see them yet. */
  readonly isMoved: boolean;
}

type Annotated = Node & Partial<Pick<TSESTree.Identifier, "decorators" | "typeAnnotation">>;

export function parametersOf(file: File, fn: FunctionNode): Parameter[] {
  let isMoved = false;
  return fn.params
    .filter((node) => node.type !== AST.Identifier || node.name !== "this")
    .map((node: Annotated): Parameter => {
      const isRest = node.type === AST.RestElement;
      const fallback = node.type === AST.AssignmentPattern ? node.right : undefined;
      const target = (isRest ? node.argument : node.type === AST.AssignmentPattern ? node.left : node) as Annotated;
      const decorator = node.decorators?.at(-1) ?? target.decorators?.at(-1);
      const start = (decorator && file.source.getTokenAfter(decorator)) ?? node;
      isMoved ||= fallback !== undefined || target.type !== AST.Identifier;
      const annotation = node.typeAnnotation ?? target.typeAnnotation;
      return { range: [start.range[0], node.range[1]], target, annotation, fallback, isRest, isMoved };
    });
}
