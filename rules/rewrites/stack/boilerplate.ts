import type { FunctionNode } from "../../analysis/ast.ts";
import { lookUp, scopeOf } from "../../analysis/scope.ts";
import type { Draft } from "../draft.ts";

const GLOBALS = /(?<![\w$.])(Array|Generator|Iterable|Iterator|Map|Set|Symbol|TypeError)\b/g;

/** A global, written so that no variable in the function or around it hides it. */
export function globalName({ file }: Draft, fn: FunctionNode, name: string): string {
  return lookUp(scopeOf(file, fn), name)?.defs.length ? `globalThis.${name}` : name;
}

/**
 * Fixed code in the file's own style. The template is indented by two spaces, and has its types between `«` and `»`.
 * `$name` stands for one of the `values`.
 */
export function boilerplate(draft: Draft, fn: FunctionNode, template: string, values: Record<string, string>): string {
  const { indentUnit, quote, semicolon } = draft.style;
  return template
    .replace(/«([^»]*)»/g, draft.file.isTypeScript ? "$1" : "")
    .replace(/\(\n\s*([^]*?),\n\s*\)/g, (list, items: string) =>
      draft.file.isTypeScript ? list : `(${items.replace(/\n\s*/g, " ")})`,
    )
    .replace(/^(?: {2})+/gm, (space) => indentUnit.repeat(space.length / 2))
    .replace(/;$/gm, semicolon)
    .replaceAll('"', quote)
    .replace(GLOBALS, (name) => globalName(draft, fn, name))
    .replace(/\$(\w+)/g, (_, name: string) => values[name] ?? name);
}
