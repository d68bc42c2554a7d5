// The code that gives a file its runtime.
import type { TSESTree } from "@typescript-eslint/utils";
import { cached } from "../../rules/analysis/cache.ts";
import { textOf } from "../../rules/analysis/file.ts";
import { FOLLOWED_METHODS } from "../../rules/analysis/recursion/stack-safe.ts";
import { AST, bySourceOrder, itemsIn, parentOf, type Node } from "../../rules/analysis/syntax/ast.ts";
import { lookUp } from "../../rules/analysis/syntax/scope.ts";
import { addCallbackMethods, addForwarders, runtimeOf } from "../runtime/index.ts";
import type { Context } from "./context.ts";
import { declaredIn, marksFor, writesTo } from "./marks.ts";
import type { Plan } from "./plan.ts";

const FORWARDERS = ["apply", "bind", "call"];

/** What must not run before the set-up: compiled functions, and assignments that replace one that it is to mark. */
const awaitingSetUp = cached((plan: Plan): Node[] => {
  const { body } = plan.file.source.ast;
  if (!body.some((node) => "source" in node && node.source)) return [];
  return [...plan.compiled.keys(), ...declaredIn(body, plan).flatMap((fn) => writesTo(fn, plan))].sort(bySourceOrder);
});

/** In a cycle of imports, another module can call a function of the top level before any statement of this one has run. */
export function setUpGuard(fn: Node, context: Context): string {
  const isTopLevel = [parentOf(fn), parentOf(parentOf(fn))].some(({ type }) => type === AST.Program);
  const isNeeded =
    fn.type === AST.FunctionDeclaration && isTopLevel && itemsIn(awaitingSetUp(context.plan), fn).length > 0;
  return isNeeded ? callOfSetUp(context) : "";
}

export function callOfSetUp({ plan, names }: Context): string {
  return `${plan.isModule ? `${names.runtime}||` : ""}${names.setUp}();`;
}

function realmIn({ file }: Plan): string {
  const topLevel = file.source.scopeManager?.acquire(file.source.ast, true) ?? null;
  return lookUp(topLevel, "globalThis")?.defs.length ? `(()=>{}).constructor("return this")()` : "globalThis";
}

function stringsFunction(template: TSESTree.TaggedTemplateExpression, { plan, names }: Context): string {
  const text = template.quasi.quasis.map((part) => textOf(plan.file, part)).join("0");
  return `function ${names.strings(template)}(){return(s=>s)${text}}`;
}

/** Declarations only, so that they can stand at the end of the file. */
export function setUpCode(context: Context): string {
  const { plan, names } = context;
  const { ast } = plan.file.source;
  const words = new Set<string | undefined>(ast.tokens.map(({ value }) => value.replace(/^["'`]|["'`]$/g, "")));
  const extras = [
    ...(FORWARDERS.some((name) => words.has(name)) ? [addForwarders] : []),
    ...([...FOLLOWED_METHODS].some((name) => words.has(name)) ? [addCallbackMethods] : []),
  ];
  const declared = declaredIn(ast.body, plan);
  const { runtime, call, mark, enter, setUp, defaultExport } = names;
  const realm = `${runtime}g`;
  return [
    `var ${runtime},${call},${mark},${enter};`,
    `function ${setUp}(){var ${realm}=${realmIn(plan)};`,
    // Only the runtime is strict: the functions to mark may have names that strict code reserves.
    `(()=>{"use strict";`,
    `${runtime}=(${runtimeOf.toString()})(${realm});`,
    ...extras.map((add) => `(${add.toString()})(${realm},${runtime});`),
    `})();${call}=${runtime}.call;${mark}=${runtime}.mark;`,
    `${enter}=${runtime}.enterWith(${String(plan.limits.nativeDepth)},${String(plan.limits.maxDepth)});`,
    declared.some(({ id }) => !id) ? `${realm}.Object.defineProperty(${defaultExport},"name",{value:"default"});` : "",
    `${marksFor(declared, context)}}`,
    ...[...plan.templates].map((template) => stringsFunction(template, context)),
  ].join("");
}
