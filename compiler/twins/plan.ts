// Decides which functions get a twin, and which of them keep their own body too.
import { createHash } from "node:crypto";
import type { TSESTree } from "@typescript-eslint/utils";
import { perFile, type File } from "../../rules/analysis/file.ts";
import { routinesIn } from "../../rules/analysis/recursion/routines.ts";
import { FOLLOWED_METHODS, stackSafeTagsIn, takenInByTags } from "../../rules/analysis/recursion/stack-safe.ts";
import {
  AST,
  contains,
  indexFrom,
  itemsIn,
  memberName,
  parentOf,
  type FunctionNode,
  type Node,
} from "../../rules/analysis/syntax/ast.ts";
import { obstacleToTwin } from "../../rules/analysis/syntax/compilable.ts";
import { isReassigned, lookUp, scopeOf, variableOf } from "../../rules/analysis/syntax/scope.ts";
import type { Limits } from "../options.ts";
import { parametersOf } from "./parameters.ts";
import { isDirective, surveyOf, type Survey } from "./survey.ts";

export interface Plan {
  readonly file: File;
  readonly limits: Limits;
  /** In source order. */
  readonly compiled: ReadonlyMap<Node, Survey>;
  /** The compiled functions that have no body but their twin's. */
  readonly twinOnly: ReadonlySet<Node>;
  /** Callbacks of array methods, which are compiled only inside the twin of the function around them. */
  readonly callbacks: ReadonlySet<Node>;
  /** The calls in compiled functions that may run another. */
  readonly calls: ReadonlySet<Node>;
  readonly guardedCalls: ReadonlySet<Node>;
  /** The tagged templates that the output may hold twice. */
  readonly templates: ReadonlySet<TSESTree.TaggedTemplateExpression>;
  /** The functions whose body moves to a helper that has the depth as a parameter, and their calls to themselves. */
  readonly counted: ReadonlyMap<Node, ReadonlySet<Node>>;
  readonly callStarts: ReadonlySet<number>;
  /** No name of the file starts with this. */
  readonly prefix: string;
  /** Tells the file from others. */
  readonly hash: string;
  readonly isModule: boolean;
}

/** The output may be this many times as long as the input, which leaves room for the error of the estimate. */
const GROWTH = 2.75;
/** Growth by fewer characters than this is never worth a slower function. */
const FREE_GROWTH = 3000;
/** The characters that are added to each. */
const ADDED = { body: 75, twin: 55, call: 30 };

/** Whether the body would mean something else in a block, behind the parameters that move there. */
function resistsBlock(file: File, { node: fn, hoisted }: Survey): boolean {
  const { source } = file;
  const parameters = parametersOf(file, fn);
  const wordsOf = (list: typeof parameters): Set<string | undefined> =>
    new Set(list.flatMap((parameter) => itemsIn(source.ast.tokens, parameter)).map(({ value }) => value));
  const [inAny, inMoved] = [wordsOf(parameters), wordsOf(parameters.filter(({ isMoved }) => isMoved))];
  // Sloppy code may give this name to a parameter, but not to a `let`.
  if (inMoved.has("let")) return true;
  const declared = hoisted.flatMap((node): { node: Node; name: string | undefined }[] =>
    node.type === AST.FunctionDeclaration
      ? [{ node, name: node.id?.name }]
      : source.getDeclaredVariables(node).map(({ name }) => ({ node, name })),
  );
  const outermost = declared.filter(({ node }) => node.type === AST.FunctionDeclaration && node.parent === fn.body);
  const functions = new Map(outermost.map(({ node, name }) => [name, node]));
  return declared.some(
    ({ node, name }) =>
      inMoved.has(name) ||
      (functions.has(name) && (functions.get(name) !== node || inAny.has(name))) ||
      node.parent?.type === AST.LabeledStatement,
  );
}

/** The length of a node without its comments and indentation. */
function compactSizer(file: File): (node: Node) => number {
  const { tokens } = file.source.ast;
  let sum = 0;
  const sums = tokens.map(
    ({ range }, index) => (sum += range[1] - range[0] + Number(tokens[index - 1]?.range[1] !== range[0])),
  );
  const before = (offset: number): number => sums[indexFrom(tokens, offset) - 1] ?? 0;
  return ({ range }) => before(range[1]) - before(range[0]);
}

/**
 * A twin repeats the functions inside it, so nesting multiplies the size. Where that comes to too much, the functions
 * that hold the most code of others give up their own body: they are wrappers and factories, and seldom run often.
 */
