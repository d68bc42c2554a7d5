// Decides whether an accumulator gives a recursive type the same results.
import type { TSESTree } from "@typescript-eslint/utils";
import type { File } from "../../analysis/file.ts";
import { genericCallerOf } from "../../analysis/recursive-types/callers.ts";
import {
  hasIdentity,
  isMadeOfSlices,
  isSequence,
  isStringPiece,
  mayMerge,
  namedTypesIn,
  SingleTypes,
  type Sequence,
} from "../../analysis/recursive-types/kinds.ts";
import { ladderOf, referencesOf, type JoiningBranch, type Ladder } from "../../analysis/recursive-types/ladder.ts";
import type { RecursiveType } from "../../analysis/recursive-types/recursive-types.ts";
import { argumentsOf, typeVariableOf, withoutReadonly, type Alias } from "../../analysis/recursive-types/syntax.ts";
import { AST, closest, parentOf, statementsIn, type Node } from "../../analysis/syntax/ast.ts";
import { Obstacle } from "../outcome.ts";

export interface TypePlan extends Ladder {
  readonly alias: Alias;
  readonly shape: JoiningBranch["holder"]["type"];
  readonly isReadonly: boolean;
  /** Whether the first accumulator is a deferred tuple, which a union would keep beside an equal one. */
  readonly hasDeferredSeed: boolean;
  /** Parameters that the helper has to constrain, since it joins them to the accumulator. */
  readonly unconstrained: ReadonlySet<TSESTree.TSTypeParameter>;
}

/** Syntax that accepts any type, and so asks nothing of how a reference inside it resolves. */
const UNDEMANDING = new Set([
  AST.Identifier,
  AST.TSArrayType,
  AST.TSFunctionType,
  AST.TSNamedTupleMember,
  AST.TSOptionalType,
  AST.TSPropertySignature,
  AST.TSTupleType,
  AST.TSTypeAnnotation,
  AST.TSTypeLiteral,
  AST.TSUnionType,
]);

const piecesOf = ({ before, after }: JoiningBranch): Node[] => [...before, ...after];
const parametersOf = (alias: Alias): TSESTree.TSTypeParameter[] => alias.typeParameters?.params ?? [];
const lineOf = (node: Node): string => String(node.loc.start.line);

function isFixedElement(element: Node): boolean {
  if (element.type === AST.TSNamedTupleMember) return !element.optional;
  return element.type !== AST.TSRestType && element.type !== AST.TSOptionalType;
}

/** Whether the type is written out in full, so that it cannot swallow the other members of a union. */
function isSpelledOut(base: Node): boolean {
  const { type } = withoutReadonly(base);
  return [AST.TSArrayType, AST.TSLiteralType, AST.TSNeverKeyword, AST.TSTupleType].includes(type);
}

function unionObstacle(file: File, { steps, bases }: Ladder, fork: Node | undefined): string | undefined {
  if (fork) return `the condition on line ${lineOf(fork)} may distribute over \`never\` and lose the members so far`;
  const members = bases.flatMap<Node>((base) => (base.type === AST.TSUnionType ? base.types : base));
  if (members.some(({ type }) => type === AST.TSUnknownKeyword))
    return "`unknown` would absorb an `any` among the members";
  const isCopied = [...steps.flatMap(piecesOf), ...members].some((type) => hasIdentity(file, type));
  return isCopied ? "a copy of a member would count as another member of the union" : undefined;
}

function templateObstacle(file: File, { steps }: Ladder): string | undefined {
  const isExact = (step: JoiningBranch): boolean => {
    const { holder, before, after } = step;
    const texts = holder.type === AST.TSTemplateLiteralType ? holder.quasis : [];
    if (mayMerge(file, before, texts.slice(0, before.length + 1))) return false;
    if (mayMerge(file, after, texts.slice(before.length + 1))) return false;
    return piecesOf(step).every((piece) => isStringPiece(file, piece));
  };
  if (steps.every(isExact)) return undefined;
  return "a piece may be `string` or a union, and templates of those depend on how they are grouped";
}

function tupleObstacle({ steps, bases }: Ladder): string | undefined {
  if (!steps.flatMap(piecesOf).every(isFixedElement)) {
    return "tuples with rest or optional elements depend on how they are grouped";
  }
  const isLabelled = steps.some(({ reference }) => reference.parent.type === AST.TSNamedTupleMember);
  const keepsLabels = (base: Node): boolean =>
    [AST.TSNeverKeyword, AST.TSTupleType].includes(withoutReadonly(base).type);
  return isLabelled && !bases.every(keepsLabels) ? "the label of the spread would be lost" : undefined;
}

