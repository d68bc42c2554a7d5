import type { File } from "../../rules/analysis/file.ts";
import { STACKSAFE, stackSafeTagsIn } from "../../rules/analysis/recursion/stack-safe.ts";
import { AST, type Node } from "../../rules/analysis/syntax/ast.ts";
import { obstacleToTwin } from "../../rules/analysis/syntax/compilable.ts";
import { Refusal } from "../errors.ts";

/** Each signature of an overloaded function may repeat the tag. */
function startsSignature(file: File, offset: number): boolean {
  const innermost = file.source.getNodeByRangeIndex(offset) ?? undefined;
  for (let node: Node | undefined = innermost; node?.range[0] === offset; node = node.parent) {
    const declared = node.type === AST.ExportNamedDeclaration ? (node.declaration ?? node) : node;
    if (declared.type === AST.TSDeclareFunction || declared.type === AST.MethodDefinition) return true;
  }
  return false;
}

/** A tag that does nothing stops the build, since its function would overflow later. */
export function checkTags(file: File): void {
  const tags = stackSafeTagsIn(file);
  for (const { routine } of tags) {
    const { name, nameNode, node } = routine;
    const obstacle = obstacleToTwin(file, node);
    if (obstacle === undefined) continue;
    const subject = name === "" ? "This function" : `\`${name}\``;
    const { range } = name === "" && node.parent.type === AST.MethodDefinition ? node.parent : nameNode;
    throw new Refusal(`${subject} is tagged \`@stacksafe\`, but it cannot be compiled, because ${obstacle}.`, range[0]);
  }
  const used = new Set(tags.map(({ tag }) => tag.comment));
  for (const comment of file.source.ast.comments) {
    if (used.has(comment) || !comment.value.includes("@stacksafe") || !STACKSAFE.test(file.source.getText(comment)))
      continue;
    const next = file.source.getTokenAfter(comment);
    if (next && used.size > 0 && startsSignature(file, next.range[0])) continue;
    throw new Refusal("This `@stacksafe` tag does not stand before a function.", comment.range[0]);
  }
}
