// Puts a `yield` in the place of each recursive call, and of each array method that leads to one.
import { AST, closest, isFunction, parentOf, statementsIn, type FunctionNode, type Node } from "../../analysis/ast.ts";
import type { Call } from "../../analysis/calls.ts";
import { annotationOf } from "../../analysis/declared-types.ts";
import { Effect, effectOf } from "../../analysis/effects.ts";
import { exactKind } from "../../analysis/kinds.ts";
import type { Recursion } from "../../analysis/recursion.ts";
import { hostOf } from "../../analysis/returns.ts";
import type { Draft } from "../draft.ts";
import type { Helper } from "../helper.ts";
import { Precedence } from "../precedence.ts";
import { isOptionalOnReceiver, needsCheck } from "../receiver.ts";
import { annotated } from "../signature.ts";
import { Sites } from "../sites.ts";
import { isReduction, stepwiseMethod } from "./array-methods.ts";
import type { MethodCall } from "./callbacks.ts";
import { CALL, CHECKED, IF_PRESENT, PRESENT, type Runtime } from "./generator-runtime.ts";

function takesBareYield(node: Node): boolean {
  const parent = parentOf(node);
  if (parent.type === AST.CallExpression || parent.type === AST.NewExpression) return parent.callee !== node;
  if (parent.type === AST.ConditionalExpression) return parent.test !== node;
  if (parent.type === AST.MemberExpression) return parent.object !== node;
  return /Statement$|^(Array|ArrowFunction|Assignment|Sequence)Expression$|^(Property|SpreadElement|TemplateLiteral|VariableDeclarator)$/.test(
    parent.type,
  );
}

/** Whether a parenthesis at the start of the node would continue the statement before it. */
function joinsStatementAbove({ file: { source } }: Draft, node: Node): boolean {
  const host = hostOf(node);
  const list = statementsIn(parentOf(host));
  if (host.range[0] !== node.range[0] || !list || list[0] === host) return false;
  const before = source.getTokenBefore(host);
  const closed = before?.value === "}" ? source.getNodeByRangeIndex(before.range[0]) : undefined;
  const endsBlock = closed?.type === AST.BlockStatement && !closed.parent.type.endsWith("Expression");
  return before?.value !== ";" && !endsBlock;
}

export class Yields {
  readonly #helper: Helper;
  readonly #draft: Draft;
  readonly #runtime: Runtime;
  readonly #recursion: Recursion;
  readonly #methods: ReadonlyMap<Node, MethodCall>;
  readonly #sites: Sites;

  constructor(helper: Helper, runtime: Runtime, recursion: Recursion, methods: readonly MethodCall[]) {
    this.#helper = helper;
    this.#draft = helper.draft;
    this.#runtime = runtime;
    this.#recursion = recursion;
    this.#methods = new Map(methods.map((method) => [method.node, method]));
    this.#sites = new Sites(recursion.calls.map(({ node }) => node));
  }

