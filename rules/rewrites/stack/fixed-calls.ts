// Frames for a body that makes its calls one after the other. A frame's `step` says which of them have been made.
import { AST, isStatement, parentOf, type Node } from "../../analysis/ast.ts";
import type { Call } from "../../analysis/calls.ts";
import { annotationOf } from "../../analysis/declared-types.ts";
import type { Recursion } from "../../analysis/recursion.ts";
import { resultValue } from "../../analysis/returns.ts";
import { isDeclaredIn, isReassigned, localsOf } from "../../analysis/scope.ts";
import { Branches } from "../branches.ts";
import { earlierOperands } from "../earlier-operands.ts";
import { Obstacle } from "../outcome.ts";
import { Driver, endsStatement, surelyMakes } from "./driver.ts";
import { Fields } from "./fields.ts";
import type { ExplicitStack } from "./stack.ts";

/** With more, a generator reads better than the `switch`. */
const MAX_CALLS = 4;

const ORDINALS = ["first", "second", "third", "fourth"];

class Steps {
  readonly #driver: Driver;
  readonly #fields: Fields;
  readonly #finished: string[][] = [];
  readonly #saved = new Set<Node>();
  /** The declarations that became assignments to a field. */
  readonly #targets = new Map<Node, string>();
  #lines: string[] = [];

  constructor(driver: Driver, fields: Fields) {
    this.#driver = driver;
    this.#fields = fields;
  }

  #endStep(): void {
    this.#finished.push(this.#lines);
    this.#lines = [];
  }

  /** Moves each variable that one step declares and a later one uses into the frame. */
  moveVariables(): boolean {
    const { recursion, tail, sites } = this.#driver;
    const { file, routine } = recursion;
    const locals = localsOf(file, routine.node).filter(({ scope }) => scope.block === routine.node);
    for (const variable of locals) {
      const statement = tail.find((node) => isDeclaredIn(variable, node));
      if (!statement) continue;
      const uses = variable.references.filter(({ init }) => !init).map(({ identifier }) => identifier.range[0]);
      if (uses.some((offset) => offset < statement.range[1])) return false;
      const nextCall = tail.find((node) => node.range[0] >= statement.range[1] && sites.within(node));
      const made = nextCall && recursion.calls.find(({ node }) => node.range[0] >= nextCall.range[0]);
      const isShortLived = !made || (!isReassigned(variable) && uses.every((offset) => offset < nextCall.range[0]));
      if (isShortLived) continue;
      const [only, second] = statement.type === AST.VariableDeclaration ? statement.declarations : [];
      if (second || only?.id.type !== AST.Identifier || !only.init || annotationOf(only.id)) return false;
      const placeholder = this.#fields.placeholderFor(only.init);
      const field = placeholder && this.#fields.move(variable, placeholder, tail);
      if (!field) return false;
      this.#targets.set(statement, field);
    }
    return true;
  }

  /** Ends a step at a call whose value the next step uses. */
  #cut(root: Node, call: Call): boolean {
    const { recursion, draft, frame, result } = this.#driver;
    const operands = earlierOperands(recursion, resultValue(root) ?? root, call.node);
    if (operands instanceof Obstacle || result === undefined) return false;
    for (const { node, as } of operands.filter(({ node }) => !this.#saved.has(node))) {
      const placeholder = as === "value" ? this.#fields.placeholderFor(node) : undefined;
      if (placeholder === undefined) return false;
      const field = this.#fields.add(ORDINALS[this.#saved.size] ?? "operand", placeholder);
      this.#saved.add(node);
      this.#lines.push(draft.statement(`${field} = ${draft.operand(node)}`));
      if (node.type === AST.Identifier) draft.rename(node, field);
      else draft.replace(node, field);
    }
    this.#lines.push(this.#driver.push(call, frame));
    draft.replace(call.node, result);
    this.#endStep();
    return true;
  }

  /** A statement that ends with each of its calls, whose values it drops. */
  #schedule(statement: Node, calls: readonly Call[], isLast: boolean): string[] | undefined {
    const driver = this.#driver;
    if (driver.returnsIn([statement]).length > 0) return undefined;
    const isBare = statement.type === AST.ExpressionStatement;
    for (const call of calls) {
      driver.draft.replaceStatement(parentOf(call.node), [
        isBare && !isLast ? driver.push(call, driver.frame) : driver.push(call),
      ]);
    }
    return [...(isBare || isLast ? [] : [driver.keepFrame()]), driver.draft.text(statement)];
  }

  /** `root` is what is left of the statement once its guards are taken off. */
  add(statement: Node, root: Node, previous: Node | undefined): boolean {
    const driver = this.#driver;
    const { draft, recursion, tail } = driver;
    const region = driver.between(previous, statement);
    const calls = recursion.calls
      .filter(({ node }) => node.range[0] >= root.range[0] && node.range[1] <= root.range[1])
      .sort((a, b) => a.node.range[1] - b.node.range[1]);
    const isLast = statement === tail.at(-1);
    if (calls.length > 0 && calls.every(({ node }) => endsStatement(statement, node))) {
      const lines = this.#schedule(statement, calls, isLast);
      this.#lines.push(...draft.withComments(region, lines ?? []));
      if (!isLast) this.#endStep();
      return lines !== undefined;
    }
    if (calls.length === 0 && !this.#targets.has(statement)) {
      this.#lines.push(...draft.lines([statement], region));
      return true;
    }
    this.#lines.push(
      ...draft
        .commentsIn(region)
        .filter(({ range }) => range[1] <= statement.range[0])
        .map((comment) => draft.text(comment)),
    );
    if (!calls.every((call) => surelyMakes(root, call.node) && this.#cut(root, call))) return false;
    this.#lines.push(...this.#rest(root, isLast));
    const trailing = draft.commentsIn(region).filter(({ range }) => range[0] >= statement.range[1]);
    this.#lines.push(...trailing.map((comment) => draft.text(comment)));
    return true;
  }

  #rest(root: Node, isLast: boolean): string[] {
    const { draft } = this.#driver;
    const value = resultValue(root);
    if (value) return this.#driver.leave(draft.operand(value), isLast);
    const field = this.#targets.get(root);
    const init = root.type === AST.VariableDeclaration ? root.declarations[0].init : null;
    return [field !== undefined && init ? draft.statement(`${field} = ${draft.operand(init)}`) : draft.text(root)];
  }

  /** The `switch` over all steps. */
  code(step: string): string {
    const { draft } = this.#driver;
    const clause = (label: string, lines: readonly string[]): string =>
      lines.some((line) => /^\s*(const|let) /.test(line))
        ? `${label}: ${draft.block(lines)}`
        : `${label}:\n${draft.indent(lines.join("\n").replace(/^\n+/, ""))}`;
    const cases = this.#finished.map((lines, index) =>
      clause(`case ${String(index)}`, [...lines, draft.statement("break")]),
    );
    return `switch (${step}++) ${draft.block([...cases, ...(this.#lines.length > 0 ? [clause("default", this.#lines)] : [])])}`;
  }
}

