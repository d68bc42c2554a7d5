import { AST, isStatement, parentOf, withWrappers, type Node } from "../analysis/ast.ts";
import type { File } from "../analysis/file.ts";
import type { Work } from "../analysis/surroundings.ts";

const MAX_QUOTE = 60;

function flatten(text: string): string {
  return text.replace(/\s*[\r\n]\s*/g, " ");
}

function shortened(text: string, length: number, keep: "end" | "start"): string {
  // Only a bounded piece is ever looked at, however long the code is.
  const piece = keep === "start" ? text.slice(0, length * 4) : text.slice(-length * 4);
  const characters = Array.from(flatten(piece));
  if (characters.length <= length && piece.length === text.length) return characters.join("");
  // A cut falls between words.
  if (keep === "start")
    return `${characters
      .slice(0, length)
      .join("")
      .replace(/(?<=\W)\w+$/, "")}…`;
  return `…${characters
    .slice(-length)
    .join("")
    .replace(/^\w+(?=\W)/, "")}`;
}

/** The user's code for a message: on one line, cut short, and with `…` in place of the hole. */
export function quote(file: File, { range }: Pick<Node, "range">, hole?: Node): string {
  const { text } = file.source;
  if (!hole) return `\`${shortened(text.slice(range[0], range[1]), MAX_QUOTE, "start")}\``;
  const before = shortened(text.slice(range[0], hole.range[0]), MAX_QUOTE / 2, "end");
  return `\`${before}…${shortened(text.slice(hole.range[1], range[1]), MAX_QUOTE / 2, "start")}\``;
}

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
      if (isStatement(node)) return "the loop that uses its result still runs after it returns";
      return `${quote(file, consumer(node, call), hole)} still runs after it returns`;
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
      return "the engine makes tail calls only in strict mode, and this code is sloppy";
    case "asyncFunction":
      return "an async function keeps its frame, to resolve its promise with the result";
    case "forIn":
      return "JavaScriptCore keeps the frame for a call inside `for…in`";
  }
}
