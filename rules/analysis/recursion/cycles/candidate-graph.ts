// The calls that may form a cycle through several files, found on the compiler's tree. Only files that import each
// other are searched, from the functions asked about, and a receiver's type is inferred only where names make a cycle.
import type ts from "typescript";
import { weaklyCached } from "../../cache.ts";
import type { Settings } from "../../settings.ts";
import {
  calleesIn,
  innerOf,
  isMethod,
  lastingBySettings,
  lastNameOf,
  mayRunParameter,
  ownElement,
  type Callee,
  type CompilerNode,
} from "./compiler-tree.ts";
import { componentFinder } from "./components.ts";
import { functionsNamed, importCycleOf, typedMethod, type Module, type Named } from "./program.ts";

/** A function, or all the methods of one name. */
type Target = CompilerNode | CompilerNode[];

/** A call that may run the function `to`. */
export interface Candidate<To = CompilerNode> {
  readonly callee: CompilerNode;
  readonly to: To;
}

export interface CandidateGraph {
  /** The calls of a function that lead back to it, in a group that spans files. */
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

interface Resolved extends Named {
  readonly callee: CompilerNode;
  /** The name of the method that it calls, where its names lead to no function. */
  readonly method: string | undefined;
}

/** A function's callees: those that are settled for as long as its file is unchanged, and those that other files decide. */
const calleesOf = lastingBySettings((fn: CompilerNode, settings, resolve: (callee: Callee) => Resolved) => {
  const settled: Resolved[] = [];
  const open: Callee[] = [];
  for (const callee of calleesIn(fn, settings)) {
    const found = resolve(callee);
    if (!found.isLocal) open.push(callee);
    else if (found.functions.length > 0 || found.method !== undefined) settled.push(found);
  }
  return { settled, open };
});

const graphOf = lastingBySettings(
  (importCycle: readonly ts.SourceFile[], settings, program: ts.Program): CandidateGraph => {
    const sourceFiles = new Set(importCycle);
    const methods = Map.groupBy(
      importCycle.flatMap((sourceFile) => methodsIn(sourceFile)),
      lastNameOf,
    );

    const named = weaklyCached((callee: CompilerNode) => {
      const element = ownElement(callee);
      return functionsNamed(program, element?.initializer ?? element ?? callee, settings);
    });
    const resolve = ({ node: callee, handedOver }: Callee): Resolved => {
      const { expression = callee, arguments: args = [] } = handedOver?.parent ?? {};
      const helpers = handedOver && named(innerOf(expression));
      const isRun = !helpers || helpers.functions.some((fn) => mayRunParameter(fn, args.indexOf(handedOver), settings));
      const { functions, isLocal } = isRun ? named(callee) : { functions: [], isLocal: true };
      const method = isRun && functions.length === 0 && callee.name ? lastNameOf(callee) : undefined;
      return { callee, functions, method, isLocal: isLocal && (helpers?.isLocal ?? true) };
    };
    const resolvedIn = (fn: CompilerNode): Resolved[] => {
      const { settled, open } = calleesOf(fn, settings, resolve);
      return [...settled, ...open.map(resolve)];
    };
    const byName = onCycles(
      weaklyCached((fn: CompilerNode) =>
        resolvedIn(fn).flatMap(({ callee, functions, method }): Candidate<Target>[] => {
          const namesakes = method === undefined ? undefined : methods.get(method);
          const targets = namesakes ? [namesakes] : functions.filter((to) => sourceFiles.has(to.getSourceFile()));
          return targets.map((to) => ({ callee, to }));
        }),
      ),
    );
    const byType = weaklyCached((declaration: CompilerNode) =>
      byName(declaration).flatMap(({ callee, to: byItsName }) => {
        const to = Array.isArray(byItsName) ? typedMethod(program, callee.name ?? callee) : byItsName;
        return to && to !== declaration && sourceFiles.has(to.getSourceFile()) ? [{ callee, to }] : [];
      }),
    );
    return { onCycleFrom: onCycles(byType) };
  },
);

/** One for each import cycle of a program. Any edit makes a new program, so it is never stale. */
export function candidateGraphOf(module: Module, settings: Settings): CandidateGraph | undefined {
  const importCycle = importCycleOf(module);
  return importCycle.length < 2 ? undefined : graphOf(importCycle, settings, module.program);
}
