// Reads TypeScript's own tree. Nodes are told by their shape, since the numbers of their kinds differ between versions.
import type ts from "typescript";
import { weaklyCached } from "../../cache.ts";
import { CALLBACK_METHODS } from "../callbacks.ts";
import type { Settings } from "../../settings.ts";

export interface CompilerNode extends ts.Node {
  readonly argumentExpression?: CompilerNode;
  readonly arguments?: readonly CompilerNode[];
  readonly body?: CompilerNode;
  readonly exportClause?: CompilerNode;
  readonly expression?: CompilerNode;
  readonly initializer?: CompilerNode;
  readonly members?: readonly CompilerNode[];
  readonly moduleSpecifier?: CompilerNode;
  readonly name?: CompilerNode;
  readonly parameters?: readonly CompilerNode[];
  readonly parent: CompilerNode;
  readonly properties?: readonly CompilerNode[];
  readonly tag?: CompilerNode;
  readonly text?: string;
}

const FORWARDS = /^(apply|bind|call)$/;

const isFunction = (node: CompilerNode): boolean => Boolean(node.parameters && node.body);

export const isMethod = (node: CompilerNode): boolean => isFunction(node) && Boolean(node.parent.members);

/** Looks through parentheses and assertions. It looks through `await` and its like too, which later checks refuse. */
export function innerOf(node: CompilerNode): CompilerNode {
  while (node.expression && !node.name && !node.arguments && !node.argumentExpression) node = node.expression;
  return node;
}

/** Whether a declaration that gives no value of its own is part of an import or an export. */
export function isImportOrExport(declaration: CompilerNode): boolean {
  if (declaration.expression) return true;
  for (let node: CompilerNode | undefined = declaration; node; node = node.parent as CompilerNode | undefined) {
    if (node.moduleSpecifier ?? node.exportClause) return true;
  }
  return false;
}

/** The name of an identifier, or the last one of a property access. */
export const lastNameOf = (node: CompilerNode): string => (node.name ?? node).text ?? "";

function isListed(names: ReadonlySet<string>, callee: CompilerNode): boolean {
  const name = lastNameOf(callee);
  for (const listed of names) if (listed === name || listed.endsWith(`.${name}`)) return true;
  return false;
}

/** The function that a declaration is, or is initialized with. */
export function functionOf(declaration: CompilerNode, { wrappers }: Settings): CompilerNode | undefined {
  let value: CompilerNode | undefined = innerOf(declaration.initializer ?? declaration);
  while (value?.arguments && value.expression && isListed(wrappers, value.expression)) {
    value = value.arguments.map(innerOf).find((argument) => isFunction(argument) || argument.arguments);
  }
  return value && isFunction(value) ? value : undefined;
}

/** The callee and the arguments that a call may run at once. */
function runBy(call: CompilerNode, { syncCallbacks }: Settings): readonly CompilerNode[] {
  if (call.tag) return [call.tag];
  if (!call.arguments || !call.expression) return [];
  const callee = innerOf(call.expression);
  const name = lastNameOf(callee);
  if (isListed(syncCallbacks, callee)) return [callee, ...call.arguments];
  if (!callee.expression && name !== "Promise") return [callee];
  const callback = call.arguments[CALLBACK_METHODS.get(name)?.at ?? 0];
  const callees = callee.expression && FORWARDS.test(name) ? [callee, callee.expression] : [callee];
  return callback ? [...callees, callback] : callees;
}

/** The names and property accesses that a function may call on its own stack: too many rather than too few. */
export function calleesIn(fn: CompilerNode, settings: Settings): CompilerNode[] {
  const callees: CompilerNode[] = [];
  const pending = [fn];
  const enter = (child: CompilerNode): void => {
    if (!isFunction(child)) pending.push(child);
  };
  for (let node = pending.pop(); node; node = pending.pop()) {
    node.forEachChild(enter);
    if (!node.arguments && !node.tag) continue;
    for (const value of runBy(node, settings).map(innerOf)) {
      if (isFunction(value)) pending.push(value);
      else if (lastNameOf(value) !== "") callees.push(value);
    }
  }
  return callees;
}

const elementsByName = weaklyCached(
  ({ members, properties }: CompilerNode) =>
    new Map((members ?? properties ?? []).map((element) => [lastNameOf(element), element])),
);

/** For `this.m`, the `m` of the nearest class or object literal that has one. */
export function ownElement(callee: CompilerNode): CompilerNode | undefined {
  if (callee.expression?.getWidth() !== "this".length || callee.expression.getText() !== "this") return undefined;
  for (let node: CompilerNode | undefined = callee; node; node = node.parent as CompilerNode | undefined) {
    const element = (node.members ?? node.properties) && elementsByName(node).get(lastNameOf(callee));
    if (element) return element;
  }
  return undefined;
}

/** Where a declaration's name starts, which is the same in every tree of the text. */
export const offsetOf = (declaration: CompilerNode): number => (declaration.name ?? declaration).getStart();

/** The innermost node that covers a range. */
export function compilerNodeAt(root: ts.Node, [start, end]: readonly [number, number]): ts.Node {
  const covers = (node: ts.Node): boolean => node.pos <= start && end <= node.end;
  for (let node = root; ;) {
    const child = node.forEachChild((candidate) => (covers(candidate) ? candidate : undefined));
    if (!child) return node;
    node = child;
  }
}
