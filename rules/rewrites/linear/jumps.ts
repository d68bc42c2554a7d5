import type { File } from "../../analysis/file.ts";
import { pathsAround, type Paths } from "../../analysis/flow/paths.ts";
import { isEmptyReturn, resultValue, statementOf } from "../../analysis/flow/returns.ts";
import type { Call } from "../../analysis/recursion/calls.ts";
import { AST, holdsStatements, parentOf, tailParts, type Node } from "../../analysis/syntax/ast.ts";
import { statementsAfter } from "../../analysis/syntax/parts.ts";

/** The nodes in whose place a rewrite goes on to the next level, each with the call that did so. */
export class Jumps {
  readonly calls: ReadonlyMap<Node, Call>;
  /** Code that is cut down to a part of it, which is then what the function returns. */
  readonly cuts: ReadonlyMap<Node, Node>;
  readonly #holders = new Set<Node>();

  constructor(calls: ReadonlyMap<Node, Call>, cuts: ReadonlyMap<Node, Node> = new Map()) {
    this.calls = calls;
    this.cuts = cuts;
    for (const jump of calls.keys()) {
      for (let node: Node | undefined = jump; node && !this.#holders.has(node); node = node.parent)
        this.#holders.add(node);
    }
  }

  static at(calls: readonly Call[]): Jumps {
    return new Jumps(new Map(calls.map((call) => [call.node, call])));
  }

  within(node: Node): boolean {
    return this.#holders.has(node);
  }

  /** The statements, or the expression body, that the jumps belong to. */
  statements(): Node[] {
    return [...new Set([...this.calls.keys()].map(statementOf))];
  }

  /** The paths that reach no jump. A call on an optional receiver ends its level either way, as cut code does. */
  paths(file: File): Paths {
    const jumps = [...this.calls.keys()].map((node) =>
      node.parent?.type === AST.ChainExpression ? node.parent : node,
    );
    return pathsAround(file, [...jumps, ...this.cuts.keys()]);
  }

  /** Where these results end the function with no jump: a value, a bare `return`, or an operator that short-circuits. */
  exitsIn(results: readonly Node[]): Node[] {
    const exits: Node[] = [];
    const queue = results.map((result) => this.cuts.get(result) ?? resultValue(result) ?? result);
    for (const node of queue) {
      const part = this.cuts.get(node);
      if (part) queue.push(part);
      if (part || this.calls.has(node)) continue;
      if (!this.within(node) || node.type === AST.LogicalExpression) exits.push(node);
      if (this.within(node)) queue.push(...tailParts(node));
    }
    return exits;
  }

  /** Each `break` or bare `return` that follows a statement which now jumps. */
  deadEnds(file: File): Set<Node> {
    const paths = this.paths(file);
    const dead = new Set<Node>();
    for (const statement of this.statements()) {
      for (let node = statement; node.type !== AST.ReturnStatement && holdsStatements(node); node = parentOf(node)) {
        const [next] = statementsAfter(node);
        if (next && (next.type === AST.BreakStatement || isEmptyReturn(file, next)) && !paths.through(node).normal)
          dead.add(next);
      }
    }
    return dead;
  }
}
