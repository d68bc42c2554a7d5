// Writes the two loops.
import type { File } from "../../../analysis/file.ts";
import type { TSESTree } from "@typescript-eslint/utils";
import type { Earlier } from "../../../analysis/flow/earlier-operands.ts";
import { isEmptyReturn, resultValue } from "../../../analysis/flow/returns.ts";
import {
  AST,
  contains,
  dottedName,
  isFunction,
  isOneLine,
  isStatement,
  isWriteTarget,
  memberName,
  parentOf,
  unwrap,
  type FunctionNode,
  type Node,
} from "../../../analysis/syntax/ast.ts";
import {
  isDeclaredIn,
  isReassigned,
  localsOf,
  referencesIn,
  usesOfIn,
  type Variable,
} from "../../../analysis/syntax/scope.ts";
import { findAll } from "../../../analysis/syntax/walk.ts";
import { isChecked } from "../../../analysis/typescript/checker.ts";
import {
  declaredResult,
  declaredType,
  isObjectType,
  presentAlternativesOf,
} from "../../../analysis/typescript/declared-types.ts";
import { isNarrowedIn, isSingleType } from "../../../analysis/typescript/narrowing.ts";
import { kindOf, kindOfType } from "../../../analysis/values/kinds.ts";
import { parametersOf } from "../../../analysis/values/parameters.ts";
import type { Edit } from "../../outcome.ts";
import { Draft } from "../../text/draft.ts";
import { asIdentifier, type Names } from "../../text/names.ts";
import { asTypeOperand, isKeywordType, parameterType } from "../../text/signature.ts";
import { endWithComments, span } from "../../text/spans.ts";
import { LoopWriter } from "../loop/writer.ts";
import { accumulatorDeclaration, givesItsType } from "../step-code.ts";
import { currentNames, vocabularyFor } from "../vocabulary.ts";
import { entriesOf, type Pending } from "./pending.ts";
import type { TwoLoops } from "./plan.ts";

/** One value that each level keeps. */
interface Entry {
  /** Its name in the second loop, and its key where a level keeps several. */
  readonly name: string;
  readonly key: string;
  readonly type: string | undefined;
  /** Whether a list with no annotation would give it back with its own type. Such a list widens literals. */
  readonly isSafeAlone: boolean;
}

const isOperand = ({ parent }: Node): boolean =>
  parent?.type === AST.BinaryExpression ||
  parent?.type === AST.TemplateLiteral ||
  parent?.type === AST.MemberExpression ||
  parent?.type === AST.SpreadElement;

function operandEntry(draft: Draft, names: Names, { root }: Pending, { node, as }: Earlier): Entry {
  const { file } = draft;
  const value = unwrap(node);
  const parent = parentOf(node);
  const kind = kindOf(file, node);
  const key =
    parent.type === AST.Property && parent.value === node && !parent.computed ? dottedName(parent.key) : undefined;
  const own =
    key ?? (value.type === AST.MemberExpression && !value.computed && as === "value" ? memberName(value) : undefined);
  const general = { copy: "fields", list: "items", text: "text", value: vocabularyFor(root, kind).operand }[as];
  const name = own === undefined ? names.take(general, "operand") : names.take(asIdentifier(own), general);
  const isNumeric =
    parent.type === AST.BinaryExpression && (kind === "number" || kind === "bigint" || kind === "string");
  const type = isChecked(file) ? (as === "text" ? "string" : isNumeric ? kind : undefined) : undefined;
  if (key === name && name !== "__proto__") draft.replace(parent, name);
  else if (node.type === AST.Identifier) draft.rename(node, name);
  else draft.replaceOperand(node, name);
  return { name, key: name, type, isSafeAlone: isOperand(node) };
}

function variableEntry(
  draft: Draft,
  names: Names,
  fn: FunctionNode,
  variable: Variable,
  uses: readonly Node[],
  count: number,
): Entry {
  const { file } = draft;
  const parameter = parametersOf(fn, file).find((own) => own.variable === variable);
  // A parameter is still in scope in the second loop, and so may be what a base case declares.
  const name = parameter ? names.take(...currentNames(variable, count)) : variable.name;
  for (const use of uses) draft.rename(use, name);
  const parts = presentAlternativesOf(file, uses[0] && declaredType(file, uses[0]));
  const isObject = parts.length > 0 && parts.every(isObjectType);
  const isPlain =
    parameter?.type &&
    !parameter.isOptional &&
    !parameter.bound &&
    isSingleType(file, parameter.type) &&
    !isNarrowedIn(file, fn, variable);
  return {
    name,
    key: variable.name,
    type: isPlain ? parameterType(file, parameter) : undefined,
    isSafeAlone: isObject || uses.every(isOperand),
  };
}

