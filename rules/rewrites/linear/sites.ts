import {
  AST,
  indexFrom,
  parentOf,
  statementsIn,
  tailParts,
  type FunctionNode,
  type Node,
} from "../../analysis/syntax/ast.ts";
import type { File } from "../../analysis/file.ts";
import type { Paths } from "../../analysis/flow/paths.ts";
import { statementOf, isEmptyReturn, resultsOf, resultValue } from "../../analysis/flow/returns.ts";
import type { Draft } from "../text/draft.ts";

/** The nodes that a rewrite replaces by a jump, and the nodes on the way down to them. */
export class Sites {
  readonly nodes: ReadonlySet<Node>;
  readonly #holders = new Set<Node>();

  constructor(nodes: Iterable<Node>) {
    this.nodes = new Set(nodes);
    for (const site of this.nodes) {
      for (let node: Node | undefined = site; node && !this.#holders.has(node); node = node.parent)
        this.#holders.add(node);
    }
  }

  within(node: Node): boolean {
    return this.#holders.has(node);
  }

  /** The statements, or the expression body, that the sites belong to. */
  hosts(): Node[] {
    return [...new Set([...this.nodes].map(statementOf))];
  }
}

/** Where a function gives a result without reaching a site: a value, a bare `return`, or an operator that short-circuits. */
export function exitsOf(
  file: File,
  fn: FunctionNode,
  sites: Sites,
  hosts: readonly Node[] = resultsOf(file, fn),
): Node[] {
  const exits: Node[] = [];
  const queue = hosts.map((host) => resultValue(host) ?? host);
  for (const node of queue) {
    if (!sites.within(node) || (node.type === AST.LogicalExpression && !sites.nodes.has(node))) exits.push(node);
    if (sites.within(node) && !sites.nodes.has(node)) queue.push(...tailParts(node));
  }
  return exits;
}

/** Deletes the `break` or `return` after a call statement that now jumps. `paths` avoids the jumps. */
export function removeDeadJumps(draft: Draft, hosts: readonly Node[], paths: Paths): Set<Node> {
  const dead = new Set<Node>();
  for (const host of hosts) {
    for (let node = host; node.type !== AST.ReturnStatement && isStatementOrClause(node); node = parentOf(node)) {
      const list = statementsIn(parentOf(node)) ?? [];
      const next = list[indexFrom(list, node.range[1])];
      if (next && (next.type === AST.BreakStatement || isEmptyReturn(draft.file, next)) && !paths.through(node).normal)
        dead.add(next);
    }
  }
  for (const node of dead) draft.remove(node);
  return dead;
}

const isStatementOrClause = (node: Node): boolean => /Statement$|SwitchCase|CatchClause/.test(node.type);
