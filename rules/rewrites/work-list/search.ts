// Walks that end at their first hit: searches, and tests of all or any nodes.
import { tokensOf } from "../../analysis/file.ts";
import { iterationOf } from "../../analysis/flow/children.ts";
import type { Recursion } from "../../analysis/recursion/recursion.ts";
import { AST, closest, contains, dottedName, isFunction, unwrap, type Node } from "../../analysis/syntax/ast.ts";
import { variableOf } from "../../analysis/syntax/scope.ts";
import { findAll } from "../../analysis/syntax/walk.ts";
import { isUndefined } from "../../analysis/values/definedness.ts";
import { declaredResult } from "../../analysis/typescript/declared-types.ts";
import { kindOf, kindOfType } from "../../analysis/values/kinds.ts";
import { Reader, type OnReturn, type Result } from "./reader.ts";
import { UNFIT, when, type Steps } from "./steps.ts";

const isNull = (node: Node): boolean => node.type === AST.Literal && node.raw === "null";

const truthOf = (node: Node | undefined): boolean | undefined =>
  node?.type === AST.Literal && typeof node.value === "boolean" ? node.value : undefined;

/** The parts of `if (test) return value;`. */
function earlyReturn(node: Node | undefined): { test: Node; value: Node } | undefined {
  if (node?.type !== AST.IfStatement || node.alternate) return undefined;
  const [only, other] = node.consequent.type === AST.BlockStatement ? node.consequent.body : [node.consequent];
  return only?.type === AST.ReturnStatement && only.argument && !other
    ? { test: node.test, value: only.argument }
    : undefined;
}

export class TestReader extends Reader {
  /** The answer that ends the walk: `true` for any, `false` for all. */
  readonly #hit: boolean;
  /** Whether the code shows that results count only as true or false. */
  #isBoolean: boolean;
  #hasUnknownValue = false;

  constructor(recursion: Recursion, hit: boolean) {
    super(recursion);
    this.#hit = hit;
    const declared = declaredResult(this.file, this.fn);
    this.#isBoolean = kindOfType(this.file, declared && { node: declared }) === "boolean";
  }

  result(): Result | undefined {
    return this.#isBoolean || !this.#hasUnknownValue ? { kind: "test", last: !this.#hit } : undefined;
  }

  protected returned(value: Node | undefined): Steps {
    return this.#decide(value, this.#hit, true);
  }

  protected override special(statement: Node, onReturn: OnReturn): Steps | undefined {
    const exit = earlyReturn(statement);
    if (!exit || !this.calls(exit.test)) return undefined;
    this.#isBoolean = true;
    const isHit = truthOf(exit.value) !== undefined && onReturn(exit.value)[0]?.kind === "hit";
    return isHit ? this.#decide(exit.test, true, false) : UNFIT;
  }

