// The general pending list: each level adds a closure that does what it had left to do.
import type { TSESTree } from "@typescript-eslint/utils";
import { AST, contains, isStatement, parentOf, tailParts, unwrap, type Node } from "../../../analysis/syntax/ast.ts";
import type { Call } from "../../../analysis/recursion/calls.ts";
import { isAssignable } from "../../../analysis/typescript/checker.ts";
import { alternativesOf, declaredResult, declaredType } from "../../../analysis/typescript/declared-types.ts";
import { canRunEarly } from "../../../analysis/values/effects.ts";
import { textOf } from "../../../analysis/file.ts";
import { isWithin, overloadedResult } from "../../../analysis/typescript/instantiation.ts";
import { invocationOf } from "../../../analysis/recursion/invocations.ts";
import { kindOf, kindOfType } from "../../../analysis/values/kinds.ts";
import { narrowedUses } from "../../../analysis/typescript/narrowing.ts";
import { pathsAround } from "../../../analysis/flow/paths.ts";
import { cleanupAround, isLast } from "../../../analysis/flow/position.ts";
import type { Recursion } from "../../../analysis/recursion/recursion.ts";
import { statementOf, isEmptyReturn, isProcedure, resultValue, returnsIn } from "../../../analysis/flow/returns.ts";
import { isCaptured, isDeclaredIn, isReassigned, referencesIn, variableOf } from "../../../analysis/syntax/scope.ts";
import { leafAround } from "../../../analysis/values/steps.ts";
import { Branches } from "../branches.ts";
import type { Draft } from "../../text/draft.ts";
import { earlierOperands, type Earlier } from "../earlier-operands.ts";
import type { Helper } from "../helper.ts";
import { Obstacle, type Edit } from "../../outcome.ts";
import { saveOperands } from "../saved-operands.ts";
import { exitsOf, removeDeadJumps, Sites } from "../sites.ts";
import { Continuations, SEVERAL_CALLS, type Following } from "./continuation.ts";
import { finishList } from "./fold.ts";
import { rewriteResults } from "./results.ts";

const declaratorsOf = (node: Node): readonly TSESTree.VariableDeclarator[] =>
  node.type === AST.VariableDeclaration ? node.declarations : [];

/** A statement of its own for some declarators of a declaration. */
function declare(draft: Draft, declarators: readonly TSESTree.VariableDeclarator[]): string[] {
  const [first] = declarators;
  return first
    ? [draft.statement(`${first.parent.kind} ${declarators.map((node) => draft.text(node)).join(", ")}`)]
    : [];
}

class ClosureList {
  readonly #helper: Helper;
  readonly #recursion: Recursion;
  readonly #continuations: Continuations;
  readonly #list: string;
  readonly #isProcedure: boolean;
  #obstacle: Obstacle | undefined;

  constructor(helper: Helper, recursion: Recursion) {
    this.#helper = helper;
    this.#recursion = recursion;
    this.#continuations = new Continuations(helper, recursion);
    this.#list = helper.names.take("pending", "pendingWork");
    this.#isProcedure = isProcedure(recursion.routine.node, recursion.file);
  }

