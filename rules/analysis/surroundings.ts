// What surrounds a node inside its nearest function: what follows it, repeats it, or cleans up after it.
import type { TSESTree } from "@typescript-eslint/utils";
import {
  AST,
  closest,
  indexFrom,
  isFunction,
  isLoop,
  isStatement,
  isTypeWrapper,
  parentOf,
  statementsIn,
  type FunctionNode,
  type Node,
} from "./ast.ts";
import { cached, childrenOf, perFile, type File } from "./file.ts";
import { flowOf, jumpTarget, Paths } from "./paths.ts";
import { isEmptyReturn } from "./returns.ts";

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
    | "using";
  readonly node: Node;
}

/** What surrounds a node inside its nearest function. Each one follows from its parent's, so a file costs linear time. */
export interface Context {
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

export const awaitsIn = perFile((file) => new Paths(file, (node) => (isAwait(node) ? "hit" : undefined)));

const isInert = (node: Node): boolean =>
  node.type === AST.EmptyStatement ||
  node.type === AST.FunctionDeclaration ||
  node.type === AST.TSTypeAliasDeclaration ||
  node.type === AST.TSInterfaceDeclaration;

const activeStatements = cached((list: Node) => (statementsIn(list) ?? []).filter((node) => !isInert(node)));

const firstUsing = cached((list: Node) =>
  statementsIn(list)?.find((node) => node.type === AST.VariableDeclaration && node.kind.endsWith("using")),
);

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
  jump.type === AST.BreakStatement && isLoop(jumpTarget(jump)) && !closestLoopIn(jumpTarget(jump));

function closestLoopIn(node: Node): Node | undefined {
  const found = closest(node, (ancestor) => isLoop(ancestor) || isFunction(ancestor));
  return found && isLoop(found) ? found : undefined;
}

class Contexts {
  readonly #file: File;
  readonly #known = new Map<Node, Context>();

  constructor(file: File) {
    this.#file = file;
  }

  of(node: Node): Context {
    const unknown: Node[] = [];
    let context = this.#known.get(node);
    for (; !context; context = this.#known.get(node)) {
      unknown.push(node);
      if (!node.parent || isFunction(node.parent)) break;
      node = node.parent;
    }
    for (const child of unknown.reverse()) {
      context = context ? this.#enter({ ...context }, parentOf(child), child) : startOf(child);
      this.#known.set(child, context);
    }
    return context ?? startOf(node);
  }

  /** Turns a copy of the parent's context into the child's. */
  #enter(context: Context, parent: Node, child: Node): Context {
    if (context.fn?.async) context.afterAwait ||= this.#followsAwait(parent, child);
    if (statementsIn(parent) && isStatement(child)) return this.#enterList(context, parent, child);
    const then = (kind: Work["kind"], node: Node = parent): Context => {
      context.next = { kind, node };
      return context;
    };
    if (isLoop(parent)) {
      const runsOnce = child === ("init" in parent ? parent.init : "right" in parent ? parent.right : undefined);
      if (!runsOnce) context.repeatedBy = parent;
      if (child !== parent.body) return then(runsOnce ? "operand" : "condition");
      if (parent.type === AST.ForOfStatement) context.cleanup = { kind: "forOf", node: parent };
      if (parent.type === AST.ForInStatement) context.forIn = parent;
      const head = parent.type === AST.ForStatement ? parent.init : null;
      if (head?.type === AST.VariableDeclaration && head.kind.endsWith("using")) {
        context.cleanup = { kind: "using", node: head };
      }
      return then("nextRound");
    }
    switch (parent.type) {
      case AST.ReturnStatement:
        return { ...context, next: undefined, isReturned: true, repeatedBy: undefined };
      case AST.ThrowStatement:
        context.repeatedBy = undefined;
        return then("throw");
      case AST.ConditionalExpression:
      case AST.IfStatement:
        return child === parent.test ? then("condition") : context;
      case AST.SwitchStatement: {
        if (child === parent.discriminant) return then("condition");
        const later = parent.cases.slice(indexFrom(parent.cases, child.range[1]));
        const fallsInto = later.find((next) => activeStatements(next).length > 0);
        return this.#continueAt(context, fallsInto && activeStatements(fallsInto)[0]);
      }
      case AST.SwitchCase:
        return then("condition");
      case AST.TryStatement:
        if (child === parent.finalizer) return then("resume");
        if (child === parent.block && parent.handler) context.cleanup = { kind: "catch", node: parent };
        else if (parent.finalizer) context.cleanup = { kind: "finally", node: parent };
        return context;
      case AST.CatchClause:
        return child === parent.body ? context : then("stored");
      case AST.LogicalExpression:
        return child === parent.left ? then("alternative") : context;
      case AST.SequenceExpression: {
        const following = parent.expressions[indexFrom(parent.expressions, child.range[1])];
        return following ? then("statements", following) : context;
      }
      case AST.ChainExpression:
      case AST.ExpressionStatement:
      case AST.LabeledStatement:
        return context;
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
        return { ...context, fn: child === parent.value && !parent.static ? undefined : context.fn };
      default:
        return isTypeWrapper(parent) ? context : then("operand");
    }
  }

  #enterList(context: Context, list: Node, child: Node): Context {
    const using = firstUsing(list);
    if (using && using.range[1] <= child.range[0]) context.cleanup = { kind: "using", node: using };
    if (context.repeatedBy && child.range[0] > (lastThatStays(list, this.#file)?.range[0] ?? -1)) {
      context.repeatedBy = undefined;
    }
    const statements = activeStatements(list);
    return this.#continueAt(context, statements[indexFrom(statements, child.range[1])]);
  }

  #continueAt(context: Context, statement: Node | undefined): Context {
    if (!statement) return context;
    if (statement.type === AST.BreakStatement) context.next = this.#known.get(jumpTarget(statement))?.next;
    else if (isEmptyReturn(this.#file, statement)) context.next = undefined;
    else context.next = { kind: "statements", node: statement };
    return context;
  }

  #followsAwait(parent: Node, child: Node): boolean {
    const awaits = awaitsIn(this.#file);
    if (statementsIn(parent)) return (firstAwaiting(parent, this.#file)?.range[1] ?? Infinity) <= child.range[0];
    if (parent.type === AST.ForOfStatement && parent.await) return child === parent.body;
    switch (parent.type) {
      case AST.TryStatement:
        return false;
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

function startOf(node: Node): Context {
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

export const contextsIn = perFile((file) => new Contexts(file));
