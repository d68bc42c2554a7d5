// One walk of the file, for what each function does that matters to its twin.
import type { TSESTree } from "@typescript-eslint/utils";
import type { File } from "../../rules/analysis/file.ts";
import {
  AST,
  bySourceOrder,
  contains,
  dottedName,
  isClass,
  isFunction,
  isUsing,
  parentOf,
  withWrappers,
  type FunctionNode,
  type Node,
} from "../../rules/analysis/syntax/ast.ts";
import { isVariableName } from "../../rules/analysis/syntax/compilable.ts";
import { variableOf } from "../../rules/analysis/syntax/scope.ts";
import { childrenOf } from "../../rules/analysis/syntax/walk.ts";

export type CallNode = TSESTree.CallExpression | TSESTree.TaggedTemplateExpression;

/** What an arrow function takes from the function around it, and a generator function would not. */
export type Lexical = "arguments" | "new.target" | "super" | "this";

export interface Survey {
  readonly node: FunctionNode;
  readonly outer: Survey | undefined;
  /** For an arrow function, the function whose call it sees. */
  readonly sees: Survey | undefined;
  /** The calls of its own body that may run a compiled function. */
  readonly calls: CallNode[];
  /** Those of them after whose error the function still acts: in a handler, or to close an iterator or a resource. */
  readonly guardedCalls: CallNode[];
  /** Its tagged templates, also those outside its own body. */
  readonly templates: TSESTree.TaggedTemplateExpression[];
  /** Also what the arrow functions inside it use. */
  readonly uses: Set<Lexical>;
  /** The declarations of its own body that hold for more than their block, or may in sloppy code. */
  readonly hoisted: (TSESTree.FunctionDeclaration | TSESTree.VariableDeclaration)[];
}

/** Globals whose functions call nothing back on a path that a twin could follow. */
const BUILT_IN =
  /^(Array|BigInt|Boolean|Date|Error|JSON|Math|Number|Object|Promise|RegExp|String|Symbol|TypeError|console|isFinite|isNaN|parseFloat|parseInt)(\.\w+)?$/;
/** Bundlers have to find these calls as they are written. */
const FOR_BUNDLERS = /^(define|require|require\.\w+|module\.hot\.\w+)$/;

const GUARDS = new Set([AST.ArrayPattern, AST.ForOfStatement, AST.TryStatement]);

export function isDirective(node: Node): boolean {
  return node.type === AST.ExpressionStatement && typeof node.directive === "string";
}

export function isCall(node: Node): node is CallNode {
  return node.type === AST.CallExpression || node.type === AST.TaggedTemplateExpression;
}

export function calleeOf(call: CallNode): Node {
  return call.type === AST.CallExpression ? call.callee : call.tag;
}

function staysAsWritten(file: File, call: CallNode): boolean {
  let root = calleeOf(call);
  const name = dottedName(root);
  while (root.type === AST.MemberExpression) root = root.object;
  if (root.type === AST.Super) return root === calleeOf(call);
  if (root.type === AST.MetaProperty) return root.meta.name === "import";
  if (name === undefined || name === "Array.from") return false;
  return (FOR_BUNDLERS.test(name) || BUILT_IN.test(name)) && !variableOf(file, root);
}

export function isCallee(node: Node): boolean {
  const value = withWrappers(node);
  const parent = parentOf(value);
  return isCall(parent) && calleeOf(parent) === value;
}

export function lexicalAt(node: Node): Lexical | undefined {
  if (node.type === AST.ThisExpression) return "this";
  if (node.type === AST.Super) return "super";
  if (node.type === AST.MetaProperty) return node.meta.name === "new" ? "new.target" : undefined;
  if (node.type !== AST.JSXIdentifier) return isVariableName(node, "arguments") ? "arguments" : undefined;
  const isObject = node.parent.type === AST.JSXMemberExpression && node.parent.object === node;
  return isObject && (node.name === "this" || node.name === "arguments") ? node.name : undefined;
}

/** Whether the child runs with a `this` of its own, as a field's value does. */
export function hasOwnThis(parent: Node, child: Node): boolean {
  const isField = parent.type === AST.PropertyDefinition || parent.type === AST.AccessorProperty;
  return parent.type === AST.StaticBlock || (isField && parent.value === child);
}

interface Place {
  readonly node: Node;
  readonly around: Survey | undefined;
  /** The function whose call the node sees. */
  readonly sees: Survey | undefined;
  /** Whether a generator could yield here. */
  readonly mayYield: boolean;
  readonly isGuarded: boolean;
}

function note(file: File, { node, around, sees, mayYield, isGuarded }: Place): void {
  const lexical = lexicalAt(node);
  for (let user = sees; lexical && user && !user.uses.has(lexical); user = user.sees) {
    user.uses.add(lexical);
    if (lexical === "super") user.uses.add("this");
  }
  if (node.type === AST.TaggedTemplateExpression && !staysAsWritten(file, node)) around?.templates.push(node);
  if (!mayYield) return;
  if (isCall(node) && !staysAsWritten(file, node)) {
    around?.calls.push(node);
    if (isGuarded) around?.guardedCalls.push(node);
  }
  if (node.type === AST.FunctionDeclaration || (node.type === AST.VariableDeclaration && node.kind === "var"))
    around?.hoisted.push(node);
}

/** In source order. */
export function surveyOf(file: File): Survey[] {
  const surveys: Survey[] = [];
  const stack: Place[] = [
    { node: file.source.ast, around: undefined, sees: undefined, mayYield: false, isGuarded: false },
  ];
  for (let place = stack.pop(); place; place = stack.pop()) {
    note(file, place);
    const { node } = place;
    let { around, sees } = place;
    if (isFunction(node)) {
      const isArrow = node.type === AST.ArrowFunctionExpression;
      around = sees = {
        node,
        outer: around,
        sees: isArrow ? sees : undefined,
        calls: [],
        guardedCalls: [],
        templates: [],
        uses: new Set(),
        hoisted: [],
      };
      surveys.push(around);
    }
    // Build tools move the code of a class or an enum into functions.
    const mayYield = place.mayYield && !isClass(node) && node.type !== AST.TSEnumDeclaration;
    const children = childrenOf(file, node);
    const isGuarded = !isFunction(node) && (place.isGuarded || GUARDS.has(node.type) || children.some(isUsing));
    for (const child of children) {
      // Some decorators lie outside their node, and none runs with the function whose parameter it stands at.
      if (child.type === AST.Decorator && (!contains(node, child) || around?.node.params.includes(node as never)))
        continue;
      stack.push({
        node: child,
        isGuarded,
        around,
        sees: hasOwnThis(node, child) ? undefined : sees,
        mayYield: isFunction(node) ? child === node.body : mayYield,
      });
    }
  }
  return surveys.sort((a, b) => bySourceOrder(a.node, b.node));
}
