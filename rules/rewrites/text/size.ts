import { textOf, type File } from "../../analysis/file.ts";
import { Obstacle, type Edit } from "../outcome.ts";

const MAX_ADDED_TOKENS = 90;

const TOKEN =
  /\/\/.*|\/\*[^]*?\*\/|("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[\w$\u0080-\uffff]+|\.\.\.|=>|[=!]==?|[-+*/%<>]=|\+\+|--|&&|\|\||\?[?.]|\S)/g;

function tokenCount(code: string): number {
  let count = 0;
  for (const [, token] of code.matchAll(TOKEN)) if (token !== undefined) count++;
  return count;
}

/** Nobody merges a rewrite that adds more than a few lines. */
export function ifShort(file: File, outcome: Edit | Obstacle): Edit | Obstacle {
  if (outcome instanceof Obstacle) return outcome;
  const old = textOf(file, outcome);
  if (outcome.text.length - old.length < MAX_ADDED_TOKENS) return outcome;
  const added = tokenCount(outcome.text) - tokenCount(old);
  return added > MAX_ADDED_TOKENS ? new Obstacle("the rewrite would be much longer than the function") : outcome;
}
