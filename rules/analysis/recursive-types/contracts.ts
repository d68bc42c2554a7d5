import { AST, bySourceOrder } from "../syntax/ast.ts";
import { cached } from "../cache.ts";
import type { File } from "../file.ts";
import { findTag, mentionsTailrec, TAILREC } from "../syntax/tags.ts";
import { isEager, typeUsesIn, type TypeUse } from "./positions.ts";
import { declarationOf, type Alias } from "./syntax.ts";

interface BrokenTypeContract {
  readonly alias: Alias;
  readonly problem: "notRecursive" | "notTail";
}

const linksOf = cached((alias: Alias, file: File): { use: TypeUse; target: Alias }[] =>
  typeUsesIn(alias, file).flatMap((use) => {
    const target = declarationOf(file, use.node);
    return target?.type === AST.TSTypeAliasDeclaration ? [{ use, target }] : [];
  }),
);

/** Whether the alias comes back to itself with work pending, directly or through other aliases. */
function recursesEagerly(file: File, alias: Alias): boolean {
  const inTail = new Set([alias]);
  const withWork = new Set<Alias>();
  for (const reached of [inTail, withWork]) {
    for (const from of reached) {
      for (const { use, target } of linksOf(from, file)) {
        if (use.position !== "deferred") (isEager(use) ? withWork : reached).add(target);
      }
    }
  }
  return withWork.has(alias);
}

/** Those of the aliases that lead into a cycle among them: what is left after dropping dead ends. */
function leadingToCycles(file: File, aliases: readonly Alias[]): Set<Alias> {
  const users = new Map(aliases.map((alias) => [alias, [] as Alias[]]));
  const exits = new Map<Alias, number>();
  for (const alias of aliases) {
    const links = linksOf(alias, file).filter(({ target }) => users.has(target));
    for (const { target } of links) users.get(target)?.push(alias);
    exits.set(alias, links.length);
  }
  const deadEnds = aliases.filter((alias) => exits.get(alias) === 0);
  for (const deadEnd of deadEnds) {
    for (const user of users.get(deadEnd) ?? []) {
      exits.set(user, (exits.get(user) ?? 0) - 1);
      if (exits.get(user) === 0) deadEnds.push(user);
    }
  }
  return new Set(aliases.filter((alias) => exits.get(alias) !== 0));
}

/** The aliases tagged `@tailrec` that recurse outside tail position, or neither recurse nor use an alias that does. */
export function brokenTypeContracts(file: File): BrokenTypeContract[] {
  if (!mentionsTailrec(file)) return [];
  const aliases = (file.source.scopeManager?.scopes ?? [])
    .flatMap(({ variables }) => variables.flatMap(({ defs }) => defs.map(({ node }) => node)))
    .filter((node) => node.type === AST.TSTypeAliasDeclaration);
  const tagged = aliases.filter((alias) => findTag(file, alias, TAILREC)).sort(bySourceOrder);
  if (tagged.length === 0) return [];

  const recursive = leadingToCycles(file, aliases);
  const tailRecursive = leadingToCycles(
    file,
    aliases.filter((alias) => !linksOf(alias, file).some(({ use, target }) => target === alias && isEager(use))),
  );
  return tagged
    .filter((alias) => !tailRecursive.has(alias) || recursesEagerly(file, alias))
    .map((alias) => ({ alias, problem: recursive.has(alias) ? "notTail" : "notRecursive" }));
}
