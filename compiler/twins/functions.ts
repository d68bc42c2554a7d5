// A compiled function:
//
//   function f(a) { if (depth >= 200) return enter(function* (a) { TWIN }, [a]); try { depth++; BODY } finally { depth-- } }
//
// The twin has parameters of its own, since a closure over the function's would move them to the heap for every call.
import { AST, takesName, thisOwner, type FunctionNode, type Node } from "../../rules/analysis/syntax/ast.ts";
import type { Piece } from "../output.ts";
import type { Binding } from "../runtime/core.ts";
import { needsTemporary } from "./calls.ts";
import {
  copy,
  insertion,
  later,
  lexicalIn,
  NOTHING_CAPTURED,
  spliced,
  startOfCode,
  type Context,
  type Replacement,
} from "./context.ts";
import { declaredIn, labelOf, marked, marksFor } from "./marks.ts";
import { parametersOf, type Parameter } from "./parameters.ts";
import { setUpGuard } from "./set-up.ts";
import type { Lexical, Survey } from "./survey.ts";

/** The statements of a body without its braces and directives, or a `return` of its expression. */
function bodyOf({ body }: FunctionNode, context: Context): Piece[] {
  if (body.type !== AST.BlockStatement) return ["return ", later(body, context)];
  const { offset } = startOfCode(body.body, body.range[0] + 1);
  return [
    marksFor(declaredIn(body.body, context.plan), context),
    () => spliced(body, context, [], [offset, body.range[1] - 1]),
  ];
}

function targetOf({ target, range, annotation }: Parameter, context: Context): Piece {
  if (target.type === AST.Identifier) return () => [target.range[0], target.name];
  const end = Math.min(target.range[1], annotation?.range[0] ?? Infinity);
  return () => spliced(target, context, [], [Math.max(range[0], target.range[0]), end]);
}

function declarationOf(parameter: Parameter, argument: string, context: Context): Piece[] {
  const { fallback } = parameter;
  const target = targetOf(parameter, context);
  if (!fallback) return ["let ", target, `=${argument};`];
  const value = ["(", later(fallback, context), ")"];
  // Only a default gives a function the name of its variable.
  if (takesName(fallback)) return ["let{0:", target, "=", ...value, `}=[${argument}];`];
  return ["let ", target, `=${argument}===void 0?`, ...value, `:${argument};`];
}

/** In the constructor of a subclass, there is no `this` at first. */
function mayLackThis(arrow: FunctionNode): boolean {
  const method = thisOwner(arrow)?.parent;
  return (
    method?.type === AST.MethodDefinition && method.kind === "constructor" && method.parent.parent.superClass !== null
  );
}

function captureOf(lexical: Lexical, { names }: Context): string {
  if (lexical === "this") return `${names.runtime}.proxyOf(()=>this)`;
  return lexical === "super" ? `${names.runtime}.proxyOf(k=>super[k],(k,v)=>super[k]=v)` : lexical;
}

/** `taken` is what the twin cannot have of its own, and gets as variables. */
function twinOf(
  { node: fn, calls }: Survey,
  parameters: readonly Parameter[],
  taken: readonly Lexical[],
  context: Context,
): Piece[] {
  const { names } = context;
  const inside = { ...context, captured: new Set([...context.captured, ...taken]) };
  const list = parameters.flatMap((parameter, index): Piece[] => [
    (index > 0 ? "," : "") + (parameter.isRest ? "..." : ""),
    targetOf(parameter, inside),
    ...(parameter.fallback ? ["=(", later(parameter.fallback, inside), ")"] : []),
  ]);
  const twin = [
    "function*(",
    ...list,
    calls.some((call) => needsTemporary(call, context)) ? `){var ${names.temporary};` : "){",
    ...bodyOf(fn, { ...inside, yields: true }),
    fn.range[0],
    "}",
  ];
  if (taken.length === 0) return twin;
  const variables = taken.map((lexical) => names.lexical[lexical]);
  return [`((${variables.join()})=>`, ...twin, `)(${taken.map((lexical) => captureOf(lexical, context)).join()})`];
}

/** What runs the twin with the arguments of this call. */
function entryOf(survey: Survey, parameters: readonly Parameter[], context: Context): Piece[] {
  const { node: fn, uses } = survey;
  const { names, plan } = context;
  const isArrow = fn.type === AST.ArrowFunctionExpression;
  const hasOwn = (lexical: Lexical): boolean =>
    uses.has(lexical) && (lexical === "this" ? !isArrow || !mayLackThis(fn) : lexical === "arguments" && !isArrow);
  const taken = [...uses].filter((lexical) => !hasOwn(lexical) && !context.captured.has(lexical));
  let binding: Binding | undefined;
  if (isArrow ? hasOwn("this") : uses.has("super")) binding = isArrow ? "arrow" : "call";
  const values = parameters.map(
    ({ target, isMoved, isRest }, index) =>
      (isRest ? "..." : "") + (isMoved || target.type !== AST.Identifier ? names.argument(index) : target.name),
  );
  const rest = [
    hasOwn("arguments") ? "arguments" : `[${values.join()}]`,
    hasOwn("this") ? lexicalIn(context, "this") : undefined,
    binding && `"${binding}"`,
    labelOf(fn, plan),
  ];
  while (rest.at(-1) === undefined) rest.pop();
  return [
    fn.range[0],
    `return ${names.enter}(`,
    ...twinOf(survey, parameters, taken, context),
    `,${rest.map((text) => text ?? "void 0").join()});`,
  ];
}

