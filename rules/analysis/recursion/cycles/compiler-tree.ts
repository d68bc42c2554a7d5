// Reads TypeScript's own tree. Nodes are told by their shape, since the numbers of their kinds differ between versions.
import type ts from "typescript";
import { weaklyCached } from "../../cache.ts";
import { CALLBACK_METHODS, mayBeLibraryIterator } from "../callbacks.ts";
import type { Settings } from "../../settings.ts";

export interface CompilerNode extends ts.Node {
  readonly argumentExpression?: CompilerNode;
  readonly arguments?: readonly CompilerNode[];
  readonly body?: CompilerNode;
  readonly elements?: readonly CompilerNode[];
  readonly expression?: CompilerNode;
  readonly initializer?: CompilerNode;
  readonly left?: CompilerNode;
  readonly members?: readonly CompilerNode[];

  readonly name?: CompilerNode;
  readonly parameters?: readonly CompilerNode[];
  readonly parent: CompilerNode;
  readonly properties?: readonly CompilerNode[];
  readonly right?: CompilerNode;
  readonly tag?: CompilerNode;
  readonly text?: string;
}

const FORWARDS = /^(apply|bind|call)$/;

const keyOf = weaklyCached((settings: Settings) =>
  JSON.stringify(settings, (_, value: unknown) => (value instanceof Set ? Array.from(value) : value)),
);

/** Computes a fact once for as long as its key lives and the settings say the same. */
export function lastingBySettings<Key extends object, Rest extends unknown[], Value>(
  compute: (key: Key, settings: Settings, ...rest: Rest) => Value,
): typeof compute {
  const bySettings = new Map<string, typeof compute>();
  return (key, settings, ...rest) =>
    bySettings.getOrInsertComputed(keyOf(settings), () => weaklyCached(compute))(key, settings, ...rest);
}

export const isFunction = (node: CompilerNode): boolean => Boolean(node.parameters && node.body);

export const isMethod = (node: CompilerNode): boolean => isFunction(node) && Boolean(node.parent.members);

/** Looks through parentheses and assertions. It looks through `await` and its like too, which later checks refuse. */
export function innerOf(node: CompilerNode): CompilerNode {
  while (node.expression && !node.name && !node.arguments && !node.argumentExpression) node = node.expression;
  return node;
}

/** The paths in a file's imports, re-exports and, in JavaScript, calls of `require`. The compiler does not declare this list. */
export const importedPaths = (sourceFile: ts.SourceFile): readonly CompilerNode[] =>
  (sourceFile as { imports?: CompilerNode[] }).imports ??
  sourceFile.statements.flatMap((statement) => (statement as { moduleSpecifier?: CompilerNode }).moduleSpecifier ?? []);

/** The name of an identifier, or the last one of a property access. */
export const lastNameOf = (node: CompilerNode): string => (node.name ?? node).text ?? "";

export function isListed(names: ReadonlySet<string>, callee: CompilerNode): boolean {
  const name = lastNameOf(callee);
  for (const listed of names) if (listed === name || listed.endsWith(`.${name}`)) return true;
  return false;
}

/** A name or a property access that a function may call on its own stack. */
export interface Callee {
  readonly node: CompilerNode;
  /** The argument that it is, or is in, where all depends on what the function that takes it does. */
  readonly handedOver: CompilerNode | undefined;
}

/** The arguments that a call is known to run at once. */
function callbacksOf(
  { arguments: args = [] }: CompilerNode,
  callee: CompilerNode,
  settings: Settings,
): readonly unknown[] {
  const name = lastNameOf(callee);
  const owner = callee.expression ? lastNameOf(callee.expression) : "";
  if (isListed(settings.syncCallbacks, callee) || name === "Promise" || owner === "Reflect") return args;
  if (mayBeLibraryIterator(owner, name, modulesOf(callee.getSourceFile()))) return args;
  const method = callee.expression && CALLBACK_METHODS.get(name);
  return method ? [args[method.at]] : [];
}

const modulesOf = weaklyCached((sourceFile: ts.SourceFile) => importedPaths(sourceFile).map(lastNameOf));

/** Too many rather than too few. The compiler keeps a file's nodes while its text stays, so this outlives a program. */
export const calleesIn = lastingBySettings((fn: CompilerNode, settings): Callee[] => {
  const callees: Callee[] = [];
  const pending: Callee[] = [{ node: fn, handedOver: undefined }];
  const add = (value: CompilerNode, handedOver: CompilerNode | undefined): void => {
    const node = innerOf(value);
    if (isFunction(node)) pending.push({ node, handedOver });
    else if (node.argumentExpression || (lastNameOf(node) !== "" && (node.name ?? "escapedText" in node))) {
      callees.push({ node, handedOver });
    }
  };
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node, handedOver } = next;
    node.forEachChild((child) => {
      if (!isFunction(child)) pending.push({ node: child, handedOver });
    });
    const called = node.tag ?? (node.arguments && node.expression);
    if (!called) continue;
    const callee = innerOf(called);
    const isForwarded = callee.expression && FORWARDS.test(lastNameOf(callee));
    add(callee, handedOver);
    if (isForwarded) add(callee.expression, handedOver);
    const callbacks = node.arguments?.length ? callbacksOf(node, callee, settings) : [];
    for (const argument of node.arguments ?? [])
      add(argument, handedOver ?? (callbacks.includes(argument) ? undefined : argument));
  }
  return callees;
});

/** Whether a function calls or passes on one of its parameters, or a part of it. */
export function mayRunParameter(fn: CompilerNode, index: number, settings: Settings): boolean {
  const parameters = fn.parameters?.filter((parameter) => lastNameOf(parameter) !== "this");
  const name = parameters?.[index]?.name;
  const isPart = ({ node }: Callee): boolean => (node.expression ?? node).text === name?.text;
  return name !== undefined && (name.text === undefined || calleesIn(fn, settings).some(isPart));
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

/** The innermost node that covers a range. */
export function compilerNodeAt(root: ts.Node, [start, end]: readonly [number, number]): ts.Node {
  const covers = (node: ts.Node): boolean => node.pos <= start && end <= node.end;
  for (let node = root; ;) {
    const child = node.forEachChild((candidate) => (covers(candidate) ? candidate : undefined));
    if (!child) return node;
    node = child;
  }
}
