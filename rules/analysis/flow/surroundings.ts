// What surrounds a node inside its nearest function: what follows it, repeats it, or cleans up after it.
import type { TSESTree } from "@typescript-eslint/utils";
import {
  AST,
  indexFrom,
  isFunction,
  isLoop,
  isStatement,
  isTypeWrapper,
  isUsing,
  loopAround,
  parentOf,
  statementsIn,
  type FunctionNode,
  type Node,
} from "../syntax/ast.ts";
import { cached } from "../cache.ts";
import { perFile, type File } from "../file.ts";
import { flowOf, jumpTarget, Paths } from "./paths.ts";
import { isEmptyReturn } from "./returns.ts";
import { childrenOf, findAll } from "../syntax/walk.ts";

/** What keeps the caller's frame alive during a call. `node` is the code that does so. */
export interface Work {
  readonly kind:
    | "alternative"
    | "asyncFunction"
    | "await"
    | "callback"
    | "catch"
    | "condition"
    | "default"
    | "delegation"
    | "discarded"
    | "finally"
    | "forIn"
    | "forOf"
    | "missingReturn"
    | "nextRound"
    | "operand"
    | "resume"
    | "sloppy"
    | "statements"
    | "stored"
    | "throw"
    | "using"
    | "wrapper";
  readonly node: Node;
}

/** What surrounds a node inside its nearest function. Each one follows from its parent's, so a file costs linear time. */
export interface Surroundings {
  fn: FunctionNode | undefined;
  /** What follows the node. Any syntax that is not listed as passing control straight on sets it. */
  next: Work | undefined;
  isReturned: boolean;
  /** What must still happen even if the node returns. */
  cleanup: Work | undefined;
  repeatedBy: Node | undefined;
  forIn: Node | undefined;
  afterAwait: boolean;
}

const isAwait = (node: Node): boolean =>
  node.type === AST.AwaitExpression || (node.type === AST.ForOfStatement && node.await);

/** Whether a block handles the errors of an `await`. One that is thrown before that `await` pauses is left out of account. */
function handlesAwait(file: File, block: Node): boolean {
  const handler = parentOf(block);
  if (block.type !== AST.BlockStatement || handler.type !== AST.CatchClause) return false;
  const tried = handler.parent.block;
  const [first] = findAll(file, tried, (node) => isAwait(node) || node.type === AST.ThrowStatement, isFunction);
  return first !== undefined && isAwait(first) && !awaitsIn(file).through(tried).normal;
}

export const awaitsIn: (file: File) => Paths = perFile(
  (file) => new Paths(file, (node) => (isAwait(node) || handlesAwait(file, node) ? "hit" : undefined)),
);

const isInert = (node: Node): boolean =>
  node.type === AST.EmptyStatement ||
  node.type === AST.FunctionDeclaration ||
  node.type === AST.TSTypeAliasDeclaration ||
  node.type === AST.TSInterfaceDeclaration;

const activeStatements = cached((list: Node) => (statementsIn(list) ?? []).filter((node) => !isInert(node)));

const firstUsing = cached((list: Node) => statementsIn(list)?.find(isUsing));

const firstAwaiting = cached((list: Node, file: File) =>
  statementsIn(list)?.find((node) => !awaitsIn(file).through(node).normal),
);

/** The last statement of a list from which control can go on in an enclosing loop without leaving it first. */
const lastThatStays = cached((list: Node, file: File): Node | undefined => {
  const statements = activeStatements(list);
  const flow = flowOf(file);
  if (flow.throughAll(statements).normal) return statements.at(-1);
  return statements.findLast((node) => flow.through(node).jumps.some((jump) => !isBreakFromLoop(jump)));
});

const isBreakFromLoop = (jump: TSESTree.BreakStatement | TSESTree.ContinueStatement): boolean =>
  jump.type === AST.BreakStatement && isLoop(jumpTarget(jump)) && !loopAround(jumpTarget(jump));

class SurroundingsByNode {
  readonly #file: File;
  readonly #known = new Map<Node, Surroundings>();

  constructor(file: File) {
    this.#file = file;
  }

  of(node: Node): Surroundings {
    const unknown: Node[] = [];
    let around = this.#known.get(node);
    for (; !around; around = this.#known.get(node)) {
      unknown.push(node);
      if (!node.parent || isFunction(node.parent)) break;
      node = node.parent;
    }
    for (const child of unknown.reverse()) {
      around = around ? this.#enter({ ...around }, parentOf(child), child) : startOf(child);
      this.#known.set(child, around);
    }
    return around ?? startOf(node);
  }

