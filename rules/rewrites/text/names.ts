import { cached } from "../../analysis/cache.ts";
import type { File } from "../../analysis/file.ts";
import type { Node } from "../../analysis/syntax/ast.ts";
import { lookUp, scopeOf, scopesIn, type Scope } from "../../analysis/syntax/scope.ts";

const RESERVED = new Set(
  `arguments await break case catch class const continue debugger default delete do else enum eval export extends false
  finally for function if implements import in instanceof interface let new null package private protected public return
  static super switch this throw true try typeof undefined var void while with yield`.split(/\s+/),
);

/** Names to choose from, best first. */
export type Wishes = readonly [string, ...string[]];

export const capitalised = (name: string): string => name.replace(/^./u, (first) => first.toUpperCase());

/** The words of a property name as an identifier: `count-down` gives `countDown`. */
export function asIdentifier(name: string): string {
  // Compiling a pattern of Unicode properties takes milliseconds.
  if (/^[a-z_$][\w$]*$/i.test(name)) return name;
  const [first = "", ...others] = name.match(/[\p{ID_Continue}$]+/gu) ?? [];
  const joined = first + others.map(capitalised).join("");
  return /^[\p{ID_Start}$_]/u.test(joined) ? joined : "step";
}

/** The names that a declaration binds or mentions. */
const namesIn = cached((root: Scope): Set<string> => {
  const names = new Set<string>();
  for (const { variables } of scopesIn(root)) for (const { name } of variables) names.add(name);
  for (const { identifier } of root.through) names.add(identifier.name);
  return names;
});

/** Hands out names that neither clash with a function's own nor hide one from around it. */
export class Names {
  readonly #scope: Scope;
  readonly #taken = new Set<string>();

  constructor(file: File, declaration: Node) {
    this.#scope = scopeOf(file, declaration);
  }

  static isAllowed(name: string): boolean {
    return !RESERVED.has(name);
  }

  /** The first free name of those given, or else the first with a number. It stays free. */
  peek(...wishes: Wishes): string {
    const isFree = (name: string): boolean =>
      !RESERVED.has(name) &&
      !this.#taken.has(name) &&
      !namesIn(this.#scope).has(name) &&
      !lookUp(this.#scope, name)?.defs.length;
    let name = wishes.find(isFree);
    for (let number = 2; name === undefined; number++) name = [`${wishes[0]}${String(number)}`].find(isFree);
    return name;
  }

  take(...wishes: Wishes): string {
    const name = this.peek(...wishes);
    this.#taken.add(name);
    return name;
  }

  /** Builds code whose names are out of scope afterwards, and so free again. */
  inBlock<Result>(build: () => Result): Result {
    const { size } = this.#taken;
    const result = build();
    for (const name of [...this.#taken].slice(size)) this.#taken.delete(name);
    return result;
  }
}
