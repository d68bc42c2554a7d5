import type { TSESTree } from "@typescript-eslint/utils";
import {
  AST,
  bySourceOrder,
  indexFrom,
  isClass,
  isFunction,
  isLoop,
  unwrap,
  type FunctionNode,
  type LoopNode,
  type Node,
} from "../syntax/ast.ts";
import { perFile, type File } from "../file.ts";
import { childrenOf } from "../syntax/walk.ts";

/** The ways in which control can leave a statement. A jump is given by the statement that makes it. */
export interface Exits {
  normal: boolean;
  /** It can return or throw, or go on for ever. */
  leaves: boolean;
  jumps: (TSESTree.BreakStatement | TSESTree.ContinueStatement)[];
}

/** Nodes at which a path stops being of interest. */
type Stop = (node: Node) => "hit" | undefined;

/** Statements nested deeper than this are taken to end in any way. `else if` does not count as nesting. */
const MAX_DEPTH = 300;

export function jumpTarget(jump: TSESTree.BreakStatement | TSESTree.ContinueStatement): Node {
  let target: Node = jump;
  while (target.parent) {
    target = target.parent;
    if (!jump.label) {
      if (isLoop(target) || (jump.type === AST.BreakStatement && target.type === AST.SwitchStatement)) break;
    } else if (target.type === AST.LabeledStatement && target.label.name === jump.label.name) break;
  }
  if (jump.type === AST.ContinueStatement) while (target.type === AST.LabeledStatement) target = target.body;
  return target;
}

function surelyRun(file: File, node: Node): readonly Node[] {
  if (isFunction(node) || isClass(node)) return [];
  switch (node.type) {
    case AST.LogicalExpression:
      return [node.left];
    case AST.ConditionalExpression:
      return [node.test];
    case AST.AssignmentPattern:
      return [];
    case AST.AssignmentExpression:
      return /^(\|\||&&|\?\?)=$/.test(node.operator) ? [node.left] : [node.left, node.right];
    case AST.ChainExpression: {
      let head = unwrap(node);
      for (let link: Node = head; link.type === AST.CallExpression || link.type === AST.MemberExpression;) {
        const { optional } = link;
        link = link.type === AST.CallExpression ? link.callee : link.object;
        while (link.type === AST.TSNonNullExpression) link = link.expression;
        if (optional) head = link;
      }
      return [head];
    }
    default:
      return childrenOf(file, node);
  }
}

/** Finds the paths through code that get by without meeting a stop. */
export class Paths {
  readonly #file: File;
  readonly #stop: Stop | undefined;
  readonly #hits: readonly Node[] | undefined;
  readonly #known = new Map<Node, Exits>();
  #depth = 0;

  /** `hits`, if given, are all the nodes that `stop` hits, so that the search can skip code that has none. */
  constructor(file: File, stop?: Stop, hits?: Iterable<Node>) {
    this.#hits = hits && [...hits].sort(bySourceOrder);
    this.#file = file;
    this.#stop = stop;
  }

