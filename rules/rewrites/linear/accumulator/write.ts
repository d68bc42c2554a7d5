// Writes a running result, as tail calls or as a loop.
import { resultValue, statementOf } from "../../../analysis/flow/returns.ts";
import type { Call } from "../../../analysis/recursion/calls.ts";
import { AST, contains, type Node } from "../../../analysis/syntax/ast.ts";
import { statementsOf } from "../../../analysis/syntax/parts.ts";
import { statementsOnTop } from "../../../analysis/values/checks.ts";
import { commute, conversionEffect, Effect, effectOf, effectOfAll, worst } from "../../../analysis/values/effects.ts";
import { operandsIn } from "../../../analysis/values/monoids.ts";
import { callsOf, isBareResult } from "../../../analysis/values/steps.ts";
import type { Edit } from "../../outcome.ts";
import { negated } from "../../text/conditions.ts";
import { Draft } from "../../text/draft.ts";
import { Names } from "../../text/names.ts";
import { isKeywordType } from "../../text/signature.ts";
import { regionAfter } from "../../text/spans.ts";
import { Branches } from "../branches.ts";
import type { LoopPlan } from "../loop/loop.ts";
import { LoopWriter } from "../loop/writer.ts";
import { accumulatorDeclaration, givesItsType } from "../step-code.ts";
import { accumulatorsFor, NO_UPDATE, type Accumulators, type Update } from "./accumulators.ts";
import { Helper, type HelperPlan } from "./helper.ts";
import { evaluatedFirst, type Running } from "./running.ts";

function firstGuardLines({ recursion: { file, routine }, firstGuards }: Running): string[] {
  const draft = new Draft(file, routine.node);
  return firstGuards.map(({ test, outcome, exit }) =>
    draft.when(outcome ? draft.text(test) : negated(draft, test), [draft.returning(draft.text(exit))]),
  );
}

/** Has the base cases finish the accumulators, and takes out the constants that held a result. */
function editBody(draft: Draft, { bases, steps }: Running, accumulators: Accumulators): void {
  for (const base of bases) {
    const code = accumulators.finish(base);
    if (code !== undefined) draft.replace(base, code);
  }
  for (const { step } of steps.values())
    for (const binding of step.bindings) {
      const comments = draft
        .commentsIn(binding)
        .filter((comment) => !callsOf(step).some(({ node }) => contains(node, comment)));
      if (comments.length === 0) draft.remove(binding);
      else draft.replace(binding, comments.map((comment) => draft.text(comment)).join("\n"));
    }
}

function updateAt({ steps }: Running, accumulators: Accumulators, node: Node): Update {
  const own = steps.get(node);
  return own && !isBareResult(own.step) ? accumulators.update(own.step, own.layers) : NO_UPDATE;
}

/** Puts a tail call in each jump's place. Gives the new lines of an expression body that needs statements. */
function writeCalls(
  draft: Draft,
  names: Names,
  plan: Running,
  accumulators: Accumulators,
  callFor: (call: Call, values: string[]) => string,
): string[] | undefined {
  const { jumps, recursion, carrying, steps } = plan;
  const { body } = recursion.routine.node;
  const jump = (node: Node, call: Call): { lines: readonly string[]; value: string } => {
    const { lines, values } = updateAt(plan, accumulators, node);
    return {
      lines,
      value: callFor(
        call,
        accumulators.all.map(({ name }) => values.get(name)?.code ?? name),
      ),
    };
  };
  const branches = new Branches(draft, names, jumps, {
    exit: (code) => [draft.returning(code)],
    jump(node, call) {
      const { lines, value } = jump(node, call);
      return [...lines, draft.returning(value)];
    },
  });
  for (const [statement, own] of Map.groupBy(jumps.calls, ([node]) => statementOf(node))) {
    if (carrying.kind === "none" && !own.some(([node]) => steps.has(node))) continue;
    const value = resultValue(statement);
    const needsStatements = carrying.kind === "array" && own.some(([node]) => steps.has(node));
    if (statement === body && needsStatements) return branches.statement(statement, false);
    // Parentheses that were there for a long expression go with it.
    if (statement !== body && (needsStatements || !value || jumps.calls.has(value)))
      draft.replaceStatement(statement, branches.statement(statement, false));
    else for (const [node, call] of own) draft.replace(node, jump(node, call).value);
  }
  return undefined;
}

