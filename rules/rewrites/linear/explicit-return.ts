import { returnsIn } from "../../analysis/flow/returns.ts";
import type { Call } from "../../analysis/recursion/calls.ts";
import { dispatchOf } from "../../analysis/recursion/dispatch.ts";
import type { Recursion } from "../../analysis/recursion/recursion.ts";
import { AST, withWrappers } from "../../analysis/syntax/ast.ts";
import { joinEdits, type Edit } from "../outcome.ts";
import { Draft } from "../text/draft.ts";
import { Names } from "../text/names.ts";
import { Branches } from "./branches.ts";
import { Jumps } from "./jumps.ts";

/** Puts `return` in front of a procedure's last calls. It is exact because each of them gives `undefined`. */
export function withExplicitReturns(recursion: Recursion, calls: readonly Call[]): Edit | undefined {
  const { file, routine } = recursion;
  const { node: fn } = routine;
  const jumps = Jumps.at(calls);
  const paths = jumps.paths(file);
  // TypeScript infers `void` only past a declared function's plain call to itself, and if another path ends.
  const hasOtherEnd = paths.through(fn.body).normal || returnsIn(fn, file).some(({ argument }) => !argument);
  const keepsType = (call: Call): boolean =>
    !file.isTypeScript ||
    Boolean(fn.returnType) ||
    (fn.type === AST.FunctionDeclaration && hasOtherEnd && call.route === "variable" && !call.receiver);
  // A replacement may return a value.
  const isOwn = (call: Call): boolean => !call.isNested && call.form !== "accessor" && !dispatchOf(recursion, call);
  if (!calls.every((call) => isOwn(call) && keepsType(call))) return undefined;
  const draft = new Draft(file, fn);
  const branches = new Branches(draft, new Names(file, fn), jumps, {
    exit: (code) => [draft.returning(code)],
    jump: (node) => [draft.returning(draft.text(node))],
  });
  for (const node of jumps.deadEnds(file)) draft.remove(node);
  for (const statement of jumps.statements()) draft.replaceStatement(statement, branches.statement(statement, false));
  return draft.toEdit(fn.body);
}

/** Puts `return` in front of calls whose result is dropped, although the function's other paths give one. */
export function withMissingReturns({ file }: Recursion, calls: readonly Call[]): Edit | undefined {
  const starts = calls.flatMap(({ node }) => {
    const { parent } = withWrappers(node);
    return parent?.type === AST.ExpressionStatement ? [parent.range[0]] : [];
  });
  const [first, ...others] = starts.map((start): Edit => ({ range: [start, start], text: "return " }));
  return first && joinEdits(file, [first, ...others]);
}