  /** Turns a copy of the parent's surroundings into the child's. */
  #enter(around: Surroundings, parent: Node, child: Node): Surroundings {
    if (around.fn?.async) around.afterAwait ||= this.#followsAwait(parent, child);
    if (statementsIn(parent) && isStatement(child)) return this.#enterList(around, parent, child);
    const then = (kind: Work["kind"], node: Node = parent): Surroundings => {
      around.next = { kind, node };
      return around;
    };
    if (isLoop(parent)) {
      const runsOnce = child === ("init" in parent ? parent.init : "right" in parent ? parent.right : undefined);
      if (!runsOnce) around.repeatedBy = parent;
      if (child !== parent.body) return then(runsOnce ? "operand" : "condition");
      if (parent.type === AST.ForOfStatement) around.cleanup = { kind: "forOf", node: parent };
      if (parent.type === AST.ForInStatement) around.forIn = parent;
      const head = parent.type === AST.ForStatement ? parent.init : null;
      if (head && isUsing(head)) {
        around.cleanup = { kind: "using", node: head };
      }
      return then("nextRound");
    }
    switch (parent.type) {
      case AST.ReturnStatement:
        return { ...around, next: undefined, isReturned: true, repeatedBy: undefined };
      case AST.ThrowStatement:
        around.repeatedBy = undefined;
        return then("throw");
      case AST.ConditionalExpression:
      case AST.IfStatement:
        return child === parent.test ? then("condition") : around;
      case AST.SwitchStatement: {
        if (child === parent.discriminant) return then("condition");
        const later = parent.cases.slice(indexFrom(parent.cases, child.range[1]));
        const fallsInto = later.find((next) => activeStatements(next).length > 0);
        return this.#continueAt(around, fallsInto && activeStatements(fallsInto)[0]);
      }
      case AST.SwitchCase:
        return then("condition");
      case AST.TryStatement:
        if (child === parent.finalizer) return then("resume");
        if (child === parent.block && parent.handler) around.cleanup = { kind: "catch", node: parent };
        else if (parent.finalizer) around.cleanup = { kind: "finally", node: parent };
        return around;
      case AST.CatchClause:
        return child === parent.body ? around : then("stored");
      case AST.LogicalExpression:
        return child === parent.left ? then("alternative") : around;
      case AST.SequenceExpression: {
        const following = parent.expressions[indexFrom(parent.expressions, child.range[1])];
        return following ? then("statements", following) : around;
      }
      case AST.ChainExpression:
      case AST.ExpressionStatement:
      case AST.LabeledStatement:
        return around;
      case AST.AwaitExpression:
        return then("await");
      case AST.YieldExpression:
        return then(parent.delegate ? "delegation" : "operand");
      case AST.AssignmentExpression:
        return then(child === parent.right ? "stored" : "operand");
      case AST.VariableDeclarator:
        return then("stored");
      case AST.PropertyDefinition:
        // A field's initializer runs when an instance is made, which this function need not do.
        return { ...around, fn: child === parent.value && !parent.static ? undefined : around.fn };
      default:
        return isTypeWrapper(parent) ? around : then("operand");
    }
  }

  #enterList(around: Surroundings, list: Node, child: Node): Surroundings {
    const using = firstUsing(list);
    if (using && using.range[1] <= child.range[0]) around.cleanup = { kind: "using", node: using };
    if (around.repeatedBy && child.range[0] > (lastThatStays(list, this.#file)?.range[0] ?? -1)) {
      around.repeatedBy = undefined;
    }
    const statements = activeStatements(list);
    return this.#continueAt(around, statements[indexFrom(statements, child.range[1])]);
  }

  #continueAt(around: Surroundings, statement: Node | undefined): Surroundings {
    if (!statement) return around;
    if (statement.type === AST.BreakStatement) around.next = this.#known.get(jumpTarget(statement))?.next;
    else if (isEmptyReturn(this.#file, statement)) around.next = undefined;
    else around.next = { kind: "statements", node: statement };
    return around;
  }

  #followsAwait(parent: Node, child: Node): boolean {
    const awaits = awaitsIn(this.#file);
    if (statementsIn(parent)) return (firstAwaiting(parent, this.#file)?.range[1] ?? Infinity) <= child.range[0];
    if (parent.type === AST.ForOfStatement && parent.await) return child === parent.body;
    switch (parent.type) {
      case AST.TryStatement: {
        if (child === parent.handler) return handlesAwait(this.#file, parent.handler.body);
        const { normal, leaves, jumps } = awaits.through(parent.block);
        return child === parent.finalizer && !normal && !leaves && jumps.length === 0;
      }
      case AST.ConditionalExpression:
      case AST.IfStatement:
        return child !== parent.test && awaits.surelyHits(parent.test);
      case AST.SwitchStatement:
        return child !== parent.discriminant && awaits.surelyHits(parent.discriminant);
      case AST.ForStatement:
        return (
          child !== parent.init && [parent.init, parent.test].some((head) => head !== child && awaits.surelyHits(head))
        );
      default:
        return childrenOf(this.#file, parent).some(
          (sibling) => sibling.range[1] <= child.range[0] && !isStatement(sibling) && awaits.surelyHits(sibling),
        );
    }
  }
}

function startOf(node: Node): Surroundings {
  const fn = node.parent && isFunction(node.parent) ? node.parent : undefined;
  return {
    fn,
    next: node === fn?.body ? undefined : { kind: "default", node },
    isReturned: node === fn?.body && node.type !== AST.BlockStatement,
    cleanup: undefined,
    repeatedBy: undefined,
    forIn: undefined,
    afterAwait: false,
  };
}

export const surroundingsIn = perFile((file) => new SurroundingsByNode(file));
