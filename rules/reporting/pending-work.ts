import { AST, isLoop, isStatement, parentOf, withWrappers, type Node } from "../analysis/syntax/ast.ts";
import type { File } from "../analysis/file.ts";
import type { Work } from "../analysis/flow/surroundings.ts";
import { MAX_QUOTE, quote } from "./quote.ts";

/** As much of the expression around the call as a message has room for. */
function consumer(work: Node, call: Node): Node {
  const isFragment = (node: Node): boolean =>
    /Property$|SpreadElement|^JSX(Expression|Attribute|Opening)/.test(node.type);
  const fits = ({ range }: Node): boolean => range[1] - range[0] - (call.range[1] - call.range[0]) <= MAX_QUOTE / 2;
  for (;;) {
    const parent = parentOf(withWrappers(work));
    const isOperation = /^(Binary|Unary|Array|Object|Member|Call|New)Expression$|^TemplateLiteral$/.test(parent.type);
    if (!isFragment(work) && !((isOperation || isFragment(parent)) && fits(parent))) return work;
    work = parent;
  }
}

/** What is pending, worded to follow "`f` is not in tail position: ". */
export function describeWork(file: File, { kind, node }: Work, call: Node): string {
  const hole = node.range[0] <= call.range[0] && call.range[1] <= node.range[1] && node !== call ? call : undefined;
  switch (kind) {
    case "operand":
      if (!hole) return "an engine makes no tail call of a property access";
      if (isLoop(node)) return "the loop still runs after it returns";
      return `${quote(file, isStatement(node) ? node : consumer(node, call), hole)} still runs after it returns`;
    case "stored":
      return `${quote(file, node, hole)} still stores its result`;
    case "statements":
      return `${quote(file, node)} still runs after it returns`;
    case "condition":
      return "its result is tested, and decides what runs next";
    case "alternative": {
      const operator = node.type === AST.LogicalExpression ? node.operator : "";
      return `it is the left side of \`${operator}\`, so ${quote(file, node, hole)} may still need the right side`;
    }
    case "catch":
      return "it is inside a `try`, whose `catch` must stay ready for its errors";
    case "finally":
      return "a `finally` block still runs after it returns";
    case "resume":
      return "after this `finally` block, the return or error that led into it still has to go on";
    case "forOf":
      return "the `for…of` loop still has to close its iterator after it returns";
    case "using":
      return `${quote(file, node)} is still disposed of after it returns`;
    case "nextRound":
      return "the loop goes on after it returns";
    case "callback": {
      const runner = "callee" in node ? quote(file, node.callee) : "another function";
      return `it runs inside ${runner}, which has to finish after it returns`;
    }
    case "await":
      return "`await …` still waits for it, and no earlier `await` has cleared the stack";
    case "delegation":
      return "a generator keeps its frame, and `yield*` passes every value through each level";
    case "throw":
      return "`throw …` still runs after it returns";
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
