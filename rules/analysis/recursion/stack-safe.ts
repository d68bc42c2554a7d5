// The `@stacksafe` tag, and the functions that it takes in. The build has neither types nor the linter's settings, and
// both have to agree, so this goes by names alone. A function too many is only a little slower.
import { perFile, type File } from "../file.ts";
import { AST, isFunction, keyName, memberName, parentOf, withWrappers, type Node } from "../syntax/ast.ts";
import { isImport, variableOf, type Variable } from "../syntax/scope.ts";
import { tagPattern } from "../syntax/tags.ts";
import { findAll, walk } from "../syntax/walk.ts";
import { CALLBACK_METHODS } from "./callbacks.ts";
import { tagOn } from "./contracts.ts";
import { routinesIn } from "./routines.ts";

export const STACKSAFE = tagPattern("stacksafe");

/** The methods of arrays, maps and sets that the compiler can follow into their callback. */
export const FOLLOWED_METHODS: ReadonlySet<string | undefined> = new Set(
  [...CALLBACK_METHODS].flatMap(([name, { on }]) =>
    (on === "collection" && !/sort/i.test(name)) || name === "from" ? name : [],
  ),
);

/** A function, another expression that may hold one, a variable, or the name of a property. */
type Holder = Node | Variable | string;

export const stackSafeTagsIn = perFile((file) =>
  (file.source.text.includes("@stacksafe") ? routinesIn(file) : []).flatMap((routine) => {
    const tag = tagOn(file, routine, STACKSAFE);
    return tag ? [{ routine, tag }] : [];
  }),
);

/** Whether the expression is run, and its text does not tell which function it is. */
function runsUnknown(file: File, node: Node): boolean {
  const value = withWrappers(node);
  const parent = parentOf(value);
  const isRun =
    parent.type === AST.CallExpression
      ? parent.callee === value || (parent.arguments[0] === value && FOLLOWED_METHODS.has(memberName(parent.callee)))
      : memberName(parent) === "call" || memberName(parent) === "apply";
  if (!isRun || isFunction(node) || memberName(node) !== undefined) return false;
  if (node.type !== AST.Identifier) return node === value;
  const variable = variableOf(file, node);
  return !!variable && !isImport(variable) && !namedFunctions(file).has(variable);
}

const namedFunctions = perFile((file) => new Set(routinesIn(file).flatMap(({ variables }) => variables)));

function linksIn(file: File): { links: { from: Holder; to: Holder }[]; open: Set<Holder> } {
  const links: { from: Holder; to: Holder }[] = [];
  const open = new Set<Holder>();
  const link = (from: Holder | undefined, to: Holder | null | undefined): unknown =>
    from !== undefined && to !== undefined && to !== null && links.push({ from, to });
  for (const { node, member } of routinesIn(file)) link(member?.name, node);
  for (const variable of file.source.scopeManager?.scopes.flatMap(({ variables }) => variables) ?? []) {
    for (const { name, node } of variable.defs) if (isFunction(node) && node.id === name) link(variable, node);
    for (const { writeExpr } of variable.references) link(variable, writeExpr);
  }
  walk(file, file.source.ast, (node) => {
    if (node.type === AST.AssignmentExpression) link(memberName(node.left), node.right);
    if (node.type === AST.Property || node.type === AST.PropertyDefinition)
      link(keyName(node.key, node.computed), node.value);
    return true;
  });
  const regions = new Set<Holder>([...routinesIn(file).map(({ node }) => node), ...links.map(({ to }) => to)]);
  for (const region of regions as Set<Node>) {
    walk(file, region, (node) => {
      if (runsUnknown(file, node)) open.add(region);
      const isInner = node !== region && regions.has(node);
      link(region, isInner ? node : (memberName(node) ?? variableOf(file, node)));
      return !isInner;
    });
  }
  return { links, open };
}

/** The tagged functions, those inside them, and all that may lie on a cycle with one of these. */
export const takenInByTags = perFile((file): ReadonlySet<Holder> => {
  const tagged = stackSafeTagsIn(file).flatMap(({ routine }) => findAll(file, routine.node, isFunction));
  if (tagged.length === 0) return new Set();
  const { links, open } = linksIn(file);
  const search = (start: "from" | "to", end: "from" | "to") => {
    const byStart = Map.groupBy(links, (link) => link[start]);
    return (first: Iterable<Holder>): Set<Holder> => {
      const found = new Set(first);
      for (const holder of found) for (const link of byStart.get(holder) ?? []) found.add(link[end]);
      return found;
    };
  };
  const [reachedFrom, leadingTo] = [search("from", "to"), search("to", "from")];
  // A call of an unknown function may be one of any function that leads back.
  const isOpen = [...reachedFrom(tagged)].some((holder) => open.has(holder));
  const reached = [...reachedFrom(isOpen ? leadingTo(tagged) : tagged)];
  const returning = leadingTo([...tagged, ...reached.filter((holder) => open.has(holder))]);
  return new Set(reached.filter((holder) => returning.has(holder)));
});
