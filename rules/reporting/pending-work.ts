import type { File } from "../analysis/file.ts";
import type { Work } from "../analysis/flow/surroundings.ts";
import { AST, contains, isLoop, memberName, parentOf, withWrappers, type Node } from "../analysis/syntax/ast.ts";
import { quote, wholeQuote } from "./quote.ts";

const OPERATIONS = new Set<AST>([
  AST.ArrayExpression,
  AST.BinaryExpression,
  AST.CallExpression,
  AST.NewExpression,
  AST.ObjectExpression,
]);

/** As much of the expression around the call as a message has room for. */
function quoteAround(file: File, work: Node, call: Node): string | undefined {
  let widest: string | undefined;
  for (let node = work; OPERATIONS.has(node.type) || node.type === AST.Property; node = parentOf(withWrappers(node))) {
    const quoted = wholeQuote(file, node, call);
    if (!quoted) break;
    // A quote of nothing but brackets says less than words do.
    if (node.type !== AST.Property && /[\p{L}\d"']/u.test(quoted)) widest = quoted;
  }
  return widest;
}

/** What happens to the result, worded to follow "its result ". */
function useOf(file: File, node: Node, call: Node): string {
  switch (node.type) {
    case AST.UnaryExpression:
    case AST.BinaryExpression:
      if (node.type === AST.UnaryExpression && /[!-]/.test(node.operator)) return "is negated";
      return `is an operand of \`${node.operator}\``;
    case AST.CallExpression:
    case AST.NewExpression:
      return contains(node.callee, call) ? "is called" : `is passed to ${quote(file, node.callee)}`;
    case AST.MemberExpression: {
      if (!contains(node.object, call)) return "is used as a key";
      const name = memberName(node);
      const isMethod = "callee" in node.parent && node.parent.callee === node;
      return name === undefined ? "is indexed" : `has its \`${name}\` ${isMethod ? "called" : "read"}`;
    }
    case AST.SpreadElement:
      return "is spread";
    case AST.ArrayExpression:
      return "is put in an array";
    case AST.Property:
      return "is put in an object";
    case AST.TemplateLiteral:
      return "is put in a template";
    case AST.JSXExpressionContainer:
      return "is put in an element";
    case AST.YieldExpression:
      return "is yielded";
    default:
      return "is used";
  }
}

/** What is pending, worded to follow "`f` is not in tail position: ". */
export function describeWork(file: File, { kind, node }: Work, call: Node): string {
  switch (kind) {
    case "operand": {
      if (node === call) return "an engine makes no tail call of a property access";
      if (isLoop(node)) return "the loop still runs after it returns";
      const quoted = contains(node, call) ? quoteAround(file, node, call) : undefined;
      return quoted
        ? `${quoted} still runs after it returns`
        : `its result ${useOf(file, node, call)} after it returns`;
    }
    case "stored": {
      const target = node.type === AST.VariableDeclarator ? node.id : "left" in node ? node.left : node;
      const name = target.type === AST.Identifier ? `\`${target.name}\`` : wholeQuote(file, target);
      return `its result is stored${name ? ` in ${name}` : ""} after it returns`;
    }
    case "statements":
      return `${wholeQuote(file, node) ?? `the code on line ${String(node.loc.start.line)}`} still runs after it returns`;
    case "condition":
      return "its result is tested, and decides what runs next";
    case "alternative":
      return `it is the left side of ${"operator" in node ? `\`${node.operator}\`` : "an operator"}, whose right side may still have to run`;
    case "catch":
      return "it is inside a `try`, whose `catch` must stay ready for its errors";
    case "finally":
      return "a `finally` block still runs after it returns";
    case "resume":
      return "after this `finally` block, the return or error that led into it still has to go on";
    case "forOf":
      return "the `for…of` loop still has to close its iterator after it returns";
    case "using":
      return "what `using` declared is still disposed of after it returns";
    case "nextRound":
      return "the loop goes on after it returns";
    case "callback": {
      const runner = "callee" in node ? quote(file, node.callee) : "another function";
      return `it runs inside ${runner}, which has to finish after it returns`;
    }
    case "await":
      return "`await` still waits for it, and no earlier `await` has cleared the stack";
    case "delegation":
      return "a generator keeps its frame, and `yield*` passes every value through each level";
    case "throw":
      return "its result is thrown after it returns";
    case "default":
      return "it computes a parameter, and the function's body runs after it returns";
    case "discarded":
      return "its result is dropped and `undefined` is returned instead, though other paths return a value";
    case "missingReturn":
      return "without `return` in front of it, the engine keeps the frame";
    case "sloppy":
      return 'the engine makes tail calls only in strict mode, which a script or a CommonJS file needs `"use strict"` for';
    case "wrapper":
      return "it goes through the function's wrapper, whose frame stays on every engine";
    case "asyncFunction":
      return "an async function keeps its frame, to resolve its promise with the result";
    case "forIn":
      return "JavaScriptCore keeps the frame for a call inside `for…in`";
  }
}
