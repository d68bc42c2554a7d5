import { AST } from "../../analysis/syntax/ast.ts";
import type { Call } from "../../analysis/recursion/calls.ts";
import { dispatchOf } from "../../analysis/recursion/dispatch.ts";
import { pathsAround } from "../../analysis/flow/paths.ts";
import type { Recursion } from "../../analysis/recursion/recursion.ts";
import { returnsIn } from "../../analysis/flow/returns.ts";
import { Branches } from "./branches.ts";
import { Draft } from "../text/draft.ts";
import { Names } from "../text/names.ts";
import type { Edit } from "../outcome.ts";
import { removeDeadJumps, Sites } from "./sites.ts";

/** Puts `return` in front of a procedure's last calls. It is exact because each of them gives `undefined`. */
export function withExplicitReturns(recursion: Recursion, calls: readonly Call[]): Edit | undefined {
  const { file, routine } = recursion;
  const { node: fn } = routine;
  const sites = new Sites(calls.map(({ node }) => node));
  const paths = pathsAround(file, sites.nodes);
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
  const branches = new Branches(draft, new Names(file, fn), sites, {
    exit: (code) => [draft.returning(code)],
    site: (node) => [draft.returning(draft.text(node))],
  });
  removeDeadJumps(draft, sites.hosts(), paths);
  for (const host of sites.hosts()) draft.replaceStatement(host, branches.host(host, false));
  return draft.toEdit(fn.body);
}