  write(): void {
    const calls = this.#recursion.calls.filter(({ form }) => form === "call");
    const edits = [
      ...calls.map((call) => ({ node: call.node, code: () => this.#call(call) })),
      ...[...this.#methods.values()].map((method) => ({ node: method.node, code: () => this.#method(method) })),
    ];
    // An edit quotes those inside it, which end sooner.
    edits.sort((a, b) => a.node.range[1] - b.node.range[1]);
    const outermost = new Map(edits.map(({ node }) => [node.range[0], node]));
    for (const { node, code } of edits) this.#place(node, code(), outermost.get(node.range[0]) === node);
  }

  #place(site: Node, code: string, keepsItsPlace: boolean): void {
    const draft = this.#draft;
    const node = site.parent?.type === AST.ChainExpression ? site.parent : site;
    const { source } = draft.file;
    const isEnclosed = source.getTokenBefore(node)?.value === "(" && source.getTokenAfter(node)?.value === ")";
    if (isEnclosed || takesBareYield(node)) draft.replace(node, code);
    else draft.replace(node, `${keepsItsPlace && joinsStatementAbove(draft, node) ? ";" : ""}(${code})`);
  }

  /** Whether a callback does nothing but make the call, and so can return the call's generator as it is. */
  #onlyForwards(callback: FunctionNode): boolean {
    const { body, returnType } = callback;
    const method = this.#methods.get(parentOf(callback));
    if (!method || method.node.typeArguments || returnType || this.#methods.has(body)) return false;
    if (body.type !== AST.CallExpression || !this.#sites.nodes.has(body)) return false;
    return ![body.callee, ...body.arguments].some((part) => this.#sites.within(part));
  }

  #ifPresent(value: Node, wish: string, start: (name: string) => string): string {
    const name = this.#helper.names.peek(wish);
    const ifPresent = this.#runtime.use("ifPresent", IF_PRESENT);
    return `yield* ${ifPresent}(${this.#draft.operand(value)}, (${name}) => ${start(name)})`;
  }

  /** The generator for a call. `receiver` holds the value of the call's receiver. */
  #steps(call: Call, receiver?: string): string {
    const draft = this.#draft;
    const { name, self } = this.#helper;
    if (call.receiver && call.route === "receiver") {
      let code = receiver ?? draft.operand(call.receiver);
      if (needsCheck(this.#recursion, call)) {
        const method = this.#recursion.routine.member?.name ?? "";
        const key = method.startsWith("#") ? method : JSON.stringify(method);
        code = `${this.#runtime.use("checked", CHECKED, { key, Self: self?.type ?? "" })}(${code})`;
      }
      draft.replace(call.receiver, code);
    }
    const typeArguments = call.node.type === AST.CallExpression ? call.node.typeArguments : undefined;
    return name + (typeArguments ? draft.text(typeArguments) : "") + this.#helper.call(call, []).slice(name.length);
  }

  /** A bare `yield` has one type in a generic function, and in a callback TypeScript infers that type from its uses. */
  #needsOwnType(call: Node): boolean {
    const { file, routine } = this.#recursion;
    const { type } = parentOf(call);
    if (!file.isTypeScript || type === AST.ExpressionStatement) return false;
    if (routine.node.typeParameters) return true;
    const owner = closest(call, isFunction);
    return (
      owner !== routine.node && !owner?.returnType && type !== AST.BinaryExpression && type !== AST.MemberExpression
    );
  }

  #call(call: Call): string {
    const { node, receiver } = call;
    if (receiver && isOptionalOnReceiver(call))
      return this.#ifPresent(receiver, "next", (name) => this.#steps(call, name));
    const steps = this.#steps(call);
    const owner = parentOf(node);
    if (owner.type === AST.ArrowFunctionExpression && this.#onlyForwards(owner)) return steps;
    return this.#needsOwnType(node) ? `yield* ${this.#runtime.use("call", CALL)}(${steps})` : `yield ${steps}`;
  }

  /** The generator function in the place of the function's own name. */
  #byName({ name: method }: MethodCall): string {
    const { name, self, parameters, names } = this.#helper;
    if (!self) return name;
    const isOpen = parameters.some(({ isRest }) => isRest);
    const given = [...(isReduction(method) ? ["total"] : []), "item", "index", "items"].slice(0, parameters.length);
    const list = isOpen ? [`...${names.peek("args")}`] : given.map((wish) => names.peek(wish));
    return `(${list.join(", ")}) => ${name}(${[self.name, ...list].join(", ")})`;
  }

  #callback(method: MethodCall): string {
    const draft = this.#draft;
    const { callback, name, node } = method;
    if (!callback) return this.#byName(method);
    if (this.#onlyForwards(callback)) return draft.text(callback);
    const [typeArgument] = node.typeArguments?.params ?? [];
    const given = typeArgument && draft.text(typeArgument);
    const parameters = callback.params.map((param, index) => {
      const isTotal = index === 0 && isReduction(name) && !annotationOf(param) && param.type !== AST.AssignmentPattern;
      return annotated(draft.text(param), isTotal ? given : undefined);
    });
    const inferred = given !== undefined && name === "flatMap" ? `(${given}) | readonly (${given})[]` : given;
    const result = callback.returnType ? draft.text(callback.returnType.typeAnnotation) : inferred;
    const head = annotated(`function* (${parameters.join(", ")})`, result && `${this.#runtime.stepsType}<${result}>`);
    const { body } = callback;
    return `${head} ${body.type === AST.BlockStatement ? draft.text(body) : draft.block([draft.returning(draft.text(body))])}`;
  }

  #method(method: MethodCall): string {
    const draft = this.#draft;
    const { name, callee, collection, seed } = method;
    const wish = collection === "entries" ? "forEachEntry" : `${name}Stepwise`;
    const stepwise = this.#runtime.use(wish, stepwiseMethod(name, collection, seed !== undefined));
    const rest = [this.#callback(method), ...(seed ? [draft.operand(seed)] : [])];
    const on = (items: string): string => `${stepwise}(${[items, ...rest].join(", ")})`;
    if (!callee.optional) {
      const items = draft.operand(callee.object);
      const { file } = draft;
      const mayShow = seed && effectOf(file, seed) > Effect.Reads && exactKind(file, callee.object) !== "array";
      return `yield* ${on(mayShow ? `${this.#runtime.use("present", PRESENT)}(${items})` : items)}`;
    }
    if (name !== "forEach" || collection === "entries") return this.#ifPresent(callee.object, "list", on);
    return `yield* ${on(`${draft.operand(callee.object, Precedence.BitwiseOr)} ?? []`)}`;
  }
}
