// The calls that can lie on a cycle through several files. The compiler's tree gives candidates, and only the files
// that a candidate cycle leads to are parsed, to confirm its calls with the analysis that the linted file gets.
import { AST, closest, isFunction } from "../../syntax/ast.ts";
import { weaklyCached } from "../../cache.ts";
import { callsAt, callsThrough, type Call } from "../calls.ts";
import type { File } from "../../file.ts";
import { mentionAt } from "../../syntax/offsets.ts";
import { routinesIn } from "../routines.ts";
import type { Edge, Vertex } from "./call-graph.ts";
import { candidateGraphOf, type Candidate } from "./candidate-graph.ts";
import { lastingBySettings, type CompilerNode } from "./compiler-tree.ts";
import { locate } from "./other-files.ts";
import { compilerNodeOf, moduleOf, type Module } from "./program.ts";

/** What was confirmed of another file's call. It holds no tree, so that it can be kept. */
interface Verdict {
  readonly isTail: boolean;
  readonly caller: string;
}

/** For a plain call, the verdict stands while the files of both ends are unchanged. */
const lastingVerdicts = lastingBySettings<CompilerNode, [], WeakMap<CompilerNode, Verdict>>(() => new WeakMap());

function confirm(linted: File, module: Module, from: CompilerNode, { callee, to }: Candidate) {
  const caller = locate(linted, module, from);
  const target = caller && locate(linted, module, to);
  if (!target) return undefined;
  const { file, routine } = caller;
  const mention = mentionAt(file, callee.end - 1);
  // A function that picks from its own table need not pick each of its neighbours.
  if (mention.type === AST.MemberExpression && mention.computed && from.parent === to.parent && to.parent.properties) {
    return undefined;
  }
  const call: Call | undefined =
    file === target.file
      ? callsThrough(file, routine, mention, (found) => found === target.routine && found !== routine, true)[0]?.call
      : callsAt(file, routine, target.routine, mention, "holder")[0];
  return call && { call, routine };
}

/** Any other verdict may depend on the types in a third file, and stands for as long as the program does. */
const verdictOn = weaklyCached((candidate: Candidate, linted: File, module: Module, from: CompilerNode) => {
  const lasting = lastingVerdicts(candidate.callee, linted.settings);
  const known = lasting.get(candidate.to);
  const found = known ? undefined : confirm(linted, module, from, candidate);
  if (!found) return known;
  const verdict = { isTail: !found.call.pending, caller: found.routine.name };
  if (found.call.form === "call" && !found.call.isNested) lasting.set(candidate.to, verdict);
  return verdict;
});

export function projectEdges(linted: File): Edge[] {
  const module = routinesIn(linted).length > 0 ? moduleOf(linted) : undefined;
  const graph = module && candidateGraphOf(module, linted.settings);
  if (!graph) return [];
  // Another file can call only the functions at the top level.
  const entries = routinesIn(linted).flatMap(({ node }) =>
    closest(node, isFunction) ? [] : (compilerNodeOf(linted, node) ?? []),
  );
  const reached = new Set(entries.filter((entry) => graph.onCycleFrom(entry).length > 0));
  const vertices = new Map<CompilerNode, Vertex>();
  const calls: (Omit<Edge, "to"> & { readonly to: CompilerNode })[] = [];
  for (const fn of reached) {
    const { fileName } = fn.getSourceFile();
    for (const candidate of graph.onCycleFrom(fn)) {
      const isLinted = fileName === module.sourceFile.fileName;
      const own = isLinted ? confirm(linted, module, fn, candidate) : undefined;
      const verdict = isLinted ? undefined : verdictOn(candidate, linted, module, fn);
      const from = own?.routine ?? (verdict && (vertices.get(fn) ?? { name: verdict.caller, fileName }));
      if (!from) continue;
      vertices.set(fn, from);
      calls.push({ from, to: candidate.to, isTail: verdict?.isTail ?? !own?.call.pending, call: own?.call });
      reached.add(candidate.to);
    }
  }
  return calls.flatMap((call) => {
    const to = vertices.get(call.to);
    return to ? [{ ...call, to }] : [];
  });
}