  /**
   * Steps that end the walk if the value's truth is `outcome`. `isResult` says that the function returns the value.
   * @bounded rewrites decline deeply nested functions
   */
  #decide(value: Node | undefined, outcome: boolean, isResult: boolean): Steps {
    if (!value) return UNFIT;
    const node = unwrap(value);
    const hit: Steps = [{ kind: "hit", value: this.#hit }];
    const decide = (part: Node, isReturned = isResult): Steps => this.#decide(part, outcome, isReturned);
    if (truthOf(node) !== undefined) return truthOf(node) === outcome ? hit : [];
    if (!this.calls(node)) {
      if (isResult && (node.type === AST.Literal || isUndefined(this.file, node))) return UNFIT;
      const isAnswer = kindOf(this.file, node) === "boolean" || node.type === AST.CallExpression;
      this.#hasUnknownValue ||= isResult && !isAnswer && node.type !== AST.LogicalExpression;
      return when(value, !outcome, hit);
    }
    if (node.type === AST.UnaryExpression && node.operator === "!") return this.#decide(node.argument, !outcome, false);
    if (node.type === AST.ConditionalExpression)
      return when(node.test, false, decide(node.consequent), decide(node.alternate));
    if (node.type === AST.LogicalExpression && node.operator !== "??") {
      const isOr = node.operator === "||";
      // The left side of `&&` is the result only where it is falsy.
      return isOr === outcome
        ? [...decide(node.left, isResult && isOr), ...decide(node.right)]
        : when(node.left, isOr, decide(node.right));
    }
    // A missing list has no hit.
    const hasDefault = node.type === AST.LogicalExpression && truthOf(node.right) === !outcome;
    const call = hasDefault ? unwrap(node.left) : node;
    const iteration = iterationOf(this.file, call);
    if (iteration?.method !== (outcome ? "some" : "every"))
      return (outcome === this.#hit ? this.visit(node) : undefined) ?? UNFIT;
    this.#isBoolean = true;
    if ((iteration.children.isOptional && !outcome && !hasDefault) || (!iteration.callback && outcome !== this.#hit))
      return UNFIT;
    return this.each(iteration, call, (inner) => this.#decide(inner, outcome, false));
  }
}

export class SearchReader extends Reader {
  /** What the function returns where it finds nothing. */
  readonly #misses: (Node | undefined)[] = [];
  /** The misses that the checks of a result would take for a hit. */
  readonly #overlooked = new Set<string>();
  readonly #checks = new Set<Node>();

  result(): Result | undefined {
    const [miss, ...others] = new Set(this.#misses.map((node) => (node && isNull(node) ? "null" : "undefined")));
    const isSound = miss !== undefined && others.length === 0 && !this.#overlooked.has(miss);
    return isSound ? { kind: "search", last: this.#misses.find(Boolean) } : undefined;
  }

  /** @bounded rewrites decline deeply nested functions */
  protected returned(value: Node | undefined): Steps {
    const node = value && unwrap(value);
    if (!node || isNull(node) || isUndefined(this.file, node)) {
      this.#misses.push(node);
      return [];
    }
    if (node.type === AST.ConditionalExpression)
      return when(node.test, false, this.returned(node.consequent), this.returned(node.alternate));
    if (node.type === AST.LogicalExpression && node.operator !== "&&" && this.calls(node.left))
      return [...this.returned(node.left), ...this.returned(node.right)];
    return this.visit(node) ?? (!this.calls(node) && this.#isFind(value) ? [{ kind: "hit", value }] : UNFIT);
  }

  /** A new object is a find. So is a name or a property that a test has picked, unless that looks for its absence. */
  #isFind(value: Node): boolean {
    const node = unwrap(value);
    if (node.type === AST.ArrayExpression || node.type === AST.ObjectExpression || node.type === AST.NewExpression)
      return true;
    if (value.type === AST.ChainExpression || (dottedName(node) === undefined && node.type !== AST.MemberExpression))
      return false;
    const guard = closest(node, (outer) => "consequent" in outer || isFunction(outer));
    if (guard?.type !== AST.IfStatement && guard?.type !== AST.ConditionalExpression) return false;
    const name = tokensOf(this.file, node);
    const absences = [
      `! ${name}`,
      ...["== null", "=== null", "== undefined", "=== undefined"].map((end) => `${name} ${end}`),
    ];
    const isAbsence = (part: Node): boolean => absences.includes(tokensOf(this.file, part));
    return contains(guard.consequent, node) && findAll(this.file, guard.test, isAbsence).length === 0;
  }

  /** `const found = search(child); if (found) return found;` */
  protected override special(statement: Node, _onReturn: OnReturn, next: Node | undefined): Steps | undefined {
    if (this.#checks.has(statement)) return [];
    const exit = earlyReturn(next);
    if (statement.type !== AST.VariableDeclaration || !this.calls(statement) || !exit || !next) return undefined;
    const [declarator, other] = statement.declarations;
    const found = variableOf(this.file, exit.value);
    if (other || !declarator.init || found?.defs[0]?.node !== declarator || found.references.length !== 3) return UNFIT;
    const [name, operator, missing] = tokensOf(this.file, exit.test).split(" ");
    const { test } = exit;
    const isComparison = test.type === AST.BinaryExpression && (isNull(test.right) || missing === "undefined");
    if (name !== found.name || (operator && !(isComparison && operator.startsWith("!=")))) return UNFIT;
    if (operator === "!==") this.#overlooked.add(missing === "null" ? "undefined" : "null");
    this.#checks.add(next);
    return this.returned(declarator.init);
  }
}
