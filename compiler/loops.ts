// Tail recursion to loops, by the linter's own rewrite.
import type { File } from "../rules/analysis/file.ts";
import { contractsByRecursion } from "../rules/analysis/recursion/contracts.ts";
import { recursionsIn } from "../rules/analysis/recursion/recursion.ts";
import { brokenContractsIn, contractMessages } from "../rules/reporting/broken-contracts.ts";
import { loopInBuild } from "../rules/reporting/compiled.ts";
import { Obstacle, type Edit } from "../rules/rewrites/outcome.ts";
import { Refusal } from "./errors.ts";
import type { Piece } from "./output.ts";

const WORDS = /[\p{ID_Continue}$]+|\S/gu;
/** How far the search for a word's origin looks, so that it stays linear. */
const MOST_CANDIDATES = 64;
const LONGEST_RUN = 24;

export function checkContracts(file: File): void {
  for (const { node, messageId, data } of brokenContractsIn(file)) {
    const message = contractMessages[messageId].replace(/\{\{(\w+)\}\}/g, (_, key: string) => String(data[key] ?? ""));
    throw new Refusal(message, node.range[0]);
  }
}

/** The edits that can be made at once. A loop around another is left for the next round. */
export function loopsIn(file: File, allTailCalls: boolean): Edit[] {
  const edits: Edit[] = [];
  for (const recursion of recursionsIn(file)) {
    const isTagged = contractsByRecursion(file).has(recursion);
    // Endless recursion throws today, and would hang as a loop.
    if (recursion.shape === "endless" || !(isTagged || allTailCalls)) continue;
    const loop = loopInBuild(recursion);
    if (!(loop instanceof Obstacle)) edits.push(loop);
    else if (isTagged) {
      const { name, nameNode } = recursion.routine;
      const message = `\`${name}\` is tagged \`@tailrec\`, but it cannot become a loop, because ${loop.reason}.`;
      throw new Refusal(message, nameNode.range[0]);
    }
  }
  let end = 0;
  return edits
    .sort((a, b) => a.range[1] - b.range[1])
    .filter(({ range }) => {
      if (range[0] < end) return false;
      end = range[1];
      return true;
    });
}

/** An edit is plain text, so each of its words is traced to the longest run of the old words that it continues. */
function traced(file: File, { range, text }: Edit): Piece[] {
  const old = [...file.source.text.slice(...range).matchAll(WORDS)];
  const words = [...text.matchAll(WORDS)];
  const places = Map.groupBy(old.keys(), (index) => old[index]?.[0]);
  const runAt = (index: number, place: number): number => {
    let run = 0;
    while (run < LONGEST_RUN && words[index + run] && words[index + run]?.[0] === old[place + run]?.[0]) run++;
    return run;
  };
  const pieces: Piece[] = [range[0], text.slice(0, words[0]?.index)];
  let last = -1;
  for (const [index, word] of words.entries()) {
    const all = places.get(word[0]) ?? [];
    const ahead =
      all.length > MOST_CANDIDATES
        ? Math.max(
            0,
            all.findIndex((place) => place > last),
          )
        : 0;
    // The run so far goes on unless another is clearly longer, and a lone word proves nothing unless it is the only one.
    let best = old[last + 1]?.[0] === word[0] ? last + 1 : undefined;
    let longest = best === undefined ? Number(all.length > 1) : runAt(index, best) + 3;
    for (const place of all.slice(ahead, ahead + MOST_CANDIDATES)) {
      const run = runAt(index, place);
      if (run > longest || (run === longest && best !== undefined && best <= last)) [best, longest] = [place, run];
    }
    last = best ?? last;
    pieces.push(range[0] + (old[last]?.index ?? 0), text.slice(word.index, words[index + 1]?.index));
  }
  return pieces;
}

export function withEdits(file: File, edits: readonly Edit[]): Piece[] {
  const pieces: Piece[] = [];
  let at = 0;
  for (const edit of edits) {
    pieces.push({ range: [at, edit.range[0]], isCompact: false }, () => traced(file, edit));
    at = edit.range[1];
  }
  return [...pieces, { range: [at, file.source.text.length], isCompact: false }];
}
