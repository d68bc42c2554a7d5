// What the work list and the frames share. An inner function runs the body up to its first call and returns a frame,
// so TypeScript infers the frame's type, with all that the body has narrowed by then.
import {
  AST,
  closest,
  contains,
  isUsing,
  loopAround,
  parentOf,
  tailParts,
  takesName,
  type Node,
} from "../../analysis/ast.ts";
import type { Call } from "../../analysis/calls.ts";
import { textOf } from "../../analysis/file.ts";
import { parametersOf } from "../../analysis/parameters.ts";
import { flowOf } from "../../analysis/paths.ts";
import type { Recursion } from "../../analysis/recursion.ts";
import { isProcedure, resultsOf, resultValue, returnsIn } from "../../analysis/returns.ts";
import { referencesIn } from "../../analysis/scope.ts";
import { nodesOfType } from "../../analysis/walk.ts";
import type { Draft } from "../draft.ts";
import { Helper } from "../helper.ts";
import { movesThis, obstacleInTypes, obstacleTo, obstacleToDirect } from "../obstacles.ts";
import { Obstacle, type Edit } from "../outcome.ts";
import { Sites } from "../sites.ts";
import { endWithComments, span, statementsOf, type Span } from "../spans.ts";
import { isOnlyPassedOn } from "./passed-on.ts";

/** A longer body is easier to recognise as a generator. */
const MAX_STATEMENTS = 30;

const CANNOT_MOVE = [
  AST.ClassDeclaration,
  AST.FunctionDeclaration,
  AST.TSEnumDeclaration,
  AST.TSInterfaceDeclaration,
  AST.TSTypeAliasDeclaration,
];

/** Whether the call is a statement after which nothing else in `root` runs. */
export function endsStatement(root: Node, call: Node): boolean {
  if (parentOf(call).type !== AST.ExpressionStatement) return false;
  for (let node = parentOf(call); node !== root; node = parentOf(node)) {
    const parent = parentOf(node);
    if (parent.type !== AST.IfStatement && !(parent.type === AST.BlockStatement && parent.body.at(-1) === node))
      return false;
  }
  return true;
}

/** Whether every evaluation of `root` makes the call, once. */
export function surelyMakes(root: Node, call: Node): boolean {
  const mayBranch = /^(Conditional|Logical|Chain)Expression$|Pattern$/;
  const isPlain = /^(Expression|Return)Statement$|^VariableDeclaration$|Expression$|^TemplateLiteral$/.test(root.type);
  if (!isPlain || mayBranch.test(root.type) || ("declarations" in root && root.declarations.length > 1)) return false;
  return call === root || closest(call, (node) => node === root || mayBranch.test(node.type)) === root;
}

export interface DriverParts {
  /** Local functions to declare. */
  readonly helpers?: readonly string[];
  /** Puts what happens on an error around the driver. */
  readonly around?: (loop: string) => string;
}

export class Driver {
  readonly recursion: Recursion;
  readonly helper: Helper;
  readonly draft: Draft;
  readonly sites: Sites;
  /** The statements before the first one that makes a call, and the others. An expression body counts as one. */
  readonly head: readonly Node[];
  readonly tail: readonly Node[];
  /** The variable for the value of the call that ended last. None where calls have no value. */
  readonly result: string | undefined;
  readonly stack: string;
  readonly frame: string;
  /** Whether a call can end with no frame, which puts `undefined` on the stack. */
  leavesEarly = false;

  /** Whether a call's frame goes straight into the loop's variable, which saves a push and a pop. */
  holdsTop = false;

  /** `names` are those for the stack and for a frame. With `endsRounds`, each call is the last act of a loop or of `forEach`. */
  static for(recursion: Recursion, names: readonly [string, string], endsRounds = false): Driver | undefined {
    const { file, routine, calls } = recursion;
    const { node: fn } = routine;
    if (
      statementsOf(fn).length > MAX_STATEMENTS ||
      (endsRounds
        ? (obstacleTo(recursion, calls) ?? obstacleInTypes(recursion, calls))
        : obstacleToDirect(recursion, calls)) ||
      movesThis(calls)
    )
      return undefined;
    if (CANNOT_MOVE.some((type) => nodesOfType(file, fn, type).some((node) => node !== fn))) return undefined;
    if (nodesOfType(file, fn, AST.VariableDeclaration).some(isUsing)) return undefined;
    const values = resultsOf(file, fn).map(resultValue);
    for (const value of values) if (value) values.push(...tailParts(value));
    if (values.some(takesName)) return undefined;
    // A call may infer narrower type arguments, and so a narrower result.
    const typeParameters = fn.typeParameters?.params.map(({ name }) => name.name) ?? [];
    const inResult = fn.returnType ? referencesIn(file, fn, fn.returnType) : [];
    if (inResult.some(({ identifier }) => typeParameters.includes(identifier.name))) return undefined;
    if (calls.some(({ node }) => node.type === AST.CallExpression && node.typeArguments)) return undefined;
    // A field has the type parameter itself for its type, however the variable was narrowed.
    if (parametersOf(fn, file).some(({ type }) => type && typeParameters.includes(textOf(file, type))))
      return undefined;
    const helper = Helper.for(recursion, "Enter", {
      name: "enter",
      keeps: (parameter) => isOnlyPassedOn(recursion, parameter),
    });
    if (helper instanceof Obstacle) return undefined;
    const hasValues =
      !isProcedure(fn, file) ||
      (!endsRounds && calls.some(({ node }) => parentOf(node).type !== AST.ExpressionStatement));
    const fallsOff = flowOf(file).fallsOff(fn);
    const isVoid = (helper.result ?? "void") === "void";
    if (hasValues ? fallsOff || /\bvoid\b/.test(helper.result ?? "") : !isVoid) return undefined;
    return new Driver(recursion, helper, hasValues, names);
  }

