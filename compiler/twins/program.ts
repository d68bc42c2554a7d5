// Writes a file with its twins, node by node.
import { AST, isFunction, parentOf, type Node } from "../../rules/analysis/syntax/ast.ts";
import { NOWHERE, type Piece } from "../output.ts";
import { writeCall, writeCallOfHelper, writeTagAsCall } from "./calls.ts";
import {
  asCall,
  insertion,
  lexicalIn,
  Names,
  NOTHING_CAPTURED,
  spliced,
  startOfCode,
  type Context,
} from "./context.ts";
import { writeFunction } from "./functions.ts";
import { declaredIn, declaredInSwitch, marksFor, writeClassBody, writeMember, writeObject } from "./marks.ts";
import type { Plan } from "./plan.ts";
import { callOfSetUp, setUpCode, setUpGuard } from "./set-up.ts";
import { isCallee, lexicalAt } from "./survey.ts";

function startingWith(code: string, node: Node, statements: readonly Node[], context: Context): Piece[] {
  const [first] = statements;
  if (code === "" || !first) return spliced(node, context);
  const { offset, separator } = startOfCode(statements, first.range[0]);
  return spliced(node, context, [insertion(offset, separator + code)]);
}

/** What is read from the proxy for `super` or `this` would get the proxy as its receiver, in a call that stays as written. */
function withReceiver(receiver: string, node: Node, pieces: Piece[], context: Context): Piece[] {
  if (!isCallee(node)) return pieces;
  return asCall(node, context, [`${context.names.runtime}.boundTo(${receiver},`, ...pieces, ")"]);
}

function writeCaptured(node: Node, context: Context): Piece[] | undefined {
  const lexical = lexicalAt(node);
  if (!lexical || !context.captured.has(lexical)) return undefined;
  const isShorthand = node.parent?.type === AST.Property && node.parent.shorthand;
  const pieces = [node.range[0], isShorthand ? "arguments:" : "", lexicalIn(context, lexical)];
  return lexical === "this" ? withReceiver("void 0", node, pieces, context) : pieces;
}

function write(node: Node, context: Context): Piece[] {
  const { plan, yields } = context;
  if (isFunction(node)) return writeFunction(node, context);
  switch (node.type) {
    case AST.CallExpression:
      if (!yields && context.helper?.calls.has(node)) return writeCallOfHelper(node, context.helper.name, context);
      return (yields ? writeCall(node, context) : undefined) ?? spliced(node, context);
    case AST.ChainExpression:
      return (yields ? writeCall(node, context) : undefined) ?? spliced(node, context);
    case AST.TaggedTemplateExpression:
      if (!plan.templates.has(node)) return spliced(node, context);
      return (yields ? writeCall(node, context) : undefined) ?? writeTagAsCall(node, context);
    case AST.ExpressionStatement:
      // A parenthesis would continue a line above that has no semicolon.
      return [yields && plan.callStarts.has(node.range[0]) ? "0," : "", ...spliced(node, context)];
    case AST.BlockStatement:
    case AST.StaticBlock:
    case AST.TSModuleBlock: {
      const code = setUpGuard(parentOf(node), context) + marksFor(declaredIn(node.body, plan), context);
      return startingWith(code, node, node.body, context);
    }
    case AST.SwitchCase:
      return startingWith(marksFor(declaredInSwitch(node.parent, plan), context), node, node.consequent, context);
    case AST.ClassBody:
      return writeClassBody(node, context);
    case AST.ObjectExpression:
      return writeObject(node, context);
    case AST.MemberExpression:
      if (node.object.type !== AST.Super || !context.captured.has("super")) return writeMember(node, context);
      return withReceiver(lexicalIn(context, "this"), node, spliced(node, context), context);
    default:
      return writeCaptured(node, context) ?? spliced(node, context);
  }
}

export function withTwins(plan: Plan): Piece[] {
  const context: Context = {
    plan,
    names: new Names(plan),
    write,
    isRepeated: false,
    yields: false,
    captured: NOTHING_CAPTURED,
  };
  const { source, isTypeScript } = plan.file;
  const { ast, text } = source;
  // Comments at the top may be pragmas, and stay there.
  const top = ast.tokens[0]?.range[0] ?? 0;
  const { offset, separator } = startOfCode(ast.body, top);
  // The source is checked already; a loader that checks the output too would find the added code untyped.
  const unchecked = isTypeScript ? [insertion(top, "// @ts-nocheck\n")] : [];
  const setUp = insertion(offset, NOWHERE, separator + callOfSetUp(context));
  return [...spliced(ast, context, [...unchecked, setUp], [0, text.length]), "\n", NOWHERE, setUpCode(context), "\n"];
}
