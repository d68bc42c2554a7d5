// Whether an expression of a walk gives the same value before and after the visits of some children.
// It goes by names and conventions, so only a suggestion that states its conditions may rest on it.
import { cached } from "../cache.ts";
import type { File } from "../file.ts";
import type { Recursion } from "../recursion/recursion.ts";
import { AST, dottedName, isWriteTarget, memberName, unwrap, type Node } from "../syntax/ast.ts";
import { isDeclaredIn, variableOf } from "../syntax/scope.ts";
import { findAll } from "../syntax/walk.ts";
import { builtInName } from "./kinds.ts";
import { isInvariant, parametersOf } from "./parameters.ts";

const CHANGES_RECEIVER = /^(add|clear|delete|pop|push|reverse|set|shift|sort|splice|unshift)$/;
const ONLY_READS =
  /^(is[A-Z]\w*|hasOwn\w*|at|concat|endsWith|filter|get|join|keys|entries|values|map|repeat|resolve|slice|startsWith|to(Lower|Upper)Case|toString|trim)$/;
const READING_BUILT_IN = /^(Math\.(?!random)|Object\.(keys|values|entries)$|Array\.from$|String$|Number$|Boolean$)/;

/** What a helper may change out of sight, as `mark(node)` does. */
const TRACKS_VISITS = /seen|visited|marked|explored|discovered/i;

/** The name of a variable, or of a property behind a dot. What belongs to one level alone has none. */
function sharedName(recursion: Recursion, node: Node): string | undefined {
  const { file, routine, calls } = recursion;
  const isOwn = (name: Node): boolean => {
    const variable = variableOf(file, unwrap(name));
    const parameter = parametersOf(routine.node, file).find((other) => variable && other.variable === variable);
    return parameter !== undefined && !isInvariant(recursion, parameter, calls);
  };
  if (node.type === AST.MemberExpression)
    return node.computed || isOwn(node.object) ? undefined : `.${memberName(node) ?? ""}`;
  const variable = variableOf(file, node);
  return variable && !isDeclaredIn(variable, routine.node.body) && !isOwn(node) ? variable.name : undefined;
}

const changedNames = cached((recursion: Recursion): Set<string | undefined> => {
  const changed = findAll(recursion.file, recursion.routine.node.body, () => true).flatMap((node) => {
    if (node.type === AST.MemberExpression && CHANGES_RECEIVER.test(memberName(node) ?? "")) return [node.object];
    return (node.type === AST.MemberExpression || node.type === AST.Identifier) && isWriteTarget(node) ? [node] : [];
  });
  const holderOf = (node: Node): Node => {
    for (node = unwrap(node); node.type === AST.MemberExpression && node.computed;) node = unwrap(node.object);
    return node;
  };
  return new Set(changed.map((node) => sharedName(recursion, holderOf(node))));
});

/** Whether the code reads something that a visit of another node may change. */
export function readsProgress(recursion: Recursion, root: Node): boolean {
  const isChanged = (node: Node): boolean => {
    const name = sharedName(recursion, node);
    return name !== undefined && (changedNames(recursion).has(name) || TRACKS_VISITS.test(name));
  };
  return findAll(recursion.file, root, isChanged).length > 0;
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