/** The code that does an operand's share of the work. */
function keptCode(draft: Draft, { node, as }: Earlier): string {
  const code = draft.operand(node);
  // Spread into a call, a tuple has to stay one.
  const isArgument = node.parent?.parent?.type !== AST.ArrayExpression;
  if (as === "list") return `[...${code}]${draft.file.isTypeScript && isArgument ? " as const" : ""}`;
  return as === "copy" ? `{ ...${code} }` : as === "text" ? `\`\${${code}}\`` : code;
}

/** The comments that go with the statements which leave the first loop. */
function commentsOf(draft: Draft, { root, own }: Pending): TSESTree.Comment[] {
  const last = own.at(-1);
  return last ? draft.commentsIn(span(endWithComments(draft.file, root), endWithComments(draft.file, last))) : [];
}

/** The user's name for the result, if it can stand for nothing else once the whole function sees it. */
function keptName(file: File, fn: FunctionNode, { root, holder }: Pending): string | undefined {
  const isAlone =
    holder &&
    isDeclaredIn(holder, root) &&
    referencesIn(file, fn, fn).every(
      ({ identifier, resolved }) => identifier.name !== holder.name || resolved === holder,
    ) &&
    localsOf(file, fn).every((local) => local.name !== holder.name || local === holder);
  return isAlone ? holder.name : undefined;
}

/** The statements of the pending work, without the one that only makes the call. */
function workOf({ root, part, own, shared, holder }: Pending): Node[] {
  const isOnlyCall = root.type === AST.ExpressionStatement && unwrap(root.expression) === part;
  return [...(holder || isOnlyCall ? [] : [root]), ...own, ...shared];
}

function workLines(draft: Draft, pending: Pending): string[] {
  const comments = commentsOf(draft, pending).filter((comment) => !pending.own.some((node) => contains(node, comment)));
  return draft.items([...workOf(pending), ...comments]);
}

/** The work's value, if that is all that there is to it. */
function onlyValueOf(draft: Draft, pending: Pending): Node | undefined {
  const [only, second] = workOf(pending);
  if (!only || !isStatement(only)) return only;
  const isBare = !second && commentsOf(draft, pending).length === 0 && draft.commentsIn(only).length === 0;
  return isBare ? resultValue(only) : undefined;
}

/** The work as the body of a loop, in which a `return` stores the result, if there is one, and goes on. */
function loopBodyOf(draft: Draft, pending: Pending, result: string | undefined): string[] {
  const store = (value: Node | undefined): string[] => {
    const code = value && result !== undefined ? draft.operand(value) : result;
    return code === result ? [] : [draft.statement(`${String(result)} = ${String(code)}`)];
  };
  if (!isStatement(pending.root)) return store(pending.root);
  const work = workOf(pending);
  const isReturn = ({ type }: Node): boolean => type === AST.ReturnStatement;
  for (const node of work.flatMap((statement) => findAll(draft.file, statement, isReturn, isFunction))) {
    const lines = store(resultValue(node));
    if (node === work.at(-1)) draft.replace(node, draft.joined(draft.withComments(node, lines)));
    else draft.replaceStatement(node, [...lines, draft.statement("continue")]);
  }
  return workLines(draft, pending);
}