  private constructor(
    recursion: Recursion,
    helper: Helper,
    hasValues: boolean,
    [stack, frame]: readonly [string, string],
  ) {
    const { node: fn } = recursion.routine;
    this.recursion = recursion;
    this.helper = helper;
    this.draft = helper.draft;
    this.sites = new Sites(recursion.calls.map(({ node }) => node));
    const statements = fn.body.type === AST.BlockStatement ? statementsOf(fn) : [fn.body];
    const first = statements.findIndex((node) => this.sites.within(node));
    this.head = statements.slice(0, first);
    this.tail = statements.slice(first);
    this.result = hasValues ? helper.names.take("result", "returned") : undefined;
    this.stack = helper.names.take(stack, "stack");
    this.frame = helper.names.take(frame, "current");
  }

  /** Schedules a call, above the frames in `below`. */
  push(call: Call, ...below: string[]): string {
    if (this.holdsTop) return this.draft.statement(`${this.frame} = ${this.helper.call(call, [])}`);
    return this.draft.statement(`${this.stack}.push(${[...below, this.helper.call(call, [])].join(", ")})`);
  }

  /** Has the caller go on once the calls that are scheduled next have ended. */
  keepFrame(): string {
    return this.draft.statement(`${this.stack}.push(${this.frame})`);
  }

  #store(code: string | undefined): string[] {
    return this.result === undefined || code === this.result
      ? []
      : [this.draft.statement(`${this.result} = ${code ?? "undefined"}`)];
  }

  /** Ends a call before it has a frame. */
  leaveEarly(code: string | undefined): string[] {
    this.leavesEarly = true;
    return [...this.#store(code), this.draft.returning("undefined")];
  }

  /** Ends the call whose frame has just been taken off the stack. */
  leave(code: string | undefined, isLast: boolean): string[] {
    return [...this.#store(code), ...(isLast ? [] : [this.draft.statement("continue")])];
  }

  returnsIn(nodes: readonly Node[]): Node[] {
    const { file, routine } = this.recursion;
    const region = span(nodes[0]?.range[0] ?? 0, nodes.at(-1)?.range[1] ?? 0);
    return returnsIn(routine.node, file).filter((node) => contains(region, node));
  }

  /** Whether `continue` can stand in for each `return` in these statements. */
  canLeaveFrom(statements: readonly Node[]): boolean {
    return !this.returnsIn(statements).some(loopAround);
  }

  /** Rewrites the `return` statements that make no call. Call it once the variables are renamed. */
  replaceReturns(): void {
    const { draft, tail } = this;
    for (const node of this.returnsIn([...this.head, ...tail]).filter((node) => !this.sites.within(node))) {
      const value = resultValue(node);
      const code = value && draft.operand(value);
      const isEarly = node.range[0] < (tail[0]?.range[0] ?? 0);
      draft.replaceStatement(node, isEarly ? this.leaveEarly(code) : this.leave(code, node === tail.at(-1)));
    }
  }

  /** The text from the end of one statement to the end of another, with the comments that end their lines. */
  between(previous: Node | undefined, last: Node | undefined): Span {
    const { file, routine } = this.recursion;
    const start = previous ? endWithComments(file, previous) : routine.node.body.range[0];
    return span(start, last ? endWithComments(file, last) : start);
  }

  /** The whole function. `entering` ends the inner function, and `round` runs for each frame taken off the stack. */
  finish(entering: readonly string[], round: readonly string[], { helpers = [], around }: DriverParts = {}): Edit {
    const { draft, helper, head, result, stack, frame } = this;
    const body = [...draft.lines(head, this.between(undefined, head.at(-1))), ...entering];
    const take = `${frame} = ${stack}.pop()`;
    const skip = draft.when(`!${frame}`, [draft.statement("continue")]);
    const loop = this.leavesEarly
      ? `while (${stack}.length > 0) ${draft.block([draft.statement(`const ${take}`), skip, ...round])}`
      : `for (let ${take}; ${frame}; ${this.holdsTop ? "" : take}) ${draft.block(round)}`;
    const type = helper.result === undefined ? "" : `!: ${helper.result}`;
    return helper.finish([
      ...(result === undefined ? [] : [draft.statement(`let ${result}${type}`)]),
      ...helpers,
      helper.declaration([], undefined, body),
      draft.statement(`const ${stack} = [${helper.entry([])}]`),
      around?.(loop) ?? loop,
      ...(result === undefined ? [] : [draft.returning(result)]),
    ]);
  }
}