/** The tests at the top of a result expression that end the call early, and what they leave for later. */
function guardsOf(driver: Driver, first: Node): { lines: string[]; rest: Node } {
  const { draft, helper, sites } = driver;
  const branches = new Branches(draft, helper.names, sites, {
    site: () => [],
    exit: (code) => driver.leaveEarly(code),
  });
  const lines: string[] = [];
  let rest = resultValue(first);
  while (rest?.type === AST.ConditionalExpression && !sites.within(rest.test)) {
    const guard = branches.guardOf(rest);
    if (!guard) break;
    lines.push(draft.when(guard.leave, guard.exit()));
    rest = guard.rest;
  }
  return { lines, rest: rest && lines.length > 0 ? rest : first };
}

export function fixedCalls(recursion: Recursion): ExplicitStack | undefined {
  const driver = recursion.calls.length <= MAX_CALLS ? Driver.for(recursion, ["frames", "frame"]) : undefined;
  const [first, ...others] = driver?.tail ?? [];
  if (!driver || !first || !driver.canLeaveFrom(driver.tail)) return undefined;
  const { lines, rest } = guardsOf(driver, first);
  if (!isStatement(rest) && others.length > 0) return undefined;
  const fields = new Fields(driver);
  const steps = new Steps(driver, fields);
  if (!fields.keepVariablesFor([rest, ...others]) || !steps.moveVariables()) return undefined;
  driver.replaceReturns();
  const statements = [driver.head.at(-1), ...driver.tail];
  if (!driver.tail.every((node, index) => steps.add(node, index === 0 ? rest : node, statements[index])))
    return undefined;
  const round = [...fields.restore(), steps.code(fields.add("step", "0"))];
  return { ...driver.finish([...lines, fields.create()], round), form: "frames" };
}