  /** Whether every evaluation of the expression meets a stop. */
  surelyHits(root: Node | null | undefined): boolean {
    const stop = this.#stop;
    if (!stop || !root) return false;
    const stack = [root];
    for (let node = stack.pop(); node; node = stack.pop()) {
      if (stop(node) === "hit") return true;
      if (this.#hits && indexFrom(this.#hits, node.range[0]) === indexFrom(this.#hits, node.range[1])) continue;
      if (node.type === AST.ConditionalExpression && !this.through(node).normal) return true;
      if (node.type !== AST.ConditionalExpression) for (const child of surelyRun(this.#file, node)) stack.push(child);
    }
    return false;
  }

  through(node: Node): Exits {
    let exits = this.#known.get(node);
    if (exits) return exits;
    exits = { normal: true, leaves: true, jumps: [] };
    if (this.#depth >= MAX_DEPTH) return exits;
    this.#depth++;
    exits = this.#trace(node);
    this.#depth--;
    this.#known.set(node, exits);
    return exits;
  }

  /** Whether a path gets to the closing brace of the function. */
  fallsOff({ body }: FunctionNode): boolean {
    return body.type === AST.BlockStatement && this.through(body).normal;
  }

  throughAll(statements: readonly Node[]): Exits {
    const exits: Exits = { normal: true, leaves: false, jumps: [] };
    for (const statement of statements) {
      if (!exits.normal) break;
      exits.normal = false;
      merge(exits, this.through(statement));
    }
    return exits;
  }

  #trace(node: Node): Exits {
    const exits: Exits = { normal: false, leaves: false, jumps: [] };
    if (this.#stop?.(node) === "hit") return exits;
    if (isLoop(node)) return this.#traceLoop(node, exits);
    switch (node.type) {
      case AST.BlockStatement:
        return this.throughAll(node.body);
      case AST.ConditionalExpression:
      case AST.IfStatement:
        for (let link: Node | null = node; ; link = link.alternate) {
          if (!link) return { ...exits, normal: true };
          if (link.type !== AST.IfStatement && link.type !== AST.ConditionalExpression) {
            return merge(exits, this.through(link));
          }
          if (this.surelyHits(link.test)) return exits;
          merge(exits, this.through(link.consequent));
        }
      case AST.SwitchStatement: {
        if (this.surelyHits(node.discriminant)) return exits;
        // Every case is an entry, so falling into the next one adds no new path.
        let fallsOut = true;
        for (const { consequent } of node.cases) {
          const ofCase = this.throughAll(consequent);
          merge(exits, ofCase);
          fallsOut = ofCase.normal;
        }
        exits.normal = fallsOut || node.cases.every(({ test }) => test !== null);
        return absorbBreaks(node, exits);
      }
      case AST.LabeledStatement:
        return absorbBreaks(node, merge(exits, this.through(node.body)));
      case AST.WithStatement:
        return this.through(node.body);
      case AST.TryStatement: {
        merge(exits, this.through(node.block));
        if (node.handler) merge(exits, this.through(node.handler.body));
        if (!node.finalizer) return exits;
        const last = this.through(node.finalizer);
        return last.normal ? merge(exits, { ...last, normal: false }) : last;
      }
      case AST.BreakStatement:
      case AST.ContinueStatement:
        return { ...exits, jumps: [node] };
      case AST.ReturnStatement:
      case AST.ThrowStatement:
        return { ...exits, leaves: !this.surelyHits(node.argument) };
      default:
        return { ...exits, normal: !this.surelyHits(node) };
    }
  }

  #traceLoop(loop: LoopNode, exits: Exits): Exits {
    const test = "test" in loop ? loop.test : loop.right;
    const checksFirst = loop.type !== AST.DoWhileStatement;
    if (checksFirst && this.surelyHits(test)) return exits;
    if (loop.type === AST.ForStatement && this.surelyHits(loop.init)) return exits;
    const body = this.through(loop.body);
    const goesRound =
      body.normal || body.jumps.some((jump) => jump.type === AST.ContinueStatement && jumpTarget(jump) === loop);
    const isEndless = !test || ("test" in loop && test.type === AST.Literal && Boolean(test.value));
    merge(exits, body);
    exits.normal = !isEndless && (checksFirst || (goesRound && !this.surelyHits(test)));
    exits.leaves ||= isEndless && goesRound;
    return absorbBreaks(loop, exits);
  }
}

function merge(exits: Exits, other: Exits): Exits {
  exits.normal ||= other.normal;
  exits.leaves ||= other.leaves;
  for (const jump of other.jumps) exits.jumps.push(jump);
  return exits;
}

function absorbBreaks(statement: Node, exits: Exits): Exits {
  exits.jumps = exits.jumps.filter((jump) => {
    if (jumpTarget(jump) !== statement) return true;
    exits.normal ||= jump.type === AST.BreakStatement;
    return false;
  });
  return exits;
}

/** The paths that avoid all of the given nodes. */
export function pathsAround(file: File, nodes: Iterable<Node>): Paths {
  const stops = new Set(nodes);
  return new Paths(file, (node) => (stops.has(node) ? "hit" : undefined), stops);
}

/** The plain control flow of a file, with no stops. */
export const flowOf = perFile((file) => new Paths(file));
