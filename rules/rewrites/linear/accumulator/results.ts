import { AST, type Node } from "../../../analysis/syntax/ast.ts";
import { groupBy } from "../../../analysis/group-by.ts";
import type { Recursion } from "../../../analysis/recursion/recursion.ts";
import { statementOf, resultValue } from "../../../analysis/flow/returns.ts";
import { Branches } from "../branches.ts";
import type { Helper } from "../helper.ts";
import type { Sites } from "../sites.ts";

export interface Results {
  readonly sites: Sites;
  /** New code for values that are returned without recursion. */
  readonly bases: ReadonlyMap<Node, string>;
  needsStatements(site: Node): boolean;
  /** The call that is returned in the site's place, and the statements that lead up to it. */
  site(node: Node): { lines: string[]; value?: string };
}

/**
 * Rewrites what a function returns, in place where no statements are needed.
 * Gives the helper's lines, unless its body is still the function's with only expressions replaced.
 */
export function rewriteResults(
  helper: Helper,
  { routine: { node: fn } }: Recursion,
  results: Results,
): string[] | undefined {
  const { draft, names } = helper;
  const { sites } = results;
  for (const [base, code] of results.bases) draft.replace(base, code);
  const branches = new Branches(draft, names, sites, {
    exit: (code) => [draft.returning(code)],
    site(node) {
      const { lines, value } = names.inBlock(() => results.site(node));
      return value === undefined ? lines : [...lines, draft.returning(value)];
    },
  });
  let isLowered = false;
  for (const [host, own] of groupBy(sites.nodes, statementOf)) {
    if (host.type === AST.ExpressionStatement || own.some((site) => results.needsStatements(site))) {
      const lines = branches.host(host, false);
      if (host === fn.body) return lines;
      draft.replaceStatement(host, lines);
      isLowered = true;
      continue;
    }
    for (const site of own) draft.replace(site, results.site(site).value ?? "");
    const value = resultValue(host);
    // Parentheses that were there for a long expression go with it.
    if (value && host !== fn.body)
      draft.replaceStatement(host, [sites.nodes.has(value) ? draft.returning(draft.text(value)) : draft.text(host)]);
  }
  return isLowered ? helper.body() : undefined;
}