/** Where nothing accumulates, the function can call itself as before. */
export function writeDirectCalls(plan: Running): Edit {
  const { file, routine } = plan.recursion;
  const { node: fn } = routine;
  const [draft, names] = [new Draft(file, fn), new Names(file, fn)];
  const accumulators = accumulatorsFor(draft, names, plan);
  editBody(draft, plan, accumulators);
  writeCalls(draft, names, plan, accumulators, (call) => draft.text(call.node));
  if (fn.body.type === AST.BlockStatement)
    draft.replaceBody(fn, draft.lines(statementsOf(fn), regionAfter(file, fn, [])));
  else draft.replace(fn.body, draft.withComments(fn.body, [draft.text(fn.body)]).join("\n"));
  return draft.toEdit(fn);
}

export function writeHelper(plan: Running, helperPlan: HelperPlan): Edit {
  const { recursion, jumps, steps } = plan;
  const { file, routine } = recursion;
  const { node: fn } = routine;
  const goesFirst = [...jumps.calls].some(([node, { args = [], route, receiver }]) => {
    const operands = plan.carrying.kind === "array" ? [] : evaluatedFirst(file, steps.get(node)?.layers ?? []);
    const passed = route === "receiver" && receiver ? [receiver, ...args] : args;
    const writes = passed.some((value) => effectOf(file, value) === Effect.Writes);
    return (writes && operands.length > 0) || !commute(effectOfAll(file, operands), effectOfAll(file, passed));
  });
  const helper = new Helper(helperPlan, goesFirst);
  const { draft, names } = helper;
  const accumulators = accumulatorsFor(draft, names, plan);
  editBody(draft, plan, accumulators);
  const lowered = writeCalls(draft, names, plan, accumulators, (call, values) => helper.call(call, values));

  const onTop = statementsOnTop(recursion);
  const statements = statementsOf(fn).filter((node) => !onTop.includes(node));
  const region = regionAfter(file, fn, onTop);
  const head = helper.head(accumulators.all);
  const [only = fn.body, second] = statements;
  const isShort = !second && !lowered && plan.carrying.kind !== "array" && draft.commentsIn(region).length === 0;
  const value = isShort ? resultValue(only) : undefined;
  const lines = lowered ?? (only === fn.body ? [draft.returning(draft.text(only))] : draft.lines(statements, region));
  const declaration = value ? draft.arrow(head, draft.text(value), value) : `${head} => ${draft.block(lines)}`;
  const added = [
    ...firstGuardLines(plan),
    draft.statement(declaration),
    draft.returning(helper.entry(accumulators.all)),
  ];
  draft.replaceBodyAfter(fn, onTop, added);
  return draft.toEdit(fn);
}

export function writeRunningLoop(plan: Running, loop: LoopPlan): Edit {
  const writer = new LoopWriter(loop);
  const { draft, names } = writer;
  const { file } = draft;
  const { carrying, steps } = plan;
  return writer.write(() => {
    const accumulators = accumulatorsFor(draft, names, plan);
    editBody(draft, plan, accumulators);
    const isInferred = (type: string | undefined): boolean =>
      carrying.kind === "repeat" ? givesItsType(plan.recursion, carrying.base, type) : isKeywordType(type);
    const declarations = accumulators.all.map(({ name, type, seed }) =>
      accumulatorDeclaration(draft, carrying.kind === "array" ? "const" : "let", name, type, seed, isInferred(type)),
    );
    return {
      before: [...firstGuardLines(plan), ...declarations],
      atJump(node) {
        const { lines, values } = updateAt(plan, accumulators, node);
        const assignments = [...values].map(([name, { code, inPlace }]) =>
          draft.statement(inPlace ?? `${name} = ${code}`),
        );
        const layers = steps.get(node)?.layers ?? [];
        const operands = operandsIn(layers);
        // Whatever the operands read, they have to read it before the arguments can assign it.
        const effect = worst(Effect.Reads, worst(effectOfAll(file, operands), conversionEffect(file, operands)));
        return [{ nodes: operands, effect, lines: [...lines, ...assignments] }];
      },
    };
  });
}
