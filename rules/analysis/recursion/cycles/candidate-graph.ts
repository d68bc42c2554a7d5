// The calls that may form a cycle through several files, found on the compiler's tree. Only files that import each
// other are searched, from the functions asked about, and a receiver's type is inferred only where names make a cycle.
import type ts from "typescript";
import { weaklyCached } from "../../cache.ts";
import { groupBy } from "../../group-by.ts";
import type { Settings } from "../../settings.ts";
import { calleesIn, functionOf, isMethod, lastNameOf, ownElement, type CompilerNode } from "./compiler-tree.ts";
import { componentFinder } from "./components.ts";
import { importCycleOf, namedDeclaration, typedMethod, type Module } from "./program.ts";

/** A function's declaration, or all the methods of one name. */
type Target = CompilerNode | CompilerNode[];

/** A call that may run the function that `to` declares. */
export interface Candidate<To = CompilerNode> {
  readonly callee: CompilerNode;
  readonly to: To;
}

export interface CandidateGraph {
  /** The calls of a declared function that lead back to it, in a group that spans files. */
  onCycleFrom(declaration: CompilerNode): Candidate[];
}

const methodsIn = weaklyCached((sourceFile: ts.SourceFile): CompilerNode[] =>
  (sourceFile.statements as readonly CompilerNode[]).flatMap(({ members = [] }) => members.filter(isMethod)),
);

const spansFiles = weaklyCached((component: readonly Target[]): boolean => {
  const declarations = component.filter((target): target is CompilerNode => !Array.isArray(target));
  return new Set(declarations.map((declaration) => declaration.getSourceFile())).size > 1;
});

/** Keeps the calls that stay in their caller's component, where that spans files. */
function onCycles<To extends Target>(
  callsFrom: (declaration: CompilerNode) => Candidate<To>[],
): (declaration: CompilerNode) => Candidate<To>[] {
  const componentOf = componentFinder<Target>((from) =>
    Array.isArray(from) ? from : callsFrom(from).map(({ to }) => to),
  );
  return (declaration) => {
    const component = componentOf(declaration);
    const isCycle = component.length > 1 && spansFiles(component);
    return isCycle ? callsFrom(declaration).filter(({ to }) => componentOf(to) === component) : [];
  };
}

function createGraph(program: ts.Program, importCycle: readonly ts.SourceFile[], settings: Settings): CandidateGraph {
  const sourceFiles = new Set(importCycle);
  const methods = groupBy(
    importCycle.flatMap((sourceFile) => methodsIn(sourceFile)),
    lastNameOf,
  );

  const targetByName = (callee: CompilerNode): Target | undefined => {
    const declaration = ownElement(callee) ?? namedDeclaration(program, callee, settings);
    if (!declaration) return callee.name && methods.get(lastNameOf(callee));
    return sourceFiles.has(declaration.getSourceFile()) ? declaration : undefined;
  };
  const byName = onCycles(
    weaklyCached((declaration: CompilerNode) => {
      const fn = functionOf(declaration, settings);
      return (fn ? calleesIn(fn, settings) : []).flatMap((callee) => {
        const to = targetByName(callee);
        return to ? [{ callee, to }] : [];
      });
    }),
  );
  const byType = weaklyCached((declaration: CompilerNode) =>
    byName(declaration).flatMap(({ callee, to: named }) => {
      const to = Array.isArray(named) ? typedMethod(program, callee.name ?? callee, settings) : named;
      return to && to !== declaration && sourceFiles.has(to.getSourceFile()) ? [{ callee, to }] : [];
    }),
  );
  return { onCycleFrom: onCycles(byType) };
}

const graphsBySettings = weaklyCached<readonly ts.SourceFile[], [], Map<string, CandidateGraph>>(() => new Map());

/** One for each import cycle of a program. Any edit makes a new program, so it is never stale. */
export function candidateGraphOf(module: Module, settings: Settings): CandidateGraph | undefined {
  const importCycle = importCycleOf(module);
  if (importCycle.length < 2) return undefined;
  const graphs = graphsBySettings(importCycle);
  const key = JSON.stringify(settings, (_, value: unknown) => (value instanceof Set ? Array.from(value) : value));
  const graph = graphs.get(key) ?? createGraph(module.program, importCycle, settings);
  graphs.set(key, graph);
  return graph;
}
