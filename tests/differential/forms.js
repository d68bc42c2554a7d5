// Which rewrite an edit is. The counts show that a run did not pass by declining.
import ts from "typescript";

const TAIL_FORMS = ["running result, tail form", "sweep, tail form", "direct calls", "explicit return"];
const LOOP_FORMS = ["running result, loop", "sweep, loop", "two loops", "loop"];

export const FORMS = [...TAIL_FORMS, ...LOOP_FORMS];

export const isLoopForm = (form) => LOOP_FORMS.includes(form);
export const isSweepForm = (form) => form.startsWith("sweep");

const isLoop = (node) => ts.isIterationStatement(node, false);
const isCallOf = (name) => (node) => ts.isCallExpression(node) && node.expression.name?.text === name;

function nodesOf(code) {
  const nodes = [];
  const visit = (node) => void (nodes.push(node), node.forEachChild(visit));
  visit(ts.createSourceFile("form.ts", code, ts.ScriptTarget.ESNext, true));
  return nodes;
}

/** A sweep starts its own counter at the far end, where a running result starts from the parameters. */
function isSweep(before, after, hasLoop) {
  const parameters = new Set(after.filter(ts.isParameter).map(({ name }) => name.getText()));
  const startsOwn = (node) => node && !parameters.has(node.getText().replace("...", ""));
  if (hasLoop) {
    const counters = (nodes) =>
      nodes.filter((node) => ts.isForStatement(node) && startsOwn(node.initializer?.declarations?.[0].initializer));
    return counters(after).length > counters(before).length;
  }
  const known = new Set(before.filter(ts.isIdentifier).map(({ text }) => text));
  const start = after.findLast(
    (node) => ts.isCallExpression(node) && ts.isIdentifier(node.expression) && !known.has(node.expression.text),
  );
  return start !== undefined && start.arguments.every(startsOwn);
}

/** The message tells a plain loop from the rest, and what the edit adds to the syntax tree tells those apart. */
export function formOf(messageId, code, rewritten) {
  if (messageId === "tailRecursion" || messageId === "lastCall") return "loop";
  const [before, after] = [code, rewritten].map(nodesOf);
  const added = (test) => after.filter(test).length - before.filter(test).length;
  if (added(isLoop) > 1 || added(isCallOf("reduceRight")) > 0) return "two loops";
  if (added(isLoop) > 0) return isSweep(before, after, true) ? "sweep, loop" : "running result, loop";
  if (added(ts.isFunctionLike) > 0)
    return isSweep(before, after, false) ? "sweep, tail form" : "running result, tail form";
  return added(ts.isVariableDeclaration) < 0 ? "direct calls" : "explicit return";
}