/** The parameters that move, as plain ones that give the same `length`. */
function plainParameters(
  { node: fn, uses }: Survey,
  parameters: readonly Parameter[],
  context: Context,
): Replacement[] {
  const { names, plan } = context;
  const replacements = parameters.flatMap(({ range, annotation, fallback, isRest, isMoved }, index): Replacement[] => {
    if (!isMoved) return [];
    const type = annotation ? copy(...annotation.range, context) : "";
    return [{ range, pieces: [range[0], isRest ? "..." : "", names.argument(index), type, fallback ? "=void 0" : ""] }];
  });
  const last = replacements.length > 0 ? fn.params.at(-1) : undefined;
  if (!last || !uses.has("arguments") || parameters.some(({ fallback, isRest }) => fallback ?? isRest))
    return replacements;
  // In sloppy code, a list of plain parameters would be tied to `arguments`.
  const comma = plan.file.source.getTokenAfter(last);
  const end = comma?.value === "," ? comma.range[1] : last.range[1];
  return [...replacements, { range: [last.range[1], end], pieces: [`,...${names.argument(parameters.length)}`] }];
}

/**
 * Ends the function with a call of its helper, and declares that beside it, up to the last brace. The helper only sets
 * the shared depth: after a call it is too high if anything, and the function restores it.
 */
function throughHelper(fn: FunctionNode, ownName: string, calls: ReadonlySet<Node>, context: Context): Piece[] {
  const { runtime, level } = context.names;
  const depth = `${runtime}.depth`;
  const name = ownName + runtime;
  const values = fn.params
    .flatMap((node) => (node.type === AST.Identifier && node.name !== "this" ? node.name : []))
    .join();
  return [
    `var ${level}=${depth};try{return ${name}(${level}+1,${values})}finally{${depth}=${level}}}`,
    `function ${name}(${level},${values}){`,
    `if(${level}>${String(context.plan.limits.nativeDepth)}){${depth}=${level}-1;return ${ownName}(${values})}`,
    `${depth}=${level};`,
    ...bodyOf(fn, { ...context, helper: { name, calls } }),
  ];
}

function compiledBody(survey: Survey, parameters: readonly Parameter[], context: Context): Piece[] {
  const { node: fn } = survey;
  const { plan, names } = context;
  if (context.isRepeated || plan.twinOnly.has(fn)) return entryOf(survey, parameters, context);
  const depth = `${names.runtime}.depth`;
  const moved = parameters.flatMap((parameter, index) =>
    parameter.isMoved ? declarationOf(parameter, names.argument(index), context) : [],
  );
  const check = [
    fn.range[0],
    `if(${depth}>=${String(plan.limits.nativeDepth)})`,
    ...entryOf(survey, parameters, { ...context, isRepeated: true }),
  ];
  const calls = plan.counted.get(fn);
  if (calls && fn.id) return [...check, ...throughHelper(fn, fn.id.name, calls, context)];
  const body = bodyOf(fn, context);
  return [
    ...check,
    `try{${depth}++;`,
    ...(moved.length > 0 ? [...moved, "{", ...body, "}"] : body),
    fn.range[0],
    `}finally{${depth}--}`,
  ];
}

export function writeFunction(fn: FunctionNode, outside: Context): Piece[] {
  const { plan, names } = outside;
  const isArrow = fn.type === AST.ArrowFunctionExpression;
  const context = { ...outside, yields: false, captured: isArrow ? outside.captured : NOTHING_CAPTURED };
  const survey = plan.callbacks.has(fn) && !outside.yields ? undefined : plan.compiled.get(fn);
  if (!survey) return spliced(fn, context);

  const parameters = parametersOf(plan.file, fn);
  const replacements = plainParameters(survey, parameters, context);
  const code = compiledBody(survey, parameters, context);
  const { body } = fn;
  if (body.type === AST.BlockStatement) {
    const { offset, separator } = startOfCode(body.body, body.range[0] + 1);
    const head = [copy(body.range[0], offset, context), separator, setUpGuard(fn, context)];
    replacements.push({ range: body.range, pieces: [...head, ...code, "}"] });
  } else {
    const arrow = plan.file.source.getTokenBefore(body, ({ value }) => value === "=>") ?? body;
    replacements.push({ range: [arrow.range[1], fn.range[1]], pieces: ["{", ...code, "}"] });
  }
  if (fn.type === AST.FunctionDeclaration && !fn.id) {
    replacements.push(insertion(fn.range[0] + "function".length, ` ${names.defaultExport}`));
  }
  return marked(fn, spliced(fn, context, replacements), outside);
}
