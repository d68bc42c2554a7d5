// A body whose calls are all in one loop. Where nothing is pending but the remaining rounds, the stack is a work list.
import { AST, contains, isFunction, parentOf, statementsIn, type Node } from "../../analysis/ast.ts";
import type { Call } from "../../analysis/calls.ts";
import { narrowedUses } from "../../analysis/narrowing.ts";
import { flowOf, jumpTarget } from "../../analysis/paths.ts";
import type { Recursion } from "../../analysis/recursion.ts";
import { hostOf } from "../../analysis/returns.ts";
import { isCaptured, isDeclaredIn, localsOf, referencesIn, variableOf } from "../../analysis/scope.ts";
import { findAll } from "../../analysis/walk.ts";
import { earlierOperands } from "../earlier-operands.ts";
import { Obstacle } from "../outcome.ts";
import { span, statementsOf } from "../spans.ts";
import { cursorOf } from "./cursors.ts";
import { Driver, endsStatement, surelyMakes } from "./driver.ts";
import { Fields } from "./fields.ts";
import { roundsOf, type Rounds } from "./rounds.ts";
import type { ExplicitStack } from "./stack.ts";

/** Whether the loop can become a part of the driver's: it runs to its end, and its variables meet no others there. */
function canMerge(driver: Driver, rounds: Rounds): boolean {
  const { file, routine } = driver.recursion;
  const { node: fn } = routine;
  const { statement, body } = rounds;
  const breaks = findAll(file, body, (node) => node.type === AST.BreakStatement, isFunction);
  if (breaks.some((node) => jumpTarget(node) === statement) || driver.returnsIn([statement]).length > 0) return false;
  const later = span(statement.range[1], fn.range[1]);
  if (referencesIn(file, fn, statement).some(({ resolved }) => resolved && isDeclaredIn(resolved, later))) return false;
  const callback = rounds.loop ? undefined : rounds.callback;
  const locals = [...localsOf(file, fn), ...(callback ? localsOf(file, callback) : [])];
  const merged = locals.filter(({ scope: { block } }) => block === statement || block === body || block === callback);
  const byName = new Map(merged.map((variable) => [variable.name, variable]));
  const isClear = (name: string, variable: unknown): boolean => (byName.get(name) ?? variable) === variable;
  return (
    locals.every((variable) => isClear(variable.name, variable)) &&
    referencesIn(file, fn, fn).every(({ identifier, resolved }) => isClear(identifier.name, resolved))
  );
}

/** Whether the call's statement ends the round, and can run later without anything that the round has computed. */
function canResume({ recursion }: Driver, { loop, body }: Rounds, { node: call }: Call): boolean {
  const { file, routine } = recursion;
  const host = hostOf(call);
  if (!loop || host.type !== AST.ExpressionStatement || !surelyMakes(host, call)) return false;
  const operands = earlierOperands(recursion, host, call);
  if (operands instanceof Obstacle || !endsStatement(body, host.expression)) return false;
  const isOwnVariable = (node: Node): boolean => {
    const variable = variableOf(file, node);
    return variable !== undefined && isDeclaredIn(variable, routine.node) && !isCaptured(variable);
  };
  const round = loop.type === AST.ForOfStatement ? loop : body;
  const uses = referencesIn(file, routine.node, host);
  return (
    operands.every(({ node, as }) => as === "value" && isOwnVariable(node)) &&
    uses.every((use) => !use.isWrite() || parentOf(use.identifier) === host.expression) &&
    uses.every(
      ({ identifier, resolved }) => contains(call, identifier) || !resolved || !isDeclaredIn(resolved, round),
    ) &&
    narrowedUses(file, routine.node, [host], loop.range[0]).every((use) => contains(call, use))
  );
}

/** Schedules the call, and gives the statement that uses its value once it has ended. */
function resumeAfter(driver: Driver, fields: Fields, { body }: Rounds, call: Call): string {
  const { draft, result = "" } = driver;
  const host = hostOf(call.node);
  const isWaiting = fields.add("isWaiting", "false");
  const schedule = [draft.statement(`${isWaiting} = true`), driver.push(call)];
  draft.replace(call.node, result);
  const resume = [draft.statement(`${isWaiting} = false`), driver.keepFrame(), draft.text(host)];
  // A loop's whole body needs no braces, since its statements join the driver's.
  if (host === body) draft.replace(host, schedule.join("\n"));
  else draft.replaceStatement(host, schedule);
  return draft.when(isWaiting, [...resume, draft.statement("continue")]);
}

/** The statements of a round, with a push in the place of each call whose value is dropped. */
function roundLines(driver: Driver, { body }: Rounds, dropped: readonly Call[]): string[] {
  const { draft } = driver;
  const [first] = dropped;
  if (first?.callee === body) return [];
  if (first?.node === body) return [driver.push(first)];
  for (const call of dropped) draft.replaceStatement(parentOf(call.node), [driver.push(call)]);
  return draft.contents(body);
}

export function childLoop(recursion: Recursion): ExplicitStack | undefined {
  const { calls, routine } = recursion;
  const [call] = calls;
  const statements = statementsOf(routine.node);
  const statement = statements.find((node) => contains(node, call.node));
  const rounds = statement && roundsOf(recursion, statement);
  if (!rounds || !calls.every(({ callee }) => contains(rounds.body, callee))) return undefined;
  const { body } = rounds;
  const endsRounds = calls.every(
    ({ node, callee, form }) => callee === body || (form === "call" && (node === body || endsStatement(body, node))),
  );
  const isWorkList = endsRounds && statement === statements.at(-1);
  const driver = Driver.for(recursion, isWorkList ? ["pending", "level"] : ["frames", "frame"], endsRounds);
  const after = driver?.tail.slice(1) ?? [];
  if (!driver || !canMerge(driver, rounds) || !driver.canLeaveFrom(after)) return undefined;
  if (!endsRounds && (calls.length > 1 || !canResume(driver, rounds, call))) return undefined;
  const { draft } = driver;
  const fields = new Fields(driver);
  if (!fields.keepVariablesFor([...rounds.parts, ...after])) return undefined;
  driver.replaceReturns();
  const isLastAct = call.node === body || parentOf(call.node) === (statementsIn(body)?.at(-1) ?? body);
  const { jumps } = flowOf(draft.file).through(body);
  driver.holdsTop = isWorkList && calls.length === 1 && isLastAct && jumps.length === 0 && !driver.leavesEarly;
  const resume = endsRounds ? [] : [resumeAfter(driver, fields, rounds, call)];
  const lines = roundLines(driver, rounds, endsRounds ? calls : []);
  const cursor = cursorOf(driver, fields, rounds);
  if (!cursor) return undefined;

  const ending = draft.lines(after, span(statement.range[1], routine.node.body.range[1]));
  const goesOn = after.at(-1)?.type === AST.ReturnStatement || flowOf(draft.file).throughAll(after).normal;
  const leading = span(driver.between(undefined, driver.head.at(-1)).range[1], statement.range[0]);
  const round = [
    ...fields.restore(),
    ...resume,
    ...cursor.advance,
    draft.when(cursor.isDone, [
      ...ending,
      ...(driver.holdsTop ? [draft.statement(`${driver.frame} = ${driver.stack}.pop()`)] : []),
      ...(goesOn ? [draft.statement("continue")] : []),
    ]),
    driver.keepFrame(),
    ...cursor.bind,
    ...lines,
  ];
  const edit = driver.finish(draft.withComments(leading, cursor.start), round, cursor);
  return { ...edit, form: isWorkList ? "workList" : "frames" };
}