  /** Notes the first obstacle. The lines built after it are thrown away. */
  #fail(obstacle: Obstacle): string[] {
    this.#obstacle ??= obstacle;
    return [];
  }

  #callsIn(node: Node): Call[] {
    return this.#recursion.calls.filter((call) => contains(node, call.node));
  }

  /** The call, or else the outermost `?:`, `&&`, `||` or `??` that decides whether it is made. */
  #holeIn(root: Node, call: Node): Node {
    let hole = call;
    for (let child = call; child !== root; child = parentOf(child)) {
      const parent = parentOf(child);
      if (/^(Conditional|Logical)Expression$/.test(parent.type) && tailParts(parent).includes(child)) hole = parent;
    }
    return hole;
  }

  /** Whether a value can go where the helper's result goes. */
  #isResult(node: Node): boolean {
    const { file, routine } = this.#recursion;
    const result = declaredResult(file, routine.node);
    if (!file.isTypeScript || !result || this.#isProcedure) return true;
    const kind = kindOfType(file, { node: result });
    const code = textOf(file, node);
    const members = alternativesOf(file, { node: result }).map((part) => textOf(file, part.node));
    if (members.includes(code) || members.includes(kindOf(file, node) ?? "") || (kind === "array" && code === "[]"))
      return true;
    return isAssignable(file, node, result) ?? isWithin(file, declaredType(file, node), { node: result });
  }

  /** Statements that return the hole's value, after the closure for `root` is on the list. */
  #descend(hole: Node): string[] {
    const { draft, names } = this.#helper;
    const sites = new Sites(this.#callsIn(hole).map(({ node }) => leafAround(hole, node)));
    const exits = exitsOf(draft.file, this.#recursion.routine.node, sites, [hole]);

    const values = exits.map((exit) => (exit.type === AST.LogicalExpression && sites.within(exit) ? exit.left : exit));
    if (!values.every((value) => this.#isResult(value)))
      return this.#fail(new Obstacle("the value in the call's place has another type than the result"));
    const branches = new Branches(draft, names, sites, {
      root: hole,
      exit: (code) => [draft.returning(code)],
      site: (leaf) => {
        const { lines, value } = this.#site(leaf);
        return value === undefined ? lines : [...lines, draft.returning(value)];
      },
    });
    if (!this.#isProcedure) return branches.value(hole, false);
    if (!sites.nodes.has(hole) && parentOf(hole).type !== AST.ExpressionStatement)
      return this.#fail(new Obstacle("a procedure's result is used"));
    const isOpen = pathsAround(draft.file, sites.nodes).through(hole).normal;
    return [...branches.effect(hole, false), ...(isOpen ? [draft.returning(this.#list)] : [])];
  }

  /** A property or a variable that is narrowed here may not be narrowed in a closure, so it is read now where that cannot show. */
  #narrowedReads(root: Node, hole: Node): Earlier[] {
    const { file, routine } = this.#recursion;
    const isPlainRead = (use: Node): boolean =>
      use.type === AST.MemberExpression && use.object.type === AST.Identifier && !invocationOf(file, use);
    const surelyRuns = (use: Node): boolean =>
      statementOf(use) === statementOf(hole) && this.#holeIn(root, use) === use;
    const isKeptLocal = (use: Node): boolean => {
      const variable = variableOf(file, use);
      if (!variable || !isDeclaredIn(variable, routine.node) || isCaptured(variable)) return false;
      return referencesIn(file, routine.node, root).every((other) => other.resolved !== variable || !other.isWrite());
    };
    const canBeRead = (use: Node): boolean =>
      isKeptLocal(use) || (isPlainRead(use) && canRunEarly(this.#recursion, use));
    return narrowedUses(file, routine.node, [root], root.range[0])
      .filter((use) => use.range[0] >= hole.range[1] && surelyRuns(use) && canBeRead(use))
      .map((node) => ({ node, as: "value" }));
  }

  /** The closure for what is left of `root` once the hole has its value, and for the statements that follow. */
  #closure(root: Node, hole: Node, following: Following, asserted: string): string {
    const { draft, names } = this.#helper;
    const [declarator, ...later] = declaratorsOf(root).filter(({ range }) => range[1] >= hole.range[1]);
    const isBinding =
      declarator?.init === hole && declarator.id.type === AST.Identifier && !declarator.id.typeAnnotation;
    const [variable] =
      isBinding && !this.#isProcedure && !asserted ? draft.file.source.getDeclaredVariables(declarator) : [];
    const bound = variable && !isReassigned(variable) ? variable.name : undefined;
    const isUnused = root.type === AST.ExpressionStatement && unwrap(root.expression) === hole;
    const parameter = bound ?? names.peek("rest", "inner", "below");
    const head = this.#isProcedure || isUnused ? "()" : `(${parameter})`;
    return draft.aside(() => {
      draft.replaceOperand(
        hole,
        this.#isProcedure ? "undefined" : asserted ? `(${parameter} as ${asserted})` : parameter,
      );
      if (!isStatement(root)) return draft.arrow(head, draft.text(root), root);
      const own = declarator
        ? declare(draft, bound ? later : [declarator, ...later])
        : isUnused
          ? []
          : [draft.text(root)];
      const { lines, value } = following;
      return value && own.length === 0
        ? draft.arrow(head, draft.text(value), value)
        : `${head} => ${draft.block([...own, ...lines])}`;
    });
  }

  /** Cuts `root`, an expression or a statement, at its call. */
  #cut(root: Node): string[] {
    const { draft, names } = this.#helper;
    const calls = this.#callsIn(root);
    const hole = this.#holeIn(root, calls[0]?.node ?? root);
    if (!calls.every(({ node }) => contains(hole, node))) return this.#fail(SEVERAL_CALLS);
    const asserted = calls.map((call) => overloadedResult(this.#recursion, call)).find(Boolean) ?? "";
    if (asserted && hole !== calls[0]?.node) return this.#fail(new Obstacle("the call may use another overload"));
    const earlier = earlierOperands(this.#recursion, root, hole);
    if (earlier instanceof Obstacle) return this.#fail(earlier);
    const operands = [...earlier, ...this.#narrowedReads(root, hole)];
    const leading = declaratorsOf(root).filter(({ range }) => range[1] <= hole.range[0]);
    const kept = [hole, ...leading, ...operands.map(({ node }) => node)];
    const following = this.#continuations.after(root, (use) => kept.some((node) => contains(node, use)));
    if (following instanceof Obstacle) return this.#fail(following);

    const saved = [...declare(draft, leading), ...saveOperands(draft, names, operands)];
    const descent = this.#descend(hole);
    return [
      ...saved,
      draft.statement(`${this.#list}.push(${this.#closure(root, hole, following, asserted)})`),
      ...descent,
    ];
  }

  /** A call in tail position, or an expression that holds one that is not. */
  #site(leaf: Node): { lines: string[]; value?: string } {
    const call = this.#recursion.calls.find(({ node }) => node === leaf);
    return call ? { lines: [], value: this.#helper.call(call, [this.#list]) } : { lines: this.#cut(leaf) };
  }

  rewrite(): Edit | Obstacle {
    const helper = this.#helper;
    const { draft, names } = helper;
    const { file, routine, calls } = this.#recursion;
    const { node: fn } = routine;
    if (calls.some(({ node }) => cleanupAround(file, node)))
      return new Obstacle("a `try`, `for…of` or `using` is still open during the call");
    if (helper.result === "void" && !this.#isProcedure)
      return new Obstacle("the function passes on a result of type `void`");
    const statements = new Set(
      calls.flatMap((call) => (isLast(call) || resultValue(statementOf(call.node)) ? [] : [statementOf(call.node)])),
    );
    const others = calls.filter(({ node }) => ![...statements].some((statement) => contains(statement, node)));
    for (const statement of statements) {
      const lines = names.inBlock(() => this.#cut(statement));
      if (this.#obstacle) return this.#obstacle;
      draft.replaceStatement(statement, lines);
    }

    const sites = new Sites(
      others.map(({ node }) => {
        const host = statementOf(node);
        return leafAround(resultValue(host) ?? (host.type === AST.ExpressionStatement ? host.expression : node), node);
      }),
    );
    const paths = pathsAround(file, [...statements, ...sites.nodes, ...this.#continuations.replaced]);
    const dead = removeDeadJumps(draft, [...statements, ...sites.hosts()], paths);
    const isOwn = (node: Node): boolean =>
      !dead.has(node) && ![...statements, ...this.#continuations.moved].some((moved) => contains(moved, node));
    const exits = exitsOf(file, fn, sites).filter(isOwn);
    const fallsOff = paths.fallsOff(fn);
    // A condition around a call, inside the pending work, has a base case of its own.
    const hasInnerExits = [...statements, ...sites.nodes].some((root) =>
      this.#callsIn(root).some(({ node }) => this.#holeIn(root, node) !== node),
    );
    const isSoleExit = exits.length === 1 && !fallsOff && !hasInnerExits && !this.#continuations.areShared;
    const ownReturn = [draft.returning(this.#list)];

    return finishList(helper, this.#recursion, {
      list: this.#list,
      item: { kind: this.#isProcedure ? "action" : "closure" },
      soleExit: isSoleExit ? exits.find((exit) => !sites.within(exit)) : undefined,
      body: (bases) => {
        for (const node of this.#isProcedure ? returnsIn(fn, file) : []) {
          if (isEmptyReturn(file, node) && isOwn(node)) draft.replaceStatement(node, ownReturn);
        }
        const lines = rewriteResults(helper, this.#recursion, {
          sites,
          bases,
          needsStatements: (site) => !calls.some(({ node }) => node === site),
          site: (leaf) => this.#site(leaf),
        });
        this.#continuations.settle(paths, ownReturn);
        if (this.#obstacle) return this.#obstacle;
        if (fn.body.type !== AST.BlockStatement) return lines;
        return [...helper.body(), ...(this.#isProcedure && fallsOff ? ownReturn : [])];
      },
    });
  }
}

export function closureList(helper: Helper, recursion: Recursion): Edit | Obstacle {
  return new ClosureList(helper, recursion).rewrite();
}
