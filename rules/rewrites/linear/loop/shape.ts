// Finds the test that can head a `while` loop.
import { AST, contains, statementsIn, type Node } from "../../../analysis/syntax/ast.ts";
import { flowOf, type Paths } from "../../../analysis/flow/paths.ts";
import type { Recursion } from "../../../analysis/recursion/recursion.ts";
import { isDeclaredIn, localsOf, referencesIn } from "../../../analysis/syntax/scope.ts";
import type { Sites } from "../sites.ts";
import { endWithComments, span, statementsOf, type Span } from "../../text/spans.ts";

/** Statements, with the stretch of text whose comments belong to them. */
export interface Part {
  readonly statements: readonly Node[];
  readonly region: Span;
}

/** A body that starts with `if`, split into what repeats and what follows the last round. */
export interface WhileShape {
  readonly test: Node;
  readonly repeatsIf: boolean;
  readonly round: Part;
  readonly after: Part;
}

const partOf = (node: Node): Part => ({ statements: statementsIn(node) ?? [node], region: node });

/** Whether the parts can move into different scopes, with `after` at the function's top level. */
function areSeparable({ file, routine }: Recursion, { test, round, after }: WhileShape): boolean {
  const locals = localsOf(file, routine.node);
  const uses = referencesIn(file, routine.node, routine.node.body);
  return locals.every((variable) => {
    const home = [round, after].find(({ region }) => isDeclaredIn(variable, region));
    if (!home) return true;
    if (home === round)
      return variable.references.every(
        ({ identifier }) => contains(round.region, identifier) && !contains(test, identifier),
      );
    const isNamesake = ({ name }: { name: string }): boolean => name === variable.name;
    return (
      locals.every((other) => !isNamesake(other) || isDeclaredIn(other, after.region)) &&
      uses.every(({ identifier }) => !isNamesake(identifier) || contains(after.region, identifier))
    );
  });
}

/** `paths` avoids the tail calls. */
export function whileShapeOf(recursion: Recursion, sites: Sites, paths: Paths): WhileShape | undefined {
  const { file, routine } = recursion;
  const [first, ...others] = statementsOf(routine.node);
  if (first?.type !== AST.IfStatement) return undefined;
  const { test, consequent, alternate } = first;
  if (alternate && others.length > 0) return undefined;
  const cut = endWithComments(file, first);
  const taken = { ...partOf(consequent), region: span(consequent.range[0], alternate ? consequent.range[1] : cut) };
  const otherwise = alternate
    ? partOf(alternate)
    : { statements: others, region: span(cut, routine.node.body.range[1]) };
  const repeatsIf = sites.within(consequent);
  if (repeatsIf && otherwise.statements.some((node) => sites.within(node))) return undefined;
  // Without an `else`, a branch that can complete goes on to the statements below it.
  if (
    !alternate &&
    (repeatsIf ? others.length > 0 && paths.through(consequent).normal : flowOf(file).through(consequent).normal)
  )
    return undefined;
  const shape = { test, repeatsIf, round: repeatsIf ? taken : otherwise, after: repeatsIf ? otherwise : taken };
  return areSeparable(recursion, shape) ? shape : undefined;
}
