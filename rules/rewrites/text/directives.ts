// A directive keeps covering the code that it covered, or there is no rewrite.
import type { TSESTree } from "@typescript-eslint/utils";
import { perFile, textOf, type File } from "../../analysis/file.ts";
import { closest, contains, isFunction, parentOf, type Node } from "../../analysis/syntax/ast.ts";
import { mentionAt } from "../../analysis/syntax/offsets.ts";
import { Obstacle, type Edit } from "../outcome.ts";
import { span, type Span } from "./spans.ts";

interface Directive extends Span {
  readonly comment: TSESTree.Comment;
  /** Whether it covers lines, and so misses code that a rewrite moves to another line of the same function. */
  readonly goesByLine: boolean;
}

const DIRECTIVE =
  /^[\s/*]*((?:es|ox)lint-disable[\w-]*|@ts-(?:ignore|expect-error)|(?:istanbul|[cv]8|node:coverage) (?:ignore(?: \w+)?|disable)|deno-(?:lint|coverage)-ignore[\w-]*|\$Flow\w+|(?:prettier|biome)-ignore[\w-]*)(?: (\d+))?/;
const OPENS_REGION = /([ -]disable|start|all|file)$/;
const CLOSES_REGION =
  /^[\s*]*((es|ox)lint-enable|(istanbul|[cv]8) ignore stop|node:coverage enable|deno-coverage-ignore-stop|(prettier|biome)-ignore-end)/;

function linesOf({ source }: File, first: number, last: number): Span {
  const line = Math.min(last, source.lines.length);
  const column = source.lines[line - 1]?.length ?? 0;
  return span(source.getIndexFromLoc({ line: first, column: 0 }), source.getIndexFromLoc({ line, column }));
}

/** The end of the largest node that starts behind the comment. */
function endOfNodeAfter(file: File, comment: TSESTree.Comment): number {
  const token = file.source.getTokenAfter(comment);
  if (!token) return comment.range[1];
  let node: Node = mentionAt(file, token.range[0]);
  while (node.parent?.parent && node.parent.range[0] === node.range[0]) node = parentOf(node);
  return node.range[1];
}

/** Each directive, from its comment to the end of what it covers. */
const directivesIn = perFile((file): Directive[] => {
  const { ast, text } = file.source;
  const directives: Directive[] = [];
  const regionEnds = new Map<string, number>();
  for (const comment of ast.comments.toReversed()) {
    const tool = /[a-z]\w*/.exec(comment.value)?.[0] ?? "";
    const [, name, count = "1"] = DIRECTIVE.exec(comment.value) ?? [];
    const { start, end } = comment.loc;
    const add = (covered: Span, goesByLine: boolean): number => directives.push({ ...covered, comment, goesByLine });
    if (CLOSES_REGION.test(comment.value)) regionEnds.set(tool, comment.range[1]);
    else if (name === undefined) continue;
    else if (OPENS_REGION.test(name)) add(span(comment.range[0], regionEnds.get(tool) ?? text.length), false);
    else if (name.endsWith("disable-line")) add(linesOf(file, start.line, end.line), true);
    else if (/^(istanbul|prettier|biome)/.test(name)) add(span(comment.range[0], endOfNodeAfter(file, comment)), false);
    else {
      // TypeScript looks past blank lines and comments.
      const next = name.startsWith("@") ? file.source.getTokenAfter(comment)?.loc.start.line : undefined;
      add(linesOf(file, start.line, Math.max(next ?? 0, end.line + Number(count))), true);
    }
  }
  return directives;
});

const unindented = (text: string): string => text.replace(/\s*\n\s*/g, "\n").trim();

/** How often each pair of neighbouring tokens occurs, of those that could draw a report: `: any`, `== 0`, `alert (`. */
function pairsIn(code: string): Map<string, number> {
  const tokens = code.match(/[\w$]+|[(){}[\],;]|[^\s\w$(){}[\],;]+/g) ?? [];
  const pairs = new Map<string, number>();
  for (const [index, token] of tokens.entries()) {
    const pair = `${token} ${tokens[index + 1] ?? ";"}`;
    if (!/^[(){}[\],;]|[){}\],;]$/.test(pair)) pairs.set(pair, (pairs.get(pair) ?? 0) + 1);
  }
  return pairs;
}

function isKept(file: File, directive: Directive, { range, text }: Edit): boolean {
  const { source } = file;
  const [start, end] = [Math.min(directive.range[0], range[0]), Math.max(directive.range[1], range[1])];
  const whole = linesOf(file, source.getLocFromIndex(start).line, source.getLocFromIndex(end).line);
  const after = source.text.slice(whole.range[0], range[0]) + text + source.text.slice(range[1], whole.range[1]);
  const edge = directive.goesByLine ? "\n" : "";
  if (!`\n${unindented(after)}\n`.includes(edge + unindented(textOf(file, directive)) + edge)) return false;
  // A copy of the covered code would stand outside its reach.
  const [had, has] = [pairsIn(textOf(file, whole)), pairsIn(after)];
  const covered = textOf(file, directive).replace(textOf(file, directive.comment), "");
  return [...pairsIn(covered).keys()].every((pair) => (has.get(pair) ?? 0) <= (had.get(pair) ?? 0));
}

export function keepingDirectives(file: File, edit: Edit): Edit | Obstacle {
  const directives = directivesIn(file);
  if (directives.length === 0) return edit;
  // An edit of a body may repeat parts of the signature.
  const first = mentionAt(file, edit.range[0]);
  const start = Math.min(edit.range[0], (closest(first, isFunction)?.body === first ? parentOf(first) : edit).range[0]);
  const lost = directives.find((directive) => {
    if (directive.range[1] < start || edit.range[1] < directive.range[0]) return false;
    const staysAround = !directive.goesByLine && contains(span(directive.comment.range[1], directive.range[1]), edit);
    return !staysAround && !isKept(file, directive, edit);
  });
  return lost
    ? new Obstacle(`the directive on line ${String(lost.comment.loc.start.line)} would no longer cover the same code`)
    : edit;
}
