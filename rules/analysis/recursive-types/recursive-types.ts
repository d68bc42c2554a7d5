import { AST, contains, type Node } from "../syntax/ast.ts";
import type { File } from "../file.ts";
import { isEager, typeUsesIn, type TypeUse, type TypeWork } from "./positions.ts";
import { argumentsOf, declarationOf, patternOf, typeVariablesIn, type Alias } from "./syntax.ts";

interface EagerUse extends TypeUse {
  readonly position: TypeWork;
  /** Whether it builds a result piece by piece, so that the depth grows with the length of the input. */
  readonly isLinear: boolean;
}

export interface RecursiveType {
  readonly alias: Alias;
  /** Its references to itself, in any position. */
  readonly uses: readonly TypeUse[];
  readonly eager: readonly EagerUse[];
}

function consumesSequence(file: File, { node }: TypeUse): boolean {
  return argumentsOf(node).some((argument) => typeVariablesIn(file, argument).some(patternOf));
}

function analyse(file: File, alias: Alias): RecursiveType {
  const uses = typeUsesIn(alias, file).filter(({ node }) => declarationOf(file, node) === alias);
  const eager = uses.filter(isEager);
  // In `[F<Head>, ...F<Rest>]` only the spread follows the length of the input.
  const counts = new Map<Node, number>();
  for (const { branch, position } of eager) {
    if (position !== "element") counts.set(branch, (counts.get(branch) ?? 0) + 1);
  }
  const isLinear = (use: TypeUse): boolean => {
    if (counts.get(use.branch) !== 1) return false;
    if (use.position === "spread" || use.position === "template") return true;
    return (use.position === "union" || use.position === "intersection") && consumesSequence(file, use);
  };
  return { alias, uses, eager: eager.map((use) => ({ ...use, isLinear: isLinear(use) })) };
}

/** The generic aliases that mention themselves. Only their bodies are ever walked. */
export function recursiveTypesIn(file: File): RecursiveType[] {
  const found: RecursiveType[] = [];
  for (const { block, upper } of file.source.scopeManager?.scopes.filter(({ type }) => (type as string) === "type") ??
    []) {
    if (block.type !== AST.TSTypeAliasDeclaration) continue;
    const references = upper?.set.get(block.id.name)?.references;
    if (references?.some(({ identifier }) => contains(block, identifier))) found.push(analyse(file, block));
  }
  return found;
}
