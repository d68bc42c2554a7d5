// A depth limit: one count for a whole group, checked in as few of its functions as catch every cycle.
import { type File } from "../../analysis/file.ts";
import { contractsByRecursion } from "../../analysis/recursion/contracts.ts";
import { checkpointsOf } from "../../analysis/recursion/cycles/checkpoints.ts";
import { isInFile, type Group } from "../../analysis/recursion/cycles/groups.ts";
import { recursionsByNode, type Recursion } from "../../analysis/recursion/recursion.ts";
import type { Routine } from "../../analysis/recursion/routines.ts";
import { AST, contains } from "../../analysis/syntax/ast.ts";
import { prologueOf, statementsOf } from "../../analysis/syntax/parts.ts";
import { valueDefinitions } from "../../analysis/syntax/scope.ts";
import { joinEdits, Obstacle, type Edit } from "../outcome.ts";
import { Draft } from "../text/draft.ts";
import { asIdentifier, Names } from "../text/names.ts";
import { bodySpan, span } from "../text/spans.ts";
import { indentationAt, styleOf, usesOnlyVar } from "../text/style.ts";
import { documentDepth, passDepth, takingDepth } from "./parameter.ts";
import { containerOf, placeFor, type Place } from "./place.ts";

export interface Limit {
  readonly checked: readonly [Routine, ...Routine[]];
  readonly levels: number;
  readonly place: Place;
  /** The function that counts in a parameter. Otherwise the count is a variable beside the constant. */
  readonly passing: Recursion | undefined;
}

const MAX_CHECKS = 3;
const MAX_SUBJECT = 24;
const LEVELS = [1000, 500, 250, 100, 50];

/** About two thirds of V8's stack. The rest is for the callers, and for overrides and wrappers that nobody sees. */
const STACK_BYTES = 640_000;

function canCheck({ file, edges }: Group, routine: Routine): boolean {
  const { node, scope } = routine;
  // Calls that are suspended would share the counter.
  if (node.async || node.generator) return false;
  const recursion = recursionsByNode(file).get(node);
  if (recursion && contractsByRecursion(file).has(recursion)) return false;
  // In a block, a function declaration no longer shares its name with a parameter or a `var`.
  const definitions = scope.variables.map(valueDefinitions).filter(({ length }) => length > 1);
  if (definitions.flat().some(({ name }) => name.parent.type === AST.FunctionDeclaration && name.parent.id === name))
    return false;
  return edges.every(({ from, call }) => from !== routine || !call || contains(node.body, call.node));
}

export function planLimit(group: Group): Limit | Obstacle {
  const found = checkpointsOf(group, MAX_CHECKS, (routine) => canCheck(group, routine));
  const [first, ...others] = found?.routines ?? [];
  if (!found || !first) return new Obstacle("no few functions can check every cycle");
  const checked: Limit["checked"] = [first, ...others];
  if (checked.some((outer) => checked.some((inner) => inner !== outer && contains(outer.node, inner.node))))
    return new Obstacle("one function that needs a check lies in another");
  const levels = LEVELS.find((count) => count * found.bytesPerLevel <= STACK_BYTES);
  if (!levels) return new Obstacle("one level takes too much of the stack");
  const members = [...new Set(group.edges.map(({ from }) => from))].filter(isInFile);
  const passing = takingDepth(group);
  // A constant belongs at the top level. A counter lives only as long as the functions that share it.
  const container = passing ? group.file.source.ast : containerOf(group.file, members, first);
  return { checked, levels, place: placeFor(group.file, container, checked), passing };
}

/** Puts the check in front of the body, which is given to `around` with the edits that the draft has. */
function addCheck(draft: Draft, { node: fn, name }: Routine, test: string, around: (body: string[]) => string[]): void {
  const { quote } = draft.style;
  const start = prologueOf(fn).at(-1)?.range[1] ?? fn.body.range[0];
  const body =
    fn.body.type === AST.BlockStatement
      ? draft.lines(statementsOf(fn), span(start, fn.body.range[1]))
      : [draft.returning(draft.text(fn.body))];
  const message = `${quote}Maximum depth exceeded in ${asIdentifier(name)}${quote}`;
  draft.replaceBody(fn, [draft.when(test, [draft.statement(`throw new RangeError(${message})`)]), ...around(body)]);
}

function withCounter(file: File, routine: Routine, depth: string, max: string): Edit {
  const draft = new Draft(file, routine.node);
  addCheck(draft, routine, `${depth} >= ${max}`, (body) => [
    draft.statement(draft.stepping(depth, 1)),
    `try ${draft.block(body)} finally ${draft.block([draft.statement(draft.stepping(depth, -1))])}`,
  ]);
  return draft.toEdit(bodySpan(file, routine.node));
}

function withParameter(recursion: Recursion, max: string): Edit[] {
  const { file, routine } = recursion;
  const draft = new Draft(file, routine.node);
  const depth = new Names(file, routine.node).take("depth", "callDepth");
  passDepth(draft, recursion, depth);
  addCheck(draft, routine, `${depth} >= ${max}`, (body) => body);
  return [...documentDepth(file, recursion, depth), draft.toEdit()];
}

export function writeLimit(file: File, { checked, levels, place: { owner, offset }, passing }: Limit): Edit {
  const names = new Names(file, owner);
  const subject = asIdentifier(checked[0].name.replaceAll("_", " ")).replace(/^./u, (first) => first.toLowerCase());
  // At the top of a file, a bare `depth` would not say what it counts.
  const own =
    checked.length === 1 && subject.length <= MAX_SUBJECT && !/depth/i.test(subject) ? [`${subject}Depth`] : [];
  const wishes = [...(owner.type === AST.Program ? [] : ["depth"]), ...own, "nestingDepth"];
  const constantFor = (name: string): string =>
    `MAX_${name.replace(/(?<=[a-z\d])[A-Z]|(?<=[A-Z])[A-Z](?=[a-z])/g, "_$&").toUpperCase()}`;
  const isFree = (name: string): boolean => names.peek(name) === name;
  const depth =
    wishes.find((wish) => isFree(constantFor(wish)) && (passing ?? isFree(wish))) ?? names.take("callDepth");
  const max = names.take(constantFor(depth));
  const { lineEnd, semicolon } = styleOf(file);
  const [constant, variable] = usesOnlyVar(file) ? ["var", "var"] : ["const", "let"];
  const indent = indentationAt(file, offset);
  const counter = passing ? [] : [`${indent}${variable} ${depth} = 0${semicolon}`];
  const lines = [`${constant} ${max} = ${String(levels)}${semicolon}`, ...counter, "", indent];
  const checks = passing
    ? withParameter(passing, max)
    : checked.map((routine) => withCounter(file, routine, depth, max));
  return joinEdits(file, [{ range: [offset, offset], text: lines.join(lineEnd) }, ...checks]);
}
