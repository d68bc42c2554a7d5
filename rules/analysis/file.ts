import type { TSESLint, TSESTree } from "@typescript-eslint/utils";
import { cached } from "./cache.ts";
import { readSettings, type Settings } from "./settings.ts";
import { AST, isFunction, itemsIn, type Node } from "./syntax/ast.ts";

/** What every analysis starts from. All rules get the same one for a file, so it is also the key of their caches. */
export interface File {
  readonly source: Readonly<TSESLint.SourceCode>;
  readonly settings: Settings;
  readonly languageOptions: TSESLint.FlatConfig.LanguageOptions;
  /** Whether new code may have annotations. */
  readonly isTypeScript: boolean;
  /** Whether the file has types to go by: it is TypeScript, or JavaScript with `@ts-check` or JSDoc types. */
  readonly declaresTypes: boolean;
  /** The year of the newest syntax that may be written, or 3 or 5. */
  readonly ecmaVersion: number;
}

export type AnyContext = Readonly<TSESLint.RuleContext<string, readonly unknown[]>>;

/** Vue, Svelte, Astro and Markdown files hold either language, and only what was parsed tells which. */
function hasAnnotations({ scopeManager, text, visitorKeys }: File["source"]): boolean {
  const isAnnotated = ({ defs, identifiers }: TSESLint.Scope.Variable): boolean =>
    defs[0]?.node.type.startsWith("TS") === true || identifiers[0]?.typeAnnotation?.type === AST.TSTypeAnnotation;
  return (
    /<script[^>]*\blang=["']?ts/.test(text) ||
    (AST.TSTypeAnnotation in visitorKeys ? (scopeManager?.scopes ?? []) : []).some(
      ({ block, variables }) =>
        (isFunction(block) && block.returnType?.type === AST.TSTypeAnnotation) || variables.some(isAnnotated),
    )
  );
}

export function fileOf(context: AnyContext): File {
  const { sourceCode: source, filename, languageOptions, settings } = context;
  let isTypeScript: boolean | undefined;
  let declaresTypes: boolean | undefined;
  const given = readSettings(settings["tail-recursion"]);
  // The build does not read the script of a component, so a tag there makes nothing safe.
  const isOutsideBuild = given.compiled && !/\.[cm]?[jt]sx?$/.test(filename);
  return {
    source,
    settings: isOutsideBuild ? { ...given, compiled: false } : given,
    languageOptions,
    get isTypeScript() {
      return (isTypeScript ??= /\.[cm]?tsx?$/.test(filename) || hasAnnotations(source));
    },
    get declaresTypes() {
      return (declaresTypes ??= this.isTypeScript || /@ts-check|@(param|returns?|type)\s*\{/.test(source.text));
    },
    ecmaVersion: typeof languageOptions.ecmaVersion === "number" ? languageOptions.ecmaVersion : Infinity,
  };
}

/** `cached`, for a fact about the whole file. */
export const perFile: <Value>(compute: (file: File) => Value) => (file: File) => Value = cached;

export function textOf(file: File, { range }: Pick<Node, "range">): string {
  return file.source.text.slice(range[0], range[1]);
}

/** The text without its layout, for telling whether two pieces of code say the same. */
export function tokensOf(file: File, node: Node): string {
  return file.source
    .getTokens(node)
    .map((token) => textOf(file, token))
    .join(" ");
}

export function commentsWithin(file: File, region: Pick<Node, "range">): TSESTree.Comment[] {
  return itemsIn(file.source.ast.comments, region);
}
