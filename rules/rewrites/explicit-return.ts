import { AST } from "../analysis/ast.ts";
import { dispatchOf } from "../analysis/dispatch.ts";
import { pathsAround } from "../analysis/paths.ts";
import type { Call, Recursion } from "../analysis/recursion.ts";
import { Branches, removeDeadJumps, Sites } from "./branches.ts";
import { Draft } from "./draft.ts";
import { Names } from "./names.ts";
import type { Edit } from "./outcome.ts";

/** Puts `return` in front of a procedure's last calls. It is exact because each of them gives `undefined`. */
export function withExplicitReturns(recursion: Recursion, calls: readonly Call[]): Edit | undefined {
  const { file, routine } = recursion;
  const { node: fn } = routine;
  // A replacement may return a value, and TypeScript infers no result through a member's own call.
  const isOpen = (call: Call): boolean =>
    call.isNested ||
    call.form === "accessor" ||
    dispatchOf(recursion, call) !== undefined ||
    (file.isTypeScript && !fn.returnType && fn.type !== AST.FunctionDeclaration);
  if (calls.some(isOpen)) return undefined;
  const draft = new Draft(file, fn);
  const sites = new Sites(calls.map(({ node }) => node));
  const branches = new Branches(draft, new Names(file, fn), fn, sites, {
    exit: (code) => [draft.returning(code)],
    site: (node) => [draft.returning(draft.text(node))],
  });
  removeDeadJumps(draft, sites.hosts(), pathsAround(file, sites.nodes));
  for (const host of sites.hosts()) draft.replaceStatement(host, branches.host(host, false));
  return draft.toEdit(fn.body);
}