function shapeObstacle(file: File, plan: TypePlan): string | undefined {
  const singles = new SingleTypes(file, parametersOf(plan.alias), referencesOf(plan));
  const fork = plan.conditions.find((condition) => singles.mayFork(condition));
  if (plan.shape === AST.TSUnionType) return unionObstacle(file, plan, fork);
  const isTuple = plan.shape === AST.TSTupleType;
  const wide = fork && plan.bases.find((base) => !isSpelledOut(base) && !(isTuple && singles.has(base)));
  const reason = isTuple ? tupleObstacle(plan) : templateObstacle(file, plan);
  return reason ?? (wide && `the result on line ${lineOf(wide)} may absorb those of other branches`);
}

/** The parameters that are base cases as they stand, if a constraint that every level meets lets them be joined. */
function parametersToConstrain(
  file: File,
  alias: Alias,
  ladder: Ladder,
  sequence: Sequence,
): TypePlan["unconstrained"] | Obstacle {
  const parameters = new Set<TSESTree.TSTypeParameter>();
  for (const base of ladder.bases) {
    const variable = typeVariableOf(file, base);
    if ((variable && parameters.has(variable)) || isSequence(file, base, sequence)) continue;
    const index = variable && !variable.constraint && !variable.default ? parametersOf(alias).indexOf(variable) : -1;
    const isMet = referencesOf(ladder).every((reference) => {
      const argument = argumentsOf(reference)[index];
      if (!argument || typeVariableOf(file, argument)?.constraint) return false;
      return isMadeOfSlices(file, argument) && isSequence(file, argument, sequence);
    });
    if (!variable || !isMet) {
      const kind = sequence === "array" ? "an array" : "a string";
      return new Obstacle(`the result on line ${lineOf(base)} is not declared to be ${kind}`);
    }
    parameters.add(variable);
  }
  return parameters;
}

/** References that stay as they are have generic arguments, so nothing may depend on what they unfold to. */
function hasStrayReference({ uses }: RecursiveType, ladder: Ladder): boolean {
  const moved = new Set<Node>(referencesOf(ladder));
  const branches = new Set([...ladder.bases, ...ladder.steps.map(({ branch }) => branch)]);
  return uses.some(({ node, position }) => {
    if (moved.has(node)) return false;
    if (position !== "deferred" && position !== "element") return true;
    const isEnd = (ancestor: Node): boolean =>
      branches.has(ancestor) || !(UNDEMANDING.has(ancestor.type) || withoutReadonly(ancestor) !== ancestor);
    return !branches.has(closest(node, isEnd) ?? node);
  });
}

function surroundingsObstacle(file: File, alias: Alias): string | undefined {
  const statement = alias.parent.type === AST.ExportNamedDeclaration ? alias.parent : alias;
  const list = parentOf(statement);
  if (!statementsIn(list) && list.type !== AST.Program && list.type !== AST.TSModuleBlock) {
    return "there is no place for a helper next to it";
  }
  const comments = [...file.source.getCommentsBefore(statement), ...file.source.getCommentsInside(statement)];
  if (comments.some(({ value }) => /@ts-(expect-error|ignore)/.test(value))) return "it suppresses a compiler error";
  const caller = genericCallerOf(file, alias);
  return caller && `line ${lineOf(caller)} may pass it a generic argument, and rely on how it unfolds`;
}

export function planTypeAccumulator(file: File, type: RecursiveType): TypePlan | Obstacle {
  const { alias } = type;
  const ladder = ladderOf(type);
  const [first] = ladder.steps;
  if (!first) return new Obstacle("the reference is not a direct part of a tuple, template or union that is a branch");
  if (hasStrayReference(type, ladder)) return new Obstacle("the type refers to itself in another place too");

  const shape = first.holder.type;
  const isReadonly = first.branch !== first.holder;
  if (ladder.steps.some(({ branch, holder }) => holder.type !== shape || (branch !== holder) !== isReadonly)) {
    return new Obstacle("its branches build different kinds of type");
  }
  const unconstrained =
    shape === AST.TSUnionType
      ? new Set<never>()
      : parametersToConstrain(file, alias, ladder, shape === AST.TSTupleType ? "array" : "text");
  if (unconstrained instanceof Obstacle) return unconstrained;

  const hasDeferredSeed =
    shape === AST.TSTupleType && ladder.steps.flatMap(piecesOf).some((piece) => namedTypesIn(file, piece).length > 0);
  const plan = { ...ladder, alias, shape, isReadonly, hasDeferredSeed, unconstrained };
  const reason = shapeObstacle(file, plan) ?? surroundingsObstacle(file, alias);
  return reason === undefined ? plan : new Obstacle(reason);
}
