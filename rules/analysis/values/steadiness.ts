// Whether an expression of a walk gives the same value before and after the visits of some children.
// It goes by names and conventions, so only a suggestion that states its conditions may rest on it.
import { cached } from "../cache.ts";
import type { File } from "../file.ts";
import type { Recursion } from "../recursion/recursion.ts";
import {
  AST,
  dottedName,
  isWriteTarget,
  memberName,
  parentOf,
  unwrap,
  withWrappers,
  type Node,
} from "../syntax/ast.ts";
import { isDeclaredIn, isOwnVariable, resolved, usesOfIn, variableOf } from "../syntax/scope.ts";
import { findAll } from "../syntax/walk.ts";
import { builtInName } from "./kinds.ts";
import { changingParameters, isInvariant, parametersOf } from "./parameters.ts";

const CHANGES_RECEIVER = /^(add|clear|delete|pop|push|reverse|set|shift|sort|splice|unshift)$/;
const ONLY_READS =
  /^(is[A-Z]\w*|hasOwn\w*|at|concat|endsWith|filter|get|includes|join|keys|entries|values|map|repeat|resolve|slice|startsWith|test|to(Lower|Upper)Case|toString|trim)$/;
const READING_BUILT_IN = /^(Math\.(?!random)|Object\.(keys|values|entries)$|Array\.from$|String$|Number$|Boolean$)/;

/** What a helper may change out of sight, as `mark(node)` does. */
const TRACKS_VISITS = /seen|visited|marked|explored|discovered/i;

/** Whether the expression is a parameter that each call gives another value. */
function isOwn(recursion: Recursion, node: Node): boolean {
  const { file, routine, calls } = recursion;
  const variable = variableOf(file, unwrap(node));
  const parameter = variable && parametersOf(routine.node, file).find((other) => other.variable === variable);
  return parameter !== undefined && !isInvariant(recursion, parameter, calls);
}

const isOwnProperty = (recursion: Recursion, node: Node): boolean =>
  node.type === AST.MemberExpression && isOwn(recursion, node.object);

const isNameOrProperty = ({ type }: Node): boolean => type === AST.Identifier || type === AST.MemberExpression;

/** The name of a variable that all levels share, or of a property behind a dot. */
function sharedName(recursion: Recursion, node: Node): string | undefined {
  const property = memberName(node);
  if (property !== undefined) return `.${property}`;
  const variable = variableOf(recursion.file, node);
  return variable && !isDeclaredIn(variable, recursion.routine.node.body) && !isOwn(recursion, node)
    ? variable.name
    : undefined;
}

/** What the function changes, by name, and whether that is only ever a property of the node that it is visiting. */
const changesOf = cached((recursion: Recursion): Map<string | undefined, boolean> => {
  const changes = new Map<string | undefined, boolean>();
  for (const node of findAll(recursion.file, recursion.routine.node.body, isNameOrProperty)) {
    const isMethod = node.type === AST.MemberExpression && CHANGES_RECEIVER.test(memberName(node) ?? "");
    if (!isMethod && !isWriteTarget(node)) continue;
    let holder = unwrap(isMethod ? node.object : node);
    while (holder.type === AST.MemberExpression && holder.computed) holder = unwrap(holder.object);
    const name = sharedName(recursion, holder);
    changes.set(name, changes.get(name) !== false && isOwnProperty(recursion, holder));
  }
  return changes;
});

/** Whether the code reads something that a visit of another node may change. */
export function readsProgress(recursion: Recursion, root: Node): boolean {
  return findAll(recursion.file, root, isNameOrProperty).some((node) => {
    const name = sharedName(recursion, node);
    if (name === undefined) return false;
    const staysOnNode = changesOf(recursion).get(name);
    return staysOnNode === undefined ? TRACKS_VISITS.test(name) : !(staysOnNode && isOwnProperty(recursion, node));
  });
}

function mayAct(file: File, node: Node): boolean {
  switch (node.type) {
    case AST.CallExpression: {
      const callee = unwrap(node.callee);
      const named = callee.type === AST.MemberExpression && memberName(callee) === "call" ? callee.object : callee;
      const name = memberName(named) ?? dottedName(named) ?? "";
      return (
        !READING_BUILT_IN.test(builtInName(file, callee) ?? "") && (!ONLY_READS.test(name) || TRACKS_VISITS.test(name))
      );
    }
    case AST.UnaryExpression:
      return node.operator === "delete";
    case AST.AssignmentExpression:
    case AST.NewExpression:
    case AST.TaggedTemplateExpression:
    case AST.UpdateExpression:
    case AST.YieldExpression:
      return true;
    default:
      return false;
  }
}

export function isSteady(recursion: Recursion, root: Node): boolean {
  const { file } = recursion;
  return findAll(file, root, (node) => mayAct(file, node)).length === 0 && !readsProgress(recursion, root);
}

const ASKS = /^((are|can|find|get|has|may|should)([A-Z]\w*)?|every|some|match(es)?)$/;

/** Whether a use takes a value for data, of which one node may check what the next relies on, as a validator's do. */
function isExamined(use: Node): boolean {
  const parent = parentOf(withWrappers(use));
  if (parent.type === AST.MemberExpression) return parent.computed && parent.object === use;
  if (parent.type === AST.CallExpression) return parent.arguments.length === 1;
  if (parent.type !== AST.BinaryExpression) return true;
  const isBare = ({ type }: Node): boolean => type === AST.Literal || type === AST.Identifier;
  return parent.operator.startsWith("in") || (isBare(parent.left) && isBare(parent.right));
}

/** Whether the whole function only asks questions, so that nothing shows in which order it visits the nodes. */
export function onlyAsks(recursion: Recursion): boolean {
  const { file, routine, calls } = recursion;
  const acts = (node: Node): boolean => {
    if (calls.some((call) => call.node === node)) return false;
    if (node.type === AST.AssignmentExpression || node.type === AST.UpdateExpression) {
      const variable = variableOf(file, node.type === AST.UpdateExpression ? node.argument : node.left);
      return !variable || !isOwnVariable(routine.node, variable);
    }
    if (node.type !== AST.CallExpression) return node.type === AST.ThrowStatement || mayAct(file, node);
    const callee = unwrap(node.callee);
    const receiver = callee.type === AST.MemberExpression ? resolved(file, callee.object) : callee;
    if ("regex" in receiver && /[gy]/.test(receiver.regex.flags)) return true;
    // A function that the caller brings may do anything, whatever its name.
    if (String(variableOf(file, callee)?.defs[0]?.type) === "Parameter") return true;
    return mayAct(file, node) && !ASKS.test(memberName(callee) ?? dottedName(callee) ?? "");
  };
  const [own, other] = changingParameters(recursion);
  const shared = parametersOf(routine.node, file).filter((parameter) => parameter !== own);
  const isTree =
    !other && !shared.some(({ variable }) => variable && usesOfIn(variable, routine.node.body).some(isExamined));
  return isTree && findAll(file, routine.node.body, acts).length === 0 && !readsProgress(recursion, routine.node.body);
}
