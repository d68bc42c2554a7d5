// The calls that can lie on a cycle through several files. The compiler's tree gives candidates, and only the files
// that a candidate cycle leads to are parsed, to confirm its calls with the analysis that the linted file gets.
import type ts from "typescript";
import { closest, isFunction, type Node } from "../../syntax/ast.ts";
import { weaklyCached } from "../../cache.ts";
import type { Call } from "../calls.ts";
import type { File } from "../../file.ts";
import { classOf, holdersOf } from "../members.ts";
import { declarationsOf, mentionAt, routinesByOffset } from "../../syntax/offsets.ts";
import { routinesIn, type Routine } from "../routines.ts";
import { callBetween, targetsOf, type Edge, type Vertex } from "./call-graph.ts";
import { candidateGraphOf, type Candidate, type CandidateGraph } from "./candidate-graph.ts";
import { offsetOf, type CompilerNode } from "./compiler-tree.ts";
import { keepsItsPlace } from "./member-targets.ts";
import { otherFile } from "./other-files.ts";
import { compilerNodeOf, moduleOf } from "./program.ts";

interface Findings {
  readonly files: Map<ts.SourceFile, File | undefined>;
  /** Whether a candidate is a tail call; `undefined` if it turned out to be no call. */
  readonly verdicts: Map<Candidate, boolean | undefined>;
}

/** What lasts of the other files, for as long as their program does. */
const findingsOf = weaklyCached<CandidateGraph, [], Findings>(() => ({ files: new Map(), verdicts: new Map() }));

/** The declarations by which another file can call into this one. */
function entriesOf(file: File): CompilerNode[] {
  const declarationAt = (node: Node): CompilerNode[] => {
    const found = compilerNodeOf(file, node);
    // A name stands for its declaration; a default export that has none is its own.
    return found ? [found.parent.name === found ? found.parent : found] : [];
  };
  return routinesIn(file)
    .filter(({ node }) => !closest(node, isFunction))
    .flatMap(declarationsOf)
    .flatMap(declarationAt);
}

/** Whether the name that declares a function, in another file than the caller's, always holds it. */
function isFixed(file: File, routine: Routine, offset: number): boolean {
  const { member } = routine;
  if (member?.key.range[0] !== offset) return true;
  return keepsItsPlace(file, routine) && (classOf(member) !== undefined || holdersOf(member, file).length > 0);
}

export function projectEdges(linted: File): Edge[] {
  const module = routinesIn(linted).length > 0 ? moduleOf(linted) : undefined;
  const graph = module && candidateGraphOf(module, linted.settings);
  if (!graph) return [];
  const { program } = module;
  const { files, verdicts } = findingsOf(graph);

  const locate = weaklyCached((declaration: CompilerNode) => {
    const sourceFile = declaration.getSourceFile();
    const isLinted = sourceFile === module.sourceFile;
    if (!isLinted && !files.has(sourceFile)) {
      files.set(sourceFile, otherFile(linted, { program, sourceFile }));
    }
    const file = isLinted ? linted : files.get(sourceFile);
    const routine = file && routinesByOffset(file).get(offsetOf(declaration));
    if (!routine) return undefined;
    const vertex: Vertex = isLinted ? routine : { name: routine.name, fileName: sourceFile.fileName };
    return { file, routine, vertex };
  });

  const confirm = (from: CompilerNode, { callee, to }: Candidate): Call | undefined => {
    const caller = locate(from);
    const target = caller && locate(to);
    if (!target) return undefined;
    const mention = mentionAt(caller.file, callee.end - 1);
    const isTarget =
      caller.file === target.file
        ? targetsOf(caller.file, mention).includes(target.routine)
        : isFixed(target.file, target.routine, offsetOf(to));
    return isTarget ? callBetween(caller.file, caller.routine, target.routine, mention) : undefined;
  };

  const edges: Edge[] = [];
  const reached = new Set(entriesOf(linted).filter((entry) => graph.onCycleFrom(entry).length > 0));
  for (const declaration of reached) {
    const from = locate(declaration);
    for (const candidate of from ? graph.onCycleFrom(declaration) : []) {
      const isLinted = from?.file === linted;
      const call = isLinted || !verdicts.has(candidate) ? confirm(declaration, candidate) : undefined;
      if (!verdicts.has(candidate)) verdicts.set(candidate, call && !call.pending);
      const isTail = verdicts.get(candidate);
      const to = locate(candidate.to);
      if (isTail === undefined || !from || !to) continue;
      edges.push({ from: from.vertex, to: to.vertex, isTail, call: isLinted ? call : undefined });
      reached.add(candidate.to);
    }
  }
  return edges;
}
