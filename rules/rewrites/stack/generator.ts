// The general form: the body becomes a generator that yields its calls, and a small driver keeps the stack.
import { AST, closest, contains, isUsing, parentOf, thisOwnerIn, withWrappers, type Node } from "../../analysis/ast.ts";
import { textOf, type File } from "../../analysis/file.ts";
import { frameOf } from "../../analysis/frame.ts";
import { narrowedUses } from "../../analysis/narrowing.ts";
import type { Recursion } from "../../analysis/recursion.ts";
import { isProcedure } from "../../analysis/returns.ts";
import { referencesIn } from "../../analysis/scope.ts";
import { nodesOfType } from "../../analysis/walk.ts";
import { Helper } from "../helper.ts";
import { movesThis, obstacleInOverloads, obstacleTo } from "../obstacles.ts";
import { Obstacle, type Edit } from "../outcome.ts";
import { isOptionalOnReceiver } from "../receiver.ts";
import { annotated } from "../signature.ts";
import { span } from "../spans.ts";
import { methodCallsOf, skipsMore, withReceiver, type MethodCall } from "./callbacks.ts";
import { Runtime } from "./generator-runtime.ts";
import { isOnlyPassedOn } from "./passed-on.ts";
import { Yields } from "./yields.ts";

/** What an inner `function*` does not share with the function around it, as an arrow function would. */
function scopeReason({ file, routine: { node: fn } }: Recursion, takesThis: boolean): string | undefined {
  const { thisUses, usesSuper } = frameOf(fn, file);
  if (usesSuper) return "the function uses `super`";
  const names = nodesOfType(file, fn, AST.Identifier);
  const seesArguments =
    names.some(({ name }) => name === "arguments") &&
    referencesIn(file, fn, fn).some(
      ({ identifier, resolved }) =>
        identifier.name === "arguments" && !(resolved && contains(fn, resolved.scope.block)),
    );
  if (seesArguments) return "the function uses `arguments`";
  if (nodesOfType(file, fn, AST.TSThisType).length > 0) return "the function uses `this` as a type";
  if (names.some(({ name }) => name === "yield")) return "`yield` is used as a name";
  if (thisUses.some((use) => !contains(fn.body, use))) return "a parameter uses `this`";
  const member = thisOwnerIn(fn)?.parent;
  const mayBeUnbound =
    member?.type === AST.MethodDefinition && member.kind === "constructor" && member.parent.parent.superClass;
  return takesThis && mayBeUnbound ? "`this` may not exist yet" : undefined;
}

/** Whether the code may rely on a test of `a?.m()` to tell TypeScript that `a` is there. */
function narrowsReceiver(file: File, fn: Node, call: Node): boolean {
  const use = parentOf(withWrappers(call));
  const isTested = "test" in use || ("operator" in use && /^(!|&&|\|\||[=!]==?|[<>]=?)$/.test(use.operator));
  const [subject = ""] = textOf(file, call).split("?.");
  return file.isTypeScript && isTested && textOf(file, span(call.range[1], fn.range[1])).includes(subject.trim());
}

/** The arguments after `?.` move into a closure, where neither `yield` nor a narrowed property reaches. */
function optionalReason({ file, routine, calls }: Recursion, methods: readonly MethodCall[]): string | undefined {
  const optional = calls.filter(isOptionalOnReceiver);
  const moved = [
    ...optional.flatMap(({ args = [] }) => args),
    ...methods.flatMap(({ callee, seed }) => (callee.optional && seed ? [seed] : [])),
  ];
  const chains = [...optional, ...methods.filter(({ callee }) => callee.optional)];
  const isStuck =
    chains.some(({ node }) => narrowsReceiver(file, routine.node, node)) ||
    optional.some(({ node, callee }) => callee.type === AST.MemberExpression && skipsMore(file, node, callee)) ||
    moved.some(
      (part) =>
        calls.some(({ node }) => contains(part, node)) ||
        narrowedUses(file, routine.node, [part], part.range[0]).length > 0,
    );
  return isStuck ? "the call is part of an optional chain" : undefined;
}

/** Whether an error from a call has to pass through its caller: for a handler, an iterator or a resource. */
function hasCleanup({ file, routine: { node: fn }, calls }: Recursion): boolean {
  const cleans = ({ type }: Node): boolean =>
    type === AST.TryStatement || type === AST.ForOfStatement || type === AST.ArrayPattern;
  return (
    calls.some(({ node }) => closest(node, (ancestor) => ancestor === fn || cleans(ancestor)) !== fn) ||
    nodesOfType(file, fn, AST.VariableDeclaration).some(isUsing)
  );
}

export function toGenerator(recursion: Recursion): Edit | Obstacle {
  const { file, routine } = recursion;
  const { node: fn } = routine;
  const calls = recursion.calls.map(withReceiver);
  // The generator repeats the type parameters, so a call may have any type arguments.
  const obstacle = obstacleTo(recursion, calls) ?? obstacleInOverloads(recursion, calls);
  if (obstacle) return obstacle;
  const methods = methodCallsOf(recursion);
  if (methods instanceof Obstacle) return methods;
  const dropped = new Set(calls.flatMap(({ callee, receiver }) => [receiver, "object" in callee && callee.object]));
  const takesThis = frameOf(fn, file).thisUses.some((use) => !dropped.has(use));
  const reason = scopeReason(recursion, takesThis) ?? optionalReason(recursion, methods);
  if (reason !== undefined) return new Obstacle(reason);
  const helper = Helper.for(recursion, "Steps", {
    keeps: (parameter) => Boolean(fn.typeParameters) || isOnlyPassedOn(recursion, parameter),
    takesThis,
    checksReceivers: true,
  });
  if (helper instanceof Obstacle) return helper;

  const { draft, name, result, self } = helper;
  const runtime = new Runtime(helper, fn);
  new Yields(helper, runtime, recursion, methods).write();
  const typeParameters = fn.typeParameters ? draft.text(fn.typeParameters) : "";
  const head = annotated(helper.parameterList([]), result && `${runtime.stepsType}<${result}>`);
  const body = fn.body.type === AST.BlockStatement ? helper.body() : [draft.returning(draft.text(fn.body))];
  const types = result === undefined ? [] : runtime.types(fn.typeParameters ? "unknown" : result);
  if (self?.type !== undefined && !movesThis(calls)) types.push(draft.statement(`type ${self.type} = typeof this`));
  const own = fn.typeParameters ? `<${fn.typeParameters.params.map((param) => param.name.name).join(", ")}>` : "";
  const start = `${runtime.run}(${name}${own}${helper.entry([]).slice(name.length)})`;
  const givesNothing = isProcedure(fn, file) && (result ?? "void") === "void";
  const generator = `${typeParameters}${head} ${draft.block(body)}`;
  // An expression sees its surroundings as narrowed, and a hoisted declaration does not.
  const keepsNarrowing = file.isTypeScript && fn.type !== AST.FunctionDeclaration;
  return helper.finish([
    ...types,
    keepsNarrowing ? draft.statement(`const ${name} = function* ${generator}`) : `function* ${name}${generator}`,
    ...runtime.functions(hasCleanup(recursion)),
    givesNothing ? draft.statement(start) : draft.returning(start),
  ]);
}