function tooLargeToRepeat(file: File, compiled: readonly Survey[]): Node[] {
  const sizeOf = compactSizer(file);
  const sizes = new Map(
    compiled.map((survey) => [survey, { added: ADDED.twin + ADDED.call * survey.calls.length, nested: 0 }]),
  );
  let excess = -Math.max(FREE_GROWTH, (GROWTH - 1) * file.source.text.length);
  for (const [survey, { added }] of [...sizes].reverse()) {
    excess += ADDED.body + added + sizeOf(survey.node);
    let { outer } = survey;
    while (outer && !sizes.has(outer)) outer = outer.outer;
    const around = outer && sizes.get(outer);
    if (!around) continue;
    around.added += added;
    around.nested += added + sizeOf(survey.node);
  }
  const chosen: Node[] = [];
  for (const [{ node }, { nested }] of [...sizes].sort(([, a], [, b]) => b.nested - a.nested)) {
    if (excess <= 0 || nested === 0) break;
    chosen.push(node);
    excess -= nested + ADDED.body;
  }
  return chosen;
}

function isCallback(fn: FunctionNode, calls: ReadonlySet<Node>): boolean {
  const call = parentOf(fn);
  return (
    call.type === AST.CallExpression &&
    calls.has(call) &&
    call.arguments[0] === fn &&
    !fn.id &&
    FOLLOWED_METHODS.has(memberName(call.callee))
  );
}

const declarationsByName = perFile((file) => Map.groupBy(routinesIn(file), ({ node }) => node.id?.name));

/** The calls to itself that may pass the depth as an argument, which is faster than a counter that has to be restored. */
function countedCalls(file: File, { node: fn, outer, calls, uses }: Survey, isModule: boolean): Node[] {
  if (fn.type !== AST.FunctionDeclaration || !fn.id || uses.size > 0) return [];
  const variable = lookUp(scopeOf(file, fn).upper, fn.id.name);
  // Another script can replace a global function.
  const isFixed = (isModule || outer) && variable && !isReassigned(variable);
  const isPlain =
    (fn.parent.type === AST.Program || fn.parent.type === AST.BlockStatement || fn.parent.type.startsWith("Export")) &&
    fn.params.every(({ type }) => type === AST.Identifier) &&
    !scopeOf(file, fn).set.has(fn.id.name) &&
    !fn.body.body.some(isDirective);
  // In sloppy code, a function in a block replaces its namesake outside.
  const hasNamesake = !scopeOf(file, fn).isStrict && declarationsByName(file).get(fn.id.name)?.length !== 1;
  if (!isFixed || !isPlain || hasNamesake) return [];
  return calls.filter(
    (call) => call.type === AST.CallExpression && !call.optional && variableOf(file, call.callee) === variable,
  );
}

/** Nothing if no function needs a twin. One that calls nothing needs none. */
export function planFor(file: File, everything: boolean, limits: Limits): Plan | undefined {
  const takenIn = takenInByTags(file);
  if (!everything && takenIn.size === 0) return undefined;
  const { ast, text } = file.source;
  const isWanted = ({ node, calls }: Survey): boolean =>
    calls.length > 0 && (everything || takenIn.has(node)) && obstacleToTwin(file, node) === undefined;
  // A cycle of imports can run these defaults before the runtime is set up.
  const isEarly = ({ node, outer }: Survey): boolean => {
    while (outer?.outer) ({ outer } = outer);
    return outer?.node.type === AST.FunctionDeclaration && !contains(outer.node.body, node) && !isWanted(outer);
  };
  const surveys = surveyOf(file);
  const compiled = surveys.filter((survey) => isWanted(survey) && !isEarly(survey));
  if (compiled.length === 0) return undefined;
  const calls = new Set<Node>(compiled.flatMap((survey) => survey.calls));
  const repeated = new Set(compiled);
  for (const survey of surveys) if (survey.outer && repeated.has(survey.outer)) repeated.add(survey);
  const tagged = new Set<Node>(stackSafeTagsIn(file).map(({ routine }) => routine.node));
  let prefix = "$T";
  while (text.includes(prefix)) prefix += "_";
  const isModule = ast.body.some(({ type }) => type.startsWith("Import") || type.startsWith("Export"));
  // The helpers add to the size, and `eval` could replace a function.
  const countable = everything || /\beval\b/.test(text) ? [] : compiled;
  const counted = countable.map((survey) => [survey.node, new Set(countedCalls(file, survey, isModule))] as const);
  return {
    file,
    counted: new Map(counted.filter(([, own]) => own.size > 0)),
    limits,
    compiled: new Map(compiled.map((survey) => [survey.node, survey])),
    twinOnly: new Set([
      ...compiled.filter((survey) => resistsBlock(file, survey)).map(({ node }) => node),
      ...tooLargeToRepeat(file, compiled),
    ]),
    callbacks: new Set(
      compiled.map(({ node }) => node).filter((node) => !everything && !tagged.has(node) && isCallback(node, calls)),
    ),
    calls,
    guardedCalls: new Set(compiled.flatMap((survey) => survey.guardedCalls)),
    templates: new Set([...repeated].flatMap((survey) => survey.templates)),
    callStarts: new Set([...calls].map(({ range }) => range[0])),
    prefix,
    hash: createHash("sha256").update(JSON.stringify(limits)).update(text).digest().readUInt32BE().toString(36),
    isModule,
  };
}