export function writeTwoLoops(plan: TwoLoops): Edit {
  const { loop, pending: all, isProcedure, result: type, constantBase, fitsLoop } = plan;
  const { file, routine } = loop.recursion;
  const writer = new LoopWriter(loop);
  const { draft, names } = writer;
  const [first] = all;
  // The second loop has its own names for what it takes from the first.
  const later = new Draft(file, routine.node);
  const count = entriesOf(first);
  const entries = [
    ...first.operands.map((operand) => operandEntry(later, names, first, operand)),
    ...[...first.variables].map(([variable, uses]) => variableEntry(later, names, routine.node, variable, uses, count)),
  ];
  const [only] = entries;
  // JSDoc cannot give `reduceRight` a type argument, and a bare value could then be taken for the result.
  const needsCast = isChecked(file) && !file.isTypeScript && type !== undefined && !isKeywordType(type);
  const alone =
    only && count === 1 && !needsCast && (!isChecked(file) || only.type !== undefined || only.isSafeAlone)
      ? only
      : undefined;
  const list = !only
    ? names.take("depth", "levels")
    : alone && /^[a-z]{3,}[^sxy]$/i.test(alone.key)
      ? names.take(`${alone.key}s`, "levels")
      : names.take("levels", "pending");
  const fields = (values: readonly string[]): string =>
    alone
      ? values.join()
      : `{ ${entries.map(({ key }, index) => (key === values[index] ? key : `${key}: ${String(values[index])}`)).join(", ")} }`;
  const item = fields(entries.map(({ name }) => name));

  const isUsed = first.root.type !== AST.ExpressionStatement || unwrap(first.root.expression) !== first.part;
  const declared = declaredResult(file, routine.node);
  const wishes = vocabularyFor(first.root, declared && kindOfType(file, { node: declared })).result;
  const givesNothing = loop.exits.every((exit) => exit === routine.node.body || isEmptyReturn(file, exit));
  const knownBase = givesNothing ? "undefined" : constantBase && later.text(constantBase);
  const result =
    keptName(file, routine.node, first) ??
    (isUsed ? names.take(...wishes) : fitsLoop ? names.take("result") : names.take("_", "_result"));
  // Without a callback to take it, an exit's value goes straight into the result.
  const base = knownBase ?? (fitsLoop ? result : names.take("base", "innermost"));
  const secondLoop = (): string => {
    const isAssigned = [...first.variables].some(
      ([variable, uses]) => isReassigned(variable) && uses.some(isWriteTarget),
    );
    const head = only
      ? `for (${isAssigned ? "let" : "const"} ${item} of ${list}.reverse())`
      : `for (; ${list} > 0; ${draft.stepping(list, -1)})`;
    for (const use of first.holder ? usesOfIn(first.holder, routine.node) : []) later.rename(use, result);
    return draft.headed(head, loopBodyOf(later, first, isProcedure ? undefined : result));
  };
  const reduction = (seed: string, value: Node | undefined): string => {
    const head = `(${first.holder?.name ?? result}, ${item})`;
    const reducer = value
      ? draft.arrow(head, later.text(value), value)
      : `${head} => ${draft.block(workLines(later, first))}`;
    const isInferred =
      !file.isTypeScript || (isKeywordType(type) && type !== "boolean" && (!alone || alone.type === type));
    const start = needsCast ? `/** @type {${type}} */ (${seed})` : seed;
    return `${list}.reduceRight${isInferred ? "" : `<${String(type)}>`}${draft.list([reducer, start])}`;
  };
  const finish = (seed: string): string[] => {
    if (isProcedure) return [secondLoop()];
    if (!first.holder) later.replaceOperand(first.part, result);
    const value = onlyValueOf(later, first);
    const isShort = only && value && seed !== result && isOneLine(value);
    if (!fitsLoop || isShort) return [draft.returning(reduction(seed, value))];
    const isInferred = loop.exits.every((exit) => givesItsType(loop.recursion, exit, type));
    const declaration =
      seed === result
        ? []
        : [accumulatorDeclaration(draft, plan.handsOn ? "const" : "let", result, type, seed, isInferred)];
    return [...declaration, secondLoop(), draft.returning(result)];
  };
  return writer.write(() => {
    for (const pending of all)
      for (const comment of pending === first ? commentsOf(draft, pending) : []) draft.remove(comment);
    const listType = alone?.type === undefined ? undefined : `${asTypeOperand(alone.type)}[]`;
    return {
      before: [only ? draft.declaring("const", list, listType, "[]") : draft.statement(`let ${list} = 0`)],
      atJump: () => [],
      beforeCut(root) {
        const { operands, variables } = all.find((pending) => pending.root === root) ?? first;
        const values = [
          ...operands.map((operand) => keptCode(draft, operand)),
          ...[...variables.values()].map(([use]) => draft.nameAt(use)),
        ];
        return [draft.statement(only ? `${list}.push(${fields(values)})` : draft.stepping(list, 1))];
      },
      sequel: {
        declarations: () => (isProcedure || knownBase ? [] : [draft.declaring("let", base, type)]),
        keep: (code) => (code === undefined || knownBase ? [] : [draft.statement(`${base} = ${code}`)]),
        finish: (exit) => finish(exit ? (exit.code ?? "undefined") : base),
      },
    };
  });
}
