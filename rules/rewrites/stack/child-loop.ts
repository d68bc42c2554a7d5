// A body whose calls are all in one loop. Where nothing is pending but the remaining rounds, the stack is a work list.
import type { TSESTree } from "@typescript-eslint/utils";
import { AST, contains, isFunction, parentOf, type Node } from "../../analysis/ast.ts";
import { findAll } from "../../analysis/file.ts";
import { flowOf, jumpTarget } from "../../analysis/paths.ts";
import type { Call, Recursion } from "../../analysis/recursion.ts";
import { hostOf } from "../../analysis/returns.ts";
import { isCaptured, isDeclaredIn, localsOf, referencesIn, variableOf } from "../../analysis/scope.ts";
import { narrowedUses } from "../../analysis/narrowing.ts";
import { span, statementsOf } from "../draft.ts";
import { earlierOperands } from "../earlier-operands.ts";
import { Obstacle } from "../outcome.ts";
import { cursorOf, repeatedParts } from "./cursors.ts";
import { endsStatement, Enter, surelyMakes } from "./enter.ts";
import { Fields } from "./fields.ts";
import type { ExplicitStack } from "./stack.ts";

type Loop = TSESTree.ForOfStatement | TSESTree.ForStatement;

const isChildLoop = (node: Node | undefined): node is Loop =>
  node?.type === AST.ForOfStatement || node?.type === AST.ForStatement;

/** Whether the loop can become a part of the driver's: it runs to its end, and its variables meet no others there. */
function canMerge(enter: Enter, loop: Loop): boolean {
  const { file, routine, calls } = enter.recursion;
  const { node: fn } = routine;
  if (!calls.every(({ node }) => contains(loop.body, node)) || enter.returnsIn([loop]).length > 0) return false;
  const breaks = findAll(file, loop.body, (node) => node.type === AST.BreakStatement, isFunction);
  if (breaks.some((node) => jumpTarget(node) === loop)) return false;
  const head = loop.type === AST.ForOfStatement ? loop.left : loop.init;
  if (head?.type !== AST.VariableDeclaration || head.kind === "var") return false;
  const mentions = referencesIn(file, fn, fn);
  const locals = localsOf(file, fn);
  const merged = locals.filter(({ scope }) => scope.block === loop || scope.block === loop.body);
  const byName = new Map(merged.map((variable) => [variable.name, variable]));
  const isClear = (name: string, variable: unknown): boolean => (byName.get(name) ?? variable) === variable;
  return (
    referencesIn(file, fn, loop).every(
      ({ resolved }) => !resolved || !isDeclaredIn(resolved, span(loop.range[1], fn.range[1])),
    ) &&
    locals.every((variable) => isClear(variable.name, variable)) &&
    mentions.every(({ identifier, resolved }) => isClear(identifier.name, resolved))
  );
}

/** Whether the call's statement ends the round, and can run later without anything that the round has computed. */
function canResume(enter: Enter, loop: Loop, { node: call }: Call): boolean {
  const { recursion } = enter;
  const { file, routine } = recursion;
  const host = hostOf(call);
  if (host.type !== AST.ExpressionStatement || !surelyMakes(host, call)) return false;
  const operands = earlierOperands(recursion, host, call);
  if (operands instanceof Obstacle || !endsStatement(loop.body, host.expression)) return false;
  const isOwnVariable = (node: Node): boolean => {
    const variable = variableOf(file, node);
    return variable !== undefined && isDeclaredIn(variable, routine.node) && !isCaptured(variable);
  };
  const uses = referencesIn(file, routine.node, host);
  return (
    operands.every(({ node, as }) => as === "value" && isOwnVariable(node)) &&
    uses.filter((use) => use.isWrite()).every(({ identifier }) => parentOf(identifier) === host.expression) &&
    uses.every(
      ({ identifier, resolved }) =>
        contains(call, identifier) ||
        !resolved ||
        !isDeclaredIn(resolved, loop.type === AST.ForOfStatement ? loop : loop.body),
    ) &&
    narrowedUses(file, routine.node, [host], loop.range[0]).every((use) => contains(call, use))
  );
}

/** Schedules the call, and gives the statement that uses its value once it has ended. */
function resumeAfter(enter: Enter, fields: Fields, call: Call, result: string): string {
  const { draft } = enter;
  const host = hostOf(call.node);
  const isWaiting = fields.add("isWaiting", "false");
  const schedule = [draft.statement(`${isWaiting} = true`), enter.push(call)];
  draft.replace(call.node, result);
  const resume = [
    draft.statement(`${isWaiting} = false`),
    enter.keepFrame(),
    draft.text(host),
    draft.statement("continue"),
  ];
  // A loop's whole body needs no braces, since its statements join the driver's.
  if (isChildLoop(host.parent)) draft.replace(host, schedule.join("\n"));
  else draft.replaceStatement(host, schedule);
  return draft.when(isWaiting, resume);
}

export function childLoop(recursion: Recursion): ExplicitStack | undefined {
  const { calls, routine } = recursion;
  const [call] = calls;
  const statements = statementsOf(routine.node);
  const loop = statements.find((node) => contains(node, call.node));
  if (!isChildLoop(loop)) return undefined;
  const endsRounds = calls.every(({ node }) => endsStatement(loop.body, node));
  const isWorkList = endsRounds && loop === statements.at(-1);
  const enter = Enter.for(recursion, isWorkList ? ["pending", "level"] : ["frames", "frame"]);
  const after = enter?.tail.slice(1) ?? [];
  if (!enter || !canMerge(enter, loop) || !enter.canLeaveFrom(after)) return undefined;
  if (!endsRounds && (calls.length > 1 || !canResume(enter, loop, call))) return undefined;
  const { draft, result } = enter;
  const fields = new Fields(enter);
  if (!fields.keepVariablesFor([...repeatedParts(loop), ...after])) return undefined;
  enter.replaceReturns();
  const resume = endsRounds || result === undefined ? [] : [resumeAfter(enter, fields, call, result)];
  for (const each of endsRounds ? calls : []) draft.replaceStatement(parentOf(each.node), [enter.push(each)]);
  const cursor = cursorOf(enter, fields, loop);
  if (!cursor) return undefined;
  const ending = draft.lines(after, span(loop.range[1], routine.node.body.range[1]));
  const goesOn = after.at(-1)?.type === AST.ReturnStatement || flowOf(draft.file).throughAll(after).normal;
  const leading = span(enter.between(undefined, enter.head.at(-1)).range[1], loop.range[0]);
  const round = [
    ...fields.restore(),
    ...resume,
    ...cursor.advance,
    draft.when(cursor.isDone, [...ending, ...(goesOn ? [draft.statement("continue")] : [])]),
    enter.keepFrame(),
    ...cursor.bind,
    ...draft.contents(loop.body),
  ];
  const edit = enter.finish(draft.withComments(leading, cursor.start()), round, cursor.around);
  return { ...edit, form: isWorkList ? "workList" : "frames" };
}
